//! The iterative architecture works on one operation at a time, in a loop of a digit recurrence.
//!
//! ```text
//! ports ─▶ entry ─▶ registers ─▶ exit ─▶ ports
//!                    ▲     │
//!                    └cycle┘
//! ```
//!
//! A loop may also have a detour before its entry, which only subnormal operands take.
//!
//! `datapath/` gives the logic of these parts. This folder adds the registers and the control.

mod detour;
pub mod limits;
mod netlist;
mod speed;

pub use speed::iterative;
