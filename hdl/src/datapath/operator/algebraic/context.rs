//! Defines what a quotient or a root implements, and the context in which it is built. It works out
//! its own special values and exponent. It leaves its significand to a *core*, whose algorithm the
//! planner has chosen.

use crate::bound::{Derivation, Unproved};
use crate::build::{Fixed, Sum, Wire};
use crate::datapath::method::{Algorithm, Power, SignificandOp};
use crate::datapath::real::{Address, Class, Real, Significand};
use crate::datapath::shell::{Derived, RangeRule, ResultRange, RoundingSpec};
use crate::spec::Function;
use quorad_tables::Interval;

/// A quotient or a root of [`Real`]s. Its [`RangeRule`] carries the operands' exponents forward.
pub trait Algebraic: RangeRule {
    fn core(&self) -> Function;

    /// The function of significands that its core computes.
    fn significand_function(&self) -> Power {
        match self.core() {
            Function::Div | Function::Rem => Power::Quotient,
            Function::Sqrt => Power::Sqrt,
            Function::Recip => Power::Recip,
            Function::Rsqrt => Power::Rsqrt,
        }
    }

    /// Builds the result as accurately as the plan asks.
    fn build<'g>(
        &self,
        operands: &[Real<'g>],
        cx: &mut CoreContext<'_, 'g>,
    ) -> Result<Real<'g>, Unproved>;
}

/// What the planner has decided for one use of an operator.
#[derive(Clone, Copy)]
pub struct OperatorPlan<'a, 'g> {
    /// How accurate the result must be.
    pub spec: &'a RoundingSpec,
    /// The algorithm of its core.
    pub algorithm: &'a dyn Algorithm,
    /// The last operand's fraction with zeros below it, where several formats share one table.
    pub table_address: Option<Wire<'g>>,
}

impl<'g> OperatorPlan<'_, 'g> {
    /// Builds `operator` on `operands`. It takes them as exact.
    pub fn apply(
        self,
        operator: &dyn Algebraic,
        operands: &[Real<'g>],
    ) -> Result<(Real<'g>, Derived), Unproved> {
        let (result_range, derivation) = (self.spec.result_range(operator), Derivation::default());
        let mut cx = CoreContext { plan: self, result_range, derivation, error: Interval::zero() };
        let result = operator.build(operands, &mut cx)?;
        let CoreContext { derivation, error, .. } = cx;
        let (core, table) = (Some(operator.core()), self.algorithm.table().cloned());
        let derived = Derived::new(&result, derivation, error);
        Ok((result, Derived { core, table, carries: result_range.carries, ..derived }))
    }
}

/// One use of an operator while it is built.
pub struct CoreContext<'a, 'g> {
    plan: OperatorPlan<'a, 'g>,
    result_range: ResultRange,
    derivation: Derivation,
    /// The error that the operator adds, in units of the last place that its spec asks for.
    error: Interval,
}

impl<'g> CoreContext<'_, 'g> {
    /// The bias that the result's exponent must have.
    pub fn bias(&self) -> i32 {
        self.plan.spec.bias()
    }

    /// Returns the exponent of 1 / a, which is -E - 1 because 1 / x is doubled into (1, 2]. If only
    /// x = 1 can give a significand of 2, that case is detected from the operand and added here, so
    /// that no late carry is needed. For a root, x = 1 also requires that the exponent is not
    /// `odd`.
    pub fn inverse_exponent(&self, a: &Real<'g>, odd: Option<Wire<'g>>) -> Sum<'g> {
        let exponent = (-a.true_exponent()).plus(-1);
        if self.result_range.carries {
            return exponent;
        }
        let is_one = odd.into_iter().fold(!a.fraction().any(), |is_one, odd| is_one & !odd);
        exponent + Sum::flag(is_one.named("x_is_one"))
    }

    /// States the problem that the core must solve, which is `power` of the significand of `x`.
    /// Under a root, that significand is first doubled if the exponent is odd.
    pub fn significand_op(&self, power: Power, x: &Real<'g>) -> SignificandOp<'g> {
        let (radicand, odd) = power.is_root().then(|| x.radicand()).unzip();
        let address = Address { fraction: self.plan.table_address.unwrap_or(x.fraction()), odd };
        SignificandOp::new(power, radicand.unwrap_or(x.significand.value.clone()), address)
    }

    /// Builds the significand of `op` with the planner's algorithm, and returns the whole result
    /// with this `class` and biased `exponent`.
    pub fn solve(
        &mut self,
        class: Class<'g>,
        exponent: Fixed<'g>,
        op: &SignificandOp<'g>,
    ) -> Result<Real<'g>, Unproved> {
        let range = self.result_range.exponents.biased(self.bias());
        let (class, exponent) = (class.named(), exponent.assume_range(&range).named("exponent"));
        self.derivation = op.derivation();
        let mut significand;
        (significand, self.error) =
            self.plan.algorithm.build(op, self.plan.spec, &mut self.derivation)?;
        if !self.result_range.carries {
            // Either the significand is never 2, or the exponent has allowed for that already.
            significand.value = Significand::one_point(significand.fraction()).value;
        }
        // An exact significand is at least 1, so the relative error is at most the absolute one.
        let error = self.error.scaled(-(self.plan.spec.bits as i32)).hull(&Interval::zero());
        Ok(Real { error: Some(error), ..Real::new(class, (exponent, self.bias()), significand) })
    }
}
