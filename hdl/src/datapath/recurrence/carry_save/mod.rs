//! SRT of radix 4 with a residual in carry-save form, so that no step waits for a carry to cross it.
//!
//! `start` gives the first state of a quotient or a root, `step` is the recurrence, and `result`
//! reads the last state. `digit` chooses each digit, `conversion` makes plain binary of the digits, and
//! `residual` is the arithmetic on two words.
//!
//! Every wire of the state has two integer bits, and as many fraction bits as its width leaves. So
//! wires of different widths line up at their tops.

mod conversion;
mod digit;
mod residual;
mod result;
mod start;
mod step;

pub use start::{CarrySave, Complemented};
pub use step::SrtState;
