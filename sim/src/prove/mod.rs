//! Proves that a Verilog file meets IEEE 754, by a chain of claims that outside tools check.
//!
//! The *model* is the untimed graph in which the error bound was derived. Its *core* approximates
//! the quotient or the root of the significands, and its *shell* is the unpacking and rounding
//! around that. Nothing about the model is trusted. `timing` shows that the Verilog equals it.
//! `core` shows that the core keeps its *contract*, a bound on its error. `shell` shows that the
//! model then meets the specification. `formula` chains several cores, and `integer` has the logic
//! with which a unit of integers surrounds one. Where a function has few inputs, `exhaustive` tries
//! them all.
//!
//! Each `claim` is about one `case`, which is an operation on a format. `smt`, `infix` and `query`
//! print the claims' scripts, and `run` gives them to the `tools`. `subset` checks how the file is
//! read, and `scope` states what is assumed.

mod c;
mod case;
mod claim;
pub mod core;
mod enclosed;
pub mod exhaustive;
mod formula;
mod infix;
mod integer;
mod loops;
mod number;
mod progress;
mod query;
mod recurrence;
mod run;
mod scope;
pub mod shell;
pub mod smt;
pub mod subset;
mod timing;
mod tools;

pub use case::{ModelCase, ModelKind};
pub use claim::{Claim, ProofScript, Source, Status, Verdict};
pub use run::{ProofSettings, Report, kept_files, settle};
pub use scope::{assumptions, unread};
pub use tools::{ABC, CC, GAPPA, PYTHON, Version, Z3, versions};

use itertools::{Itertools, chain};
use quorad_hdl::{Derivation, Format, Unit};
use std::time::Duration;

/// Every claim about `unit`. Where cases share a core, the claims about it are listed once.
/// Making them runs Yosys, each time for at most `time_limit`.
pub fn claims(unit: &Unit, source: Source<'_>, time_limit: Duration) -> Vec<Claim> {
    let cases = ModelCase::all(unit);
    let of_models = cases.iter().map(model_claims);
    let all =
        timing::claims(unit, &cases, source, time_limit).into_iter().chain(of_models.flatten());
    all.unique_by(Claim::identity).collect()
}

/// The claims that a case's model meets the specification.
pub fn model_claims(case: &ModelCase<'_>) -> Vec<Claim> {
    if let Some(format) = shell::unspecified_format(case) {
        return claims_in(format, case);
    }
    let chain = || chain_of_claims(case);
    if !exhaustive::suits(case) {
        return chain();
    }
    // A chain is quicker than trying every input, so it is kept if each of its links has a script.
    let is_whole = |chain: &Vec<Claim>| chain.iter().all(|claim| claim.script.is_ok());
    let whole = shell::specified(case).is_ok().then(chain).filter(is_whole);
    whole.unwrap_or_else(|| exhaustive::claims(case))
}

/// The claims about a case with a `format` that only the check of every input knows.
fn claims_in(format: Format, case: &ModelCase<'_>) -> Vec<Claim> {
    if exhaustive::suits(case) && case.looped().is_none() {
        return exhaustive::claims(case);
    }
    let why = format!(
        "{format} is proved only by trying every input, of which there may be 2^{} for one operand \
         and 2^{} for several, and not in an iterative unit. quorad verify checks any unit",
        exhaustive::MOST_BITS,
        exhaustive::MOST_BITS_OF_SEVERAL
    );
    vec![case.claim("inputs", "the model meets the specification", Err(why))]
}

/// The claims that follow the way in which a case's model is built.
fn chain_of_claims(case: &ModelCase<'_>) -> Vec<Claim> {
    if let Some(model) = case.proof.formula_model() {
        return formula::claims(case, model);
    }
    match (shell::specified(case), case.kind) {
        (Ok(function), ModelKind::Loop(looped)) => {
            recurrence::folded::claims(case, function, looped)
        }
        (Ok(function), ModelKind::Core(_, Derivation { induction: Some(induction), .. })) => {
            recurrence::unrolled::claims(case, function, induction)
        }
        (Ok(function), ModelKind::AroundUnsigned(around)) => case.of_inner_unit(around, |inner| {
            chain!(model_claims(inner), integer::claims(case, inner, function, around)).collect()
        }),
        _ => chain!(shell::claims(case), core::claims(case)).collect(),
    }
}
