//! Number formats.

mod promise;
mod span;
mod text;

pub use promise::Promise;
pub use span::Span;

use quorad_tables::Interval;

/// An IEEE-style binary format: sign, biased exponent, fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float {
    pub exponent_bits: u32,
    pub fraction_bits: u32,
    /// As in OCP's formats: the top exponent holds numbers too, and there is no infinity.
    pub finite: bool,
}

/// `uqI.F`, `sqI.F`, `uN` or `sN`, in two's complement; `integer_bits` counts the sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FixedPoint {
    pub signed: bool,
    pub integer_bits: u32,
    pub fraction_bits: u32,
    /// `uN` or `sN`: results follow RISC-V's rules, where others are rounded and saturate.
    pub is_integer: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Float(Float),
    Fixed(FixedPoint),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subnormals {
    Keep,
    Flush,
}

/// The least and the greatest of some exponents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exponents {
    pub low: i32,
    pub high: i32,
}

impl Exponents {
    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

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

    /// In e4m3fn it is all ones. OCP's narrower formats spare no encoding for one.
    pub fn has_nan(self) -> bool {
        !self.finite || self == Self::ocp(4, 3)
    }

    /// The encoding of the largest finite number.
    pub fn largest(self) -> u128 {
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

    pub const fn integer(signed: bool, bits: u32) -> Self {
        Self::Fixed(FixedPoint { signed, integer_bits: bits, fraction_bits: 0, is_integer: true })
    }

    pub fn width(self) -> u32 {
        match self {
            Self::Float(float) => 1 + float.exponent_bits + float.fraction_bits,
            Self::Fixed(fixed) => fixed.integer_bits + fixed.fraction_bits,
        }
    }

    /// The fraction bits of a number once it is normalized.
    pub fn normalized_fraction_bits(self) -> u32 {
        match self {
            Self::Float(float) => float.fraction_bits,
            // An integer's magnitude goes through an unsigned core.
            Self::Fixed(fixed) if fixed.is_integer => self.width().saturating_sub(1).max(1),
            // The one magnitude that needs a signed format's top bit is a power of two.
            Self::Fixed(fixed) => self.width().saturating_sub(1 + u32::from(fixed.signed)).max(1),
        }
    }

    /// Of its finite numbers other than zero.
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
