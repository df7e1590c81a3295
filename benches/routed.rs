//! Rebuilds the tables of docs/results.md by placing and routing each unit, and fails if a figure
//! misses its goal. Run with `cargo bench --bench routed`, after `scripts/setup --all` and
//! `source .venv/bin/activate`. Name `peers`, `xc7`, `xcup`, `latency`, `shared`, `clocks`,
//! `estimates` or `ice40` after `--` for one table.
//! The others are `recurrence`, `iterative`, `range`, `functions`, `formulas`, `chain`, `rows` and `lanes`.

mod formulas;
mod functions;
mod recurrence;
mod rows;
mod shared;

use itertools::Itertools;
use quorad_hdl::{Graph, Op, Options, Unit, generate};
use quorad_sim::synth::{Settings, Synthesis, synthesize};
use quorad_sim::verify::{Plan, verify};
use rayon::prelude::*;
use std::error::Error;

type ThreadResult<T> = Result<T, Box<dyn Error + Send + Sync>>;

const FAITHFUL: &str = "--accuracy faithful --subnormals flush";
const NEAREST: &str = "--subnormals flush --no-flags";
const IEEE: &str = "--rounding dynamic";

/// The most LUTs, DSPs and RAMs, the lowest clock in MHz, and the longest latency in ns.
type Goal = [u32; 5];

/// Each unit's operation, format, other options, goal, and FloPoCo 5.0's best LUTs, MHz and ns.
const PEERS: [(&str, &str, &str, Goal, &str); 9] = [
    ("recip", "binary32", FAITHFUL, [200, 2, 2, 165, 43], ""),
    ("rsqrt", "binary32", FAITHFUL, [200, 2, 2, 165, 43], ""),
    ("rsqrt", "binary64", FAITHFUL, [1300, 20, 8, 145, 80], ""),
    ("div", "binary16", NEAREST, [220, 3, 1, 165, 42], "616, 142, 55"),
    ("div", "binary32", NEAREST, [420, 7, 2, 165, 68], "1533, 128, 120"),
    ("sqrt", "binary32", NEAREST, [350, 5, 2, 165, 62], "877, 269, 88"),
    ("div", "binary64", NEAREST, [1800, 24, 4, 145, 110], "5936, 97, 298"),
    ("sqrt", "binary64", NEAREST, [900, 24, 8, 145, 100], "3468, 114, 280"),
    ("div", "binary32", IEEE, [1300, 7, 2, 150, 115], "has none"),
];

/// Each unit, the clock that gives it the shortest latency, and its most LUTs, DSPs and ns.
const SHORTEST: [(&str, &str, &str, u32, [u32; 3]); 7] = [
    ("recip", "binary32", FAITHFUL, 130, [250, 4, 25]),
    ("rsqrt", "binary32", FAITHFUL, 115, [250, 4, 26]),
    ("sqrt", "binary32", NEAREST, 130, [400, 6, 36]),
    ("div", "binary32", NEAREST, 90, [550, 11, 36]),
    ("rsqrt", "binary64", FAITHFUL, 100, [1400, 24, 66]),
    ("sqrt", "binary64", NEAREST, 145, [1500, 24, 80]),
    ("div", "binary64", NEAREST, 115, [1500, 26, 88]),
];

/// How far the planner's clock may be from the routed one, and on how many units it may be further.
const ESTIMATE_TOLERANCE: f64 = 0.1;
const STRAY_ESTIMATES: usize = 1;

/// Each unit, and the most LUTs, DSPs, RAMs and cycles that it may have on AMD's families.
const XILINX: [(&str, &str, &str, [u32; 4]); 4] = [
    ("rsqrt", "binary32", FAITHFUL, [180, 2, 2, 11]),
    ("sqrt", "binary32", NEAREST, [300, 4, 2, 18]),
    ("div", "binary32", NEAREST, [420, 6, 2, 24]),
    ("div", "binary64", NEAREST, [1400, 15, 3, 42]),
];
/// The longest path without wires that a clock of 350 MHz allows.
const XILINX_LOGIC_NS: f64 = 2.0;

const CLOCKS: [u32; 3] = [50, 100, 150];
const CLOCKED: [&str; 10] = [
    "--op recip --format bfloat16",
    "--op div --format e4m3fn --rounding dynamic",
    "--op div,sqrt --format binary16 --rounding dynamic",
    "--op rsqrt --format binary32 --out-format bfloat16 --accuracy faithful",
    "--op recip --format binary32 --accuracy faithful --optimize table",
    "--op sqrt --format binary32 --method goldschmidt --ce",
    "--op div --format binary32 --rounding dynamic --interface stream",
    "--op div --format sq16.16",
    "--op rsqrt --format e9m30",
    "--op rsqrt --format binary64 --accuracy faithful --subnormals flush",
];

const ICE40: [&str; 4] = [
    "--op rsqrt --format binary32 --accuracy faithful --target ice40",
    "--op div --format binary16 --target ice40",
    "--op rsqrt --format binary16 --accuracy faithful --target ice40hx",
    "--op div --format binary16 --target ice40hx",
];

/// A line of a table, and whether it meets its goal.
struct Verdict(String, bool);

/// Only a unit that verifies, and whose multipliers and RAMs the planner counted right, is measured.
fn measure(options: &str) -> ThreadResult<(Unit, Synthesis)> {
    let unit = generate(&Options::from_command_line(options)?)?;
    if verify(&unit, &Plan::samples(200_000))?.failures > 0 {
        return Err(format!("{options} gives wrong results").into());
    }
    let routed = synthesize(&unit, Settings::default())?;
    if (routed.dsps, routed.brams) != (unit.area.dsps, unit.area.brams) {
        return Err(format!("{options} was planned as {:?}, but took\n{routed}", unit.area).into());
    }
    Ok((unit, routed))
}

const FIGURES: &str = "LUT | FF | DSP | RAM | MHz | cycles | ns";

fn figures(routed: &Synthesis) -> String {
    let Synthesis { luts, ffs, dsps, brams, fmax_mhz, latency, latency_ns, .. } = routed;
    let (mhz, ns) = (fmax_mhz.floor(), latency_ns.ceil());
    format!("{luts} | {ffs} | {dsps} | {brams} | {mhz} | {latency} | {ns}")
}

fn meets(routed: &Synthesis, [luts, dsps, brams, mhz, ns]: Goal) -> bool {
    let fits = routed.luts <= luts && routed.dsps <= dsps && routed.brams <= brams;
    fits && routed.fmax_mhz >= mhz.into() && routed.latency_ns <= ns.into()
}

fn against_peers(
    &(op, format, rest, goal, peer): &(&str, &str, &str, Goal, &str),
) -> ThreadResult<Verdict> {
    let (_, routed) = measure(&format!("--op {op} --format {format} {rest} --target ecp5"))?;
    let kind = match rest {
        FAITHFUL => "faithful",
        NEAREST => "nearest",
        _ => "IEEE",
    };
    Ok(Verdict(
        format!("{op} {format}, {kind} | {} | {peer}", figures(&routed)),
        meets(&routed, goal),
    ))
}

fn shortest(
    &(op, format, rest, mhz, [luts, dsps, ns]): &(&str, &str, &str, u32, [u32; 3]),
) -> ThreadResult<Verdict> {
    let tuning = format!("--optimize latency --max-brams 4 --mhz {mhz}");
    let (_, routed) =
        measure(&format!("--op {op} --format {format} {rest} --target ecp5 {tuning}"))?;
    let fits = routed.luts <= luts && routed.dsps <= dsps;
    let is_quick = routed.fmax_mhz >= mhz.into() && routed.latency_ns <= ns.into();
    Ok(Verdict(format!("{op} {format} | {mhz} | {}", figures(&routed)), fits && is_quick))
}

/// The nine default pipelines, and the shared binary64 unit.
fn estimated_units() -> Vec<String> {
    let pipelines =
        PEERS.map(|(op, format, rest, ..)| format!("--op {op} --format {format} {rest}"));
    let shared = format!("--op div,sqrt {IEEE} --arch shared {}", shared::BINARY64);
    pipelines.into_iter().chain([shared]).collect()
}

fn against_estimate(options: &str) -> ThreadResult<Verdict> {
    let (unit, routed) = measure(&format!("{options} --target ecp5"))?;
    let ratio = unit.mhz / routed.fmax_mhz;
    let line =
        format!("`{options}` | {} | {} | {ratio:.2}", unit.mhz.floor(), routed.fmax_mhz.floor());
    Ok(Verdict(line, (ratio - 1.0).abs() <= ESTIMATE_TOLERANCE))
}

fn on_xc7(&(op, format, rest, goal): &(&str, &str, &str, [u32; 4])) -> ThreadResult<Verdict> {
    let (_, found) =
        measure(&format!("--op {op} --format {format} {rest} --target xc7 --mhz 350"))?;
    let Synthesis { luts, ffs, dsps, brams, latency, pipelined_dsps, .. } = found;
    let ns = found.logic_without_ram_reads_ns.ok_or("no path was timed")?;
    let fits =
        [luts, dsps, brams, latency].into_iter().zip(goal).all(|(figure, most)| figure <= most);
    let line = format!("{op} {format} | {luts} | {ffs} | {dsps} | {brams} | {latency} | {ns:.2}");
    Ok(Verdict(line, fits && pipelined_dsps == Some(dsps) && ns <= XILINX_LOGIC_NS))
}

/// The products that go straight into a register, and from it through at most an adder into another.
fn pipelined_products(netlist: &Graph) -> usize {
    let nodes = || netlist.nodes.iter().enumerate();
    let only_reader =
        |id: usize| nodes().filter(|(_, node)| node.fanin().contains(&id)).exactly_one().ok();
    let then = |id, op: Op| only_reader(id).filter(|(_, node)| node.op == op).map(|(id, _)| id);
    let products = nodes().filter(|(_, node)| node.op == Op::Mul);
    let held = products.filter_map(|(id, _)| then(id, Op::DspRegister));
    held.filter_map(|id| then(then(id, Op::Add).unwrap_or(id), Op::DspRegister)).count()
}

/// Yosys neither packs a DSP48E2's registers nor times it, so they are looked for in the unit's own
/// netlist, and the clock is the planner's.
fn on_xcup(&(op, format, rest, goal): &(&str, &str, &str, [u32; 4])) -> ThreadResult<Verdict> {
    let (unit, found) =
        measure(&format!("--op {op} --format {format} {rest} --target xcup --mhz 500"))?;
    let Synthesis { luts, ffs, dsps, brams, latency, .. } = found;
    let fits =
        [luts, dsps, brams, latency].into_iter().zip(goal).all(|(figure, most)| figure <= most);
    let mhz = unit.mhz.floor();
    let line = format!("{op} {format} | {luts} | {ffs} | {dsps} | {brams} | {latency} | {mhz}");
    Ok(Verdict(line, fits && pipelined_products(&unit.netlist) == dsps as usize))
}

fn at_each_clock(options: &&str) -> ThreadResult<Verdict> {
    let run = |mhz| Ok((mhz, measure(&format!("{options} --target ecp5 --mhz {mhz}"))?.1));
    let runs: Vec<(u32, Synthesis)> =
        CLOCKS.into_par_iter().map(run).collect::<ThreadResult<_>>()?;
    let cell = |(_, run): &(u32, Synthesis)| format!("{} ({})", run.fmax_mhz.floor(), run.latency);
    let met = runs.iter().all(|(mhz, routed)| routed.fmax_mhz >= f64::from(*mhz));
    Ok(Verdict(format!("`{options}` | {}", runs.iter().map(cell).join(" | ")), met))
}

fn on_ice40(options: &&str) -> ThreadResult<Verdict> {
    Ok(Verdict(format!("`{options}` | {}", figures(&measure(options)?.1)), true))
}

/// Prints a table if it was asked for, and returns how many of its rows miss their goal.
fn table<T: Sync>(
    name: &str,
    header: &str,
    units: &[T],
    row: impl Fn(&T) -> ThreadResult<Verdict> + Sync + Send,
) -> ThreadResult<usize> {
    let named = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect_vec();
    if !named.is_empty() && !named.iter().any(|word| word == name) {
        return Ok(0);
    }
    let rows: Vec<Verdict> = units.par_iter().map(row).collect::<ThreadResult<_>>()?;
    println!("| {header} |\n{}|", "|---".repeat(header.split('|').count()));
    for Verdict(line, met) in &rows {
        println!("| {line} |{}", if *met { "" } else { " MISSES ITS GOAL" });
    }
    println!();
    Ok(rows.iter().filter(|Verdict(_, met)| !met).count())
}

fn main() -> ThreadResult<()> {
    let header = format!("unit | {FIGURES} | FloPoCo's best LUT, MHz, ns");
    let mut misses = table("peers", &header, &PEERS, against_peers)?;
    misses += table("latency", &format!("unit | `--mhz` | {FIGURES}"), &SHORTEST, shortest)?;
    let header = "unit | LUT | FF | DSP | RAM | cycles | longest logic, ns";
    misses += table("xc7", header, &XILINX, on_xc7)?;
    let header = "unit | LUT | FF | DSP | RAM | cycles | estimated MHz";
    misses += table("xcup", header, &XILINX, on_xcup)?;
    misses += shared::tables()?;
    let header = format!("unit | {}", CLOCKS.map(|mhz| format!("`--mhz {mhz}`")).join(" | "));
    misses += table("clocks", &header, &CLOCKED, at_each_clock)?;
    let header = "unit | estimated MHz | routed MHz | ratio";
    let strays =
        table("estimates", header, &estimated_units(), |options| against_estimate(options))?;
    misses += strays.saturating_sub(STRAY_ESTIMATES);
    misses += table("ice40", &format!("unit | {FIGURES}"), &ICE40, on_ice40)?;
    misses += recurrence::tables()? + functions::tables()? + rows::tables()?;
    if misses > 0 { Err(format!("{misses} rows miss their goal").into()) } else { Ok(()) }
}
