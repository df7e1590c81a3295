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

/// A binary float in the style of IEEE 754, with a sign, a biased exponent and a fraction. A
/// [scale](Specials::Scale) has the exponent alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float {
    pub exponent_bits: u32,
    pub fraction_bits: u32,
    pub specials: Specials,
}

/// Which encodings of a float are not ordinary numbers. Only IEEE 754's kind has infinities and
/// signalling NaNs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Specials {
    /// The top exponent holds the infinities and the NaNs.
    Ieee,
    /// The last encoding of each sign is a NaN, as in the E4M3 of the Open Compute Project (OCP).
    NanAtTop,
    /// Every encoding is a number, as in OCP's FP6 and FP4.
    NoNan,
    /// The one NaN takes the place of -0, and the bias is one higher. These are the `fnuz` formats.
    NanAtMinusZero,
    /// There is no sign and no zero. The last encoding is the NaN, and every other is a power of
    /// two, as in the scale of OCP's microscaling (MX) formats.
    Scale,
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
        Self { exponent_bits, fraction_bits, specials: Specials::Ieee }
    }

    pub fn has_infinity(self) -> bool {
        self.specials == Specials::Ieee
    }

    pub fn has_nan(self) -> bool {
        self.specials != Specials::NoNan
    }

    pub fn has_minus_zero(self) -> bool {
        !matches!(self.specials, Specials::NanAtMinusZero | Specials::Scale)
    }

    pub fn is_scale(self) -> bool {
        self.specials == Specials::Scale
    }

    /// The encoding of the largest finite number.
    pub fn largest(self) -> u128 {
        let reserved = match self.specials {
            Specials::Ieee => 1 << self.fraction_bits,
            Specials::NanAtTop | Specials::Scale => 1,
            Specials::NoNan | Specials::NanAtMinusZero => 0,
        };
        (1 << (self.exponent_bits + self.fraction_bits)) - 1 - reserved
    }

    /// The encoding of a result that is a NaN. It follows that of the largest number, but for IEEE
    /// 754's quiet bit. In a format with no NaN, that is the encoding of -0.
    pub fn nan(self) -> u128 {
        (self.largest() + 1) | (u128::from(self.has_infinity()) << self.fraction_bits >> 1)
    }

    pub fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - i32::from(self.specials != Specials::NanAtMinusZero)
    }

    /// The exponent of the smallest normal number. In a scale, the exponent field 0 is normal too.
    pub fn min_exponent(self) -> i32 {
        i32::from(!self.is_scale()) - self.bias()
    }

    /// The exponent of the largest finite number.
    pub fn max_exponent(self) -> i32 {
        (self.largest() >> self.fraction_bits) as i32 - self.bias()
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
        match self {
            Self::Float(float) => !float.is_scale(),
            Self::Fixed(fixed) => fixed.signed,
        }
    }

    /// Whether it holds only powers of two, and so has no sign, no fraction and no zero.
    pub fn is_scale(self) -> bool {
        matches!(self, Self::Float(float) if float.is_scale())
    }

    pub fn has_minus_zero(self) -> bool {
        matches!(self, Self::Float(float) if float.has_minus_zero())
    }

    pub fn has_infinity(self) -> bool {
        matches!(self, Self::Float(float) if float.has_infinity())
    }

    pub fn has_nan(self) -> bool {
        matches!(self, Self::Float(float) if float.has_nan())
    }

    const fn float(exponent_bits: u32, fraction_bits: u32, specials: Specials) -> Self {
        Self::Float(Float { exponent_bits, fraction_bits, specials })
    }

    pub const fn integer(signed: bool, bits: u32) -> Self {
        Self::Fixed(FixedPoint { signed, integer_bits: bits, fraction_bits: 0, is_integer: true })
    }

    pub fn width(self) -> u32 {
        match self {
            Self::Float(float) => {
                u32::from(self.is_signed()) + float.exponent_bits + float.fraction_bits
            }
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
    pub const E4M3FN: Self = Self::float(4, 3, Specials::NanAtTop);
    pub const E3M2FN: Self = Self::float(3, 2, Specials::NoNan);
    pub const E2M3FN: Self = Self::float(2, 3, Specials::NoNan);
    pub const E2M1FN: Self = Self::float(2, 1, Specials::NoNan);
    pub const E4M3FNUZ: Self = Self::float(4, 3, Specials::NanAtMinusZero);
    pub const E5M2FNUZ: Self = Self::float(5, 2, Specials::NanAtMinusZero);
    pub const E8M0: Self = Self::float(8, 0, Specials::Scale);
}
