//! Evaluates a power of the operand, and its derivatives, in closed form. Unlike a series, that is
//! exact where the value is a binary fraction, and takes only a few operations in doubles.

use std::iter::repeat_n;

use crate::exact::{Dyadic, Interval, lsb_weight, pow2};

/// Roots and quotients keep this many bits more than an enclosure needs.
const GUARD_BITS: u32 = 18;

/// The function `x^(halves / 2) * 2^scale` of t, where `x = 2^binade * (1 + t)`.
pub struct PowerCurve {
    pub halves: i32,
    binade: i32,
    pub scale: i32,
}

impl PowerCurve {
    /// The scale is the one nearest to zero that keeps the values at least 1/2 and, as far as that
    /// allows, at most 4.
    pub fn new(halves: i32, binade: u32) -> Self {
        let binade = binade as i32;
        // These are twice the logarithms of the values at the binade's ends.
        let (first, last) = (halves * binade, halves * (binade + 1));
        let least_scale = -(2 + first.min(last)).div_euclid(2);
        let greatest_scale = (4 - first.max(last)).div_euclid(2);
        Self { halves, binade, scale: greatest_scale.min(0).max(least_scale) }
    }

    /// The binomial coefficient of `halves / 2` over `order`. Times `4^order` it is an integer.
    fn binomial(&self, order: usize) -> Dyadic {
        let next =
            |product: i128, i: i128| product * 2 * (i128::from(self.halves) - 2 * i) / (i + 1);
        Dyadic::new((0..order as i128).fold(1, next), -2 * order as i32)
    }

    /// Encloses the Taylor coefficient of an order for every member of `t`.
    pub fn taylor(&self, order: usize, t: &Interval, bits: u32) -> Interval {
        let (significand, bits) = (t + Interval::one(), bits + GUARD_BITS);
        let (x, halves) = (significand.scaled(self.binade), self.halves.unsigned_abs() as usize);
        let root = (halves % 2 == 1).then(|| x.sqrt_to(bits));
        let factors = repeat_n(x, halves / 2).chain(root);
        let power = factors.reduce(|a, b| a * b).expect("the exponent is not zero");
        let value = if self.halves < 0 { power.recip_to(bits) } else { power };
        let value = if self.scale == 0 { value } else { value.scaled(self.scale) };
        // For f = x^p, the Taylor coefficient of order k in t is binomial(p, k) · f / (1 + t)^k.
        match repeat_n(significand, order).reduce(|a, b| a * b) {
            Some(divisor) => {
                Interval::point(self.binomial(order)) * (value * divisor.recip_to(bits))
            }
            None => value,
        }
    }

    /// The Taylor coefficient in doubles.
    pub fn estimate(&self, order: usize, t: f64) -> f64 {
        let (x, halves) = ((1.0 + t) * pow2(self.binade), self.halves.unsigned_abs());
        let root = if halves % 2 == 1 { x.sqrt() } else { 1.0 };
        let power = (0..halves / 2).fold(root, |power, _| power * x);
        let value = if self.halves < 0 { 1.0 / power } else { power } * pow2(self.scale);
        let exponent = f64::from(self.halves) / 2.0;
        let binomial =
            (0..order).fold(1.0, |product, i| product * (exponent - i as f64) / (i + 1) as f64);
        binomial * (0..order).fold(value, |power, _| power / (1.0 + t))
    }

    /// A bound on the error of [`Self::estimate`] at order 0, from how many operations it rounds.
    pub fn estimate_error(&self) -> f64 {
        let halves = self.halves.unsigned_abs();
        let roundings = halves.div_ceil(2) - 1 + halves % 2 + u32::from(self.halves < 0);
        f64::from(roundings) * lsb_weight(53) * self.largest(0)
    }

    /// A bound on the Taylor coefficient's magnitude in the binade. That is greatest at an end, and
    /// the factor 1.01 covers the rounding of doubles.
    pub fn largest(&self, order: usize) -> f64 {
        1.01 * self.estimate(order, 0.0).abs().max(self.estimate(order, 1.0).abs())
    }
}
