//! Integers, and fixed point read as integers. Nothing is normalized: the signs are taken off, an
//! unsigned core divides or takes a root, and the signs are put back.

mod direct;
mod magnitude;
mod signs;
mod unrolled;

pub use direct::{Direct, Problem, head, pairs};
pub use magnitude::Magnitude;
pub use signs::Signs;
pub use unrolled::unrolled;
