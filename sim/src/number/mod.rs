//! Defines the kinds of number that the reference computes with, and their rounding to a format.
//!
//! A `Radical` is an exact root of a fraction, and an `Enclosure` bounds an irrational number. Both
//! give an `ExactReal`, the leading 128 bits of the number, which a `Grid` rounds to its format.

mod enclosure;
pub mod flag;
mod grid;
mod radical;
mod real;

pub use enclosure::{DOUBLE_ERROR, Enclosure};
pub use grid::{Grid, Magnitude, Position};
pub use radical::{Radical, SmallRadical};
pub use real::{ExactReal, NARROW_BITS, Tolerance, is_clear};
