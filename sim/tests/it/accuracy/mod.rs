//! Generated units against the exact reference.

mod dsp;
mod elementary;
mod exported;
mod fnuz_and_scale;
mod integers;
mod operators;
mod piecewise;
mod pitfalls;
pub mod random_integers;
mod random_recurrences;
mod random_rows;
pub mod random_units;
pub mod recurrence;
mod saturation;
mod several_formats;
mod significands;
mod srt_loop;
mod sweeps;
mod whole_tables;

use crate::unit;
use itertools::Itertools;
use quorad_hdl::Unit;
use quorad_sim::external::{Design, lint};
use quorad_sim::verify::{Contract, Inputs, Plan, Shard, Simulator, Tally, verify};

pub const ALL: &str = "--op div,sqrt,recip,rsqrt";

/// Formats beyond IEEE 754's, of at most 16 bits.
const NARROW_FORMATS: [&str; 12] = [
    "e5m2",
    "e4m3fn",
    "uq4.4",
    "sq1.7",
    "uq0.12",
    "uq16.0",
    "uq8.8",
    "sq4.12",
    "sq1.15",
    "binary16 --out-format e4m3fn",
    "bfloat16 --out-format sq8.8",
    "uq4.8 --out-format binary32",
];

const WIDE_FORMATS: [&str; 9] = [
    "tf32",
    "binary32 --out-format bfloat16",
    "binary32 --out-format binary64",
    "binary32 --out-format uq2.30",
    "sq16.16",
    "uq2.30 --out-format uq16.16",
    "uq32.0",
    "sq32.32",
    "uq1.63",
];

/// Each failure, with the command that repeats it.
fn failures(unit: &Unit, tally: &Tally, simulator: Simulator) -> String {
    let options = &unit.options;
    tally
        .examples()
        .map(|failure| {
            format!("{}\n    {}", failure.describe(options), failure.command(options, simulator))
        })
        .join("\n")
}

/// Passes even if no result is finite.
fn assert_none_fails(unit: &Unit, plan: Plan) -> Tally {
    let command = unit.options.command_line();
    let tally = verify(unit, &plan).unwrap_or_else(|error| panic!("{command}: {error}"));
    assert_eq!(tally.failures, 0, "{command}\n{}", failures(unit, &tally, plan.simulator));
    assert_eq!(tally.doubt(&unit.options), None, "{command}");
    let indices = plan.indices(&Contract::of(unit)).unwrap();
    assert_eq!(tally.checked, indices.end - indices.start, "{command}");
    tally
}

pub fn assert_passes(unit: &Unit, plan: Plan) -> Tally {
    let (tally, command) = (assert_none_fails(unit, plan), unit.options.command_line());
    assert!(tally.measured > 0 || unit.options.is_integer(), "{command}: no result was finite");
    tally
}

/// Lints the unit, runs a few samples in Icarus, which sees unknown bits, and then runs the plan.
pub fn assert_exports(options: &str, plan: Plan) -> Tally {
    let unit = unit(options);
    lint(&Design::of(&unit)).unwrap_or_else(|error| panic!("{options}: {error}"));
    assert_passes(&unit, Plan::samples(200).on(Simulator::Icarus));
    assert_passes(&unit, plan)
}

pub fn everything() -> Plan {
    Plan::new(Inputs::Exhaustive)
}

/// Every positive binary32 operand with this exponent. Those of -127 are the subnormals.
pub fn binade(exponent: i32) -> Plan {
    Plan { shard: Shard { index: (exponent + 128) as u64, count: 512 }, ..everything() }
}
