//! Decides which results are right for a named transcendental function.
//!
//! The function's definition gives the value in doubles, whose error margin makes an enclosure: a
//! pair of bounds on the true value. Only if a rounding boundary lies between those bounds is the
//! value computed again, in many more bits.

use super::expected::Band;
use super::{Expected, Reference, outward};
use crate::Case;
use crate::function::Truth;
use crate::function::transcendental::{Quick, definition, enclose};
use crate::number::{Enclosure, ExactReal, Grid, Magnitude, Tolerance};
use quorad_hdl::{Accuracy, Mode, Transcendental};
use std::cell::LazyCell;

/// Bounds on a value other than zero. The tight ones are costly, and are worked out only if the
/// quick ones do not decide the rounding.
struct LazyEnclosure<F> {
    quick: Enclosure,
    tight: LazyCell<Enclosure, F>,
    precision: u32,
}

impl<F: FnOnce() -> Enclosure> LazyEnclosure<F> {
    /// Applies `function` to the bounds on the magnitude. It uses the quick bounds if the outcome
    /// can be rounded, and the tight ones otherwise.
    #[inline(always)]
    fn settled(&self, function: impl Fn(Enclosure) -> Enclosure) -> Enclosure {
        let quick = function(self.quick.abs());
        if quick.is_clear(self.precision) { quick } else { function(self.tight.abs()) }
    }

    /// Returns the magnitude times `1 + sign · 2^-bits`, precisely enough to round it.
    #[inline(always)]
    fn real(&self, tolerance: Tolerance) -> ExactReal {
        let scaled =
            |bounds: Enclosure| if tolerance.sign == 0 { bounds } else { bounds.times(tolerance) };
        self.settled(scaled).magnitude().expect("the value is not zero")
    }

    /// Returns the finite results that are strictly within `2^-bits` of the value, as ranks. A rank
    /// is a magnitude's index in the format, counted from zero.
    #[inline]
    fn band(&self, grid: &Grid, bits: u32) -> Band {
        let negative = self.quick.is_negative();
        let edge = |sign| self.settled(|bounds| bounds.plus(Tolerance { sign, bits }));
        // This finds the last finite rank that is strictly below a number.
        let below = |real, negative| {
            let past = grid.locate(real).round(outward(negative), negative);
            (past - 1).min(grid.largest(negative)) as u32
        };
        let (inner, outer) = (edge(-1), edge(1));
        let high = outer.magnitude().map_or(0, |real| below(real, negative));
        match inner.magnitude() {
            Some(real) if inner.is_negative() => {
                Band { low: 0, high, opposite: Some(below(real, !negative)) }
            }
            inner => {
                let floor = inner.map_or(0, |real| grid.locate(real).floor);
                // Beyond the format's range, the band holds only the largest number.
                Band { low: (floor + 1).min(grid.largest(negative)) as u32, high, opposite: None }
            }
        }
    }
}

impl Reference {
    /// Returns the allowed results of a transcendental function or a formula.
    pub(super) fn transcendental(&self, function: Transcendental, case: &Case) -> Expected<'_> {
        let Some(definition) = definition(function) else {
            let formula = self.options.formula.as_ref().expect("a valid unit has its formula");
            return self.formula(formula, case);
        };
        let (operand, grid) = self.grids(case);
        let signed @ (negative, magnitude) = operand.decode(case.operands[0]);
        let x = match magnitude {
            Magnitude::Nan { signalling } => {
                return self.in_format(Truth::Nan { signalling }, case);
            }
            Magnitude::Zero => 0.0,
            Magnitude::Infinite => f64::INFINITY,
            Magnitude::Finite { .. } => operand.double(operand.rank(case.operands[0]).1),
        };
        let x = if negative { -x } else { x };
        let quick = match (definition.value)(x) {
            Quick::Near { anchor, offset } => Enclosure::near(anchor, offset),
            Quick::Exact(y) if y.is_normal() => Enclosure::exactly(y),
            Quick::Exact(y) => return self.in_format(Truth::of_special(&[signed], y), case),
            Quick::Indeterminate => return self.in_format(Truth::Indeterminate, case),
        };
        let tight =
            LazyCell::new(|| if quick.is_exact() { quick } else { enclose(function, signed) });
        let value = LazyEnclosure { quick, tight, precision: grid.precision() };
        let negative = quick.is_negative();
        let mut expected = self.rounded(grid, negative, |factor| value.real(factor), case.mode);
        let has_bits_accuracy = matches!(self.options.accuracy, Accuracy::Bits(_));
        // `--abs-error` allows a further band of results. An exact value gets none, unless the
        // accuracy is a number of bits.
        expected.band = (self.options.abs_error)
            .filter(|_| function.may_err_absolutely() && (has_bits_accuracy || !quick.is_exact()))
            .map(|bits| value.band(grid, bits));
        // A tolerance must not let a sine or a cosine exceed 1 in magnitude.
        if definition.is_within_one && (has_bits_accuracy || expected.band.is_some()) {
            expected
                .limit_to(|negative| grid.round(ExactReal::dyadic(1, 0), Mode::Rtz, negative).rank);
        }
        expected
    }
}
