//! Decodes the numbers of a float or fixed-point format, and rounds real numbers to that format.
//!
//! A format's magnitudes are counted upward from zero, and a magnitude's place in that count is its
//! *rank*. Rounding finds the rank at or below a number, and then decides whether to add one.
//!
//! The widest integer formats have too many bits to be decoded or rounded here. They can only be
//! converted between encodings and ranks.

use super::{ExactReal, flag};
use quorad_hdl::{Format, Mode, Specials};

/// What an encoding stands for, apart from its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Magnitude {
    /// It is zero, or a subnormal that is flushed.
    Zero,
    /// It is `integer · 2^scale`.
    Finite { integer: u128, scale: i32 },
    /// It is an infinity.
    Infinite,
    /// It is not a number.
    Nan { signalling: bool },
}

/// A format's magnitudes, counted from zero: their *ranks*. A float's rank is its encoding without
/// the sign. Fixed point is treated as a float that has nothing but subnormals. A scale has no zero,
/// so its rank is its encoding plus one. An infinity or a NaN has a rank beyond the largest number's.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub format: Format,
    /// Subnormals read as zero, and tiny results get rank 0. A scale has no subnormals, so this
    /// holds of it.
    pub flush: bool,
    /// A result below the normal range is tiny even if rounding brings it there.
    pub tiny_before_rounding: bool,
    /// The bits of a rank that count steps within one binade. In fixed point that is all of them.
    pub fraction_bits: u32,
    /// Rank 1 is `2^min_scale`.
    pub min_scale: i32,
    /// The largest finite rank of each sign, positive first.
    largest: [u128; 2],
    /// This has a one in each bit of the format.
    mask: u128,
    /// This is zero in an unsigned format.
    sign_bit: u128,
    /// The rank whose encoding has no bit set.
    least: u128,
    /// Whether the encoding that would be -0 is a NaN.
    has_nan_at_minus_zero: bool,
}

/// Where a real number falls on a grid.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    /// The rank at or below it, which may be past the largest.
    pub floor: u128,
    /// How far it is toward the next rank, in units of 2^-64. The last bit is also set if any later
    /// bit would be.
    pub fraction: u64,
}

/// The result of a rounding, and what its flags depend on.
#[derive(Clone, Copy, Debug)]
pub struct Rounded {
    /// For an infinity, this is one past the largest finite rank.
    pub rank: u128,
    pub inexact: bool,
    pub overflow: bool,
    /// Whether it is below the normal range. The grid says whether that is judged before rounding,
    /// or after rounding with an unbounded exponent.
    pub tiny: bool,
}

impl Rounded {
    #[inline]
    pub fn flags(self) -> u8 {
        (u8::from(self.inexact) * flag::INEXACT)
            | (u8::from(self.inexact && self.tiny) * flag::UNDERFLOW)
            | (u8::from(self.overflow) * flag::OVERFLOW)
    }
}

impl Position {
    /// Drops the last `shift` bits of a significand; `shift` is at least 1.
    #[inline]
    fn split(significand: u128, shift: u32) -> Self {
        let (floor, rest) = match shift {
            ..128 => (significand >> shift, significand << (128 - shift)),
            128 => (0, significand),
            _ => (0, significand >> (shift - 128).min(127) | 1),
        };
        Self { floor, fraction: (rest >> 64) as u64 | u64::from(rest as u64 != 0) }
    }

    /// Returns the rank that a number at this position rounds to.
    #[inline]
    pub fn round(self, mode: Mode, negative: bool) -> u128 {
        const HALF: u64 = 1 << 63;
        // The magnitude rounds up if the fraction exceeds this threshold.
        let threshold = match (mode, negative) {
            (Mode::Rne, _) => HALF - (self.floor as u64 & 1),
            (Mode::Rmm, _) => HALF - 1,
            (Mode::Rup, false) | (Mode::Rdn, true) => 0,
            _ => u64::MAX,
        };
        self.floor + u128::from(self.fraction > threshold)
    }
}

impl Grid {
    /// Makes the grid of a format. Only a float's subnormals are flushed.
    pub fn new(format: Format, flush: bool) -> Self {
        let (mask, top_bit) = (format.mask(), 1 << (format.width() - 1));
        let (fraction_bits, min_scale, largest) = match format {
            Format::Float(float) => {
                // `least_normal` is an exponent, and `bias` is the one that IEEE 754 would give.
                let bias = (1 << (float.exponent_bits - 1)) - 1;
                let (least_normal, largest) = match float.specials {
                    Specials::Ieee => (1 - bias, [mask / 2 - (1 << float.fraction_bits); 2]),
                    Specials::NanAtTop => (1 - bias, [mask / 2 - 1; 2]),
                    Specials::NoNan => (1 - bias, [mask / 2; 2]),
                    Specials::NanAtMinusZero => (-bias, [mask / 2; 2]),
                    Specials::Scale => (-bias, [mask, 0]),
                };
                (float.fraction_bits, least_normal - float.fraction_bits as i32, largest)
            }
            Format::Fixed(fixed) => {
                let largest = if fixed.signed { [mask / 2, top_bit] } else { [mask, 0] };
                (format.width(), -(fixed.fraction_bits as i32), largest)
            }
        };
        Self {
            format,
            flush: flush && format.is_float() || format.is_scale(),
            tiny_before_rounding: false,
            fraction_bits,
            min_scale,
            largest,
            mask,
            sign_bit: if format.is_signed() { top_bit } else { 0 },
            least: format.is_scale().into(),
            has_nan_at_minus_zero: matches!(format, Format::Float(float) if float.specials == Specials::NanAtMinusZero),
        }
    }

    /// Whether it holds only powers of two, and so has no sign, no fraction and no zero.
    #[inline]
    pub fn is_scale(&self) -> bool {
        self.least != 0
    }

    /// Returns the least rank that the format has.
    #[inline]
    pub fn least(&self) -> u128 {
        self.least
    }

    #[inline]
    pub fn is_float(&self) -> bool {
        matches!(self.format, Format::Float(_))
    }

    #[inline]
    pub fn has_infinity(&self) -> bool {
        matches!(self.format, Format::Float(float) if float.specials == Specials::Ieee)
    }

    #[inline]
    pub fn has_nan(&self) -> bool {
        matches!(self.format, Format::Float(float) if float.specials != Specials::NoNan)
    }

    #[inline]
    pub fn has_negatives(&self) -> bool {
        self.largest(true) != 0
    }

    /// Whether it is a float of at most 8 exponent bits, so that every number of it, and every
    /// quotient of two, is in the range of normal doubles.
    pub fn fits_doubles(&self) -> bool {
        // With 8 exponent bits the least normal exponent is -126, and 40 allows for the fraction
        // bits.
        self.is_float() && self.min_scale >= -126 - 40
    }

    #[inline]
    pub fn is_subnormal(&self, rank: u128) -> bool {
        self.is_float() && (1..self.smallest_normal()).contains(&rank)
    }

    /// Whether an encoding is that of a NaN.
    pub fn is_nan(&self, bits: u128) -> bool {
        self.is_float() && matches!(self.decode(bits).1, Magnitude::Nan { .. })
    }

    /// Returns the number of bits in a significand, including a float's hidden bit.
    pub fn precision(&self) -> u32 {
        self.fraction_bits + u32::from(self.is_float())
    }

    /// Returns the largest finite rank of this sign.
    #[inline]
    pub fn largest(&self, negative: bool) -> u128 {
        self.largest[usize::from(negative)]
    }

    /// Returns the rank of the smallest normal number.
    #[inline]
    pub fn smallest_normal(&self) -> u128 {
        1 << self.fraction_bits
    }

    /// The rank of the one NaN that a result can be, if the format has any.
    #[inline]
    pub fn nan_rank(&self) -> u128 {
        (self.largest(false) + 1) | if self.has_infinity() { self.smallest_normal() / 2 } else { 0 }
    }

    /// The encoding of that NaN.
    #[inline]
    pub fn nan(&self) -> u128 {
        self.nan_rank() - self.least
    }

    /// The sign and rank of an encoding. Bits above the format's are ignored.
    #[inline]
    pub fn rank(&self, bits: u128) -> (bool, u128) {
        if self.has_nan_at_minus_zero && bits & self.mask == self.sign_bit {
            return (false, self.nan_rank());
        }
        let negative = bits & self.sign_bit != 0;
        let rank = match (self.is_float(), negative) {
            (true, _) => bits & !self.sign_bit,
            (false, true) => bits.wrapping_neg(),
            (false, false) => bits,
        };
        (negative, (rank & self.mask) + self.least)
    }

    /// Returns the encoding of a sign and a rank. The rank past the largest gives an infinity, or
    /// what the format has in its place. In a scale, rank 0 gives the least number.
    #[inline]
    pub fn encode(&self, negative: bool, rank: u128) -> u128 {
        let largest = self.largest(negative);
        if !self.is_float() {
            let rank = rank.min(largest);
            if negative { rank.wrapping_neg() & self.mask } else { rank }
        } else if rank > largest && !self.has_nan() {
            largest | if negative { self.sign_bit } else { 0 }
        } else if rank > largest && !self.has_infinity() {
            self.nan()
        } else if negative && (rank > 0 || !self.has_nan_at_minus_zero) {
            rank | self.sign_bit
        } else {
            rank.saturating_sub(self.least)
        }
    }

    /// Works as [`Self::encode`] does, but keeps the sign of a NaN, as an operand may.
    pub fn encode_operand(&self, negative: bool, rank: u128) -> u128 {
        self.encode(negative, rank) | if negative && self.is_float() { self.sign_bit } else { 0 }
    }

    /// Returns a rank's value as `integer · 2^scale`, where `2^scale` is the step to the next.
    #[inline]
    pub fn scaled(&self, rank: u128) -> (u128, i32) {
        let binade = ((rank >> self.fraction_bits) as u32).saturating_sub(1);
        (rank - (u128::from(binade) << self.fraction_bits), self.min_scale + binade as i32)
    }

    /// Returns a rank's value as a double. The format's numbers must all fit normal doubles.
    #[inline]
    pub fn double(&self, rank: u128) -> f64 {
        let (integer, scale) = self.scaled(rank);
        // The second factor is 2^scale, which is built from its biased exponent.
        integer as i64 as f64 * f64::from_bits(((1023 + scale) as u64) << 52)
    }

    /// The sign and value of an encoding.
    #[inline]
    pub fn decode(&self, bits: u128) -> (bool, Magnitude) {
        let (negative, rank) = self.rank(bits);
        let largest = self.largest(negative);
        let value = if rank == 0 || self.flush && rank < self.smallest_normal() {
            Magnitude::Zero
        } else if rank <= largest {
            let (integer, scale) = self.scaled(rank);
            Magnitude::Finite { integer, scale }
        } else if rank == largest + 1 && self.has_infinity() {
            Magnitude::Infinite
        } else {
            // Only IEEE 754 has signalling NaNs. Their highest fraction bit is clear.
            Magnitude::Nan {
                signalling: self.has_infinity() && rank & (self.smallest_normal() / 2) == 0,
            }
        };
        (negative, value)
    }

    /// How many binades lie between the smallest normal number's and this number's.
    #[inline]
    fn binade(&self, number: ExactReal) -> i32 {
        number.exponent - self.min_scale - self.fraction_bits as i32
    }

    /// Finds where a number falls among the ranks.
    #[inline]
    pub fn locate(&self, number: ExactReal) -> Position {
        let binade = self.binade(number);
        let shift = 127 - self.fraction_bits + binade.min(0).unsigned_abs();
        let mut position = Position::split(number.significand, shift);
        // No format has 2^15 binades, and a count that stops there cannot overflow the rank.
        position.floor += (binade.clamp(0, 1 << 15) as u128) << self.fraction_bits;
        position
    }

    /// Rounds a real number, found at `position` by [`Grid::locate`]. Returns the resulting rank,
    /// and the conditions that decide its flags.
    #[inline(always)]
    pub fn round_at(
        &self,
        position: Position,
        number: ExactReal,
        mode: Mode,
        negative: bool,
    ) -> Rounded {
        // The significand of a scale is always 1, which is odd, so a tie to even goes up.
        let mode = if mode == Mode::Rne && self.is_scale() { Mode::Rmm } else { mode };
        let (rank, largest) = (position.round(mode, negative), self.largest(negative));
        if rank > largest {
            // On overflow, rounding a position just below infinity makes the mode choose between
            // the largest number and infinity.
            let outward = Position { floor: largest, fraction: u64::MAX };
            let rank = outward.round(mode, negative);
            return Rounded { rank, inexact: true, overflow: true, tiny: false };
        }
        let tiny = match self.binade(number) {
            0.. => false,
            // In the binade just below the normal range, the number is not tiny if rounding it to
            // full precision carries it up to the smallest normal number.
            -1 if !self.tiny_before_rounding => {
                let unbounded = Position::split(number.significand, 127 - self.fraction_bits);
                unbounded.round(mode, negative) < 2 * self.smallest_normal()
            }
            _ => true,
        };
        let flushed = tiny && self.flush;
        let inexact = flushed || position.fraction != 0;
        Rounded { rank: if flushed { 0 } else { rank }, inexact, overflow: false, tiny }
    }

    #[inline]
    pub fn round(&self, number: ExactReal, mode: Mode, negative: bool) -> Rounded {
        self.round_at(self.locate(number), number, mode, negative)
    }
}
