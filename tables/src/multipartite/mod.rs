//! Lays out and fits multipartite tables.

mod fit;
mod model;

pub(crate) use fit::{fit, smallest};
pub(crate) use model::layouts;
