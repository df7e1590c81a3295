//! Encloses the exact values that a part of a formula can take, as a few ranges. There are several
//! because the gaps matter: 1 + x keeps clear of 1 wherever x keeps clear of 0.

use super::extended::Extended::{self, Infinity};
use super::extended::MOST_EXPONENT;
use itertools::{Itertools, iproduct};
use quorad_tables::{Dyadic, Interval, Kernel};
use std::ops::Neg;

/// A set with more ranges than this has those of each sign joined into one.
const MOST_RANGES: usize = 12;
/// A value of more bits than this is never computed exactly. A product of four binary64 numbers, or
/// of two binary128 numbers, has no more.
const MOST_EXACT_BITS: u32 = 226;

/// A zero, an infinity, or the *ordinary* numbers from `lo` to `hi`, which are those that are
/// neither. So the range from 0 to infinity holds every positive number, but neither of its ends.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ValueRange {
    pub lo: Extended,
    pub hi: Extended,
}

impl ValueRange {
    pub fn new(lo: impl Into<Extended>, hi: impl Into<Extended>) -> Self {
        Self { lo: lo.into(), hi: hi.into() }
    }

    pub fn point(value: impl Into<Extended>) -> Self {
        let value = value.into();
        Self::new(&value, &value)
    }

    pub fn is_zero(&self) -> bool {
        self.lo.is_zero() && self.hi.is_zero()
    }

    pub fn is_infinite(&self) -> bool {
        self.lo == self.hi && self.lo.finite().is_none()
    }

    pub fn is_ordinary(&self) -> bool {
        !self.is_zero() && !self.is_infinite()
    }

    pub fn is_negative(&self) -> bool {
        self.lo.is_negative()
    }

    pub fn negated_if(&self, negate: bool) -> Self {
        if negate { Self::new(-&self.hi, -&self.lo) } else { self.clone() }
    }

    pub fn abs(&self) -> Self {
        self.negated_if(self.is_negative())
    }

    /// The range, and zero too if that is one of its ends.
    pub fn closed(self) -> Vec<Self> {
        let zero = (self.lo.is_zero() || self.hi.is_zero()).then(|| Self::point(0.0));
        zero.into_iter().chain([self]).collect()
    }

    /// The image of a range that is not negative under a rising function. `enclose` bounds the
    /// function of a positive number, and `limits` are its values at 0 and at infinity.
    pub fn image(&self, limits: [Extended; 2], enclose: impl Fn(&Dyadic) -> Interval) -> Self {
        let [lo, _] = self.lo.enclosed(limits.clone(), &enclose);
        let [_, hi] = self.hi.enclosed(limits, &enclose);
        Self { lo, hi }
    }

    /// The reciprocals of its magnitudes.
    pub fn recip(&self) -> Self {
        let Self { lo, hi } = self.abs();
        let ([least, _], [_, greatest]) = (hi.reciprocals(), lo.reciprocals());
        Self::new(least, greatest)
    }

    /// The square roots of its magnitudes.
    pub fn sqrt(&self) -> Self {
        self.abs().image([Extended::zero(), Infinity], |x| Interval::point(x.clone()).sqrt())
    }

    /// The products of two ranges. Zero times infinity is a NaN, and so gives none.
    pub fn times(&self, other: &Self) -> Option<Self> {
        let (a, b) = (self.abs(), other.abs());
        let magnitudes = match (a.is_infinite() || b.is_infinite(), a.is_zero() || b.is_zero()) {
            (true, true) => return None,
            (true, false) => Self::point(Infinity),
            (false, _) => Self::new(a.lo * b.lo, a.hi * b.hi),
        };
        Some(magnitudes.negated_if(self.is_negative() != other.is_negative()))
    }

    /// The sums of two ranges.
    pub fn plus(&self, other: &Self) -> Vec<Self> {
        if self.is_infinite() || other.is_infinite() {
            return [self, other]
                .into_iter()
                .filter(|range| range.is_infinite())
                .cloned()
                .collect();
        }
        let sum = Self::new(&self.lo + &other.lo, &self.hi + &other.hi);
        let may_cancel =
            self.is_ordinary() && other.is_ordinary() && self.is_negative() != other.is_negative();
        if may_cancel { sum.closed() } else { vec![sum] }
    }

    /// The powers of two that have these exponents.
    pub fn exp2(&self) -> Self {
        let Self { lo, hi } = self.abs();
        let most = Extended::pow2(MOST_EXPONENT.ilog2() as i32);
        let enclose = |x: &Dyadic| {
            let whole = x.floor_to(0);
            let power = Kernel::Exp2.at(&(x - &whole + Dyadic::one()));
            power.intersect(&Interval::integers(1, 2)).scaled(whole.to_f64() as i32)
        };
        let bounded = Self::new(lo.min(most.clone()), if hi > most { Infinity } else { hi });
        let magnitudes = if self.is_infinite() { self.abs() } else { bounded };
        let powers = magnitudes.image([Extended::pow2(0), Infinity], enclose);
        if self.is_negative() { powers.recip() } else { powers }
    }

    /// The binary logarithms of its magnitudes.
    pub fn log2(&self) -> Self {
        self.abs().image([-Infinity, Infinity], |x| {
            let exponent = x.floor_log2().expect("it is not zero");
            let fraction = match x.scaled(-exponent) {
                significand if significand == Dyadic::one() => Interval::zero(),
                significand => Kernel::Log2.at(&significand) - Interval::one(),
            };
            fraction.intersect(&Interval::integers(0, 1)) + Interval::integers(exponent, exponent)
        })
    }
}

impl From<Interval> for ValueRange {
    fn from(Interval { lo, hi }: Interval) -> Self {
        Self::new(lo, hi)
    }
}

/// Says of some numbers that each has at most `count` significant bits, and is a multiple of 2^lsb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digits {
    pub count: u32,
    pub lsb: i32,
}

impl Digits {
    /// The digits of any number that is a multiple of 2^lsb.
    pub fn down_to(lsb: i32) -> Self {
        Self { count: 4 * MOST_EXPONENT as u32, lsb }
    }

    /// The digits of a number that may be from either set.
    pub fn hull(self, other: Self) -> Self {
        Self { count: self.count.max(other.count), lsb: self.lsb.min(other.lsb) }
    }

    pub fn times(self, other: Self) -> Self {
        // A factor of one bit is a power of two, which adds no digit.
        let count = self.count + other.count - u32::from(self.count.min(other.count) == 1);
        Self { count, lsb: self.lsb + other.lsb }
    }

    /// The weight of the last bit of those numbers whose leading bit has this weight.
    pub fn lsb_at(self, exponent: i32) -> i32 {
        self.lsb.max(exponent + 1 - self.count as i32)
    }
}

/// Every value that a part of a formula can take.
#[derive(Clone, Debug, PartialEq)]
pub struct ValueSet {
    /// They are in order, and no two overlap. None has numbers of both signs.
    ranges: Vec<ValueRange>,
    /// This is `None` if a value may have no last bit, as a square root may.
    pub digits: Option<Digits>,
    pub may_be_nan: bool,
    /// If this is not set, a zero among the values may be -0.
    pub has_only_plus_zero: bool,
}

impl ValueSet {
    /// The union of `ranges`. One that reaches across zero holds zero too.
    pub fn new(ranges: impl IntoIterator<Item = ValueRange>) -> Self {
        let split = |ValueRange { lo, hi }| match (lo.rounded_down(), hi.rounded_up()) {
            (lo, hi) if lo.is_negative() && hi > Extended::zero() => {
                [vec![ValueRange::new(lo, 0.0)], ValueRange::new(0.0, hi).closed()].concat()
            }
            (lo, hi) => vec![ValueRange { lo, hi }],
        };
        let ranges = ranges.into_iter().flat_map(split).sorted().dedup().collect_vec();
        let joined = |always: bool| {
            let mut joined: Vec<ValueRange> = Vec::new();
            for b in &ranges {
                let meets = |a: &&mut ValueRange| {
                    let are_alike =
                        a.is_ordinary() && b.is_ordinary() && a.is_negative() == b.is_negative();
                    are_alike && (always || b.lo <= a.hi)
                };
                match joined.last_mut().filter(meets) {
                    Some(a) => a.hi = (&a.hi).max(&b.hi).clone(),
                    None => joined.push(b.clone()),
                }
            }
            joined
        };
        let ranges = joined(joined(false).len() > MOST_RANGES);
        Self { ranges, digits: None, may_be_nan: false, has_only_plus_zero: false }
    }

    /// Records the digits of the values. Digits and ranges then each narrow the other, since no
    /// ordinary value is below 2^lsb, and none has a bit above the greatest.
    pub fn with_digits(self, digits: Option<Digits>) -> Self {
        // Zeros and infinities are as exact as a power of two.
        let digits = if self.has_ordinary() { digits } else { Some(Digits { count: 1, lsb: 0 }) };
        let is_modest = |digits: &Digits| digits.lsb.abs() < MOST_EXPONENT;
        let Some(digits) = digits.filter(is_modest) else { return Self { digits: None, ..self } };
        let lsb = self.least().floor_log2().map_or(digits.lsb, |least| digits.lsb_at(least));
        let set = self.with_magnitudes(&ValueRange::new(Extended::pow2(lsb), Infinity), true);
        let count = match set.greatest() {
            Infinity => Digits::down_to(lsb).count,
            greatest => greatest.floor_log2().map_or(1, |top| (top + 1 - lsb) as u32),
        };
        Self { digits: Some(Digits { count: count.min(digits.count), lsb }), ..set }
    }

    /// Says whether a value may be a NaN, and whether every zero is +0.
    pub fn with_specials(self, may_be_nan: bool, has_only_plus_zero: bool) -> Self {
        Self { may_be_nan, has_only_plus_zero, ..self }
    }

    /// The digits of a value that is short enough to be computed exactly.
    pub fn exact_digits(&self) -> Option<Digits> {
        self.digits.filter(|digits| digits.count <= MOST_EXACT_BITS)
    }

    pub fn ranges(&self) -> impl Iterator<Item = &ValueRange> + Clone {
        self.ranges.iter()
    }

    pub fn ordinary(&self) -> impl Iterator<Item = &ValueRange> + Clone {
        self.ranges().filter(|range| range.is_ordinary())
    }

    pub fn has_ordinary(&self) -> bool {
        self.ordinary().next().is_some()
    }

    pub fn has_zero(&self) -> bool {
        self.ranges().any(ValueRange::is_zero)
    }

    pub fn has_infinity(&self) -> bool {
        self.ranges().any(ValueRange::is_infinite)
    }

    pub fn has_negative(&self) -> bool {
        self.ranges().any(ValueRange::is_negative)
    }

    /// Whether its ordinary values are negative, if they all have one sign.
    pub fn sign(&self) -> Option<bool> {
        self.ordinary().map(ValueRange::is_negative).all_equal_value().ok()
    }

    /// The least magnitude of an ordinary value.
    pub fn least(&self) -> Extended {
        self.ordinary().map(|range| range.abs().lo).min().unwrap_or(Infinity)
    }

    /// The greatest magnitude of an ordinary value.
    pub fn greatest(&self) -> Extended {
        self.ordinary().map(|range| range.abs().hi).max().unwrap_or(Extended::zero())
    }

    /// The range from its least member to its greatest, unless it has none.
    pub fn hull(&self) -> Option<ValueRange> {
        Some(ValueRange::new(&self.ranges.first()?.lo, &self.ranges.last()?.hi))
    }

    /// The union of what `function` makes of each range.
    pub fn map<R: IntoIterator<Item = ValueRange>>(
        &self,
        function: impl Fn(&ValueRange) -> R,
    ) -> Self {
        Self::new(self.ranges().flat_map(function))
    }

    /// The union of what `function` makes of each pair of ranges.
    pub fn combine<R: IntoIterator<Item = ValueRange>>(
        &self,
        other: &Self,
        function: impl Fn(&ValueRange, &ValueRange) -> R,
    ) -> Self {
        Self::new(iproduct!(self.ranges(), other.ranges()).flat_map(|(a, b)| function(a, b)))
    }

    /// The products of its members with any of `factors`.
    pub fn times(&self, factors: impl Into<ValueRange>) -> Self {
        let factors = factors.into();
        self.map(|range| range.times(&factors))
    }

    pub fn union(&self, other: &Self) -> Self {
        // A set of special values alone has no digits to add.
        let digits = match (self.has_ordinary(), other.has_ordinary()) {
            (true, false) => self.digits,
            (false, true) => other.digits,
            _ => self.digits.zip(other.digits).map(|(a, b)| a.hull(b)),
        };
        Self::new(self.ranges().chain(other.ranges()).cloned()).with_digits(digits)
    }

    pub fn abs(&self) -> Self {
        let magnitudes = self.map(|range| [range.abs()]).with_digits(self.digits);
        Self { has_only_plus_zero: true, ..magnitudes }
    }

    /// Its members that lie in `bounds`, ends included.
    pub fn within(&self, bounds: &ValueRange) -> Self {
        self.map(|range| common(range, bounds)).with_digits(self.digits)
    }

    /// Its members whose magnitudes lie in `bounds`, and its zero if `keeps_zero` is set.
    pub fn with_magnitudes(&self, bounds: &ValueRange, keeps_zero: bool) -> Self {
        let kept = self.map(|range| match range.is_zero() {
            true => keeps_zero.then(|| range.clone()),
            false => common(range, &bounds.negated_if(range.is_negative())),
        });
        Self { ranges: kept.ranges, ..self.clone() }
    }
}

/// The part of `range` that lies in `bounds`, ends included.
fn common(range: &ValueRange, bounds: &ValueRange) -> Option<ValueRange> {
    let common = ValueRange::new((&range.lo).max(&bounds.lo), (&range.hi).min(&bounds.hi));
    (common.lo <= common.hi && common.is_ordinary() == range.is_ordinary()).then_some(common)
}

impl Neg for &ValueSet {
    type Output = ValueSet;

    fn neg(self) -> ValueSet {
        self.map(|range| [range.negated_if(true)]).with_digits(self.digits)
    }
}
