//! Digit recurrences, which find a quotient or a square root one digit at a time.
//!
//! `definition` says what a [`Recurrence`] is. `restoring` and `non_restoring` have radix 2, and `srt`
//! and `carry_save` radix 4. A pipeline [`unroll`]s one, so that every step has hardware of its own. An
//! iterative unit [`fold`]s one, so that its state is in registers and the same hardware takes a few
//! steps in every cycle. `last_digits` hands the result of either to the rounder.

mod carry_save;
mod definition;
mod fold;
mod last_digits;
mod non_restoring;
mod restoring;
mod srt;
mod subtraction;

pub use carry_save::{CarrySave, Complemented, SrtState};
pub use definition::{Invariant, Recurrence, StepResult, unroll};
pub use fold::{
    CYCLES_LEFT, Detour, Loop, LoopCycles, LoopModel, LoopRegister, LoopRegisters, Phases, fold,
};
pub use last_digits::LastDigits;
pub use non_restoring::NonRestoring;
pub use restoring::{OperandPlaces, Restoring};
pub use srt::Srt;
