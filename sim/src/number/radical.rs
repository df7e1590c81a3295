//! Represents positive numbers that are a root of a fraction. Products, quotients and roots of such
//! numbers have the same form, so they are computed without error and can be rounded exactly.
//! `Radical` uses big integers, and `SmallRadical` is a faster form for one quotient or square root.

use super::{ExactReal, Tolerance, is_clear};
use num_bigint::BigUint;
use num_integer::Integer;

/// The number `(numerator / denominator · 2^scale)^(1 / degree)`.
#[derive(Clone, Debug)]
pub struct Radical {
    pub numerator: BigUint,
    pub denominator: BigUint,
    pub scale: i32,
    pub degree: u32,
}

impl Radical {
    /// The number `integer · 2^scale`.
    pub fn dyadic(integer: impl Into<BigUint>, scale: i32) -> Self {
        Self { numerator: integer.into(), denominator: 1u8.into(), scale, degree: 1 }
    }

    /// Multiplies two numbers, after bringing both to a common degree.
    pub fn times(&self, other: &Self) -> Self {
        let degree = self.degree.lcm(&other.degree);
        let (m, n) = (degree / self.degree, degree / other.degree);
        Self {
            numerator: self.numerator.pow(m) * other.numerator.pow(n),
            denominator: self.denominator.pow(m) * other.denominator.pow(n),
            scale: self.scale * m as i32 + other.scale * n as i32,
            degree,
        }
    }

    /// Raises it to the power `count / degree`.
    pub fn power(&self, count: i32, degree: u32) -> Self {
        let common = count.unsigned_abs().gcd(&(self.degree * degree));
        let (count, degree) = (count / common as i32, self.degree * degree / common);
        let [p, q] = [&self.numerator, &self.denominator].map(|n| n.pow(count.unsigned_abs()));
        let (numerator, denominator) = if count < 0 { (q, p) } else { (p, q) };
        Self { numerator, denominator, scale: self.scale * count, degree }
    }

    /// Returns the numerator and the denominator under the root, with the scale multiplied in.
    pub fn into_fraction(self) -> [BigUint; 2] {
        [self.numerator << self.scale.max(0), self.denominator << (-self.scale).max(0)]
    }

    /// Returns the leading 128 bits of the number times `1 + sign · 2^-bits`.
    pub fn real(&self, Tolerance { sign, bits }: Tolerance) -> ExactReal {
        let factor = BigUint::from((1u128 << bits).wrapping_add_signed(sign.into()));
        let numerator = factor.pow(self.degree) * &self.numerator;
        let scale = self.scale - (bits * self.degree) as i32;
        ExactReal::root(&numerator, &self.denominator, scale, self.degree)
    }
}

/// A [`Radical`] of degree 1 or 2 in machine integers. The result of a quotient or a root has this
/// form, which a check of many inputs can round without allocating.
#[derive(Clone, Copy, Debug)]
pub struct SmallRadical {
    pub numerator: u128,
    pub denominator: u128,
    pub scale: i32,
    /// Whether the number is the square root of the fraction, and not the fraction itself.
    pub root: bool,
}

impl SmallRadical {
    /// Returns the leading bits of the number times the tolerance's factor. Given a precision
    /// that is short enough for doubles, it tries those first. The result then rounds correctly to
    /// that precision, but is only within a relative 2^-50 of the number.
    #[inline]
    pub fn real(&self, tolerance: Tolerance, short_precision: Option<u32>) -> ExactReal {
        let quick = short_precision.and_then(|precision| self.by_doubles(tolerance, precision));
        quick.unwrap_or_else(|| self.by_integers(tolerance))
    }

    /// Computes the number in doubles. Returns `None` if that is too near a rounding boundary of
    /// `precision` bits to be trusted.
    #[inline]
    fn by_doubles(&self, Tolerance { sign, bits }: Tolerance, precision: u32) -> Option<ExactReal> {
        // The numerator and the denominator are no longer than that short precision, so they fit.
        // A square root halves the scale, so the odd bit of the scale moves into the numerator.
        let odd = self.scale & i32::from(self.root);
        let mut value = ((self.numerator as i64) << odd) as f64 / self.denominator as i64 as f64;
        if self.root {
            value = value.sqrt();
        }
        if sign != 0 {
            value *= 1.0 + f64::from(sign) / (1i64 << bits) as f64;
        }
        let encoding = value.to_bits();
        let scale = self.scale >> u32::from(self.root);
        is_clear(encoding, precision).then(|| ExactReal::of_double(encoding, scale))
    }

    #[cold]
    fn by_integers(&self, tolerance: Tolerance) -> ExactReal {
        let (denominator, degree) = (self.denominator.into(), 1 + u32::from(self.root));
        Radical { denominator, degree, ..Radical::dyadic(self.numerator, self.scale) }
            .real(tolerance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Random;
    use crate::number::NARROW_BITS;

    #[test]
    fn doubles_give_the_leading_bits_that_integers_give() {
        let mut random = Random::new(1, 0);
        let mut certified = 0;
        for _ in 0..20_000 {
            let precision = random.pick(&[11, 24, NARROW_BITS]);
            let [numerator, denominator] = [(); 2].map(|()| random.short(precision) | 1);
            let (scale, root) = (random.between(-9, 9), random.one_in(2));
            let exact = SmallRadical { numerator, denominator, scale, root };
            let sign = random.between(-1, 1) as i8;
            let tolerance = Tolerance { sign, bits: random.between(1, 39) as u32 };
            let Some(quick) = exact.by_doubles(tolerance, precision) else { continue };
            // This keeps the first `precision + 2` bits, and a sticky bit for the rest.
            let leading = |ExactReal { exponent, significand }| {
                (exponent, significand >> (126 - precision), significand << (precision + 2) != 0)
            };
            assert_eq!(leading(quick), leading(exact.by_integers(tolerance)), "{exact:?}");
            certified += 1;
        }
        assert!(certified > 15_000);
    }
}
