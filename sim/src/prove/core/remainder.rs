//! Makes the claim that the remainder has the sign of the error of the last estimate of a quotient
//! or root. The rounder relies on that to correct the estimate. z3 proves it over the reals. It
//! assumes the formulas of the exact steps, the operands' ranges, and the window, which is the
//! interval that the estimate's error was proved to lie in.

use super::reals::{declare, define, within};
use crate::prove::case::{last_estimate, remainder_step};
use crate::prove::query::{LINEAR, entails};
use crate::prove::{Claim, ModelCase};
use quorad_hdl::{Derivation, Expr, ProofStep, StepSource};

/// Returns `None` if the derivation has no remainder or no window.
pub fn claim(case: &ModelCase<'_>, derivation: &Derivation) -> Option<Claim> {
    let Derivation { operands, free, relations, steps, window, .. } = derivation;
    let remainder = &remainder_step(derivation)?.name;
    let (estimate, window) = (last_estimate(derivation), &window.as_ref()?.errors);
    let error = format!("(- {} {})", estimate.name, estimate.stands_for.as_ref()?.bound.expr);

    // The premises declare or define each symbol, and then assert the ranges and the window.
    let ranges = operands.iter().map(|(symbol, tap)| (symbol, &tap.range));
    let ranges = ranges.chain(free.iter().map(|bound| (&bound.expr, &bound.range)));
    let is_free = |symbol: &&Expr| relations.iter().all(|(defined, _)| defined != *symbol);
    let declared = ranges.clone().map(|(symbol, _)| symbol).filter(is_free);
    let mut premises: Vec<_> = declared.map(declare).collect();
    premises.extend(relations.iter().map(|(symbol, expr)| define(symbol, expr)));
    premises.extend(steps.iter().map(step_premise));
    let ranges = ranges.map(|(symbol, range)| within(symbol, range));
    premises.extend(ranges.chain([within(&error, window)]).map(|fact| format!("(assert {fact})")));

    let agree = |test: &str| format!("(= ({test} {remainder} 0.0) ({test} {error} 0.0))");
    let script =
        entails(&premises.join("\n"), &format!("(and {} {})", agree("<"), agree(">")), LINEAR);
    let statement = format!("the remainder has the sign of the error of {}", estimate.name);
    Some(case.claim("sign", &statement, Ok(script)))
}

/// Defines a step as its formula plus a constant, if its error is always that constant. Any other
/// step is only declared, and may have any value.
fn step_premise(step: &ProofStep) -> String {
    match &step.origin {
        StepSource::Sum { expr, truncation } if truncation.total().width().is_zero() => {
            define(&step.name, &(expr.clone() + Expr::number(&truncation.total().lo)))
        }
        _ => declare(&step.name),
    }
}
