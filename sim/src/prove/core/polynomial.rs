//! Implements polynomials whose variables are bits, with which `sums.rs` rewrites gates and adders
//! as arithmetic: `a | b` is a + b - ab, for example. A bit is its own square, so a monomial is a
//! set of bits. In SMT-LIB each monomial prints as one variable, which makes the polynomial linear.

use crate::prove::smt::real;
use itertools::{Itertools, iproduct};
use quorad_hdl::NodeId;
use quorad_tables::Dyadic;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Add, Mul, Sub};

/// A variable of a polynomial.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Atom {
    /// The bit of a node's result that has this index.
    Bit(NodeId, u32),
    /// The integer that a node's result loses above its top bit. It is never multiplied.
    Overflow(NodeId),
}

/// A product of distinct atoms, in order. The empty product is 1.
pub type Monomial = Vec<Atom>;

/// The coefficient of each monomial. None is zero.
#[derive(Clone, Default)]
pub struct Polynomial(pub BTreeMap<Monomial, Dyadic>);

impl Polynomial {
    pub fn constant(value: Dyadic) -> Self {
        Self::default().plus([(Monomial::new(), value)])
    }

    pub fn atom(atom: Atom) -> Self {
        Self([(vec![atom], Dyadic::one())].into())
    }

    /// Multiplies by 2^k.
    pub fn scaled(self, k: i32) -> Self {
        self * Self::constant(Dyadic::pow2(k))
    }

    /// Returns 1 - self, which is the NOT of a bit.
    pub fn complement(self) -> Self {
        Self::constant(Dyadic::one()) - self
    }

    pub fn or(self, other: Self) -> Self {
        self.clone() + other.clone() - self * other
    }

    pub fn xor(self, other: Self) -> Self {
        self.clone() + other.clone() - (self * other).scaled(1)
    }

    /// Adds terms, and drops each one that cancels.
    pub fn plus(mut self, terms: impl IntoIterator<Item = (Monomial, Dyadic)>) -> Self {
        for (monomial, coefficient) in terms {
            let sum = self.0.remove(&monomial).unwrap_or(Dyadic::zero()) + coefficient;
            if !sum.is_zero() {
                self.0.insert(monomial, sum);
            }
        }
        self
    }
}

impl Add for Polynomial {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.plus(other.0)
    }
}

impl Sub for Polynomial {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.plus(other.0.into_iter().map(|(monomial, coefficient)| (monomial, -coefficient)))
    }
}

impl Mul for Polynomial {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let union = |a: &Monomial, b: &Monomial| a.iter().merge(b).dedup().copied().collect();
        let pairs = iproduct!(&self.0, &other.0);
        Self::default().plus(pairs.map(|((a, c), (b, d))| (union(a, b), c * d)))
    }
}

/// Writes a monomial as one symbol of SMT-LIB.
pub fn symbol(monomial: &Monomial) -> String {
    let name = |atom: &Atom| match atom {
        Atom::Bit(node, index) => format!("n{node}.{index}"),
        Atom::Overflow(node) => format!("n{node}.overflow"),
    };
    if monomial.is_empty() { "1.0".to_owned() } else { monomial.iter().map(name).join("&") }
}

/// A polynomial prints as a linear term of SMT-LIB.
impl fmt::Display for Polynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let term = |(monomial, weight)| format!(" (* {} {})", real(weight), symbol(monomial));
        write!(f, "(+ 0.0 0.0{})", self.0.iter().map(term).format(""))
    }
}
