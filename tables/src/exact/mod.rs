//! Provides exact binary fractions and intervals of them. Every proof of an error bound relies on
//! these.

#[macro_use]
mod operators;

mod constants;
mod dyadic;
mod interval;
mod weights;

pub use constants::{Constant, PointFunction};
pub use dyadic::Dyadic;
pub use interval::Interval;
pub use weights::{exact_lsb_weight, lsb_weight, pow2};
