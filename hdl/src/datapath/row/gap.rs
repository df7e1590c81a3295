//! The operator that takes a row's maximum m from one of its floats x, for softmax.
//!
//! Only a difference above -2^limit matters, and only to an absolute error. Floats of p bits that reach
//! 2^(limit + p) are further apart than that, unless they are equal. So this needs no floating-point
//! adder: it subtracts in fixed point, and only compares larger numbers.

use super::alignment::in_fixed_point;
use crate::bound::Unproved;
use crate::build::{Fixed, Sum, Wire};
use crate::datapath::analysis::Extended::{self, MinusInfinity};
use crate::datapath::analysis::{Demand, ErrorBound, ValueRange, ValueSet};
use crate::datapath::operator::{ConstantLeaf, Context, Operator, Site};
use crate::datapath::real::{Class, Number, Real};
use quorad_tables::{Constant, Dyadic, Interval};

/// The parts of the budget that may go to the difference's last place, and then to the constant's. The
/// first is dearer, since each lane's shifter has that place too.
const DIFFERENCE_SHARE: f64 = 0.75;
const CONSTANT_SHARE: f64 = 0.75;
/// The difference keeps at least this many fraction bits, so that m' is near m.
const LEAST_FRACTION_BITS: i32 = 8;

/// Gives (x - m') log2(e), where m' is the same for the whole row and is within 2^-9 of m. Softmax
/// does not depend on m', which takes up the error that all elements have in common.
///
/// It gives -inf in place of a result beyond its ceiling, whose power is then zero. It gives a NaN if m is
/// not finite, since x - m then is one somewhere in the row.
#[derive(Debug)]
pub struct BelowMaximum;

impl Operator for BelowMaximum {
    fn name(&self) -> &'static str {
        "gap"
    }

    fn spelled(&self, operands: &[String]) -> String {
        format!("({}) * log2(e)", operands.join(" - "))
    }

    /// It has a wide shifter, an adder and a product.
    fn effort(&self) -> f64 {
        9.0
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let farthest = (operands[0].greatest() + 1.0).scaled(2);
        let results = ValueRange::new(-farthest, Extended::pow2(-LEAST_FRACTION_BITS));
        ValueSet::new([results, ValueRange::point(MinusInfinity)])
    }

    fn needs(&self, site: &Site) -> Vec<Demand> {
        vec![Demand::of(ErrorBound::absolute(site.demand.error.absolute.scaled(-1))); 2]
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let ([x, m], log2e) = ([0, 1].map(|at| operands[at].real()), Constant::Log2E.enclosure());
        let reach =
            cx.site.demand.ceiling.clone().min(cx.site.values.greatest()) / log2e.lo.clone();
        let limit = reach.floor_log2().ok_or(Unproved::OutOfRange)?.max(0) + 1;
        let half = (cx.budget(DIFFERENCE_SHARE).absolute / log2e.hi.clone())
            .floor_log2()
            .ok_or(Unproved::NoSlack)?;
        let lsb = (half + 1).min(-LEAST_FRACTION_BITS);
        cx.spend(&ErrorBound::absolute(log2e.hi.scaled(lsb - 1)));

        // Both numbers are rounded down, which keeps their order. With m' half a place above the
        // rounded m, the difference is m' - x to within half a place.
        let end = limit + 1 + x.fraction().width().max(m.fraction().width()) as i32;
        let [fixed_x, fixed_m] = [(&x, "x"), (&m, "maximum")].map(|(x, name)| {
            let magnitude = in_fixed_point(x, lsb, end, name).floor(lsb);
            magnitude.inverted_if(x.class.sign).named(&format!("{name}_fixed"))
        });
        let difference = (Sum::of(&fixed_m) - Sum::of(&fixed_x)).exact().named("difference");
        let overflows = difference.field(limit..difference.end().max(limit)).any();
        let is_far =
            x.class.infinite | (x.reaches(end) | m.reaches(end)) & !are_equal(&x, &m) | overflows;

        let z = negated_product(&difference.part(lsb..limit), &log2e, cx)?;
        let nan = x.class.nan | m.class.nan | m.class.infinite;
        let (sign, infinite) = (cx.circuit.flag(true), (is_far & !nan).named("is_far"));
        cx.method = "a difference in fixed point, and a product".into();
        let class = Class { sign, infinite, nan, ..Class::positive(cx.circuit) };
        Ok(Number { class, ..Number::of_signed(class, &z) })
    }
}

fn are_equal<'g>(a: &Real<'g>, b: &Real<'g>) -> Wire<'g> {
    let [of_a, of_b] = Real::magnitude_keys(&[a.clone(), b.clone()]);
    a.class.sign.concat(of_a).equals(b.class.sign.concat(of_b)).named("is_maximum")
}

/// Returns -x times `constant`, which is rounded to as few bits as will do. The result is below zero.
fn negated_product<'g>(
    x: &Fixed<'g>,
    constant: &Interval,
    cx: &mut Context<'_, 'g>,
) -> Result<Fixed<'g>, Unproved> {
    let allowed = cx.left().absolute * CONSTANT_SHARE;
    let candidates = (0..ConstantLeaf::BITS as i32).map(|bits| {
        let rounded = (&constant.lo + Dyadic::pow2(-bits - 1)).floor_to(-bits);
        let error = ((constant - Interval::point(rounded.clone())) * &x.range).magnitude();
        (rounded, Extended::from(error))
    });
    let (factor, error) =
        { candidates }.find(|(_, error)| *error <= allowed).ok_or(Unproved::NoSlack)?;
    cx.spend(&ErrorBound::absolute(error));

    // Inverting the bits of a product that was rounded down gives its negation, also rounded down.
    let lsb = cx.left().lsb().ok_or(Unproved::NoSlack)?;
    let product = Sum::product(x, &Fixed::constant(cx.circuit, &factor))
        .truncated(Some(lsb), &Dyadic::pow2(lsb));
    cx.spend(&ErrorBound::absolute(
        (product.error() + Interval::point(Dyadic::pow2(lsb))).magnitude(),
    ));
    let Fixed { bits, range, .. } = product.build().named("times_log2e");
    let range = -range - Interval::point(Dyadic::pow2(lsb));
    Ok(Fixed { bits: !bits.resized(bits.width() + 1), lsb, range })
}
