//! The minimax fitter, which fills a polynomial table of any degree and proves its error.
//!
//! `model` proposes layouts. `fit` finds coefficients for one, `prover` bounds their error, and
//! `monotonic` keeps the results in order. `search` and `screen` look for a smaller table nearby.

mod fit;
mod model;
mod monotonic;
mod prover;
mod screen;
mod search;

pub use fit::fit;
pub use model::{layouts, unlimited_size};
pub use search::search;
