//! Finds the operation that a user's module lost or repeated.
//!
//! Either fault shifts all later results, so that they look wrong. The bench notices only much
//! later, when a result is missing or left over. This file finds the fewest leading cases with which
//! the count is off. The fault is then in the last of them, or in one that was still in flight.

use super::rig::{Rig, RunRecord, RunSetup};
use crate::bench::Disturbances;
use crate::external::Harness;
use crate::{Breach, Case, Error};
use itertools::Itertools;

/// The search starts this many cases before the first wrong result, because a shift does not show
/// while neighbouring results are equal.
const MARGIN: usize = 16;
/// How many wrong results of a run are suspected of being the second `done` of the one before.
const SUSPECTS: usize = 4;

fn is_miscount(record: &RunRecord) -> bool {
    matches!(record.breach, Some(Breach::NoResult(_) | Breach::Unasked | Breach::Repeated(_)))
}

/// If the run of `cases` gave too few or too many results, returns a record that ends at the
/// operation at fault. Any other record is returned as it is.
pub fn trace<H: Harness>(
    rig: &Rig<H>,
    cases: &[Case],
    record: RunRecord,
) -> Result<RunRecord, Error> {
    let hang = Breach::NoResult(rig.timing.max_cycles);
    // If a module has one operation at a time, a missing result cannot shift the later ones. So
    // only a second `done` is left to look for.
    if rig.timing.holds && record.breach.is_none_or(|breach| breach == hang) {
        return second_done(rig, cases, record);
    } else if !is_miscount(&record) || record.outcomes.is_empty() {
        return Ok(record);
    }

    // The search need not wait much longer than the module ever took between results.
    let delivered = [0].into_iter().chain(record.timings.iter().map(|timing| timing.left));
    let longest = delivered.tuple_windows().map(|(one, next)| next - one).max().unwrap_or(0);
    let max_cycles = (2 * longest + 64).min(rig.timing.max_cycles.into()) as u32;
    let setup = RunSetup { max_cycles, ..rig.quiet(Disturbances::STALLS) };
    let (count, mut record) = shortest(rig, cases, record, setup)?;

    let (RunRecord { outcomes, timings, .. }, last) = (&record, count - 1);
    let entered = |at: usize| timings.get(at).map(|timing| timing.entered).or(record.waiting_since);
    // The results that came before the last operation was taken are as in the run without it.
    let settled = timings.iter().take_while(|timing| Some(timing.left) < entered(last)).count();
    let is_right = |at: usize, result: usize| rig.checker.accepts(&cases[at], &outcomes[result]);
    let mut wrong = (settled..outcomes.len()).filter(|&at| !is_right(at, at));
    let (blamed, breach) = match record.breach {
        Some(Breach::NoResult(_)) => {
            // The lost operation was paired with the result of the next.
            let lost =
                wrong.find(|&at| at < last && is_right(at + 1, at)).unwrap_or(outcomes.len());
            let cycle = entered(lost).unwrap_or(0);
            let unrefused = RunSetup { disturbances: Disturbances::GAPS, ..setup };
            let breach = match breach_alone(rig, cases[lost])? == Some(hang) {
                true => hang,
                false => Breach::Lost {
                    cycle,
                    ahead: timings[..lost].iter().filter(|timing| timing.left >= cycle).count(),
                    needs_refusal: rig.timing.has_backpressure
                        && rig.run(cases, unrefused)?.breach.is_none(),
                },
            };
            (lost, breach)
        }
        // The second copy of a result was paired with the next operation.
        left_over => match wrong.find(|&at| at > 0 && outcomes[at] == outcomes[at - 1]) {
            Some(copy) => (copy - 1, Breach::Repeated(timings[copy].left)),
            None => (outcomes.len().saturating_sub(1), left_over.expect("the count is off")),
        },
    };
    record.outcomes.truncate(blamed);
    Ok(RunRecord { breach: Some(breach), ..record })
}

fn breach_alone<H: Harness>(rig: &Rig<H>, case: Case) -> Result<Option<Breach>, Error> {
    Ok(rig.run(&[case], rig.quiet(Disturbances::GAPS))?.breach)
}

/// With one operation at a time, a second `done` passes for that of the next operation, and the
/// count stays right. So this runs the operations before the first wrong results alone, and ends
/// the record at one that gives two results.
fn second_done<H: Harness>(
    rig: &Rig<H>,
    cases: &[Case],
    mut record: RunRecord,
) -> Result<RunRecord, Error> {
    let is_wrong = |&at: &usize| !rig.checker.accepts(&cases[at], &record.outcomes[at]);
    for wrong in (1..record.outcomes.len()).filter(is_wrong).take(SUSPECTS).collect_vec() {
        if let Some(Breach::Repeated(_) | Breach::Unasked) = breach_alone(rig, cases[wrong - 1])? {
            record.breach = Some(Breach::Repeated(record.timings[wrong].left));
            record.outcomes.truncate(wrong - 1);
            break;
        }
    }
    Ok(record)
}

/// Returns the fewest leading cases with which the count is off, and the record of their run.
/// `record` is that of all the cases.
fn shortest<H: Harness>(
    rig: &Rig<H>,
    cases: &[Case],
    mut record: RunRecord,
    setup: RunSetup,
) -> Result<(usize, RunRecord), Error> {
    let pairs = cases.iter().zip(&record.outcomes);
    let right = pairs.take_while(|(case, outcome)| rig.checker.accepts(case, outcome)).count();
    // The count is right with `good` cases, and off with `bad`. The steps double until one fails.
    let (mut good, mut bad, mut step) = (0, cases.len(), MARGIN);
    let mut next = right.saturating_sub(MARGIN);
    while bad - good > 1 {
        let count = next.clamp(good + 1, bad - 1);
        let tried = rig.run(&cases[..count], setup)?;
        match is_miscount(&tried) {
            true => (bad, record) = (count, tried),
            false => good = count,
        }
        next = (good + step).min(good.midpoint(bad));
        step = cases.len().min(2 * step);
    }
    Ok((bad, record))
}
