//! What every function has around its core: unpacking, special values, rounding and packing.
//!
//! A fixed-point operand is normalized like a float, and a fixed-point result is shifted like a
//! subnormal one.

mod class;
mod operand;
mod pack;
mod raw;
mod round;
mod spec;

pub use class::Class;
pub use operand::{Address, Operand, negated_if};
pub use pack::{Packed, pack, shortfall};
pub use raw::RawResult;
pub use round::{Unrounded, rounding_mode};
pub use spec::{Domain, FinalRounding, Reach, ResultRange, RoundingSpec};
