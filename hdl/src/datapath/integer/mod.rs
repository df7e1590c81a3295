//! Integers, and fixed point read as integers. Nothing is normalized: the signs are taken off, an
//! unsigned core divides or takes a root, and the signs are put back.

mod magnitude;
mod signs;

pub use magnitude::Magnitude;
pub use signs::Signs;
