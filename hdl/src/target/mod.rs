//! Models a device: it estimates what each node of a netlist costs there, and how long it takes.

mod area;
mod delay;
mod device;
mod fill;
mod gates;

pub use area::Area;
pub use device::Device;
pub use fill::with_rams_filled;
pub use gates::FULL_ADDER_DELAY;
