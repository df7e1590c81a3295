//! The operators that divide by a power of two which another number's exponent decides. LayerNorm uses
//! them to bring a row of any size into fixed point.
//!
//! The power is taken from the other number as it was computed. So all uses of one number agree on it,
//! and the other number's error only widens the range of the result a little.

use super::accumulator::{FloatingTotal, RowShape};
use crate::bound::Unproved;
use crate::build::Sum;
use crate::datapath::analysis::{Demand, ErrorBound, Extended, ValueRange, ValueSet};
use crate::datapath::operator::{Context, Influence, Operator, Site};
use crate::datapath::real::{Class, Number, Real};

/// The number whose exponent is taken errs by at most 2^-this of itself.
const DECIDING_BITS: i32 = 9;
/// The part of the budget that the adders may spend. The rest is left for truncating the sum.
const ADDER_SHARE: f64 = 0.75;

/// A power of two that follows from a number in [2^e, 2^(e + 1)).
#[derive(Clone, Copy, Debug)]
pub enum Binade {
    /// 2^e.
    Own,
    /// 2^floor(e/2), which is the binade of its square root.
    Root,
    /// The square of that.
    Even,
}

impl Binade {
    fn exponent<'g>(self, of: &Number<'g>) -> Sum<'g> {
        let own = of.real().true_exponent();
        let even = || Sum::of(&of.real().true_exponent().exact().floor(1));
        match self {
            Self::Own => own,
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
fn class_beside<'g>(own: Class<'g>, of: &Number<'g>) -> Class<'g> {
    let nan = of.class.nan | of.class.infinite;
    Class { sign: own.sign, zero: own.zero & !nan, nan, ..Class::positive(nan.circuit) }
}

/// The first operand over a binade of the second, which must not be zero. The caller knows that the
/// result lies in `range`, and that the first operand is finite wherever the second is.
#[derive(Debug)]
pub struct OverBinade {
    pub binade: Binade,
    pub range: ValueRange,
}

impl Operator for OverBinade {
    fn name(&self) -> &'static str {
        "rescaled"
    }

    fn spelled(&self, operands: &[String]) -> String {
        let [x, of] = [&operands[0], &operands[1]];
        match self.binade {
            Binade::Own => format!("{x} / binade({of})"),
            Binade::Root => format!("{x} / binade(sqrt({of}))"),
            Binade::Even => format!("{x} / binade(sqrt({of}))^2"),
        }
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

/// The sum over the row of the first operand, over the [`Binade::Root`] of the second, and times the
/// [`Binade::Own`] of the third. The caller knows that the magnitudes of the terms, scaled so, add up to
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
        1.5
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
        let allowed = ErrorBound::relative(cx.budget(ADDER_SHARE).absolute / self.most);
        let bits = allowed.bits().ok_or(Unproved::NoSlack)?;
        cx.spend(&ErrorBound::absolute(Extended::pow2(-(bits as i32)) * self.most));
        cx.method = "an accumulator that follows the largest exponent".into();

        let FloatingTotal { value, exponent, bias, .. } =
            self.shape.floating_total(&operands[0].unnormalized(), bits);
        let exponent = Sum::of(&exponent.floor(0)) - Binade::Root.exponent(&operands[1])
            + Binade::Own.exponent(&operands[2]);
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
