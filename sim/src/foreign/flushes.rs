//! Tests the `flush` input of a user's module.
//!
//! Each trial offers an operation, the *victim*, and flushes it at some cycle of its life. No result
//! may then come for it, and the next operation must be right. The trials vary whether more offers
//! follow the victim's, whether results are refused, and whether the next operation comes at once.

use super::rig::{Rig, breach_of, run_alone};
use crate::bench::Disturbances;
use crate::external::Harness;
use crate::operands::Random;
use crate::{Breach, Case, Error, Incident, Outcome};
use itertools::Itertools;

/// A run has this many trials, and one more for every `CASES_PER_TRIAL` cases.
const LEAST_TRIALS: usize = 96;
const CASES_PER_TRIAL: usize = 16;

/// Runs the trials on the cases that the module got right. Returns how many flushes it made, and
/// the first fault. A flush is not blamed for a wrong tag if the module `has_wrong_tags` anyway.
pub fn try_on<H: Harness>(
    rig: &Rig<H>,
    cases: &[Case],
    outcomes: &[Outcome],
    mut has_wrong_tags: bool,
) -> Result<(u64, Option<Incident>), Error> {
    let is_right = |at: usize, outcome: &Outcome| rig.checker.accepts(&cases[at], outcome);
    let right = (0..outcomes.len()).filter(|&at| is_right(at, &outcomes[at])).collect_vec();
    if right.is_empty() {
        return Ok((0, None));
    }
    let (mut bench, mut count) = (rig.bench(rig.quiet(Disturbances::GAPS))?, 0);
    for trial in 0..LEAST_TRIALS + cases.len() / CASES_PER_TRIAL {
        let mut random = Random::new(0, trial as u64);
        let [victim, next] = [(); 2].map(|()| random.pick(&right));

        // Both first run with no flush, to time the victim and to see that the next is right.
        let mut latency = 0;
        let mut are_right = true;
        for at in [victim, next] {
            match run_alone(&mut bench, cases[at])? {
                Ok(outcome) => are_right &= is_right(at, &outcome),
                Err(breach) => return Ok((count, Some((at, breach)))),
            }
            has_wrong_tags |= !bench.incidents().is_empty();
            if at == victim {
                latency = bench.timings()[0].latency() as u32;
            }
        }
        if !are_right {
            continue;
        }

        // Most faults are in the first cycles of an operation, or around its last.
        let delay = match random.up_to(3) {
            0 => random.up_to(2),
            1 => random.up_to(latency),
            _ => (latency + 2).saturating_sub(random.up_to(4)),
        };
        let offers = if random.one_in(2) { 1 } else { delay as usize + 1 };
        let out_ready = random.one_in(2);
        count += 1;
        if let Some(breach) = breach_of(bench.interrupt(cases[victim], offers, delay, out_ready))? {
            return Ok((count, Some((victim, breach))));
        }
        // The first trials all wait, because a result that comes then is the plainest symptom.
        let waits = trial < LEAST_TRIALS / 3 || random.one_in(4);
        let wait = if waits { 2 * u64::from(latency) + 8 } else { 0 };
        let after = match breach_of(bench.idle(wait))? {
            Some(breach) => Err(breach),
            None => run_alone(&mut bench, cases[next])?,
        };
        let breach = match after {
            Ok(outcome)
                if is_right(next, &outcome) && (has_wrong_tags || bench.incidents().is_empty()) =>
            {
                continue;
            }
            Ok(_) | Err(Breach::Unknown(_) | Breach::Withdrawn) => Breach::SpoiledByFlush(delay),
            Err(Breach::NoResult(_) | Breach::NotTaken(_) | Breach::Late) => {
                Breach::HungByFlush(delay)
            }
            Err(_) => Breach::Survived(delay),
        };
        return Ok((count, Some((victim, breach))));
    }
    Ok((count, None))
}
