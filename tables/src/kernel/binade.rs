//! Evaluates a kernel, which is a function that a table approximates, on one binade of its domain.
//! The variable is the fraction t in [0, 1]. Values and Taylor coefficients come either as rigorous
//! intervals or as quick doubles, from a closed form for powers and from a series otherwise.

use super::expansion::Expansion;
use crate::exact::{Dyadic, Interval, pow2};

/// One binade of a kernel. Its operand is `1 + t`, or twice that if `odd`. A root needs that
/// second binade for operands whose exponent is odd.
pub struct Binade {
    pub(super) curve: Curve,
    pub odd: bool,
}

/// Where a binade's values and derivatives come from.
pub enum Curve {
    /// `x^(halves / 2)` for `halves` of -2, -1 or 1, in closed form. Unlike a series, that is exact
    /// where the value is a binary fraction, and takes one division in doubles.
    Power {
        halves: i32,
    },
    Series(Expansion),
}

/// The binomial coefficient of `halves / 2` over `order`. It is a short binary fraction, so exact.
fn binomial(halves: i32, order: usize) -> f64 {
    let exponent = f64::from(halves) / 2.0;
    (0..order).fold(1.0, |product, i| product * (exponent - i as f64) / (i + 1) as f64)
}

impl Binade {
    /// Encloses the Taylor coefficient `f^(order)(t) / order!` for every member of `t`.
    pub fn taylor(&self, order: usize, t: &Interval) -> Interval {
        let halves = match &self.curve {
            Curve::Power { halves } => *halves,
            Curve::Series(expansion) => return expansion.taylor(order, t),
        };
        let significand = t + Interval::one();
        let x = significand.scaled(self.odd.into());
        let value = match halves {
            -2 => x.recip(),
            -1 => x.sqrt().recip(),
            _ => x.sqrt(),
        };
        if order == 0 {
            return value;
        }
        let factor = Interval::point(Dyadic::from_f64(binomial(halves, order)));
        // For f = x^p, the Taylor coefficient of order k in t is binomial(p, k) · f / (1 + t)^k.
        factor * (0..order).fold(value, |power, _| power * significand.recip())
    }

    /// Encloses the function at one fraction.
    pub fn value(&self, t: &Dyadic) -> Interval {
        self.taylor(0, &t.clone().into())
    }

    /// The Taylor coefficient in doubles. A power's value takes at most two rounded operations.
    pub fn estimate(&self, order: usize, t: f64) -> f64 {
        let halves = match &self.curve {
            Curve::Power { halves } => *halves,
            Curve::Series(expansion) => return expansion.estimate(order, t),
        };
        let x = (1.0 + t) * pow2(self.odd.into());
        let value = match halves {
            -2 => 1.0 / x,
            -1 => 1.0 / x.sqrt(),
            _ => x.sqrt(),
        };
        binomial(halves, order) * (0..order).fold(value, |power, _| power / (1.0 + t))
    }
}
