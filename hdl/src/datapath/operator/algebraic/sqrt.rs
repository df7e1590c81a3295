//! The square root operator. It uses sqrt(x 4^E) = sqrt(x) 2^E, with x in [1, 4). This file gives
//! the exponent and the special values, and the planner's algorithm computes sqrt(x).

use super::context::{Algebraic, CoreContext, Posed};
use crate::datapath::real::{Class, Real};
use crate::datapath::shell::{Domain, RangeRule};
use crate::spec::{Exponents, Function};

pub struct Sqrt;

impl Algebraic for Sqrt {
    fn core(&self) -> Function {
        Function::Sqrt
    }

    fn pose<'g>(&self, operands: &[Real<'g>], cx: &CoreContext<'_, 'g>) -> Posed<'g> {
        let a = &operands[0];
        let root = cx.significand_op(self.significand_function(), a);
        let exponent = a.true_exponent().plus(2 * cx.bias()).exact().scaled(-1).floor(0);
        cx.posed(Class::root(a.class, false), exponent, root)
    }
}

impl RangeRule for Sqrt {
    /// With u the operand's ulp, a root is below 2 - u/2. So it cannot become 2 if it is rounded to
    /// nearest and is no shorter than the operand.
    fn carries(&self, domain: &Domain) -> bool {
        domain.narrows || !domain.nearest
    }

    fn exponents(&self, Domain { operand, .. }: &Domain, _carries: bool) -> Exponents {
        Exponents { low: operand.low >> 1, high: operand.high >> 1 }
    }
}
