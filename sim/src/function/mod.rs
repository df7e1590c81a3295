//! Computes the true value of each operation, before a format rounds it. Nothing here knows how a
//! unit is built.
//!
//! `algebraic.rs` has the quotients and roots, `transcendental/` has the other named functions,
//! `formula/` evaluates any formula, and `row/` has softmax and the norms. `facts.rs` has what a
//! datasheet says of each.

pub(crate) mod algebraic;
mod facts;
pub(crate) mod formula;
pub(crate) mod row;
pub(crate) mod transcendental;
mod truth;

pub use facts::{Facts, facts};
pub(crate) use truth::{Signed, Truth};
