//! Builds the cores' nodes, each in its cycle, and the registers that keep their values for later.
//!
//! A pipeline needs a register for every cycle that a value lives, but a shared unit needs far
//! fewer. A register here is loaded only when some operation ends a certain cycle. It keeps its
//! value until the next operation ends that cycle, which is at least an interval later. So a value
//! needs one register for each interval that it lives. Cores that load the same value in the same
//! cycle share those registers.
//!
//! A *core* is the logic of one function on one format, and a *pass* is one use of the shared
//! multiplier. The *interval* is the fewest cycles between the starts of two operations.

use super::control::Control;
use super::modulo::{ModuloSchedule, reads_ahead};
use super::subgraphs::SharedDatapath;
use crate::arch::schedule::inner_register;
use crate::build::{Circuit, Selection, Wire};
use crate::ir::{Bit, Graph, NodeId, Op, Storage};
use itertools::Itertools;
use std::collections::HashMap;

/// For each latched register, by name: its value now, and the value that it has for an operation
/// that starts in the next cycle.
pub type LatchedWires<'g> = HashMap<String, [Wire<'g>; 2]>;

/// The hardware of the cores' nodes, from which a value can be read in any later cycle.
pub struct Values<'a, 'g> {
    graph: &'a Graph,
    modulo: &'a ModuloSchedule,
    pub control: &'a Control<'g>,
    /// Each node's value, in the cycle in which it is computed.
    built: Vec<Wire<'g>>,
}

impl<'a, 'g> Values<'a, 'g> {
    /// Builds every node but the passes. `result` is the multiplier's register, in which each pass
    /// gives its value.
    pub fn new(
        datapath: &'a SharedDatapath,
        modulo: &'a ModuloSchedule,
        control: &'a Control<'g>,
        latched: &LatchedWires<'g>,
        result: Wire<'g>,
        enable: Wire<'g>,
    ) -> Self {
        let (graph, circuit) = (&datapath.graph, enable.circuit);
        // A node that several cores use gets the shortest of their intervals.
        let mut intervals = vec![u32::MAX; graph.nodes.len()];
        for (core, table) in datapath.cores.iter().zip(&modulo.reservations) {
            core.nodes.iter().for_each(|&id| intervals[id] = intervals[id].min(table.interval));
        }
        let mut values = Self { graph, modulo, control, built: Vec::new() };
        for (id, node) in graph.nodes.iter().enumerate() {
            let cycle = modulo.cycles[id];
            // A deep frame's clock leaves no time for an inverter between a register and an adder or
            // a multiplier, so there the inverter stays in its own cycle.
            let inverts_late = node.op.is_bitwise() || !modulo.frame.is_deep();
            let read =
                |signal: &[Bit], cycle| values.read(signal, cycle, intervals[id], inverts_late);
            let wire = match &node.op {
                Op::Input => {
                    latched.get(&node.name).map_or(circuit.zeros(node.width), |&[now, _]| now)
                }
                Op::SharedMac => result,
                // An inverter is built where it is read.
                Op::Not if !modulo.frame.is_deep() => circuit.zeros(0),
                Op::Rom(rom) if rom.storage == Storage::Block => {
                    let addressed = cycle - node.op.cycles_from(0);
                    let (address, load) = match reads_ahead(graph, id) {
                        true => (ahead(circuit, graph, &node.inputs[0], latched), enable),
                        false => (read(&node.inputs[0], addressed), control.load(addressed)),
                    };
                    let word =
                        inner_register(node, circuit.zeros(0), |_| address, load, addressed + 1);
                    match rom.output_register {
                        true => inner_register(node, word, |_| address, enable, cycle),
                        false => word,
                    }
                }
                // The registers inside a DSP block load in every cycle, as a pipeline's do.
                Op::DspMac => {
                    let operands =
                        [0, 1, 2].map(|at| read(&node.inputs[at], cycle - node.op.cycles_from(at)));
                    [cycle - 1, cycle].into_iter().fold(circuit.zeros(0), |previous, cycle| {
                        inner_register(node, previous, |at| operands[at], enable, cycle)
                    })
                }
                op => {
                    let operands = node.inputs.iter().map(|bits| read(bits, cycle)).collect_vec();
                    circuit.enter_stage(cycle);
                    circuit.apply(op.clone(), &operands, node.width).standing_for(node)
                }
            };
            values.built.push(wire);
        }
        values
    }

    /// An input for a selector: `signal`, chosen while an operation of `core` is in `cycle`.
    pub fn selection(&self, core: usize, signal: &[Bit], cycle: u32) -> Selection<'g> {
        let interval = self.modulo.reservations[core].interval;
        (self.control.token(core, cycle), self.read(signal, cycle, interval, true))
    }

    /// Returns `signal` as it is in `cycle`, adding registers to keep it until then. Operations
    /// must start at least `interval` cycles apart. If it `inverts_late`, it keeps the inputs of
    /// inverters and inverts after the registers. An inverter costs a LUT before a register, but
    /// nothing inside the gate that reads it.
    fn read(&self, signal: &[Bit], cycle: u32, interval: u32, inverts_late: bool) -> Wire<'g> {
        let circuit = self.control.ready.circuit;
        let mut kept = HashMap::new();
        let (mut bits, mut inverted) = (signal.to_vec(), Vec::new());
        for (at, bit) in bits.iter_mut().enumerate() {
            if let Some(input) = self.graph.inverter_input(*bit).filter(|_| inverts_late) {
                *bit = input;
                inverted.push(at);
            }
            let Some((id, index)) = bit.source() else { continue };
            let later = kept.entry(id).or_insert_with(|| self.kept(id, cycle, interval).signal());
            *bit = later[index as usize];
        }
        circuit.enter_stage(cycle);
        let inverses = !circuit.wire(inverted.iter().map(|&at| bits[at]).collect());
        inverted.into_iter().zip(inverses.signal()).for_each(|(at, bit)| bits[at] = bit);
        circuit.wire(bits)
    }

    /// A node's value in a later `cycle`, through one register for each interval since it was
    /// computed.
    fn kept(&self, id: NodeId, cycle: u32, interval: u32) -> Wire<'g> {
        let (node, start) = (&self.graph.nodes[id], self.modulo.cycles[id]);
        assert!(
            (self.modulo.frame.start..=cycle).contains(&start),
            "{} is read before it is there",
            node.name
        );
        (start..cycle).step_by(interval as usize).fold(self.built[id], |value, cycle| {
            value.circuit.enter_stage(cycle + 1);
            let latched = value.stored(self.control.load(cycle));
            let is_result = node.op == Op::SharedMac && cycle == start;
            if is_result { latched.holding(node) } else { latched.keeping(&node.name) }
        })
    }
}

/// The address of a table that [`reads_ahead`], computed from what the latches are about to hold.
fn ahead<'g>(
    circuit: &'g Circuit,
    graph: &Graph,
    signal: &[Bit],
    latched: &LatchedWires<'g>,
) -> Wire<'g> {
    let bit = |&bit: &Bit| {
        let Some((id, index)) = bit.source() else { return bit };
        let node = &graph.nodes[id];
        let wire = match node.op {
            Op::Input => latched[&node.name][1],
            _ => {
                let operands = node.inputs.iter().map(|bits| ahead(circuit, graph, bits, latched));
                let gate = circuit.apply(node.op.clone(), &operands.collect_vec(), node.width);
                gate.named(&format!("{}_ahead", node.name))
            }
        };
        wire.signal()[index as usize]
    };
    circuit.wire(signal.iter().map(bit).collect())
}
