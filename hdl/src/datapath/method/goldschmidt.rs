//! Refines a table's estimate of 1/x or 1/sqrt(x) by Goldschmidt's method.
//!
//! Each step multiplies two sequences by one factor, so their products run side by side. Neither
//! looks at the operand again, so a truncation is never corrected. The error that truncations build
//! up between the two is called the *drift*, and the proof tracks it. A value's `cut` is the error
//! of its own truncation.

use super::choices::MethodChoices;
use super::refinement::{Refined, Refinement, Refining, SHARES, USUAL_SHARE};
use super::significand::Power;
use crate::bound::{Bound, Derivation, ErrorBudget, Estimate, Law, part};
use crate::spec::{Method, counted};
use quorad_tables::{Dyadic, Interval};
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
struct Goldschmidt {
    power: Power,
    /// The number of steps, which is at least one.
    steps: u32,
    /// The part of the error budget that goes to truncations before the last.
    share: f64,
}

/// Returns one candidate for each number of steps, if this method is allowed.
pub fn offer(choices: &MethodChoices, power: Power) -> Vec<Arc<dyn Refinement>> {
    if !choices.allows(Method::Goldschmidt) {
        return Vec::new();
    }
    let form = |steps| Arc::new(Goldschmidt { power, steps, share: USUAL_SHARE }) as _;
    (1..=Method::MOST_STEPS).map(form).collect()
}

impl Refinement for Goldschmidt {
    fn steps(&self) -> u32 {
        self.steps
    }

    fn variants(&self) -> Vec<Arc<dyn Refinement>> {
        SHARES.map(|share| Arc::new(Self { share, ..*self }) as _).into()
    }

    /// Each step squares the error, and under a root multiplies it by 3/2. The truncations are
    /// expected to spend half of their share.
    fn forecast(&self, seed_error: f64) -> f64 {
        let gain = if self.power.is_root() { 1.5 } else { 1.0 };
        (0..self.steps).fold(seed_error, |e, _| gain * e * e) / (1.0 - self.share / 2.0)
    }

    fn refine<'g>(&self, y: Estimate<'g>, cx: Refining<'_, 'g>) -> Refined<'g> {
        let Self { power, steps, share } = *self;
        // Split the share evenly among the truncations, of which there are about two in each step.
        let tolerance =
            part(&cx.budget.slack(&Interval::zero())?, share / f64::from(2 * steps + 1));
        let earlier_budget =
            ErrorBudget::Intermediate { ratio: 0.0, least: tolerance.clone(), low: false };
        let iteration = Iteration { steps, tolerance, earlier_budget };
        if power.is_root() { iteration.roots(y, cx) } else { iteration.quotients(y, cx) }
    }

    fn summary(&self) -> String {
        counted(self.steps, "Goldschmidt step")
    }
}

/// How many steps there are, and how much error each value before the last may have.
struct Iteration {
    steps: u32,
    /// What the truncation of a residual may lose.
    tolerance: Dyadic,
    /// The budget of every estimate but the last.
    earlier_budget: ErrorBudget,
}

impl Iteration {
    /// Multiplies both q = n y and x y = 1 - e by 1 + e, which gives q' = q + q e and e' = e^2.
    ///
    /// With a the relative error of q, the drift a + e would stay zero without truncation.
    fn quotients<'g>(&self, y: Estimate<'g>, cx: Refining<'_, 'g>) -> Refined<'g> {
        let Refining { op, budget: final_budget, derivation } = cx;
        let tolerance = self.tolerance.scaled(-1);
        let residual = op.inverse().residual(&y, &tolerance, derivation);
        let mut e = residual.build("e0", &tolerance, derivation);
        let mut q = match op.power.is_inverse() {
            true => y,
            false => op.times_inverse("q0", &y, &self.earlier_budget, derivation)?,
        };
        let mut inherited = Bound::from(0);
        for i in 1..=self.steps {
            let budget = if i == self.steps { final_budget } else { &self.earlier_budget };
            let truncations = inherited + q.relative_cut() + &e.cut;
            let drift = derivation.equate(q.relative() + e.bound(), truncations);
            inherited = drift * (1 + &e.bound());

            let law = law(&q, -e.bound().square(), inherited.clone());
            q = derivation.round(&format!("q{i}"), &q + &q * &e, law, budget)?;
            derivation.count_iteration();
            if i < self.steps {
                e = derivation.truncate(&format!("e{i}"), e.square(), &tolerance);
            }
        }
        Ok(q.into())
    }

    /// Refines a root. With g near sqrt(x) and h near 1/sqrt(x), g h = 1 - e. Each step multiplies
    /// both by 1 + e / 2.
    ///
    /// With a and b their relative errors, the drift a - b would stay zero without truncation, and
    /// a' = -a^2 + (1 + a) (drift - a b + t) / 2,  b' = -b^2 + (1 + b) (-drift - a b + t) / 2,
    /// where t is the truncation of e.
    fn roots<'g>(&self, mut h: Estimate<'g>, cx: Refining<'_, 'g>) -> Refined<'g> {
        let Refining { op, budget: final_budget, derivation } = cx;
        let inverse = op.power.is_inverse();
        let mut g = op.times_inverse("g0", &h, &self.earlier_budget, derivation)?;
        let mut inherited = Bound::from(0);
        for i in 1..=self.steps {
            let budget = if i == self.steps { final_budget } else { &self.earlier_budget };
            let (a, b) = (g.relative(), h.relative());
            let drift = derivation.equate(&a - &b, inherited + g.relative_cut() - h.relative_cut());
            // a = b + drift, so a b is nearly a square.
            let ab = derivation.equate(&a * &b, b.square() + &b * &drift);
            let name = format!("e{}", i - 1);
            let e = derivation.residual(&name, 1 - &g * &h, -(a + b + &ab), &self.tolerance);
            inherited = &drift * (1 + &(e.bound() / 2));

            // Builds v + v e / 2, the next value of g or of h.
            let advance =
                |name: String, v: &Estimate<'g>, drift: Bound, derivation: &mut Derivation| {
                    let gain = (1 + &v.relative()) / 2;
                    let law = law(v, -v.relative().square() - &gain * &ab, gain * (drift + &e.cut));
                    derivation.round(&name, v + v * &e / 2, law, budget)
                };
            // The last step computes only the result: h for an inverse root, and otherwise g.
            if !inverse || i < self.steps {
                g = advance(format!("g{i}"), &g, drift.clone(), derivation)?;
            }
            if !inverse {
                derivation.count_iteration();
            }
            if inverse || i < self.steps {
                h = advance(format!("h{i}"), &h, -drift, derivation)?;
            }
            if inverse {
                derivation.count_iteration();
            }
        }
        Ok(if inverse { h } else { g }.into())
    }
}

/// Returns the law for the relative error of the estimate that follows `v`.
fn law(v: &Estimate<'_>, method: Bound, inherited: Bound) -> Law {
    Law::relative(v.exact(), [("the iteration", method), ("earlier truncations", inherited)])
}
