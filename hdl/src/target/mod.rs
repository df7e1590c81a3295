//! The device families: their cells, delays, costs and quirks.

mod device;
mod fill;

pub use device::{Area, Device};
pub use fill::with_rams_filled;
