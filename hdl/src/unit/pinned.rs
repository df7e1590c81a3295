//! Builds a unit under `--cycles`, which fixes ("pins") its latency and its interval between
//! operations.
//!
//! If the planner's first choice takes too many cycles, quicker algorithms are tried, and then
//! slower clocks. Each trial builds a whole unit and reads its cycles, so no forecast has to be
//! right.

use super::Unit;
use super::planned::build_as_planned;
use crate::spec::{Arch, Cycles, Method, Optimize, Options, Refusal, Speed};
use itertools::{Itertools, iproduct};

/// At this clock all logic fits in one cycle, so only the multiplier and the RAMs add cycles.
const SLOWEST_MHZ: f64 = 1.0;
/// How many times the search for the fastest clock halves its interval.
const BISECTIONS: usize = 5;

/// Returns a unit that meets `cycles`. It may have been built from a variation of `options`.
pub fn build_pinned(options: &Options, cycles: &Cycles) -> Result<Unit, Refusal> {
    match options.arch {
        Arch::Pipelined => pipeline(options, cycles.worst.latency),
        Arch::Shared | Arch::Iterative => within_cycles(options, cycles),
    }
}

/// Builds a pipeline of exactly this latency. If the planner's first choice needs more cycles, this
/// also plans for the latency itself and under `--optimize latency`, and keeps the fastest clock.
fn pipeline(options: &Options, latency: u32) -> Result<Unit, Refusal> {
    match build_as_planned(&Options { cycles: None, ..options.clone() }) {
        Ok(unit) if unit.latency == latency => return Ok(unit),
        Ok(unit) if unit.latency < latency => return build_as_planned(options),
        Err(refusal @ Refusal::Unproved { .. }) => return Err(refusal),
        _ => {}
    }
    let speeds = [options.speed, Speed::Latency(latency)];
    let goals = [options.optimize, Optimize::Latency];
    let requests = iproduct!(speeds, goals).map(|(speed, optimize)| Options {
        speed,
        optimize,
        ..options.clone()
    });
    let trials =
        requests.unique_by(Options::command_line).map(|request| build_as_planned(&request));
    // Once a trial meets `--mhz`, a later and faster one does not replace it.
    let enough_mhz = if let Speed::Mhz(mhz) = options.speed { mhz } else { f64::INFINITY };
    let better = |best: Result<Unit, Refusal>, next: Result<Unit, Refusal>| match (&best, &next) {
        (Ok(kept), Ok(other)) if kept.mhz >= other.mhz.min(enough_mhz) => best,
        (Ok(_), Err(_)) => best,
        _ => next,
    };
    trials.reduce(better).expect("there is a trial")
}

/// Builds a shared or an iterative unit that takes no more than these cycles.
fn within_cycles(options: &Options, cycles: &Cycles) -> Result<Unit, Refusal> {
    let most = if let Speed::Latency(most) = options.speed { most } else { u32::MAX };
    let fits = |unit: &Unit| {
        cycles.allows(&unit.cycles())
            && unit.timetables.iter().all(|timetable| timetable.latency <= most)
    };
    // Try each alternative at the requested clock. `too_fast_mhz` is a clock at which the cycles
    // were not met, and so an upper end for the bisection below.
    let (alternatives, mut too_fast_mhz) = (quicker_alternatives(options), 0.0);
    for (index, alternative) in alternatives.iter().enumerate() {
        match build_as_planned(alternative) {
            Ok(unit) if fits(&unit) => return Ok(unit),
            Ok(Unit { mhz, .. }) | Err(Refusal::Clock { fastest: mhz, .. }) => {
                too_fast_mhz = mhz.max(too_fast_mhz);
            }
            Err(refusal @ Refusal::Unproved { .. }) if index == 0 => return Err(refusal),
            Err(_) => {}
        }
    }
    // No alternative meets the cycles at the requested clock. So take the first that meets them at
    // the slowest clock, and bisect for the fastest clock at which it still does.
    let build_at = |alternative: &Options, mhz| {
        build_as_planned(&Options { speed: Speed::Mhz(mhz), ..alternative.clone() }).ok()
    };
    let mut misses = Vec::new();
    for alternative in &alternatives {
        let Some(mut best) = build_at(alternative, SLOWEST_MHZ) else { continue };
        if !fits(&best) {
            misses.push(best.cycles());
            continue;
        }
        for _ in 0..BISECTIONS {
            let mhz = best.mhz.midpoint(too_fast_mhz);
            match build_at(alternative, mhz).filter(|unit| fits(unit) && unit.mhz > best.mhz) {
                Some(faster) => best = faster,
                None => too_fast_mhz = mhz,
            }
        }
        return Ok(best);
    }
    let nearest_miss = misses.into_iter().min_by_key(|missed| cycles.eased_for(missed).total());
    let quickest = match nearest_miss {
        Some(missed) if !cycles.allows(&missed) => missed,
        // It is `--latency` that cannot be met, and building the request as it is says so.
        _ => build_as_planned(options)?.cycles(),
    };
    Err(Refusal::Cycles { asked: cycles.clone(), quickest })
}

/// Returns the request itself, followed by versions that may take fewer cycles. Those optimize for
/// latency, and set a method or a number of iterations that the user left open.
fn quicker_alternatives(options: &Options) -> Vec<Options> {
    if options.arch == Arch::Iterative {
        // The planner of loops tries all that could meet the cycles.
        return vec![options.clone()];
    }
    let quick = Options { optimize: Optimize::Latency, ..options.clone() };
    let mut alternatives = vec![options.clone(), quick.clone()];
    if options.method == Method::Auto {
        let methods = [Method::Goldschmidt, Method::Newton];
        alternatives.extend(methods.map(|method| Options { method, ..quick.clone() }));
    }
    if options.iterations.is_none() {
        alternatives
            .extend([1, 0].map(|count| Options { iterations: Some(count), ..quick.clone() }));
    }
    alternatives.retain(|alternative| alternative.check().is_ok());
    alternatives.into_iter().unique_by(Options::command_line).collect()
}
