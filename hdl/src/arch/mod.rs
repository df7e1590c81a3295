//! Gives an untimed function its registers and its ports.
//!
//! There are three architectures. `pipelined` takes an operation in every cycle, `shared` lets all
//! products take turns on one multiplier, and `iterative` runs a digit recurrence in a loop. `rows`
//! puts buffers between pipelines, for a function of a whole row. They all use `schedule` to cut logic
//! into stages, and `handshake` for the ports. A `section` is logic that a loop or a shared unit
//! cuts into stages in front of its own registers.

pub mod handshake;
pub mod iterative;
mod multiplier;
mod pipelined;
pub mod rows;
pub mod schedule;
mod section;
pub mod shared;
mod timed;
mod timetable;

pub use iterative::iterative;
pub use multiplier::{ADDEND, multiply_add_graph, product_graph};
pub use pipelined::pipelined;
pub use timed::{Reuse, Timed, longest_path};
pub use timetable::{PassCycles, Timetable, cycles_of};
