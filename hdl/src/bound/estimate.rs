//! Defines an [`Estimate`], a value in the circuit that approximates an exact quantity, and a
//! [`Law`], the error that a formula has before it is truncated. Both keep an absolute and a
//! relative bound, and use each to tighten the other.

use super::enclosure::Bound;
use super::expr::{Aspect, Expr};
use super::term::{Term, Value};
use quorad_tables::Interval;
use std::ops::{Add, Deref, Mul};
use std::sync::Arc;

/// How many significant bits each error bound keeps. The bounds are rounded outward.
const BOUND_BITS: u32 = 24;

/// An exact number that a value stands for. It must be positive if that value is an [`Estimate`].
#[derive(Clone, Debug)]
pub struct Quantity {
    /// Its symbol, and its range.
    pub bound: Bound,
    /// What it is, as in `1 / sqrt(x)`. An elementary function says that in words, as one symbol.
    pub meaning: Expr,
}

/// Bounds on the absolute error, `value - exact`, and on the relative error,
/// `(value - exact) / exact`.
#[derive(Clone, Debug)]
pub struct Errors {
    pub absolute: Interval,
    pub relative: Interval,
    pub exact: Quantity,
}

impl Errors {
    /// Tightens each of the two bounds by the other.
    pub fn new(absolute: &Interval, relative: &Interval, exact: &Quantity) -> Self {
        let range = &exact.bound.range;
        Self {
            absolute: absolute.intersect(&(relative * range)).rounded_out(BOUND_BITS),
            relative: relative.intersect(&(absolute * range.recip())).rounded_out(BOUND_BITS),
            exact: exact.clone(),
        }
    }

    /// The errors after a number in `change` is added to the value.
    pub fn plus(&self, change: &Interval) -> Self {
        Self {
            absolute: &self.absolute + change,
            relative: &self.relative + change * self.exact.bound.range.recip(),
            exact: self.exact.clone(),
        }
    }

    /// An interval that contains the value.
    pub fn range(&self) -> Interval {
        let exact = &self.exact.bound.range;
        (exact + &self.absolute).intersect(&(exact * (Interval::one() + &self.relative)))
    }
}

/// A built value that approximates an exact quantity, with its proved errors.
#[derive(Clone)]
pub struct Estimate<'g> {
    pub name: Arc<str>,
    pub value: Value<'g>,
    pub errors: Errors,
}

impl Estimate<'_> {
    pub fn exact(&self) -> &Quantity {
        &self.errors.exact
    }

    /// Its absolute error, as a symbol that later formulas may use.
    pub fn absolute(&self) -> Bound {
        let expr = Expr::Symbol(self.name.clone(), Aspect::Absolute);
        Bound { expr, range: self.errors.absolute.clone() }
    }

    /// Its relative error, as a symbol that later formulas may use.
    pub fn relative(&self) -> Bound {
        let expr = Expr::Symbol(self.name.clone(), Aspect::Relative);
        Bound { expr, range: self.errors.relative.clone() }
    }

    /// What truncation added to its relative error: its `cut` divided by the exact quantity.
    pub fn relative_cut(&self) -> Bound {
        &self.cut / &self.exact().bound
    }
}

/// An estimate can stand wherever a value can. Operators do not dereference their left side, so
/// those that estimates need are forwarded below.
impl<'g> Deref for Estimate<'g> {
    type Target = Value<'g>;
    fn deref(&self) -> &Value<'g> {
        &self.value
    }
}

impl<'g> From<&Estimate<'g>> for Term<'g> {
    fn from(estimate: &Estimate<'g>) -> Self {
        Self::from(&estimate.value)
    }
}

impl<'g, R: Into<Term<'g>>> Add<R> for &Estimate<'g> {
    type Output = Term<'g>;
    fn add(self, other: R) -> Term<'g> {
        &self.value + other
    }
}

impl<'g> Mul<&Value<'g>> for &Estimate<'g> {
    type Output = Term<'g>;
    fn mul(self, other: &Value<'g>) -> Term<'g> {
        &self.value * other
    }
}

/// The error that a formula has before it is truncated: an expression for that error, the bounds
/// that follow, and the sources that the datasheet lists.
#[derive(Clone)]
pub struct Law {
    pub errors: Errors,
    /// Each of these equals the absolute error.
    pub(super) absolute: Vec<Expr>,
    /// This equals the relative error.
    pub(super) relative: Expr,
    /// The parts of the absolute error, each with the name of its source.
    pub(super) sources: Vec<(String, Interval)>,
}

impl Law {
    /// Makes the law whose relative error is the sum of `parts`, each named by its source.
    pub fn relative<const N: usize>(exact: &Quantity, parts: [(&str, Bound); N]) -> Self {
        let relative = parts.iter().fold(Bound::from(0), |sum, (_, part)| sum + part);
        let absolute = &relative * &exact.bound;
        let share =
            |(source, part): (&str, Bound)| (source.to_owned(), part.range * &exact.bound.range);
        Self {
            errors: Errors::new(&absolute.range, &relative.range, exact),
            absolute: vec![absolute.expr],
            relative: relative.expr,
            sources: parts.map(share).into(),
        }
    }

    /// States one error both absolutely and relatively, since either form may give the tighter
    /// bound.
    pub fn new(exact: &Quantity, source: &str, absolute: Bound, relative: Bound) -> Self {
        let errors = Errors::new(&absolute.range, &relative.range, exact);
        Self {
            sources: vec![(source.to_owned(), errors.absolute.clone())],
            errors,
            absolute: vec![absolute.expr, relative.expr.clone() * exact.bound.expr.clone()],
            relative: relative.expr,
        }
    }

    /// Makes the law of a formula that is just `estimate`, and so has that estimate's error.
    pub fn of(estimate: &Estimate<'_>) -> Self {
        let source = format!("error of {}", estimate.name);
        Self {
            errors: estimate.errors.clone(),
            absolute: vec![estimate.absolute().expr],
            relative: estimate.relative().expr,
            sources: vec![(source, estimate.errors.absolute.clone())],
        }
    }

    /// The law after a further error, named by its `source`, is added to the formula.
    pub fn plus(mut self, source: impl Into<String>, Bound { expr, range }: Bound) -> Self {
        self.errors = self.errors.plus(&range);
        self.sources.push((source.into(), range));
        self.absolute = self.absolute.into_iter().map(|form| form + expr.clone()).collect();
        self.relative = self.relative + expr / self.errors.exact.bound.expr.clone();
        self
    }
}
