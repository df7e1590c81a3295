//! The random units again, each as a recurrence or an iterative unit.

use super::random_integers;
use super::random_units::{assert_all_pass, dsp_requests, handshake_options, requests};
use super::recurrence::{NON_RESTORING, is_non_restoring};
use itertools::Itertools;
use quorad_hdl::{Method, Operation, Options, generate};
use quorad_sim::operands::Random;
use std::ops::Range;

fn recurrence(random: &mut Random) -> String {
    if random.one_in(2) {
        return format!("--method recurrence --radix {}", random.pick(&[2, 4]));
    }
    let bits = random.pick(&["auto", "1", "2", "3", "4", "5", "8"]);
    // A wide loop of many steps is slow.
    let handshake = handshake_options(random).replace("--mhz 10", "--mhz 1");
    format!("--arch iterative --bits-per-cycle {bits} {handshake}")
}

/// The random floats and fixed-point numbers, each with the options that `how` draws.
fn recast(seeds: Range<u64>, how: fn(&mut Random) -> String) -> Vec<Options> {
    let recast = |(seed, mut options): (u64, Options)| {
        options.ops.retain(|&op| op != Operation::RSQRT);
        options.ops.first()?;
        let line = with_any_method(options);
        let how = how(&mut Random::new(seed, 2));
        Options::from_command_line(&format!("{line} {how}")).ok()
    };
    let plain = [requests(seeds.clone(), false), dsp_requests(seeds.clone(), false)].concat();
    let recast = (seeds.start..).zip(plain).filter_map(recast).collect_vec();
    assert!(recast.len() as u64 > (seeds.end - seeds.start) / 2, "only {} are valid", recast.len());
    recast
}

/// A loop of SRT steps, with or without `--early-out`.
fn srt_loop(random: &mut Random) -> String {
    let bits = random.pick(&["auto", "2", "4", "6", "8"]);
    let handshake = handshake_options(random).replace("--mhz 10", "--mhz 1");
    let has_early_out = random.one_in(2) && !handshake.contains("--latency");
    let rest =
        random.pick(&["", "--optimize latency", "--optimize latency --target asic", "--lanes 2"]);
    format!(
        "--arch iterative --radix 4 --bits-per-cycle {bits} --early-out={has_early_out} {handshake} {rest}"
    )
}

/// Random requests, with some integer formats among their own.
fn with_integers(seeds: Range<u64>) -> Vec<Options> {
    let mixed = |(seed, options): (u64, Options)| {
        let random = &mut Random::new(seed, 4);
        let formats = format!(
            "{},{}",
            options.formats.iter().join(","),
            random.pick(&["s8", "u5,s19", "s64,u32"])
        );
        let ops = random.pick(&["div", "sqrt", "div,rem", "sqrt,div", "rem,sqrt,div"]);
        let rest = "--accuracy correct --out-format auto --b-format auto";
        let line = format!(
            "{} --op {ops} --format {formats} {rest} {}",
            with_any_method(options),
            srt_loop(random)
        );
        Options::from_command_line(&line).ok()
    };
    (seeds.start..).zip(requests(seeds, false)).filter_map(mixed).collect()
}

fn with_any_method(options: Options) -> String {
    Options { method: Method::Auto, seed: None, ..options }.command_line()
}

fn recurrences(seeds: Range<u64>, recurrence: fn(&mut Random) -> String) -> Vec<Options> {
    let recast = recast(seeds.clone(), recurrence);
    // Only radix 2 leaves the remainder of a root, so half of the requests for one are dropped.
    let integers = random_integers::requests(seeds.clone(), |random| {
        recurrence(random) + if random.one_in(2) { " --remainder=false" } else { "" }
    });
    let ranged = seeds.zip(&integers).filter_map(|(seed, options)| {
        let random = &mut Random::new(seed, 3);
        let low = random.pick(&[-70, -5, -2, 0, 1, 2, 3, 9, 100]);
        let high = low + random.pick(&[1, 2, 4, 60, 1000]);
        Options::from_command_line(&format!("{} --range {low}:{high}", options.command_line())).ok()
    });
    [recast, ranged.collect(), integers].concat()
}

#[test]
#[ignore = "slow"]
fn random_recurrences_pass() {
    assert_all_pass(recurrences(0..40, recurrence));
}

#[test]
#[ignore = "slow"]
fn random_srt_loops_pass() {
    assert_all_pass([recurrences(0..20, srt_loop), with_integers(0..20)].concat());
}

#[test]
#[ignore = "slow"]
fn random_non_restoring_pipelines_pass() {
    let requests = recast(0..40, |_| NON_RESTORING.to_owned());
    let units = requests.iter().filter_map(|options| generate(options).ok());
    let reached = units.filter(is_non_restoring).count();
    assert!(3 * reached >= requests.len(), "only {reached} of {} reach it", requests.len());
    assert_all_pass(requests);
}

#[test]
#[ignore = "sweep"]
fn sweep_hundreds_of_random_recurrences_pass() {
    assert_all_pass(recurrences(40..240, recurrence));
}

#[test]
#[ignore = "sweep"]
fn sweep_hundreds_of_random_srt_loops_pass() {
    assert_all_pass([recurrences(20..220, srt_loop), with_integers(20..220)].concat());
}
