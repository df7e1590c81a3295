//! Goldschmidt's direct multiplicative method.
//!
//! Two sequences are scaled by one factor, so their products run side by side. Neither looks at
//! the operand again: a truncation is never corrected, and the drift that it leaves is part of
//! the proof.

use super::problem::{Problem, is_inverse, is_root};
use crate::bound::{Bound, Derivation, ErrorBudget, Estimate, Law, Unproved};
use quorad_tables::Dyadic;

/// Refines the seed `y` in `steps` steps, at least one. Every truncation but the last may cost
/// `tolerance`.
pub fn refine<'g>(
    problem: &Problem<'g>,
    y: Estimate<'g>,
    steps: u32,
    tolerance: &Dyadic,
    last: &ErrorBudget,
    derivation: &mut Derivation,
) -> Result<Estimate<'g>, Unproved> {
    let fine = &ErrorBudget::Intermediate { ratio: 0.0, least: tolerance.clone(), low: false };
    let iteration = Iteration { problem, steps, tolerance, fine, last };
    if is_root(problem.op()) {
        iteration.roots(y, derivation)
    } else {
        iteration.quotients(y, derivation)
    }
}

struct Iteration<'a, 'g> {
    problem: &'a Problem<'g>,
    steps: u32,
    tolerance: &'a Dyadic,
    /// For every estimate but the last.
    fine: &'a ErrorBudget,
    last: &'a ErrorBudget,
}

impl<'g> Iteration<'_, 'g> {
    /// q = n y and x y = 1 - e are both multiplied by 1 + e:  q' = q + q e,  e' = e^2.
    ///
    /// With a the relative error of q, the drift a + e would stay zero without truncation.
    fn quotients(
        &self,
        y: Estimate<'g>,
        derivation: &mut Derivation,
    ) -> Result<Estimate<'g>, Unproved> {
        let tolerance = self.tolerance.scaled(-1);
        let residual = self.problem.inverse().residual(&y, &tolerance, derivation);
        let mut e = residual.build("e0", &tolerance, derivation);
        let mut q = match is_inverse(self.problem.op()) {
            true => y,
            false => self.problem.first_estimate("q0", &y, self.fine, derivation)?,
        };
        let mut inherited = Bound::from(0);
        for i in 1..=self.steps {
            let drift =
                derivation.equate(q.relative() + e.bound(), inherited + q.relative_cut() + &e.cut);
            inherited = drift * (1 + &e.bound());

            let law = law(&q, -e.bound().square(), inherited.clone());
            let budget = if i == self.steps { self.last } else { self.fine };
            q = derivation.round(&format!("q{i}"), &q + &q * &e, law, budget)?;
            derivation.count_iteration();
            if i < self.steps {
                e = derivation.truncate(&format!("e{i}"), e.square(), &tolerance);
            }
        }
        Ok(q)
    }

    /// g near sqrt(x) and h near 1/sqrt(x) have g h = 1 - e; both are multiplied by 1 + e / 2.
    ///
    /// With a and b their relative errors, the drift a - b would stay zero without truncation, and
    /// a' = -a^2 + (1 + a) (drift - a b + t) / 2,  b' = -b^2 + (1 + b) (-drift - a b + t) / 2,
    /// where t is the truncation of e.
    fn roots(
        &self,
        mut h: Estimate<'g>,
        derivation: &mut Derivation,
    ) -> Result<Estimate<'g>, Unproved> {
        let inverse = is_inverse(self.problem.op());
        let root = Problem::Root { x: self.problem.x().clone() };
        let mut g = root.first_estimate("g0", &h, self.fine, derivation)?;
        let mut inherited = Bound::from(0);
        for i in 1..=self.steps {
            let (a, b) = (g.relative(), h.relative());
            let drift = derivation.equate(&a - &b, inherited + g.relative_cut() - h.relative_cut());
            // a = b + drift, so a b is nearly a square.
            let ab = derivation.equate(&a * &b, b.square() + &b * &drift);
            let name = format!("e{}", i - 1);
            let e = derivation.residual(&name, 1 - &g * &h, -(a + b + &ab), self.tolerance);
            inherited = &drift * (1 + &(e.bound() / 2));

            let budget = if i == self.steps { self.last } else { self.fine };
            let pair = [('g', &mut g, drift.clone(), !inverse), ('h', &mut h, -drift, inverse)];
            for (letter, v, drift, is_result) in pair {
                if is_result || i < self.steps {
                    let (own, gain) = (v.relative(), (1 + &v.relative()) / 2);
                    let law = law(v, -own.square() - &gain * &ab, gain * (drift + &e.cut));
                    *v = derivation.round(
                        &format!("{letter}{i}"),
                        &*v + &*v * &e / 2,
                        law,
                        budget,
                    )?;
                }
                if is_result {
                    derivation.count_iteration();
                }
            }
        }
        Ok(if inverse { h } else { g })
    }
}

/// The relative error of the estimate after `v`.
fn law(v: &Estimate<'_>, method: Bound, drift: Bound) -> Law {
    Law::relative(v.exact(), [("the iteration", method), ("earlier truncations", drift)])
}
