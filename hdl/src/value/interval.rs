//! Does arithmetic on open intervals, with the zeros, infinities and NaN of IEEE 754.
//!
//! An inexact value is never at an end of its interval, which tells tanh(100) from 1 at any
//! precision. The closed intervals of `quorad_tables` cannot do that, and hold no special values.
//!
//! An operation returns `None` if its intervals are too wide, as when a divisor may be zero.

use super::ends::{Bounds, IntervalEnd, exact_bounds, negated_bounds};
use Enclosed::{Special, Within};
use std::cmp::Ordering;

/// What is known of one value.
#[derive(Clone, PartialEq)]
pub enum Enclosed<N> {
    /// A zero, an infinity or a NaN.
    Special(f64),
    /// A finite number. It equals the two bounds if they are equal, and is otherwise strictly
    /// between them.
    Within(Bounds<N>),
}

/// Bounds the product or quotient of one end of each operand. It calls `finite` if both ends are
/// finite and nonzero. Otherwise it calls `limit`, with ±1 in place of an end that is finite and
/// nonzero.
fn combine_ends<N: IntervalEnd>(
    a: &N,
    b: &N,
    limit: fn(f64, f64) -> f64,
    finite: impl Fn(&N, &N) -> Bounds<N>,
) -> Bounds<N> {
    let sign = |end: &N| if *end < N::from(0.0) { -1.0 } else { 1.0 };
    match (a.as_special(), b.as_special()) {
        (None, None) => finite(a, b),
        (x, y) => exact_bounds(limit(x.unwrap_or_else(|| sign(a)), y.unwrap_or_else(|| sign(b)))),
    }
}

impl<N: IntervalEnd> Enclosed<N> {
    pub fn exactly(value: f64) -> Self {
        if value == 0.0 || !value.is_finite() {
            Special(value)
        } else {
            Within(exact_bounds(value))
        }
    }

    /// Makes an enclosure from bounds. Equal bounds that are zero or infinite make a special value.
    pub fn from_bounds(bounds: Bounds<N>) -> Self {
        match bounds[0].as_special() {
            Some(special) if bounds[0] == bounds[1] => Special(special),
            _ => Within(bounds),
        }
    }

    /// Returns the value as a double, if it is known to be exactly that double.
    pub fn point(&self) -> Option<f64> {
        match self {
            Special(special) => Some(*special),
            Within([low, high]) => low.as_double().filter(|_| low == high),
        }
    }

    /// Returns the bounds of any value but a NaN.
    pub fn bounds(&self) -> Bounds<N> {
        match self {
            Special(special) => exact_bounds(*special),
            Within(bounds) => bounds.clone(),
        }
    }

    pub fn is_nan(&self) -> bool {
        matches!(self, Special(special) if special.is_nan())
    }

    /// Returns ±1 for a finite nonzero value, and a special value as it is. Returns `None` if the
    /// bounds straddle zero, in which case the value may also be zero.
    pub fn sign(&self) -> Option<f64> {
        match self {
            Special(special) => Some(*special),
            Within([low, _]) if *low >= N::from(0.0) => Some(1.0),
            Within([_, high]) => (*high <= N::from(0.0)).then_some(-1.0),
        }
    }

    pub fn negated(&self) -> Self {
        match self {
            Special(special) => Special(-special),
            Within(bounds) => Within(negated_bounds(bounds)),
        }
    }

    pub fn abs(&self) -> Self {
        match self.sign() {
            Some(sign) if sign.is_sign_negative() => self.negated(),
            Some(_) => self.clone(),
            // The ends are open, so a lower end of 0 would leave out zero itself.
            None => self.hull(&self.negated()),
        }
    }

    /// Returns the smallest interval that holds both.
    fn hull(&self, other: &Self) -> Self {
        let ([low, high], [other_low, other_high]) = (self.bounds(), other.bounds());
        Within([low.smaller(other_low), high.larger(other_high)])
    }

    pub fn max(&self, other: &Self) -> Self {
        if self.is_nan() || other.is_nan() {
            return Special(f64::NAN);
        }
        if let (Special(a), Special(b)) = (self, other) {
            return Special(std::cmp::max_by(*a, *b, f64::total_cmp));
        }
        match (self.bounds(), other.bounds()) {
            ([low, _], [_, high]) if low >= high => self.clone(),
            ([_, high], [low, _]) if low >= high => other.clone(),
            // The intervals overlap. Their hull is looser than need be, but surely holds the result.
            _ => self.hull(other),
        }
    }

    /// Compares two values. The inner `None` means that one of them is a NaN.
    pub fn order(&self, other: &Self) -> Option<Option<Ordering>> {
        if self.is_nan() || other.is_nan() {
            return Some(None);
        }
        let ([low, high], [other_low, other_high]) = (self.bounds(), other.bounds());
        match (high <= other_low, low >= other_high) {
            (true, true) => Some(Some(Ordering::Equal)),
            (true, false) => Some(Some(Ordering::Less)),
            (false, true) => Some(Some(Ordering::Greater)),
            (false, false) => None,
        }
    }

    /// Encloses the integer at or below the value.
    pub fn floor(&self) -> Self {
        let Within([low, high]) = self else { return self.clone() };
        let whole = Self::from_bounds([low.floor(), low.floor()]);
        let [next, _] = whole.plus(&Self::exactly(1.0)).bounds();
        if low == high || *high <= next {
            return whole;
        }
        // The interval may hold an integer, so all that is known is that less than 1 is taken off.
        self.plus(&Within([-1.0, 0.0].map(N::from)))
    }

    pub fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Special(a), Special(b)) => Special(a + b),
            (Special(0.0), finite) | (finite, Special(0.0)) => finite.clone(),
            (Special(special), _) | (_, Special(special)) => Special(*special),
            (Within(a), Within(b)) => Self::from_bounds([0, 1].map(|end| {
                // An unbounded end stays unbounded, and must not be added as a number.
                let mut ends = [&a[end], &b[end]].into_iter();
                let infinite = ends.find(|bound| bound.as_special().is_some_and(f64::is_infinite));
                infinite.cloned().unwrap_or_else(|| a[end].sum(&b[end])[end].clone())
            })),
        }
    }

    /// Returns the [`Self::sign`] of both operands, or two NaNs if either is a NaN. If an operand
    /// is special, these decide the product or the quotient.
    fn signs(&self, other: &Self) -> Option<(f64, f64)> {
        let has_nan = self.is_nan() || other.is_nan();
        if has_nan { Some((f64::NAN, f64::NAN)) } else { self.sign().zip(other.sign()) }
    }

    pub fn times(&self, other: &Self) -> Option<Self> {
        let (Within(a), Within(b)) = (self, other) else {
            return self.signs(other).map(|(a, b)| Special(a * b));
        };
        let product = |a: &N, b: &N| combine_ends(a, b, |a, b| a * b, N::product);
        let zero = N::from(0.0);
        // If either sign is known, the problem is reduced to a positive `b`. The sign of each end
        // of `a` then says which end of `b` gives the extreme.
        match (self.sign(), other.sign()) {
            (_, Some(1.0)) => {
                let [low, _] = product(&a[0], &b[usize::from(a[0] < zero)]);
                let [_, high] = product(&a[1], &b[usize::from(a[1] > zero)]);
                Some(Self::from_bounds([low, high]))
            }
            (_, Some(_)) => self.negated().times(&other.negated()),
            (Some(_), None) => other.times(self),
            (None, None) => {
                let [_, most] = product(&self.abs().bounds()[1], &other.abs().bounds()[1]);
                Some(Within([most.negated(), most]))
            }
        }
    }

    pub fn divided_by(&self, divisor: &Self) -> Option<Self> {
        let (Within(a), Within(b)) = (self, divisor) else {
            return self.signs(divisor).map(|(a, b)| Special(a / b));
        };
        if divisor.sign()? < 0.0 {
            return self.negated().divided_by(&divisor.negated());
        }
        let quotient = |a, b| combine_ends(a, b, |a, b| a / b, N::quotient);
        let zero = N::from(0.0);
        let [low, _] = quotient(&a[0], &b[usize::from(a[0] >= zero)]);
        let [_, high] = quotient(&a[1], &b[usize::from(a[1] <= zero)]);
        Some(Self::from_bounds([low, high]))
    }

    pub fn sqrt(&self) -> Option<Self> {
        Some(match (self, self.sign()?) {
            (Within(bounds), 1.0) => {
                Self::from_bounds([0, 1].map(|end| match bounds[end].as_special() {
                    Some(_) => bounds[end].clone(),
                    None => bounds[end].square_root()[end].clone(),
                }))
            }
            // A special value has its own root, and a negative number gives sqrt(-1), a NaN.
            (_, sign) => Special(sign.sqrt()),
        })
    }
}
