//! The model's shell meets the specification: unpacking, special values, the exponent, rounding
//! and flags, against SMT-LIB's floating point.

mod contract;
mod cut;
mod exact;
mod facts;
mod formats;
mod integers;
mod listed;
mod number;
mod outputs;
mod ports;
mod replay;
mod whole;
mod witness;

use super::{Claim, ModelCase};
use contract::CoreContract;

/// With the core's contract, these imply that the model meets the specification.
pub fn claims(case: &ModelCase<'_>) -> Vec<Claim> {
    let contract = case.proof.model().filter(|_| case.core.is_some()).and_then(CoreContract::of);
    match (case.op.function(), contract) {
        (Some(function), Some(contract)) if !case.options.is_integer() => {
            cut::claims(case, function, &contract)
        }
        _ => vec![whole(case)],
    }
}

/// That the model meets the specification, with no contract.
pub fn whole(case: &ModelCase<'_>) -> Claim {
    let Some(function) = case.op.function() else {
        let why = format!("{} has no specification in SMT-LIB", case.op);
        return Claim::open(case.name("shell"), "the model meets its specification", why);
    };
    whole::claim(case, function)
}
