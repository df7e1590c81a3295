//! Makes the claims that a digit recurrence meets its specification, by induction on its steps.
//!
//! - `start`: the first state keeps the identity and the invariant, which `state.rs` defines.
//! - `steps`: any state that keeps them leads to one that does. The logic before the state is cut off, so
//!   the solver sees a single step, however wide the numbers are.
//! - `cycles`: in a loop, a cycle does what so many single steps do, and keeps count of them.
//! - `shell`: from any last state that keeps them, the outputs are right.
//! - `special`: they are right too for the operands that the induction does not cover, such as a divisor of 0.
//! - `rests`: a loop that has finished keeps its results.
//! - `time`: it finishes within the stated cycles.
//!
//! `unrolled` makes these for a pipeline, and `folded` for a loop. `task` ties both to the specification.
//! `inner` makes the first two for a core inside a formula.

pub mod folded;
mod inner;
mod links;
mod state;
mod task;
mod time;
pub mod unrolled;

pub use inner::InnerCore;
