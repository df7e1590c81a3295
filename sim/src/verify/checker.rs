//! Runs a block of cases, judges each outcome against the reference, and measures its error.
//!
//! An outcome must be one that the reference allows, and must be within any proved error bound. Two
//! successive cases are *neighbours* if they differ only by 1 in one operand's encoding. Their
//! results are compared to check monotonicity. `rows` judges the elements of a row unit.

mod rows;

use super::contract::Contract;
use super::example::Example;
use super::failure::{Failure, Fault};
use super::kind::FailureKind;
use super::tally::Tally;
use crate::reference::flag::AllowedFlags;
use crate::reference::{Expected, Measurement, Reference};
use crate::text::Vector;
use crate::{Case, Engine, Error, Outcome};
use itertools::Itertools;
use quorad_hdl::{MOST_RESULTS, Ports};
use quorad_tables::Dyadic;

/// Failures, each after the index of its case.
type Failures = Vec<(usize, Failure)>;

/// Holds a design to its accuracy, and to any proved bound and monotonicity.
pub(crate) struct Checker {
    contract: Contract,
    reference: Reference,
    /// An error measured above this is surely above the proved bound.
    limit_ulp: f64,
}

impl Checker {
    pub fn new(contract: Contract) -> Self {
        let reference = contract.reference();
        // The bound is loosened by its own rounding error and by the uncertainty of a measurement.
        // Under `--abs-error` it does not speak of every result, so it is not checked.
        let limit_ulp = match contract.options.abs_error {
            None => {
                contract.error_bound_ulp * (1.0 + 4.0 * f64::EPSILON) + reference.resolution_ulp()
            }
            Some(_) => f64::INFINITY,
        };
        Self { contract, reference, limit_ulp }
    }

    /// Whether an outcome is free of faults that the reference can see.
    pub fn accepts(&self, case: &Case, outcome: &Outcome) -> bool {
        let run = (std::slice::from_ref(case), std::slice::from_ref(outcome));
        self.judge::<MOST_RESULTS>(0, run, &[]).1.is_empty()
    }

    /// Runs the cases and returns their tally. The first `overlap` cases, 0 or 1, are not judged,
    /// and serve only as the neighbour of the next. If the cases come from a file of vectors,
    /// `vectors` has those, and otherwise it is empty.
    pub(super) fn run(
        &self,
        engine: &mut dyn Engine,
        overlap: usize,
        cases: &[Case],
        outcomes: &mut Vec<Outcome>,
        vectors: &[Vector],
    ) -> Result<Tally, Error> {
        let (mut tally, failures) =
            self.examine(engine, overlap, (cases, outcomes), vectors, true)?;
        tally.failures = failures.iter().map(|(at, _)| (*at).max(overlap)).dedup().count() as u64;
        for failure in failures {
            tally.record(failure, self.kind(&failure.1), cases, &self.contract);
        }
        Ok(tally)
    }

    /// Finds a short run that repeats each of the tally's examples.
    pub(super) fn shorten(&self, engine: &mut dyn Engine, tally: &mut Tally) -> Result<(), Error> {
        // The first failures are often the examples of their kinds too.
        let mut shortened = Vec::<Example>::new();
        for example in tally.examples_mut() {
            if let Some(same) = shortened.iter().find(|other| other.failure == example.failure) {
                *example = same.clone();
                continue;
            }
            let (Failure { case, fault, .. }, kind) =
                (example.failure, self.kind(&example.failure));
            let flushes = matches!(fault, Fault::Protocol(breach) if breach.is_of_flush());
            example.shorten(|cases| {
                let run = (&self.in_every_lane(cases)[..], &mut Vec::new());
                let (_, failures) = self.examine(engine, 0, run, &[], flushes)?;
                Ok(failures.iter().any(|(_, again)| again.case == case && self.kind(again) == kind))
            })?;
            shortened.push(example.clone());
        }
        Ok(())
    }

    /// Repeats a lone item once for each lane, or parallel copy of the datapath, so that a failure
    /// in any lane is reproduced.
    pub(super) fn in_every_lane<T: Copy>(&self, items: &[T]) -> Vec<T> {
        let lanes = Ports::new(&self.contract.options).lanes() as usize;
        items.repeat(if items.len() == 1 { lanes } else { 1 })
    }

    fn kind(&self, failure: &Failure) -> FailureKind {
        FailureKind::of(failure, &self.contract, &self.reference)
    }

    /// Runs the cases, and returns a tally of their errors, and their failures in order. The engine
    /// also tries flushes if `flushes` says so.
    fn examine(
        &self,
        engine: &mut dyn Engine,
        overlap: usize,
        (cases, outcomes): (&[Case], &mut Vec<Outcome>),
        vectors: &[Vector],
        flushes: bool,
    ) -> Result<(Tally, Failures), Error> {
        let (done, breach) = match engine.run(cases, outcomes) {
            Ok(()) => (cases.len(), None),
            Err(Error::Breach(breach)) => (outcomes.len().min(cases.len() - 1), Some(breach)),
            Err(error) => return Err(error),
        };
        let (overlap, run) = (overlap.min(done), (&cases[..done], &outcomes[..done]));
        // A loop of its own for units of one result keeps their sweeps fast.
        let (mut tally, mut failures) = match self.contract.options.result_count() {
            _ if self.contract.options.row_op().is_some() => self.judge_rows(run),
            1 => self.judge::<1>(overlap, run, vectors),
            _ => self.judge::<MOST_RESULTS>(overlap, run, vectors),
        };

        let mut incidents = engine.inspect(run.0, run.1)?;
        incidents.retain(|&(at, _)| at >= overlap);
        if let Some(breach) = breach {
            incidents.push((done, breach));
            (tally.checked, tally.stopped) = (tally.checked + 1, true);
        } else if flushes {
            let (count, incident) = engine.flush(run.0, run.1)?;
            tally.flushes = count;
            incidents.extend(incident);
        }
        let judged = failures.len();
        for (at, breach) in incidents {
            let (outcome, fault) =
                (run.1.get(at).copied().unwrap_or_default(), Fault::Protocol(breach));
            match failures[..judged].binary_search_by_key(&at, |(at, _)| *at) {
                Ok(found) if breach.explains_result() => failures[found].1.fault = fault,
                _ => failures.push((at, Failure { case: cases[at], outcome, fault })),
            }
        }
        failures.sort_by_key(|(at, _)| *at);
        Ok((tally, failures))
    }

    /// Judges each outcome after the first `overlap`. The unit has at most `RESULTS` results.
    /// Outcomes and expected results are wide, so the loop copies neither.
    fn judge<const RESULTS: usize>(
        &self,
        overlap: usize,
        (cases, outcomes): (&[Case], &[Outcome]),
        vectors: &[Vector],
    ) -> (Tally, Failures) {
        let mut tally = Tally { checked: (cases.len() - overlap) as u64, ..Tally::default() };
        let mut failures = Vec::new();
        let count = if RESULTS == 1 { 1 } else { self.contract.options.result_count() };
        let mut error_sum = 0.0;
        // For each result this holds the previous case and its measurement, if its error was
        // measured in ulps.
        let mut previous: [_; RESULTS] = std::array::from_fn(|at| {
            let (case, outcome) = cases.iter().zip(outcomes).take(overlap).find(|_| at < count)?;
            let (expected, y) = (self.reference.expect_at(case, at), outcome.results[at]);
            Some((case, expected.measure(y).filter(|_| expected.absolute_error(y).is_none())?))
        });
        for (offset, (case, outcome)) in cases.iter().zip(outcomes).enumerate().skip(overlap) {
            let mut fail =
                |fault| failures.push((offset, Failure { case: *case, outcome: *outcome, fault }));
            if self.contract.excuses(case, outcome.flags) {
                tally.excused += 1;
                if !self.reference.expect_all(case).1.allows(outcome.flags) {
                    fail(Fault::Wrong);
                }
                continue;
            }
            let (mut is_listed, mut flags, mut fault) = (true, AllowedFlags::NONE, None);
            for (at, previous) in previous.iter_mut().enumerate().take(count) {
                let (expected, y) = (self.reference.expect_at(case, at), outcome.results[at]);
                let measurement = tally.measure(case, at, &expected, y);
                if let Some(now @ Measurement { error_ulp, .. }) = &measurement {
                    error_sum += error_ulp;
                    if let Some((before, then)) = previous
                        && then.negative == now.negative
                        && self.follows(before, case)
                    {
                        tally.neighbours += 1;
                        if self.is_reversal(case, &expected, then, now) {
                            tally.reversals += 1;
                            // A reversal is a failure only if monotonicity was proved, and both
                            // exact results are in one binade.
                            if now.exact.exponent == then.exact.exponent && self.is_monotonic(case)
                            {
                                fault = Some(Fault::NotMonotonic { before: **before });
                            }
                        }
                    }
                    if *error_ulp > self.limit_ulp {
                        fault = Some(Fault::AboveBound { error_ulp: *error_ulp });
                    }
                }
                *previous = measurement.map(|measurement| (case, measurement));
                is_listed &= expected.allows(self.contract.canonical(y, expected.grid));
                flags = flags.with(expected.flags);
                if self.contract.loses_payload(case, y, expected.grid) {
                    fault = Some(Fault::LostPayload);
                }
            }
            let is_listed = is_listed && flags.allows(outcome.flags);
            if !is_listed || fault.is_some() || !vectors.is_empty() {
                let vector = vectors.get(offset);
                let fault = self.conclude(&mut tally, (case, outcome), is_listed, fault, vector);
                fault.into_iter().for_each(fail);
            }
        }
        (Tally { error_sum: Dyadic::from_f64(error_sum), ..tally }, failures)
    }

    /// Settles a case that may be a failure, and returns its fault. `is_listed` says that the outcome is
    /// known to be allowed, and `fault` is any other rule that it breaks.
    #[cold]
    fn conclude(
        &self,
        tally: &mut Tally,
        (&case, &outcome): (&Case, &Outcome),
        is_listed: bool,
        fault: Option<Fault>,
        vector: Option<&Vector>,
    ) -> Option<Fault> {
        let canonical = self.contract.canonical_outcome(&case, outcome);
        let is_right =
            is_listed.then_some(true).or_else(|| self.reference.reconsider(&case, &canonical));
        let given = vector.map(|vector| vector.or(canonical));
        let given =
            given.map(|given| Outcome { flags: given.flags & self.contract.flags, ..given });
        let is_given_right = match given {
            Some(given) if given != canonical => self.reference.allows(&case, given),
            _ => is_right,
        };
        // `None` means that the reference cannot tell.
        match (is_right, is_given_right) {
            (Some(false), _) => Some(Fault::Wrong),
            (_, Some(false)) => fault.or(given.map(|given| Fault::Contradicted { given })),
            (Some(true), Some(true)) => fault,
            (None, _) | (_, None) => {
                tally.record_unjudged(case);
                fault
            }
        }
    }

    /// Whether `case` is the same as `before`, but for one operand's encoding being one more.
    #[inline(always)]
    fn follows(&self, before: &Case, case: &Case) -> bool {
        let count = self.contract.options.operand_count(case.op);
        let pairs = case.operands[..count].iter().zip(&before.operands);
        // A rise of 1 counts as 1 and any other change as 2, so only neighbours add up to 1.
        let distance: u128 = pairs.map(|(now, then)| now.wrapping_sub(*then).min(2)).sum();
        distance == 1 && before.kind() == case.kind()
    }

    /// Whether the result moved in the opposite direction to the exact value. For a transcendental
    /// function, a change of the exact value that is too small for the reference to resolve does
    /// not count.
    #[inline(always)]
    fn is_reversal(
        &self,
        case: &Case,
        expected: &Expected<'_>,
        then: &Measurement,
        now: &Measurement,
    ) -> bool {
        let is_flat = || {
            let ulp = libm::scalbn(1.0, expected.grid.scaled(now.rank.max(then.rank)).1);
            let change = (now.exact.to_double() - then.exact.to_double()).abs();
            change < 2.0 * self.reference.resolution_ulp() * ulp
        };
        now.rank != then.rank
            && (now.rank > then.rank) != (now.exact > then.exact)
            && (case.op.function().is_some() || case.op.is_instruction() || !is_flat())
    }

    fn is_monotonic(&self, case: &Case) -> bool {
        self.contract.monotonic.contains(&(case.op, case.format_in(&self.contract.options)))
    }
}
