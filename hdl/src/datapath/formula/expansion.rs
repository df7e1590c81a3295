//! Rewrites a sum whose terms may cancel, so that only exact terms do. A product of exact numbers is
//! exact, and a sum of exact terms has a small relative error however far it cancels.
//!
//! | a sum with | such as | becomes |
//! |---|---|---|
//! | products of sums, or fractions | `0.3*a + t*(b-a)` | `(3*a + 10*t*b - 10*t*a)/10` |
//! | a quotient | `a/b - c` | `(a - c*b)/b` |
//! | a square root | `sqrt(a) - b`, where b > 0 | `(a - b*b)/(sqrt(a) + b)` |
//!
//! The new form need only be right where every term is finite. The terms themselves give the special
//! values.

use super::dataflow::Subformula;
use super::polynomial::{MOST_DEGREE, Monomials};
use crate::datapath::operator::{Condition, SpecialCase};
use crate::spec::{Builtin, Infix, Tree};
use dashu_ratio::RBig;
use std::cell::RefCell;

/// A variable that is not exact, and that the rewriting removes from every difference.
#[derive(Clone)]
enum Inexact<'f> {
    /// The square root of this.
    Root(Monomials),
    /// The reciprocal of this, which is given both built and multiplied out.
    Reciprocal(Subformula<'f>, Monomials),
}

pub struct ExactTerms<'a, 'f> {
    /// Gives the vertex of any part of the formula.
    lower: &'a dyn Fn(&Tree) -> Option<Subformula<'f>>,
    /// Each comes after those that it is made from.
    inexact: RefCell<Vec<(Subformula<'f>, Inexact<'f>)>>,
}

impl<'a, 'f> ExactTerms<'a, 'f> {
    /// Returns the new form of `tree`, unless that would be too long. `any` is some part of the same
    /// formula.
    pub fn of(
        tree: &Tree,
        any: Subformula<'f>,
        lower: &'a dyn Fn(&Tree) -> Option<Subformula<'f>>,
    ) -> Option<Subformula<'f>> {
        let expansion = Self { lower, inexact: RefCell::default() };
        expansion.built(&expansion.multiplied_out(tree)?, any)
    }

    fn multiplied_out(&self, tree: &Tree) -> Option<Monomials> {
        let of = |tree| self.multiplied_out(tree);
        let opaque = || Some(Monomials::variable((self.lower)(tree)?));
        let (operator, [a, b]) = match tree {
            Tree::Literal(literal) => {
                let tens = RBig::from(10).pow(literal.exponent as isize);
                return Some(Monomials::constant(tens * RBig::from(literal.digits)));
            }
            Tree::Negation(inner) => return Some(of(inner)?.negated()),
            Tree::Call(Builtin::Sqrt, x) => {
                return Some(self.variable((self.lower)(tree)?, Inexact::Root(of(x)?)));
            }
            Tree::Call(Builtin::Rsqrt, x) => {
                let Some((inverse, built, radicand)) = self.reciprocal(x) else { return opaque() };
                return inverse
                    .times(&self.variable(built.call(Builtin::Sqrt), Inexact::Root(radicand)));
            }
            Tree::Binary(operator, operands) => (operator, &**operands),
            _ => return opaque(),
        };
        match operator {
            Infix::Add => of(a)?.plus(&of(b)?),
            Infix::Subtract => of(a)?.plus(&of(b)?.negated()),
            Infix::Multiply => of(a)?.times(&of(b)?),
            Infix::Divide => {
                self.reciprocal(b).map_or_else(opaque, |(inverse, ..)| of(a)?.times(&inverse))
            }
            Infix::Hypot => {
                let radicand = of(a)?.power(2)?.plus(&of(b)?.power(2)?)?;
                Some(self.variable((self.lower)(tree)?, Inexact::Root(radicand)))
            }
            Infix::Power => {
                let exponent = b.is_constant().then(|| of(b)?.as_constant()).flatten();
                let halves = exponent.and_then(|n| isize::try_from(n * RBig::from(2)).ok());
                let halves = halves.filter(|halves| halves.unsigned_abs() <= 2 * MOST_DEGREE);
                halves.and_then(|halves| self.power(a, halves)).or_else(opaque)
            }
            _ => opaque(),
        }
    }

    /// Multiplies out `base` to the power of `halves` / 2.
    fn power(&self, base: &Tree, halves: isize) -> Option<Monomials> {
        let (factor, root) = match halves {
            0.. => (self.multiplied_out(base)?, Builtin::Sqrt),
            _ => (self.reciprocal(base)?.0, Builtin::Rsqrt),
        };
        let whole = factor.power(halves.unsigned_abs() / 2)?;
        match halves % 2 {
            0 => Some(whole),
            _ => whole.times(&self.multiplied_out(&Tree::Call(root, base.clone().into()))?),
        }
    }

    fn variable(&self, x: Subformula<'f>, meaning: Inexact<'f>) -> Monomials {
        self.inexact.borrow_mut().push((x, meaning));
        Monomials::variable(x)
    }

    /// Returns the reciprocal of `tree`, and the number that it divides by, built and multiplied out.
    fn reciprocal(&self, tree: &Tree) -> Option<(Monomials, Subformula<'f>, Monomials)> {
        let x = (self.lower)(tree)?;
        let (factor, built, divisor) = match &x.vertex().values {
            values if !values.has_infinity() => (x.number(1.0), x, self.multiplied_out(tree)?),
            // The reciprocal of an infinity is finite, so it is written as 0/1.
            values if values.exact_digits().is_some() => {
                let finite = x.apply(SpecialCase::OneUnlessOrdinary);
                (
                    x.number(1.0).but(SpecialCase::ZeroWithInfinity, &[x]),
                    finite,
                    Monomials::variable(finite),
                )
            }
            _ => return None,
        };
        let inverse = match divisor.as_constant() {
            Some(constant) => Monomials::constant(RBig::ONE / constant),
            None => self.variable(1.0 / built, Inexact::Reciprocal(built, divisor.clone())),
        };
        let is_one = factor.vertex().constant.is_some();
        Some((
            if is_one { inverse } else { inverse.times(&Monomials::variable(factor))? },
            built,
            divisor,
        ))
    }

    /// Builds `sum`, taking out its outermost root or reciprocal first.
    fn built(&self, sum: &Monomials, any: Subformula<'f>) -> Option<Subformula<'f>> {
        let outermost =
            self.inexact.borrow().iter().rfind(|(x, _)| sum.in_powers_of(*x).len() > 1).cloned();
        let Some((x, meaning)) = outermost else { return Some(sum.build(any)) };
        let coefficients = sum.in_powers_of(x);
        let radicand = match meaning {
            Inexact::Root(radicand) => radicand,
            Inexact::Reciprocal(built, divisor) => {
                let numerator = Monomials::at(coefficients.iter().rev(), &divisor)?;
                return Some(
                    self.built(&numerator, any)? / built.multiplied(coefficients.len() as i32 - 1),
                );
            }
        };
        // The sum is p + q, with p = a and q = b x.
        let [a, b] =
            [0, 1].map(|parity| Monomials::at(coefficients[parity..].iter().step_by(2), &radicand));
        let (a, b) = (a?, b?);
        if b.is_zero() {
            return self.built(&a, any);
        }
        let q = self.built(&b, any)? * x;
        let p = if a.is_zero() { return Some(q) } else { self.built(&a, any)? };
        if Subformula::have_one_sign(&[(false, p), (false, q)]) {
            return Some(p + q);
        }
        let squares = a.power(2)?.plus(&b.power(2)?.times(&radicand)?.negated())?;
        let total = p.abs() + q.abs();
        let difference = self.built(&squares, any)? / total.apply(SpecialCase::OneUnlessOrdinary);
        let if_negative = |x: Subformula<'f>, choices| {
            x.select(Condition::Negative { slope: None }, &[], choices)
        };
        let unsigned = if_negative(p * q, [difference, total]);
        Some(if_negative(p, [-unsigned, unsigned]))
    }
}
