//! Newton-Raphson refinement.
//!
//! One step serves all four operations. With y near 1/x, or near 1/sqrt(x) under a root, and r
//! the residual of the estimate q:
//!
//! ```text
//! q' = q + y r        or, under a root,        q' = q + y r / 2
//! ```
//!
//! Taking y = q gives the textbook step, which doubles the correct bits. Keeping y fixed adds its
//! bits to q at each step, and keeps one side of every product short.

use super::core::Refined;
use super::problem::{Problem, Residual, is_root};
use crate::bound::{
    Derivation, ErrorBudget, Estimate, Law, Quantization, Term, Unproved, Value, part,
};
use quorad_tables::Dyadic;

/// The part of a step's slack that its residual may lose, for a quotient and for a root, whose
/// correction is halved.
const RESIDUAL_SHARES: [f64; 2] = [0.4, 0.8];

/// If q' = q + digit + offset, then r' = r - (digit + offset) x: a short product, as in long
/// division, and q' itself is not needed.
#[derive(Clone)]
pub struct Carried<'g> {
    residual: Value<'g>,
    digit: Value<'g>,
    pub offset: Dyadic,
}

impl<'g> Carried<'g> {
    pub fn residual(&self, x: &Value<'g>) -> Term<'g> {
        let Self { residual, digit, offset } = self;
        let fits_below = !offset.is_negative() && *offset < Dyadic::pow2(digit.stored.lsb);
        let offset = Value::constant(x.stored.circuit(), offset);
        let taken =
            if fits_below { &(digit + &offset).exact() * x } else { digit * x + x * &offset };
        residual - taken
    }
}

/// The error after an exact step. With d and e the relative errors of q and y, it is q's error
/// times -e, and under a root times -(e + (1 + e) d / 2).
fn method_error(q: &Estimate<'_>, y: Option<&Estimate<'_>>, root: bool) -> Law {
    let (d, e) = (q.relative(), y.unwrap_or(q).relative());
    let gain = if root { &e + (1 + &e) * &d / 2 } else { e };
    let relative = match y {
        Some(_) => &d * &gain,
        // d and e are one number, so their product is a square and has one sign.
        None if root => d.square() * ((3 + &d) / 2),
        None => d.square(),
    };
    Law::new(q.exact(), "the iteration", -(q.absolute() * gain), -relative)
}

/// Refines `q` once with the inverse `y`, or without one with `q` itself. With `carry`, residuals
/// are exact and each comes from the one before; that is for quotients and reciprocals only.
pub fn step<'g>(
    name: &str,
    problem: &Problem<'g>,
    q: &Refined<'g>,
    y: Option<&Estimate<'g>>,
    carry: bool,
    budget: &ErrorBudget,
    derivation: &mut Derivation,
) -> Result<Refined<'g>, Unproved> {
    let root = is_root(problem.op());
    let law = method_error(&q.estimate, y, root);
    let slack = budget.slack(&law.errors.absolute)?;
    let tolerance = part(&slack, if carry { 0.0 } else { RESIDUAL_SHARES[usize::from(root)] });
    let residual: Residual<'g> = q.residual(problem, &tolerance, derivation);

    let (q, degree) = (&q.estimate, 1 + i32::from(root));
    let (y, r_name) = (y.unwrap_or(q), format!("{}_residual", q.name));
    let r = residual.build(&r_name, &tolerance, derivation);
    let correction = y * &r / degree;
    let law = law.plus(format!("truncation of {r_name}"), y.bound() * &r.cut / degree);
    if !carry {
        let estimate = derivation.round(name, q + correction, law, budget)?;
        derivation.count_iteration();
        return Ok(estimate.into());
    }

    // The digit is the correction, rounded on its own. Whole units of the bias stay out of it,
    // so that they cost no adder between the two products.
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
    derivation.count_iteration();
    budget.check(&estimate.errors)?;
    Ok(Refined { estimate, carried: Some(Carried { residual: r, digit, offset }) })
}
