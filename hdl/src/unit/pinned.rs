//! Builds a unit in the cycles that `--cycles` pins. The algorithm gives way first, and then the
//! clock. Each trial is judged by the finished unit, so this rests on no planner or scheduler.

use super::generate::build_as_planned;
use super::product::Unit;
use crate::spec::{Arch, Cycles, Method, Optimize, Options, Refusal, Speed};
use itertools::Itertools;

/// So slow a clock that only the multiplier and the RAMs take cycles.
const SLOWEST_MHZ: f64 = 1.0;
/// Of the search for the fastest clock that keeps a shared unit's cycles.
const BISECTIONS: usize = 5;

pub fn build_pinned(options: &Options, cycles: &Cycles) -> Result<Unit, Refusal> {
    let unit = match options.arch {
        Arch::Pipelined => pipeline(options, cycles.worst.latency),
        Arch::Shared | Arch::Iterative => shared(options, cycles),
    };
    Ok(Unit { options: options.clone(), ..unit? })
}

/// The planner plans for the speed, and the stages are cut for the pin.
fn pipeline(options: &Options, latency: u32) -> Result<Unit, Refusal> {
    match build_as_planned(&Options { cycles: None, ..options.clone() }) {
        Ok(unit) if unit.latency == latency => return Ok(unit),
        Ok(unit) if unit.latency < latency => return build_as_planned(options),
        Err(refusal @ Refusal::Unproved { .. }) => return Err(refusal),
        _ => {}
    }
    let speeds = [options.speed, Speed::Latency(latency)];
    let goals = [options.optimize, Optimize::Latency];
    let requests = speeds.into_iter().cartesian_product(goals);
    let requests = requests.map(|(speed, optimize)| Options { speed, optimize, ..options.clone() });
    let trials = requests.unique_by(Options::command_line).map(|own| build_as_planned(&own));
    // Any clock that is fast enough is as good as another.
    let enough = if let Speed::Mhz(mhz) = options.speed { mhz } else { f64::INFINITY };
    let better = |best: Result<Unit, Refusal>, next: Result<Unit, Refusal>| match (&best, &next) {
        (Ok(own), Ok(other)) if own.mhz >= other.mhz.min(enough) => best,
        (Ok(_), Err(_)) => best,
        _ => next,
    };
    trials.reduce(better).expect("there is a trial")
}

fn shared(options: &Options, cycles: &Cycles) -> Result<Unit, Refusal> {
    let most = if let Speed::Latency(most) = options.speed { most } else { u32::MAX };
    let keeps = |unit: &Unit| {
        cycles.allows(&unit.cycles()) && unit.timetables.iter().all(|own| own.latency <= most)
    };
    let (alternatives, mut too_fast) = (quicker_alternatives(options), 0.0);
    for (index, alternative) in alternatives.iter().enumerate() {
        match build_as_planned(alternative) {
            Ok(unit) if keeps(&unit) => return Ok(unit),
            Ok(Unit { mhz, .. }) | Err(Refusal::Clock { fastest: mhz, .. }) => {
                too_fast = mhz.max(too_fast);
            }
            Err(refusal @ Refusal::Unproved { .. }) if index == 0 => return Err(refusal),
            Err(_) => {}
        }
    }
    let at = |alternative: &Options, mhz| {
        build_as_planned(&Options { speed: Speed::Mhz(mhz), ..alternative.clone() }).ok()
    };
    let mut misses = Vec::new();
    for alternative in &alternatives {
        let Some(mut best) = at(alternative, SLOWEST_MHZ) else { continue };
        if !keeps(&best) {
            misses.push(best.cycles());
            continue;
        }
        for _ in 0..BISECTIONS {
            let mhz = best.mhz.midpoint(too_fast);
            match at(alternative, mhz).filter(|unit| keeps(unit) && unit.mhz > best.mhz) {
                Some(faster) => best = faster,
                None => too_fast = mhz,
            }
        }
        return Ok(best);
    }
    match misses.into_iter().min_by_key(|own| cycles.eased_for(own).total()) {
        Some(quickest) if !cycles.allows(&quickest) => {
            Err(Refusal::Cycles { asked: cycles.clone(), quickest })
        }
        // It is `--latency` that cannot be met.
        _ => {
            let unit = build_as_planned(options)?;
            Err(Refusal::Cycles { asked: cycles.clone(), quickest: unit.cycles() })
        }
    }
}

/// The request, and then others that pin what it leaves to the planner.
fn quicker_alternatives(options: &Options) -> Vec<Options> {
    let hasty = Options { optimize: Optimize::Latency, ..options.clone() };
    let mut alternatives = vec![options.clone(), hasty.clone()];
    if options.method == Method::Auto {
        let methods = [Method::Goldschmidt, Method::Newton];
        alternatives.extend(methods.map(|method| Options { method, ..hasty.clone() }));
    }
    if options.iterations.is_none() {
        alternatives
            .extend([1, 0].map(|count| Options { iterations: Some(count), ..hasty.clone() }));
    }
    if options.arch == Arch::Iterative && options.bits_per_cycle.is_none() {
        let paces = 2..=Options::MOST_BITS_PER_CYCLE;
        alternatives.splice(
            1..,
            paces.map(|pace| Options { bits_per_cycle: Some(pace), ..options.clone() }),
        );
    }
    alternatives.retain(|alternative| alternative.check().is_ok());
    alternatives.into_iter().unique_by(Options::command_line).collect()
}
