//! Digit recurrences, which find a quotient or a square root one digit at a time.
//!
//! `definition` says what a [`Recurrence`] is, and `restoring`, `non_restoring` and `srt` are such.
//! A pipeline [`unroll`]s one, so that every step has hardware of its own. An iterative unit [`fold`]s
//! one, so that its state is in registers and the same hardware takes a few steps in every cycle.

mod definition;
mod fold;
mod non_restoring;
mod restoring;
mod srt;
mod subtraction;

pub use definition::{Invariant, Recurrence, StepResult, unroll};
pub use fold::{Loop, LoopRegisters, UsualAndWorst, fold};
pub use non_restoring::NonRestoring;
pub use restoring::{OperandPlaces, Restoring};
pub use srt::Srt;
