//! The operators that divide by a power of two which another number's exponent decides. LayerNorm uses
//! them to bring a row of any size into fixed point.
//!
//! The power is taken from the other number as it was computed. So all uses of one number agree on it,
//! and the other number's error only widens the range of the result a little.

use super::accumulator::{RowShape, sum_of_lanes};
use super::alignment::{FloatingTotal, TransferExponents, last_place};
use crate::bound::Unproved;
use crate::build::Sum;
use crate::datapath::analysis::{Demand, ErrorBound, Extended, ValueRange, ValueSet};
use crate::datapath::operator::{Context, Influence, Operator, Site};
use crate::datapath::real::{Class, Number, Real};

/// The number whose exponent is taken errs by at most 2^-this of itself.
const DECIDING_BITS: i32 = 9;
/// The part of a sum's budget that goes to the lanes' shifters, and the part of what is then left that
/// goes to adding up the transfers. The rest is for truncating the sum.
const LANES_SHARE: f64 = 0.7;
const TOTAL_SHARE: f64 = 0.5;

/// A power of two that follows from a number in [2^e, 2^(e + 1)).
#[derive(Clone, Copy, Debug)]
pub enum PowerOfTwo {
    /// 2^e.
    Own,
    /// 2^floor(e/2), which is the binade of its square root.
    Root,
    /// The square of that.
    Even,
}

impl PowerOfTwo {
    fn exponent<'g>(self, of: &Number<'g>) -> Sum<'g> {
        let even = || Sum::of(&of.real().true_exponent().exact().floor(1));
        match self {
            Self::Own => of.real().true_exponent(),
            Self::Root => even().scaled(-1),
            Self::Even => even(),
        }
    }
}

fn deciding() -> Demand {
    Demand::of(ErrorBound::relative(Extended::pow2(-DECIDING_BITS)))
}

fn influence(operand: usize) -> Influence {
    if operand == 0 { Influence::Adds } else { Influence::Decides }
}

/// The class of a finite number that was scaled by `of`. It is a NaN unless that is finite too.
fn class_beside<'g>(class: Class<'g>, of: &Number<'g>) -> Class<'g> {
    let nan = of.class.nan | of.class.infinite;
    Class { sign: class.sign, zero: class.zero & !nan, nan, ..Class::positive(nan.circuit) }
}

/// The first operand over a binade of the second, which must not be zero. The caller knows that the
/// result lies in `range`, and that the first operand is finite wherever the second is.
#[derive(Debug)]
pub struct OverBinade {
    pub binade: PowerOfTwo,
    pub range: ValueRange,
}

impl Operator for OverBinade {
    fn name(&self) -> &'static str {
        "rescaled"
    }

    fn spelled(&self, operands: &[String]) -> String {
        let [x, of] = [&operands[0], &operands[1]];
        match self.binade {
            PowerOfTwo::Own => format!("{x} / binade({of})"),
            PowerOfTwo::Root => format!("{x} / binade(sqrt({of}))"),
            PowerOfTwo::Even => format!("{x} / binade(sqrt({of}))^2"),
        }
    }

    /// It only drops the bits that its share of the error allows.
    fn effort(&self) -> f64 {
        0.125
    }

    fn values(&self, _: &[&ValueSet]) -> ValueSet {
        ValueSet::new([self.range.clone()])
    }

    fn needs(&self, site: &Site) -> Vec<Demand> {
        vec![Demand::of(ErrorBound::relative(&site.demand.error.relative)), deciding()]
    }

    fn influence(&self, operand: usize) -> Influence {
        influence(operand)
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        _: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let (x, of) = (operands[0].real(), &operands[1]);
        let power = self.binade.exponent(of).exact().named("power");
        let exponent = (Sum::of(&x.exponent) - Sum::of(&power)).exact().named("exponent");
        Ok(Real::new(class_beside(x.class, of), (exponent, x.bias), x.significand).into())
    }
}

/// The sum over the row of the first operand, over the [`PowerOfTwo::Root`] of the second, and times the
/// [`PowerOfTwo::Own`] of the third. The caller knows that the magnitudes of the terms, scaled so, add up to
/// at most `most`. So a relative error in them is a small absolute one in the sum, however they cancel.
#[derive(Debug)]
pub struct ScaledSum {
    pub shape: RowShape,
    pub most: f64,
}

impl Operator for ScaledSum {
    fn name(&self) -> &'static str {
        "total"
    }

    fn spelled(&self, operands: &[String]) -> String {
        format!("total({}) / binade(sqrt({})) * binade({})", operands[0], operands[1], operands[2])
    }

    fn effort(&self) -> f64 {
        4.0
    }

    fn values(&self, _: &[&ValueSet]) -> ValueSet {
        ValueSet::new([ValueRange::new(-self.most, self.most)])
    }

    fn needs(&self, site: &Site) -> Vec<Demand> {
        let of_terms = ErrorBound::relative(&site.demand.error.absolute / self.most);
        vec![Demand::of(of_terms), deciding(), deciding()]
    }

    fn influence(&self, operand: usize) -> Influence {
        influence(operand)
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let (x, shape) = (operands[0].real(), self.shape);
        let exponents = TransferExponents::new(shape, &x, None);

        // Each term loses up to one last place, and inverting the bits of a negative one rounds it down too.
        let lsb = last_place(cx.budget(LANES_SHARE).absolute / self.most, shape.lanes)?;
        cx.spend(&ErrorBound::absolute(Extended::pow2(lsb) * f64::from(shape.lanes) * self.most));
        let terms = shape.in_lanes(&x.significand.value).enumerate().map(|(at, significand)| {
            let sign = (x.class.sign & !x.class.zero).in_lane(at as u32);
            exponents.aligned(at, &significand, 1, lsb).floor(lsb).inverted_if(sign)
        });
        let tolerance = cx.left().absolute * TOTAL_SHARE / self.most;
        let FloatingTotal { value, exponent, bias, error, .. } =
            exponents.total(&sum_of_lanes(terms), 1, tolerance)?;
        cx.spend(&ErrorBound::absolute(error * self.most));
        cx.method = "an accumulator that follows the largest exponent".into();

        let exponent = Sum::of(&exponent) - PowerOfTwo::Root.exponent(&operands[1])
            + PowerOfTwo::Own.exponent(&operands[2]);
        let sum = Class { sign: value.is_negative(), ..Class::positive(cx.circuit) };
        let (class, exponent) = (class_beside(sum, &operands[1]), exponent.exact().floor(0));
        let sum: Number =
            Real::new(class, (exponent.named("exponent"), bias), value.abs().into()).into();

        // Fixed point suits a number with an absolute error.
        let lsb = cx.left().lsb().ok_or(Unproved::NoSlack)?;
        cx.spend(&ErrorBound::absolute(Extended::pow2(lsb)));
        let limit = Extended::from(self.most).floor_log2().map(|log| log + 1);
        Ok(Number::of_magnitude(sum.class, &sum.truncated(lsb, limit).0))
    }
}
