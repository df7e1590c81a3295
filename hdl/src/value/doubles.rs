//! Implements [`IntervalEnd`] on doubles, which is the quick first attempt at enclosing a value.
//!
//! A sum, product, quotient or root is rounded to nearest, and the sign of its exact rounding error
//! says which neighbouring double is the other bound. Transcendental functions come from `libm`,
//! which gives the same bits on every host, and are widened by a fixed margin.

use super::ends::{Bounds, IntervalEnd};
use crate::spec::Smooth::{self, *};
use std::f64::consts::PI;

/// The relative margin around a function's value, which is at least 16 ulps.
/// `libm`'s functions, and those made of them here, err by less than 5.
const MARGIN: f64 = 1.0 / (1u64 << 48) as f64;
/// Above this magnitude, a product's rounding error does not underflow, so `fma` gives it exactly.
const LEAST_EXACT: f64 = 1e-280;

/// A function's value to within a few ulps, with the special values of IEEE 754.
pub fn approximate(function: Smooth, t: f64) -> f64 {
    match function {
        Exp => libm::exp(t),
        Exp2 => libm::exp2(t),
        Expm1 => libm::expm1(t),
        Log => libm::log(t),
        Log2 => libm::log2(t),
        Log10 => libm::log10(t),
        Log1p => libm::log1p(t),
        Softplus => t.max(0.0) + libm::log1p(libm::exp(-t.abs())),
        Sin => libm::sin(t),
        Cos => libm::cos(t),
        Sinpi => {
            // The angle is reduced exactly to [0, 1/2] half turns before it is multiplied by π.
            let turn = libm::remainder(t, 2.0);
            let folded = turn.abs().min(1.0 - turn.abs());
            libm::sin(PI * folded).copysign(if folded == 0.0 { t } else { turn })
        }
        Cospi => libm::sin(PI * (0.5 - libm::remainder(t, 2.0).abs())),
        Asin => libm::asin(t),
        Acos => libm::acos(t),
        Atan => libm::atan(t),
        Sinh => libm::sinh(t),
        Cosh => libm::cosh(t),
        Tanh => libm::tanh(t),
        Asinh => libm::asinh(t),
        Acosh => libm::acosh(t),
        Atanh => libm::atanh(t),
        Erf => libm::erf(t),
        Erfc => libm::erfc(t),
    }
}

/// Returns bounds around a value that was rounded to nearest. `excess` has the sign of the exact
/// value minus the rounded one, or is a NaN if that sign is unknown.
fn around(nearest: f64, excess: f64) -> Bounds<f64> {
    let is_unknown = excess.is_nan() || nearest.is_infinite();
    let low = if is_unknown || excess < 0.0 { nearest.next_down() } else { nearest };
    let high = if is_unknown || excess > 0.0 { nearest.next_up() } else { nearest };
    [low, high]
}

/// Returns bounds around a rounded result whose exact value is not zero, but is so small that the
/// rounding error is unknown. If it was rounded to zero, that zero's sign is the sign of the error.
fn underflowed(nearest: f64) -> Bounds<f64> {
    around(nearest, if nearest == 0.0 { nearest.signum() } else { f64::NAN })
}

impl IntervalEnd for f64 {
    fn doubles(&self) -> Bounds<f64> {
        [*self; 2]
    }

    fn negated(&self) -> f64 {
        -self
    }

    fn floor(&self) -> f64 {
        f64::floor(*self)
    }

    fn pi() -> Bounds<f64> {
        [PI, PI.next_up()]
    }

    fn sum(&self, other: &f64) -> Bounds<f64> {
        let (large, small) = if self.abs() < other.abs() { (other, self) } else { (self, other) };
        // This is Dekker's Fast2Sum, which gives the rounding error exactly.
        around(self + other, small - (self + other - large))
    }

    fn product(&self, &other: &f64) -> Bounds<f64> {
        match self * other {
            product if product.abs() < LEAST_EXACT => underflowed(product),
            product => around(product, libm::fma(*self, other, -product)),
        }
    }

    fn quotient(&self, &divisor: &f64) -> Bounds<f64> {
        match self / divisor {
            quotient if quotient.abs().min(self.abs()) < LEAST_EXACT => underflowed(quotient),
            quotient => around(quotient, libm::fma(-quotient, divisor, *self) * divisor.signum()),
        }
    }

    fn square_root(&self) -> Bounds<f64> {
        match self.sqrt() {
            root if *self < LEAST_EXACT => underflowed(root),
            root => around(root, libm::fma(-root, root, *self)),
        }
    }

    fn apply(&self, function: Smooth) -> Option<Bounds<f64>> {
        let value = approximate(function, *self).clamp(f64::MIN, f64::MAX);
        let margin = value.abs() * MARGIN + f64::MIN_POSITIVE;
        (!value.is_nan()).then_some([value - margin, value + margin])
    }
}
