//! Time: an untimed function as a pipeline, or as turns on one multiplier, behind its ports.

pub mod handshake;
mod multiplier;
mod pipelined;
pub mod schedule;
pub mod shared;
mod timed;
mod timetable;

pub use multiplier::product_graph;
pub use pipelined::pipelined;
pub use timed::Timed;
pub use timetable::{Timetable, cycles_of};
