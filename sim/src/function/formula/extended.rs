//! Extends the range of a formula's values to numbers such as e^(10^30), which no interval of
//! floats can hold, and keeps a tail such as that of 1 - e^(-10^30) apart from its limit.
//!
//! Such a value is also known as `near + factor · e^exponent`. Sums, products, powers and
//! logarithms work on those parts, so exp(x) / (1 + exp(x)) and log(cosh(x)) have narrow intervals
//! at any x. Where the parts decide nothing, an operation falls back on the plain intervals.

use super::interval::BigInterval;
use super::number::Intermediate;
use super::power::power;
use super::primitive::{exp, log};
use std::cmp::Ordering;

/// A power of e is kept as a tail once its exponent is beyond ±this. Up to there, the highest
/// precision can follow any cancellation with a number near 1.
const LEAST_TAIL_EXPONENT: f64 = 2048.0;
/// A power of an ordinary number is looked at for a tail only if its exponent is beyond ±this.
const LEAST_STEEP_POWER: f64 = 4096.0;

/// The number `factor · e^exponent`. The factor is finite and not zero.
#[derive(Clone)]
struct Tail {
    factor: Intermediate,
    exponent: Intermediate,
}

/// The value of one step of a formula, however large or small it is.
#[derive(Clone)]
pub struct WithTail {
    /// The whole value. If it has a tail, its interval may reach to zero or to infinity.
    pub value: Intermediate,
    /// The same value as a finite number and a tail, which add up to it.
    parts: Option<(Intermediate, Tail)>,
}

impl Tail {
    fn value(&self) -> Option<Intermediate> {
        self.factor.times(&exp(&self.exponent)?)
    }

    /// Returns the factor that gives this number beside another exponent.
    fn factor_at(&self, exponent: &Intermediate) -> Option<Intermediate> {
        Self { exponent: self.exponent.minus(exponent), ..self.clone() }.value()
    }

    /// Adds two tails, at the exponent of the larger.
    fn plus(&self, other: &Self) -> Option<Self> {
        let is_less = self.exponent.minus(&other.exponent).is_negative() == Some(true);
        let (larger, smaller) = if is_less { (other, self) } else { (self, other) };
        let factor = larger.factor.plus(&smaller.factor_at(&larger.exponent)?);
        Some(Self { factor, ..larger.clone() })
    }

    fn scaled(&self, factor: &Intermediate) -> Option<Self> {
        Some(Self { factor: self.factor.times(factor)?, ..self.clone() })
    }
}

impl From<Intermediate> for WithTail {
    fn from(value: Intermediate) -> Self {
        Self { value, parts: None }
    }
}

impl WithTail {
    /// Adds up a number and some tails. A tail whose exponent is ordinary joins the number.
    fn sum(mut near: Intermediate, tails: impl IntoIterator<Item = Tail>) -> Option<Self> {
        let mut sum: Option<Tail> = None;
        for tail in tails.into_iter().filter(|tail| !tail.factor.is_zero()) {
            if tail.factor.is_special() || !tail.exponent.is_beyond(LEAST_TAIL_EXPONENT) {
                near = near.plus(&tail.value()?);
            } else {
                let total = sum.map_or(Some(tail.clone()), |sum| sum.plus(&tail))?;
                sum = Some(total).filter(|total| !total.factor.is_zero());
            }
        }
        let Some(tail) = sum else { return Some(near.into()) };
        Some(Self { value: near.plus(&tail.value()?), parts: Some((near, tail)) })
    }

    fn of_tail(tail: Tail) -> Option<Self> {
        Self::sum(tail.factor.whole(0), [tail])
    }

    fn near(&self) -> &Intermediate {
        self.parts.as_ref().map_or(&self.value, |(near, _)| near)
    }

    fn tail(&self) -> Option<&Tail> {
        self.parts.as_ref().map(|(_, tail)| tail)
    }

    /// Returns the whole value as one tail, unless its tail is only a small change to a number.
    fn as_tail(&self) -> Option<Tail> {
        let (near, tail) = self.parts.as_ref()?;
        if near.is_zero() {
            return Some(tail.clone());
        }
        let near = Tail { factor: near.clone(), exponent: near.whole(0) };
        tail.plus(&near).filter(|_| tail.exponent.is_negative() == Some(false))
    }

    /// Whether an operation on the two should go by their parts.
    fn meets_by_parts(&self, other: &Self) -> bool {
        (self.parts.is_some() || other.parts.is_some())
            && !(self.value.is_special() || other.value.is_special())
    }

    pub fn negated(&self) -> Self {
        let negated = |(near, tail): &(Intermediate, Tail)| {
            (near.negated(), Tail { factor: tail.factor.negated(), ..tail.clone() })
        };
        Self { value: self.value.negated(), parts: self.parts.as_ref().map(negated) }
    }

    pub fn plus(&self, other: &Self) -> Self {
        let by_parts = || {
            let tails = self.tail().into_iter().chain(other.tail()).cloned();
            Self::sum(self.near().plus(other.near()), tails)
        };
        match (self.value.is_zero(), other.value.is_zero()) {
            (true, false) => other.clone(),
            (false, true) => self.clone(),
            _ => (self.meets_by_parts(other).then(by_parts).flatten())
                .unwrap_or_else(|| self.value.plus(&other.value).into()),
        }
    }

    /// Multiplies two numbers as (m + s)(n + t) = mn + ns + mt + st, where s and t are the tails.
    pub fn times(&self, other: &Self) -> Option<Self> {
        let by_parts = || {
            let mut tails = Vec::new();
            for (tail, near) in [(self.tail(), other.near()), (other.tail(), self.near())] {
                tails.extend(tail.map(|tail| tail.scaled(near)));
            }
            tails.extend(self.tail().zip(other.tail()).map(|(s, t)| {
                Tail { exponent: s.exponent.plus(&t.exponent), ..s.clone() }.scaled(&t.factor)
            }));
            let tails: Option<Vec<_>> = tails.into_iter().collect();
            Self::sum(self.near().times(other.near())?, tails?)
        };
        (self.meets_by_parts(other).then(by_parts).flatten())
            .or_else(|| self.value.times(&other.value).map(Self::from))
    }

    /// Inverts a number that has a tail. For a small one, 1 / (n + t) = 1/n - t / (n (n + t)).
    fn reciprocal(&self) -> Option<Self> {
        let ((near, tail), one) = (self.parts.as_ref()?, self.value.whole(1));
        if let Some(Tail { factor, exponent }) = self.as_tail() {
            return Self::of_tail(Tail {
                factor: one.over(&factor)?,
                exponent: exponent.negated(),
            });
        }
        let inverse = one.over(near)?;
        let change = tail.scaled(&inverse.over(&self.value)?.negated())?;
        Self::sum(inverse, [change])
    }

    pub fn over(&self, other: &Self) -> Option<Self> {
        let by_parts = || match other.parts {
            Some(_) => self.times(&other.reciprocal()?),
            None => self.times(&other.value.whole(1).over(&other.value)?.into()),
        };
        (self.meets_by_parts(other).then(by_parts).flatten())
            .or_else(|| self.value.over(&other.value).map(Self::from))
    }

    pub fn exp(&self) -> Option<Self> {
        match self.value.is_special() {
            true => exp(&self.value).map(Self::from),
            false => {
                Self::of_tail(Tail { factor: self.value.whole(1), exponent: self.value.clone() })
            }
        }
    }

    /// Returns the natural logarithm. For a small tail, log(n + t) = log(n) + log1p(t/n).
    pub fn log(&self) -> Option<Self> {
        let by_parts = || {
            if let Some(Tail { factor, exponent }) = self.as_tail() {
                return Some(log(&factor)?.plus(&exponent).into());
            }
            let (near, tail) = self.parts.as_ref()?;
            let ratio = Self::of_tail(tail.scaled(&near.whole(1).over(near)?)?)?;
            Some(Self::from(log(near)?).plus(&ratio.nearly_itself()?))
        };
        by_parts().or_else(|| log(&self.value).map(Self::from))
    }

    pub fn power(&self, exponent: &Self) -> Option<Self> {
        let (x, y) = (&self.value, &exponent.value);
        let by_parts = || match self.as_tail() {
            _ if x.is_special() || y.is_special() => None,
            Some(Tail { factor, exponent }) => {
                let factor = Self::from(factor).power(&y.clone().into())?;
                factor.times(&Self::from(exponent.times(y)?).exp()?)
            }
            None if self.parts.is_some() && y.as_rational() == Some(&2.into()) => self.times(self),
            None if y.is_beyond(LEAST_STEEP_POWER) && x.is_negative() == Some(false) => {
                exponent.times(&self.log()?)?.exp()
            }
            None => None,
        };
        by_parts().or_else(|| power(x, y).map(Self::from))
    }

    /// Encloses f(t) for a value t that is only a tiny tail, and any f such as sin or log1p that is
    /// within t² of t. Returns `None` for any other value.
    pub fn nearly_itself(&self) -> Option<Self> {
        let Intermediate::Finite(number) = &self.value else { return None };
        let top = number.hull().top();
        (self.near().is_zero() && top < -8).then(|| self.widened(top))?
    }

    /// Allows for a relative error of 2^exponent.
    pub fn widened(&self, exponent: isize) -> Option<Self> {
        let error = Intermediate::within(BigInterval::around_zero(exponent, self.value.bits()));
        self.times(&self.value.whole(1).plus(&error).into())
    }

    /// Compares two numbers, of which neither is a NaN. The two zeros are equal. Returns `None` if
    /// the order is not known.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        if let (Intermediate::Special(a, _), Intermediate::Special(b, _)) =
            (&self.value, &other.value)
        {
            return a.partial_cmp(b);
        }
        Some(match self.plus(&other.negated()).value {
            difference if difference.is_zero() => Ordering::Equal,
            difference if difference.is_negative()? => Ordering::Less,
            _ => Ordering::Greater,
        })
    }

    /// Returns the larger value, or a NaN if either is one. +0 counts as larger than -0.
    pub fn max(&self, other: &Self) -> Self {
        let has_tail = self.parts.is_some() || other.parts.is_some();
        let has_nan = self.value.is_nan() || other.value.is_nan();
        match (has_tail && !has_nan).then(|| self.compare(other)).flatten() {
            Some(order) => if order.is_lt() { other } else { self }.clone(),
            None => self.value.max(&other.value).into(),
        }
    }
}
