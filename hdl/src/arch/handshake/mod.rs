//! Turns a datapath into a module: it adds the ports and the handshake of the `valid`, `stream` or
//! `axis` interface, and repeats the datapath for each lane.

mod lanes;
mod ports;
mod surround;

pub use ports::{Place, Ports};
pub use surround::{DatapathInputs, DatapathOutputs, surround, with_last_muxes, with_muxes_on};
