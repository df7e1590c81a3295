//! Defines what a quotient or a root implements, and the context in which it is built. It works out
//! its own special values and exponent. It leaves its significand to a *core*, whose algorithm the
//! planner has chosen.

use crate::bound::{Scaling, Tap, Unproved};
use crate::build::{Fixed, Sum, Wire};
use crate::datapath::method::{Algorithm, Power, SignificandOp};
use crate::datapath::real::{Address, Class, Real, Significand};
use crate::datapath::shell::{Derived, FinalRounding, RangeRule, ResultRange, RoundingSpec};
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

    /// Builds everything of the result but its significand, and states the problem that gives that.
    fn pose<'g>(&self, operands: &[Real<'g>], cx: &CoreContext<'_, 'g>) -> Posed<'g>;
}

/// A quotient or a root whose significand is still to be found.
pub struct Posed<'g> {
    pub class: Class<'g>,
    /// It has the bias of the result's format.
    pub exponent: Fixed<'g>,
    /// The problem that a core must solve.
    pub op: SignificandOp<'g>,
    /// A significand of 2 must still raise the exponent. Otherwise the significand is never 2, or
    /// the exponent has allowed for that already.
    pub carries: bool,
}

impl<'g> Posed<'g> {
    /// Builds what `operator` does before its core. [`OperatorPlan`] explains `table_address`.
    pub fn new(
        operator: &dyn Algebraic,
        operands: &[Real<'g>],
        spec: &RoundingSpec,
        table_address: Option<Wire<'g>>,
    ) -> Self {
        let result_range = spec.result_range(operator);
        operator.pose(operands, &CoreContext { spec, table_address, result_range })
    }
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
        let Self { spec, algorithm, table_address } = self;
        let Posed { class, exponent, op, carries } =
            Posed::new(operator, operands, spec, table_address);
        let mut derivation = op.derivation();
        let (mut significand, error) = algorithm.build(&op, spec, &mut derivation)?;
        if let Some(induction) = &mut derivation.induction {
            induction
                .states
                .iter_mut()
                .for_each(|state| state.exponent = Some((Tap::new(&exponent), spec.bias())));
            induction.scaling = Scaling::Significands { carries };
            induction.bypass = class.signal();
        }
        let lsb = -(spec.bits as i32);
        let truncated = (spec.rounding == FinalRounding::Faithful)
            .then(|| (Tap::new(&significand.value.floor(lsb)), error.scaled(lsb)));
        if !carries {
            significand.value = Significand::one_point(significand.fraction()).value;
        }
        // An exact significand is at least 1, so the relative error is at most the absolute one.
        let relative = Some(error.scaled(lsb).hull(&Interval::zero()));
        let result =
            Real { error: relative, ..Real::new(class, (exponent, spec.bias()), significand) };
        let (core, table) = (Some(operator.core()), algorithm.table().cloned());
        let derived = Derived::new(&result, derivation, error);
        Ok((result, Derived { core, table, carries, significand: truncated, ..derived }))
    }
}

/// One use of an operator while it is built.
pub struct CoreContext<'a, 'g> {
    spec: &'a RoundingSpec,
    table_address: Option<Wire<'g>>,
    result_range: ResultRange,
}

impl<'g> CoreContext<'_, 'g> {
    /// The bias that the result's exponent must have.
    pub fn bias(&self) -> i32 {
        self.spec.bias()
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
        let address = Address { fraction: self.table_address.unwrap_or(x.fraction()), odd };
        SignificandOp::new(power, radicand.unwrap_or(x.significand.value.clone()), address)
    }

    /// Puts `op` together with the result's `class` and its biased `exponent`.
    pub fn posed(&self, class: Class<'g>, exponent: Fixed<'g>, op: SignificandOp<'g>) -> Posed<'g> {
        let ResultRange { exponents, carries } = self.result_range;
        let exponent = exponent.assume_range(&exponents.biased(self.bias()));
        Posed { class: class.named(), exponent: exponent.named("exponent"), op, carries }
    }
}
