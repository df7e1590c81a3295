//! Offers the methods with no iteration. A function of one operand is read straight from a table. A
//! quotient is the dividend times a table of 1/x.

use super::choices::MethodChoices;
use super::refinement::{Refined, Refinement, Refining};
use super::significand::Power;
use crate::bound::Estimate;
use crate::spec::Method;
use std::sync::Arc;

/// A refinement with no steps.
#[derive(Clone, Copy, Debug)]
pub enum Unrefined {
    /// The table holds the function.
    TableAlone,
    /// The table holds 1/x or 1/sqrt(x), which is then multiplied by the dividend or by x.
    OneProduct(Power),
}

/// Returns the one form that suits `power`, or none if the user has asked for another method.
pub fn offer(choices: &MethodChoices, power: Power) -> Vec<Arc<dyn Refinement>> {
    match (choices.method, power.kernel()) {
        (Method::Auto | Method::Direct(_), Some(_)) => Unrefined::TableAlone.variants(),
        (Method::Auto | Method::Direct(_), None) => Unrefined::OneProduct(power).variants(),
        _ => Vec::new(),
    }
}

impl Refinement for Unrefined {
    fn steps(&self) -> u32 {
        0
    }

    fn table_is_result(&self) -> bool {
        matches!(self, Self::TableAlone)
    }

    fn variants(&self) -> Vec<Arc<dyn Refinement>> {
        vec![Arc::new(*self)]
    }

    fn forecast(&self, seed_error: f64) -> f64 {
        seed_error
    }

    fn refine<'g>(&self, y: Estimate<'g>, cx: Refining<'_, 'g>) -> Refined<'g> {
        if self.table_is_result() {
            return Ok(y.into());
        }
        Ok(cx.op.times_inverse("q0", &y, cx.budget, cx.derivation)?.into())
    }

    fn summary(&self) -> String {
        let divides = matches!(self, Self::OneProduct(Power::Quotient));
        format!("times the {}", if divides { "dividend" } else { "operand" })
    }
}
