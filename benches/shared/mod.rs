//! Measures the units that share one multiplier, for their tables in docs/results.md.

use super::{IEEE, ThreadResult, Verdict, XILINX_LOGIC_NS, measure, table};
use itertools::Itertools;
use quorad_hdl::Unit;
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

/// The clock of the units on the 7 series.
const FAST_MHZ: u32 = 300;

/// Each unit's options; the most LUTs, DSPs and RAMs that it may have; and the longest latency and
/// interval of any operation on normal numbers.
const FAST: [(&str, [u32; 5]); 3] = [
    ("--format binary64", [2600, 14, 5, 52, 4]),
    ("--format binary32,binary64 --interface stream", [3300, 14, 5, 54, 4]),
    ("--format binary32", [850, 3, 7, 29, 4]),
];

/// Each operation's latency and interval.
fn cycles(unit: &Unit) -> String {
    unit.timetables
        .iter()
        .map(|cycles| format!("{} ({})", cycles.latency, cycles.interval))
        .join(", ")
}

fn on_xc7(&(options, goal): &(&str, [u32; 5])) -> ThreadResult<Verdict> {
    let line =
        format!("--op div,sqrt {IEEE} --arch shared {options} --target xc7 --mhz {FAST_MHZ}");
    let (unit, found) = measure(&line)?;
    let Synthesis { luts, ffs, dsps, brams, pipelined_dsps, .. } = found;
    let ns = found.logic_without_ram_reads_ns.ok_or("no path was timed")?;
    // Logic may take the same part of the period as it may at 350 MHz.
    let is_fast =
        pipelined_dsps == Some(dsps) && ns <= XILINX_LOGIC_NS * 350.0 / f64::from(FAST_MHZ);
    let fits = unit.timetables.iter().all(|cycles| {
        let figures = [luts, dsps, brams, cycles.latency, cycles.interval];
        figures.into_iter().zip(goal).all(|(figure, most)| figure <= most)
    });
    let line =
        format!("`{options}` | {luts} | {ffs} | {dsps} | {brams} | {} | {ns:.2}", cycles(&unit));
    Ok(Verdict(line, is_fast && fits))
}

fn on_ecp5(&(options, goal, most_cycles): &SharedGoal) -> ThreadResult<Verdict> {
    let (unit, routed) =
        measure(&format!("--op div,sqrt {IEEE} --arch shared {options} --target ecp5"))?;
    let Synthesis { luts, ffs, dsps, brams, fmax_mhz, .. } = routed;
    let (mhz, timing_lines) = (fmax_mhz.floor(), cycles(&unit));
    let fits = goal.is_none_or(|goal| luts <= goal[0] && dsps <= goal[1] && mhz >= goal[2].into());
    let mut pairs = unit.timetables.iter().zip_eq(most_cycles);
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
    let misses = table("shared", header, &SHARED, on_ecp5)?;
    let header = "unit | LUT | FF | DSP | RAM | cycles (interval) | longest logic, ns";
    Ok(misses + table("shared", header, &FAST, on_xc7)?)
}
