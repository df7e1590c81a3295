//! Defines the library's `NumberFormat`. It wraps `quorad_hdl`'s format, so that the API shows no
//! internal type. Each constructor spells the format's name and parses it, as `--format` would.

use crate::Error;
use quorad_hdl::Format;
use std::fmt;
use std::str::FromStr;

/// A floating-point, fixed-point or integer format. It parses from, and prints as, a value of
/// `--format`.
///
/// ```
/// use quorad::NumberFormat;
///
/// assert_eq!(NumberFormat::float(5, 10)?, NumberFormat::BINARY16);
/// assert_eq!(NumberFormat::signed_fixed(4, 12)?, "sq4.12".parse()?);
/// assert_eq!(NumberFormat::unsigned_fixed(1, 15)?.to_string(), "uq1.15");
/// assert_eq!(NumberFormat::signed_integer(32)?, "int32".parse()?);
/// assert_eq!(NumberFormat::E8M0, "float8_e8m0fnu".parse()?);
/// assert!(NumberFormat::float(1, 300).is_err());
/// # Ok::<(), quorad::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NumberFormat(pub(crate) Format);

impl NumberFormat {
    /// IEEE 754's half precision.
    pub const BINARY16: Self = Self(Format::BINARY16);
    /// IEEE 754's single precision.
    pub const BINARY32: Self = Self(Format::BINARY32);
    /// IEEE 754's double precision.
    pub const BINARY64: Self = Self(Format::BINARY64);
    /// IEEE 754's quadruple precision.
    pub const BINARY128: Self = Self(Format::BINARY128);
    /// 8 exponent bits and 7 fraction bits.
    pub const BFLOAT16: Self = Self(Format::BFLOAT16);
    /// 8 exponent bits and 10 fraction bits.
    pub const TF32: Self = Self(Format::TF32);
    /// The Open Compute Project's (OCP's) 8-bit format without infinities.
    pub const E4M3FN: Self = Self(Format::E4M3FN);
    /// OCP's 6-bit format with the wider range. It has no infinities and no NaNs.
    pub const E3M2FN: Self = Self(Format::E3M2FN);
    /// OCP's 6-bit format with the finer steps. It has no infinities and no NaNs.
    pub const E2M3FN: Self = Self(Format::E2M3FN);
    /// OCP's 4-bit format. It has no infinities and no NaNs.
    pub const E2M1FN: Self = Self(Format::E2M1FN);
    /// An 8-bit format that ends at 240. It has no infinities, and its one NaN takes the place of -0.
    pub const E4M3FNUZ: Self = Self(Format::E4M3FNUZ);
    /// An 8-bit format that ends at 57344. It has no infinities, and its one NaN takes the place of -0.
    pub const E5M2FNUZ: Self = Self(Format::E5M2FNUZ);
    /// The scale of OCP's microscaling (MX) formats. It holds the powers of two from 2^-127 to 2^127,
    /// and one NaN.
    pub const E8M0: Self = Self(Format::E8M0);

    /// An IEEE-style format. It must have 2 to 15 exponent bits and 1 to 112 fraction bits.
    pub fn float(exponent_bits: u32, fraction_bits: u32) -> Result<Self, Error> {
        format!("e{exponent_bits}m{fraction_bits}").parse()
    }

    /// Two's complement, where `integer_bits` counts the sign. It must have 2 to 64 bits in all.
    pub fn signed_fixed(integer_bits: u32, fraction_bits: u32) -> Result<Self, Error> {
        format!("sq{integer_bits}.{fraction_bits}").parse()
    }

    /// Fixed point without a sign. It must have 2 to 64 bits in all.
    pub fn unsigned_fixed(integer_bits: u32, fraction_bits: u32) -> Result<Self, Error> {
        format!("uq{integer_bits}.{fraction_bits}").parse()
    }

    /// An integer in two's complement. Division follows RISC-V: it truncates, x / 0 is -1, and the
    /// most negative number over -1 is itself. Fails unless `bits` is from 2 to 128.
    pub fn signed_integer(bits: u32) -> Result<Self, Error> {
        format!("s{bits}").parse()
    }

    /// An integer without a sign. Division follows RISC-V: it truncates, and x / 0 is all ones.
    /// Fails unless `bits` is from 2 to 128.
    pub fn unsigned_integer(bits: u32) -> Result<Self, Error> {
        format!("u{bits}").parse()
    }

    /// Returns the total number of bits in a number of this format.
    pub fn width(self) -> u32 {
        self.0.width()
    }
}

impl FromStr for NumberFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self(text.parse()?))
    }
}

impl fmt::Display for NumberFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for NumberFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
