//! The division operator. It writes a / b as (n / x) 2^E, with x in [1, 2) and n in [x, 2x), so
//! that the quotient of the significands is already normalized. The planner's algorithm computes
//! that quotient.

use super::context::{Algebraic, CoreContext, Posed};
use crate::build::Sum;
use crate::datapath::real::{Class, Real};
use crate::datapath::shell::{Domain, RangeRule};
use crate::spec::{Exponents, Function};

pub struct Div;

impl Algebraic for Div {
    fn core(&self) -> Function {
        Function::Div
    }

    fn pose<'g>(&self, operands: &[Real<'g>], cx: &CoreContext<'_, 'g>) -> Posed<'g> {
        let (a, b) = (&operands[0], &operands[1]);
        // The dividend is doubled if its significand is the smaller. That keeps n / x in [1, 2),
        // and settles the exponent before the division.
        let bits = a.fraction().width().max(b.fraction().width());
        let is_smaller = a.fraction().top(bits).less(b.fraction().top(bits));
        let n = a.doubled_if(is_smaller.named("dividend_is_smaller"));
        let n = n.described("n", "the dividend, in [x, 2x)");
        // E is the difference of the exponents, less 1 if the dividend was doubled. That is built
        // as + !is_smaller here, and - 1 in the constant below.
        let exponent = a.true_exponent() - b.true_exponent() + Sum::flag(!is_smaller);
        let class = Class::quotient(a.class, b.class);
        let quotient = cx.significand_op(self.significand_function(), b).with_dividend(n);
        cx.posed(class, exponent.plus(cx.bias() - 1).exact(), quotient)
    }
}

impl RangeRule for Div {
    /// With u the smaller of the operands' ulps, a quotient is at most 2 - u. So it can round to 2
    /// only if the result has fewer bits than an operand.
    fn carries(&self, domain: &Domain) -> bool {
        domain.narrows
    }

    fn exponents(&self, domain: &Domain, _carries: bool) -> Exponents {
        let Domain { dividend, operand: divisor, .. } = domain;
        Exponents { low: dividend.low - divisor.high - 1, high: dividend.high - divisor.low }
    }
}
