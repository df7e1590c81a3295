//! States the problem that every method solves: a quotient, a reciprocal or a root of significands.
//!
//! Signs, exponents and special values have been dealt with by then. A method sees the operands,
//! the exact quantity that it must approach, and the *residual*, which measures an estimate's
//! error.

use crate::bound::{
    Bound, Derivation, ErrorBudget, Estimate, Expr, Induction, Law, Quantity, Scaling, Tap, Term,
    Unproved, Value, part, taps,
};
use crate::build::Fixed;
use crate::datapath::real::Address;
use crate::ir::Bit;
use quorad_tables::{Dyadic, Interval, Kernel};

/// The share of the tolerance of 1 - x y^2 that truncating y^2 may use. It is small because that
/// error is then multiplied by x, which may be nearly 4.
const SQUARE_SHARE: f64 = 0.06;

/// A function of x in [1, 2), or under a root in [1, 4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    /// 1 / x, in (1/2, 1].
    Recip,
    /// n / x, with n scaled so that the result is in [1, 2).
    Quotient,
    /// 1 / sqrt(x), in (1/2, 1].
    Rsqrt,
    /// sqrt(x), in [1, 2).
    Sqrt,
}

impl Power {
    pub fn is_inverse(self) -> bool {
        matches!(self, Self::Recip | Self::Rsqrt)
    }

    pub fn is_root(self) -> bool {
        matches!(self, Self::Rsqrt | Self::Sqrt)
    }

    /// The power of the estimate in the residual, which is 2 under a root and otherwise 1.
    pub fn degree(self) -> i32 {
        1 + i32::from(self.is_root())
    }

    /// The weight of the result's leading bit, as a power of two.
    pub fn leading(self) -> i32 {
        -i32::from(self.is_inverse())
    }

    /// The function that a seed approximates for this one, which is 1/x or 1/sqrt(x).
    pub fn inverse(self) -> Self {
        if self.is_root() { Self::Rsqrt } else { Self::Recip }
    }

    /// [`Self::inverse`] as a kernel, the function that a table holds.
    pub fn seed_kernel(self) -> Kernel {
        if self.is_root() { Kernel::Rsqrt } else { Kernel::Recip }
    }

    /// The function itself as a table's kernel, or `None` if it has two operands.
    pub fn kernel(self) -> Option<Kernel> {
        match self {
            Self::Recip | Self::Rsqrt => Some(self.seed_kernel()),
            Self::Sqrt => Some(Kernel::Sqrt),
            Self::Quotient => None,
        }
    }

    /// The exact result. Proofs call it Y if it is an inverse, and otherwise Q.
    pub fn exact(self) -> Quantity {
        let x = Expr::symbol(OPERAND);
        let (symbol, meaning) = match self {
            Self::Recip => ("Y", Expr::from(1) / x),
            Self::Quotient => ("Q", Expr::symbol(DIVIDEND) / x),
            Self::Rsqrt => ("Y", Expr::from(1) / x.sqrt()),
            Self::Sqrt => ("Q", x.sqrt()),
        };
        let range = Interval::integers(1, 2).scaled(self.leading());
        Quantity { bound: Bound { expr: Expr::symbol(symbol), range }, meaning }
    }
}

/// The operands' symbols.
const OPERAND: &str = "x";
const DIVIDEND: &str = "n";

/// The operands of a derivation, by the symbols that [`Power::exact`] uses.
pub fn operand_taps(x: &Fixed<'_>, dividend: Option<&Fixed<'_>>) -> Vec<(Expr, Tap)> {
    let operands = [Some((OPERAND, x)), dividend.map(|n| (DIVIDEND, n))].into_iter().flatten();
    operands.map(|(symbol, value)| (Expr::symbol(symbol), Tap::new(value))).collect()
}

/// A residual that has not been built.
pub struct Residual<'g> {
    pub term: Term<'g>,
    /// What the residual equals, in terms of the estimate's error.
    pub small: Bound,
    /// What truncations inside `term` have added to that.
    pub inherited: Bound,
}

impl<'g> Residual<'g> {
    /// Builds the residual. Its truncation may lose what the inherited truncations have left of
    /// `tolerance`, and the result's `cut` is the error of both.
    pub fn build(self, name: &str, tolerance: &Dyadic, derivation: &mut Derivation) -> Value<'g> {
        let Self { term, small, inherited } = self;
        let left = tolerance - inherited.range.width();
        let residual = derivation.residual(name, term, small + &inherited, &left);
        let cut = &residual.cut + inherited;
        residual.with_cut(cut)
    }
}

/// A function, and the significands that it is applied to.
#[derive(Clone)]
pub struct SignificandOp<'g> {
    pub power: Power,
    /// The divisor, or the only operand.
    pub x: Value<'g>,
    /// The dividend of a quotient. For any other function it is x.
    pub numerator: Value<'g>,
    /// The bits of x that address a table.
    pub address: Address<'g>,
}

impl<'g> SignificandOp<'g> {
    pub fn new(power: Power, x: Fixed<'g>, address: Address<'g>) -> Self {
        let x = Value::new(OPERAND, x);
        Self { power, numerator: x.clone(), x, address }
    }

    pub fn with_dividend(self, n: Fixed<'g>) -> Self {
        Self { numerator: Value::new(DIVIDEND, n), ..self }
    }

    /// The number that a recurrence divides by x, or x itself under a root. A reciprocal is found as
    /// 2 / x, so that every result is in [1, 2].
    pub fn dividend(&self) -> Fixed<'g> {
        let two = || Fixed::integer(self.x.stored.circuit(), 2);
        if self.power.is_inverse() { two() } else { self.numerator.stored.clone() }
    }

    /// The same operand under the function that a seed computes, which is 1/x or 1/sqrt(x).
    pub fn inverse(&self) -> Self {
        Self { power: self.power.inverse(), ..self.clone() }
    }

    /// Returns the residual of the estimate `q`. It is a polynomial in q that is zero at the exact
    /// result, and positive below it. Values inside it may spend a part of `tolerance`.
    pub fn residual(
        &self,
        q: &Estimate<'g>,
        tolerance: &Dyadic,
        derivation: &mut Derivation,
    ) -> Residual<'g> {
        // Each residual is stated twice: as hardware, and in terms of q's absolute error e or its
        // relative error d.
        let (n, x, e, d) = (&self.numerator, &self.x, q.absolute(), q.relative());
        let mut inherited = Bound::from(0);
        let (term, small) = match self.power {
            Power::Recip => (1 - q * x, -d),
            Power::Quotient => (n - q * x, -(x.bound() * e)),
            Power::Sqrt => (x - q.square(), -(&e * (2 * &q.exact().bound + &e))),
            Power::Rsqrt => {
                // The square is truncated first, and its error reaches the residual times -x.
                let name = format!("{}_squared", q.name);
                let square = derivation.truncate(&name, q.square(), &part(tolerance, SQUARE_SHARE));
                inherited = -(&square.cut * x.bound());
                (1 - &square * x, -(&d * (2 + &d)))
            }
        };
        Residual { term, small, inherited }
    }

    /// Builds n y, or under a root x y. That has the relative error of the inverse y.
    pub fn times_inverse(
        &self,
        name: &str,
        y: &Estimate<'g>,
        budget: &ErrorBudget,
        derivation: &mut Derivation,
    ) -> Result<Estimate<'g>, Unproved> {
        let (product, law) = self.product_with(y);
        derivation.round(name, product, law, budget)
    }

    /// Returns the product of [`Self::times_inverse`] unbuilt, with the formula and bounds of its
    /// error.
    pub fn product_with(&self, y: &Estimate<'g>) -> (Term<'g>, Law) {
        let law = Law::relative(&self.product(), [(&format!("error of {}", y.name), y.relative())]);
        (&self.numerator * y, law)
    }

    /// The exact quantity that [`Self::times_inverse`] approximates: n / x, or under a root
    /// sqrt(x).
    fn product(&self) -> Quantity {
        if self.power.is_root() { Power::Sqrt } else { Power::Quotient }.exact()
    }

    /// Describes the operands of a recurrence to a prover. The caller adds the states.
    pub fn induction(&self, is_srt: bool) -> Induction {
        let x = &self.x.stored;
        Induction {
            is_srt,
            scaling: Scaling::Significands { carries: true },
            operand: taps(std::slice::from_ref(x)),
            operands: x.range.clone(),
            results: self.power.exact().bound.range,
            skips: Bit::Zero,
            bypass: Vec::new(),
            states: Vec::new(),
        }
    }

    /// Starts a derivation that knows the operands, and how the exact quantities relate to them.
    pub fn derivation(&self) -> Derivation {
        let dividend = (self.power == Power::Quotient).then_some(&self.numerator.stored);
        let operands = operand_taps(&self.x.stored, dividend);
        let (n, x, q) = (self.numerator.bound().expr, self.x.bound(), self.product().bound);
        let y = self.power.inverse().exact().bound.expr;
        let (relations, free) = match self.power {
            Power::Recip => (vec![(y, (1 / &x).expr)], vec![]),
            Power::Quotient => (vec![(y, (1 / &x).expr), (n, (&q * x).expr)], vec![q]),
            // Q = sqrt(x) is the free variable. Then x = Q^2 and Y = 1 / Q, so the proof needs no
            // square root.
            Power::Sqrt | Power::Rsqrt => {
                (vec![(x.expr, q.square().expr), (y, (1 / &q).expr)], vec![q])
            }
        };
        Derivation { operands, relations, free, ..Derivation::default() }
    }
}
