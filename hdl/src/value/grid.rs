//! Decodes and rounds the numbers of a format of up to 32 bits. It works in doubles, which hold
//! those numbers exactly and are quick enough for a million operands.
//!
//! A *code* is an encoding as an integer: a float's bits, or the signed count of fixed-point ulps.
//! A *rank* counts the format's magnitudes upward from zero.

use crate::spec::{Format, Mode, Options, Subnormals};

/// The IEEE 754 exception flags, at their positions in RISC-V's `fflags`.
pub const INVALID: u8 = 0x10;
pub const DIVIDE_BY_ZERO: u8 = 0x08;
const OVERFLOW: u8 = 0x04;
const UNDERFLOW: u8 = 0x02;
const INEXACT: u8 = 0x01;

/// The numbers of one format, with the unit's rules for subnormals and overflow.
#[derive(Clone, Copy)]
pub struct CodeGrid {
    pub format: Format,
    /// Whether subnormals are read and written as zero. A scale has none, so this holds of it.
    pub flushes: bool,
    saturates: bool,
    /// A float's fraction bits. Fixed point is given more than its width, so that all its numbers
    /// count as subnormals, which are evenly spaced.
    fraction_bits: u32,
    /// The smallest positive number, which has rank 1, is 2^this.
    least_scale: i32,
    /// The largest finite rank of each sign, positive first.
    largest: [i64; 2],
    /// Every magnitude from here up overflows in every mode.
    pub limit: f64,
}

/// Whether a magnitude that is `fraction` of an ulp past the rank `floor` is rounded up.
fn rounds_up(floor: i64, fraction: f64, mode: Mode, negative: bool) -> bool {
    match (mode, negative) {
        (Mode::Rne, _) => fraction > 0.5 || fraction == 0.5 && floor % 2 == 1,
        (Mode::Rmm, _) => fraction >= 0.5,
        (Mode::Rup, false) | (Mode::Rdn, true) => fraction > 0.0,
        _ => false,
    }
}

impl CodeGrid {
    /// Bounds on a value must be at most this many ulps apart before a result is taken from them.
    pub const RESOLUTION: f64 = 1.0 / 2048.0;

    pub fn new(format: Format, options: &Options) -> Self {
        let exponents = format.exponents(Subnormals::Keep);
        Self {
            format,
            flushes: format.is_float() && options.subnormals == Subnormals::Flush
                || format.is_scale(),
            saturates: options.saturates(format),
            fraction_bits: match format {
                Format::Float(float) => float.fraction_bits,
                Format::Fixed(_) => format.width() + 1,
            },
            least_scale: exponents.low,
            largest: [false, true].map(|negative| format.largest_rank(negative) as i64),
            limit: libm::scalbn(1.0, exponents.high + 1),
        }
    }

    /// The rank of the smallest normal number.
    pub fn least_normal(&self) -> i64 {
        1 << self.fraction_bits
    }

    /// The rank of the smallest number that a result may be, other than zero.
    pub fn least_nonzero(&self) -> i64 {
        if self.flushes { self.least_normal() } else { 1 }
    }

    /// The rank of the largest finite magnitude of a sign.
    pub fn largest(&self, negative: bool) -> i64 {
        self.largest[usize::from(negative)]
    }

    /// Returns the code of the canonical quiet NaN, or of -0 for a float format with no NaN. Fixed
    /// point gives `None`.
    pub fn nan(&self) -> Option<i64> {
        let Format::Float(float) = self.format else { return None };
        Some(float.nan() as i64)
    }

    /// The code that a result of exactly zero gets. A scale has no zero, and gives its NaN or, if it
    /// saturates, its least number.
    pub fn zero(&self, negative: bool) -> i64 {
        let nan = self.nan().filter(|_| self.format.is_scale() && !self.saturates);
        nan.unwrap_or(self.code(negative, 0))
    }

    /// Whether a value is invalid as a result, since it is negative and the format is a scale.
    pub fn excludes(&self, value: f64) -> bool {
        self.format.is_scale() && value < 0.0
    }

    /// The code that an infinite result gets: an infinity, a NaN or the largest number.
    pub fn infinity(&self, negative: bool) -> i64 {
        match self.nan().filter(|_| !self.saturates) {
            Some(_) if self.format.has_infinity() => {
                self.code(negative, self.largest(negative) + 1)
            }
            Some(nan) => nan,
            None => self.code(negative, self.largest(negative)),
        }
    }

    /// Returns the code of the number with this sign and rank. A scale gives its least number for
    /// rank 0.
    pub fn code(&self, negative: bool, rank: i64) -> i64 {
        match (negative, self.format.is_float()) {
            _ if self.format.is_scale() => rank.max(1) - 1,
            _ if rank == 0 && !self.format.has_minus_zero() => 0,
            (false, _) => rank,
            (true, true) => rank | 1 << (self.format.width() - 1),
            (true, false) => -rank,
        }
    }

    /// Returns the value that an encoding is read as.
    pub fn decode(&self, bits: u64) -> f64 {
        let (negative, rank) = self.format.decode(bits.into());
        let (rank, largest) = (rank as i64, self.largest(negative));
        let magnitude = match rank {
            _ if rank == largest + 1 && self.format.has_infinity() => f64::INFINITY,
            _ if rank > largest => f64::NAN,
            _ if self.flushes && rank < self.least_normal() => 0.0,
            _ => {
                let binade = (rank >> self.fraction_bits).max(1) - 1;
                let units = rank - (binade << self.fraction_bits);
                libm::scalbn(units as f64, self.least_scale + binade as i32)
            }
        };
        if negative { -magnitude } else { magnitude }
    }

    /// Whether an encoding that is a NaN is a signalling one.
    pub fn is_signalling(&self, bits: u64) -> bool {
        self.format.has_infinity() && bits as i64 & (self.least_normal() / 2) == 0
    }

    /// How many binades a magnitude is above the least normal one. A subnormal gives 0.
    fn binade(&self, magnitude: f64) -> i32 {
        let least_normal = self.least_scale + self.fraction_bits as i32;
        libm::ilogb(magnitude).max(least_normal) - least_normal
    }

    /// The spacing of the format's numbers around a magnitude.
    pub fn ulp(&self, magnitude: f64) -> f64 {
        libm::scalbn(1.0, self.least_scale + self.binade(magnitude))
    }

    /// The rank at or below a magnitude, which may be past the largest, and the ulps left over.
    pub fn locate(&self, magnitude: f64) -> (i64, f64) {
        // Every larger magnitude overflows alike, and this keeps the rank small.
        let magnitude = magnitude.min(2.0 * self.limit);
        let binade = self.binade(magnitude);
        let units = libm::scalbn(magnitude, -self.least_scale - binade);
        (units as i64 + (i64::from(binade) << self.fraction_bits), units - units as i64 as f64)
    }

    /// Whether the bounds are close enough together to decide a faithful result.
    pub fn is_narrow(&self, [low, high]: [f64; 2]) -> bool {
        if low < 0.0 && high > 0.0 {
            // A float's zero has a sign, so bounds that straddle zero cannot decide its code.
            return !self.format.is_float() && high - low <= self.ulp(0.0) * Self::RESOLUTION;
        }
        let least = low.abs().min(high.abs());
        least >= self.limit || high - low <= self.ulp(least) * Self::RESOLUTION
    }

    /// Whether a value is a multiple of a quarter ulp, where alone the code or the flags can
    /// change. Rounding changes at half ulps, and tininess is decided with one more bit.
    fn is_breakpoint(&self, value: f64) -> bool {
        (4.0 * value / self.ulp(value.abs())).fract() == 0.0
    }

    /// Returns three doubles that together round in every way that a value within the bounds can.
    /// The bounds must be narrow, so that at most one breakpoint lies between them. The first is
    /// not zero.
    pub fn witnesses(&self, [low, high]: [f64; 2]) -> [f64; 3] {
        if low == high {
            return [low; 3];
        }
        if low >= self.limit || high <= -self.limit {
            // Any value well past the limit overflows in every mode.
            return [(3.0 * self.limit).copysign(low); 3];
        }
        let quarter = self.ulp(low.abs().min(high.abs())) / 4.0;
        let next_breakpoint = ((low / quarter).floor() + 1.0) * quarter;
        let first = if self.is_breakpoint(low) { low.next_up() } else { low };
        let last = if self.is_breakpoint(high) { high.next_down() } else { high };
        [first, next_breakpoint.min(last), last]
    }

    /// The flags of a NaN, an infinity or a number out of range. Those are `usual`, but an integer
    /// raises only invalid, as in RISC-V's conversions.
    pub fn unrepresentable(&self, usual: u8) -> u8 {
        if self.format.is_integer() { INVALID } else { usual }
    }

    /// Whether a float's value is below the normal range, after rounding with an unbounded exponent.
    fn is_tiny(&self, value: f64, mode: Mode) -> bool {
        let (floor, fraction) = self.locate(value.abs());
        // Just below the least normal number, that rounding has steps of half a subnormal ulp.
        let reaches_normal = floor + 1 == self.least_normal()
            && fraction >= 0.5
            && rounds_up(1, 2.0 * fraction - 1.0, mode, value < 0.0);
        self.format.is_float()
            && floor < self.least_normal()
            && !reaches_normal
            && !self.excludes(value)
    }

    /// The flags of a finite value other than zero, in a unit that is not correctly rounded. It
    /// overflows or underflows if it is out of range or tiny once it is rounded to nearest.
    pub fn faithful_flags(&self, value: f64) -> u8 {
        let underflow = if self.is_tiny(value, Mode::Rne) { UNDERFLOW } else { 0 };
        self.round(value, Mode::Rne).1 & !INEXACT | underflow
    }

    /// The code and the flags of a finite value.
    pub fn round(&self, value: f64, mode: Mode) -> (i64, u8) {
        if let Some(nan) = self.nan().filter(|_| self.excludes(value)) {
            return (nan, INVALID);
        }
        let (negative, (floor, fraction)) = (value < 0.0, self.locate(value.abs()));
        // The significand of a scale is always 1, which is odd.
        let parity = floor | i64::from(self.format.is_scale());
        let rank = floor + i64::from(rounds_up(parity, fraction, mode, negative));
        if rank > self.largest(negative) {
            // A mode that would round 3/4 up overflows to infinity, and the others to the largest
            // number.
            let code = match rounds_up(0, 0.75, mode, negative) {
                true => self.infinity(negative),
                false => self.code(negative, self.largest(negative)),
            };
            return (code, self.unrepresentable(OVERFLOW | INEXACT));
        }
        match (self.is_tiny(value, mode), fraction > 0.0) {
            (true, _) if self.flushes => (self.code(negative, 0), UNDERFLOW | INEXACT),
            (true, true) => (self.code(negative, rank), UNDERFLOW | INEXACT),
            (_, is_inexact) => (self.code(negative, rank), u8::from(is_inexact) * INEXACT),
        }
    }
}
