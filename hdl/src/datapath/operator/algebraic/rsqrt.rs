//! The reciprocal square root operator. It uses 1 / sqrt(x 4^E) = (2 / sqrt(x)) 2^(-E - 1), with x
//! in [1, 4). This file gives the exponent and the special values, and the planner's algorithm
//! computes 1 / sqrt(x).

use super::context::{Algebraic, CoreContext, Posed};
use crate::datapath::real::{Class, Real};
use crate::datapath::shell::{Domain, RangeRule};
use crate::spec::{Exponents, Function};

pub struct Rsqrt;

impl Algebraic for Rsqrt {
    fn core(&self) -> Function {
        Function::Rsqrt
    }

    fn pose<'g>(&self, operands: &[Real<'g>], cx: &CoreContext<'_, 'g>) -> Posed<'g> {
        let a = &operands[0];
        let inverse = cx.significand_op(self.significand_function(), a);
        let twice_the_exponent = cx.inverse_exponent(a, inverse.address.odd).plus(2 * cx.bias());
        let exponent = twice_the_exponent.exact().scaled(-1).floor(0);
        cx.posed(Class::root(a.class, true), exponent, inverse)
    }
}

impl RangeRule for Rsqrt {
    /// If the result is rounded to nearest and is no shorter than the operand, only x = 1 gives a
    /// significand of 2. That case is detected from the operand, so it needs no carry.
    fn carries(&self, domain: &Domain) -> bool {
        domain.narrows || !domain.nearest
    }

    fn exponents(&self, Domain { operand, .. }: &Domain, carries: bool) -> Exponents {
        let high = (-operand.low - i32::from(carries)) >> 1;
        Exponents { low: (-operand.high - 1) >> 1, high }
    }
}
