//! Does algebra on sums of monomials with rational coefficients, whose variables are the vertices of a
//! dataflow.

use super::dataflow::Subformula;
use crate::value::dyadic;
use dashu_int::ops::Gcd;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use itertools::{Itertools, iproduct};
use std::collections::BTreeMap;

/// An operation whose result would pass these limits gives `None`.
const MOST_MONOMIALS: usize = 12;
pub const MOST_DEGREE: usize = 16;

/// The coefficient of each monomial, which is a sorted list of vertices. None is zero.
#[derive(Clone, Default)]
pub struct Monomials(BTreeMap<Vec<usize>, RBig>);

impl Monomials {
    pub fn constant(value: RBig) -> Self {
        Self((!value.is_zero()).then_some((Vec::new(), value)).into_iter().collect())
    }

    pub fn variable(x: Subformula) -> Self {
        Self([(vec![x.id], RBig::ONE)].into())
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

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// Its value, if it is a constant other than zero.
    pub fn as_constant(&self) -> Option<RBig> {
        self.0.get(&Vec::new()).filter(|_| self.0.len() == 1).cloned()
    }

    pub fn plus(&self, other: &Self) -> Option<Self> {
        Self::new(self.0.clone().into_iter().chain(other.0.clone()))
    }

    pub fn negated(&self) -> Self {
        Self(self.0.iter().map(|(monomial, c)| (monomial.clone(), -c)).collect())
    }

    pub fn times(&self, other: &Self) -> Option<Self> {
        let products = iproduct!(&self.0, &other.0)
            .map(|((m, a), (n, b))| (m.iter().merge(n).copied().collect(), a * b));
        Self::new(products)
    }

    pub fn power(&self, n: usize) -> Option<Self> {
        (0..n).try_fold(Self::constant(RBig::ONE), |power, _| power.times(self))
    }

    /// Its coefficients as a polynomial in `x`, from that of x^0 up.
    pub fn in_powers_of(&self, x: Subformula) -> Vec<Self> {
        let mut coefficients = Vec::new();
        for (monomial, coefficient) in &self.0 {
            let rest = monomial.iter().copied().filter(|&id| id != x.id).collect_vec();
            let power = monomial.len() - rest.len();
            coefficients.resize(coefficients.len().max(power + 1), Self::default());
            coefficients[power].0.insert(rest, coefficient.clone());
        }
        coefficients
    }

    /// The polynomial with these coefficients, from that of x^0 up, at `x`.
    pub fn at<'c>(
        coefficients: impl DoubleEndedIterator<Item = &'c Self>,
        x: &Self,
    ) -> Option<Self> {
        coefficients
            .rev()
            .try_fold(Self::default(), |sum, coefficient| sum.times(x)?.plus(coefficient))
    }

    /// Builds the sum with whole coefficients, and returns it with their common denominator. Returns
    /// `None` if it has an inexact variable, and either may cancel or `must_be_exact`. `any` is some
    /// part of the same formula.
    pub fn build<'f>(
        &self,
        any: Subformula<'f>,
        must_be_exact: bool,
    ) -> Option<[Subformula<'f>; 2]> {
        let whole = |number: &IBig| any.enclosed(dyadic(number, 0).into());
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
        let mut variables = self.0.keys().flatten().map(|&id| Subformula { id, ..any });
        let has_inexact = variables.any(|x| !x.is_exact() && x.vertex().constant.is_none());
        let terms = self.0.iter().map(term).collect_vec();
        let sum = match terms[..] {
            _ if has_inexact && must_be_exact => return None,
            [] => any.number(0.0),
            [(_, only)] => only,
            _ if has_inexact && !Subformula::have_one_sign(&terms) => return None,
            _ => any.dataflow.sum(&terms),
        };
        Some([sum, whole(&denominator.into())])
    }
}
