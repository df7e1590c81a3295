//! Holds the leading 128 bits of a positive real number, the last of which is a sticky bit. They
//! are enough to round the number correctly to any format. The file also has the test of whether a
//! double is accurate enough to stand in for those bits.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

/// A positive real number, `significand · 2^(exponent - 127)`. The significand's top bit is set,
/// and its last bit is also set if any later bit would be. The exponent comes first, so that the
/// derived order is that of the values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ExactReal {
    pub exponent: i32,
    pub significand: u128,
}

impl ExactReal {
    /// The number `integer · 2^scale`, for a positive integer.
    #[inline]
    pub fn dyadic(integer: u128, scale: i32) -> Self {
        let zeros = integer.leading_zeros();
        Self { exponent: scale + 127 - zeros as i32, significand: integer << zeros }
    }

    /// The positive normal double with this encoding, times `2^scale`.
    #[inline]
    pub(crate) fn of_double(encoding: u64, scale: i32) -> Self {
        // The shift drops the sign and the exponent, and the hidden bit is then set.
        let significand = u128::from(encoding << 11 | 1 << 63) << 64;
        Self { exponent: (encoding >> 52) as i32 - 1023 + scale, significand }
    }

    /// Returns the nearest double or its neighbour, if the number is in the range of doubles.
    #[inline]
    pub fn to_double(self) -> f64 {
        libm::scalbn((self.significand >> 65) as i64 as f64, self.exponent - 62)
    }

    /// Returns `(numerator / denominator · 2^scale)^(1 / degree)`. Both integers are positive.
    pub fn root(numerator: &BigUint, denominator: &BigUint, scale: i32, degree: u32) -> Self {
        // The numerator is shifted until the integer root has more than 128 bits, and then until
        // the remaining scale is a multiple of the degree.
        let wanted = 130 * degree as i32;
        let shift = (wanted + denominator.bits() as i32 - numerator.bits() as i32).max(0);
        let shift = shift + (scale - shift).rem_euclid(degree as i32);
        let (mut value, remainder) = (numerator << shift as u32).div_rem(denominator);
        let (scale, mut inexact) = ((scale - shift) / degree as i32, !remainder.is_zero());
        if degree > 1 {
            let power = value;
            value = power.nth_root(degree);
            inexact |= value.pow(degree) != power;
        }
        // The bits after the first 128 join the sticky bit.
        let excess = value.bits() - 128;
        inexact |= value.trailing_zeros() < Some(excess);
        let top = (value >> excess).to_u128().expect("128 bits are left");
        Self::dyadic(top | u128::from(inexact), scale + excess as i32)
    }
}

/// The host's doubles serve for operands and results of up to this many significant bits.
pub const NARROW_BITS: u32 = 40;

/// Returns whether a double, given by its encoding, rounds to `precision` bits as the true value
/// does. The double must be within 3 of its last places of that value.
///
/// This holds unless the bits after its first `precision + 2` are within 4 of all zeros or of a
/// carry. Otherwise the true value has the same first bits, and is inexact after them.
#[inline]
pub fn is_clear(encoding: u64, precision: u32) -> bool {
    let spare = (1 << (53 - precision - 2)) - 1;
    (encoding + 4) & spare > 8
}

/// An error of `sign · 2^-bits`. As a relative error, it stands for the factor
/// `1 + sign · 2^-bits`.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    pub sign: i8,
    pub bits: u32,
}

impl Tolerance {
    pub const NONE: Self = Self { sign: 0, bits: 0 };
}
