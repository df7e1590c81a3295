//! Defines [`Unit`], which is a planned, proved and scheduled piece of hardware, and makes one from
//! options.
//!
//! `build.rs` has `validate.rs` check the options. `planned.rs` then builds the [`Untimed`] function
//! with its proofs, and schedules it. Each kind of function has a file: `algebraic.rs`,
//! `elementary.rs`, `formula.rs`, `piecewise.rs` and `rows.rs`. `lists.rs` joins several of them, and
//! `stricter.rs` looks for a smaller unit that does more. If the request is refused, `advice.rs`
//! looks for similar options that work.

mod advice;
mod algebraic;
mod build;
mod cost_warning;
mod elementary;
mod exhaustive;
mod finished;
mod formula;
mod integers;
mod lists;
mod multiplier;
mod piecewise;
mod pinned;
mod planned;
mod proof;
mod rows;
mod spare_cycles;
mod stricter;
mod untimed;
mod validate;

pub use advice::{explain, remedy};
pub use build::build;
pub use cost_warning::cost_warning;
pub use finished::Unit;
pub use multiplier::PipelinedMultiplier;
pub use proof::{Evidence, FormulaModel, IntegerModel, Model, Proof, ResultPlaces};

use crate::spec::{Error, Options};
use untimed::{Untimed, assembled};

/// Plans, proves and schedules the unit that `options` describe, or says what to ask for instead.
pub fn generate(options: &Options) -> Result<Unit, Error> {
    build(options).map_err(|refusal| explain(options, refusal))
}
