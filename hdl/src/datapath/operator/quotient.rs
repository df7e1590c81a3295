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
use itertools::Itertools;
use quorad_tables::{Dyadic, Interval};

/// An operand keeps this many bits more than the result.
const OPERAND_GUARD_BITS: u32 = 4;
/// The part of the budget that is left to the core once both operands have been truncated so.
const CORE_SHARE: f64 = 0.88;

/// With a larger margin, in ulps, the core of a finished result costs more than rounding does.
const MOST_MARGIN: f64 = 0.4;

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

    fn needs(&self, site: &Site) -> Vec<Demand> {
        let Site { ref operands, demand, .. } = *site;
        match self.0 {
            _ if demand.is_odd => {
                let first = self.compared_bits(site).map_or(Demand::exact(), Demand::odd);
                [first, Demand::exact()][..operands.len()].to_vec()
            }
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

    /// This is enough for the 112 fraction bits of binary128, and some guard bits.
    fn most_bits(&self) -> u32 {
        122
    }

    fn can_cover(&self, site: &Site) -> bool {
        let is_short =
            |x: &&ValueSet| x.digits.is_none_or(|digits| digits.count <= self.most_bits());
        let whole = &site.operands[usize::from(self.compared_bits(site).is_some())..];
        !site.demand.is_odd || whole.iter().all(is_short)
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        if cx.site.demand.is_odd {
            // The core's guard bit and its remainder give the last two bits.
            let (bits, mut operands) =
                (cx.bits(1.0)?, operands.iter().map(Number::real).collect_vec());
            if let Some(kept) = self.compared_bits(&cx.site) {
                let fraction = operands[0].fraction();
                let sticky = fraction.resized(fraction.width().saturating_sub(kept)).any();
                operands[0].significand =
                    Significand::one_point(fraction.top(kept) | sticky.resized(kept));
            }
            let (real, _) = self.core(&operands, (bits - 2, true, Dyadic::zero()), cx)?;
            cx.spend_bits(bits);
            return Ok(
                Real { significand: rounded_to_odd(&real.significand).into(), ..real }.into()
            );
        }
        self.finished(operands, cx).map_or_else(|| self.within(1.0, operands, cx), Ok)
    }
}

impl QuotientOrRoot {
    /// A quotient lies on the same side of a number m as its dividend does of m times the divisor, and
    /// a square root as its radicand does of m². So a result that is rounded to odd needs a long first
    /// operand only rounded to odd, with this many bits.
    fn compared_bits(&self, &Site { ref operands, demand, .. }: &Site) -> Option<u32> {
        let bits = match self.0 {
            Div => demand.error.bits()? + operands[1].digits?.count + 1,
            Sqrt => 2 * demand.error.bits()? + 1,
            Rem | Recip | Rsqrt => return None,
        };
        let is_long = operands[0].digits.is_none_or(|digits| digits.count > bits);
        Some(bits).filter(|_| is_long && bits <= self.most_bits())
    }

    /// Builds the result with this `part` of the budget.
    pub(super) fn within<'g>(
        &self,
        part: f64,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let bits = cx.bits(part * CORE_SHARE)?;
        let operands =
            operands.iter().map(|x| cx.shortened(x, bits + OPERAND_GUARD_BITS, 1.0)).collect_vec();
        let (real, error) = self.core(&operands, (bits, false, Dyadic::zero()), cx)?;
        cx.spend(&ErrorBound::relative(error.magnitude().scaled(-(bits as i32))));
        Ok(real.into())
    }

    /// Builds a faithful float, if one is wanted and the operands' errors leave room. An estimate that
    /// is a multiple of the last place is faithful if it errs by less than that place.
    fn finished<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Option<Number<'g>> {
        let ((bits, _), spent) = (cx.float_to_finish()?, cx.spent.clone());
        let kept = bits as u32 + OPERAND_GUARD_BITS + 3;
        let operands = operands.iter().map(|x| cx.shortened(x, kept, 1.0)).collect_vec();
        // The significand is at most 2, so a relative error is at most twice as many of its ulps.
        let margin = cx.float_to_finish()?.1.scaled(bits + 1).ceil_to(-5);
        cx.spent = spent;
        (margin < Dyadic::from_f64(MOST_MARGIN)).then_some(())?;
        let (real, error) = self.core(&operands, (bits as u32, false, margin.clone()), cx).ok()?;
        // A recurrence takes no notice of the margin.
        cx.is_finished = Interval::integers(-1, 1).widened(&-margin).contains(&error);
        cx.is_finished.then(|| real.into())
    }

    /// Builds the result of the planner's algorithm. Returns it with its error in its own ulps.
    fn core<'g>(
        &self,
        operands: &[Real<'g>],
        (result, has_remainder, margin): (u32, bool, Dyadic),
        cx: &mut Context<'_, 'g>,
    ) -> Result<(Real<'g>, Interval), Unproved> {
        let widths = operands.iter().map(|x| x.fraction().width()).collect();
        let precision = Precision { operands: widths, result, has_remainder, margin };
        let (spec, algorithm) = cx.chooser.core(self.0, precision).ok_or(Unproved::NoAlgorithm)?;
        let spec =
            spec.on_operands(operands[0].exponents(), operands[operands.len() - 1].exponents());
        let plan = OperatorPlan { spec: &spec, algorithm: &*algorithm, table_address: None };
        let (mut real, derived) = plan.apply(definition(self.0), operands)?;
        if !has_remainder {
            real.significand = real.significand.value.floor(-(result as i32)).into();
        }
        let error = derived.error.clone();
        (cx.method, cx.derived, cx.algorithm) =
            (algorithm.summary(), Some(derived), Some(algorithm));
        Ok((real, error))
    }
}

/// Truncates the exact significand, and appends a bit that says whether that lost anything.
fn rounded_to_odd<'g>(Significand { value, over, inexact }: &Significand<'g>) -> Fixed<'g> {
    let truncated = Sum::of(value) - Sum::flag(*over).scaled(value.lsb);
    let odd = truncated + Sum::flag(*inexact).scaled(value.lsb - 1);
    odd.assume_range(&Interval::integers(1, 2)).exact().named("rounded_to_odd")
}
