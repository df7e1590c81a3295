//! Algebra on open intervals, with the zeros, infinities and NaN of IEEE 754.
//!
//! That an inexact value is never at an end is what tells tanh(100) from 1, at any precision.
//! `None` means that the arithmetic is too short to tell, as when a divisor may be zero.

use super::arithmetic::{Arithmetic, Bounds};

/// Up to this power, a product is exact where its result is.
const MOST_PRODUCT_POWER: f64 = 256.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<N> {
    /// A zero, an infinity or a NaN.
    Special(f64),
    /// A finite number: these, if they are equal, and otherwise strictly between them.
    Within([N; 2]),
}

pub type Real<A> = Value<<A as Arithmetic>::Number>;

pub struct Intervals<A>(pub A);

impl<A: Arithmetic> Intervals<A> {
    pub fn exactly(value: f64) -> Real<A> {
        match value == 0.0 || !value.is_finite() {
            true => Value::Special(value),
            false => Value::Within([A::number(value), A::number(value)]),
        }
    }

    pub fn within(bounds: Bounds<A>) -> Real<A> {
        match Self::special(&bounds[0]) {
            Some(special) if bounds[0] == bounds[1] => Value::Special(special),
            _ => Value::Within(bounds),
        }
    }

    /// The number as a double, if it is one.
    pub fn double(number: &A::Number) -> Option<f64> {
        let [low, high] = A::doubles(number);
        (low == high).then_some(low + 0.0)
    }

    fn special(number: &A::Number) -> Option<f64> {
        Self::double(number).filter(|own| *own == 0.0 || own.is_infinite())
    }

    /// The value as a double, if it is one.
    pub fn point(value: &Real<A>) -> Option<f64> {
        match value {
            Value::Special(special) => Some(*special),
            Value::Within([low, high]) => Self::double(low).filter(|_| low == high),
        }
    }

    /// Of anything but a NaN.
    pub fn bounds(value: &Real<A>) -> Bounds<A> {
        match value {
            Value::Special(special) => [A::number(*special), A::number(*special)],
            Value::Within(bounds) => bounds.clone(),
        }
    }

    pub fn is_nan(value: &Real<A>) -> bool {
        matches!(value, Value::Special(special) if special.is_nan())
    }

    /// A double of the same sign, which is special if the value is. Bounds that straddle zero
    /// have none, and their value may be a zero.
    pub fn sign(value: &Real<A>) -> Option<f64> {
        match value {
            Value::Special(special) => Some(*special),
            Value::Within([low, _]) if *low >= A::number(0.0) => Some(1.0),
            Value::Within([_, high]) => (*high <= A::number(0.0)).then_some(-1.0),
        }
    }

    pub fn negate(value: &Real<A>) -> Real<A> {
        match value {
            Value::Special(special) => Value::Special(-special),
            Value::Within([low, high]) => Value::Within([A::negate(high), A::negate(low)]),
        }
    }

    pub fn abs(value: &Real<A>) -> Real<A> {
        match Self::sign(value) {
            Some(sign) if sign.is_sign_negative() => Self::negate(value),
            Some(_) => value.clone(),
            None => Self::hull(value, &Self::negate(value)),
        }
    }

    fn hull(a: &Real<A>, b: &Real<A>) -> Real<A> {
        let ([a, b], [c, d]) = (Self::bounds(a), Self::bounds(b));
        Value::Within([if a < c { a } else { c }, if b > d { b } else { d }])
    }

    pub fn max(a: &Real<A>, b: &Real<A>) -> Real<A> {
        if Self::is_nan(a) || Self::is_nan(b) {
            return Value::Special(f64::NAN);
        }
        if let (Value::Special(a), Value::Special(b)) = (a, b) {
            return Value::Special(std::cmp::max_by(*a, *b, f64::total_cmp));
        }
        match (Self::bounds(a), Self::bounds(b)) {
            ([low, _], [_, high]) if low >= high => a.clone(),
            ([_, high], [low, _]) if low >= high => b.clone(),
            _ => Self::hull(a, b),
        }
    }

    /// One end of a result, from one end of each operand. Either may be zero or infinite, and then
    /// `limit` gives the result from their signs.
    fn end(
        [a, b]: [&A::Number; 2],
        limit: fn(f64, f64) -> f64,
        finite: impl Fn(&A::Number, &A::Number) -> Bounds<A>,
    ) -> Bounds<A> {
        let sign = |own| if own < &A::number(0.0) { -1.0 } else { 1.0 };
        match (Self::special(a), Self::special(b)) {
            (None, None) => finite(a, b),
            (x, y) => {
                let limit = limit(x.unwrap_or_else(|| sign(a)), y.unwrap_or_else(|| sign(b)));
                [A::number(limit), A::number(limit)]
            }
        }
    }

    pub fn add(&self, a: &Real<A>, b: &Real<A>) -> Real<A> {
        match (a, b) {
            (Value::Special(a), Value::Special(b)) => Value::Special(a + b),
            (Value::Special(zero), other) | (other, Value::Special(zero)) if *zero == 0.0 => {
                other.clone()
            }
            (Value::Special(special), _) | (_, Value::Special(special)) => Value::Special(*special),
            (Value::Within(a), Value::Within(b)) => Self::within([0, 1].map(|end| {
                let mut ends = [&a[end], &b[end]].into_iter();
                let infinite = ends.find(|own| Self::special(own).is_some_and(f64::is_infinite));
                infinite.cloned().unwrap_or_else(|| self.0.add(&a[end], &b[end])[end].clone())
            })),
        }
    }

    /// A product or a quotient, one of whose operands is special.
    fn of_signs(a: &Real<A>, b: &Real<A>, operation: fn(f64, f64) -> f64) -> Option<Real<A>> {
        let has_nan = Self::is_nan(a) || Self::is_nan(b);
        Some(Value::Special(if has_nan {
            f64::NAN
        } else {
            operation(Self::sign(a)?, Self::sign(b)?)
        }))
    }

    pub fn multiply(&self, a: &Real<A>, b: &Real<A>) -> Option<Real<A>> {
        let (Value::Within(x), Value::Within(y)) = (a, b) else {
            return Self::of_signs(a, b, |a, b| a * b);
        };
        let end = |x, y| Self::end([x, y], |x, y| x * y, |x, y| self.0.multiply(x, y));
        let zero = A::number(0.0);
        match (Self::sign(a), Self::sign(b)) {
            (_, Some(1.0)) => {
                let [low, _] = end(&x[0], &y[usize::from(x[0] < zero)]);
                let [_, high] = end(&x[1], &y[usize::from(x[1] > zero)]);
                Some(Self::within([low, high]))
            }
            (_, Some(_)) => self.multiply(&Self::negate(a), &Self::negate(b)),
            (Some(_), None) => self.multiply(b, a),
            (None, None) => {
                let [[_, x], [_, y]] = [a, b].map(|own| Self::bounds(&Self::abs(own)));
                let [_, most] = Self::end([&x, &y], |x, y| x * y, |x, y| self.0.multiply(x, y));
                Some(Value::Within([A::negate(&most), most]))
            }
        }
    }

    pub fn divide(&self, a: &Real<A>, b: &Real<A>) -> Option<Real<A>> {
        let (Value::Within(x), Value::Within(y)) = (a, b) else {
            return Self::of_signs(a, b, |a, b| a / b);
        };
        if Self::sign(b)? < 0.0 {
            return self.divide(&Self::negate(a), &Self::negate(b));
        }
        let end = |x, y| Self::end([x, y], |x, y| x / y, |x, y| self.0.divide(x, y));
        let zero = A::number(0.0);
        let [low, _] = end(&x[0], &y[usize::from(x[0] >= zero)]);
        let [_, high] = end(&x[1], &y[usize::from(x[1] <= zero)]);
        Some(Self::within([low, high]))
    }

    pub fn sqrt(&self, value: &Real<A>) -> Option<Real<A>> {
        match (value, Self::sign(value)?) {
            (Value::Within(bounds), 1.0) => {
                Some(Self::within([0, 1].map(|end| match Self::special(&bounds[end]) {
                    Some(_) => bounds[end].clone(),
                    None => self.0.sqrt(&bounds[end])[end].clone(),
                })))
            }
            (_, sign) => Some(Value::Special(sign.sqrt())),
        }
    }

    /// A double that `pow` treats as it does the value: on the same side of -1, 0 and 1.
    fn stand_in(value: &Real<A>) -> Option<f64> {
        Self::point(value).or_else(|| {
            let [low, high] = Self::bounds(&Self::abs(value));
            let one = A::number(1.0);
            let magnitude = if low >= one { 1.5 } else { (high <= one).then_some(0.5)? };
            Some(Self::sign(value)? * magnitude)
        })
    }

    /// `base^exponent` as IEEE 754's `pow` has it. `general` serves a positive base.
    pub fn power(
        &self,
        base: &Real<A>,
        exponent: &Real<A>,
        general: impl Fn(&Real<A>) -> Option<Real<A>>,
    ) -> Option<Real<A>> {
        if Self::point(exponent) == Some(0.0) || Self::point(base) == Some(1.0) {
            return Some(Self::exactly(1.0));
        }
        if Self::is_nan(base) || Self::is_nan(exponent) {
            return Some(Value::Special(f64::NAN));
        }
        // Under a negative base, it matters whether the exponent is an integer.
        let is_negative = Self::sign(base).is_some_and(f64::is_sign_negative);
        if is_negative && Self::point(exponent).is_none() {
            let [low, high] = Self::bounds(exponent);
            (A::doubles(&high)[1] - A::doubles(&low)[0].floor() <= 1.0).then_some(())?;
        }
        let (Value::Within(_), Value::Within(_)) = (base, exponent) else {
            return Some(Self::exactly(libm::pow(
                Self::stand_in(base)?,
                Self::stand_in(exponent)?,
            )));
        };
        match Self::point(exponent) {
            Some(n) if n.abs() <= MOST_PRODUCT_POWER && (2.0 * n).fract() == 0.0 => {
                let (factor, count) = match n.fract() {
                    0.0 => (base.clone(), n.abs() as u32),
                    _ => (self.sqrt(base)?, (2.0 * n.abs()) as u32),
                };
                let product = self.repeated(&factor, count)?;
                if n < 0.0 { self.divide(&Self::exactly(1.0), &product) } else { Some(product) }
            }
            _ if Self::sign(base)? > 0.0 => general(base),
            Some(n) if n % 2.0 == 0.0 => general(&Self::negate(base)),
            Some(n) if n.fract() == 0.0 => Some(Self::negate(&general(&Self::negate(base))?)),
            _ => Some(Value::Special(f64::NAN)),
        }
    }

    /// A product of `count` equal factors, by squaring.
    fn repeated(&self, factor: &Real<A>, count: u32) -> Option<Real<A>> {
        if count == 1 {
            return Some(factor.clone());
        }
        let half = self.repeated(factor, count / 2)?;
        let square = self.multiply(&half, &half)?;
        if count % 2 == 1 { self.multiply(&square, factor) } else { Some(square) }
    }
}
