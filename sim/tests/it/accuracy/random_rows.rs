//! Row units with random formats, lanes, lengths, accuracies, targets and ports.

use super::random_units::range;
use itertools::Itertools;
use quorad_hdl::{Options, generate};
use quorad_sim::external::{Design, lint};
use quorad_sim::operands::{Random, RowSamples};
use quorad_sim::verify::{Inputs, Plan, Simulator, verify};
use quorad_sim::{BatchEngine, CycleEngine, Engine, IcarusEngine};
use rayon::prelude::*;
use std::ops::Range;

/// Mostly narrow: the corners are there, and they are quick to generate.
fn format(random: &mut Random) -> String {
    let most = random.pick(&[4, 8, 8, 12, 16, 32]);
    match random.up_to(11) {
        0..=2 => {
            let named =
                "bfloat16 binary16 binary32 e4m3fn e5m2 e2m1fn e3m2fn e4m3fnuz e5m2fnuz e8m0";
            random.pick(&named.split(' ').collect_vec()).to_owned()
        }
        3..=5 => {
            let (width, signed) = (random.between(2, most), random.pick(&[0, 1, 1]));
            let integer_bits = random.between(signed, width);
            format!("{}q{integer_bits}.{}", ["u", "s"][signed as usize], width - integer_bits)
        }
        6 => format!("{}{}", random.pick(&["u", "s"]), random.between(2, most)),
        _ => format!("e{}m{}", random.between(2, 8), random.between(1, most.min(23))),
    }
}

/// Draws a unit, and adds each drawn option that suits it.
fn request(seed: u64) -> Option<Options> {
    let random = &mut Random::new(seed, 2);
    let (op, lanes) = (
        ["softmax", "rmsnorm", "layernorm"][seed as usize % 3],
        random.pick(&[1, 1, 2, 2, 3, 4, 8]),
    );
    let row = lanes * random.pick(&[1, 2, 3, 4, 5, 8, 16, 17, 31, 64, 100, 256]);
    let mut line = format!("--op {op} --format {} --lanes {lanes} --row {row}", format(random));
    let targets = ["ecp5", "ice40", "ice40hx", "xc7", "xcup", "cyclonev", "gowin", "asic"];
    let additions = [
        (3, format!("--out-format {}", format(random))),
        (4, format!("--accuracy {}bits", 1 + random.short(4))),
        (5, format!("--abs-error {}", random.between(2, 24))),
        (3, "--subnormals flush".to_owned()),
        (8, "--saturate".to_owned()),
        (
            2,
            format!(
                "--epsilon {}",
                random.pick(&["0", "0", "1e-6", "1e-12", "1e-40", "0.25", "3", "1e6"])
            ),
        ),
        (4, format!("--range {}", range(random))),
        (2, format!("--target {}", random.pick(&targets))),
        (3, format!("--mhz {}", random.pick(&[10, 40, 40, 100, 140]))),
        (6, format!("--optimize {}", random.pick(&["latency", "area"]))),
        (8, format!("--max-dsps {}", random.pick(&[0, 4]))),
        (8, "--max-brams 0".to_owned()),
        (2, format!("--reset {}", random.pick(&["sync-high", "async-high", "async-low"]))),
        (3, "--ce".to_owned()),
        (3, format!("--tag-bits {}", random.pick(&[1, 7, 40]))),
    ];
    for (odds, addition) in additions {
        let longer = format!("{line} {addition}");
        if random.one_in(odds) && Options::from_command_line(&longer).is_ok() {
            line = longer;
        }
    }
    Options::from_command_line(&line).ok()
}

/// Whether the unit could be built, or what is wrong with it. Its function must meet its bound, and
/// its netlist must give the same bits. One unit in four runs as Verilog.
fn check(seed: u64, options: &Options) -> Result<bool, Box<dyn std::error::Error>> {
    let unit = match std::panic::catch_unwind(|| generate(options)) {
        Ok(Err(refusal)) if refusal.to_string().contains("use --") => return Ok(false),
        Ok(unit) => unit?,
        Err(_) => return Err("generation panicked".into()),
    };
    let (options, longest) = (&unit.options, u64::from(options.longest_row()));
    let count = (8 * longest).max(6000);
    let tally = verify(&unit, &Plan { threads: 1, ..Plan::new(Inputs::Samples { count, seed }) })?;
    if let Some(example) = tally.first_examples().first() {
        let command = example.command(options, Simulator::Builtin).unwrap_or_default();
        return Err(format!("{}\n    {command}", example.failure.describe(options)).into());
    }
    tally.doubt(options).map_or(Ok(()), Err)?;

    let mut timed: Box<dyn Engine> = match seed % 4 {
        0 => Box::new(lint(&Design::of(&unit)).and_then(|_| IcarusEngine::new(&unit))?),
        _ => Box::new(CycleEngine::new(&unit)),
    };
    let cases = RowSamples::new(options, seed).take(2 * longest + 300 * u64::from(options.lanes));
    let mut outcomes = [Vec::new(), Vec::new()];
    BatchEngine::new(&unit).run(&cases, &mut outcomes[0])?;
    timed.run(&cases, &mut outcomes[1])?;
    if outcomes[0] == outcomes[1] {
        Ok(true)
    } else {
        Err("the netlist differs from the function".into())
    }
}

fn assert_all_pass(seeds: Range<u64>) {
    let checked = |seed| {
        let options = request(seed)?;
        let fault = |error| format!("seed {seed}, {}: {error}", options.command_line());
        Some(check(seed, &options).map_err(fault))
    };
    let results: Vec<_> = seeds.clone().into_par_iter().filter_map(checked).collect();
    let faults = results.iter().filter_map(|result| result.as_ref().err()).join("\n");
    assert!(faults.is_empty(), "{faults}");
    let (built, count) =
        (results.iter().filter(|&result| *result == Ok(true)).count(), seeds.count());
    assert!(4 * built >= 3 * count, "only {built} of {count} could be built");
}

#[test]
#[ignore = "slow"]
fn random_row_units_give_no_wrong_result_and_exceed_no_bound() {
    assert_all_pass(0..36);
}

#[test]
#[ignore = "sweep"]
fn sweep_hundreds_of_random_row_units_give_no_wrong_result() {
    assert_all_pass(36..336);
}
