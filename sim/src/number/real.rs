//! Quotients and their square roots, to as many bits as a rounding needs.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

/// A positive real number, `significand · 2^(exponent - 127)`. The significand's top bit is set,
/// and its last bit stands for all that follows. So the order of the fields is that of the values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Real {
    pub exponent: i32,
    pub significand: u128,
}

impl Real {
    /// `integer · 2^scale`, for a positive integer.
    #[inline]
    pub fn dyadic(integer: u128, scale: i32) -> Self {
        let zeros = integer.leading_zeros();
        Self { exponent: scale + 127 - zeros as i32, significand: integer << zeros }
    }

    /// A positive normal double, by its encoding, times `2^scale`.
    #[inline]
    pub(crate) fn of_double(encoding: u64, scale: i32) -> Self {
        let significand = u128::from(encoding << 11 | 1 << 63) << 64;
        Self { exponent: (encoding >> 52) as i32 - 1023 + scale, significand }
    }

    /// The nearest double or the next, where the exponent suits one.
    #[inline]
    pub fn to_double(self) -> f64 {
        libm::scalbn((self.significand >> 65) as i64 as f64, self.exponent - 62)
    }

    /// `numerator / denominator · 2^scale`, or its square root; both are positive.
    pub fn ratio(numerator: &BigUint, denominator: &BigUint, scale: i32, root: bool) -> Self {
        let wanted = if root { 260 } else { 130 };
        let shift = (wanted + denominator.bits() as i32 - numerator.bits() as i32).max(0);
        let shift = shift + ((scale - shift) & 1);
        let (mut value, remainder) = (numerator << shift as u32).div_rem(denominator);
        let (mut scale, mut inexact) = (scale - shift, !remainder.is_zero());
        if root {
            let square = value;
            value = square.sqrt();
            inexact |= &value * &value != square;
            scale /= 2;
        }
        let excess = value.bits() - 128;
        inexact |= value.trailing_zeros() < Some(excess);
        let top = (value >> excess).to_u128().expect("128 bits are left");
        Self::dyadic(top | u128::from(inexact), scale + excess as i32)
    }
}

/// `numerator / denominator · 2^scale`, or its square root: every exact result has this form.
#[derive(Clone, Copy, Debug)]
pub struct Exact {
    pub numerator: u128,
    pub denominator: u128,
    pub scale: i32,
    pub root: bool,
}

/// The host's doubles serve for operands and results of up to this many significant bits.
pub const NARROW_BITS: u32 = 40;

/// Three roundings put a double within 3 of its last places of the truth. Unless that is next to a
/// multiple of the bits to spare, its first `precision + 2` bits are the truth's, and more follow.
#[inline]
pub fn is_clear(encoding: u64, precision: u32) -> bool {
    let spare = (1 << (53 - precision - 2)) - 1;
    (encoding + 4) & spare > 8
}

/// An error of `sign · 2^-bits`. As a relative one, it is a factor of 1 plus that.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    pub sign: i8,
    pub bits: u32,
}

impl Tolerance {
    pub const NONE: Self = Self { sign: 0, bits: 0 };
}

impl Exact {
    /// This number times the tolerance's factor. With a `narrow` precision, two bits more than that
    /// are right, and so is whether any follow; the rest are within 2^-50 of the value.
    #[inline]
    pub fn real(&self, tolerance: Tolerance, narrow: Option<u32>) -> Real {
        let quick = narrow.and_then(|precision| self.by_doubles(tolerance, precision));
        quick.unwrap_or_else(|| self.by_integers(tolerance))
    }

    #[inline]
    fn by_doubles(&self, Tolerance { sign, bits }: Tolerance, precision: u32) -> Option<Real> {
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
        is_clear(encoding, precision).then(|| Real::of_double(encoding, scale))
    }

    #[cold]
    fn by_integers(&self, Tolerance { sign, bits }: Tolerance) -> Real {
        let power = 1 + u32::from(self.root);
        let factor = BigUint::from((1u128 << bits).wrapping_add_signed(sign.into())).pow(power);
        let scale = self.scale - (bits * power) as i32;
        Real::ratio(&(factor * self.numerator), &self.denominator.into(), scale, self.root)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Random;

    #[test]
    fn doubles_give_the_leading_bits_that_integers_give() {
        let mut random = Random::new(1, 0);
        let mut certified = 0;
        for _ in 0..20_000 {
            let precision = random.pick(&[11, 24, NARROW_BITS]);
            let [numerator, denominator] = [(); 2].map(|()| random.short(precision) | 1);
            let (scale, root) = (random.between(-9, 9), random.one_in(2));
            let exact = Exact { numerator, denominator, scale, root };
            let sign = random.between(-1, 1) as i8;
            let tolerance = Tolerance { sign, bits: random.between(1, 39) as u32 };
            let Some(quick) = exact.by_doubles(tolerance, precision) else { continue };
            let leading = |Real { exponent, significand }| {
                (exponent, significand >> (126 - precision), significand << (precision + 2) != 0)
            };
            assert_eq!(leading(quick), leading(exact.by_integers(tolerance)), "{exact:?}");
            certified += 1;
        }
        assert!(certified > 15_000);
    }
}
