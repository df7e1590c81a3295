//! Gives the values of a circuit their proved errors, and records how each was derived.
//!
//! A formula is written once, with Rust's operators. On [`Value`]s it makes a [`Term`]: hardware
//! that carries its expression. On [`Bound`]s it makes an interval that carries its expression.
//! The [`Derivation`] records both, and the datasheet, the Gappa script and a trace print them.
//!
//! An [`Estimate`] is a value that stands for an exact [`Quantity`], with bounds on its error. A
//! [`Law`] says how a formula's error follows from the errors of its parts, and an [`ErrorBudget`]
//! says how much a step may add by truncation.
//!
//! `term` and `enclosure` hold those two kinds of arithmetic, and `expr` their expressions.
//! `derivation` builds and records each `step`, with the widths that `budget` chooses. `reduction`
//! records the steps of an elementary function, and `tracked` carries errors through a polynomial.

mod budget;
mod derivation;
mod enclosure;
mod estimate;
mod expr;
mod induction;
mod reduction;
mod step;
mod term;
mod tracked;

pub use budget::{ErrorBudget, Quantization, Unproved, Window, fits, part};
pub use derivation::{Derivation, TableAddress};
pub use enclosure::Bound;
pub use estimate::{Errors, Estimate, Law, Quantity};
pub use expr::{Aspect, BinaryOp, Expr};
pub use induction::{Induction, Progress, Scaling, has_value, taps};
pub use step::{ProofStep, StepSource, Tap, Truncation};
pub use term::{Term, Value};
pub use tracked::{Tracked, TrackedTerm};
