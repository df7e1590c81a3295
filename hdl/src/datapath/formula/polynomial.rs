//! Multiplies out a part of a formula into a sum of monomials with rational coefficients.
//!
//! A product of exact numbers is exact, and a sum of exact terms has a small relative error however
//! far it cancels. So `a + t*(b-a)` and `0.3*a + 0.7*b` have a bound once they are written as
//! `a + t*b - t*a` and `(3*a + 7*b)/10`.

use super::dataflow::Subformula;
use crate::spec::{Infix, Tree};
use dashu_int::UBig;
use dashu_int::ops::Gcd;
use dashu_ratio::RBig;
use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use quorad_tables::Dyadic;
use std::collections::BTreeMap;

const MOST_MONOMIALS: usize = 12;
const MOST_DEGREE: usize = 16;

/// The coefficient of each monomial, which is a sorted list of vertices. None is zero.
#[derive(Clone, Default)]
pub struct Expansion(BTreeMap<Vec<usize>, RBig>);

impl Expansion {
    /// Multiplies out `tree`. `vertex_of` gives the vertex of a part that is no sum or product.
    /// Returns `None` if the result is too long.
    pub fn of(tree: &Tree, vertex_of: &dyn Fn(&Tree) -> Option<usize>) -> Option<Self> {
        let of = |tree| Self::of(tree, vertex_of);
        let opaque = || Self::new([(vec![vertex_of(tree)?], RBig::ONE)]);
        let (operator, [a, b]) = match tree {
            Tree::Literal(literal) => {
                let tens = RBig::from(10).pow(literal.exponent as isize);
                return Self::new([(Vec::new(), tens * RBig::from(literal.digits))]);
            }
            Tree::Negation(inner) => return of(inner)?.times_constant(-RBig::ONE),
            Tree::Binary(operator, operands) => (operator, &**operands),
            _ => return opaque(),
        };
        let constant = || b.is_constant().then(|| of(b)?.as_constant()).flatten();
        match operator {
            Infix::Add => Self::new(of(a)?.0.into_iter().chain(of(b)?.0)),
            Infix::Subtract => {
                Self::new(of(a)?.0.into_iter().chain(of(b)?.times_constant(-RBig::ONE)?.0))
            }
            Infix::Multiply => of(a)?.times(&of(b)?),
            Infix::Divide => {
                constant().map_or_else(opaque, |b| of(a)?.times_constant(RBig::ONE / b))
            }
            Infix::Power => match constant().and_then(|n| usize::try_from(n).ok()) {
                Some(n @ 1..=MOST_DEGREE) => {
                    let base = of(a)?;
                    (1..n).try_fold(base.clone(), |power, _| power.times(&base))
                }
                _ => opaque(),
            },
            _ => opaque(),
        }
    }

    /// Adds up the terms.
    fn new(terms: impl IntoIterator<Item = (Vec<usize>, RBig)>) -> Option<Self> {
        let mut sum = BTreeMap::<_, RBig>::new();
        for (monomial, coefficient) in terms {
            *sum.entry(monomial).or_default() += coefficient;
        }
        sum.retain(|_, coefficient| !coefficient.is_zero());
        let is_short = sum.len() <= MOST_MONOMIALS && sum.keys().all(|m| m.len() <= MOST_DEGREE);
        is_short.then_some(Self(sum))
    }

    /// Its value, if it is a constant other than zero.
    fn as_constant(&self) -> Option<RBig> {
        self.0.get(&Vec::new()).filter(|_| self.0.len() == 1).cloned()
    }

    fn times(&self, other: &Self) -> Option<Self> {
        let products = iproduct!(&self.0, &other.0)
            .map(|((m, a), (n, b))| (m.iter().merge(n).copied().collect(), a * b));
        Self::new(products)
    }

    fn times_constant(&self, factor: RBig) -> Option<Self> {
        self.times(&Self([(Vec::new(), factor)].into()))
    }

    /// Builds the sum with whole coefficients, and divides it by their common denominator. `any` is
    /// some part of the same formula.
    pub fn build<'f>(&self, any: Subformula<'f>) -> Subformula<'f> {
        let whole = |number: &dyn ToString| {
            let digits: BigInt = number.to_string().parse().expect("it is an integer");
            any.enclosed(Dyadic::new(digits, 0).into())
        };
        let multiple = |a: UBig, b: &UBig| &a / (&a).gcd(b) * b;
        let denominator = self.0.values().map(RBig::denominator).fold(UBig::ONE, multiple);
        let term = |(monomial, coefficient): (&Vec<usize>, &RBig)| {
            let powers = monomial.iter().dedup_with_count();
            let powers = powers.map(|(n, &id)| Subformula { id, ..any }.multiplied(n as i32));
            let coefficient = whole((coefficient * &denominator).numerator());
            (
                false,
                powers.reduce(|a, b| a * b).map_or(coefficient, |product| product * coefficient),
            )
        };
        let sum = match self.0.iter().map(term).collect_vec()[..] {
            [] => any.number(0.0),
            [(_, only)] => only,
            ref terms => any.dataflow.sum(terms),
        };
        sum / whole(&denominator)
    }
}
