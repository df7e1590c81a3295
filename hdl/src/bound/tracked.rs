//! Carries absolute errors through sums and products, so that a polynomial needs no law of its own.
//!
//! A [`Tracked`] value comes with the exact number that it stands for, and with its error as a
//! formula in the cuts of the steps before it. The last step states that formula as an identity,
//! which Gappa checks.

use super::budget::{ErrorBudget, Unproved, Window, part};
use super::derivation::Derivation;
use super::enclosure::Bound;
use super::estimate::{Estimate, Law, Quantity};
use super::expr::Expr;
use super::step::Tap;
use super::term::{Term, Value};
use crate::build::{Circuit, Fixed};
use quorad_tables::{Dyadic, Interval};
use std::ops::{Add, Mul, Neg, Sub};

/// A number that has been built, and that exceeds `exact` by `error`.
#[derive(Clone)]
pub struct Tracked<'g> {
    pub value: Value<'g>,
    /// A formula in the premises and in the values that a reduction gives.
    pub exact: Bound,
    pub error: Bound,
}

/// A sum of products that is not yet built, and that exceeds `exact` by `error`.
#[derive(Clone)]
pub struct TrackedTerm<'g> {
    pub term: Term<'g>,
    pub exact: Bound,
    pub error: Bound,
}

impl<'g> Tracked<'g> {
    /// The constant `value`, which stands for `exact`.
    pub fn constant(circuit: &'g Circuit, value: &Dyadic, exact: Bound) -> Self {
        let error = Bound::number(value) - &exact;
        Self { value: Value::constant(circuit, value), exact, error }
    }
}

/// Takes a value that a reduction gives. It stands for itself less its `cut`.
impl<'g> From<Value<'g>> for Tracked<'g> {
    fn from(value: Value<'g>) -> Self {
        Self { exact: value.bound() - &value.cut, error: value.cut.clone(), value }
    }
}

impl<'g> From<&Tracked<'g>> for TrackedTerm<'g> {
    fn from(Tracked { value, exact, error }: &Tracked<'g>) -> Self {
        Self { term: value.into(), exact: exact.clone(), error: error.clone() }
    }
}

impl<'g> Mul<&Tracked<'g>> for &Tracked<'g> {
    type Output = TrackedTerm<'g>;
    fn mul(self, other: &Tracked<'g>) -> TrackedTerm<'g> {
        TrackedTerm {
            term: &self.value * &other.value,
            exact: &self.exact * &other.exact,
            error: self.value.bound() * &other.error + &self.error * &other.exact,
        }
    }
}

impl Neg for Tracked<'_> {
    type Output = Self;
    fn neg(self) -> Self {
        Self { value: -self.value, exact: -self.exact, error: -self.error }
    }
}

impl Neg for TrackedTerm<'_> {
    type Output = Self;
    fn neg(self) -> Self {
        Self { term: -self.term, exact: -self.exact, error: -self.error }
    }
}

impl<'g, R: Into<TrackedTerm<'g>>> Add<R> for TrackedTerm<'g> {
    type Output = Self;
    fn add(self, other: R) -> Self {
        let Self { term, exact, error } = other.into();
        Self { term: self.term + term, exact: self.exact + exact, error: self.error + error }
    }
}

impl<'g, R: Into<TrackedTerm<'g>>> Sub<R> for TrackedTerm<'g> {
    type Output = Self;
    fn sub(self, other: R) -> Self {
        self + -other.into()
    }
}

/// A last step must be left at least 2^-this of its allowed error, for the bits that it leaves out.
const LEAST_SHARE_BITS: i32 = 4;

impl Derivation {
    /// Notes that `value` is what the reduction left of the operand, for a trace to show as x.
    pub fn reduced_to(&mut self, value: &Fixed<'_>) {
        self.operands.push((Expr::symbol("x"), Tap::new(value)));
    }

    /// Builds `term`, leaving out at most `tolerance`. A number that is never positive is stored
    /// negated.
    pub fn track<'g>(
        &mut self,
        name: &str,
        term: TrackedTerm<'g>,
        tolerance: &Dyadic,
    ) -> Tracked<'g> {
        if term.exact.range.lo.is_negative() && !term.exact.range.hi.is_positive() {
            return -self.track(name, -term, tolerance);
        }
        let TrackedTerm { term, exact, error } = term;
        let mut value = match term.expr {
            // A constant, or a value that is built already, needs no step.
            Expr::Number(_) | Expr::Symbol(..) => {
                return Tracked { value: term.exact(), exact, error };
            }
            _ => self.truncate(name, term.clone().compact(), tolerance),
        };
        if value.stored.is_signed() && term.sum.only_adds() {
            // The bound on the omitted bits would allow a negative sum, and so a sign bit.
            let ceiling = value.stored.range.magnitude().scaled(2);
            let range = Interval::new(Dyadic::zero(), ceiling);
            value.stored = value.stored.assume_range(&range);
            self.assume(name, &range);
        }
        Tracked { error: error + &value.cut, value, exact }
    }

    /// Builds `term` as a multiple of 2^-bits, with a bias that keeps its error below 2^-bits. It
    /// stands for `exact`, which must be the term's own exact value.
    pub fn faithful<'g>(
        &mut self,
        name: &str,
        TrackedTerm { term, error, .. }: TrackedTerm<'g>,
        exact: &Quantity,
        bits: i32,
    ) -> Result<Value<'g>, Unproved> {
        let window = Window { lsb: -bits, errors: Interval::integers(-1, 1).scaled(-bits) };
        let term = term.assume_range(&(&exact.bound.range + &error.range));
        // The bias is a multiple of the lowest column, so it may need some room of its own.
        let (budget, spares) = (ErrorBudget::Final(window), [-8, -5, -4, -3]);
        let errors = spares.map(|spare| error.range.widened(&Dyadic::pow2(spare - bits)));
        let step = errors.iter().find_map(|error| budget.quantize(&term.sum, error).ok());
        let step = step.ok_or(Unproved::NoSlack)?;
        if step.tolerance < Dyadic::pow2(-bits - LEAST_SHARE_BITS) {
            return Err(Unproved::NoSlack);
        }
        let value = self.build(name, term.compact(), Some(-bits), &step.tolerance, step.bias);
        self.compare(exact, [("the steps before", error)]);
        Ok(value)
    }

    /// Builds `term` with a bias that keeps it from being too small, if it can then be too large by
    /// less than 2^-bits of itself. It stands for `exact`, which must be the term's own exact value.
    pub fn upward<'g>(
        &mut self,
        name: &str,
        TrackedTerm { term, error, .. }: TrackedTerm<'g>,
        exact: &Quantity,
        bits: i32,
    ) -> Result<Estimate<'g>, Unproved> {
        let allowed = exact.bound.range.lo.scaled(-bits);
        // A third of the room is kept for rounding the bias up.
        let tolerance = part(&(&allowed - error.range.width()), 0.65);
        if tolerance < allowed.scaled(-LEAST_SHARE_BITS) {
            return Err(Unproved::NoSlack);
        }
        let law = Law::relative(exact, []).plus("the steps before", error.clone());
        let trial = term.clone().assume_range(&law.errors.range()).sum.truncated(None, &tolerance);
        let shortfall = -(&error.range.lo + &trial.omitted.lo);
        let bias = shortfall.floor_to(trial.cut()) + Dyadic::pow2(trial.cut());
        let mut estimate = self.biased(name, term.compact(), law, &tolerance, &bias);
        // The bias makes up for the other errors, but intervals show that only if they are added
        // before the division.
        let regrouped = (error + &estimate.cut) / &exact.bound;
        estimate.errors.relative = self.equate(estimate.relative(), regrouped).range;
        Ok(estimate)
    }
}
