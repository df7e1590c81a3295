//! The device families: their cells, delays, costs and quirks.

mod area;
mod delay;
mod device;
mod families;
mod fill;
mod gates;

pub use area::Area;
pub use device::Device;
pub use fill::with_rams_filled;
pub use gates::FULL_ADDER_DELAY;
