//! The division operator. It writes a / b as (n / x) 2^E, with x in [1, 2) and n in [x, 2x), so
//! that the quotient of the significands is already normalized. The planner's algorithm computes
//! that quotient.

use super::context::{Context, Operator};
use crate::bound::Unproved;
use crate::build::Sum;
use crate::datapath::real::{Class, Real};
use crate::datapath::shell::{Domain, RangeRule};
use crate::spec::{Exponents, Function, Infix, Tree};
use quorad_tables::Interval;

pub struct Div;

impl Operator for Div {
    fn spelling(&self) -> (&'static str, &'static str) {
        ("div", "p/q")
    }

    fn operands<'t>(&self, tree: &'t Tree) -> Option<Vec<&'t Tree>> {
        tree.operands_of(Infix::Divide)
    }

    fn core(&self) -> Option<Function> {
        Some(Function::Div)
    }

    fn propagate(&self, factors: &[Interval]) -> Interval {
        &factors[0] * factors[1].recip()
    }

    fn build<'g>(
        &self,
        operands: &[Real<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Real<'g>, Unproved> {
        let (a, b) = (&operands[0], &operands[1]);
        // The dividend is doubled if its significand is the smaller. That keeps n / x in [1, 2),
        // and settles the exponent before the division.
        let bits = a.fraction().width().max(b.fraction().width());
        let is_smaller = a.fraction().top(bits).less(b.fraction().top(bits));
        let n = a.doubled_if(is_smaller.named("dividend_is_smaller"));
        let n = n.described("n", "the dividend, in [x, 2x)");
        let exponent = a.true_exponent() - b.true_exponent() + Sum::flag(!is_smaller);
        let class = Class::quotient(a.class, b.class);
        let quotient = cx.significand_op(self.power(), b).with_dividend(n);
        cx.solve(class, exponent.plus(cx.bias() - 1).exact(), &quotient)
    }
}

impl RangeRule for Div {
    /// With u the smaller of the operands' ulps, a quotient is at most 2 - u. So it can round to 2
    /// only if the result has fewer bits than an operand.
    fn carries(&self, domain: &Domain) -> bool {
        domain.narrows
    }

    fn exponents(&self, Domain { dividend, operand, .. }: &Domain, _: bool) -> Exponents {
        Exponents { low: dividend.low - operand.high - 1, high: dividend.high - operand.low }
    }
}
