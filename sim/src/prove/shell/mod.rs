//! Makes the claims that a model (a unit's untimed graph) has the right shell: its unpacking,
//! special values, exponent, rounding and flags. The specification is written in SMT-LIB's floating
//! point.
//!
//! The shell surrounds a core, which approximates the quotient or root. `cut` replaces the core by
//! its contract, a proved bound on its error. Where there is no contract, `whole` gives the solver
//! the entire model.
//!
//! `ports` writes the model in SMT-LIB, `classes` and `exact` the exact result, and `outputs` or
//! `integers` what the outputs must be. `replay` checks a counterexample by running it.

mod classes;
mod contract;
mod cut;
mod exact;
mod facts;
pub(super) mod formats;
pub(super) mod integers;
mod listed;
mod outputs;
pub(super) mod ports;
mod replay;
mod whole;
mod witness;

pub(super) use classes::{classes, exceptions};
pub(super) use contract::CoreContract;
pub(super) use cut::{Cut, by_exponent};
pub(super) use exact::ExactResult;
pub(super) use replay::Replay;
pub use whole::whole;
pub(super) use whole::{specified, unspecified_format};

use super::{Claim, ModelCase};

/// Returns the claims about a case's shell. With the core's contract, they imply that the model
/// meets the specification.
pub fn claims(case: &ModelCase<'_>) -> Vec<Claim> {
    let contract = case.proof.model().filter(|_| case.core().is_some()).and_then(CoreContract::of);
    match (whole::specified(case).ok(), contract) {
        (Some(function), Some(contract)) if !case.is_integer() => {
            cut::claims(case, function, &contract)
        }
        _ => vec![whole(case)],
    }
}
