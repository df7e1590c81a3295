//! Defines the functions that tables approximate, which are called *kernels*.
//!
//! A kernel is written as an expression. Evaluating it on a `series` gives its power series on each
//! binade, with a bound on the error. An `expansion` reads values and derivatives from that series.
//! The `special` functions have series of their own, and a `power` has a closed form.

mod binade;
mod definition;
mod expansion;
mod named;
mod power;
mod series;
mod special;

pub use binade::Binade;
pub use definition::{Kernel, KernelError};
pub use expansion::{COARSE_BITS, FINE_BITS, MAX_DEGREE, MAX_ORDER};
pub use series::Series;
