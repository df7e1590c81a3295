//! Refines a table's estimate, the *seed*, by Newton-Raphson steps.
//!
//! One step serves n/x, 1/x, sqrt(x) and 1/sqrt(x). Let y be near 1/x, or near 1/sqrt(x) under a
//! root. Let r be the residual of the estimate q, such as n - x q for a quotient. Then:
//!
//! ```text
//! q' = q + y r        or, under a root,        q' = q + y r / 2
//! ```
//!
//! Taking y = q gives the textbook step, which doubles the correct bits. Keeping y fixed adds its
//! bits to q at each step, and keeps one side of every product short.

use super::choices::MethodChoices;
use super::refinement::{Carried, Iterate, Refined, Refinement, Refining};
use super::significand::Power;
use crate::bound::{ErrorBudget, Estimate, Law, Quantization, Term, Unproved, Value, part};
use crate::spec::{Method, counted};
use itertools::iproduct;
use quorad_tables::Interval;
use std::sync::Arc;

/// The values of [`Newton::ratio`] that are tried.
const RATIOS: [f64; 3] = [0.4, 1.2, 4.0];
/// The ratio with which candidates are first ranked.
const USUAL_RATIO: f64 = 1.2;
/// Replaces the usual ratio if the user has fixed the seed's precision, or wants low latency and so
/// a small seed. Such a seed may be enough only if little is lost to truncation.
const LEAST_RATIO: f64 = 0.1;
/// The part of its budget that a step's truncations typically spend.
const TYPICAL_SPENDING: f64 = 0.6;
/// The part of a step's slack that its residual may lose. Under a root the residual is halved
/// before it is used, so it may lose twice as much.
const RESIDUAL_SHARE: f64 = 0.4;

#[derive(Clone, Copy, Debug)]
struct Newton {
    power: Power,
    /// How many steps refine the inverse y. Each doubles its correct bits.
    doublings: u32,
    /// How many steps then refine the result. Each adds as many correct bits as y has.
    corrections: u32,
    /// Whether each residual of the result is computed exactly from the one before.
    carry: bool,
    /// In each step but the last, the truncations may add this many times the method's own error.
    ratio: f64,
    /// Whether a unit with one shared multiplier gives the first quotient, n y, a multiplier of its
    /// own, which saves one use of the shared one. Four uses of three stages can follow each other every
    /// four cycles only if no two overlap, and that costs two cycles of latency.
    seeds_quotient: bool,
}

/// Returns a candidate for each split of the steps into doublings and corrections.
pub fn offer(choices: &MethodChoices, power: Power) -> Vec<Arc<dyn Refinement>> {
    if !choices.allows(Method::Newton) {
        return Vec::new();
    }
    let spares_seed = choices.pins_seed_bits || choices.optimizes_latency();
    let ratio = if spares_seed { LEAST_RATIO } else { USUAL_RATIO };
    let most = Method::MOST_STEPS;
    // For an inverse, a single correction is just another doubling.
    let counts = iproduct!(0..=most, 0..=most).filter(|&(doublings, corrections)| {
        (1..=most).contains(&(doublings + corrections)) && !(power.is_inverse() && corrections == 1)
    });
    let simplest =
        Newton { power, doublings: 0, corrections: 1, carry: false, ratio, seeds_quotient: false };
    let form = |(doublings, corrections)| {
        let form = Newton { doublings, corrections, ..simplest };
        Newton { carry: form.can_carry() && !power.is_inverse(), ..form }
    };
    // Before a single correction, n y is a product of half the width on both sides. That is small
    // enough for a shared unit to build beside its seed.
    let beside_seed = (choices.is_shared && power == Power::Quotient)
        .then_some(Newton { seeds_quotient: true, ..simplest });
    counts.map(form).chain(beside_seed).map(|form| Arc::new(form) as _).collect()
}

impl Newton {
    /// Whether a residual can be computed from the one before, which is never so under a root.
    fn can_carry(&self) -> bool {
        !self.power.is_root() && (self.power.is_inverse() || self.corrections > 0)
    }
}

impl Refinement for Newton {
    fn steps(&self) -> u32 {
        self.doublings + self.corrections
    }

    fn variants(&self) -> Vec<Arc<dyn Refinement>> {
        let has_one_budget = self.power.is_inverse() && self.steps() == 1;
        let others = RATIOS.into_iter().filter(|&other| !has_one_budget && other != self.ratio);
        let settings = iproduct!([false, true], others.chain([self.ratio]));
        let settings = settings.filter(|&(carry, _)| self.can_carry() || !carry);
        settings.map(|(carry, ratio)| Arc::new(Self { carry, ratio, ..*self }) as _).collect()
    }

    /// Applies each step's error formula, with `growth` for its truncations. The last step's growth
    /// is divided out again.
    fn forecast(&self, seed_error: f64) -> f64 {
        let growth = 1.0 + TYPICAL_SPENDING * self.ratio;
        let half = if self.power.is_root() { 0.5 } else { 0.0 };
        let y = (0..self.doublings).fold(seed_error, |e, _| growth * ((1.0 + half) * e * e));
        let first = if self.power.is_inverse() { y } else { growth * y };
        (0..self.corrections).fold(first, |d, _| growth * d * (y + half * d)) / growth
    }

    fn refine<'g>(&self, seed: Estimate<'g>, cx: Refining<'_, 'g>) -> Refined<'g> {
        let Refining { op, budget: final_budget, derivation } = cx;
        let Self { power, doublings, corrections, carry, ratio, seeds_quotient } = *self;
        // An earlier step may always lose an eighth of what the last step may.
        let least = final_budget.slack(&Interval::zero())?.scaled(-3);
        // If the seed is always too low, later estimates are kept so, and their residuals need no
        // sign.
        let low = seed.errors.relative.hi.is_negative();
        let earlier_budget = ErrorBudget::Intermediate { ratio, least, low };
        let budget = |is_last: bool| if is_last { final_budget } else { &earlier_budget };
        let (inverse, y_is_result) = (op.inverse(), power.is_inverse());

        // Refine the inverse y, multiply it into a first result q, and then correct q.
        let mut y = Iterate::from(seed);
        for i in 1..=doublings {
            let budget = budget(y_is_result && i == self.steps());
            let cx = Refining { op: &inverse, budget, derivation };
            y = step(&format!("y{i}"), &y, None, carry && y_is_result, cx)?;
        }
        let mut q = y.clone();
        if !y_is_result {
            let (Term { expr, sum }, law) = op.product_with(&y.estimate);
            let product = Term { expr, sum: if seeds_quotient { sum.unshared() } else { sum } };
            q = derivation.round("q0", product, law, budget(corrections == 0))?.into();
        }
        for i in 1..=corrections {
            // An inverse's first correction is one more doubling.
            let y = (i > 1 || !y_is_result).then_some(&y.estimate);
            let cx = Refining { op, budget: budget(i == corrections), derivation };
            q = step(&format!("q{i}"), &q, y, carry, cx)?;
        }
        Ok(q)
    }

    fn summary(&self) -> String {
        let product = if self.seeds_quotient { "a first quotient beside it, " } else { "" };
        format!("{product}{}", counted(self.steps(), "Newton-Raphson step"))
    }
}

/// Returns the error law, which is a formula and its bounds, for a step with no truncation. With d
/// and e the relative errors of q and y, the new error is q's error times -e, and under a root
/// times -(e + (1 + e) d / 2). If `y` is `None`, q itself serves as y.
pub fn method_error(q: &Estimate<'_>, y: Option<&Estimate<'_>>, power: Power) -> Law {
    let (d, e) = (q.relative(), y.unwrap_or(q).relative());
    let gain = if power.is_root() { &e + (1 + &e) * &d / 2 } else { e };
    let relative = match y {
        Some(_) => &d * &gain,
        // d and e are one number, so their product is a square and has one sign.
        None if power.is_root() => d.square() * ((3 + &d) / 2),
        None => d.square(),
    };
    Law::new(q.exact(), "the iteration", -(q.absolute() * gain), -relative)
}

/// Refines `q` once. It uses the inverse `y`, or `q` itself if there is no `y`. With `carry`, the
/// residual is exact, so that the next one can be computed from it.
fn step<'g>(
    name: &str,
    q: &Iterate<'g>,
    y: Option<&Estimate<'g>>,
    carry: bool,
    Refining { op, budget, derivation }: Refining<'_, 'g>,
) -> Refined<'g> {
    let (law, degree) = (method_error(&q.estimate, y, op.power), op.power.degree());
    let share = if carry { 0.0 } else { RESIDUAL_SHARE * f64::from(degree) };
    let tolerance = part(&budget.slack(&law.errors.absolute)?, share);
    let r_name = format!("{}_residual", q.estimate.name);
    let r = q.residual(op, &tolerance, derivation).build(&r_name, &tolerance, derivation);

    let (q, y) = (&q.estimate, y.unwrap_or(&q.estimate));
    let correction = y * &r / degree;
    let law = law.plus(format!("truncation of {r_name}"), y.bound() * &r.cut / degree);
    if !carry {
        let estimate = derivation.round(name, q + correction, law, budget)?;
        derivation.count_iteration();
        return Ok(estimate.into());
    }

    // To carry r, the correction is first rounded to a short digit, and then added exactly. Whole
    // units of the bias stay out of the digit, so that they cost no adder between the products.
    let Quantization { lsb, tolerance, bias } =
        budget.quantize(&correction.sum, &law.errors.absolute)?;
    if lsb > q.stored.lsb {
        return Err(Unproved::CoarseDigit);
    }
    let (offset, digit_name) = (bias.floor_to(lsb), format!("{name}_digit"));
    let digit = derivation.build(&digit_name, correction, Some(lsb), &tolerance, bias - &offset);
    let bias = Value::constant(q.stored.circuit(), &offset);
    let law = law.plus(format!("truncation of {digit_name}"), digit.cut.clone());
    let estimate = derivation.exact(name, q + &digit + &bias, law.plus("bias", bias.bound()));
    budget.check(&estimate)?;
    derivation.count_iteration();
    Ok(Iterate { estimate, carried: Some(Carried { residual: r, digit, offset }) })
}
