//! Decides which results are right for a named transcendental function.
//!
//! The function's definition gives the value in doubles, whose error margin makes an enclosure: a
//! pair of bounds on the true value. Only if a rounding boundary lies between those bounds is the
//! value computed again, in many more bits.

use super::{Expected, Reference};
use crate::Case;
use crate::function::Truth;
use crate::function::transcendental::{Quick, RealFunction, enclose};
use crate::number::{Enclosure, ExactReal, Magnitude, Tolerance};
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
}

impl Reference {
    /// Returns the allowed results of a named function, in formats that doubles can judge.
    pub(super) fn transcendental(
        &self,
        function: Transcendental,
        definition: &RealFunction,
        case: &Case,
    ) -> Expected<'_> {
        let (operand, grid) = (&self.grids(case).operands[0], &self.grids(case).results[0]);
        let signed @ (negative, magnitude) = operand.decode(case.operands[0]);
        let x = match magnitude {
            Magnitude::Nan { signalling } => {
                return self.in_format(Truth::Nan { signalling }, case, grid);
            }
            Magnitude::Zero => 0.0,
            Magnitude::Infinite => f64::INFINITY,
            Magnitude::Finite { .. } => operand.double(operand.rank(case.operands[0]).1),
        };
        let x = if negative { -x } else { x };
        let quick = match (definition.value)(x) {
            Quick::Near { anchor, offset } => Enclosure::near(anchor, offset),
            Quick::Exact(y) if y.is_normal() => Enclosure::exactly(y),
            Quick::Exact(y) => return self.in_format(Truth::of_special(&[signed], y), case, grid),
            Quick::Indeterminate => return self.in_format(Truth::Indeterminate, case, grid),
        };
        let tight =
            LazyCell::new(|| if quick.is_exact() { quick } else { enclose(function, signed) });
        let value = LazyEnclosure { quick, tight, precision: grid.precision() };
        let negative = quick.is_negative();
        let rounded = self.rounded(grid, negative, |factor| value.real(factor), case.mode);
        let mut expected = self
            .with_band_by(rounded, |_, tolerance| value.settled(|bounds| bounds.plus(tolerance)));
        let has_bits_accuracy = matches!(self.options.accuracy, Accuracy::Bits(_));
        // A tolerance must not let a sine or a cosine exceed 1 in magnitude.
        if definition.is_within_one && (has_bits_accuracy || expected.band.is_some()) {
            expected
                .limit_to(|negative| grid.round(ExactReal::dyadic(1, 0), Mode::Rtz, negative).rank);
        }
        expected
    }
}
