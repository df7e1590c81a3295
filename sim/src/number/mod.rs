//! Exact numbers, and the numbers of a format.

pub mod flag;
mod grid;
mod real;

pub use grid::{Grid, Magnitude, Position};
pub use real::{Exact, NARROW_BITS, Real, Tolerance, is_clear};
