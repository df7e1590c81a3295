//! Says what to ask for instead of a request that was refused.
//!
//! Every suggestion is tried before it is printed, and a suggested number is the closest one that
//! works. The guesses in a [`Refusal`] only say where to start looking, so a wrong guess costs time
//! but never gives wrong advice.

use super::build;
use super::validate::needs_operators;
use crate::datapath::formula::limits::compositions;
use crate::spec::{
    Arch, Cycles, Error, Family, Method, MultiplierSize, Options, Refusal, Segments, Speed,
};
use itertools::Itertools;

/// The most successive refusals of one request that a suggestion may cure.
const MOST_FAULTS: u32 = 6;

/// Returns the error to show the user: the refusal's cause, and flags that were tried and work.
pub fn explain(options: &Options, refusal: Refusal) -> Error {
    let remedies = [
        remedy(options, &refusal),
        with_deeper_multiplier(options, &refusal),
        with_other_budget(options, &refusal),
    ];
    let advice =
        remedies.iter().flatten().map(|remedy| options.flags_for(remedy)).join(" or else use ");
    match refusal {
        _ if advice.is_empty() => refusal.into(),
        Refusal::Conflict(_) => Error::Invalid(format!("{refusal}: use {advice}")),
        Refusal::Unproved { .. } => Error::Impossible(format!("{refusal}; use {advice}")),
        _ => Error::Impossible(format!("{refusal}: use {advice}")),
    }
}

/// Returns the nearest options that can be built, if any are found.
pub fn remedy(options: &Options, refusal: &Refusal) -> Option<Options> {
    mend(options, refusal, MOST_FAULTS)
}

/// Changes the options to cure this refusal, and up to `faults - 1` more that follow from it.
fn mend(options: &Options, refusal: &Refusal, faults: u32) -> Option<Options> {
    let faults = faults.checked_sub(1)?;
    // This keeps a change that builds. If the change is refused too, it mends that refusal in turn,
    // unless the accuracy is still unproved.
    let try_change = |changed: Options| match (trial(&changed, refusal), refusal) {
        (Ok(()), _) => Some(changed),
        (Err(Refusal::Unproved { .. }), Refusal::Unproved { .. }) => None,
        (Err(next), _) => mend(&changed, &next, faults),
    };
    let at_speed = |speed| Options { speed, ..options.clone() };
    let in_cycles = |cycles| Options { cycles, ..options.clone() };
    match refusal {
        Refusal::Conflict(conflict) => conflict.fixes.iter().cloned().find_map(try_change),
        Refusal::Unproved { .. } => alternatives(options).into_iter().find_map(try_change),
        &Refusal::Latency { asked, .. } => {
            // A pipeline's latency may have been set by `--cycles`, by `--latency` or by both.
            let is_pinned = options.cycles.is_some() && options.arch == Arch::Pipelined;
            let lengthened = |more| match (is_pinned, options.speed) {
                (false, _) => at_speed(Speed::Latency(asked + more)),
                (true, Speed::Latency(_)) => {
                    Options { cycles: None, ..at_speed(Speed::Latency(asked + more)) }
                }
                (true, _) => in_cycles(Some(Cycles::pipeline(asked + more))),
            };
            // A refusal's own estimate says how many cycles to add.
            let hint = |refusal: &Refusal| match refusal {
                Refusal::Latency { fewest, .. } => fewest.saturating_sub(asked),
                _ => 0,
            };
            let farthest = Speed::MOST_CYCLES.saturating_sub(asked);
            nearest(lengthened, farthest, hint(refusal), hint)
                .or_else(|| try_change(at_speed(Speed::Natural)))
        }
        Refusal::Clock { asked, .. } => {
            let asked = asked.ceil() as u32;
            // A refusal's own estimate says how many MHz to take off.
            let hint = |refusal: &Refusal| match *refusal {
                Refusal::Clock { fastest, .. } => asked.saturating_sub(fastest as u32),
                _ => 0,
            };
            let slowed = |less| at_speed(Speed::Mhz(f64::from(asked - less)));
            nearest(slowed, asked - 1, hint(refusal), hint)
        }
        Refusal::Cycles { asked, quickest } => [Some(asked.eased_for(quickest)), None]
            .into_iter()
            .map(in_cycles)
            .find(|changed| build(changed).is_ok()),
    }
}

/// Tries the options that were `changed` to cure `refusal`. A wide formula can take many seconds to
/// plan. So where no speed or method could stand in its way, it is enough to bound its error.
fn trial(changed: &Options, refusal: &Refusal) -> Result<(), Refusal> {
    changed.check().map_err(Refusal::Conflict)?;
    let usual = changed.with_usual_formats();
    let is_free =
        usual == Options { speed: Speed::Natural, cycles: None, ..usual.with_any_method() };
    match refusal {
        Refusal::Conflict(_) if is_free && usual.ops.len() == 1 && needs_operators(&usual) => {
            compositions(&usual).map(drop).map_err(Refusal::Conflict)
        }
        _ => build(changed).map(drop),
    }
}

/// If a shared unit misses its clock, returns options that meet it by giving the multiplier more
/// stages.
fn with_deeper_multiplier(options: &Options, refusal: &Refusal) -> Option<Options> {
    let size = options.shared_multiplier().filter(|_| matches!(refusal, Refusal::Clock { .. }))?;
    let deepened = |more| {
        options.with(|o| o.multiplier = Some(MultiplierSize { stages: size.stages + more, ..size }))
    };
    let farthest = MultiplierSize::MOST_STAGES - size.stages;
    // Often the multiplier is not what is too slow. One trial with the most stages shows that.
    (farthest > 0 && build(&deepened(farthest)).is_ok()).then_some(())?;
    nearest(deepened, farthest, 1, |_| 0)
}

/// If a unit misses its speed, returns options that meet it by raising `--max-brams` or
/// `--max-dsps`. Failing that, it tries `--max-dsps 0` for a missed clock, since products in logic
/// can be pipelined further.
fn with_other_budget(options: &Options, refusal: &Refusal) -> Option<Options> {
    if matches!(refusal, Refusal::Conflict(_) | Refusal::Unproved { .. }) {
        return None;
    }
    let with_dsps = |max_dsps| Options { max_dsps, ..options.clone() };
    let with_brams = |max_brams| Options { max_brams, ..options.clone() };
    // A unit that is built with no limit shows how far the limit may have to be raised.
    if let Some(most) = options.max_brams
        && let Ok(unit) = build(&with_brams(None))
    {
        let shortage = unit.area.brams.saturating_sub(most);
        return nearest(|more| with_brams(Some(most + more)), shortage, 1, |_| 0);
    }
    if let Some(most) = options.max_dsps
        && let Ok(unit) = build(&with_dsps(None))
    {
        let shortage = unit.area.dsps.saturating_sub(most);
        return nearest(|more| with_dsps(Some(most + more)), shortage, 1, |_| 0);
    }
    let may_help = matches!(refusal, Refusal::Clock { .. }) && options.max_dsps != Some(0);
    Some(with_dsps(Some(0))).filter(|changed| may_help && build(changed).is_ok())
}

/// Returns `request(step)` for a step from 1 to `farthest` that can be built while the step before
/// it cannot. The search goes out from `first` in doubling strides, or to where `hint` points after
/// a refusal, and then comes back by bisection.
fn nearest(
    request: impl Fn(u32) -> Options,
    farthest: u32,
    first: u32,
    hint: impl Fn(&Refusal) -> u32,
) -> Option<Options> {
    let (mut refused_step, mut guess, mut stride) = (0, first, 1);
    let mut working_step = loop {
        if refused_step >= farthest {
            return None;
        }
        let step = guess.max(refused_step + stride).min(farthest);
        match build(&request(step)) {
            Ok(_) => break step,
            Err(refusal) => (refused_step, guess, stride) = (step, hint(&refusal), 2 * stride),
        }
    };
    // A guess is seldom far out, so the way back begins with short strides too.
    stride = 1;
    while working_step - refused_step > 1 {
        let step = working_step.saturating_sub(stride).max(working_step.midpoint(refused_step));
        match build(&request(step)) {
            Ok(_) => (working_step, stride) = (step, 2 * stride),
            Err(_) => refused_step = step,
        }
    }
    Some(request(working_step))
}

/// Returns options that compute the same results by another method, seed or number of iterations,
/// with the most useful first.
fn alternatives(options: &Options) -> Vec<Options> {
    let stronger = |than: Family| {
        let families = [Family::Multipartite, Family::Linear, Family::Quadratic];
        families.into_iter().filter(move |&family| family > than)
    };
    let mut alternatives = Vec::new();
    if let Method::Direct(family) = options.method {
        // The strongest family comes first: a weaker one may just manage, but with a huge table.
        let methods = stronger(family).rev().map(Method::Direct).chain([Method::Newton]);
        alternatives.extend(methods.map(|method| options.with(|o| o.method = method)));
    }
    if let Some(given) = options.iterations {
        let counts = (0..=Method::MOST_STEPS).rev().sorted_by_key(|n| n.abs_diff(given));
        alternatives.extend(counts.map(|count| options.with(|o| o.iterations = Some(count))));
    }
    let seeds = options.seed.into_iter().flat_map(stronger);
    alternatives.extend(seeds.map(|family| options.with(|o| o.seed = Some(family))));
    alternatives.extend([
        options.with(|o| o.seed_bits = None),
        options.with(|o| o.segments = Segments::Auto),
        options.with(|o| (o.seed, o.seed_bits) = (None, None)),
        Options { method: options.method, ..options.with_any_method() },
        options.with_any_method(),
    ]);
    alternatives.retain(|alternative| alternative != options && alternative.check().is_ok());
    alternatives.into_iter().unique_by(Options::command_line).collect()
}
