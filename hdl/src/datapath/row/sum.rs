//! The operator that adds up a term over the whole row. The terms are either exact numbers in fixed
//! point, or are not negative. So the sum's relative error is no larger than the worst of theirs.

use super::accumulator::{FloatingTotal, RowShape};
use crate::bound::Unproved;
use crate::datapath::analysis::Extended::{self, Infinity};
use crate::datapath::analysis::{Demand, Digits, ErrorBound, ValueRange, ValueSet};
use crate::datapath::operator::{Context, Operator, Site};
use crate::datapath::real::{Class, Number, Real};
use quorad_tables::Interval;

/// The part of the error that goes to the terms' absolute errors, which add up.
const ABSOLUTE_SHARE: f64 = 1.0 / 16.0;
/// Fixed point is used for terms that need a shifter if it is at most this many bits wider than the
/// row's length and the sum's accuracy make any sum.
const MOST_ADDED_BITS: i32 = 6;
/// The part of the budget that the adders may spend. The rest is left for truncating the sum.
const ADDER_SHARE: f64 = 0.75;

#[derive(Debug)]
pub struct RowSum(pub RowShape);

fn may_cancel(terms: &ValueSet) -> bool {
    terms.ranges().any(ValueRange::is_negative)
}

impl Operator for RowSum {
    fn name(&self) -> &'static str {
        "total"
    }

    fn effort(&self) -> f64 {
        1.5
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let (terms, counts) = (operands[0], ValueRange::new(1.0, f64::from(self.0.elements())));
        let sums = terms.map(|range| range.times(&counts));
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
        let (term, shape, terms) = (&operands[0], self.0, cx.site.operands[0]);
        let nan = shape.any("has_nan", term.class.nan);
        let infinite = shape.any("has_infinity", term.class.infinite) & !nan;
        let class = Class { nan, infinite, ..Class::positive(cx.circuit) };

        let (count, budget) = (f64::from(shape.elements()), cx.budget(ADDER_SHARE));
        let exact = term.lsb().max(terms.digits.map_or(i32::MIN, |digits| digits.lsb));
        let lsb = (&budget.absolute / count).floor_log2().map_or(exact, |lsb| lsb.max(exact));
        let is_narrow = |&bits: &u32| {
            term.end(None) - lsb <= (bits + shape.elements().ilog2()) as i32 + MOST_ADDED_BITS
        };
        let needs_shifter = term.magnitude().is_none() && !may_cancel(terms);
        let Some(bits) = budget.bits().filter(|bits| needs_shifter && !is_narrow(bits)) else {
            if lsb > exact {
                cx.spend(&ErrorBound::absolute(Extended::pow2(lsb) * count));
            }
            cx.method = "an accumulator in fixed point".into();
            return Ok(Number::of_signed(class, &shape.fixed_total(&term.fixed(lsb, None))));
        };

        cx.spend_bits(bits);
        cx.method = "an accumulator that follows the largest exponent".into();
        let real = term.unnormalized();
        let positive = Real { class: Class { sign: cx.circuit.flag(false), ..real.class }, ..real };
        let FloatingTotal { value, exponent, bias, largest_term } =
            shape.floating_total(&positive, bits);
        let zero = !shape.any("has_nonzero", !term.class.zero);
        let value = value.assume_range(&Interval::new(largest_term, value.range.hi.clone()));
        Ok(Real::new(Class { zero, ..class }, (exponent.floor(0), bias), value.into()).into())
    }
}
