//! Puts a formula's value in the result's format.
//!
//! Only an enclosure of that value is known. A result is right if it is right for every number in
//! the enclosure, and wrong if it is right for none. Otherwise the reference does not say.

use super::{Expected, Reference};
use crate::function::Truth;
use crate::function::formula::{Enclosed, PRECISIONS, enclose};
use crate::number::{Enclosure, Grid, Tolerance};
use crate::{Case, Outcome};
use itertools::Itertools;
use quorad_hdl::{Accuracy, Formula};

/// An enclosure is of use when it is at most this many ulps wide.
pub(super) const RESOLUTION_ULP: f64 = 1.0 / 8192.0;
/// Unless it is correctly rounded, a value below 2 to this power may give a zero of either sign.
const UNSIGNED_ZERO_EXPONENT: i32 = -600;
/// Magnitudes beyond these round as they do, in every format that a formula can have.
const MAGNITUDES: (f64, f64) = (1e-200, 1e200);

/// The step between the numbers of a format, at a magnitude.
fn ulp(grid: &Grid, magnitude: f64) -> f64 {
    let scale = libm::ilogb(magnitude).saturating_sub(grid.fraction_bits as i32);
    libm::scalbn(1.0, scale.max(grid.min_scale))
}

impl Reference {
    /// The results that are surely right. There may be none, or others that are right too.
    pub(super) fn formula(&self, formula: &Formula, x: f64, case: &Case) -> Expected<'_> {
        let common = |bits| {
            let possibilities = self.possibilities(formula, x, case, bits)?;
            possibilities.into_iter().reduce(Expected::common).filter(Expected::allows_any)
        };
        let nothing = || self.between(&self.grids(case).1, false, (0, 0), 0).nothing();
        PRECISIONS.into_iter().find_map(common).unwrap_or_else(nothing)
    }

    /// Whether a result is right. Returns `None` if the reference cannot tell.
    pub fn allows(&self, case: &Case, outcome: Outcome) -> Option<bool> {
        if self.expect(case).allows(outcome) { Some(true) } else { self.reconsider(case, outcome) }
    }

    /// Judges a result that [`Self::expect`] does not allow. Only for a formula can that be right
    /// after all, or beyond the reference to judge.
    #[cold]
    pub(crate) fn reconsider(&self, case: &Case, outcome: Outcome) -> Option<bool> {
        let Some(formula) = &self.formula else { return Some(false) };
        let Some(x) = self.operand(case) else { return Some(false) };
        PRECISIONS.into_iter().find_map(|bits| {
            let possibilities = self.possibilities(formula, x, case, bits)?;
            possibilities.iter().map(|expected| expected.allows(outcome)).all_equal_value().ok()
        })
    }

    /// What would be expected of each kind of number in the formula's enclosure, if that is narrow.
    fn possibilities(
        &self,
        formula: &Formula,
        x: f64,
        case: &Case,
        bits: usize,
    ) -> Option<Vec<Expected<'_>>> {
        let (low, high) = match enclose(formula.tree(), x, bits)? {
            Enclosed::Exactly(y) if y.is_normal() => return Some(vec![self.beside(y, 0.0, case)]),
            Enclosed::Exactly(y) => return Some(vec![self.special(x, y, case)]),
            Enclosed::Between(low, high) => (low, high),
        };
        let grid = &self.grids(case).1;
        let least = if low < 0.0 && high > 0.0 { 0.0 } else { low.abs().min(high.abs()) };
        let overflows = least > 4.0 * grid.double(grid.largest(false) + 1);
        (overflows || high - low <= RESOLUTION_ULP * ulp(grid, least)).then_some(())?;
        // Results and flags change only at a multiple of a quarter ulp, of which it holds one at most.
        let quarter = ulp(grid, least) / 4.0;
        let multiple =
            Some((high / quarter).ceil() * quarter - quarter).filter(|&at| at > low && !overflows);
        let at_multiple = multiple.map(|at| match at {
            0.0 => self.unsigned_zero(self.special(x, 0.0, case)),
            _ => self.beside(at, 0.0, case),
        });
        let ends = [self.beside(low, 1.0, case), self.beside(high, -1.0, case)];
        Some(ends.into_iter().chain(at_multiple).collect())
    }

    /// The value is a zero, an infinity or a NaN.
    fn special(&self, x: f64, y: f64, case: &Case) -> Expected<'_> {
        let negative = y.is_sign_negative();
        let truth = match y {
            _ if y.is_nan() && x.is_nan() => Truth::Nan { signalling: false },
            _ if y.is_nan() => Truth::OutsideDomain,
            0.0 => Truth::Zero { negative },
            _ if x.is_finite() => Truth::Pole { negative },
            _ => Truth::Infinite { negative },
        };
        self.place(truth, case)
    }

    /// The value is a hair above or below `y`, by the sign of `side`, or is `y` if `side` is zero.
    fn beside(&self, y: f64, side: f64, case: &Case) -> Expected<'_> {
        let negative = y < 0.0 || y == 0.0 && side < 0.0;
        let anchor = y.abs().clamp(MAGNITUDES.0, MAGNITUDES.1);
        let magnitude = match if negative { -side } else { side } {
            0.0 => Enclosure::exactly(anchor),
            outward => Enclosure::near(anchor, libm::scalbn(outward * anchor, -100)),
        };
        let real = |factor: Tolerance| {
            let scaled = if factor.sign == 0 { magnitude } else { magnitude.times(factor) };
            scaled.magnitude().expect("the value is not zero")
        };
        let expected = self.rounded(&self.grids(case).1, negative, real, case.mode);
        match libm::ilogb(anchor) < UNSIGNED_ZERO_EXPONENT {
            true => self.unsigned_zero(expected),
            false => expected,
        }
    }

    fn unsigned_zero<'a>(&self, expected: Expected<'a>) -> Expected<'a> {
        let allows_either_zero = self.accuracy != Accuracy::Correct && expected.grid.is_float();
        Expected { allows_either_zero, ..expected }
    }
}
