//! The minimax fitter, which fills a polynomial table of any degree and proves its error.
//!
//! `widths` proposes layouts from a `model` of the error. `fit` finds coefficients for one, `prover`
//! bounds their error, and `monotonic` keeps the results in order. `search` and `screen` look for a
//! smaller table nearby.

mod fit;
mod model;
mod monotonic;
mod prover;
mod screen;
mod search;
mod widths;

pub use fit::fit;
pub use search::search;
pub use widths::{layouts, unlimited_size};
