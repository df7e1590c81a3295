//! Any netlist's VHDL, in GHDL. It is synthesized as VHDL-93, and simulated as VHDL-2008.

use itertools::Itertools;
use num_bigint::BigUint;
use quorad_hdl::{Graph, Layout, Port, bit_string, export_vhdl, vhdl_file};
use quorad_sim::bench::{Frames, NetlistSimulator};
use quorad_sim::{Error, GHDL};
use std::fs;

/// Each call of `cycles` starts afresh, and takes any warning as a failure.
pub struct Ghdl {
    pub vhdl: String,
    layout: Layout,
}

impl Ghdl {
    pub fn new(graph: &Graph) -> Self {
        Self { vhdl: export_vhdl(graph, "Random", "", "clk"), layout: Layout::of(graph) }
    }

    pub fn synthesize(&self) -> Result<String, Error> {
        self.run("", "--synth --std=93 --out=none unit.vhd -e random")
    }

    fn run(&self, harness: &str, arguments: &str) -> Result<String, Error> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("unit.vhd"), &self.vhdl)?;
        fs::write(folder.path().join("harness.vhd"), harness)?;
        GHDL.run(folder.path(), &arguments.split(' ').collect_vec())
    }

    /// Prints each output's bits on a line of their own, in every cycle.
    fn harness(&self, frames: &Frames) -> String {
        let Layout { inputs, outputs, .. } = &self.layout;
        let ports = || inputs.iter().chain(outputs);
        let signals = ports().map(|Port { name, width, .. }| {
            format!("signal {name} : std_logic_vector({width} - 1 downto 0);")
        });
        let connections = ports().map(|Port { name, width, .. }| {
            format!("{name} => {name}{}", if *width == 1 { "(0)" } else { "" })
        });
        let print = |port: &Port| format!("write(output, to_string({}) & LF);", port.name);
        let cycles = frames.iter().map(|frame| {
            let drive = inputs.iter().map(|Port { name, width, words }| {
                let value = BigUint::from_slice(&frame[words.clone()]);
                format!("{name} <= {};", bit_string(&value, *width))
            });
            format!(
                "{} wait for 1 ns; {} clk <= '1'; wait for 1 ns; clk <= '0';",
                drive.format(" "),
                outputs.iter().map(print).format(" ")
            )
        });
        let design = format!(
            "use std.textio.all;
            entity harness is end;
            architecture run of harness is signal clk : std_logic := '0'; {} begin
                dut : entity work.random port map (clk => clk, {});
                process begin {} wait; end process;
            end;\n",
            signals.format("\n"),
            connections.format(", "),
            cycles.format("\n"),
        );
        vhdl_file("", &design)
    }
}

impl NetlistSimulator for Ghdl {
    fn cycles(&mut self, inputs: &Frames, outputs: &mut Frames) -> Result<(), Error> {
        let arguments =
            "-c --std=08 -Werror unit.vhd harness.vhd -r harness --assert-level=warning";
        let printed = self.run(&self.harness(inputs), arguments)?;
        for lines in &printed.lines().chunks(self.layout.outputs.len()) {
            let frame = outputs.push();
            for (index, (port, bits)) in self.layout.outputs.iter().zip_eq(lines).enumerate() {
                let Some(value) = BigUint::parse_bytes(bits.as_bytes(), 2) else {
                    frame[frame.len() - 1] |= 1 << index;
                    continue;
                };
                let words = frame[port.words.clone()].iter_mut().zip(value.iter_u32_digits());
                words.for_each(|(word, digit)| *word = digit);
            }
        }
        Ok(())
    }
}
