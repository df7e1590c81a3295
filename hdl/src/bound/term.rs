//! Pairs hardware with its formula. A [`Value`] is a number in the circuit. Operators on values
//! make a [`Term`], a sum of products that stays unbuilt until its truncation has been chosen.

use super::enclosure::Bound;
use super::expr::Expr;
use crate::build::{Circuit, Fixed, Sum};
use quorad_tables::{Dyadic, Interval};
use std::ops::{Add, Div, Mul, Neg, Sub};

/// A number that has been built.
#[derive(Clone)]
pub struct Value<'g> {
    expr: Expr,
    /// The wires that carry the number, or its negation.
    pub stored: Fixed<'g>,
    /// If set, `stored` holds its negation, which saves a sign bit or a subtraction.
    negated: bool,
    /// The error that truncation added to it: the value minus the exact value of its formula.
    pub cut: Bound,
}

/// A sum of products that is not yet built.
#[derive(Clone)]
pub struct Term<'g> {
    pub expr: Expr,
    pub sum: Sum<'g>,
}

impl<'g> Value<'g> {
    /// The number on the wires `stored`, which formulas call `name`.
    pub fn new(name: &str, stored: Fixed<'g>) -> Self {
        Self::exactly(Expr::symbol(name), stored)
    }

    pub fn constant(circuit: &'g Circuit, value: &Dyadic) -> Self {
        Self::exactly(Expr::number(value), Fixed::constant(circuit, value))
    }

    fn exactly(expr: Expr, stored: Fixed<'g>) -> Self {
        Self { expr, stored, negated: false, cut: 0.into() }
    }

    pub fn with_cut(self, cut: Bound) -> Self {
        Self { cut, ..self }
    }

    /// Its formula, with its range.
    pub fn bound(&self) -> Bound {
        let range = &self.stored.range;
        Bound { expr: self.expr.clone(), range: if self.negated { -range } else { range.clone() } }
    }

    pub fn square(&self) -> Term<'g> {
        Term { expr: self.expr.clone() * self.expr.clone(), sum: Sum::square(&self.stored) }
    }
}

impl<'g> Term<'g> {
    /// The formula `expr`, whose exact `value` the caller has built with logic of its own.
    pub fn built(expr: Expr, value: &Fixed<'g>) -> Self {
        Self { expr, sum: Sum::of(value) }
    }

    /// The same term, whose exact value the caller has proved to lie in `range`.
    pub(super) fn assume_range(self, range: &Interval) -> Self {
        Self { sum: self.sum.assume_range(range), ..self }
    }

    /// The same term, to be built as a [compact](Sum::compact) sum.
    pub(super) fn compact(self) -> Self {
        Self { sum: self.sum.compact(), ..self }
    }

    /// Builds it in full, as a value without a name of its own.
    pub fn exact(self) -> Value<'g> {
        Value::exactly(self.expr, self.sum.exact())
    }
}

impl<'g> From<&Value<'g>> for Term<'g> {
    fn from(Value { expr, stored, negated, .. }: &Value<'g>) -> Self {
        Self { expr: expr.clone(), sum: Sum::of(stored).negated_if(*negated) }
    }
}

impl Neg for Value<'_> {
    type Output = Self;
    fn neg(self) -> Self {
        Self { expr: -self.expr, negated: !self.negated, cut: -self.cut, ..self }
    }
}

impl<'g> Mul<&Value<'g>> for &Value<'g> {
    type Output = Term<'g>;
    fn mul(self, other: &Value<'g>) -> Term<'g> {
        let sum = Sum::product(&self.stored, &other.stored);
        let expr = self.expr.clone() * other.expr.clone();
        Term { expr, sum: sum.negated_if(self.negated != other.negated) }
    }
}

impl<'g, R: Into<Term<'g>>> Add<R> for &Value<'g> {
    type Output = Term<'g>;
    fn add(self, other: R) -> Term<'g> {
        Term::from(self) + other
    }
}

impl<'g, R: Into<Term<'g>>> Sub<R> for &Value<'g> {
    type Output = Term<'g>;
    fn sub(self, other: R) -> Term<'g> {
        Term::from(self) - other
    }
}

impl Neg for Term<'_> {
    type Output = Self;
    fn neg(self) -> Self {
        Self { expr: -self.expr, sum: -self.sum }
    }
}

impl<'g, R: Into<Term<'g>>> Add<R> for Term<'g> {
    type Output = Self;
    fn add(self, other: R) -> Self {
        let other = other.into();
        Self { expr: self.expr + other.expr, sum: self.sum + other.sum }
    }
}

impl<'g, R: Into<Term<'g>>> Sub<R> for Term<'g> {
    type Output = Self;
    fn sub(self, other: R) -> Self {
        self + -other.into()
    }
}

impl<'g> Sub<Term<'g>> for i32 {
    type Output = Term<'g>;
    fn sub(self, other: Term<'g>) -> Term<'g> {
        let sum = (-other.sum).offset(&Dyadic::from(i64::from(self)));
        Term { expr: Expr::from(self) - other.expr, sum }
    }
}

/// Divides by a power of two.
impl Div<i32> for Term<'_> {
    type Output = Self;
    fn div(self, divisor: i32) -> Self {
        assert_eq!(divisor.count_ones(), 1, "only a power of two is free to divide by");
        Self { expr: self.expr / divisor.into(), sum: self.sum.scaled(-(divisor.ilog2() as i32)) }
    }
}
