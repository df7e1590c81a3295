//! Makes the claims about a core, which approximates a quotient or root by a seed from a table and
//! then steps that are sums of products. The claims show that it keeps its contract: its error lies
//! in the window, which is the interval of errors that the rounder tolerates.
//!
//! `table` bounds the seed's errors, and `sums` shows that each later value equals its formula,
//! modulo its width. From those, `bound` has Gappa bound the last estimate and show that no value
//! wraps. So by induction each step's bits hold the number that Gappa reasons about. Last,
//! `remainder` shows that the remainder has the sign of the last estimate's error.

mod bound;
mod polynomial;
mod reals;
mod remainder;
mod sums;
mod table;

pub(super) use sums::exact_sum;

use super::{Claim, ModelCase, ModelKind};
use quorad_hdl::{Derivation, Expr, ProofStep, StepSource};

/// Returns one claim for each step of the core, then the bound, then any claim of a sign. A claim is
/// a statement with the script that checks it, and a `case` is one operation on one format.
pub fn claims(case: &ModelCase<'_>) -> Vec<Claim> {
    if let ModelKind::AroundUnsigned(around) = case.kind {
        return case.of_inner_unit(around, claims);
    }
    // Without a window there is no contract to prove. The claims about the shell then include the
    // core's own logic, where they would otherwise replace it by that contract.
    let Some((core, derivation)) =
        case.core().filter(|(_, derivation)| derivation.window.is_some())
    else {
        return Vec::new();
    };
    let of_step = |step: &ProofStep| match &step.origin {
        StepSource::Table { relative } => table::claims(case, core, derivation, step, relative),
        _ => vec![sum(case, derivation, step)],
    };
    let conclusions = [Some(bound::claim(case, derivation)), remainder::claim(case, derivation)];
    derivation.steps.iter().flat_map(of_step).chain(conclusions.into_iter().flatten()).collect()
}

/// Returns the claims about a truncated product, whose `derivation` says how near it must be.
pub(super) fn of_product(case: &ModelCase<'_>, derivation: &Derivation) -> Vec<Claim> {
    let sums = derivation.steps.iter().map(|step| sum(case, derivation, step));
    sums.chain([bound::claim(case, derivation)]).collect()
}

/// The claim that a step is its formula.
fn sum(case: &ModelCase<'_>, derivation: &Derivation, step: &ProofStep) -> Claim {
    let StepSource::Sum { expr, truncation } = &step.origin else {
        unreachable!("the steps of an iteration or a product are tables and sums")
    };
    let steps = derivation.steps.iter().map(|step| (Expr::symbol(&step.name), step.tap.clone()));
    let values: Vec<_> = derivation.operands.iter().cloned().chain(steps).collect();
    let within =
        if truncation.is_exact() { "" } else { ", apart from the low bits that it truncates" };
    let script = sums::script(case.graph, &values, &step.tap.signal, expr, truncation);
    case.claim(&format!("sum-{}", step.name), &format!("{} = {expr}{within}", step.name), script)
}
