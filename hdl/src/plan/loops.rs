//! Chooses an iterative unit's loop: its radix, how many bits it finds in each cycle, whether subnormal
//! operands take a detour, and where the logic around it is cut.
//!
//! Restoring steps make the smallest loop, so the first of them that meets the speed is taken. SRT is
//! weighed against them under `--optimize latency`, and wherever they cannot serve.

use super::cost::weigh;
use super::search::Ranking;
use crate::arch::iterative::limits::radices;
use crate::arch::{Timed, Timetable, cycles_of, iterative};
use crate::datapath::fold::{LoopShape, can_detour};
use crate::spec::{Optimize, Options, Refusal, Speed};
use crate::target::Device;
use itertools::iproduct;

/// In a loop of SRT steps, subnormal numbers take at most this many more cycles than normal ones.
const MOST_SUBNORMAL_CYCLES: u32 = 3;

/// A loop's shape, and a unit that has it.
type Planned = (LoopShape, Timed);

/// Returns the best loop. Under `--cycles`, one that has exactly those cycles comes first, and then one
/// that takes no more.
pub fn plan_loop(options: &Options) -> Result<Planned, Refusal> {
    let best = best_loop(options);
    let Some(pinned) = &options.cycles else { return best };
    let differs = |(_, timed): &Planned| {
        let cycles = cycles_of(&timed.timetables);
        let is_listed = pinned.operations.is_empty() || pinned.operations == cycles.operations;
        pinned.worst != cycles.worst || !is_listed
    };
    if best.as_ref().is_ok_and(|best| !differs(best)) {
        return best;
    }
    let excess = |(_, timed): &Planned| pinned.eased_for(&cycles_of(&timed.timetables)).total();
    let all =
        shapes(options, true).into_iter().flat_map(|shape| units_of(options, shape)).flatten();
    let rank = |unit: &Planned| ((excess(unit), differs(unit)), cost(options, &unit.1));
    let ranked = all.map(|unit| (rank(&unit), unit));
    let nearest = ranked.min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    nearest.map_or(best, |(_, unit)| Ok(unit))
}

/// Returns the best loop for the speed that was asked for, whatever its cycles.
fn best_loop(options: &Options) -> Result<Planned, Refusal> {
    let has_latency = matches!(options.speed, Speed::Latency(_));
    let shapes = shapes(options, has_latency);
    let wants_speed = options.optimize == Optimize::Latency || options.cycles_to_beat().is_some();
    let takes_first = has_latency || !wants_speed && shapes[0].radix == 2;
    let (mut built, mut refusals) = (Vec::new(), Vec::new());
    for shape in shapes {
        match units_of(options, shape) {
            Ok(units) => built.extend(units),
            Err(refusal) => refusals.push(refusal),
        }
        if takes_first && !built.is_empty() {
            break;
        }
    }
    // A unit that replaces another should be quicker than that, on subnormal numbers too.
    let is_quicker = |(shape, timed): &Planned| {
        shape.radix == 4
            && options.cycles_to_beat().is_some_and(|theirs| usual_latency(timed) < theirs)
    };
    if built.iter().any(is_quicker) {
        built.retain(is_quicker);
    }
    let best = Ranking::new(built, |unit| Some((cost(options, &unit.1), unit))).cheapest();
    best.ok_or_else(|| nearest_miss(refusals))
}

/// Returns the shapes that the options allow, the smallest loops first. Unless `all` is set, it
/// leaves out loops with so many bits a cycle that they slow the clock as much as they save in
/// cycles.
fn shapes(options: &Options, all: bool) -> Vec<LoopShape> {
    let of_radix = |radix: u32| {
        let bits = match (options.bits_per_cycle, radix) {
            (Some(bits), _) => vec![bits],
            (None, _) if all => (1..=Options::MOST_BITS_PER_CYCLE).collect(),
            (None, 2) if options.optimize == Optimize::Latency => vec![1, 2, 4],
            (None, 2) => vec![1],
            (None, _) => vec![2, 4, 6],
        };
        let whole_steps = bits.into_iter().filter(move |bits| bits % radix.ilog2() == 0);
        let detours =
            if radix == 4 && can_detour(options) { vec![false, true] } else { vec![false] };
        iproduct!(whole_steps, detours).map(move |(bits_per_cycle, has_detour)| LoopShape {
            radix,
            bits_per_cycle,
            has_detour,
        })
    };
    radices(options).into_iter().flat_map(of_radix).collect()
}

/// Builds the units of one shape, but none whose detour is too long.
fn units_of(options: &Options, shape: LoopShape) -> Result<Vec<Planned>, Refusal> {
    let is_slow = |table: &Timetable| table.worst_latency - table.latency > MOST_SUBNORMAL_CYCLES;
    let mut units = iterative(options, shape)?;
    units.retain(|timed| !shape.has_detour || !timed.timetables.iter().any(is_slow));
    Ok(units.into_iter().map(|timed| (shape, timed)).collect())
}

/// The cycles of a unit's slowest operation on normal numbers.
fn usual_latency(timed: &Timed) -> u32 {
    timed.timetables.iter().map(|table| table.latency).fold(0, u32::max)
}

/// Weighs a unit's size against the time of its slowest operation on normal numbers.
fn cost(options: &Options, timed: &Timed) -> f64 {
    let size = Device::for_options(options).size(&timed.netlist.nodes);
    let period_ns =
        if let Speed::Mhz(mhz) = options.speed { 1000.0 / mhz } else { timed.period_ns };
    weigh(options.optimize, size.into(), f64::from(usual_latency(timed)) * period_ns, 0)
}

/// Returns the refusal that names the fastest clock or the fewest cycles.
fn nearest_miss(refusals: Vec<Refusal>) -> Refusal {
    let distance = |refusal: &Refusal| match *refusal {
        Refusal::Clock { fastest, .. } => -fastest,
        Refusal::Latency { fewest, .. } => fewest.into(),
        _ => f64::INFINITY,
    };
    let nearest = refusals.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.expect("a shape with no detour was built or refused")
}
