//! The functions that tables approximate.

mod binade;
mod functions;
mod power;
mod series;
mod smooth;

pub(crate) use binade::Binade;
pub use functions::Kernel;
