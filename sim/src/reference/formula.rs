//! Decides which results are right for a user's formula.
//!
//! Often only an enclosure of the formula's value is known, which is an interval that holds it. A
//! result is right if it is right for every number in the enclosure, and wrong if it is right for
//! none. Otherwise the reference tries a higher precision, and after the highest it leaves the
//! result unjudged.

use super::{Expected, RESOLUTION_EXPONENT, Reference};
use crate::function::Truth;
use crate::function::formula::{FormulaValue, PRECISIONS, SignedRadical, enclose};
use crate::number::{ExactReal, Magnitude, Radical, Tolerance};
use crate::{Case, Outcome};
use itertools::Itertools;
use quorad_hdl::{Accuracy, Formula};

/// A zero of either sign is allowed where |value| < 2^this, because the generator of tables may not
/// find the sign of so small a value. That applies only to a formula of one input, which may be
/// built as a table, and not to a correctly rounded result.
const UNSIGNED_ZERO_EXPONENT: i32 = -600;

impl Reference {
    /// Returns the results that are surely right. There may be none, or others that are right too.
    pub(super) fn formula(&self, formula: &Formula, case: &Case) -> Expected<'_> {
        let common = |bits| {
            let possibilities = self.possibilities(formula, case, bits)?;
            possibilities.into_iter().reduce(Expected::common).filter(Expected::allows_any)
        };
        let nothing = || self.only(&self.grids(case).1, false, 0, 0).nothing();
        PRECISIONS.into_iter().find_map(common).unwrap_or_else(nothing)
    }

    /// Whether a result is right. Returns `None` if the reference cannot tell.
    pub fn allows(&self, case: &Case, outcome: Outcome) -> Option<bool> {
        if self.expect(case).allows(outcome) { Some(true) } else { self.reconsider(case, outcome) }
    }

    /// Judges a result that [`Self::expect`] does not allow. For a named operation it is simply
    /// wrong. For a formula it may prove right at some precision, or stay undecided (`None`).
    #[cold]
    pub(crate) fn reconsider(&self, case: &Case, outcome: Outcome) -> Option<bool> {
        let Some(formula) = &self.options.formula else { return Some(false) };
        let case = self.boxing.as_ref().map_or(*case, |boxing| boxing.meaning(case));
        PRECISIONS.into_iter().find_map(|bits| {
            let possibilities = self.possibilities(formula, &case, bits)?;
            possibilities.iter().map(|expected| expected.allows(outcome)).all_equal_value().ok()
        })
    }

    /// Returns the allowed outputs at each of a few points that together represent the formula's
    /// enclosure. Returns `None` if the enclosure is too wide at `bits` of precision.
    fn possibilities(
        &self,
        formula: &Formula,
        case: &Case,
        bits: usize,
    ) -> Option<Vec<Expected<'_>>> {
        let (operand, grid) = self.grids(case);
        let inputs = case.operands[..formula.inputs().len()].iter();
        let inputs = inputs.map(|&input| operand.decode(input)).collect_vec();
        if inputs.iter().any(|input| input.1 == Magnitude::Nan { signalling: true }) {
            return Some(vec![self.in_format(Truth::Nan { signalling: true }, case)]);
        }
        let expected_at = |(negative, magnitude): &SignedRadical| {
            let expected =
                self.rounded(grid, *negative, |factor| magnitude.real(factor), case.mode);
            let vanishes = expected.exact.is_some_and(|(y, _)| y.exponent < UNSIGNED_ZERO_EXPONENT);
            let may_be_table = inputs.len() == 1 && grid.min_scale > UNSIGNED_ZERO_EXPONENT;
            if vanishes && may_be_table { self.unsigned_zero(expected) } else { expected }
        };
        let (ends, width) = match enclose(formula.tree(), &inputs, bits)? {
            FormulaValue::Special(y) => {
                return Some(vec![self.in_format(Truth::of_special(&inputs, y), case)]);
            }
            FormulaValue::Exactly(y) => return Some(vec![expected_at(&y)]),
            FormulaValue::Between { ends, width } => (ends, width),
        };
        let [low, high] = ends.each_ref().map(|(_, magnitude)| magnitude.real(Tolerance::NONE));
        let (inner, outer, holds_zero) = (low.min(high), low.max(high), ends[0].0 != ends[1].0);
        let ulp = |real: ExactReal| (real.exponent - grid.fraction_bits as i32).max(grid.min_scale);
        let least_ulp = if holds_zero { grid.min_scale } else { ulp(inner) };
        // The enclosure must be a tiny part of an ulp wide, unless even a quarter of its smaller
        // end overflows.
        let quarter = ExactReal { exponent: inner.exponent - 2, ..inner };
        let overflows = !holds_zero && grid.locate(quarter).floor > grid.largest(false);
        (overflows || width <= (least_ulp + RESOLUTION_EXPONENT) as isize).then_some(())?;

        // Results and flags change only at a multiple of a quarter ulp. The enclosure holds at most
        // one such multiple, which is tried along with the two ends.
        let scale = ulp(outer) - 2;
        let multiple = outer.significand.checked_shr((scale + 127 - outer.exponent) as u32);
        let multiple =
            multiple.filter(|&n| !overflows && n > 0 && ExactReal::dyadic(n, scale) > inner);
        let inside = match holds_zero {
            true => Some(self.unsigned_zero(self.only(grid, false, 0, 0))),
            false => multiple.map(|n| expected_at(&(ends[0].0, Radical::dyadic(n, scale)))),
        };
        Some(ends.iter().map(expected_at).chain(inside).collect())
    }

    /// Also allows the zero of the other sign, unless the result must be correctly rounded.
    fn unsigned_zero<'a>(&self, expected: Expected<'a>) -> Expected<'a> {
        let allows_either_zero =
            self.options.accuracy != Accuracy::Correct && expected.grid.is_float();
        Expected { allows_either_zero, ..expected }
    }
}
