//! Rewrites a sum whose terms may cancel, so that only exact terms do. A product of exact numbers is
//! exact, and a sum of exact terms has a small relative error however far it cancels.
//!
//! | a sum with | such as | becomes |
//! |---|---|---|
//! | products of sums, or fractions | `0.3*a + t*(b-a)` | `(3*a + 10*t*b - 10*t*a)/10` |
//! | a quotient | `a/b - c` | `(a - c*b)/b` |
//! | a square root | `sqrt(a) - b`, where b > 0 | `(a - b*b)/(sqrt(a) + b)` |
//! | `abs`, `relu`, `min` or `max` | `relu(a + b) - c` | `if(a + b < 0, -c, a + b - c)` |
//!
//! The new form need only be right where every term is finite. The terms themselves give the special
//! values.

use super::dataflow::Subformula;
use super::polynomial::{MOST_DEGREE, Monomials};
use crate::datapath::operator::{Condition, SpecialCase};
use crate::spec::{Builtin, Infix, Tree};
use crate::value::literal_value;
use dashu_ratio::RBig;
use std::cell::{Cell, RefCell};

/// Each root and each choice can double the sums that are built, so their number is limited.
const MOST_SUMS: u32 = 16;

/// A variable that is not exact, and that the rewriting removes from every difference.
#[derive(Clone)]
enum Inexact<'f> {
    /// The square root of this.
    Root(Monomials),
    /// The reciprocal of this, which is given both built and multiplied out.
    Reciprocal(Subformula<'f>, Monomials),
    /// The first of these if that number is negative, and otherwise the second.
    BySign(Subformula<'f>, [Monomials; 2]),
}

pub struct ExactTerms<'a, 'f> {
    /// Gives the vertex of any part of the formula.
    lower: &'a dyn Fn(&Tree) -> Option<Subformula<'f>>,
    /// Some part of the same formula.
    any: Subformula<'f>,
    /// The sum will be rounded to odd. So its variables must be exact, and it is divided by a constant
    /// where it would otherwise be multiplied by the reciprocal.
    is_rounded_to_odd: bool,
    /// Each variable, after those that it is made from, and what it is made from if that is to be
    /// multiplied out.
    variables: RefCell<Vec<(Subformula<'f>, Option<Inexact<'f>>)>>,
    sums_left: Cell<u32>,
}

impl<'a, 'f> ExactTerms<'a, 'f> {
    /// Returns the new form of `tree`, unless that would be too long or would still cancel.
    pub fn of(
        tree: &Tree,
        any: Subformula<'f>,
        is_rounded_to_odd: bool,
        lower: &'a dyn Fn(&Tree) -> Option<Subformula<'f>>,
    ) -> Option<Subformula<'f>> {
        let (variables, sums_left) = (RefCell::default(), Cell::new(MOST_SUMS));
        let expansion = Self { lower, any, is_rounded_to_odd, variables, sums_left };
        expansion.built(&expansion.multiplied_out(tree)?)
    }

    fn multiplied_out(&self, tree: &Tree) -> Option<Monomials> {
        let of = |tree| self.multiplied_out(tree);
        let opaque = || Some(self.variable((self.lower)(tree)?, None));
        let by_sign =
            |tested: &Tree, choices: &dyn Fn() -> Option<[Monomials; 2]>| match (self.lower)(tree)?
            {
                exact if exact.is_exact() => opaque(),
                x => Some(self.variable(x, Inexact::BySign((self.lower)(tested)?, choices()?))),
            };
        let (operator, [a, b]) = match tree {
            Tree::Literal(literal) => return Some(Monomials::constant(literal_value(literal))),
            Tree::Negation(inner) => return Some(of(inner)?.negated()),
            Tree::Call(Builtin::Sqrt, x) => {
                return Some(self.variable((self.lower)(tree)?, Inexact::Root(of(x)?)));
            }
            Tree::Call(Builtin::Rsqrt, x) => {
                return Some(
                    self.variable((self.lower)(tree)?, Inexact::Root(self.reciprocal(x)?)),
                );
            }
            Tree::Call(Builtin::Abs, x) => return by_sign(x, &|| Some([of(x)?.negated(), of(x)?])),
            Tree::Call(Builtin::Relu, x) => {
                return by_sign(x, &|| Some([Monomials::default(), of(x)?]));
            }
            Tree::Binary(operator, operands) => (operator, &**operands),
            _ => return opaque(),
        };
        match operator {
            Infix::Add => of(a)?.plus(&of(b)?),
            Infix::Subtract => of(a)?.plus(&of(b)?.negated()),
            Infix::Multiply => of(a)?.times(&of(b)?),
            Infix::Divide => of(a)?.times(&self.reciprocal(b)?),
            Infix::Min | Infix::Max => {
                let [first, second] = if *operator == Infix::Min { [a, b] } else { [b, a] };
                let difference = Tree::binary(Infix::Subtract, a.clone(), b.clone());
                by_sign(&difference, &|| Some([of(first)?, of(second)?]))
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
            0.. => (self.multiplied_out(base)?, "x^0.5"),
            _ => (self.reciprocal(base)?, "x^-0.5"),
        };
        let whole = factor.power(halves.unsigned_abs() / 2)?;
        if halves % 2 == 0 {
            return Some(whole);
        }
        // Unlike sqrt and rsqrt, these powers have a value at -inf.
        let root = (self.lower)(&Tree::of(root, std::slice::from_ref(base)))?;
        whole.times(&self.variable(root, Inexact::Root(factor)))
    }

    /// Returns the variable for `x`. It keeps its first meaning, since a later one may hold `x` itself,
    /// as abs(abs(x)) does.
    fn variable(&self, x: Subformula<'f>, meaning: impl Into<Option<Inexact<'f>>>) -> Monomials {
        let mut variables = self.variables.borrow_mut();
        if variables.iter().all(|(known, _)| known.id != x.id) {
            variables.push((x, meaning.into()));
        }
        Monomials::variable(x)
    }

    fn reciprocal(&self, tree: &Tree) -> Option<Monomials> {
        let x = (self.lower)(tree)?;
        let inverse =
            |built, divisor| self.variable(1.0 / built, Inexact::Reciprocal(built, divisor));
        // The reciprocal of an infinity is finite. If that is exact, it is written as 0/1.
        if x.is_exact() && x.vertex().values.has_infinity() {
            let finite = x.apply(SpecialCase::OneUnlessOrdinary);
            let factor = x.number(1.0).but(SpecialCase::ZeroWithInfinity, &[x]);
            return inverse(finite, self.variable(finite, None))
                .times(&self.variable(factor, None));
        }
        let divisor = self.multiplied_out(tree)?;
        Some(match divisor.as_constant() {
            Some(constant) => Monomials::constant(RBig::ONE / constant),
            None => inverse(x, divisor),
        })
    }

    /// Builds `sum`, taking out its outermost inexact variable first.
    fn built(&self, sum: &Monomials) -> Option<Subformula<'f>> {
        let in_sum = |(x, meaning): &(Subformula<'f>, Option<Inexact<'f>>)| {
            Some((*x, meaning.clone().filter(|_| sum.in_powers_of(*x).len() > 1)?))
        };
        let outermost = self.variables.borrow().iter().rev().find_map(in_sum);
        let Some((x, meaning)) = outermost else {
            self.sums_left.set(self.sums_left.get().checked_sub(1)?);
            let [sum, denominator] = sum.build(self.any, self.is_rounded_to_odd)?;
            return Some(if self.is_rounded_to_odd {
                sum.quotient(denominator)
            } else {
                sum / denominator
            });
        };
        let coefficients = sum.in_powers_of(x);
        match meaning {
            Inexact::Root(radicand) => self.by_conjugate(&coefficients, x, &radicand),
            Inexact::Reciprocal(built, divisor) => {
                let numerator = self.built(&Monomials::at(coefficients.iter().rev(), &divisor)?)?;
                let quotient = numerator / built.multiplied(coefficients.len() as i32 - 1);
                if !built.vertex().values.has_infinity() {
                    return Some(quotient);
                }
                // An infinite divisor leaves only the terms that it does not divide.
                Some(built.select(
                    Condition::Infinite,
                    &[],
                    [self.built(&coefficients[0])?, quotient],
                ))
            }
            Inexact::BySign(tested, [if_negative, otherwise]) => {
                let with = |choice| self.built(&Monomials::at(coefficients.iter(), choice)?);
                match tested.vertex().values.has_negative() {
                    true => Some(tested.if_negative([with(&if_negative)?, with(&otherwise)?])),
                    false => with(&otherwise),
                }
            }
        }
    }

    /// Builds the polynomial with these `coefficients` at `root`, the square root of `radicand`.
    fn by_conjugate(
        &self,
        coefficients: &[Monomials],
        root: Subformula<'f>,
        radicand: &Monomials,
    ) -> Option<Subformula<'f>> {
        // The sum is p + q, with p = a and q = b times the root.
        let [a, b] =
            [0, 1].map(|parity| Monomials::at(coefficients[parity..].iter().step_by(2), radicand));
        let (a, b) = (a?, b?);
        if b.is_zero() {
            return self.built(&a);
        }
        let q = self.built(&b)? * root;
        let p = if a.is_zero() { return Some(q) } else { self.built(&a)? };
        if Subformula::have_one_sign(&[(false, p), (false, q)]) {
            return Some(p + q);
        }
        let squares = a.power(2)?.plus(&b.power(2)?.times(radicand)?.negated())?;
        let total = p.abs() + q.abs();
        let difference = self.built(&squares)? / total.apply(SpecialCase::OneUnlessOrdinary);
        let unsigned = (p * q).if_negative([difference, total]);
        Some(p.if_negative([-unsigned, unsigned]))
    }
}
