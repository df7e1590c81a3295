//! A chain of claims from a Verilog file to IEEE 754, each checked by an outside tool.
//!
//! The links meet in the model: the untimed graph in which the error bound was derived. Nothing
//! about that graph is trusted. `timing` shows that the Verilog equals it, `core` that its core
//! keeps a contract, and `shell` that with this contract it meets the specification.

mod case;
mod claim;
pub mod core;
mod query;
mod run;
mod scope;
pub mod shell;
pub mod smt;
pub mod subset;
mod timing;
mod tools;

pub use case::ModelCase;
pub use claim::{Claim, Script, Status, Verdict};
pub use run::{Report, Settings, kept_files, settle};
pub use scope::{assumptions, unread};
pub use tools::{ABC, CC, GAPPA, Version, Z3, versions};

use itertools::Itertools;
use quorad_hdl::Unit;

/// The Verilog under proof.
#[derive(Clone, Copy)]
pub struct Source<'s> {
    pub text: &'s [u8],
    /// The name of the unit's module.
    pub module: &'s str,
}

/// Every claim about `unit`. Cases with one core make the same claims of it, which stand once.
pub fn claims(unit: &Unit, source: Source<'_>) -> Vec<Claim> {
    let cases = ModelCase::all(unit);
    let of_models = cases.iter().flat_map(|case| [shell::claims(case), core::claims(case)]);
    let all = timing::claims(unit, &cases, source).into_iter().chain(of_models.flatten());
    all.unique_by(Claim::identity).collect()
}
