//! Measures the units that share one multiplier, for their tables in docs/results.md.

use super::{IEEE, ThreadResult, Verdict, measure, table};
use itertools::Itertools;
use quorad_sim::synth::Synthesis;

pub const BINARY64: &str = "--format binary64 --multiplier 55x55:3";

/// A shared unit's options; the most LUTs and DSPs and the lowest clock that it may have; and the
/// longest latency and interval of each operation.
type SharedGoal = (&'static str, Option<[u32; 3]>, &'static [(u32, u32)]);

const SHARED: [SharedGoal; 3] = [
    (BINARY64, Some([3500, 14, 90]), &[(14, 4), (16, 4)]),
    (
        "--format binary32,binary64 --multiplier 55x55:3 --interface stream",
        None,
        &[(11, 2), (12, 2), (15, 4), (18, 4)],
    ),
    ("--format binary32 --multiplier 18x18:2", None, &[(10, 3), (7, 2)]),
];

fn on_ecp5(&(options, goal, cycles): &SharedGoal) -> ThreadResult<Verdict> {
    let (unit, routed) =
        measure(&format!("--op div,sqrt {IEEE} --arch shared {options} --target ecp5"))?;
    let Synthesis { luts, ffs, dsps, brams, fmax_mhz, .. } = routed;
    let timing_lines =
        unit.timetables.iter().map(|cycles| format!("{} ({})", cycles.latency, cycles.interval));
    let (mhz, timing_lines) = (fmax_mhz.floor(), timing_lines.format(", "));
    let fits = goal.is_none_or(|goal| luts <= goal[0] && dsps <= goal[1] && mhz >= goal[2].into());
    let mut pairs = unit.timetables.iter().zip_eq(cycles);
    let met =
        fits && pairs.all(|(cycles, most)| cycles.latency <= most.0 && cycles.interval <= most.1);
    Ok(Verdict(
        format!("`{options}` | {luts} | {ffs} | {dsps} | {brams} | {mhz} | {timing_lines}"),
        met,
    ))
}

/// Prints the tables that were asked for, and returns how many rows miss their goal.
pub fn tables() -> ThreadResult<usize> {
    let header = "unit | LUT | FF | DSP | RAM | MHz | cycles (interval)";
    table("shared", header, &SHARED, on_ecp5)
}
