//! The reciprocal operator. It uses 1 / (x 2^E) = (2 / x) 2^(-E - 1), with x in [1, 2). This file
//! gives the exponent and the special values, and the planner's algorithm computes 1 / x.

use super::context::{Algebraic, CoreContext, Posed};
use crate::datapath::real::{Class, Real};
use crate::datapath::shell::{Domain, RangeRule};
use crate::spec::{Exponents, Function};

pub struct Recip;

impl Algebraic for Recip {
    fn core(&self) -> Function {
        Function::Recip
    }

    fn pose<'g>(&self, operands: &[Real<'g>], cx: &CoreContext<'_, 'g>) -> Posed<'g> {
        let a = &operands[0];
        let inverse = cx.significand_op(self.significand_function(), a);
        let exponent = cx.inverse_exponent(a, None).plus(cx.bias()).exact();
        cx.posed(Class::reciprocal(a.class), exponent, inverse)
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
