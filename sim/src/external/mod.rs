//! Runs a unit's exported Verilog, or a user's module, in Icarus Verilog or Verilator.
//!
//! Each simulator compiles the design once, inside a harness that reads frames from its standard
//! input and writes frames to its standard output. A frame holds the values of all inputs or all
//! outputs in one cycle. The compiled program runs as a child process.

mod compiler;
mod design;
mod icarus;
mod ports;
mod session;
mod sources;
mod verilator;

pub use design::Design;
pub use icarus::{ICARUS, Icarus, IcarusEngine, IcarusHarness, VVP};
pub use ports::{ModulePort, TopModule};
pub use session::{Compiled, Harness, Session};
pub use sources::Sources;
pub(crate) use sources::pattern;
pub use verilator::{VERILATOR, Verilator, VerilatorEngine, VerilatorHarness, lint};
