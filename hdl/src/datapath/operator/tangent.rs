//! The quotient of the smaller of two magnitudes by the larger, which is the tangent that atan2 reads
//! its table at. As IEEE 754 asks of atan2, 0/0 is 0 and inf/inf is 1.
//!
//! Two numbers in fixed point need only one normalizer: the dividend is shifted as far as the divisor
//! is, and the product with the divisor's reciprocal is then in fixed point too.

use super::contract::{Context, Operator, Site};
use super::quotient::QuotientOrRoot;
use super::select::Select;
use crate::bound::Unproved;
use crate::build::{Fixed, Sum, normalize_within, shift_left};
use crate::datapath::analysis::{Demand, ErrorBound, ValueRange, ValueSet};
use crate::datapath::real::{Class, Number, Real, Significand};
use crate::spec::Function;
use quorad_tables::{Dyadic, Interval};

const DIVIDE: QuotientOrRoot = QuotientOrRoot(Function::Div);
/// With more bits than this, a divider is smaller than a reciprocal and a product.
const MOST_MULTIPLIED_BITS: i32 = 24;
/// The part of the budget that goes to the reciprocal. The product has the rest.
const RECIPROCAL_SHARE: f64 = 0.625;

#[derive(Debug)]
pub struct Tangent;

impl Operator for Tangent {
    fn name(&self) -> &'static str {
        "tangent"
    }

    fn spelled(&self, operands: &[String]) -> String {
        operands.join(" / ")
    }

    fn effort(&self) -> f64 {
        DIVIDE.effort()
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let cases = [(operands[1].has_zero(), 0.0), (operands[0].has_infinity(), 1.0)];
        let cases = cases.into_iter().filter(|case| case.0).map(|case| ValueRange::point(case.1));
        // The two are in order as computed, so their exact values may be slightly out of order.
        let quotients =
            DIVIDE.values(operands).within(&ValueRange::new(0.0, 1.0 + Select::OVERLAP));
        quotients.union(&ValueSet::new(cases)).with_specials(false, true)
    }

    fn has_core(&self) -> bool {
        true
    }

    fn needs(&self, site: &Site) -> Vec<Demand> {
        DIVIDE.needs(site)
    }

    fn most_bits(&self) -> u32 {
        DIVIDE.most_bits()
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let (smaller, larger) = (operands[0].class, operands[1].class);
        let class = Class { nan: smaller.nan | larger.nan, ..Class::positive(cx.circuit) };
        let is_coarse = cx.budget(1.0).lsb().is_some_and(|lsb| -lsb <= MOST_MULTIPLIED_BITS);
        let quotient = match (operands[0].magnitude(), operands[1].magnitude()) {
            (Some(n), Some(x)) if is_coarse && x.range.hi.is_positive() => {
                Number::of_magnitude(class, &by_reciprocal(&n, &x, cx)?)
            }
            _ => DIVIDE.build(operands, cx)?,
        };
        let zero = (quotient.class.zero | smaller.zero | larger.infinite) & !class.nan;
        let is_one = (smaller.infinite & larger.infinite).named("is_one");
        let one = Number::constant(cx.circuit, &Dyadic::one());
        // A dividend of zero has made a quotient in fixed point zero already.
        let quotient = match quotient.magnitude().filter(|_| larger.infinite.is_never()) {
            Some(_) if is_coarse && quotient.digits().range.lo.is_zero() => quotient,
            _ => quotient.with_class(Class { zero, ..class }),
        };
        Ok(Number::choose(is_one, &one, &quotient))
    }
}

/// Returns n / x for n up to x, within the absolute error of the budget.
fn by_reciprocal<'g>(
    n: &Fixed<'g>,
    x: &Fixed<'g>,
    cx: &mut Context<'_, 'g>,
) -> Result<Fixed<'g>, Unproved> {
    let (lsb, end) = (n.lsb.min(x.lsb), x.end());
    let most_zeros = end - 1 - x.range.lo.floor_log2().unwrap_or(x.lsb);
    let (x, zeros) = normalize_within(x.field(lsb..end), most_zeros as u32, "divisor");
    let n = Fixed::unsigned(shift_left(n.field(lsb..end), zeros, "dividend"), lsb + 1 - end);

    // The quotient is at most 1, so the reciprocal's relative error bounds its absolute one.
    let significand = Significand::one_point(x.resized(x.width() - 1));
    let divisor = Number::from(Real::unscaled(Class::positive(cx.circuit), significand.value));
    let inverse = QuotientOrRoot(Function::Recip).within(RECIPROCAL_SHARE, &[divisor], cx)?;
    let inverse = inverse.truncated(inverse.lsb(), None).0;

    let left = cx.budget(1.0 - RECIPROCAL_SHARE).absolute.finite().cloned().unwrap_or_default();
    let lsb = left.floor_log2().ok_or(Unproved::NoSlack)? - 1;
    let product = Sum::product(&n, &inverse).truncated(Some(lsb), &(left - Dyadic::pow2(lsb)));
    cx.spend(&ErrorBound::absolute(product.error().magnitude()));
    let most = Interval::new(Dyadic::zero(), Dyadic::from_f64(1.0 + Select::OVERLAP));
    Ok(product.build().assume_range(&most).named("quotient"))
}
