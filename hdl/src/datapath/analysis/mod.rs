//! What is known and what is asked of each value of a formula, before any hardware is built.
//!
//! A [`ValueSet`] holds every exact value that a part of a formula can take, and is worked out from
//! the inputs forward. A [`Demand`] says how near the computed value must be, and is worked out from
//! the results backward. Both are made of [`Extended`] numbers, which may be infinite.

mod demand;
mod extended;
mod values;

pub use demand::{Demand, ErrorBound, LastPlace};
pub use extended::Extended;
pub use values::{Digits, ValueRange, ValueSet};
