//! Runs a block of cases, judges each outcome against the reference, and measures its error.
//!
//! An outcome must be one that the reference allows, and must be within any proved error bound. Two
//! successive cases are *neighbours* if they differ only by 1 in one operand's encoding. Their
//! results are compared to check monotonicity.

use super::contract::Contract;
use super::failure::{Failure, Fault};
use super::tally::Tally;
use crate::reference::flag::AllowedFlags;
use crate::reference::{Expected, Measurement, Reference};
use crate::text::Vector;
use crate::{Case, Engine, Error, Outcome};
use quorad_hdl::MOST_RESULTS;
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
        // Under `--abs-error` it does not speak of every result, so it is not checked.
        let limit_ulp = match contract.options.abs_error {
            None => {
                contract.error_bound_ulp * (1.0 + 4.0 * f64::EPSILON) + reference.resolution_ulp()
            }
            Some(_) => f64::INFINITY,
        };
        Self { contract, reference, limit_ulp }
    }

    /// Runs the cases and returns their tally. The first `overlap` cases, 0 or 1, are not judged,
    /// and serve only as the neighbour of the next. If the cases come from a file of vectors,
    /// `vectors` has those, and otherwise it is empty.
    pub fn run(
        &self,
        engine: &mut dyn Engine,
        overlap: usize,
        cases: &[Case],
        outcomes: &mut Vec<Outcome>,
        vectors: &[Vector],
    ) -> Result<Tally, Error> {
        let (done, breach) = match engine.run(cases, outcomes) {
            Ok(()) => (cases.len(), None),
            Err(Error::Breach(breach)) => (outcomes.len(), Some(breach)),
            Err(error) => return Err(error),
        };
        let overlap = overlap.min(done);
        assert_eq!(done, outcomes.len(), "an engine gives one outcome for each case");
        // A loop of its own for units of one result keeps their sweeps fast.
        let mut tally = match self.contract.options.result_count() {
            1 => self.judge::<1>(overlap, (&cases[..done], outcomes), vectors),
            _ => self.judge::<MOST_RESULTS>(overlap, (&cases[..done], outcomes), vectors),
        };
        if let Some(fault) = breach.map(Fault::Protocol) {
            let failure = Failure { case: cases[done], outcome: Outcome::default(), fault };
            tally.fail(failure, &self.contract, &self.reference);
            (tally.checked, tally.stopped) = (tally.checked + 1, true);
        }
        Ok(tally)
    }

    /// Judges each outcome after the first `overlap`, and returns the tally. The unit has at most
    /// `RESULTS` results. Outcomes and expected results are wide, so the loop copies neither.
    fn judge<const RESULTS: usize>(
        &self,
        overlap: usize,
        (cases, outcomes): (&[Case], &[Outcome]),
        vectors: &[Vector],
    ) -> Tally {
        let mut tally = Tally { checked: (cases.len() - overlap) as u64, ..Tally::default() };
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
                self.conclude(&mut tally, (case, outcome), is_listed, fault, vectors.get(offset));
            }
        }
        Tally { error_sum: Dyadic::from_f64(error_sum), ..tally }
    }

    /// Settles a case that may be a failure, and counts it. `is_listed` says that the outcome is
    /// known to be allowed, and `fault` is any other rule that it breaks.
    #[cold]
    fn conclude(
        &self,
        tally: &mut Tally,
        (&case, &outcome): (&Case, &Outcome),
        is_listed: bool,
        fault: Option<Fault>,
        vector: Option<&Vector>,
    ) {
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
        let fault = match (is_right, is_given_right) {
            (Some(false), _) => Some(Fault::Wrong),
            (_, Some(false)) => fault.or(given.map(|given| Fault::Contradicted { given })),
            (Some(true), Some(true)) => fault,
            (None, _) | (_, None) => {
                tally.unjudged += 1;
                tally.first_unjudged.get_or_insert(case);
                fault
            }
        };
        if let Some(fault) = fault {
            tally.fail(Failure { case, outcome, fault }, &self.contract, &self.reference);
        }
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
        let format = self.contract.options.formats[usize::from(case.format)];
        self.contract.monotonic.contains(&(case.op, format))
    }
}
