//! The loop of carry-save SRT steps, which is the fastest. It normalizes its operands before the loop
//! and shifts its results after it, so one loop serves floats, fixed point and integers.
//!
//! `significands` and `integers` each prepare a `Job` for it, and `shared_loop` runs whichever the
//! ports ask for. The other two files give subnormal operands and results a cycle of their own, so
//! that normal ones pass no shifter.

mod integers;
mod job;
mod shared_loop;
mod significands;
mod subnormal_operands;
mod subnormal_results;

pub use shared_loop::build;
pub use subnormal_operands::{can_detour, detour};
