//! Converts between a format's encodings and their values, and finds those that lie in a range.
//!
//! A magnitude is named by its *rank*: zero has rank 0, the smallest positive number rank 1, and so
//! on. So a float's rank is its encoding without the sign. A scale has no zero, so its rank is its
//! encoding plus one. An infinity or a NaN has a rank beyond the largest number's.

use super::{Exponents, Format, Specials, Subnormals};
use num_traits::ToPrimitive;
use quorad_tables::{Dyadic, Interval};
use std::ops::RangeInclusive;

/// Consecutive finite numbers of one format, and any infinity that comes next to them. It holds
/// either both of a float's zeros or neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub format: Format,
    /// The least and greatest finite rank of each sign, positive first.
    sides: [Option<(u128, u128)>; 2],
    /// Whether it holds the infinity of each sign.
    infinities: [bool; 2],
}

/// Some magnitudes of a span.
pub enum SpanPart {
    Zero,
    /// The numbers from the first rank to the second, none of which is read as zero.
    Ranks([u128; 2]),
    Infinity,
}

impl Format {
    /// The rank of the largest finite magnitude of a sign.
    pub(crate) fn largest_rank(self, negative: bool) -> u128 {
        let mask = self.mask();
        match (self, negative) {
            (_, true) if !self.is_signed() => 0,
            (Self::Float(float), _) => float.largest() + self.least_rank(),
            (Self::Fixed(fixed), _) if fixed.signed => mask / 2 + u128::from(negative),
            (Self::Fixed(_), _) => mask,
        }
    }

    /// The rank whose encoding has no bit set.
    pub(crate) fn least_rank(self) -> u128 {
        self.is_scale().into()
    }

    /// The least rank that a unit does not read as zero.
    pub(super) fn least_nonzero_rank(self, subnormals: Subnormals) -> u128 {
        match (self, subnormals) {
            (Self::Float(float), Subnormals::Flush) => 1 << float.fraction_bits,
            _ => 1,
        }
    }

    /// A mask with a one for each bit of an encoding.
    pub fn mask(self) -> u128 {
        u128::MAX >> (128 - self.width())
    }

    /// The magnitude of a finite rank.
    pub fn magnitude(self, rank: u128) -> Dyadic {
        let lsb = self.exponents(Subnormals::Keep).low;
        let Self::Float(float) = self else { return Dyadic::new(rank, lsb) };
        // The subnormals and the first normal binade have the same spacing, so both count as 0.
        let binade = (rank >> float.fraction_bits).saturating_sub(1);
        Dyadic::new(rank - (binade << float.fraction_bits), lsb + binade as i32)
    }

    /// Returns the rank at or below a magnitude, or `None` if that is beyond the format's last
    /// binade.
    pub fn rank_of(self, magnitude: &Dyadic) -> Option<u128> {
        let Exponents { low: lsb, high } = self.exponents(Subnormals::Keep);
        let exponent = magnitude.floor_log2().unwrap_or(lsb);
        let (binade, fraction_bits) = match self {
            _ if exponent > high => return None,
            Self::Float(float) => ((exponent - float.min_exponent()).max(0), float.fraction_bits),
            Self::Fixed(_) => (0, 0),
        };
        let units = magnitude.floor_to(lsb + binade).units(lsb + binade).to_u128()?;
        Some(units + ((binade as u128) << fraction_bits))
    }

    /// The sign and rank of an encoding. Bits above the format's are ignored.
    pub fn decode(self, bits: u128) -> (bool, u128) {
        let negative = self.is_signed() && bits >> (self.width() - 1) & 1 == 1;
        match self {
            Self::Float(float)
                if float.specials == Specials::NanAtMinusZero
                    && bits & self.mask() == float.nan() =>
            {
                (negative, float.largest() + 1)
            }
            Self::Float(_) => {
                (negative, (bits & self.mask() >> u32::from(self.is_signed())) + self.least_rank())
            }
            Self::Fixed(_) if negative => (true, bits.wrapping_neg() & self.mask()),
            Self::Fixed(_) => (false, bits & self.mask()),
        }
    }

    /// The encoding of a sign and a rank, if the format has that finite number. A format with
    /// one zero gives it for either sign.
    pub fn encode(self, negative: bool, rank: u128) -> Option<u128> {
        (self.least_rank()..=self.largest_rank(negative)).contains(&rank).then(|| match self {
            Self::Float(float) => {
                let has_sign = negative && (rank > 0 || float.has_minus_zero());
                (rank - self.least_rank()) | u128::from(has_sign) << (self.width() - 1)
            }
            Self::Fixed(_) if negative => rank.wrapping_neg() & self.mask(),
            Self::Fixed(_) => rank,
        })
    }
}

impl Span {
    /// The numbers from `low` to `high`, without `high` itself unless `is_closed`. `None` stands for
    /// minus infinity as the first, and for infinity as the second.
    pub fn new(
        format: Format,
        low: Option<&Dyadic>,
        high: Option<&Dyadic>,
        is_closed: bool,
    ) -> Self {
        let infinities = [high.is_none() && is_closed, low.is_none()]
            .map(|is_unbounded| is_unbounded && format.has_infinity());
        // A missing bound is replaced by a number beyond all those of the format.
        let past_largest = Dyadic::pow2(format.exponents(Subnormals::Keep).high + 2);
        let (low, high) =
            (low.map_or(-&past_largest, Dyadic::clone), high.map_or(past_largest, Dyadic::clone));
        // Gives the greatest rank of a sign whose magnitude is below `limit`, or at most `limit` if
        // `closed`.
        let last_rank = |negative, limit: &Dyadic, closed: bool| {
            let largest = format.largest_rank(negative);
            match format.rank_of(&limit.abs()).filter(|&rank| rank <= largest) {
                _ if limit.is_negative() => None,
                Some(rank) if !closed && format.magnitude(rank) == *limit => rank.checked_sub(1),
                rank => Some(rank.unwrap_or(largest)),
            }
        };
        // Gives the ranks in range for one sign. `inner` and `outer` are the lower and the upper
        // bound on the magnitude. For negative numbers `inner` comes from `high`, so it is the end
        // that may be open.
        let side = |negative: bool, inner: &Dyadic, outer: &Dyadic| {
            let least = format.least_rank().max((negative && !format.has_minus_zero()).into());
            let excluded = last_rank(negative, inner, negative && !is_closed);
            let first = excluded.map_or(Some(least), |rank| rank.checked_add(1))?;
            Some((first, last_rank(negative, outer, negative || is_closed)?))
                .filter(|(first, last)| first <= last)
        };
        Self { format, sides: [side(false, &low, &high), side(true, &-&high, &-&low)], infinities }
    }

    /// For each sign that the span has, gives whether that sign is negative and the finite ranks.
    pub fn sides(&self) -> impl Iterator<Item = (bool, RangeInclusive<u128>)> + Clone + use<> {
        let sides = [false, true].into_iter().zip(self.sides);
        sides.filter_map(|(negative, side)| side.map(|(first, last)| (negative, first..=last)))
    }

    /// Its zeros, its other finite numbers and its infinities as a unit reads them, each with a flag
    /// that is set if they are negative.
    pub fn parts(self, subnormals: Subnormals) -> impl Iterator<Item = (bool, SpanPart)> {
        let smallest = self.format.least_nonzero_rank(subnormals);
        self.sides().flat_map(move |(negative, ranks)| {
            let (first, last) = ranks.into_inner();
            let parts = [
                (first < smallest).then_some(SpanPart::Zero),
                (last >= smallest).then_some(SpanPart::Ranks([first.max(smallest), last])),
                self.infinities[usize::from(negative)].then_some(SpanPart::Infinity),
            ];
            parts.into_iter().flatten().map(move |part| (negative, part))
        })
    }

    pub fn has_infinity(&self) -> bool {
        self.infinities.contains(&true)
    }

    /// Whether the number with this encoding is in the span.
    pub fn contains(&self, bits: u128) -> bool {
        self.encodings().any(|run| run.contains(&(bits & self.format.mask())))
    }

    /// For each sign that the span has, gives the run of encodings.
    pub fn encodings(&self) -> impl Iterator<Item = RangeInclusive<u128>> + use<> {
        let Self { format, infinities, .. } = *self;
        self.sides().filter_map(move |(negative, ranks)| {
            let [a, b] = [ranks.start(), ranks.end()].map(|&rank| format.encode(negative, rank));
            // An infinity's encoding follows that of the largest number.
            Some(a?.min(b?)..=a?.max(b?) + u128::from(infinities[usize::from(negative)]))
        })
    }

    /// Returns the interval from its least finite number to its greatest, or `None` if it has none.
    pub fn values(&self) -> Option<Interval> {
        let side = |(negative, ranks): (bool, RangeInclusive<u128>)| {
            let [first, last] =
                [ranks.start(), ranks.end()].map(|&rank| self.format.magnitude(rank));
            if negative { Interval::new(-last, -first) } else { Interval::new(first, last) }
        };
        self.sides().map(side).reduce(|a, b| a.hull(&b))
    }
}
