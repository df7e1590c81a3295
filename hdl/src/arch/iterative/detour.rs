//! Gives a loop's *detour* its registers. The detour is extra stages that normalize a subnormal
//! operand. An operation that needs it passes through those stages first, and then goes into the
//! loop's entry in place of the operands on the ports.

use crate::arch::handshake::DatapathInputs;
use crate::arch::section::Section;
use crate::build::{Circuit, Wire};
use crate::datapath::recurrence::Detour;
use crate::ir::Graph;
use crate::target::Device;
use itertools::Itertools;
use std::collections::HashMap;

/// The name of an extra input of the entry, which is set when the operation comes from the detour.
const RETURNS: &str = "returns";

/// The name of the entry's input that carries the detour's value for the input `name`.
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

    /// Makes a one-bit register for each of the detour's cycles. Each is set while an operation is
    /// in that cycle.
    pub fn tokens<'g>(&self, circuit: &'g Circuit) -> Vec<Wire<'g>> {
        (0..self.cycles()).map(|_| circuit.register(1).named("detouring")).collect_vec()
    }

    /// Builds the detour, and adds its outputs to `data`, where the entry reads them. `takes` is
    /// set when the unit takes an operation from its ports. Returns a wire that is set when an
    /// operation goes into the entry, either straight from the ports or from the detour.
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
