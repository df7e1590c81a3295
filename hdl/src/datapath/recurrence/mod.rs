//! Digit recurrences, which find a quotient or a square root one digit at a time.
//!
//! `definition` says what a [`Recurrence`] is, and `restoring` and `srt` are the two that exist. A
//! pipeline [`unroll`]s one, so that every step has hardware of its own. An iterative unit [`fold`]s
//! one, so that its state is in registers and the same hardware takes a few steps in every cycle.

mod definition;
mod fold;
mod restoring;
mod srt;
mod subtraction;

pub use definition::{Invariant, Recurrence, StepResult, unroll};
pub use fold::{Loop, LoopRegisters, UsualAndWorst, fold};
pub use restoring::{OperandPlaces, Restoring};
pub use srt::Srt;
