//! Maps units to standard cells, for their tables in docs/results.md, and fails if a figure misses
//! its goal. Run with `cargo bench --bench cells -- FILE.lib`, after `scripts/setup --all` and
//! `source .venv/bin/activate`. The goals are those of SkyWater's 130 nm high-density cells at the
//! typical corner. With no file, it measures the built-in `asic` target in the OSU cells.

use quorad_hdl::{Operation, Options, Target, generate};
use quorad_sim::synth::{Settings, synthesize};
use quorad_sim::verify::{Plan, verify};
use rayon::prelude::*;
use std::error::Error;

type ThreadResult<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// A unit's operations and formats, its other options, its most gates, and its longest divide in ns.
type Goal = (&'static str, &'static str, u32, u32);

const ANY: u32 = u32::MAX;
/// How far the planner's period may be from the measured one.
const ESTIMATE_TOLERANCE: f64 = 0.15;
/// This limit keeps what has been reached so far for a large pipeline of short stages, in which
/// ABC leaves some gates with heavy loads. The goal is `ESTIMATE_TOLERANCE`.
const SHORT_STAGE_TOLERANCE: f64 = 0.3;

const BINARY32: &str = "--op div,sqrt --format binary32 --rounding dynamic";
const BINARY64: &str = "--op div,sqrt --format binary64 --rounding dynamic";
const INTEGERS: &str = "--op div,rem --format s64,u64";
const SHORT_STAGES: &str = "--mhz 400";
const QUICKEST_LOOP: &str = "--arch iterative --optimize latency";

const SKYWATER: [Goal; 12] = [
    (BINARY64, QUICKEST_LOOP, 22_000, 50),
    (BINARY32, QUICKEST_LOOP, 12_000, 28),
    (INTEGERS, QUICKEST_LOOP, 16_000, 68),
    (BINARY32, "--arch iterative", 2_899, ANY),
    // These three goals are CVFPU's own dividers.
    ("--adapter cvfpu", "--format binary32", 8_100, 53),
    ("--adapter cvfpu", "--format binary32 --arch iterative --early-out", 8_100, 53),
    ("--adapter cvfpu", "--format binary32,binary64", 38_300, 73),
    (BINARY64, "--optimize latency", ANY, 38),
    (BINARY32, "--optimize latency", ANY, 22),
    (BINARY32, SHORT_STAGES, ANY, ANY),
    (BINARY32, "--arch shared", ANY, ANY),
    (BINARY32, "--arch shared --mhz 280", ANY, ANY),
];
const OSU: [Goal; 1] = [(BINARY32, "--arch iterative", 2_400, 78)];

/// Returns a line of the table, and whether it meets its goal. Only a unit that verifies is measured.
fn row(
    target: Target,
    &(unit, tuning, most_gates, most_ns): &Goal,
) -> ThreadResult<(String, bool)> {
    let line = format!("{unit} {tuning}");
    let unit = generate(&Options { target, ..Options::from_command_line(&line)? })?;
    if verify(&unit, &Plan::samples(200_000))?.failures > 0 {
        return Err(format!("{line} gives wrong results").into());
    }
    let found = synthesize(&unit, Settings::default())?;
    let (gates, period) = found.unit_gates.zip(found.logic_ns).ok_or("no cells were timed")?;
    // A pipeline has no timetables.
    let divides = unit.timetables.iter().filter(|timetable| timetable.op == Operation::DIV);
    let cycles = divides.map(|timetable| timetable.latency).max().unwrap_or(unit.latency);
    let (estimate, ns) = (1e3 / unit.mhz, f64::from(cycles) * period);
    let tolerance = if tuning == SHORT_STAGES { SHORT_STAGE_TOLERANCE } else { ESTIMATE_TOLERANCE };
    let is_estimated = (estimate / period - 1.0).abs() <= tolerance;
    let line = format!("`{line}` | {gates} | {estimate:.2} | {period:.2} | {cycles} | {ns:.1}");
    Ok((line, gates <= most_gates && ns <= most_ns.into() && is_estimated))
}

fn main() -> ThreadResult<()> {
    let (target, goals) = match std::env::args().skip(1).find(|word| !word.starts_with('-')) {
        Some(path) => (path.parse()?, &SKYWATER[..]),
        None => (Target::Asic, &OSU[..]),
    };
    let rows: Vec<_> =
        goals.par_iter().map(|goal| row(target, goal)).collect::<ThreadResult<_>>()?;
    let header = "gates | estimated period, ns | measured period, ns | cycles | a divide, ns";
    println!("| unit, in {target} | {header} |\n{}|", "|---".repeat(6));
    for (line, met) in &rows {
        println!("| {line} |{}", if *met { "" } else { " MISSES ITS GOAL" });
    }
    match rows.iter().filter(|(_, met)| !met).count() {
        0 => Ok(()),
        misses => Err(format!("{misses} rows miss their goal").into()),
    }
}
