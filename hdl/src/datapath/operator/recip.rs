//! The reciprocal operator. It uses 1 / (x 2^E) = (2 / x) 2^(-E - 1), with x in [1, 2). This file
//! gives the exponent and the special values, and the planner's algorithm computes 1 / x.

use super::context::{Context, Operator};
use crate::bound::Unproved;
use crate::datapath::real::{Class, Real};
use crate::datapath::shell::{Domain, RangeRule};
use crate::spec::{Exponents, Function, Infix, Tree};
use quorad_tables::Interval;

pub struct Recip;

impl Operator for Recip {
    fn spelling(&self) -> (&'static str, &'static str) {
        ("recip", "1/p")
    }

    fn operands<'t>(&self, tree: &'t Tree) -> Option<Vec<&'t Tree>> {
        let operands = tree.operands_of(Infix::Divide)?;
        (*operands[0] == Tree::ONE).then(|| vec![operands[1]])
    }

    fn core(&self) -> Option<Function> {
        Some(Function::Recip)
    }

    fn propagate(&self, error_factors: &[Interval]) -> Interval {
        error_factors[0].recip()
    }

    fn build<'g>(
        &self,
        operands: &[Real<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Real<'g>, Unproved> {
        let a = &operands[0];
        let inverse = cx.significand_op(self.significand_function(), a);
        let exponent = cx.inverse_exponent(a, None).plus(cx.bias()).exact();
        cx.solve(Class::quotient(a.one().class, a.class), exponent, &inverse)
    }
}

impl RangeRule for Recip {
    /// Unless the result is shorter than the operand, only x = 1 gives a significand of 2. That
    /// case is detected from the operand, so it needs no carry.
    fn carries(&self, domain: &Domain) -> bool {
        domain.narrows
    }

    fn exponents(&self, Domain { operand, .. }: &Domain, carries: bool) -> Exponents {
        Exponents { low: -operand.high - 1, high: -operand.low - i32::from(carries) }
    }
}
