//! Powers with a half-integer exponent: the reciprocal and both roots.

use super::smooth::Smooth;
use crate::exact::{Dyadic, Interval};

/// `x^(halves / 2)`, where `halves` is -2, -1 or 1.
pub(crate) struct PowerKernel {
    pub halves: i32,
}

impl PowerKernel {
    /// The binomial coefficient of the exponent over `order`: a short binary fraction, so exact.
    fn binomial(&self, order: u32) -> f64 {
        let exponent = f64::from(self.halves) / 2.0;
        (0..order).map(f64::from).fold(1.0, |product, i| product * (exponent - i) / (i + 1.0))
    }
}

impl Smooth for PowerKernel {
    fn taylor(&self, order: u32, x: &Interval) -> Interval {
        let value = match self.halves {
            -2 => x.recip(),
            -1 => x.sqrt().recip(),
            _ => x.sqrt(),
        };
        if order == 0 {
            return value;
        }
        let inverse = x.recip();
        let factor = Interval::point(Dyadic::from_f64(self.binomial(order)));
        factor * (0..order).fold(value, |power, _| power * &inverse)
    }

    fn estimate(&self, order: u32, x: f64) -> f64 {
        // At most two correctly rounded operations, on values no larger than 2.
        let value = match self.halves {
            -2 => 1.0 / x,
            -1 => 1.0 / x.sqrt(),
            _ => x.sqrt(),
        };
        if order == 0 { value } else { self.binomial(order) * (0..order).fold(value, |p, _| p / x) }
    }
}
