//! The loops of restoring steps, which are the smallest. They have no shifter. Integers and fixed point
//! have one such loop, and floats another.

pub mod floats;
mod format;
pub mod integers;
