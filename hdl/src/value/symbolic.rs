//! Evaluates a formula at one operand, and keeps the value exact for as long as arithmetic allows.
//!
//! A value is a sum of rational multiples of *atoms*. An atom is 1, π, or the result of a step that
//! can only be enclosed in an interval, such as sqrt(2). The same step gives the same atom, so
//! 0.1·10 - 1 and sqrt(2) - sqrt(2) are exactly zero. A value is never taken to be exact because it
//! is close.

use super::ends::IntervalEnd;
use super::interval::Enclosed;
use super::rational::{self, MOST_BITS};
use super::wide::Wide;
use crate::spec::{Builtin, Infix, Tree};
use dashu_ratio::RBig;
use itertools::Itertools;
use std::collections::BTreeMap;

/// The indices of the two atoms that always exist.
const ONE: usize = 0;
const PI: usize = 1;

/// An exact value.
#[derive(Clone, PartialEq)]
pub enum AtomSum {
    /// A zero, an infinity or a NaN.
    Special(f64),
    /// The coefficient of each atom, by the atom's index. There is at least one, and none is zero.
    Sum(BTreeMap<usize, RBig>),
}

/// Where an atom came from.
#[derive(PartialEq)]
enum AtomOrigin {
    Constant,
    Binary(Infix, AtomSum, AtomSum),
    Call(Builtin, AtomSum),
}

/// The state of one evaluation, whose atoms are enclosed with `BITS` bits of precision.
pub struct Symbolic<const BITS: usize> {
    /// Every atom so far, with its origin and its enclosure.
    atoms: Vec<(AtomOrigin, Enclosed<Wide<BITS>>)>,
}

impl AtomSum {
    fn multiple(coefficient: RBig, atom: usize) -> Self {
        Self::sum([(atom, coefficient)].into())
    }

    /// Builds a sum without its zero terms. If none is left the sum is +0, as x - x is in IEEE 754.
    fn sum(mut terms: BTreeMap<usize, RBig>) -> Self {
        terms.retain(|_, coefficient| !coefficient.is_zero());
        if terms.is_empty() { Self::Special(0.0) } else { Self::Sum(terms) }
    }

    pub fn rational(number: impl Into<RBig>) -> Self {
        Self::multiple(number.into(), ONE)
    }

    pub fn times_pi(number: RBig) -> Self {
        Self::multiple(number, PI)
    }

    /// Returns the coefficient of `atom`, if the sum has no other term.
    fn coefficient_of_only(&self, atom: usize) -> Option<&RBig> {
        let Self::Sum(terms) = self else { return None };
        terms.get(&atom).filter(|_| terms.len() == 1)
    }

    /// The value, if it is rational and not zero.
    pub fn as_rational(&self) -> Option<&RBig> {
        self.coefficient_of_only(ONE)
    }

    /// The value divided by π, if that is rational and not zero.
    pub fn over_pi(&self) -> Option<&RBig> {
        self.coefficient_of_only(PI)
    }

    pub fn negated(&self) -> Self {
        match self {
            Self::Special(special) => Self::Special(-special),
            Self::Sum(terms) => Self::Sum(terms.iter().map(|(&atom, c)| (atom, -c)).collect()),
        }
    }

    /// Multiplies by a nonzero factor. Returns `None` for a special value, or if a coefficient
    /// would have more than [`MOST_BITS`] bits.
    fn scaled(&self, factor: &RBig) -> Option<Self> {
        let Self::Sum(terms) = self else { return None };
        let terms: BTreeMap<_, _> = terms.iter().map(|(&atom, c)| (atom, c * factor)).collect();
        terms.values().all(|c| rational::bits(c) <= MOST_BITS).then_some(Self::Sum(terms))
    }

    /// Adds exactly. Returns `None` if either value is an infinity or a NaN, or both are zeros.
    pub fn plus(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Sum(terms), Self::Sum(others)) => {
                let mut terms = terms.clone();
                for (&atom, coefficient) in others {
                    *terms.entry(atom).or_default() += coefficient;
                }
                Some(Self::sum(terms))
            }
            (Self::Special(0.0), sum @ Self::Sum(_)) | (sum @ Self::Sum(_), Self::Special(0.0)) => {
                Some(sum.clone())
            }
            _ => None,
        }
    }

    /// Returns `self / other`, if one is a rational multiple of the other.
    fn ratio_to(&self, other: &Self) -> Option<RBig> {
        let (Self::Sum(terms), Self::Sum(others)) = (self, other) else { return None };
        let ratio = terms.values().next()? / others.values().next()?;
        (other.scaled(&ratio)? == *self).then_some(ratio)
    }
}

impl<const BITS: usize> Symbolic<BITS> {
    pub fn new() -> Self {
        let constants = [Enclosed::exactly(1.0), Enclosed::Within(Wide::pi())];
        Self { atoms: constants.map(|constant| (AtomOrigin::Constant, constant)).into() }
    }

    /// Returns the formula's value where its inputs are `x`, or `None` if the precision is too low to
    /// decide some step.
    pub fn evaluate(&mut self, tree: &Tree, x: &[f64]) -> Option<AtomSum> {
        match tree {
            &Tree::Input(position) => Some(match RBig::try_from(x[position]) {
                Ok(number) if !number.is_zero() => AtomSum::rational(number),
                _ => AtomSum::Special(x[position]),
            }),
            Tree::Pi => Some(AtomSum::times_pi(RBig::ONE)),
            Tree::Literal(literal) => Some(AtomSum::rational(rational::literal_value(literal))),
            Tree::Negation(inner) => Some(self.evaluate(inner, x)?.negated()),
            Tree::Binary(operator, both) => {
                let (a, b) = (self.evaluate(&both[0], x)?, self.evaluate(&both[1], x)?);
                self.binary(*operator, &a, &b)
            }
            Tree::Call(builtin, argument) => {
                let argument = self.evaluate(argument, x)?;
                self.call(*builtin, &argument)
            }
            Tree::If(comparison, operands) => {
                let [p, q, r, s] = &**operands;
                let (p, q) = (self.evaluate(p, x)?, self.evaluate(q, x)?);
                // Terms that the two have in common cancel in their difference.
                let order = match p.plus(&q.negated()) {
                    Some(difference) => self.enclosure(&difference).order(&Enclosed::Special(0.0)),
                    None => self.enclosure(&p).order(&self.enclosure(&q)),
                };
                self.evaluate(if comparison.holds(order?) { r } else { s }, x)
            }
        }
    }

    /// Returns an interval that holds the value, by adding up the enclosures of its terms.
    pub fn enclosure(&self, value: &AtomSum) -> Enclosed<Wide<BITS>> {
        let terms = match value {
            AtomSum::Special(special) => return Enclosed::Special(*special),
            AtomSum::Sum(terms) => terms.iter(),
        };
        let terms = terms.map(|(&atom, coefficient)| {
            let product = Enclosed::Within(Wide::rational(coefficient)).times(&self.atoms[atom].1);
            product.expect("both factors are finite and not zero")
        });
        terms.reduce(|sum, term| sum.plus(&term)).expect("a sum has a term")
    }

    /// Whether a value is positive, if its enclosure says so.
    pub fn is_positive(&self, value: &AtomSum) -> Option<bool> {
        self.enclosure(value).sign().map(|sign| sign > 0.0)
    }

    /// The step that gave a value, if the value is one atom.
    fn origin(&self, value: &AtomSum) -> Option<&AtomOrigin> {
        let AtomSum::Sum(terms) = value else { return None };
        let (&atom, coefficient) = terms.iter().exactly_one().ok()?;
        coefficient.is_one().then(|| &self.atoms[atom].0)
    }

    /// Returns f and u, if the value is f(u).
    pub fn as_call(&self, value: &AtomSum) -> Option<(Builtin, &AtomSum)> {
        let AtomOrigin::Call(builtin, argument) = self.origin(value)? else { return None };
        Some((*builtin, argument))
    }

    /// Returns u, if the value is u^(1/degree).
    fn radicand(&self, value: &AtomSum, degree: &RBig) -> Option<AtomSum> {
        let AtomOrigin::Binary(Infix::Power, base, exponent) = self.origin(value)? else {
            return None;
        };
        let is_root = (exponent.as_rational()? * degree).is_one() && self.is_positive(base)?;
        is_root.then(|| base.clone())
    }

    /// Applies an operator exactly if that is possible, and otherwise makes the result an atom.
    pub fn binary(&mut self, operator: Infix, a: &AtomSum, b: &AtomSum) -> Option<AtomSum> {
        let exact = self.exact_binary(operator, a, b);
        exact.or_else(|| self.atom(AtomOrigin::Binary(operator, a.clone(), b.clone())))
    }

    /// Returns the result of an operator, if arithmetic or an identity gives it.
    fn exact_binary(&mut self, operator: Infix, a: &AtomSum, b: &AtomSum) -> Option<AtomSum> {
        match operator {
            Infix::Add => a.plus(b),
            Infix::Subtract => a.plus(&b.negated()),
            Infix::Multiply => match b.as_rational() {
                Some(factor) => a.scaled(factor),
                None if a == b => self.radicand(a, &RBig::from(2)),
                None => b.scaled(a.as_rational()?),
            },
            Infix::Divide => match b.as_rational() {
                Some(divisor) => a.scaled(&(RBig::ONE / divisor)),
                // A divisor whose sign is unknown may be zero, so its ratio is not used.
                None => {
                    a.ratio_to(b).filter(|_| self.is_positive(b).is_some()).map(AtomSum::rational)
                }
            },
            Infix::Power => match b.as_rational()? {
                exponent if exponent.is_one() => Some(a.clone()),
                exponent => match a.as_rational() {
                    Some(base) => rational::power(base, exponent).map(AtomSum::rational),
                    None => self.radicand(a, exponent),
                },
            },
            Infix::Atan2 => self.angle(a, b),
            Infix::Hypot => self.length(a, b),
            Infix::Max | Infix::Min => {
                let is_larger = match (a, b) {
                    (AtomSum::Special(a), AtomSum::Sum(_)) if a.is_infinite() => *a > 0.0,
                    (AtomSum::Sum(_), AtomSum::Special(b)) if b.is_infinite() => *b < 0.0,
                    _ => self.is_positive(&a.plus(&b.negated())?)?,
                };
                Some(if is_larger == (operator == Infix::Max) { a } else { b }.clone())
            }
        }
    }

    /// Applies a function by an identity if one fits, and otherwise makes the result an atom.
    pub fn call(&mut self, builtin: Builtin, t: &AtomSum) -> Option<AtomSum> {
        self.by_identity(builtin, t).or_else(|| self.call_by_intervals(builtin, t))
    }

    pub fn call_by_intervals(&mut self, builtin: Builtin, t: &AtomSum) -> Option<AtomSum> {
        self.atom(AtomOrigin::Call(builtin, t.clone()))
    }

    /// Returns the result of a step that only an interval can hold. That is a new atom, unless an
    /// earlier step was the same or the interval turns out to be one number.
    fn atom(&mut self, step: AtomOrigin) -> Option<AtomSum> {
        if let Some(known) = self.atoms.iter().position(|(earlier, _)| *earlier == step) {
            return Some(AtomSum::multiple(RBig::ONE, known));
        }
        let enclosure = match &step {
            AtomOrigin::Constant => return None,
            AtomOrigin::Call(builtin, t) => self.enclosure(t).call(*builtin)?,
            AtomOrigin::Binary(operator, a, b) => {
                self.enclosure(a).binary(*operator, &self.enclosure(b))?
            }
        };
        let point = match &enclosure {
            Enclosed::Special(special) => return Some(AtomSum::Special(*special)),
            Enclosed::Within([low, high]) => (low == high).then_some(low),
        };
        if let Some(point) = point.and_then(Wide::as_rational) {
            return Some(AtomSum::rational(point));
        }
        self.atoms.push((step, enclosure));
        Some(AtomSum::multiple(RBig::ONE, self.atoms.len() - 1))
    }
}
