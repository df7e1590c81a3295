//! Refines a table's estimate by one step of third order, which triples the correct bits.
//!
//! With y near 1/x, or near 1/sqrt(x) under a root, and e its residual, the exact inverse is
//! y / (1 - e), or y / sqrt(1 - e). The step scales q = n y by three terms of that series:
//!
//! ```text
//! q' = q + q (e + e^2)        or, under a root,        q' = q + q (e / 2 + 3 e^2 / 8)
//! ```
//!
//! Only the leading bits of e reach the result through its square, so that product is short.

use super::choices::MethodChoices;
use super::refinement::{Refined, Refinement, Refining, SHARES, USUAL_SHARE};
use super::significand::Power;
use crate::bound::{Bound, ErrorBudget, Estimate, Law, Term, part};
use crate::spec::{Method, Optimize, counted};
use quorad_tables::Interval;
use std::sync::Arc;

/// How many values are truncated before the last: q, e, the square of e, and the series.
const TRUNCATIONS: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
struct ThirdOrder {
    power: Power,
    /// The part of the error budget that goes to truncations before the last.
    share: f64,
}

/// Returns this method as a candidate, if the options favour it.
pub fn offer(choices: &MethodChoices, power: Power) -> Vec<Arc<dyn Refinement>> {
    let is_wanted = match choices.method {
        Method::Newton => true,
        // It costs a cycle or so and saves table bits. A balanced unit gains little by that, so it
        // is offered there only if the number of steps is given.
        Method::Auto => choices.optimize != Optimize::Balanced || choices.iterations.is_some(),
        _ => false,
    };
    if is_wanted { vec![Arc::new(ThirdOrder { power, share: USUAL_SHARE })] } else { Vec::new() }
}

impl Refinement for ThirdOrder {
    fn steps(&self) -> u32 {
        1
    }

    fn variants(&self) -> Vec<Arc<dyn Refinement>> {
        SHARES.map(|share| Arc::new(Self { share, ..*self }) as _).into()
    }

    /// This is the leading term of [`method_error`]. The truncations are expected to spend half of
    /// their share.
    fn forecast(&self, seed_error: f64) -> f64 {
        let gain = if self.power.is_root() { 2.5 } else { 1.0 };
        gain * seed_error.powi(3) / (1.0 - self.share / 2.0)
    }

    fn refine<'g>(&self, y: Estimate<'g>, cx: Refining<'_, 'g>) -> Refined<'g> {
        let Refining { op, budget, derivation } = cx;
        let Self { power, share } = *self;
        let absolute = part(&budget.slack(&Interval::zero())?, share / TRUNCATIONS);
        // Turn that absolute allowance into a tolerance for the series, which q multiplies. Under a
        // root, e and its square have coefficients of at most 1/2, so they may lose twice as much.
        let relative = absolute.scaled(-1 - power.leading());
        let tolerance = relative.scaled(power.degree() - 1);

        // Build the residual e, and from it the series.
        let residual = op.inverse().residual(&y, &tolerance, derivation);
        let e = residual.build("e", &tolerance, derivation);
        let square = derivation.truncate("e_squared", e.square(), &tolerance);
        // `first` and `second` are the coefficients of e and e^2. The factor 3/8 is built as
        // 1/4 + 1/8.
        let (term, [first, second]) = match power.is_root() {
            true => (
                Term::from(&e) / 2 + Term::from(&square) / 4 + Term::from(&square) / 8,
                [Bound::from(1) / 2, Bound::from(3) / 8],
            ),
            false => (&e + &square, [1.into(), 1.into()]),
        };
        let small = e.bound() * (&first + &second * e.bound()) + &second * &square.cut;
        let series = derivation.residual("series", term, small, &relative);
        // This is how far the built series is from the series of the exact residual. A value's
        // `cut` is the error of its truncation, so the exact residual is e - e.cut.
        let excess = &e.cut * (first + &second * (2 * &e.bound() - &e.cut))
            + second * &square.cut
            + &series.cut;

        // Form q, which for an inverse is y itself, and scale it by the series.
        let d = y.relative();
        let mut truncations = (1 + &d) * excess;
        let mut q = y;
        if !power.is_inverse() {
            let q_budget = ErrorBudget::Intermediate { ratio: 0.0, least: absolute, low: false };
            q = op.times_inverse("q0", &q, &q_budget, derivation)?;
            truncations = truncations + q.relative_cut() * (1 + &series.bound());
        }
        let parts = [
            ("the iteration", method_error(&d, power.is_root())),
            ("earlier truncations", truncations),
        ];
        let law = Law::relative(q.exact(), parts);
        let name = if power.is_inverse() { "y1" } else { "q1" };
        let estimate = derivation.round(name, &q + &q * &series, law, budget)?;
        derivation.count_iteration();
        Ok(estimate.into())
    }

    fn summary(&self) -> String {
        counted(1, "third-order Newton-Raphson step")
    }
}

/// The relative error after an exact step from a seed whose relative error is d. It is d^3, or
/// under a root d^3 (20 + 15 d + 3 d^2) / 8.
fn method_error(d: &Bound, is_root: bool) -> Bound {
    let cube = d.square() * d;
    if is_root { cube * ((20 + &(d * (15 + &(3 * d)))) / 8) } else { cube }
}
