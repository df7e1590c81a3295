//! Defines the functions that tables approximate, which are called *kernels*.
//!
//! A kernel is written as an expression. Evaluating it on a `series` gives its power series on each
//! binade, with a bound on the error. An `expansion` reads values and derivatives from that series.

mod binade;
mod definition;
mod expansion;
mod named;
mod series;

pub use binade::Binade;
pub use definition::{Kernel, KernelError};
pub use expansion::MAX_DEGREE;
pub use series::Series;
