//! Runs a block of cases, judges each outcome against the reference, and measures its error.
//!
//! An outcome must be one that the reference allows, and must be within any proved error bound. Two
//! successive cases are *neighbours* if they differ only by 1 in one operand's encoding. Their
//! results are compared to check monotonicity.

use super::contract::Contract;
use super::failure::{Failure, Fault};
use super::tally::Tally;
use crate::reference::{Measurement, Reference};
use crate::{Case, Engine, Error, Outcome};
use quorad_tables::Dyadic;

/// Holds a design to its accuracy, and to any proved bound and monotonicity.
pub(super) struct Checker {
    contract: Contract,
    reference: Reference,
    /// An error measured above this is surely above the proved bound.
    limit_ulp: f64,
}

impl Checker {
    pub fn new(contract: Contract) -> Self {
        let reference = contract.reference();
        // The bound is loosened by its own rounding error and by the uncertainty of a measurement.
        let limit_ulp =
            contract.error_bound_ulp * (1.0 + 4.0 * f64::EPSILON) + reference.resolution_ulp();
        Self { contract, reference, limit_ulp }
    }

    /// Runs the cases and returns their tally. The first `overlap` cases, 0 or 1, are not judged,
    /// and serve only as the neighbour of the next. If the cases come from a file of vectors,
    /// `given` returns the file's outcome for the case at an offset.
    pub fn run(
        &self,
        engine: &mut dyn Engine,
        overlap: usize,
        cases: &[Case],
        outcomes: &mut Vec<Outcome>,
        given: impl Fn(usize, Outcome) -> Option<Outcome>,
    ) -> Result<Tally, Error> {
        let (done, breach) = match engine.run(cases, outcomes) {
            Ok(()) => (cases.len(), None),
            Err(Error::Breach(breach)) => (outcomes.len(), Some(breach)),
            Err(error) => return Err(error),
        };
        let overlap = overlap.min(done);
        let before = cases.iter().zip(&*outcomes).take(overlap).next();
        let mut tally = self.judge(before, (&cases[overlap..done], &outcomes[overlap..]), given);
        if let Some(fault) = breach.map(Fault::Protocol) {
            let failure = Failure { case: cases[done], outcome: Outcome::default(), fault };
            tally.fail(failure, &self.contract, &self.reference.expect(&failure.case));
            (tally.checked, tally.stopped) = (tally.checked + 1, true);
        }
        Ok(tally)
    }

    /// Judges each outcome, and returns the tally. `before` is the case that came just before
    /// these.
    fn judge(
        &self,
        before: Option<(&Case, &Outcome)>,
        (cases, outcomes): (&[Case], &[Outcome]),
        given: impl Fn(usize, Outcome) -> Option<Outcome>,
    ) -> Tally {
        assert_eq!(cases.len(), outcomes.len(), "an engine gives one outcome for each case");
        let mut tally = Tally { checked: cases.len() as u64, ..Tally::default() };
        let mut error_sum = 0.0;
        // This holds the previous case and its measurement, if its error was measured in ulps.
        let mut previous = before.and_then(|(case, outcome)| {
            let expected = self.reference.expect(case);
            let is_relative = expected.absolute_error(outcome.results[0]).is_none();
            Some((case, expected.measure(outcome.results[0]).filter(|_| is_relative)?))
        });
        for (offset, (case, &outcome)) in cases.iter().zip(outcomes).enumerate() {
            // `expected` is too wide to copy for each case, which a tuple with `y` would do.
            let expected = self.reference.expect(case);
            let y = outcome.results[0];
            let measurement = match expected.absolute_error(y) {
                Some(error) => {
                    tally.absolute += 1;
                    tally.max_absolute_error = tally.max_absolute_error.max(error);
                    None
                }
                None => expected.measure(y),
            };
            let mut fault = None;
            if let Some(now @ Measurement { error_ulp, .. }) = measurement {
                tally.measured += 1;
                tally.nearest += u64::from(now.nearest);
                error_sum += error_ulp;
                if error_ulp > tally.max_error_ulp || tally.worst.is_none() {
                    (tally.max_error_ulp, tally.worst) = (error_ulp, Some(*case));
                }
                if let Some((before, then)) = previous.filter(|(before, then)| {
                    then.negative == now.negative && self.follows(before, case)
                }) {
                    tally.neighbours += 1;
                    if self.is_reversal(case, &then, &now) {
                        tally.reversals += 1;
                        // A reversal is a failure only if monotonicity was proved, and both exact
                        // results are in one binade.
                        let must_be_monotonic =
                            now.exact.exponent == then.exact.exponent && self.is_monotonic(case);
                        fault =
                            must_be_monotonic.then_some(Fault::NotMonotonic { before: *before });
                    }
                }
                if error_ulp > self.limit_ulp && !self.errs_absolutely(case) {
                    fault = Some(Fault::AboveBound { error_ulp });
                }
            }
            previous = measurement.map(|measurement| (case, measurement));
            let canonical_outcome = self.contract.canonical(outcome, &expected);
            let is_right = |outcome| match expected.allows(outcome) {
                true => Some(true),
                false => self.reference.reconsider(case, outcome),
            };
            let given = given(offset, canonical_outcome);
            // This judges the design's outcome and the file's. `None` means that the reference
            // cannot tell.
            match (is_right(canonical_outcome), given.map_or(Some(true), is_right)) {
                (Some(false), _) => fault = Some(Fault::Wrong),
                _ if self.contract.loses_payload(case, y, &expected) => {
                    fault = Some(Fault::LostPayload)
                }
                (_, Some(false)) => {
                    fault = fault.or(given.map(|given| Fault::Contradicted { given }))
                }
                (Some(true), Some(true)) => {}
                (None, _) | (_, None) => {
                    tally.unjudged += 1;
                    tally.first_unjudged.get_or_insert(*case);
                }
            }
            if let Some(fault) = fault {
                tally.fail(Failure { case: *case, outcome, fault }, &self.contract, &expected);
            }
        }
        Tally { error_sum: Dyadic::from_f64(error_sum), ..tally }
    }

    /// Whether `case` is the same as `before`, but for one operand's encoding being one more.
    #[inline(always)]
    fn follows(&self, before: &Case, case: &Case) -> bool {
        let count = self.contract.options.operand_count(case.op);
        let pairs = case.operands[..count].iter().zip(&before.operands);
        // A rise of 1 counts as 1 and any other change as 2, so only neighbours add up to 1.
        let distance: u128 = pairs.map(|(now, then)| now.wrapping_sub(*then).min(2)).sum();
        distance == 1
            && (before.op, before.format, before.mode) == (case.op, case.format, case.mode)
    }

    /// Whether the result moved in the opposite direction to the exact value. For a transcendental
    /// function, a change of the exact value that is too small for the reference to resolve does
    /// not count.
    #[inline(always)]
    fn is_reversal(&self, case: &Case, then: &Measurement, now: &Measurement) -> bool {
        let is_flat = || {
            let grid = &self.reference.grids(case).1;
            let ulp = libm::scalbn(1.0, grid.scaled(now.rank.max(then.rank)).1);
            let change = (now.exact.to_double() - then.exact.to_double()).abs();
            change < 2.0 * self.reference.resolution_ulp() * ulp
        };
        now.rank != then.rank
            && (now.rank > then.rank) != (now.exact > then.exact)
            && (case.op.function().is_some() || case.op.is_instruction() || !is_flat())
    }

    /// Whether `--abs-error` applies to the case, so that its proved bound is not in ulps.
    fn errs_absolutely(&self, case: &Case) -> bool {
        self.contract.options.abs_error.is_some() && case.op.may_err_absolutely()
    }

    fn is_monotonic(&self, case: &Case) -> bool {
        let format = self.contract.options.formats[usize::from(case.format)];
        self.contract.monotonic.contains(&(case.op, format))
    }
}
