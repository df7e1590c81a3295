//! The operator that adds up a term over the whole row, in fixed point. The terms are either exact, or
//! are not negative. So the sum's relative error is no larger than the worst of theirs.

use super::accumulator::{RowShape, sum_of_lanes};
use super::alignment::{in_fixed_point, last_place};
use crate::bound::Unproved;
use crate::build::Fixed;
use crate::datapath::analysis::Extended::{self, Infinity};
use crate::datapath::analysis::{Demand, Digits, ErrorBound, ValueRange, ValueSet};
use crate::datapath::operator::{Context, Operator, Site};
use crate::datapath::real::{Class, Number};

/// The part of the error that goes to the terms' absolute errors, which add up.
const ABSOLUTE_SHARE: f64 = 1.0 / 16.0;
/// The part of the budget that the adders may spend. The rest is left for truncating the sum.
const ADDER_SHARE: f64 = 0.75;

/// The sum of terms that are never infinite.
#[derive(Debug)]
pub struct RowSum(pub RowShape);

fn may_cancel(terms: &ValueSet) -> bool {
    terms.has_negative()
}

impl Operator for RowSum {
    fn name(&self) -> &'static str {
        "total"
    }

    fn effort(&self) -> f64 {
        2.0
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let (terms, counts) = (operands[0], ValueRange::new(1.0, f64::from(self.0.elements())));
        let sums = terms.times(counts);
        let sums = if may_cancel(terms) { ValueSet::new(sums.hull()) } else { sums };
        sums.with_digits(terms.digits.map(|digits| Digits::down_to(digits.lsb)))
    }

    fn needs(&self, &Site { ref operands, demand, .. }: &Site) -> Vec<Demand> {
        if may_cancel(operands[0]) {
            return vec![Demand::exact()];
        }
        let count = f64::from(self.0.elements());
        let error = ErrorBound {
            relative: &demand.error.relative * (1.0 - ABSOLUTE_SHARE),
            absolute: &demand.error.absolute * ABSOLUTE_SHARE / count,
        };
        vec![Demand::of(error).between(demand.negligible_beside(Infinity) / count, Infinity)]
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let (term, shape) = (&operands[0], self.0);
        let exact = term.lsb().max(cx.site.values.digits.map_or(i32::MIN, |digits| digits.lsb));
        let lsb = last_place(cx.budget(ADDER_SHARE).absolute, shape.elements())
            .map_or(exact, |lsb| lsb.max(exact));
        if lsb > exact {
            cx.spend(&ErrorBound::absolute(Extended::pow2(lsb) * f64::from(shape.elements())));
        }
        let fixed = match term.magnitude() {
            Some(_) => term.fixed(lsb, None),
            None => {
                term.with_sign(&in_fixed_point(&term.unnormalized(), lsb, term.end(None), "term"))
            }
        };
        let of_lanes = sum_of_lanes(shape.in_lanes(&fixed));
        let class =
            Class { nan: shape.any("has_nan", term.class.nan), ..Class::positive(cx.circuit) };
        cx.method = "an accumulator in fixed point".into();
        Ok(Number::of_signed(class, &shape.accumulated(&of_lanes, of_lanes.lsb, Fixed::clone)))
    }
}
