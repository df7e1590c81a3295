//! Gives a loop's detour its registers. An operation that takes it is carried through its stages, and
//! is then offered to the entry in place of the ports.

use crate::arch::handshake::DatapathInputs;
use crate::arch::section::Section;
use crate::build::{Circuit, Wire};
use crate::datapath::recurrence::Detour;
use crate::ir::Graph;
use crate::target::Device;
use itertools::Itertools;
use std::collections::HashMap;

/// The entry's input that says that its operation comes from the detour.
const RETURNS: &str = "returns";

/// The entry's input that stands in for `name` in such an operation.
fn stand_in(name: &str) -> String {
    format!("detoured_{name}")
}

/// A [`Detour`] that has been cut into stages.
#[derive(Clone)]
pub struct StagedDetour {
    is_taken: Section,
    section: Section,
}

impl StagedDetour {
    /// Returns the detour as one stage, and `entry` with a multiplexer before each input that the detour
    /// replaces.
    pub fn new(
        Detour { is_taken, graph }: Detour,
        entry: &Graph,
        device: &Device,
    ) -> (Self, Graph) {
        let circuit = Circuit::new(device.clone());
        let returns = circuit.input(RETURNS, 1);
        let inputs = entry.inputs().map(|(_, input)| {
            let (name, width) = (&input.name, input.width);
            let is_port = graph.inputs().any(|(_, port)| port.name == *name);
            let usual = if is_port { circuit.input(name, width) } else { circuit.zeros(width) };
            let chosen = graph
                .output(name)
                .map(|_| returns.mux(circuit.input(&stand_in(name), width), usual));
            (name.as_str(), chosen.unwrap_or(usual).named(&format!("entering_{name}")))
        });
        let inputs: HashMap<_, _> = inputs.collect();
        let outputs = circuit.instance(entry, |name| inputs[name]);
        entry
            .outputs
            .iter()
            .for_each(|port| circuit.output(&port.name, outputs[port.name.as_str()]));
        let [is_taken, section] = [is_taken, graph].map(|graph| Section::new(graph, false, device));
        (Self { is_taken, section }, circuit.finish().pruned())
    }

    pub fn staged(&self, device: &Device, period_ns: f64) -> Self {
        Self { section: self.section.staged(device, period_ns), ..self.clone() }
    }

    /// How many cycles it adds to an operation.
    pub fn cycles(&self) -> u32 {
        self.section.cuts() + 1
    }

    /// Makes one register for each of those cycles, which will say that an operation is there.
    pub fn tokens<'g>(&self, circuit: &'g Circuit) -> Vec<Wire<'g>> {
        (0..self.cycles()).map(|_| circuit.register(1).named("detouring")).collect_vec()
    }

    /// Builds it, and adds what the entry reads of it to `data`. `takes` says that an operation is taken
    /// from the ports. Returns a wire that says that one enters.
    pub fn build<'g>(
        &self,
        inputs: &DatapathInputs<'g>,
        (takes, tokens): (Wire<'g>, &[Wire<'g>]),
        data: &mut HashMap<String, Wire<'g>>,
    ) -> Wire<'g> {
        let (circuit, enable) = (inputs.enable.circuit, inputs.enable);
        let is_taken =
            circuit.scoped(Some("offer"), || self.is_taken.build(&inputs.data, 0, enable));
        let is_direct = inputs.in_every_lane(!is_taken[0].1);
        let returns = inputs.shift_through(takes & !is_direct, tokens);
        let outputs =
            circuit.scoped(Some("detour"), || self.section.build(&inputs.data, 0, enable));
        circuit.enter_stage(0);
        for (name, wire) in outputs {
            data.insert(stand_in(&name), wire.stored(enable).named(&stand_in(&name)));
        }
        data.insert(RETURNS.to_owned(), returns);
        (takes & is_direct | returns).named("enters")
    }
}
