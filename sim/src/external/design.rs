//! Describes a Verilog module for an outside simulator to run, and supplies the values for the
//! template of its harness. The harness instantiates the module, and exchanges frames with quorad.
//! A frame holds the values of all inputs or all outputs in one cycle, packed into words.

use crate::Error;
use crate::bench::Frames;
use itertools::Itertools;
use minijinja::{Value, context};
use quorad_hdl::{Layout, Port, Unit, WORD_BITS};
use tempfile::TempDir;

/// The text of a Verilog module, and what a harness must know to instantiate it.
#[derive(Clone, Debug)]
pub struct Design {
    pub verilog: String,
    /// The names of the module and of its clock port.
    pub module: String,
    pub clock: String,
    /// The module's ports other than the clock.
    pub layout: Layout,
}

impl Design {
    /// Exports a generated unit.
    pub fn of(unit: &Unit) -> Self {
        let module = "unit".to_owned();
        let (clock, layout) = (unit.clock().to_owned(), Layout::of(&unit.netlist));
        Self { verilog: quorad_hdl::verilog_as(unit, &module, &module), module, clock, layout }
    }

    /// A new temporary folder with the Verilog in `unit.v`.
    pub(super) fn folder(&self) -> Result<TempDir, Error> {
        let folder = TempDir::with_prefix("quorad-")?;
        std::fs::write(folder.path().join("unit.v"), &self.verilog)?;
        Ok(folder)
    }

    /// The values for a harness's template. The `instance` is clocked by `clock`, and its ports are
    /// slices of the buses `inputs` and `outputs`, which are laid out like frames.
    pub(super) fn harness_values(&self) -> Value {
        let Self { module, clock, layout, .. } = self;
        let bits = |words| words * WORD_BITS as usize;
        let slice = |port: &Port| format!("[{} +: {}]", bits(port.words.start), port.width);
        let connect = |bus, port: &Port| format!(", .{}({bus}{})", port.name, slice(port));
        let inputs = layout.inputs.iter().map(|port| connect("inputs", port));
        let outputs = layout.outputs.iter().map(|port| connect("outputs", port));
        let connections = inputs.chain(outputs).join("");
        context! {
            instance => format!("{module} dut(.{clock}(clock){connections});"),
            input_bits => bits(layout.input_words()),
            output_bits => bits(layout.output_words()),
            input_ports => Value::from_iter(layout.inputs.iter().map(slice)),
            output_ports => Value::from_iter(layout.outputs.iter().map(slice)),
            limit => Frames::LIMIT,
            CLOCK_STOPPED => Frames::CLOCK_STOPPED,
            INERT => Frames::INERT,
            WAITS => Frames::WAITS,
        }
    }
}
