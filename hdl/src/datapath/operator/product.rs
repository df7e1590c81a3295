//! The multiplication operator of a formula. It computes (x 2^E) (n 2^F) = (x n) 2^(E + F), with x
//! and n in [1, 2), and leaves the product in [1, 4). The multiplier omits as many low bits as the
//! allowed error permits.

use super::context::{Context, Operator};
use crate::bound::{Bound, ErrorBudget, Expr, Law, Quantity, Unproved, Value};
use crate::build::Sum;
use crate::datapath::method::operand_taps;
use crate::datapath::real::{Class, Real, offset_against};
use crate::datapath::shell::{Domain, RangeRule};
use crate::spec::{Exponents, Infix, Tree};
use quorad_tables::{Dyadic, Interval};

pub struct Product;

impl Operator for Product {
    fn spelling(&self) -> (&'static str, &'static str) {
        ("product", "p*q")
    }

    fn operands<'t>(&self, tree: &'t Tree) -> Option<Vec<&'t Tree>> {
        tree.operands_of(Infix::Multiply)
    }

    fn propagate(&self, error_factors: &[Interval]) -> Interval {
        &error_factors[0] * &error_factors[1]
    }

    fn build<'g>(
        &self,
        operands: &[Real<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Real<'g>, Unproved> {
        let (a, b) = (&operands[0], &operands[1]);
        let class = Class::product(a.class, b.class).named();
        let exponent = (Sum::of(&a.exponent) + Sum::of(&b.exponent)).exact().named("exponent");
        let exponent = (exponent, a.bias + b.bias);

        let x = Value::new("x", a.significand.value.clone());
        let n = Value::new("n", b.significand.value.clone());
        let Bound { expr: meaning, range } = x.bound() * n.bound();
        // The window gives the weight of the product's last bit, and the errors that it may have.
        let mut window = cx.plan.spec.window(0);
        if cx.plan.errs_upward {
            // The window is moved up so that the product is never too small, even with the
            // operands' errors. One added constant then makes up both for those and for the omitted
            // bits.
            let shift = offset_against(&cx.inherited, &range) - &window.errors.lo;
            window.errors = window.errors + Interval::point(shift);
        }
        // The derivation calls the exact product P, and treats n as P / x.
        let exact = Quantity { bound: Bound { expr: Expr::symbol("P"), range }, meaning };
        cx.derivation.operands = operand_taps(&x.stored, Some(&n.stored));
        cx.derivation.relations = vec![(n.bound().expr, (&exact.bound / x.bound()).expr)];
        cx.derivation.free = vec![exact.bound.clone()];
        cx.derivation.window = Some(window.clone());

        // The law is the method's error before any truncation. A product has none, so the only
        // error is that of the omitted bits.
        let (law, budget) = (Law::relative(&exact, []), ErrorBudget::Final(window));
        let p = cx.derivation.round("p", &x * &n, law, &budget)?;
        cx.error = p.errors.absolute.scaled(cx.plan.spec.bits as i32);
        // p is at least 1, because 1 is a multiple of its ulp and p is less than one ulp below the
        // exact product.
        let p_range = Interval::new(Dyadic::one(), p.stored.range.hi.clone());
        let significand = p.stored.assume_range(&p_range).into();
        Ok(Real { error: Some(p.errors.relative), ..Real::new(class, exponent, significand) })
    }
}

impl RangeRule for Product {
    fn exponents(
        &self,
        Domain { dividend: a, operand: b, .. }: &Domain,
        _carries: bool,
    ) -> Exponents {
        Exponents { low: a.low + b.low, high: a.high + b.high + 1 }
    }
}
