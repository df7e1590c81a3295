//! Interval arithmetic: each result contains every value that its operands could give.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use super::dyadic::Dyadic;

/// The fewest significant bits kept by the operations that cannot be exact.
const INEXACT_BITS: u32 = 96;
/// Those operations keep this many bits below an interval's width, so that they hardly widen it.
const BITS_BELOW_WIDTH: i32 = 16;

/// The closed interval from `lo` to `hi`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Interval {
    pub lo: Dyadic,
    pub hi: Dyadic,
}

impl Interval {
    /// # Panics
    /// If `lo` is above `hi`.
    pub fn new(lo: Dyadic, hi: Dyadic) -> Self {
        assert!(lo <= hi, "the interval from {lo:?} to {hi:?} is empty");
        Self { lo, hi }
    }

    pub fn point(value: Dyadic) -> Self {
        Self { lo: value.clone(), hi: value }
    }

    pub fn integers(low: i32, high: i32) -> Self {
        Self::of_units([low.into(), high.into()], 0)
    }

    /// The interval whose ends are these multiples of `2^lsb`.
    pub fn of_units([low, high]: [i64; 2], lsb: i32) -> Self {
        Self::new(Dyadic::new(low, lsb), Dyadic::new(high, lsb))
    }

    pub fn zero() -> Self {
        Self::point(Dyadic::zero())
    }

    pub fn one() -> Self {
        Self::point(Dyadic::one())
    }

    /// The interval between two values, given in either order.
    pub fn between(a: Dyadic, b: Dyadic) -> Self {
        if a <= b { Self { lo: a, hi: b } } else { Self { lo: b, hi: a } }
    }

    /// The squares of the members: tighter than `self * self` when zero is inside.
    pub fn square(&self) -> Self {
        let ends = Self::between(&self.lo * &self.lo, &self.hi * &self.hi);
        let straddles = self.lo.is_negative() && self.hi.is_positive();
        if straddles { Self { lo: Dyadic::zero(), ..ends } } else { ends }
    }

    /// The interval times `2^k`.
    pub fn scaled(&self, k: i32) -> Self {
        Self { lo: self.lo.scaled(k), hi: self.hi.scaled(k) }
    }

    /// The interval with each end moved outward by `radius`, or inward if that is negative.
    pub fn widened(&self, radius: &Dyadic) -> Self {
        Self::new(&self.lo - radius, &self.hi + radius)
    }

    pub fn width(&self) -> Dyadic {
        &self.hi - &self.lo
    }

    pub fn midpoint(&self) -> Dyadic {
        (&self.lo + &self.hi).scaled(-1)
    }

    /// The largest absolute value of a member.
    pub fn magnitude(&self) -> Dyadic {
        self.lo.abs().max(self.hi.abs())
    }

    /// The smallest interval that contains both.
    pub fn hull(&self, other: &Self) -> Self {
        Self { lo: (&self.lo).min(&other.lo).clone(), hi: (&self.hi).max(&other.hi).clone() }
    }

    /// The common part of two enclosures of one value.
    ///
    /// # Panics
    /// If they are disjoint, which shows one of them to be false.
    pub fn intersect(&self, other: &Self) -> Self {
        Self::new((&self.lo).max(&other.lo).clone(), (&self.hi).min(&other.hi).clone())
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.lo <= other.lo && other.hi <= self.hi
    }

    /// Whether `other` lies inside and touches neither end.
    pub fn strictly_contains(&self, other: &Self) -> bool {
        self.lo < other.lo && other.hi < self.hi
    }

    /// The reciprocals, rounded outward.
    ///
    /// # Panics
    /// If zero is a member.
    pub fn recip(&self) -> Self {
        self.recip_to(INEXACT_BITS)
    }

    /// Like [`Self::recip`], with at least this many significant bits.
    pub fn recip_to(&self, bits: u32) -> Self {
        assert!(self.lo.is_positive() || self.hi.is_negative(), "{self} contains zero");
        let (one, bits) = (Dyadic::one(), self.inexact_bits(bits));
        let (lo, hi) = one.div_bounds(&self.hi, bits);
        Self { lo, hi: if self.lo == self.hi { hi } else { one.div_ceil(&self.lo, bits) } }
    }

    /// The square roots, rounded outward.
    ///
    /// # Panics
    /// If a member is negative.
    pub fn sqrt(&self) -> Self {
        self.sqrt_to(INEXACT_BITS)
    }

    /// Like [`Self::sqrt`], with at least this many significant bits.
    pub fn sqrt_to(&self, bits: u32) -> Self {
        let bits = self.inexact_bits(bits);
        let (lo, hi) = self.lo.sqrt_bounds(bits);
        Self { lo, hi: if self.lo == self.hi { hi } else { self.hi.sqrt_bounds(bits).1 } }
    }

    /// How many significant bits an inexact operation on this interval keeps. A very narrow one,
    /// such as 1 plus the relative error of a binary128 result, needs more than `least`.
    fn inexact_bits(&self, least: u32) -> u32 {
        let sizes = self.hi.floor_log2().zip(self.width().floor_log2());
        let needed = sizes.map_or(0, |(end, width)| end - width + BITS_BELOW_WIDTH);
        needed.max(least as i32) as u32
    }

    /// A slightly wider interval whose ends have at most `significant_bits` bits each.
    pub fn rounded_out(&self, significant_bits: u32) -> Self {
        let lsb = |end: &Dyadic| end.floor_log2().unwrap_or(0) + 1 - significant_bits as i32;
        Self { lo: self.lo.floor_to(lsb(&self.lo)), hi: self.hi.ceil_to(lsb(&self.hi)) }
    }
}

impl From<Dyadic> for Interval {
    fn from(value: Dyadic) -> Self {
        Self::point(value)
    }
}

impl Add for &Interval {
    type Output = Interval;
    fn add(self, other: &Interval) -> Interval {
        Interval { lo: &self.lo + &other.lo, hi: &self.hi + &other.hi }
    }
}

impl Sub for &Interval {
    type Output = Interval;
    fn sub(self, other: &Interval) -> Interval {
        Interval { lo: &self.lo - &other.hi, hi: &self.hi - &other.lo }
    }
}

impl Mul for &Interval {
    type Output = Interval;
    fn mul(self, other: &Interval) -> Interval {
        // A factor that is never negative is the usual case, and needs only two products.
        if !other.lo.is_negative() {
            let lo = &self.lo * if self.lo.is_negative() { &other.hi } else { &other.lo };
            let hi = &self.hi * if self.hi.is_negative() { &other.lo } else { &other.hi };
            return Interval { lo, hi };
        }
        let times = |end: &Dyadic| Interval::between(end * &other.lo, end * &other.hi);
        times(&self.lo).hull(&times(&self.hi))
    }
}

impl Neg for &Interval {
    type Output = Interval;
    fn neg(self) -> Interval {
        Interval { lo: -&self.hi, hi: -&self.lo }
    }
}

owned_operators!(Interval);

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("[{}, {}]", self.lo, self.hi))
    }
}
