//! The datapath of a formula that is made of operators, such as `a*rsqrt(b+1e-5)`.
//!
//! | step | in | what it does |
//! |---|---|---|
//! | rewrite | `identities` | It replaces a form that cancels, such as `exp(x)-1`, by an equal one that does not |
//! | lower | `lower`, `definitions`, `expansion` | It makes the formula a `dataflow` of operators, in which equal parts are one. Each value's range goes forward |
//! | allocate | `allocation` | It shares out each result's error, from the results backward |
//! | build | `datapath`, `step`, `confine`, `record` | It builds each operator with the error that is left to it, and adds up the errors that were made |
//! | round | `result` | It rounds each result once, and raises the flags |
//!
//! `bounding` runs the first three steps in a few ways, and keeps the cheapest `composition`. If none
//! gives a bound, `limits` says which part is at fault, and `remedies` finds options that work.

mod allocation;
mod bounding;
mod composition;
mod confine;
mod dataflow;
mod datapath;
mod definitions;
mod expansion;
mod identities;
pub mod limits;
mod lower;
mod polynomial;
mod record;
mod remedies;
mod result;
mod step;

pub use bounding::FormulaRequest;
pub use composition::Composition;
pub use dataflow::Subformula;
pub use datapath::{BuiltFormula, Composed};
pub use record::{Factor, FactorSource, InnerValue};
