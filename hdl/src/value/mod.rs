//! The exact value of a formula at one operand, and the results that a unit may give for it.
//!
//! A value is enclosed in doubles first, and in wider numbers only if that leaves it in doubt.

mod allowed;
mod arithmetic;
mod doubles;
mod enclose;
mod grid;
mod interval;
mod smooth;
mod wide;

pub use allowed::{Ending, Results, Unsettled, Window};
pub use enclose::{VALUE_RESOLUTION_ULP, exact_value};
pub use grid::Grid;
