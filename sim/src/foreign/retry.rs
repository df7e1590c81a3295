//! Tells wrong arithmetic from a result that something other than its operands spoiled.
//!
//! Each case with a wrong result runs again, with nothing else in flight, after an operation whose
//! result is different. Wrong arithmetic stays wrong. A result that was never written follows that
//! other operation's, and one that was only disturbed comes right. The cases also run again with
//! zeros in the input bits that the module must ignore.

use super::rig::{Rig, run_alone};
use crate::bench::Disturbances;
use crate::external::Harness;
use crate::operands::Samples;
use crate::{Breach, Case, Engine, Error, Incident, Outcome, Transit};
use itertools::{Itertools, izip};
use quorad_hdl::Format;

/// Once so many wrong results in a row are the arithmetic's, the rest are taken to be so too.
const PATIENCE: usize = 64;

/// Returns the cause of each wrong outcome for which that is not the arithmetic.
pub fn causes<H: Harness>(
    rig: &Rig<H>,
    cases: &[Case],
    outcomes: &[Outcome],
    timings: &[Transit],
) -> Result<Vec<Incident>, Error> {
    // Where a result means nothing, only the flags can be wrong.
    let is_wrong = |&at: &usize| {
        let (case, outcome) = (&cases[at], &outcomes[at]);
        !(rig.checker.accepts(case, outcome)
            || rig.contract.disowns(outcome)
            || rig.contract.may_excuse(case))
    };
    let mut wrong = (0..outcomes.len()).filter(is_wrong).collect_vec();
    if wrong.is_empty() {
        return Ok(Vec::new());
    }
    let mut causes = other_operations(rig, cases, outcomes, timings, &wrong)?;
    wrong.retain(|at| causes.binary_search_by_key(at, |(at, _)| *at).is_err());
    causes.extend(ignored_bits(rig, cases, outcomes, wrong)?);
    Ok(causes)
}

/// Finds those of the `wrong` outcomes that depend on a spare operand, or on the bits above a
/// narrow one.
fn ignored_bits<H: Harness>(
    rig: &Rig<H>,
    cases: &[Case],
    outcomes: &[Outcome],
    mut wrong: Vec<usize>,
) -> Result<Vec<Incident>, Error> {
    let options = &rig.contract.options;
    let cleared = |case: Case| {
        let used = |(bits, format): (u128, Format)| {
            if options.nan_box { bits } else { bits & format.mask() }
        };
        Case::new(case.op, case.format, case.mode, &case.numbers(options).map(used).collect_vec())
    };
    wrong.retain(|&at| cleared(cases[at]) != cases[at]);
    if wrong.is_empty() {
        return Ok(Vec::new());
    }
    // The two runs have the same timing, so that only those bits differ.
    let noisy = wrong.iter().map(|&at| cases[at]).collect_vec();
    let clear = noisy.iter().copied().map(cleared).collect_vec();
    let run = |cases| rig.run(cases, rig.quiet(Disturbances::GAPS)).map(|record| record.outcomes);
    let both = izip!(wrong, run(&noisy)?, run(&clear)?);
    let differing = both.filter(|(at, noisy, clear)| *noisy == outcomes[*at] && noisy != clear);
    Ok(differing.map(|(at, ..)| (at, Breach::ReadsIgnored)).collect())
}

/// Finds those of the `wrong` outcomes that depend on other operations, or on the timing.
fn other_operations<H: Harness>(
    rig: &Rig<H>,
    cases: &[Case],
    outcomes: &[Outcome],
    timings: &[Transit],
    wrong: &[usize],
) -> Result<Vec<Incident>, Error> {
    let is_right = |at: usize, outcome: &Outcome| rig.checker.accepts(&cases[at], outcome);
    let (mut causes, mut unexplained) = (Vec::new(), 0);
    let mut bench = rig.bench(rig.quiet(Disturbances::GAPS))?;
    let leaders = leaders(rig, &mut bench)?;
    for &at in wrong {
        let first = &outcomes[at];
        let leader = leaders.iter().find(|(_, outcome)| outcome.results != first.results);
        let Some(&(leader, _)) = leader.filter(|_| unexplained < PATIENCE) else { break };
        let Ok(before) = run_alone(&mut bench, leader)? else { break };
        let Ok(again) = run_alone(&mut bench, cases[at])? else { break };
        let Transit { entered, left } = timings[at];
        let overlaps =
            |other: &usize| timings[*other].entered <= left && timings[*other].left >= entered;
        let follows = at == 0 || outcomes[at - 1].results == first.results;
        let cause = if follows && again.results == before.results && again.results != first.results
        {
            Some(Breach::Stale)
        } else if !is_right(at, &again) {
            None
        } else if (0..outcomes.len()).filter(overlaps).any(|other| is_right(other, first)) {
            Some(Breach::OutOfTurn)
        } else {
            Some(Breach::Disturbed)
        };
        unexplained = if cause.is_some() { 0 } else { unexplained + 1 };
        causes.extend(cause.map(|cause| (at, cause)));
    }
    Ok(causes)
}

/// Finds up to two operations that the module gets right, and whose results differ. They are not
/// taken from the run, which may have only one case.
fn leaders<H: Harness>(
    rig: &Rig<H>,
    bench: &mut impl Engine,
) -> Result<Vec<(Case, Outcome)>, Error> {
    let samples = Samples::in_modes(&rig.contract.options, &rig.contract.modes, 0);
    let (mut leaders, mut before) = (Vec::<(Case, Outcome)>::new(), None);
    for case in (0..PATIENCE as u64).map(|index| samples.case(index)) {
        let Ok(outcome) = run_alone(bench, case)? else { return Ok(Vec::new()) };
        // A result that is the same as the one before may be stale itself.
        let is_written = before.replace(outcome.results).is_some_and(|old| old != outcome.results);
        let is_new = leaders.iter().all(|(_, other)| other.results != outcome.results);
        let is_right = rig.checker.accepts(&case, &outcome) && !rig.contract.may_excuse(&case);
        if is_written && is_new && is_right {
            leaders.push((case, outcome));
        }
        if leaders.len() == 2 {
            break;
        }
    }
    Ok(leaders)
}
