//! The reciprocal of a scale, which is an input that holds only powers of two. It is exact, and only
//! negates the exponent. So a quotient by a scale needs no divider.

use super::contract::{Context, Operator, Site};
use crate::bound::Unproved;
use crate::build::Sum;
use crate::datapath::analysis::{Demand, Digits, ValueSet};
use crate::datapath::real::{Number, Real};

#[derive(Debug)]
pub struct InverseScale;

impl Operator for InverseScale {
    fn name(&self) -> &'static str {
        "inverse"
    }

    fn spelled(&self, operands: &[String]) -> String {
        format!("1 / {}", operands[0])
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let digits = operands[0].greatest().floor_log2().map(|top| Digits { count: 1, lsb: -top });
        operands[0].map(|range| [range.recip()]).with_digits(digits)
    }

    fn needs(&self, _: &Site) -> Vec<Demand> {
        vec![Demand::exact()]
    }

    fn can_round_to_odd(&self) -> bool {
        true
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let scale = operands[0].real();
        let exponent = (-Sum::of(&scale.exponent)).exact().named("exponent");
        cx.method = "negating the exponent".into();
        Ok(Real::new(scale.class, (exponent, -scale.bias), scale.significand).into())
    }
}
