//! Units with random formats, operations, accuracies and methods.

use super::failures;
use itertools::Itertools;
use quorad_hdl::{Arch, Error, Method, MultiplierSize, Optimize, Options, Speed, Target, generate};
use quorad_sim::operands::{Random, Samples};
use quorad_sim::verify::{Plan, Simulator, verify};
use quorad_sim::{BatchEngine, CycleEngine, Engine};
use rayon::prelude::*;
use std::ops::Range;

/// Mostly narrow: the corners are there, and they are quick to generate.
fn format(random: &mut Random) -> String {
    let most = random.pick(&[4, 4, 12, 12, 12, 26, 26, 56, 112]);
    match random.up_to(15) {
        0 => "e4m3fn".to_owned(),
        1..=4 => {
            let (width, signed) = (random.between(2, most.min(64)), random.between(0, 1));
            let integer_bits = random.between(signed, width);
            format!("{}q{integer_bits}.{}", ["u", "s"][signed as usize], width - integer_bits)
        }
        _ => {
            let widest = random.pick(&[4, 8, 15]);
            format!("e{}m{}", random.between(2, widest), random.between(1, most))
        }
    }
}

/// More formats, and the options of a shared unit.
fn sharing(random: &mut Random) -> String {
    let formats = (0..random.pick(&[0, 0, 1, 2])).map(|_| format!(",{}", format(random))).join("");
    format!("{formats} {}", shared_options(random))
}

pub fn shared_options(random: &mut Random) -> String {
    let mut line = "--arch shared".to_owned();
    if !random.one_in(4) {
        let [width, height] = [(); 2].map(|()| 4 + random.short(6));
        line += &format!(" --multiplier {width}x{height}:{}", random.pick(&[1, 2, 2, 3, 3, 5]));
    }
    format!("{line} {}", handshake_options(random))
}

pub fn handshake_options(random: &mut Random) -> String {
    let interface = random.pick(&["valid", "stream", "axis"]);
    let extra = random.pick(&["", "", "--ce", "--tag-bits 7", "--mhz 10", "--latency 200"]);
    let tlast = if interface == "axis" && random.one_in(2) { "--tlast" } else { "" };
    let reset = random.pick(&["auto", "sync-high", "sync-low", "async-high", "async-low"]);
    let timescale = random.pick(&["auto", "auto", "1ns/1ps"]);
    format!("--interface {interface} {extra} {tlast} --reset {reset} --timescale {timescale}")
}

pub fn request(random: &mut Random, shared: bool) -> String {
    let ops = ["div", "sqrt", "recip", "rsqrt"];
    let count = random.pick(&[1, 1, 1, 2, 4]);
    let ops = (0..count).map(|_| random.pick(&ops)).unique().join(",");
    let mut line = format!("--op {ops} --format {}", format(random));
    if shared {
        line += &sharing(random);
    } else if random.one_in(4) {
        line += &(0..random.pick(&[1, 1, 2])).map(|_| format!(",{}", format(random))).join("");
    }
    if random.one_in(4) {
        line += &format!(" --out-format {}", format(random));
    }
    line += &match random.up_to(7) {
        0..=1 => " --rounding dynamic".to_owned(),
        2..=4 => {
            format!(" --rounding {}", random.pick(&["rne", "rne", "rtz", "rdn", "rup", "rmm"]))
        }
        5..=6 => " --accuracy faithful".to_owned(),
        _ => format!(" --accuracy {}bits", 1 + random.short(6)),
    };
    let methods = [
        "newton",
        "newton",
        "goldschmidt",
        "goldschmidt",
        "table",
        "multipartite",
        "linear",
        "quadratic",
    ];
    let choices: [(&str, u32, &[&str]); 8] = [
        ("method", 2, &methods),
        ("seed", 6, &["table", "multipartite", "linear", "quadratic"]),
        ("subnormals", 3, &["flush"]),
        ("no-flags", 4, &[""]),
        ("optimize", 4, &["latency", "area", "table"]),
        (
            "target",
            2,
            &[
                "ecp5",
                "ice40",
                "ice40hx",
                "xc7",
                "xcup",
                "cyclonev",
                "gowin",
                "asic",
                "asic,prefix_ns=none",
                "ecp5,lut_inputs=5,multiplier=20x12,ram_shapes=256x20",
            ],
        ),
        ("max-dsps", 6, &["0", "1", "2", "5"]),
        ("max-brams", 6, &["0", "1", "3"]),
    ];
    for (key, odds, values) in choices {
        if random.one_in(odds) {
            line += &format!(" --{key} {}", random.pick(values));
        }
    }
    let boxed = format!("{line} --nan-box");
    if Options::from_command_line(&boxed).is_ok() && random.one_in(2) { boxed } else { line }
}

/// Bounds at powers of two, inside binades, and about zero.
pub fn range(random: &mut Random) -> String {
    let most = random.pick(&[1, 1, 3, 8, 20]);
    let low = 2f64.powi(random.between(-most, most)) * random.pick(&[1.0, 1.0, 1.0, 1.5, 1.3]);
    let high = low * random.pick(&[1.001, 1.25, 1.5, 2.0, 2.0, 2.0, 4.0, 5.0, 256.0, 1e9]);
    let mark = random.pick(&["", "<"]);
    match random.up_to(9) {
        0 => format!("{}:{mark}{}", -high, -low),
        1 => format!("{}:{mark}{high}", -low),
        2 => format!("0:{mark}{high}"),
        3 => format!("{low}:{mark}inf"),
        4 => format!("-inf:{mark}{}", random.pick(&[-low, 0.0, low])),
        _ => format!("{low}:{mark}{high}"),
    }
}

/// Random units, each with those of `--b-format`, `--flags` and `--range` that are drawn and suit it.
pub fn dsp_requests(seeds: Range<u64>, shared: bool) -> Vec<Options> {
    let request = |seed| {
        let random = &mut Random::new(seed, 0);
        let mut line = request(random, shared);
        let plain = Options::from_command_line(&line).ok()?;
        let divisor =
            format!("--op div --format {} --b-format {}", plain.formats[0], format(random));
        let additions = [
            (random.one_in(3), divisor),
            (random.one_in(2), "--flags".to_owned()),
            (!random.one_in(4), format!("--range {}", range(random))),
        ];
        for (_, addition) in additions.into_iter().filter(|(is_drawn, _)| *is_drawn) {
            let longer = format!("{line} {addition}");
            if Options::from_command_line(&longer).is_ok() {
                line = longer;
            }
        }
        Options::from_command_line(&line).ok().filter(|options| *options != plain)
    };
    seeds.filter_map(request).collect()
}

/// Whether the unit could be built, or what is wrong with it.
fn check(options: &Options) -> Result<bool, String> {
    // A pinned table may be too large, but an iteration can always reach the accuracy.
    let is_pinned = matches!(options.method, Method::Direct(_)) || options.seed.is_some();
    let unit = match std::panic::catch_unwind(|| generate(options)) {
        Ok(Ok(unit)) => unit,
        Ok(Err(Error::Impossible(advice))) if is_pinned && advice.contains("--") => {
            return Ok(false);
        }
        Ok(Err(error)) => return Err(error.to_string()),
        Err(_) => return Err("generation panicked".to_owned()),
    };
    let is_over = |most: Option<u32>, used| most.is_some_and(|most| used > most);
    if is_over(options.max_dsps, unit.area.dsps) || is_over(options.max_brams, unit.area.brams) {
        return Err(format!("{:?} is over the budget", unit.area));
    }
    // The function is checked below. A shared or an iterative unit's netlist is built apart from it,
    // a fast pipeline's has registers inside its nodes, and lanes exist only in the netlist.
    if options.arch != Arch::Pipelined || options.speed != Speed::Natural || options.lanes > 1 {
        let (mut cases, mut outcomes) = (Samples::new(options, 1).take(300), [vec![], vec![]]);
        if options.lanes > 1 {
            // Only neighbouring cases of one kind share a transfer.
            cases.sort_by_key(|case| (case.op, case.format, case.mode as u8));
        }
        BatchEngine::new(&unit).run(&cases, &mut outcomes[0]).map_err(|e| e.to_string())?;
        CycleEngine::new(&unit).run(&cases, &mut outcomes[1]).map_err(|e| e.to_string())?;
        if outcomes[0] != outcomes[1] {
            return Err("the netlist differs from the function".to_owned());
        }
    }
    match verify(&unit, &Plan::samples(4000)).map_err(|error| error.to_string())? {
        tally if tally.failures == 0 => Ok(true),
        tally => Err(failures(&unit, &tally, Simulator::Builtin)),
    }
}

pub fn assert_all_pass(requests: Vec<Options>) {
    let results: Vec<_> = requests.par_iter().map(check).collect();
    let fault = |(options, result): (&Options, &Result<bool, String>)| {
        Some(format!("{}: {}", options.command_line(), result.as_ref().err()?.lines().next()?))
    };
    let faults = requests.iter().zip(&results).filter_map(fault).join("\n");
    assert!(faults.is_empty(), "{faults}");
    let built = results.iter().filter(|&result| *result == Ok(true)).count();
    assert!(4 * built >= 3 * requests.len(), "only {built} of {} could be built", requests.len());
}

pub fn requests(seeds: Range<u64>, shared: bool) -> Vec<Options> {
    seeds
        .filter_map(|seed| {
            Options::from_command_line(&request(&mut Random::new(seed, 0), shared)).ok()
        })
        .collect()
}

#[test]
#[ignore = "slow"]
fn random_units_give_no_wrong_result_and_exceed_no_bound() {
    assert_all_pass(requests(0..100, false));
}

/// Random units at clocks that need the registers inside multipliers and RAMs.
fn fast_requests(seeds: Range<u64>) -> Vec<Options> {
    let hasten = |(options, mhz): (Options, &f64)| Options {
        target: Target::Xc7,
        speed: Speed::Mhz(*mhz),
        ..options
    };
    requests(seeds, false).into_iter().zip([230.0, 350.0].iter().cycle()).map(hasten).collect()
}

#[test]
#[ignore = "slow"]
fn random_units_pass_at_a_fast_clock() {
    assert_all_pass(fast_requests(0..30));
}

#[test]
#[ignore = "sweep"]
fn sweep_more_random_units_pass_at_a_fast_clock() {
    assert_all_pass(fast_requests(30..110));
}

/// Random units in standard cells that optimize latency, which have a rounder of their own.
fn quickest_in_cells(seeds: Range<u64>) -> Vec<Options> {
    let in_cells =
        |options| Options { target: Target::Asic, optimize: Optimize::Latency, ..options };
    [requests(seeds.clone(), false), dsp_requests(seeds, false)]
        .concat()
        .into_iter()
        .map(in_cells)
        .collect()
}

#[test]
#[ignore = "slow"]
fn random_units_pass_in_standard_cells() {
    assert_all_pass(quickest_in_cells(0..16));
}

#[test]
#[ignore = "sweep"]
fn sweep_more_random_units_pass_in_standard_cells() {
    assert_all_pass(quickest_in_cells(16..120));
}

#[test]
fn a_faithful_root_that_reaches_two_raises_its_exponent() {
    let line = "--op sqrt --format e3m19 --accuracy faithful --method quadratic --optimize latency";
    let on = |target| Options { target, ..Options::from_command_line(line).unwrap() };
    assert_all_pass(vec![on(Target::Asic), on(Target::Ecp5)]);
}

/// These shared units, at clocks that need a deep frame. A pinned multiplier keeps its shape, and gets
/// as many stages as it may have.
pub fn hastened(requests: Vec<Options>) -> Vec<Options> {
    let clocks = [
        (Target::Xc7, 300.0),
        (Target::Gowin, 200.0),
        (Target::Xcup, 450.0),
        (Target::Xc7, 190.0),
        (Target::Xc7, 230.0),
    ];
    let hasten = |(options, &(target, mhz)): (Options, &(Target, f64))| {
        let stages = MultiplierSize::MOST_STAGES;
        let multiplier = options.multiplier.map(|size| MultiplierSize { stages, ..size });
        Options { target, speed: Speed::Mhz(mhz), multiplier, ..options }
    };
    requests.into_iter().zip(clocks.iter().cycle()).map(hasten).collect()
}

#[test]
#[ignore = "slow"]
fn random_shared_units_pass_at_a_fast_clock() {
    let units = hastened(requests(0..24, true)).into_iter();
    let with_lanes = |(options, lanes)| Options { lanes, ..options };
    assert_all_pass(units.zip([1, 1, 2].into_iter().cycle()).map(with_lanes).collect());
}

#[test]
#[ignore = "sweep"]
fn sweep_more_random_shared_units_pass_at_a_fast_clock() {
    assert_all_pass(hastened([requests(24..90, true), dsp_requests(0..20, true)].concat()));
}

#[test]
#[ignore = "slow"]
fn the_extreme_formats_pass() {
    let units = [
        "--op div,sqrt,recip,rsqrt --format e2m1",
        "--op div,sqrt,recip,rsqrt --format e15m1",
        "--op div,sqrt,recip,rsqrt --format uq0.2",
        "--op div,recip --format uq0.8 --out-format sq12.4",
        "--op div,recip --format uq0.4 --out-format e5m2 --arch shared",
        "--op div,sqrt,recip,rsqrt --format sq2.0",
        "--op sqrt --format e2m112",
    ];
    assert_all_pass(
        units.map(|unit| crate::options(&format!("{unit} --rounding dynamic"))).to_vec(),
    );
}

#[test]
#[ignore = "sweep"]
fn sweep_hundreds_of_random_units_pass() {
    assert_all_pass(requests(100..400, false));
}

#[test]
#[ignore = "slow"]
fn random_dsp_units_pass() {
    assert_all_pass([dsp_requests(0..100, false), dsp_requests(0..30, true)].concat());
}

#[test]
#[ignore = "sweep"]
fn sweep_hundreds_of_random_dsp_units_pass() {
    assert_all_pass([dsp_requests(100..300, false), dsp_requests(30..60, true)].concat());
}

#[test]
#[ignore = "slow"]
fn random_units_with_lanes_pass() {
    let units = [requests(0..24, false), requests(0..8, true)].concat().into_iter();
    let with_lanes = |(options, lanes)| Options { lanes, ..options };
    assert_all_pass(units.zip([2, 3, 5].into_iter().cycle()).map(with_lanes).collect());
}

#[test]
#[ignore = "slow"]
fn random_shared_units_pass() {
    assert_all_pass(requests(0..30, true));
}

#[test]
#[ignore = "sweep"]
fn sweep_more_random_shared_units_pass() {
    assert_all_pass(requests(30..110, true));
}
