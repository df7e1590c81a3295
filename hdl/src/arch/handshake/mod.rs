//! The ports around a datapath: `valid`, and `stream` or `axis` with back-pressure.

mod ports;
mod surround;

pub use ports::{Place, Ports};
pub use surround::{DatapathInputs, DatapathOutputs, surround, with_last_mux};
