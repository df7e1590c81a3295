//! Defines the formats of operands and results: floats, fixed point and integers.
//!
//! This file describes their fields. `text.rs` reads and prints their names, `span.rs` converts
//! between encodings and values, and `promise.rs` says what `--range` fixes in an operand.

mod promise;
mod span;
mod text;

pub use promise::Promise;
pub use span::{Span, SpanPart};

use quorad_tables::Interval;

/// A binary float in the style of IEEE 754, with a sign, a biased exponent and a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float {
    pub exponent_bits: u32,
    pub fraction_bits: u32,
    /// Whether the top exponent holds numbers too, so that there is no infinity, as in the
    /// formats of the Open Compute Project (OCP).
    pub finite: bool,
}

/// A format such as `uqI.F`, `sqI.F`, `uN` or `sN`. Signed numbers are in two's complement, and
/// `integer_bits` includes the sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FixedPoint {
    pub signed: bool,
    pub integer_bits: u32,
    pub fraction_bits: u32,
    /// Whether it is `uN` or `sN`. Integer division truncates, and treats overflow and a zero
    /// divisor as RISC-V's `div` and `rem` do. Fixed-point results are rounded, and saturate.
    pub is_integer: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Float(Float),
    Fixed(FixedPoint),
}

/// Whether subnormal operands and results are kept, or read and written as zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subnormals {
    Keep,
    Flush,
}

/// The least and the greatest of some exponents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Exponents {
    pub low: i32,
    pub high: i32,
}

impl Exponents {
    /// The smallest range that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The range of these exponents once `bias` is added.
    pub fn biased(self, bias: i32) -> Interval {
        Interval::integers(self.low + bias, self.high + bias)
    }
}

impl Float {
    pub const fn ieee(exponent_bits: u32, fraction_bits: u32) -> Self {
        Self { exponent_bits, fraction_bits, finite: false }
    }

    const fn ocp(exponent_bits: u32, fraction_bits: u32) -> Self {
        Self { exponent_bits, fraction_bits, finite: true }
    }

    /// Whether it has a NaN. That of e4m3fn is all ones, and OCP's narrower formats have none.
    pub fn has_nan(self) -> bool {
        !self.finite || self == Self::ocp(4, 3)
    }

    /// The encoding of the largest finite number.
    pub fn largest(self) -> u128 {
        // The encodings above the largest number are a whole binade in IEEE 754, and at most one
        // NaN in OCP's formats.
        let reserved = if self.finite { self.has_nan().into() } else { 1 << self.fraction_bits };
        (1 << (self.exponent_bits + self.fraction_bits)) - 1 - reserved
    }

    pub fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    /// The exponent of the smallest normal number.
    pub fn min_exponent(self) -> i32 {
        1 - self.bias()
    }

    /// The exponent of the largest finite number.
    pub fn max_exponent(self) -> i32 {
        self.bias() + i32::from(self.finite)
    }
}

impl Format {
    pub fn is_float(self) -> bool {
        matches!(self, Self::Float(_))
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::Fixed(fixed) if fixed.is_integer)
    }

    pub fn is_signed(self) -> bool {
        !matches!(self, Self::Fixed(fixed) if !fixed.signed)
    }

    pub fn has_infinity(self) -> bool {
        matches!(self, Self::Float(float) if !float.finite)
    }

    pub fn has_nan(self) -> bool {
        matches!(self, Self::Float(float) if float.has_nan())
    }

    pub const fn integer(signed: bool, bits: u32) -> Self {
        Self::Fixed(FixedPoint { signed, integer_bits: bits, fraction_bits: 0, is_integer: true })
    }

    pub fn width(self) -> u32 {
        match self {
            Self::Float(float) => 1 + float.exponent_bits + float.fraction_bits,
            Self::Fixed(fixed) => fixed.integer_bits + fixed.fraction_bits,
        }
    }

    /// How many fraction bits a number has once its leading one is shifted to the units' place.
    pub fn normalized_fraction_bits(self) -> u32 {
        match self {
            Self::Float(float) => float.fraction_bits,
            Self::Fixed(fixed) => {
                // Signed fixed point needs one bit fewer. Only its most negative number has a
                // magnitude that uses the top bit, and that is a power of two. An integer's
                // magnitude, though, is divided as an unsigned number of the full width.
                let unused_bits = u32::from(fixed.signed && !fixed.is_integer);
                self.width().saturating_sub(1 + unused_bits).max(1)
            }
        }
    }

    /// The range of the exponents of its finite numbers other than zero.
    pub fn exponents(self, subnormals: Subnormals) -> Exponents {
        let (low, high) = match self {
            Self::Float(float) => {
                let below = if subnormals == Subnormals::Keep { float.fraction_bits } else { 0 };
                (float.min_exponent() - below as i32, float.max_exponent())
            }
            Self::Fixed(fixed) => (-(fixed.fraction_bits as i32), fixed.integer_bits as i32 - 1),
        };
        Exponents { low, high }
    }

    pub const BINARY16: Self = Self::Float(Float::ieee(5, 10));
    pub const BINARY32: Self = Self::Float(Float::ieee(8, 23));
    pub const BINARY64: Self = Self::Float(Float::ieee(11, 52));
    pub const BINARY128: Self = Self::Float(Float::ieee(15, 112));
    pub const BFLOAT16: Self = Self::Float(Float::ieee(8, 7));
    pub const TF32: Self = Self::Float(Float::ieee(8, 10));
    pub const E4M3FN: Self = Self::Float(Float::ocp(4, 3));
    pub const E3M2FN: Self = Self::Float(Float::ocp(3, 2));
    pub const E2M3FN: Self = Self::Float(Float::ocp(2, 3));
    pub const E2M1FN: Self = Self::Float(Float::ocp(2, 1));
}
