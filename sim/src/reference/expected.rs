//! Describes the values that one result of an operation may have, and measures how far a given value
//! is from the exact result.
//!
//! A *rank* is a magnitude's index among the magnitudes of a format, counted from zero, and a
//! `Grid` converts between ranks and encodings. The allowed results have one sign and a range of
//! ranks. `--abs-error` adds a second range, the *band*, which may reach past zero.

use crate::number::flag::AllowedFlags;
use crate::number::{ExactReal, Grid, Position};
use quorad_hdl::Mode;
use std::ops::RangeInclusive;

/// Every value of one result that the unit's accuracy allows, and the flags that go with them.
#[derive(Clone, Copy, Debug)]
pub struct Expected<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) negative: bool,
    /// The lowest and the highest allowed rank. Under `flush`, the subnormals between them are
    /// left out.
    pub(crate) low: u128,
    pub(crate) high: u128,
    pub(super) band: Option<Band>,
    /// A formula's value is so near zero that a zero of the other sign is allowed too.
    pub(super) allows_either_zero: bool,
    /// The flags that this result raises. There are none where the unit has no port for them.
    pub flags: AllowedFlags,
    /// The exact result, unless it is zero, infinite, not a number or an integer divider's.
    pub(crate) exact: Option<(ExactReal, Position)>,
}

/// The further numbers that `--abs-error` allows, as ranks that are negated for a negative number.
/// A band that holds 0 allows both zeros.
#[derive(Clone, Copy, Debug)]
pub(super) struct Band {
    pub low: i128,
    pub high: i128,
}

impl Band {
    /// Cuts it off at the rank that `most` gives for each sign. Returns `None` if nothing is left.
    pub fn limited(self, most: impl Fn(bool) -> u128) -> Option<Self> {
        let (low, high) = (self.low.max(-(most(true) as i128)), self.high.min(most(false) as i128));
        (low <= high).then_some(Self { low, high })
    }

    /// The lowest and the highest rank that it has of one sign, if it has any.
    #[inline]
    fn side(self, negative: bool) -> Option<(u128, u128)> {
        let (low, high) = if negative { (-self.high, -self.low) } else { (self.low, self.high) };
        (high >= 0).then_some((low.max(0) as u128, high as u128))
    }
}

/// How a finite output compares with an exact result that is in the format's range.
#[derive(Clone, Copy, Debug)]
pub struct Measurement {
    /// The distance between them, in units of the exact result's last place.
    pub error_ulp: f64,
    /// Whether no number of the format is closer.
    pub nearest: bool,
    pub negative: bool,
    pub exact: ExactReal,
    pub rank: u128,
}

impl<'a> Expected<'a> {
    /// Allows one number, with these flags.
    #[inline(always)]
    pub(super) fn only(grid: &'a Grid, negative: bool, rank: u128, flags: u8) -> Self {
        Self {
            grid,
            negative,
            low: rank,
            high: rank,
            band: None,
            allows_either_zero: false,
            flags: AllowedFlags::exactly(flags),
            exact: None,
        }
    }

    /// Whether the result may have this encoding.
    #[inline(always)]
    pub fn allows(&self, y: u128) -> bool {
        let is_other_zero = || self.allows_either_zero && y == self.grid.encode(!self.negative, 0);
        self.is_accurate(y) || self.is_in_band(y) || is_other_zero()
    }

    #[inline]
    fn is_accurate(&self, y: u128) -> bool {
        is_among(self.grid, y, self.negative, self.low..=self.high)
    }

    #[inline]
    fn is_in_band(&self, y: u128) -> bool {
        self.band.is_some_and(|band| {
            let (negative, _) = self.grid.rank(y);
            band.side(negative)
                .is_some_and(|(low, high)| is_among(self.grid, y, negative, low..=high))
        })
    }

    /// Whether [`Self::ranges`] lists every result that the generator may have chosen. This is
    /// false only for a formula, when the reference cannot decide its value or a zero may have
    /// either sign.
    pub fn is_listed(&self) -> bool {
        self.allows_any() && !self.allows_either_zero
    }

    pub(super) fn allows_any(&self) -> bool {
        (self.low <= self.high || self.band.is_some()) && self.flags.allows(self.flags.required)
    }

    /// Returns a copy with an empty range of ranks.
    pub(super) fn nothing(self) -> Self {
        Self { low: 1, high: 0, allows_either_zero: false, ..self }
    }

    /// Returns the values and flags that both sets allow.
    pub(super) fn common(self, other: Self) -> Self {
        let band = self.band.zip(other.band).and_then(|(a, b)| {
            let (low, high) = (a.low.max(b.low), a.high.min(b.high));
            (low <= high).then_some(Band { low, high })
        });
        let common = Self { band, flags: self.flags.both(other.flags), ..self };
        let zero = self.grid.encode(self.negative, 0);
        let (low, high) = match self.negative == other.negative {
            true => (self.low.max(other.low), self.high.min(other.high)),
            false if self.allows(zero) && other.allows(zero) => (0, 0),
            false => return common.nothing(),
        };
        let allows_either_zero = self.allows_either_zero && other.allows_either_zero;
        Self { low, high, allows_either_zero, ..common }
    }

    /// Returns the allowed values, as ranges of encodings. There is one range, or two if the encoding
    /// of zero or of a NaN is not next to the others. Under `--abs-error` the other sign may have as
    /// many ranges again.
    pub fn ranges(&self) -> Vec<RangeInclusive<u128>> {
        let Self { grid, negative, low, high, band, .. } = *self;
        let Some(band) = band else { return encodings(grid, negative, low, high) };
        let (first, last) = band.side(negative).unwrap_or((low, high));
        let same_sign = encodings(grid, negative, low.min(first), high.max(last));
        // In fixed point the other sign's range starts at rank 1, because there is no second zero.
        let least = u128::from(!grid.is_float());
        let opposite =
            band.side(!negative).map(|(_, last)| encodings(grid, !negative, least, last));
        [same_sign, opposite.unwrap_or_default()].concat()
    }

    /// The first and the last encoding of each of [`Self::ranges`].
    pub(crate) fn range_ends(&self) -> impl Iterator<Item = u128> + use<> {
        self.ranges().into_iter().flat_map(|range| [*range.start(), *range.end()])
    }

    /// Whether `--abs-error` reaches zero, and so allows results of both signs.
    pub fn has_either_sign(&self) -> bool {
        self.band.is_some_and(|band| band.side(!self.negative).is_some())
    }

    /// Returns the absolute error of a `y` that only `--abs-error` allows.
    #[inline(always)]
    pub fn absolute_error(&self, y: u128) -> Option<f64> {
        (self.is_in_band(y) && !self.is_accurate(y)).then(|| {
            let (negative, rank) = self.grid.rank(y);
            distance(self.grid, self.exact, rank, negative != self.negative)
        })
    }

    /// Allows no rank above the one that `most` gives for its sign.
    pub(super) fn limit_to(&mut self, most: impl Fn(bool) -> u128) {
        let highest = most(self.negative);
        (self.low, self.high) = (self.low.min(highest), self.high.min(highest));
        self.band = self.band.and_then(|band| band.limited(most));
    }

    /// Compares `y` with the exact result. Returns `None` if either is special or was flushed, or
    /// if the exact result is beyond the largest number.
    #[inline]
    pub fn measure(&self, y: u128) -> Option<Measurement> {
        let (grid, negative) = (self.grid, self.negative);
        let (exact, position) = self.exact?;
        let (y_negative, rank) = grid.rank(y);
        if rank > grid.largest(y_negative)
            || position.round(Mode::Rup, false) > grid.largest(negative)
            || grid.flush && position.floor.min(rank) < grid.smallest_normal()
        {
            return None;
        }
        // `fraction` is the exact result's distance above the rank `position.floor`, in ulps.
        let fraction = (position.fraction >> 1) as i64 as f64 / (1u64 << 63) as f64;
        let opposite = y_negative != negative && rank != 0;
        let (error_ulp, nearest) = match rank.wrapping_sub(position.floor) {
            step @ (0 | 1) if !opposite => {
                let error = (f64::from(step as u8) - fraction).abs();
                (error, error <= 0.5)
            }
            _ => ((steps(grid, position.floor, rank, opposite) - fraction).abs(), false),
        };
        Some(Measurement { error_ulp, nearest, negative, exact, rank })
    }
}

/// Whether `y` encodes one of these ranks with this sign, and is not a flushed subnormal.
#[inline]
fn is_among(grid: &Grid, y: u128, negative: bool, ranks: RangeInclusive<u128>) -> bool {
    let (_, rank) = grid.rank(y);
    let is_flushed = grid.flush && grid.is_subnormal(rank);
    ranks.contains(&rank) && y == grid.encode(negative, rank) && !is_flushed
}

/// The encodings of the ranks from `low` to `high`, leaving out any that are flushed.
fn encodings(grid: &Grid, negative: bool, low: u128, high: u128) -> Vec<RangeInclusive<u128>> {
    if low == high {
        return vec![grid.encode(negative, low)..=grid.encode(negative, low)];
    }
    let (first, last) =
        (if grid.flush { grid.smallest_normal() } else { 1 }, grid.largest(negative));
    // Zero, the finite numbers and the infinity or NaN are encoded separately. The loop then joins
    // the parts whose encodings are adjacent.
    let parts = [(low, 0), (low.max(first), high.min(last)), (low.max(last + 1), high)];
    let mut ranges: Vec<RangeInclusive<u128>> = Vec::new();
    for (from, to) in parts.into_iter().filter(|(from, to)| from <= to) {
        let (from, to) = (grid.encode(negative, from), grid.encode(negative, to));
        match ranges.last_mut() {
            Some(range) if range.end() + 1 == from && from <= to => *range = *range.start()..=to,
            _ => ranges.push(from.min(to)..=from.max(to)),
        }
    }
    ranges
}

/// Returns how far a rank is from the exact result, or from zero if there is none. `opposite` says
/// that the two have different signs.
fn distance(grid: &Grid, exact: Option<(ExactReal, Position)>, rank: u128, opposite: bool) -> f64 {
    let (integer, scale) = grid.scaled(rank);
    let magnitude = libm::scalbn(integer as f64, scale);
    match exact {
        None => magnitude,
        Some((exact, _)) if opposite => magnitude + exact.to_double(),
        Some((exact, _)) if rank == 0 => exact.to_double(),
        // Close numbers are subtracted as integers, because doubles would lose their difference.
        Some((exact, _)) => {
            let y = ExactReal::dyadic(integer, scale);
            let top = y.exponent.max(exact.exponent);
            let [a, b] = [y, exact].map(|real| {
                real.significand.checked_shr((top - real.exponent) as u32).unwrap_or(0)
            });
            libm::scalbn(a.abs_diff(b) as f64, top - 127)
        }
    }
}

/// Returns the signed distance from rank `from` to rank `to`, in ulps of `from`. `opposite` says
/// that the two have different signs.
fn steps(grid: &Grid, from: u128, to: u128, opposite: bool) -> f64 {
    let ((from, from_scale), (to, to_scale)) = (grid.scaled(from), grid.scaled(to));
    let (from, to) = (from as i128, if opposite { -(to as i128) } else { to as i128 });
    match to_scale - from_scale {
        // Close numbers are subtracted as integers, in quarters of an ulp, because doubles would
        // lose their difference.
        apart @ -2..=2 => ((to << (apart + 2)) - (from << 2)) as f64 / 4.0,
        apart => to as f64 * 2f64.powi(apart.min(512)) - from as f64,
    }
}
