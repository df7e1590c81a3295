//! Bounds an irrational number by two `i128`s that share a binary scale. The reference uses these
//! bounds to round the value of a transcendental function: if no rounding boundary lies between
//! them, their midpoint rounds as the number does.

use super::{ExactReal, Tolerance};

/// The relative error that a value in doubles may have, which is 32 to 64 of its last places. The
/// functions of `libm` are within 4 places, and no expression here adds more than 4 to that.
pub const DOUBLE_ERROR: f64 = 1.0 / (1u64 << 47) as f64;

/// The bounds are scaled so that a number's leading bit is at this position. The bits above it
/// leave room in an `i128` for sums.
const TOP: i32 = 123;

/// A number strictly between `low · 2^scale` and `high · 2^scale`, or equal to both if they are the
/// same. The bounds are open so that 1 - 2^-1000, which is between 1 - 2^-123 and 1, is known to be
/// below 1.
#[derive(Clone, Copy, Debug)]
pub struct Enclosure {
    low: i128,
    high: i128,
    scale: i32,
}

/// Returns the unbiased exponent of a normal double.
#[inline]
fn exponent(value: f64) -> i32 {
    (value.to_bits() >> 52 & 0x7ff) as i32 - 1023
}

/// Returns `floor(value / 2^scale)`, for a normal double or zero.
#[inline]
fn units(value: f64, scale: i32) -> i128 {
    // This extracts the 53-bit significand, with its hidden bit set.
    let magnitude = (value.to_bits() << 11 | 1 << 63) >> 11;
    let integer = if value == 0.0 { 0 } else { magnitude as i64 };
    let integer = i128::from(if value < 0.0 { -integer } else { integer });
    match exponent(value) - 52 - scale {
        shift @ 0.. => integer << shift,
        shift => integer >> shift.unsigned_abs().min(127),
    }
}

impl Enclosure {
    /// Zero, with a last place below that of any tolerance.
    pub const ZERO: Self = Self { low: 0, high: 0, scale: i32::MIN / 2 };

    /// Holds a positive number, or encloses it if it is too long.
    pub fn of(ExactReal { exponent, significand }: ExactReal) -> Self {
        let low = significand >> (127 - TOP);
        let high = low + u128::from(low << (127 - TOP) != significand);
        Self { low: low as i128, high: high as i128, scale: exponent - TOP }
    }

    /// Holds a normal double with no error.
    #[inline]
    pub fn exactly(value: f64) -> Self {
        Self::near(value, 0.0)
    }

    /// Encloses `anchor + offset`. The anchor is exact, and is either zero or the larger of the
    /// two. The offset is within a relative [`DOUBLE_ERROR`] of the truth.
    #[inline]
    pub fn near(anchor: f64, offset: f64) -> Self {
        let scale = exponent(anchor).max(exponent(offset)) - TOP;
        let (anchor, error) = (units(anchor, scale), offset.abs() * DOUBLE_ERROR);
        let (low, high) = (units(offset - error, scale), -units(-offset - error, scale));
        Self { low: anchor + low, high: anchor + high, scale }
    }

    /// Returns the closest bounds around a lower and a higher number. Each is given as whether it
    /// is negative, and the leading 128 bits of its magnitude. The bounds reach one unit further
    /// than those bits, to allow for the rest.
    pub fn around(numbers: [(bool, ExactReal); 2]) -> Self {
        let scale = numbers[0].1.exponent.max(numbers[1].1.exponent) - TOP;
        let [low, high] = numbers.map(|(negative, ExactReal { exponent, significand })| {
            let units = significand.checked_shr((scale + 127 - exponent) as u32).unwrap_or(0);
            if negative { -(units as i128) - 1 } else { units as i128 }
        });
        Self { low, high: high + 1, scale }
    }

    /// Whether the bounds are as close as two different bounds can be.
    pub fn is_tight(self) -> bool {
        self.high - self.low == 1
    }

    #[inline]
    pub fn is_exact(self) -> bool {
        self.low == self.high
    }

    #[inline]
    pub fn is_negative(self) -> bool {
        self.low + self.high < 0
    }

    #[inline]
    pub fn abs(self) -> Self {
        if self.is_negative() { Self { low: -self.high, high: -self.low, ..self } } else { self }
    }

    /// Multiplies the number by `1 + sign · 2^-bits`, and rounds the bounds outward. That gives
    /// the limits of a relative accuracy.
    #[inline]
    pub fn times(self, Tolerance { sign, bits }: Tolerance) -> Self {
        let floor = |end: i128| end + ((if sign < 0 { -end } else { end }) >> bits);
        Self { low: floor(self.low), high: -floor(-self.high), ..self }
    }

    /// Adds `sign · 2^-bits` to the number, which gives the limits of `--abs-error`.
    #[inline]
    pub fn plus(self, Tolerance { sign, bits }: Tolerance) -> Self {
        // If the addend is the larger, the bounds are first rounded outward to its scale.
        let scale = self.scale.max(-(bits as i32) - TOP);
        let Ok(place) = u32::try_from(-(bits as i32) - scale) else {
            // The addend is below the bounds' last place, so one bound moves by that place.
            let step = i128::from(sign);
            return Self { low: self.low + step.min(0), high: self.high + step.max(0), scale };
        };
        let (shift, step) = ((scale - self.scale).min(127), i128::from(sign) << place);
        Self { low: (self.low >> shift) + step, high: step - (-self.high >> shift), scale }
    }

    /// Whether all numbers between the bounds round alike to `precision` bits or fewer, in every
    /// mode.
    #[inline]
    pub fn is_clear(self, precision: u32) -> bool {
        let Self { low, high, .. } = self.abs();
        // After the shift, `precision + 1` bits are left. If both bounds agree in those, no number
        // of the format and no midpoint lies between them.
        let shift = (127 - low.leading_zeros() as i32) - precision as i32;
        low == high || low > 0 && shift >= 0 && low >> shift == (high - 1) >> shift
    }

    /// Returns the magnitude of the midpoint, unless that is zero.
    #[inline]
    pub fn magnitude(self) -> Option<ExactReal> {
        let twice = (self.low + self.high).unsigned_abs();
        (twice != 0).then(|| ExactReal::dyadic(twice, self.scale - 1))
    }

    #[cfg(test)]
    pub fn contains(self, other: Self) -> bool {
        use quorad_tables::{Dyadic, Interval};
        let interval = |Self { low, high, scale }| {
            Interval::new(Dyadic::new(low, scale), Dyadic::new(high, scale))
        };
        interval(self).contains(&interval(other))
    }
}
