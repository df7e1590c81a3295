//! Defines [`Real`], the unrounded number on wires that every operator takes and gives. It has a
//! [`Class`] for its sign and special values, an exponent, a [`Significand`] and a proved error.
//! Inside a formula a value may also stay in fixed point, and a [`Number`] is either.

mod class;
mod faithful;
mod floating;
mod number;
mod significand;

pub use class::Class;
pub use faithful::{Faithful, shown};
pub use floating::Real;
pub use number::{Encoding, Number};
pub use significand::{Address, Significand};
