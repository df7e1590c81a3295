//! Builds one Newton-Raphson step for 1/sqrt(x), multiplied out. It refines an estimate y to:
//!
//! ```text
//! y' = 3 y / 2 - (x y) (y y) / 2
//! ```
//!
//! The two inner products run side by side, so the step is two products deep where the usual form
//! is three. Nothing cancels before the last product, so both its factors are long.

use super::choices::MethodChoices;
use super::newton::method_error;
use super::refinement::{Refined, Refinement, Refining, SHARES, USUAL_SHARE};
use super::significand::Power;
use crate::bound::{Estimate, Term, part};
use crate::spec::{Method, counted};
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
struct Expanded {
    /// The part of the error budget that goes to the inner products.
    share: f64,
}

/// Returns this method as a candidate, if it is wanted for `power`.
pub fn offer(choices: &MethodChoices, power: Power) -> Vec<Arc<dyn Refinement>> {
    // This form only saves time, and takes more multipliers to do so.
    let is_wanted =
        power == Power::Rsqrt && choices.optimizes_latency() && choices.allows(Method::Newton);
    if is_wanted { vec![Arc::new(Expanded { share: USUAL_SHARE })] } else { Vec::new() }
}

impl Refinement for Expanded {
    fn steps(&self) -> u32 {
        1
    }

    fn variants(&self) -> Vec<Arc<dyn Refinement>> {
        SHARES.map(|share| Arc::new(Self { share }) as _).into()
    }

    /// A Newton-Raphson step for 1/sqrt(x) turns a relative error d into about 3 d^2 / 2.
    fn forecast(&self, seed_error: f64) -> f64 {
        1.5 * seed_error * seed_error
    }

    fn refine<'g>(&self, y: Estimate<'g>, cx: Refining<'_, 'g>) -> Refined<'g> {
        let Refining { op, budget, derivation } = cx;
        // The step uses y itself as its inverse, so it passes no other.
        let law = method_error(&y, None, Power::Rsqrt);
        let tolerance = part(&budget.slack(&law.errors.absolute)?, self.share);
        // An error in either inner product is multiplied by the other product, and halved. y y is
        // below 1 and x y below 2, so y y gets half the tolerance.
        let x_y = derivation.truncate("x_y0", &op.x * &y, &tolerance);
        let square = derivation.truncate("y0_squared", y.square(), &tolerance.scaled(-1));
        // A value's `cut` is the error of its truncation. The second line uses the exact x y, so
        // that the product of the two cuts is counted only once.
        let x_y_error = -(&x_y.cut * square.bound()) / 2;
        let square_error = -(&square.cut * (x_y.bound() - &x_y.cut)) / 2;
        let law = law.plus("truncation of x_y0", x_y_error);
        let law = law.plus("truncation of y0_squared", square_error);

        let term = &y + Term::from(&y) / 2 - &x_y * &square / 2;
        let estimate = derivation.round("y1", term, law, budget)?;
        derivation.count_iteration();
        Ok(estimate.into())
    }

    fn summary(&self) -> String {
        counted(1, "expanded Newton-Raphson step")
    }
}
