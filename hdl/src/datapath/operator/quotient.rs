//! Makes a quotient or a root a step of a formula. It is the hardware of the same `--op`, planned
//! for the bits that this step needs. A quotient passes its operands' relative errors on, and a
//! root halves its operand's.

use super::algebraic::{OperatorPlan, definition};
use super::contract::{Context, Operator, Precision, Site};
use super::product::demand_on_factor;
use crate::bound::Unproved;
use crate::build::{Fixed, Sum};
use crate::datapath::analysis::{Demand, ErrorBound, Extended, ValueRange, ValueSet};
use crate::datapath::real::{Number, Real, Significand};
use crate::spec::Function::{self, Div, Recip, Rem, Rsqrt, Sqrt};
use quorad_tables::Interval;

/// An operand keeps this many bits more than the result.
const OPERAND_GUARD_BITS: u32 = 4;
/// The part of the budget that is left to the core once both operands have been truncated so.
const CORE_SHARE: f64 = 0.88;

#[derive(Debug)]
pub struct QuotientOrRoot(pub Function);

fn reciprocals(x: &ValueSet) -> ValueSet {
    x.map(|range| {
        let signs = [range.is_negative(), range.is_negative() || range.is_zero()];
        signs.map(|negative| range.recip().negated_if(negative))
    })
}

fn roots(x: &ValueSet) -> ValueSet {
    x.map(|range| (!range.is_negative()).then(|| range.sqrt()))
}

/// The demand on x, given that on 1/x.
fn demand_on_divisor(inverse: &Demand) -> Demand {
    let one = Extended::pow2(0);
    let (floor, ceiling) = (&one / &inverse.ceiling, &one / &inverse.floor);
    inverse.keeping_sign().between(floor.scaled(-1), ceiling.scaled(1))
}

/// The demand on x, given that on its square root.
fn demand_on_radicand(root: &Demand) -> Demand {
    Demand::of(ErrorBound::relative(root.error.relative.scaled(1)))
        .between(&root.floor * &root.floor, &root.ceiling * &root.ceiling)
}

impl Operator for QuotientOrRoot {
    fn name(&self) -> &'static str {
        match self.0 {
            Div | Rem => "div",
            Recip => "recip",
            Sqrt => "sqrt",
            Rsqrt => "rsqrt",
        }
    }

    fn effort(&self) -> f64 {
        3.0
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        match self.0 {
            Div | Rem => operands[0].combine(&reciprocals(operands[1]), ValueRange::times),
            Recip => reciprocals(operands[0]),
            Sqrt => roots(operands[0]),
            Rsqrt => reciprocals(&roots(operands[0])),
        }
    }

    fn has_core(&self) -> bool {
        true
    }

    fn is_partial(&self) -> bool {
        self.0 != Recip
    }

    fn needs(&self, &Site { ref operands, demand, .. }: &Site) -> Vec<Demand> {
        match self.0 {
            _ if demand.is_odd => vec![Demand::exact(); operands.len()],
            Div | Rem => vec![
                demand_on_factor(demand, &reciprocals(operands[1])),
                demand_on_divisor(&demand_on_factor(demand, operands[0])),
            ],
            Recip => vec![demand_on_divisor(demand)],
            Sqrt => vec![demand_on_radicand(demand)],
            Rsqrt => vec![demand_on_radicand(&demand_on_divisor(demand))],
        }
    }

    fn can_round_to_odd(&self) -> bool {
        true
    }

    /// That is binary128's fraction, and guard bits.
    fn most_bits(&self) -> u32 {
        122
    }

    fn can_cover(&self, site: &Site) -> bool {
        let is_short =
            |x: &&ValueSet| x.digits.is_none_or(|digits| digits.count <= self.most_bits());
        !site.demand.is_odd || site.operands.iter().all(is_short)
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        // To round to odd, the core's guard bit and its remainder give the last two bits.
        let has_remainder = cx.site.demand.is_odd;
        let result = if has_remainder { cx.bits(1.0)? - 2 } else { cx.bits(CORE_SHARE)? };
        let kept = if has_remainder { u32::MAX } else { result + OPERAND_GUARD_BITS };
        let operands: Vec<_> = operands.iter().map(|x| cx.shortened(x, kept)).collect();

        let widths = operands.iter().map(|x| x.fraction().width()).collect();
        let precision = Precision { operands: widths, result, has_remainder };
        let (spec, algorithm) = cx.chooser.core(self.0, precision).ok_or(Unproved::NoAlgorithm)?;
        let spec =
            spec.on_operands(operands[0].exponents(), operands[operands.len() - 1].exponents());
        let plan = OperatorPlan { spec: &spec, algorithm: &*algorithm, table_address: None };
        let (mut real, derived) = plan.apply(definition(self.0), &operands)?;

        if has_remainder {
            real = Real { significand: rounded_to_odd(&real.significand).into(), ..real };
            cx.spend_bits(result + 2);
        } else {
            // The core's guard bit is always clear.
            let Significand { value, .. } = &real.significand;
            real.significand = value.floor(-(result as i32)).into();
            cx.spend(&ErrorBound::relative(derived.error.magnitude().scaled(-(result as i32))));
        }
        (cx.method, cx.derived, cx.algorithm) =
            (algorithm.summary(), Some(derived), Some(algorithm));
        Ok(real.into())
    }
}

/// Truncates the exact significand, and appends a bit that says whether that lost anything.
fn rounded_to_odd<'g>(Significand { value, over, inexact }: &Significand<'g>) -> Fixed<'g> {
    let truncated = Sum::of(value) - Sum::flag(*over).scaled(value.lsb);
    let odd = truncated + Sum::flag(*inexact).scaled(value.lsb - 1);
    odd.assume_range(&Interval::integers(1, 2)).exact().named("rounded_to_odd")
}
