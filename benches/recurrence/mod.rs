//! Measures the units that have no multiplier, and those with a promised range, for their tables in
//! docs/results.md.

use super::{FIGURES, NEAREST, ThreadResult, Verdict, figures, measure, table};
use quorad_sim::synth::Synthesis;

/// The most LUTs, the lowest clock in MHz, and the longest latency in ns.
type Goal = [u32; 3];

/// Each unit's operation, format, clock and goal, and FloPoCo 5.0's best LUTs, MHz and ns.
const PIPELINES: [(&str, &str, &str, Goal, &str); 6] = [
    ("div", "binary32", "", [1500, 130, 115], "1533, 128, 120"),
    ("sqrt", "binary32", "", [850, 130, 85], "877, 269, 88"),
    ("div", "binary64", "", [5800, 100, 290], "5936, 97, 298"),
    ("sqrt", "binary64", "", [3400, 115, 230], "3468, 114, 280"),
    ("div", "binary32", " --mhz 250", [1500, 250, 110], ""),
    ("sqrt", "binary32", " --mhz 270", [877, 270, 105], ""),
];

/// Each unit, and its goal for a divide of normal numbers.
const ITERATIVE: [(&str, Goal); 5] = [
    ("--op div,sqrt --format binary32 --rounding dynamic", [800, 140, 230]),
    ("--op div,sqrt --format binary32 --rounding dynamic --bits-per-cycle 2", [800, 115, 150]),
    ("--op div,sqrt --format binary64 --rounding dynamic", [1500, 120, 520]),
    ("--op div,sqrt --format binary64 --rounding dynamic --bits-per-cycle 4", [4000, 65, 280]),
    ("--op div,rem --format s32,u32", [400, 170, 220]),
];

fn meets(routed: &Synthesis, ns: f64, [luts, mhz, most_ns]: Goal) -> bool {
    let fits = routed.luts <= luts && routed.dsps + routed.brams == 0;
    fits && routed.fmax_mhz >= mhz.into() && ns <= most_ns.into()
}

fn pipeline(
    &(op, format, clock, goal, peer): &(&str, &str, &str, Goal, &str),
) -> ThreadResult<Verdict> {
    let budgets = "--target ecp5 --max-dsps 0 --max-brams 0";
    let (_, routed) = measure(&format!("--op {op} --format {format} {NEAREST} {budgets}{clock}"))?;
    let line = format!("{op} {format}{clock} | {} | {peer}", figures(&routed));
    Ok(Verdict(line, meets(&routed, routed.latency_ns, goal)))
}

fn iterative(&(options, goal): &(&str, Goal)) -> ThreadResult<Verdict> {
    let (unit, routed) = measure(&format!("{options} --arch iterative --target ecp5"))?;
    let (Synthesis { luts, fmax_mhz, .. }, cycles) = (&routed, unit.timetables[0].latency);
    let ns = f64::from(cycles) * 1e3 / fmax_mhz;
    let line = format!("`{options}` | {luts} | {} | {cycles} | {}", fmax_mhz.floor(), ns.ceil());
    Ok(Verdict(line, meets(&routed, ns, goal)))
}

/// Prints the tables that were asked for, and returns how many rows miss their goal.
pub fn tables() -> ThreadResult<usize> {
    let header = format!("unit | {FIGURES} | FloPoCo's best LUT, MHz, ns");
    let mut misses = table("recurrence", &header, &PIPELINES, pipeline)?;
    misses += table("iterative", "unit | LUT | MHz | cycles | ns", &ITERATIVE, iterative)?;
    let header = format!("`--range` | {FIGURES}");
    Ok(misses + table("range", &header, &["1:2"], within_range)?)
}

/// Measures a unit without the range and with it. The second must be smaller and shorter.
fn within_range(range: &&str) -> ThreadResult<Verdict> {
    let unit = "--op recip --format uq1.15 --target ecp5";
    let (whole, part) = (measure(unit)?.1, measure(&format!("{unit} --range {range}"))?.1);
    let is_smaller = part.luts < whole.luts && part.dsps <= whole.dsps && part.brams <= whole.brams;
    let is_shorter = part.latency < whole.latency && part.latency_ns < whole.latency_ns;
    let lines = format!("none | {} |\n| `{range}` | {}", figures(&whole), figures(&part));
    Ok(Verdict(lines, is_smaller && is_shorter))
}
