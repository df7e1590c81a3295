//! Decides which results are right for a formula, or for a named operation that is evaluated as the
//! formula that it is short for.
//!
//! Often only an enclosure of a result's value is known, which is an interval that holds it. A
//! result is right if it is right for every number in the enclosure, and wrong if it is right for
//! none. Otherwise the reference tries a higher precision, and after the highest it leaves the
//! result unjudged.

use super::{Expected, RESOLUTION_EXPONENT, Reference};
use crate::function::formula::{
    ExactSum, FormulaValue, PRECISIONS, ResultTree, SignedRadical, enclose,
};
use crate::function::{Signed, Truth};
use crate::number::flag::{self, AllowedFlags};
use crate::number::{ExactReal, Grid, Magnitude, Radical, Tolerance};
use crate::{Case, Outcome};
use itertools::Itertools;
use quorad_hdl::Transcendental::{Cos, Cospi, Sin, Sinpi};
use quorad_hdl::syntax::Tree;
use quorad_hdl::{Accuracy, Mode};

/// A zero of either sign is allowed where |value| < 2^this, because the generator of tables may not
/// find the sign of so small a value. That applies only to a formula of one short input, which may
/// be built as a table, and not to a correctly rounded result.
const UNSIGNED_ZERO_EXPONENT: i32 = -600;
/// The most bits of an input that is short enough for a table.
const MOST_TABLE_BITS: u32 = 20;
/// Intervals of doubles are seldom narrow enough for a result of more bits than this.
const MOST_BITS_IN_DOUBLES: u32 = 33;

impl Reference {
    /// Returns the values of one result that are surely right. There may be none, or others that
    /// are right too.
    pub(super) fn formula(&self, case: &Case, position: usize) -> Expected<'_> {
        let grid = &self.grids(case).results[position];
        let common = |bits| {
            let possibilities = self.possibilities(case, position, bits)?;
            possibilities.into_iter().reduce(Expected::common).filter(Expected::allows_any)
        };
        let mut precisions =
            PRECISIONS.into_iter().skip((grid.precision() > MOST_BITS_IN_DOUBLES).into());
        precisions.find_map(common).unwrap_or_else(|| self.only(grid, false, 0, 0).nothing())
    }

    /// Judges an outcome that [`Self::expect_at`] does not allow. For most named operations it is
    /// simply wrong. For a formula it may prove right at some precision, or stay undecided (`None`).
    #[cold]
    pub(crate) fn reconsider(&self, case: &Case, outcome: &Outcome) -> Option<bool> {
        let Some(results) = self.trees(case) else { return Some(false) };
        let case = self.boxing.as_ref().map_or(*case, |boxing| boxing.meaning(case));
        PRECISIONS.into_iter().find_map(|bits| {
            // `surely` has the flags that are right whatever the values are, and `perhaps` has those
            // that are right for some values.
            let (mut surely, mut perhaps) = (Some(AllowedFlags::NONE), AllowedFlags::NONE);
            for (position, &y) in outcome.results[..results.len()].iter().enumerate() {
                let Some(all) = self.possibilities(&case, position, bits) else {
                    (surely, perhaps) = (None, perhaps.with(AllowedFlags::ANY));
                    continue;
                };
                let fitting = all.iter().filter(|expected| expected.allows(y));
                let flags = fitting.map(|expected| expected.flags).collect_vec();
                let Some(loosest) = flags.iter().copied().reduce(AllowedFlags::either) else {
                    return Some(false);
                };
                let strictest = flags.iter().copied().fold(loosest, AllowedFlags::both);
                surely = surely.filter(|_| flags.len() == all.len()).map(|f| f.with(strictest));
                perhaps = perhaps.with(loosest);
            }
            match perhaps.allows(outcome.flags) {
                true => surely?.allows(outcome.flags).then_some(true),
                false => Some(false),
            }
        })
    }

    /// Returns the allowed values of one result at each of a few points that together represent its
    /// enclosure. Returns `None` if the enclosure is too wide at `bits` of precision.
    fn possibilities(
        &self,
        case: &Case,
        position: usize,
        bits: usize,
    ) -> Option<Vec<Expected<'_>>> {
        let (grids, ResultTree { tree, inputs: read }) =
            (self.grids(case), &self.trees(case)?[position]);
        let (grid, count) = (&grids.results[position], self.options.operand_count(case.op));
        let inputs = (0..count).map(|at| grids.operands[at].decode(case.operands[at]));
        let inputs = inputs.collect_vec();
        let own_inputs = read.iter().map(|&at| inputs[at]).collect_vec();
        if own_inputs.iter().any(|input| input.1 == Magnitude::Nan { signalling: true }) {
            return Some(vec![self.in_format(Truth::Nan { signalling: true }, case, grid)]);
        }
        let may_be_table = grid.min_scale > UNSIGNED_ZERO_EXPONENT
            && read.len() <= 1
            && read.iter().all(|&at| grids.operands[at].format.width() <= MOST_TABLE_BITS);
        let expected_at = |value: &SignedRadical| {
            let expected = self.of_radical(grid, value, case.mode);
            let vanishes = expected.exact.is_some_and(|(y, _)| y.exponent < UNSIGNED_ZERO_EXPONENT);
            if vanishes && may_be_table { self.unsigned_zero(expected) } else { expected }
        };
        let (ends, width) = match enclose(tree, &inputs, bits)? {
            FormulaValue::Special(y) => {
                let as_sum = self.as_ieee_sum(tree, &inputs, case.mode).filter(|_| read.len() > 1);
                let (y, invalid) = as_sum.unwrap_or((y, 0));
                // A named sine of an infinity gives the largest fixed-point number, at any width.
                let is_sine = matches!(case.op.transcendental(), Some(Sin | Cos | Sinpi | Cospi));
                let truth = match Truth::of_special(&own_inputs, y) {
                    Truth::OutsideDomain if is_sine => Truth::Indeterminate,
                    truth => truth,
                };
                let mut expected = self.in_format(truth, case, grid);
                expected.flags = expected.flags.with(AllowedFlags::exactly(invalid));
                return Some(vec![expected]);
            }
            FormulaValue::Exactly(y) => return Some(vec![expected_at(&y)]),
            FormulaValue::Between { ends, width } => (ends, width),
        };
        let inside = match boundary_inside(grid, &ends, width)? {
            _ if ends[0].0 != ends[1].0 => Some(self.unsigned_zero(self.in_format(
                Truth::Zero { negative: false },
                case,
                grid,
            ))),
            boundary => boundary.map(|magnitude| expected_at(&(ends[0].0, magnitude))),
        };
        Some(ends.iter().map(expected_at).chain(inside).collect())
    }

    /// Gives the zero, infinity or NaN that a correctly rounded sum of products has under IEEE 754's
    /// rules for a sum, and the invalid flag if it multiplies zero by infinity. Returns `None` for
    /// any other result.
    fn as_ieee_sum(&self, tree: &Tree, inputs: &[Signed], mode: Mode) -> Option<(f64, u8)> {
        (self.options.accuracy == Accuracy::Correct).then_some(())?;
        let sum = ExactSum { inputs, rounds_down: mode == Mode::Rdn };
        let y = sum.value(tree)?.err()?;
        let is_invalid = y.is_nan() && sum.has_invalid_product(tree);
        Some((y, (u8::from(is_invalid) * flag::INVALID) & self.flag_mask))
    }

    /// Also allows the zero of the other sign, unless the result must be correctly rounded.
    pub(super) fn unsigned_zero<'a>(&self, expected: Expected<'a>) -> Expected<'a> {
        let allows_either_zero =
            self.options.accuracy != Accuracy::Correct && expected.grid.format.has_minus_zero();
        Expected { allows_either_zero, ..expected }
    }
}

/// Returns the multiple of a quarter ulp that lies in an enclosure, if there is one. Only there can
/// a rounding or its flags change. The outer `None` says that the enclosure, which is less than
/// `2^width` wide, is too wide to use.
fn boundary_inside(
    grid: &Grid,
    ends: &[SignedRadical; 2],
    width: isize,
) -> Option<Option<Radical>> {
    let [low, high] = ends.each_ref().map(|(_, magnitude)| magnitude.real(Tolerance::NONE));
    let (inner, outer, holds_zero) = (low.min(high), low.max(high), ends[0].0 != ends[1].0);
    let ulp = |real: ExactReal| (real.exponent - grid.fraction_bits as i32).max(grid.min_scale);
    let least_ulp = if holds_zero { grid.min_scale } else { ulp(inner) };
    // The enclosure must be a tiny part of an ulp wide, unless even a quarter of its smaller end
    // overflows.
    let quarter = ExactReal { exponent: inner.exponent - 2, ..inner };
    let overflows = !holds_zero && grid.locate(quarter).floor > grid.largest(false);
    (overflows || width <= (least_ulp + RESOLUTION_EXPONENT) as isize).then_some(())?;
    let scale = ulp(outer) - 2;
    let multiple = outer.significand.checked_shr((scale + 127 - outer.exponent) as u32);
    let multiple = multiple.filter(|&n| !overflows && n > 0 && ExactReal::dyadic(n, scale) > inner);
    Some(multiple.map(|n| Radical::dyadic(n, scale)))
}
