//! Units of integers with random formats, operations, ports and methods.

use super::random_units::{assert_all_pass, hastened, shared_options};
use itertools::Itertools;
use quorad_hdl::Options;
use quorad_sim::operands::Random;
use std::ops::Range;

/// Mostly narrow: the corners are there, and they are quick to generate.
fn format(random: &mut Random, signs: &[&str]) -> String {
    let most = random.pick(&[4, 4, 12, 12, 12, 20, 36, 70, 128]);
    format!("{}{}", random.pick(signs), random.between(2, most))
}

/// What to compute, and for which target. It names no method and no architecture.
pub fn request(random: &mut Random) -> String {
    let ops = (0..random.pick(&[1, 1, 2, 5])).map(|_| random.pick(&["div", "rem", "sqrt"]));
    let ops = ops.unique().join(",");
    let formats = (0..random.pick(&[1, 1, 2, 3])).map(|_| format(random, &["u", "s"]));
    let formats = formats.unique().join(",");
    let mut line = format!("--op {ops} --format {formats}");
    if !ops.contains("sqrt") && !formats.contains(',') && random.one_in(2) {
        let signs = if formats.starts_with('s') { &["u", "s"][..] } else { &["u"] };
        line += &format!(" --b-format {}", format(random, signs));
    }
    let choices: [(&str, u32, &[&str]); 6] = [
        ("remainder", 2, &[""]),
        ("flags", 2, &[""]),
        ("optimize", 4, &["latency", "area", "table"]),
        ("target", 2, &["ecp5", "ice40", "ice40hx", "xc7", "xcup", "cyclonev", "gowin", "asic"]),
        ("max-dsps", 6, &["0", "1", "2", "5"]),
        ("max-brams", 6, &["0", "1", "3"]),
    ];
    for (key, odds, values) in choices {
        if random.one_in(odds) {
            line += &format!(" --{key} {}", random.pick(values));
        }
    }
    line
}

/// A request for each seed, with what `how` adds to it. A few conflict, and are left out.
pub fn requests(seeds: Range<u64>, how: impl Fn(&mut Random) -> String) -> Vec<Options> {
    let options = |seed| {
        let random = &mut Random::new(seed, 1);
        Options::from_command_line(&format!("{} {}", request(random), how(random))).ok()
    };
    let requests = seeds.clone().filter_map(options).collect_vec();
    assert!(4 * requests.len() >= 3 * seeds.count(), "only {} requests are valid", requests.len());
    requests
}

fn multiplying(random: &mut Random) -> String {
    let method = random.pick(&["auto", "auto", "auto", "newton", "goldschmidt"]);
    let arch = if random.one_in(2) { shared_options(random) } else { String::new() };
    format!("--method {method} {arch}")
}

#[test]
#[ignore = "slow"]
fn random_units_of_integers_are_exact() {
    assert_all_pass(requests(0..40, multiplying));
}

#[test]
#[ignore = "slow"]
fn random_shared_units_of_integers_are_exact_at_a_fast_clock() {
    assert_all_pass(hastened(requests(0..12, shared_options)));
}

#[test]
#[ignore = "sweep"]
fn sweep_hundreds_of_random_units_of_integers_are_exact() {
    assert_all_pass(requests(40..240, multiplying));
}
