//! Lays out and fits multipartite tables. `model` proposes ways to cut the operand into fields, and
//! `fit` fills one in and proves its error.

mod fit;
mod model;

pub use fit::{fit, smallest};
pub use model::layouts;
