//! Judges outcomes against the reference, and adds up what it sees.

use crate::number::DOUBLE_ERROR;
use crate::reference::{Measurement, Reference};
use crate::{Case, Outcome};
use quorad_hdl::{Transcendental, Unit};
use quorad_tables::Dyadic;

/// How many failures a report shows.
const SHOWN: usize = 10;

/// One operation that broke a promise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Failure {
    pub case: Case,
    pub outcome: Outcome,
    pub fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// The result, the remainder or the flags are not allowed.
    Wrong,
    /// The result is allowed, but further off than the proved bound.
    AboveBound { error_ulp: f64 },
    /// The result moved the wrong way from that of the neighbouring case, though proved not to.
    NotMonotonic { before: Case },
    /// The unit agrees with the reference, but a file of vectors does not. What the file leaves
    /// out is the unit's.
    Contradicted { given: Outcome },
}

/// What a check saw. It does not depend on how the work was split among threads.
#[derive(Clone, Debug)]
pub struct Tally {
    pub checked: u64,
    pub failures: u64,
    /// Results whose error is defined: finite, in range and not flushed.
    pub measured: u64,
    pub nearest: u64,
    pub max_error_ulp: f64,
    /// Results that only `--abs-error` allows, which are not measured in ulps.
    pub absolute: u64,
    pub max_absolute_error: f64,
    /// Pairs of neighbouring operands, and those whose results moved the wrong way.
    pub neighbours: u64,
    pub reversals: u64,
    error_sum: Dyadic,
    /// Each with its index, so that the earliest wins.
    worst: Option<(u64, Case)>,
    examples: Vec<(u64, Failure)>,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            checked: 0,
            failures: 0,
            measured: 0,
            nearest: 0,
            max_error_ulp: 0.0,
            absolute: 0,
            max_absolute_error: 0.0,
            neighbours: 0,
            reversals: 0,
            error_sum: Dyadic::zero(),
            worst: None,
            examples: Vec::new(),
        }
    }
}

impl Tally {
    pub fn mean_error_ulp(&self) -> f64 {
        self.error_sum.to_f64() / self.measured.max(1) as f64
    }

    /// The first case with the largest error.
    pub fn worst_case(&self) -> Option<Case> {
        self.worst.map(|(_, case)| case)
    }

    /// The first few failures.
    pub fn examples(&self) -> impl Iterator<Item = &Failure> {
        self.examples.iter().map(|(_, failure)| failure)
    }

    #[cold]
    pub(super) fn fail(&mut self, index: u64, case: Case, outcome: Outcome, fault: Fault) {
        self.failures += 1;
        if self.examples.len() < SHOWN {
            self.examples.push((index, Failure { case, outcome, fault }));
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.checked += other.checked;
        self.failures += other.failures;
        self.measured += other.measured;
        self.nearest += other.nearest;
        self.absolute += other.absolute;
        self.max_absolute_error = self.max_absolute_error.max(other.max_absolute_error);
        self.neighbours += other.neighbours;
        self.reversals += other.reversals;
        self.error_sum = &self.error_sum + &other.error_sum;
        let badness = |tally: &Self| tally.worst.map(|(index, _)| (tally.max_error_ulp, !index));
        if badness(&other) > badness(self) {
            (self.max_error_ulp, self.worst) = (other.max_error_ulp, other.worst);
        }
        self.examples.extend(other.examples);
        self.examples.sort_by_key(|&(index, _)| index);
        self.examples.truncate(SHOWN);
    }
}

/// Holds a unit to its accuracy, its proved bound and its proved monotonicity.
pub(super) struct Judge<'a> {
    unit: &'a Unit,
    reference: Reference,
    /// An error measured above this is surely above the proved bound.
    limit_ulp: f64,
}

impl<'a> Judge<'a> {
    pub fn new(unit: &'a Unit) -> Self {
        let reference = Reference::new(&unit.options);
        let limit_ulp =
            unit.error_bound_ulp * (1.0 + 4.0 * f64::EPSILON) + reference.resolution_ulp();
        Self { unit, reference, limit_ulp }
    }

    /// Judges the cases from the index `first` on. `before` is the case that came before them, and
    /// `also` is a last check on each outcome that passes the others.
    pub fn judge(
        &self,
        first: u64,
        before: Option<(&Case, &Outcome)>,
        (cases, outcomes): (&[Case], &[Outcome]),
        also: impl Fn(usize, &crate::reference::Expected<'_>) -> Option<Fault>,
    ) -> Tally {
        assert_eq!(cases.len(), outcomes.len(), "an engine gives one outcome for each case");
        let mut tally = Tally { checked: cases.len() as u64, ..Tally::default() };
        let mut error_sum = 0.0;
        let mut last = before.and_then(|(case, outcome)| {
            let expected = self.reference.expect(case);
            let is_relative = expected.absolute_error(outcome.y).is_none();
            Some((case, expected.measure(outcome.y).filter(|_| is_relative)?))
        });
        for (offset, (case, &outcome)) in cases.iter().zip(outcomes).enumerate() {
            let index = first + offset as u64;
            let expected = self.reference.expect(case);
            let measurement = match expected.absolute_error(outcome.y) {
                Some(error) => {
                    tally.absolute += 1;
                    tally.max_absolute_error = tally.max_absolute_error.max(error);
                    None
                }
                None => expected.measure(outcome.y),
            };
            let mut fault = None;
            if let Some(now @ Measurement { error_ulp, .. }) = measurement {
                tally.measured += 1;
                tally.nearest += u64::from(now.nearest);
                error_sum += error_ulp;
                if error_ulp > tally.max_error_ulp || tally.worst.is_none() {
                    (tally.max_error_ulp, tally.worst) = (error_ulp, Some((index, *case)));
                }
                if let Some((before, then)) = last
                    .filter(|(before, then)| then.negative == now.negative && follows(before, case))
                {
                    tally.neighbours += 1;
                    if is_reversal(case, &then, &now) {
                        tally.reversals += 1;
                        let is_promised =
                            now.exact.exponent == then.exact.exponent && self.is_monotonic(case);
                        fault = is_promised.then_some(Fault::NotMonotonic { before: *before });
                    }
                }
                if error_ulp > self.limit_ulp && !self.errs_absolutely(case) {
                    fault = Some(Fault::AboveBound { error_ulp });
                }
            }
            last = measurement.map(|measurement| (case, measurement));
            if !expected.allows(outcome) {
                tally.fail(index, *case, outcome, Fault::Wrong);
            } else if let Some(fault) = fault.or_else(|| also(offset, &expected)) {
                tally.fail(index, *case, outcome, fault);
            }
        }
        Tally { error_sum: Dyadic::from_f64(error_sum), ..tally }
    }

    /// Then the proved bound is not one of ulps.
    fn errs_absolutely(&self, case: &Case) -> bool {
        self.unit.options.abs_error.is_some()
            && case.op.transcendental().is_some_and(Transcendental::may_err_absolutely)
    }

    fn is_monotonic(&self, case: &Case) -> bool {
        let format = self.unit.options.formats[usize::from(case.format)];
        self.unit
            .proofs
            .iter()
            .any(|proof| proof.op == case.op && proof.format == format && proof.monotonic)
    }
}

/// Did the result move against the exact one? Where a transcendental function is flat, its values
/// are not known well enough to say.
#[inline]
fn is_reversal(case: &Case, then: &Measurement, now: &Measurement) -> bool {
    let is_flat =
        || (now.exact.to_double() / then.exact.to_double() - 1.0).abs() < 2.0 * DOUBLE_ERROR;
    now.rank != then.rank
        && (now.rank > then.rank) != (now.exact > then.exact)
        && (case.op.function().is_some() || case.op.is_instruction() || !is_flat())
}

/// Is `case` the same as `before`, but for one operand's encoding being one more?
#[inline]
fn follows(before: &Case, case: &Case) -> bool {
    let steps = (case.a.wrapping_sub(before.a), case.b.wrapping_sub(before.b));
    (steps == (1, 0) || steps == (0, 1) && case.op.is_binary())
        && (before.op, before.format, before.mode) == (case.op, case.format, case.mode)
}
