//! Arithmetic on power series that carry a bound on their own error.
//!
//! A [`Series`] is a polynomial in u that stands for a function on the disk |u| ≤ 1. The *norm* of
//! a function is the sum of the magnitudes of its Taylor coefficients, and the error is a bound on
//! the norm of the function less the polynomial. The norm of a product is at most the product of
//! the norms, so every operation can bound its error from the norms of its operands.
//!
//! A logarithm or a power converges only if its argument strays from its value at u = 0 by less
//! than that value. Otherwise the error is infinite, and the kernel is refused.

use std::ops::{Add, Div, Mul, Sub};

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::exact::{Constant, Dyadic, Interval, lsb_weight};

/// The coefficients count units of `2^-BITS`.
pub const BITS: u32 = 160;
/// A polynomial keeps at most this many coefficients, and a sum takes at most this many terms.
const MAX_TERMS: usize = 1024;

/// A function of a kernel's operand. It combines with integers, [`Constant`]s and other series
/// through `+`, `-`, `*` and `/`, and through the methods here.
#[derive(Clone, Debug)]
pub struct Series {
    /// The constant term comes first, and is always there.
    pub(super) coefficients: Vec<BigInt>,
    /// The bound is added up in doubles. Whoever reads it must double it, to cover their rounding.
    pub(super) error: f64,
    /// The operand is `2^binade * (1.5 + u)`. A constant has the binade 0.
    binade: u32,
}

/// Returns the norm of a polynomial, which is the sum of its coefficients' magnitudes.
fn magnitude(coefficients: &[BigInt]) -> f64 {
    let each = coefficients.iter().map(|units| units.to_f64().map_or(f64::INFINITY, f64::abs));
    each.sum::<f64>() * lsb_weight(BITS)
}

impl Series {
    /// The operand x, on the binade from `2^binade` to twice that.
    pub(super) fn operand(binade: u32) -> Self {
        let coefficients = [3, 2].map(|halves| BigInt::from(halves) << (BITS - 1 + binade)).into();
        Self { coefficients, error: 0.0, binade }
    }

    /// A number, rounded down to the coefficients' unit.
    fn constant(value: &Dyadic) -> Self {
        Self {
            coefficients: vec![value.units(-(BITS as i32))],
            error: 2.0 * lsb_weight(BITS),
            binade: 0,
        }
    }

    /// The function on one binade whose Taylor coefficients lie in these intervals, but for a rest
    /// whose norm is at most `error`.
    pub(super) fn from_taylor(
        binade: u32,
        coefficients: impl IntoIterator<Item = Interval>,
        mut error: f64,
    ) -> Self {
        let units = |coefficient: Interval| {
            error += coefficient.width().to_f64() + lsb_weight(BITS);
            coefficient.lo.units(-(BITS as i32))
        };
        let coefficients = coefficients.into_iter().map(units).collect_vec();
        Self { coefficients, error, binade }
    }

    /// A number that lies in this interval.
    pub(super) fn enclosing(value: Interval) -> Self {
        Self::from_taylor(0, [value], 0.0)
    }

    /// The function, less a further part whose norm is at most `error`.
    pub(super) fn with_error(self, error: f64) -> Self {
        Self { error: self.error + error, ..self }
    }

    /// Encloses the value at u = 0.
    pub(super) fn constant_term(&self) -> Interval {
        let value = Dyadic::new(self.coefficients[0].clone(), -(BITS as i32));
        Interval::point(value).widened(&Dyadic::from_f64(2.0 * self.error))
    }

    fn norm(&self) -> f64 {
        magnitude(&self.coefficients) + self.error
    }

    /// The function times `numerator / denominator`.
    pub(super) fn scaled(mut self, (numerator, denominator): (i64, i64)) -> Self {
        self.coefficients.iter_mut().for_each(|units| *units = &*units * numerator / denominator);
        let rounding = self.coefficients.len() as f64 * lsb_weight(BITS);
        self.error = self.error * (numerator as f64 / denominator as f64).abs() + rounding;
        self
    }

    /// Sums an infinite series whose first term is `self`, and whose term k is term k - 1 times
    /// `factor` times the fraction `ratio(k)`. For every k, all later ratios must be at most
    /// max(|ratio(k)|, `limit`) in magnitude. The error is infinite if the sum does not converge.
    pub(super) fn summed(
        self,
        factor: &Self,
        limit: f64,
        ratio: impl Fn(i64) -> (i64, i64),
    ) -> Self {
        let (mut sum, mut term) = (self.clone(), self);
        for k in (1..MAX_TERMS as i64).take_while(|_| limit * factor.norm() < 1.0) {
            let (numerator, denominator) = ratio(k);
            let decay = factor.norm() * limit.max((numerator as f64 / denominator as f64).abs());
            // The sum stops once a term is smaller than its own error. A geometric series bounds
            // the rest, and a ratio below 0.9 keeps that bound small.
            if decay < 0.9 && magnitude(&term.coefficients) <= term.error {
                return Self { error: sum.error + term.norm() * decay / (1.0 - decay), ..sum };
            }
            term = (term * factor.clone()).scaled((numerator, denominator));
            sum = sum + term.clone();
        }
        Self { error: f64::INFINITY, ..sum }
    }

    /// Returns ln(1 + self), by its Taylor series.
    fn ln_1p(self) -> Self {
        self.clone().summed(&self, 1.0, |k| (-k, k + 1))
    }

    /// Writes the function as c (1 + h), with c its constant term, and returns ln(c) and h.
    fn factored(mut self) -> (Self, Self) {
        let c = Dyadic::new(std::mem::take(&mut self.coefficients[0]), -(BITS as i32));
        let Some(exponent) = (&c * Dyadic::new(3, -1)).floor_log2() else {
            return (0.into(), Self { error: f64::INFINITY, ..self });
        };
        // The constant is 2^exponent times a number from 2/3 to 4/3, unless it is negative.
        let logarithm = (Self::constant(&c.scaled(-exponent)) - 1).ln_1p();
        let inverse = Dyadic::one().div_floor(&c, BITS + 2 + exponent.unsigned_abs());
        (logarithm + Self::from(Constant::Ln2) * exponent, self * Self::constant(&inverse))
    }

    pub fn exp(self) -> Self {
        Self::from(1).summed(&self, 0.0, |k| (1, k))
    }

    pub fn exp2(self) -> Self {
        (self * Constant::Ln2).exp()
    }

    pub fn ln(self) -> Self {
        let (logarithm, excess) = self.factored();
        logarithm + excess.ln_1p()
    }

    pub fn log2(self) -> Self {
        self.ln() * Constant::Log2E
    }

    pub fn sin(self) -> Self {
        self.clone().summed(&(self.clone() * self), 0.0, |k| (-1, 2 * k * (2 * k + 1)))
    }

    /// A positive function to the power `numerator / denominator`.
    pub fn pow(self, numerator: i64, denominator: i64) -> Self {
        let (logarithm, excess) = self.factored();
        let ratio = |k| (numerator - (k - 1) * denominator, k * denominator);
        logarithm.scaled((numerator, denominator)).exp().summed(&excess, 1.0, ratio)
    }

    /// `(f(x) - f(a)) / (x - a)`, which at `x = a` is the derivative. This is how a quotient with a
    /// removable singularity is written. The point `a` must be an end of the operand's binade.
    pub fn secant(mut self, a: i32) -> Self {
        // With u = ±1/2 at that point, this is a synthetic division. It at most doubles a norm.
        let sign = if a == 1 << self.binade { -1 } else { 1 };
        let mut quotient = BigInt::zero();
        for units in self.coefficients.iter_mut().rev() {
            let next = &*units + &quotient * sign / 2;
            *units = std::mem::replace(&mut quotient, next);
        }
        let is_end = a == 1 << self.binade || a == 2 << self.binade;
        let rounding = self.coefficients.len() as f64 * lsb_weight(BITS);
        let error = if is_end { 2.0 * (self.error + rounding) } else { f64::INFINITY };
        let per_unit_of_x = (1, 1 << self.binade);
        Self { error, ..self }.scaled(per_unit_of_x)
    }

    /// Like [`Self::secant`], where `a` is the middle of the operand's binade.
    pub fn central_secant(mut self) -> Self {
        // This divides by u, which does not raise a norm.
        self.coefficients.remove(0);
        self.coefficients.push(BigInt::zero());
        let per_unit_of_x = (1, 1 << self.binade);
        self.scaled(per_unit_of_x)
    }
}

impl From<i32> for Series {
    fn from(value: i32) -> Self {
        Self::constant(&i64::from(value).into())
    }
}

impl From<Constant> for Series {
    fn from(constant: Constant) -> Self {
        Self::constant(&constant.enclosure().lo)
    }
}

impl<T: Into<Series>> Add<T> for Series {
    type Output = Self;
    fn add(self, other: T) -> Self {
        let other = other.into();
        let pairs = self.coefficients.into_iter().zip_longest(other.coefficients);
        let coefficients = pairs.map(|pair| pair.reduce(|a, b| a + b)).collect();
        Self { coefficients, error: self.error + other.error, binade: self.binade | other.binade }
    }
}

impl<T: Into<Series>> Sub<T> for Series {
    type Output = Self;
    fn sub(self, other: T) -> Self {
        self.add(other.into().scaled((-1, 1)))
    }
}

impl<T: Into<Series>> Mul<T> for Series {
    type Output = Self;
    fn mul(self, other: T) -> Self {
        let other = other.into();
        let mut exact =
            vec![BigInt::zero(); self.coefficients.len() + other.coefficients.len() - 1];
        for (i, a) in self.coefficients.iter().enumerate().filter(|(_, a)| !a.is_zero()) {
            exact[i..].iter_mut().zip(&other.coefficients).for_each(|(sum, b)| *sum += a * b);
        }
        let mut coefficients = exact.into_iter().map(|units| units >> BITS).collect_vec();
        let error = self.error * other.norm()
            + other.error * self.norm()
            + coefficients.len() as f64 * lsb_weight(BITS);
        // The last coefficients are dropped while they are no more than their own rounding.
        let last = coefficients.iter().rposition(|units| units.bits() > 1).unwrap_or(0);
        let dropped = coefficients.split_off(MAX_TERMS.min(last + 1));
        let binade = self.binade | other.binade;
        Self { coefficients, error: error + magnitude(&dropped), binade }
    }
}

impl<T: Into<Series>> Div<T> for Series {
    type Output = Self;
    fn div(self, other: T) -> Self {
        let other = other.into();
        let sign = (if other.coefficients[0].is_negative() { -1 } else { 1 }, 1);
        self.mul(other.scaled(sign).pow(-1, 1)).scaled(sign)
    }
}
