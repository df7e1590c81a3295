//! Puts a formula's value in the result's format. That value comes from the generator's evaluator,
//! which is tested against the named functions here; the rounding is the reference's own.

use super::{Expected, Reference};
use crate::Case;
use crate::function::Truth;
use crate::number::{Enclosure, Tolerance};
use quorad_hdl::exact_value;

impl Reference {
    /// `x` is not a NaN.
    pub(super) fn formula(&self, x: f64, case: &Case) -> Expected<'_> {
        let formula = self.formula.as_ref().expect("a valid unit has its formula");
        let grid = &self.grids(case).1;
        // No unit is built unless each operand in its range has a value.
        let y = exact_value(formula, x, grid.format).unwrap_or(f64::NAN);
        let negative = y.is_sign_negative();
        let truth = match y {
            _ if y.is_nan() => Truth::OutsideDomain,
            _ if y.is_infinite() && x.is_finite() => Truth::Pole { negative },
            _ if y.is_infinite() => Truth::Infinite { negative },
            _ if y == 0.0 => Truth::Zero { negative },
            _ => {
                // Far beyond any format, all magnitudes round alike.
                let magnitude = Enclosure::exactly(y.abs().clamp(1e-200, 1e200));
                let real = |factor: Tolerance| {
                    let scaled = if factor.sign == 0 { magnitude } else { magnitude.times(factor) };
                    scaled.magnitude().expect("the value is not zero")
                };
                return self.rounded(grid, negative, real, case.mode);
            }
        };
        self.place(truth, case)
    }
}
