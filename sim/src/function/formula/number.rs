//! Defines the value of one step of a formula, and the arithmetic on such values.
//!
//! A finite value keeps a rational part (its *anchor*) and a rational multiple of π exactly, and
//! only the rest in an interval. Zeros, infinities and NaNs follow the rules of IEEE 754. An
//! operation returns `None` where the interval is too wide to show a sign that it needs.

use super::interval::BigInterval;
use super::pi::pi;
use crate::function::Signed;
use crate::number::Magnitude;
use dashu_int::ops::BitTest;
use dashu_ratio::RBig;
use std::cell::OnceCell;
use std::rc::Rc;

/// A product or a reciprocal turns an anchor of more bits than this into an interval.
const MOST_EXACT_BITS: usize = 1 << 15;

/// The number `anchor + half_turns · π + rest`. At least one part is not zero.
///
/// Keeping the anchor apart is what tells 1 - 2^-5000 from 1, and lets two such numbers be
/// subtracted, with only a few bits in `rest`.
pub struct Anchored {
    pub anchor: RBig,
    pub half_turns: RBig,
    pub rest: Option<BigInterval>,
    /// The precision of its intervals, in bits.
    pub bits: usize,
    /// A cache of the interval around the whole sum.
    hull: OnceCell<BigInterval>,
}

/// The value of one step of a formula. It carries the precision at which it is being worked out.
#[derive(Clone)]
pub enum Intermediate {
    /// A zero, an infinity or a NaN, and the precision in bits.
    Special(f64, usize),
    Finite(Rc<Anchored>),
}

/// Adds up intervals. `None` stands for an exact zero, both in the parts and in the result.
fn sum_of(parts: impl IntoIterator<Item = Option<BigInterval>>) -> Option<BigInterval> {
    parts.into_iter().flatten().reduce(|sum, part| &sum + &part)
}

impl Anchored {
    /// Returns an interval around a rational number, or `None` if it is zero.
    fn enclosed(&self, rational: &RBig) -> Option<BigInterval> {
        (!rational.is_zero()).then(|| BigInterval::of_rational(rational, self.bits))
    }

    /// Returns an interval around `half_turns · π + rest`, or `None` if both are zero.
    fn unanchored(&self) -> Option<BigInterval> {
        let angle = self.enclosed(&self.half_turns).map(|turns| &turns * pi(self.bits));
        sum_of([angle, self.rest.clone()])
    }

    /// Returns one interval that holds the sum of all three parts.
    pub fn hull(&self) -> &BigInterval {
        let sum = || sum_of([self.enclosed(&self.anchor), self.unanchored()]);
        self.hull.get_or_init(|| sum().expect("it has a part"))
    }

    /// Splits the number into its exact anchor and all else, the multiple of π included, if that is
    /// less than half of the anchor. Otherwise the anchor is zero and the rest is the whole number.
    pub fn split(&self) -> (RBig, Option<BigInterval>) {
        let (numerator, denominator) = (self.anchor.numerator(), self.anchor.denominator());
        let (numerator, denominator) = (numerator.bit_len(), denominator.bit_len());
        let rest = self.unanchored();
        // The difference of the bit lengths is log2|anchor| to within 1, so a rest that passes this
        // test is less than half of the anchor. `top` is the exponent of a bound on its magnitude.
        let is_small =
            |rest: &BigInterval| rest.top() < numerator as isize - denominator as isize - 2;
        match rest.as_ref().is_none_or(is_small) && numerator + denominator <= MOST_EXACT_BITS {
            true => (self.anchor.clone(), rest),
            false => (RBig::ZERO, Some(self.hull().clone())),
        }
    }

    /// Multiplies every part by a factor that is not zero.
    fn scaled(&self, factor: &RBig) -> Intermediate {
        let rest =
            self.rest.as_ref().map(|rest| rest * &BigInterval::of_rational(factor, self.bits));
        Intermediate::new(&self.anchor * factor, &self.half_turns * factor, rest, self.bits)
    }

    /// Multiplies two numbers as (a + u)(b + v) = ab + (av + bu + uv), where the product of the
    /// anchors a and b stays exact.
    fn product(&self, other: &Self) -> Intermediate {
        let ((a, u), (b, v)) = (self.split(), other.split());
        match (&u, &v) {
            (None, Some(_)) => other.scaled(&a),
            (Some(_), None) => self.scaled(&b),
            // With no exact product to keep, one product of intervals is narrower than three.
            _ if a.is_zero() || b.is_zero() => Intermediate::within(self.hull() * other.hull()),
            _ => {
                let pairs = [(&self.enclosed(&a), &v), (&self.enclosed(&b), &u), (&u, &v)];
                let rest = sum_of(pairs.map(|(p, q)| Some(p.as_ref()? * q.as_ref()?)));
                Intermediate::new(a * b, RBig::ZERO, rest, self.bits)
            }
        }
    }

    /// Inverts the number as 1 / (a + u) = 1/a - u / (a (a + u)), where 1/a stays exact. Returns
    /// `None` if the number may be zero.
    fn reciprocal(&self) -> Option<Intermediate> {
        let (anchor, rest) = self.split();
        if anchor.is_zero() {
            return Some(Intermediate::within(self.hull().reciprocal()?));
        }
        let inverse = RBig::ONE / anchor;
        let change = match rest.zip(self.enclosed(&inverse)) {
            Some((rest, inverse)) => Some(-&(&(&rest * &inverse) * &self.hull().reciprocal()?)),
            None => None,
        };
        Some(Intermediate::new(inverse, RBig::ZERO, change, self.bits))
    }
}

impl Intermediate {
    /// Adds up the three parts. If all are zero, the value is +0.
    fn new(anchor: RBig, half_turns: RBig, rest: Option<BigInterval>, bits: usize) -> Self {
        let rest = rest.filter(|rest| !(rest.low.is_zero() && rest.high.is_zero()));
        match anchor.is_zero() && half_turns.is_zero() && rest.is_none() {
            true => Self::Special(0.0, bits),
            false => Self::Finite(Rc::new(Anchored {
                anchor,
                half_turns,
                rest,
                bits,
                hull: OnceCell::new(),
            })),
        }
    }

    /// Makes a value that has no exact part, and is only known to lie in `interval`.
    pub fn within(interval: BigInterval) -> Self {
        let bits = interval.bits;
        Self::new(RBig::ZERO, RBig::ZERO, Some(interval), bits)
    }

    /// Holds a decoded operand exactly, at `bits` of precision.
    pub fn of_operand((negative, magnitude): Signed, bits: usize) -> Self {
        let magnitude = match magnitude {
            Magnitude::Zero => Self::Special(0.0, bits),
            Magnitude::Infinite => Self::Special(f64::INFINITY, bits),
            Magnitude::Nan { .. } => Self::Special(f64::NAN, bits),
            Magnitude::Finite { integer, scale } => {
                let exact = RBig::from(2).pow(scale as isize) * RBig::from(integer);
                Self::new(exact, RBig::ZERO, None, bits)
            }
        };
        if negative { magnitude.negated() } else { magnitude }
    }

    pub fn bits(&self) -> usize {
        match self {
            Self::Special(_, bits) => *bits,
            Self::Finite(number) => number.bits,
        }
    }

    /// Makes a constant with the precision of `self`, as the next three methods do too.
    pub fn rational(&self, number: RBig) -> Self {
        Self::new(number, RBig::ZERO, None, self.bits())
    }

    pub fn whole(&self, number: isize) -> Self {
        self.rational(number.into())
    }

    pub fn pi(&self) -> Self {
        Self::new(RBig::ZERO, RBig::ONE, None, self.bits())
    }

    pub fn special(&self, special: f64) -> Self {
        Self::Special(special, self.bits())
    }

    /// Returns the value, if it is known to be rational and not zero.
    pub fn as_rational(&self) -> Option<&RBig> {
        let Self::Finite(number) = self else { return None };
        (number.rest.is_none() && number.half_turns.is_zero()).then_some(&number.anchor)
    }

    /// Returns the value divided by π, if that is known to be rational and not zero.
    pub fn as_half_turns(&self) -> Option<&RBig> {
        let Self::Finite(number) = self else { return None };
        (number.rest.is_none() && number.anchor.is_zero()).then_some(&number.half_turns)
    }

    pub fn is_nan(&self) -> bool {
        matches!(self, Self::Special(special, _) if special.is_nan())
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Special(0.0, _))
    }

    pub fn is_infinite(&self) -> bool {
        matches!(self, Self::Special(special, _) if special.is_infinite())
    }

    /// Whether it is a zero, an infinity or a NaN.
    pub fn is_special(&self) -> bool {
        matches!(self, Self::Special(..))
    }

    /// Returns the sign bit, or `None` if the value may be on either side of zero.
    pub fn is_negative(&self) -> Option<bool> {
        match self {
            Self::Special(special, _) => Some(special.is_sign_negative()),
            Self::Finite(number) => number.hull().is_negative(),
        }
    }

    /// Whether the magnitude is surely above `limit`.
    pub fn is_beyond(&self, limit: f64) -> bool {
        let (low, high) = self.doubles();
        low > limit || high < -limit
    }

    /// Returns a lower and an upper bound on the value.
    pub fn doubles(&self) -> (f64, f64) {
        match self {
            Self::Special(special, _) => (*special, *special),
            Self::Finite(number) => number.hull().doubles(),
        }
    }

    /// Returns a double that gives the same result as this value when it is multiplied by a zero or
    /// an infinity.
    fn stand_in(&self) -> Option<f64> {
        match self {
            Self::Special(special, _) => Some(*special),
            Self::Finite(_) => self.is_negative().map(|negative| if negative { -1.0 } else { 1.0 }),
        }
    }

    pub fn negated(&self) -> Self {
        match self {
            Self::Special(special, _) => self.special(-special),
            Self::Finite(number) => {
                let Anchored { anchor, half_turns, rest, bits, .. } = &**number;
                Self::new(-anchor, -half_turns, rest.as_ref().map(|rest| -rest), *bits)
            }
        }
    }

    pub fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Special(a, _), Self::Special(b, _)) => self.special(a + b),
            (Self::Special(0.0, _), value) | (value, Self::Special(0.0, _)) => value.clone(),
            (special @ Self::Special(..), _) | (_, special @ Self::Special(..)) => special.clone(),
            (Self::Finite(a), Self::Finite(b)) => {
                let rest = sum_of([a.rest.clone(), b.rest.clone()]);
                Self::new(&a.anchor + &b.anchor, &a.half_turns + &b.half_turns, rest, a.bits)
            }
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    pub fn times(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Finite(a), Self::Finite(b)) => Some(a.product(b)),
            _ if self.is_nan() || other.is_nan() => Some(self.special(f64::NAN)),
            _ => Some(self.special(self.stand_in()? * other.stand_in()?)),
        }
    }

    /// Multiplies `count` copies of the number together. `count` is at least 1.
    pub fn whole_power(&self, count: usize) -> Option<Self> {
        match count {
            1 => Some(self.clone()),
            _ if count % 2 == 1 => self.whole_power(count - 1)?.times(self),
            _ => self.times(self)?.whole_power(count / 2),
        }
    }

    /// Divides by `other`. The quotient of two rational multiples of π is exact. Returns `None` if
    /// a sign that is needed is not known.
    pub fn over(&self, other: &Self) -> Option<Self> {
        match (self.as_half_turns().zip(other.as_half_turns()), other) {
            _ if self.is_nan() => Some(self.clone()),
            (Some((a, b)), _) => Some(self.rational(a / b)),
            (None, Self::Special(special, _)) => self.times(&self.special(1.0 / special)),
            (None, Self::Finite(divisor)) => self.times(&divisor.reciprocal()?),
        }
    }

    /// Returns the greatest whole number that is not above the value. A zero keeps its sign.
    pub fn floor(&self) -> Option<Self> {
        let Self::Finite(number) = self else { return Some(self.clone()) };
        // The floor is the nearest whole number or the one below, as the sign of the offset shows.
        let exactly = || {
            let inexact = number.unanchored().map(|rest| rest.low.coarsely(number.bits as isize));
            let nearest = (&number.anchor + inexact.unwrap_or(Some(RBig::ZERO))?).round();
            let offset = self.minus(&self.rational(nearest.clone().into()));
            let ((low, high), is_below) = (offset.doubles(), offset.is_negative()?);
            (low > -1.0 && high < 1.0).then(|| self.rational((nearest - u8::from(is_below)).into()))
        };
        // Far from zero, it may be enough to know that the floor is within 1 of the value.
        let roughly = || self.plus(&Self::within(BigInterval::around_zero(0, number.bits)));
        exactly().or_else(|| self.is_beyond(2.0).then(roughly))
    }

    /// Returns the larger value, or a NaN if either is one. +0 counts as larger than -0.
    pub fn max(&self, other: &Self) -> Self {
        let is_less = match (self, other) {
            _ if self.is_nan() || other.is_nan() => return self.special(f64::NAN),
            (Self::Special(a, _), Self::Special(b, _)) => Some(a.total_cmp(b).is_lt()),
            _ => self.minus(other).is_negative(),
        };
        match (is_less, self, other) {
            (Some(is_less), ..) => if is_less { other } else { self }.clone(),
            // The order is not known, so the result is an interval that covers both, widened by a
            // relative error of 2^-bits.
            (None, Self::Finite(a), Self::Finite(b)) => {
                Self::within(a.hull().clone().hull(b.hull().clone()).widened(-(a.bits as isize)))
            }
            // One operand is zero and the other's interval holds zero, so that holds the maximum.
            (None, number @ Self::Finite(_), _) | (None, _, number) => number.clone(),
        }
    }
}
