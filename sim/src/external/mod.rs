//! Outside simulators, run on the exported Verilog.
//!
//! Each is compiled once and then runs as a child process. It reads a whole batch of frames before
//! it answers, so neither side can block the other.

mod icarus;
mod ports;
mod process;
mod sources;
mod verilator;

pub use icarus::{ICARUS, Icarus, IcarusEngine, VVP};
pub use ports::{ModulePort, TopModule};
pub use sources::Sources;
pub(crate) use sources::pattern;
pub use verilator::{VERILATOR, Verilator, VerilatorEngine, lint};

use crate::Error;
use itertools::Itertools;
use quorad_hdl::{Layout, Port, Unit, WORD_BITS};
use tempfile::TempDir;

/// Verilog to simulate.
#[derive(Clone, Debug)]
pub struct Design {
    pub verilog: String,
    pub module: String,
    pub clock: String,
    /// The module's other ports.
    pub layout: Layout,
}

impl Design {
    pub fn of(unit: &Unit) -> Self {
        let module = "unit".to_owned();
        let (clock, layout) = (unit.clock().to_owned(), Layout::of(&unit.netlist));
        Self { verilog: quorad_hdl::verilog(unit, &module), module, clock, layout }
    }

    /// A new temporary folder with the Verilog in `unit.v`.
    fn folder(&self) -> Result<TempDir, Error> {
        let folder = TempDir::with_prefix("quorad-")?;
        std::fs::write(folder.path().join("unit.v"), &self.verilog)?;
        Ok(folder)
    }

    /// An instance on the clock `clock`, whose ports are slices of `inputs` and `outputs`.
    fn instance(&self) -> String {
        let connect = |bus, port: &Port| format!(", .{}({})", port.name, slice(bus, port));
        let inputs = self.layout.inputs.iter().map(|port| connect("inputs", port));
        let outputs = self.layout.outputs.iter().map(|port| connect("outputs", port));
        format!("{} dut(.{}(clock){});", self.module, self.clock, inputs.chain(outputs).format(""))
    }
}

fn slice(bus: &str, port: &Port) -> String {
    format!("{bus}[{} +: {}]", port.words.start * WORD_BITS as usize, port.width)
}
