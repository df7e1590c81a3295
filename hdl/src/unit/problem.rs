//! What the core computes from significands, and the residual that measures an estimate of it.

use crate::bound::{
    Bound, Derivation, ErrorBudget, Estimate, Expr, Law, Quantity, Tap, Term, Unproved, Value, part,
};
use crate::options::Operation;
use quorad_tables::{Dyadic, Interval};

/// The part of a residual's tolerance that goes to a square inside it, which x then multiplies.
const SQUARE_SHARE: f64 = 0.06;

/// The operand x is in [1, 2), or in [1, 4) under a root.
#[derive(Clone)]
pub enum Problem<'g> {
    /// n / x in [1, 2)
    Quotient { n: Value<'g>, x: Value<'g> },
    /// 1 / x in (1/2, 1]
    Reciprocal { x: Value<'g> },
    /// sqrt(x) in [1, 2)
    Root { x: Value<'g> },
    /// 1 / sqrt(x) in (1/2, 1]
    InverseRoot { x: Value<'g> },
}

/// A residual that has not been built.
pub struct Residual<'g> {
    pub term: Term<'g>,
    /// What it equals, in terms of the estimate's error.
    pub small: Bound,
    /// What truncations inside `term` have added to that.
    pub inherited: Bound,
}

impl<'g> Residual<'g> {
    /// Builds it within `tolerance`.
    pub fn build(self, name: &str, tolerance: &Dyadic, derivation: &mut Derivation) -> Value<'g> {
        let Self { term, small, inherited } = self;
        let left = tolerance - inherited.range.width();
        let residual = derivation.residual(name, term, small + &inherited, &left);
        let cut = &residual.cut + inherited;
        residual.with_cut(cut)
    }
}

/// Is the result 1/x or 1/sqrt(x) itself, so that it needs no product with the operand?
pub fn is_inverse(op: Operation) -> bool {
    matches!(op, Operation::Recip | Operation::Rsqrt)
}

pub fn is_root(op: Operation) -> bool {
    matches!(op, Operation::Sqrt | Operation::Rsqrt)
}

impl<'g> Problem<'g> {
    pub fn op(&self) -> Operation {
        match self {
            Self::Quotient { .. } => Operation::Div,
            Self::Reciprocal { .. } => Operation::Recip,
            Self::Root { .. } => Operation::Sqrt,
            Self::InverseRoot { .. } => Operation::Rsqrt,
        }
    }

    pub fn x(&self) -> &Value<'g> {
        let (Self::Quotient { x, .. }
        | Self::Reciprocal { x }
        | Self::Root { x }
        | Self::InverseRoot { x }) = self;
        x
    }

    /// The problem that a seed solves: 1/x, or 1/sqrt(x).
    pub fn inverse(&self) -> Self {
        let x = self.x().clone();
        if is_root(self.op()) { Self::InverseRoot { x } } else { Self::Reciprocal { x } }
    }

    /// The exact result.
    pub fn exact(&self) -> Quantity {
        let (x, one) = (self.x().bound().expr, Expr::from(1));
        let (symbol, low, meaning) = match self {
            Self::Quotient { n, .. } => ("Q", 0, n.bound().expr / x),
            Self::Reciprocal { .. } => ("Y", -1, one / x),
            Self::Root { .. } => ("Q", 0, x.sqrt()),
            Self::InverseRoot { .. } => ("Y", -1, one / x.sqrt()),
        };
        let range = Interval::new(Dyadic::pow2(low), Dyadic::pow2(low + 1));
        Quantity { bound: Bound { expr: Expr::symbol(symbol), range }, meaning }
    }

    /// A derivation that knows the operands, and how the exact quantities relate to them.
    pub fn derivation(&self) -> Derivation {
        let operand = |value: &Value<'_>| (value.bound().expr, Tap::new(&value.stored));
        let (x, y) = (self.x().bound().expr, self.inverse().exact().bound.expr);
        let mut derivation = Derivation { operands: vec![operand(self.x())], ..Default::default() };
        if is_root(self.op()) {
            let q = Self::Root { x: self.x().clone() }.exact().bound;
            derivation.relations = vec![(x, q.square().expr), (y, (1 / &q).expr)];
            derivation.free.push(q);
        } else {
            derivation.relations.push((y, Expr::from(1) / x));
        }
        if let Self::Quotient { n, x } = self {
            let q = self.exact().bound;
            derivation.operands.push(operand(n));
            derivation.relations.push((n.bound().expr, (&q * x.bound()).expr));
            derivation.free.push(q);
        }
        derivation
    }

    /// n y or x y, which has the relative error of the inverse y.
    pub fn first_estimate(
        &self,
        name: &str,
        y: &Estimate<'g>,
        budget: &ErrorBudget,
        derivation: &mut Derivation,
    ) -> Result<Estimate<'g>, Unproved> {
        let numerator = if let Self::Quotient { n, .. } = self { n } else { self.x() };
        let law = Law::relative(&self.exact(), [(&format!("error of {}", y.name), y.relative())]);
        derivation.round(name, numerator * y, law, budget)
    }

    /// What the residual of `q` equals.
    pub fn residual_law(&self, q: &Estimate<'g>) -> Bound {
        let (error, d) = (q.absolute(), q.relative());
        match self {
            Self::Quotient { x, .. } => -(x.bound() * error),
            Self::Reciprocal { .. } => -d,
            Self::Root { .. } => -(&error * (2 * &q.exact().bound + &error)),
            Self::InverseRoot { .. } => -(&d * (2 + &d)),
        }
    }

    /// The residual of `q`. Values inside it may spend a part of `tolerance`.
    pub fn residual(
        &self,
        q: &Estimate<'g>,
        tolerance: &Dyadic,
        derivation: &mut Derivation,
    ) -> Residual<'g> {
        let (term, inherited) = match self {
            Self::Quotient { n, x } => (n - q * x, 0.into()),
            Self::Reciprocal { x } => (1 - q * x, 0.into()),
            Self::Root { x } => (x - q.square(), 0.into()),
            Self::InverseRoot { x } => {
                let (name, tolerance) =
                    (format!("{}_squared", q.name), part(tolerance, SQUARE_SHARE));
                let square = derivation.truncate(&name, q.square(), &tolerance);
                (1 - &square * x, -(&square.cut * x.bound()))
            }
        };
        Residual { term, small: self.residual_law(q), inherited }
    }
}
