//! Chooses the radix of an iterative unit's loop, and how many bits it finds in each cycle.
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
use itertools::{Itertools, iproduct};

/// In a loop of SRT steps, subnormal numbers take at most this many more cycles than normal ones.
const MOST_SUBNORMAL_CYCLES: u32 = 3;

/// A loop's shape, and the unit that has it.
type Planned = (LoopShape, Timed);

/// The shapes that the options allow, the smallest loops first. Unless `all` are wanted, those are left
/// out that save cycles only by slowing the clock as much.
fn shapes(options: &Options, all: bool) -> Vec<LoopShape> {
    let optimizes_latency = options.optimize == Optimize::Latency;
    let of_radix = |radix: u32| {
        let bits = match (options.bits_per_cycle, radix) {
            (Some(bits), _) => vec![bits],
            (None, _) if all => (1..=Options::MOST_BITS_PER_CYCLE).collect(),
            (None, 2) if optimizes_latency => vec![1, 2, 4],
            (None, 2) => vec![1],
            (None, _) => vec![2, 4, 6],
        };
        let whole_steps = bits.into_iter().filter(move |bits| bits % radix.ilog2() == 0);
        let detours =
            [false, true].into_iter().take(1 + usize::from(radix == 4 && can_detour(options)));
        iproduct!(whole_steps, detours).map(move |(bits_per_cycle, has_detour)| LoopShape {
            radix,
            bits_per_cycle,
            has_detour,
        })
    };
    radices(options).into_iter().flat_map(of_radix).collect()
}

/// Builds one shape. SRT promises that subnormal numbers take only a few more cycles, so a detour must
/// be short.
fn attempt(options: &Options, shape: LoopShape) -> Option<Result<Planned, Refusal>> {
    let is_slow = |table: &Timetable| table.worst_latency - table.latency > MOST_SUBNORMAL_CYCLES;
    match iterative(options, shape) {
        Ok(timed) if shape.has_detour && timed.timetables.iter().any(is_slow) => None,
        built => Some(built.map(|timed| (shape, timed))),
    }
}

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
    let others =
        shapes(options, true).into_iter().filter_map(|shape| attempt(options, shape)?.ok());
    let (best, refusal) =
        best.map_or_else(|refusal| (None, Some(refusal)), |best| (Some(best), None));
    let excess = |(_, timed): &Planned| pinned.eased_for(&cycles_of(&timed.timetables)).total();
    let nearest = best.into_iter().chain(others).min_by_key(|unit| (excess(unit), differs(unit)));
    nearest.ok_or_else(|| refusal.expect("it was refused"))
}

/// Returns the best loop for the speed that was asked for, whatever its cycles.
fn best_loop(options: &Options) -> Result<Planned, Refusal> {
    let has_latency = matches!(options.speed, Speed::Latency(_));
    let shapes = shapes(options, has_latency);
    let is_after_speed =
        options.optimize == Optimize::Latency || options.cycles_to_beat().is_some();
    let weighs = !has_latency && (is_after_speed || shapes[0].radix == 4);
    let (mut built, mut refusals) = (Vec::new(), Vec::new());
    for attempt in shapes.into_iter().filter_map(|shape| attempt(options, shape)) {
        match attempt {
            Ok(unit) if !weighs => return Ok(unit),
            Ok(unit) => built.push(unit),
            Err(refusal) => refusals.push(refusal),
        }
    }
    // A unit that replaces another should be quicker than it, on subnormal numbers too.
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

/// The cycles of a unit's slowest operation on normal numbers.
fn usual_latency(timed: &Timed) -> u32 {
    timed.timetables.iter().map(|table| table.latency).fold(0, u32::max)
}

/// Weighs a unit's size against the time of its slowest operation on normal numbers.
fn cost(options: &Options, timed: &Timed) -> f64 {
    let device = Device::for_options(options);
    let size = device.lut_equivalent(device.area(&timed.netlist.nodes));
    let cycles = usual_latency(timed);
    let period_ns =
        if let Speed::Mhz(mhz) = options.speed { 1000.0 / mhz } else { timed.period_ns };
    weigh(options.optimize, size.into(), f64::from(cycles) * period_ns, 0)
}

/// Returns the refusal that names the fastest clock or the fewest cycles.
fn nearest_miss(refusals: Vec<Refusal>) -> Refusal {
    let distance = |refusal: &Refusal| match *refusal {
        Refusal::Clock { fastest, .. } => -fastest,
        Refusal::Latency { fewest, .. } => fewest.into(),
        _ => f64::INFINITY,
    };
    let nearest_first = refusals.into_iter().sorted_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest_first.into_iter().next().expect("a shape was tried")
}
