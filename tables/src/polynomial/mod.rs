//! Lays out and fits piecewise polynomials of degree 0, 1 and 2.

mod fit;
mod model;
mod monotonic;
mod prover;
mod screen;
mod search;

pub(crate) use fit::fit;
pub(crate) use model::{layouts, unlimited_size};
pub(crate) use search::search;
