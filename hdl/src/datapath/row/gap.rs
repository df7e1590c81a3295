//! The operator that takes a row's maximum m from one of its floats x, for softmax.
//!
//! Only a difference above -2^limit matters, and only to an absolute error. Floats of p bits that reach
//! 2^(limit + p) are further apart than that, unless they are equal. So this needs no floating-point
//! adder: it subtracts in fixed point, and only compares larger numbers.

use crate::bound::Unproved;
use crate::build::{Fixed, Sum, Wire, shifted_right};
use crate::datapath::analysis::Extended::{self, MinusInfinity};
use crate::datapath::analysis::{Demand, ErrorBound, ValueRange, ValueSet};
use crate::datapath::operator::{Context, Operator, Site};
use crate::datapath::real::{Class, Number, Real};
use quorad_tables::{Dyadic, Interval};

/// Gives x - m, but -inf in place of a difference beyond its ceiling, so that its exponential is zero.
/// It is a NaN if m is not finite, since x - m then is one somewhere in the row.
#[derive(Debug)]
pub struct BelowMaximum;

impl Operator for BelowMaximum {
    fn name(&self) -> &'static str {
        "gap"
    }

    fn spelled(&self, operands: &[String]) -> String {
        operands.join(" - ")
    }

    fn effort(&self) -> f64 {
        0.5
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let farthest = operands[0].greatest().scaled(1).max(Extended::pow2(0));
        let differences = ValueRange::new(-farthest, 0.0).closed();
        ValueSet::new(differences.into_iter().chain([ValueRange::point(MinusInfinity)]))
    }

    fn needs(&self, site: &Site) -> Vec<Demand> {
        vec![Demand::of(ErrorBound::absolute(&site.demand.error.absolute)); 2]
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let [x, m] = [0, 1].map(|at| operands[at].real());
        let reach = cx.site.demand.ceiling.clone().min(cx.site.values.greatest());
        let limit = reach.floor_log2().ok_or(Unproved::OutOfRange)? + 1;
        let end = limit + 1 + x.fraction().width() as i32;
        let lsb = cx.budget(1.0).lsb().ok_or(Unproved::NoSlack)?.min(limit - 1);

        // Each operand is at most 2^lsb too small, and they keep their order.
        cx.spend(&ErrorBound::absolute(Extended::pow2(lsb)));
        let [fixed_x, fixed_m] =
            [(&x, "x"), (&m, "maximum")].map(|(x, name)| floored(x, lsb, end, name));
        let difference = (Sum::of(&fixed_x) - Sum::of(&fixed_m)).exact().named("difference");

        let is_huge = |x: &Real<'g>| x.exponent.at_least(end + x.bias) & !x.class.zero;
        let (exponents, _) = Real::common_exponents(&[x.clone(), m.clone()]);
        let width = x.fraction().width().max(m.fraction().width());
        let fields = |x: &Real<'g>, exponent: Wire<'g>| {
            cx.circuit.concat(&[x.class.sign, exponent, x.fraction().top(width)])
        };
        let is_maximum =
            fields(&x, exponents[0]).equals(fields(&m, exponents[1])).named("is_maximum");
        let least = -Dyadic::pow2(limit);
        let overflows = difference.is_negative() & !difference.field(limit..difference.end()).all();
        let is_far = x.class.infinite | (is_huge(&x) | is_huge(&m)) & !is_maximum | overflows;

        let nan = x.class.nan | m.class.nan | m.class.infinite;
        let (sign, infinite) = (cx.circuit.flag(true), (is_far & !nan).named("is_far"));
        let class = Class { sign, infinite, nan, ..Class::positive(cx.circuit) };
        cx.method = "an adder in fixed point, and a comparison of larger numbers".into();
        Ok(Number::of_signed(
            class,
            &difference.assume_range(&Interval::new(least, Dyadic::zero())),
        ))
    }
}

/// A number below 2^end in fixed point. A negative one has its bits inverted, which also rounds down.
fn floored<'g>(x: &Real<'g>, lsb: i32, end: i32, name: &str) -> Fixed<'g> {
    let top = (end - 1).min(x.exponents().high).max(lsb);
    let highest = x.significand.value.scaled(top);
    let distance = (-x.true_exponent()).plus(top).exact();
    let distance = Fixed::unsigned(distance.field(0..distance.end().max(1)), 0);
    let magnitude = shifted_right(&highest, (&distance, x.class.zero), lsb, name).floor(lsb);
    magnitude.inverted_if(x.class.sign).named(&format!("{name}_fixed"))
}
