//! Defines [`Real`], the unrounded number on wires that every operator takes and gives. It has a
//! [`Class`] for its sign and special values, an exponent, a [`Significand`] and a proved error.

mod class;
mod faithful;
mod number;
mod significand;
mod upward;

pub use class::Class;
pub use faithful::{Faithful, shown};
pub use number::Real;
pub use significand::{Address, Significand};
pub use upward::{error_with_offset, offset_against};
