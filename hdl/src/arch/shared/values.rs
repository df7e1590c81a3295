//! Builds the cores' nodes, each in its cycle, and the registers that keep their values.
//!
//! A register that is loaded as some cycle of an operation ends keeps its value until the next
//! operation ends that cycle, an interval later at the soonest. So a value needs one register for
//! each interval that it lives, and cores that load the same value in the same cycle share them.

use super::control::Control;
use super::modulo::{ModuloSchedule, START, reads_ahead};
use super::subgraphs::SharedDatapath;
use crate::build::Wire;
use crate::ir::{Bit, Graph, NodeId, Op, Storage};
use itertools::Itertools;
use std::collections::HashMap;

/// A held register's value, and the one that it has after the next enabled edge.
pub type LatchedWires<'g> = HashMap<String, [Wire<'g>; 2]>;

pub struct Values<'a, 'g> {
    graph: &'a Graph,
    cycles: &'a [u32],
    control: &'a Control<'g>,
    /// Each node, in its own cycle.
    built: Vec<Wire<'g>>,
}

impl<'a, 'g> Values<'a, 'g> {
    /// Every pass gives its value in `result`.
    pub fn new(
        (cores, modulo): (&'a SharedDatapath, &'a ModuloSchedule),
        control: &'a Control<'g>,
        held: &LatchedWires<'g>,
        [result, enable]: [Wire<'g>; 2],
    ) -> Self {
        let (graph, circuit) = (&cores.graph, enable.circuit);
        let mut intervals = vec![u32::MAX; graph.nodes.len()];
        for (core, reservations) in cores.cores.iter().zip(&modulo.reservations) {
            core.nodes
                .iter()
                .for_each(|&id| intervals[id] = intervals[id].min(reservations.interval));
        }
        let mut values = Self { graph, cycles: &modulo.cycles, control, built: Vec::new() };
        for (id, node) in graph.nodes.iter().enumerate() {
            let cycle = modulo.cycles[id];
            let read = |cycle| {
                let operand =
                    |signal: &Vec<Bit>| values.read(signal, cycle, intervals[id]).signal();
                node.inputs.iter().map(operand).collect_vec()
            };
            let make = |op, inputs| {
                circuit.enter_stage(cycle);
                circuit.node(op, inputs, node.width).standing_for(node)
            };
            let wire = match &node.op {
                Op::Input => held.get(&node.name).map_or(circuit.zeros(node.width), |held| held[0]),
                Op::SharedMac => result,
                // Inverted where it is read.
                Op::Not => circuit.zeros(0),
                Op::Rom(rom) if rom.storage == Storage::Block => {
                    let (address, load) = match reads_ahead(graph, id) {
                        true => (ahead(graph, &node.inputs[0], held), enable),
                        false => (read(cycle - 1).concat(), control.load(cycle - 1)),
                    };
                    make(Op::RomRegister(rom.clone()), vec![address, load.signal()])
                }
                op => make(op.clone(), read(cycle)),
            };
            values.built.push(wire);
        }
        values
    }

    /// `signal` in a cycle of an operation that no other follows within `interval`.
    pub fn read(&self, signal: &[Bit], cycle: u32, interval: u32) -> Wire<'g> {
        let circuit = self.control.ready.circuit;
        // An inverter costs a LUT before a register, and nothing inside the gate that reads it.
        let upright = |&bit: &Bit| match bit.source() {
            Some((id, index)) if self.graph.nodes[id].op == Op::Not => {
                (self.graph.nodes[id].inputs[0][index as usize], true)
            }
            _ => (bit, false),
        };
        let mut kept = HashMap::new();
        let (bits, inverted): (Vec<Bit>, Vec<bool>) = signal.iter().map(upright).unzip();
        let mut bits = (bits.into_iter())
            .map(|bit| {
                let Some((id, index)) = bit.source() else { return bit };
                kept.entry(id).or_insert_with(|| self.kept(id, cycle, interval).signal())
                    [index as usize]
            })
            .collect_vec();
        let places = inverted.into_iter().positions(|inverted| inverted).collect_vec();
        circuit.enter_stage(cycle);
        let inverses = !circuit.wire(places.iter().map(|&at| bits[at]).collect());
        places.into_iter().zip(inverses.signal()).for_each(|(at, bit)| bits[at] = bit);
        circuit.wire(bits)
    }

    fn kept(&self, id: NodeId, cycle: u32, interval: u32) -> Wire<'g> {
        let (node, born) = (&self.graph.nodes[id], self.cycles[id]);
        assert!(START <= born && born <= cycle, "{} is read before it is there", node.name);
        (born..cycle).step_by(interval as usize).fold(self.built[id], |value, cycle| {
            value.circuit.enter_stage(cycle + 1);
            let held = value.delayed(self.control.load(cycle), value.circuit.flag(false));
            let is_result = node.op == Op::SharedMac && cycle == born;
            if is_result { held.holding(node) } else { held.keeping(&node.name) }
        })
    }
}

/// An address of [`reads_ahead`], from what the held registers are about to hold.
fn ahead(graph: &Graph, signal: &[Bit], held: &LatchedWires<'_>) -> Vec<Bit> {
    let bit = |&bit: &Bit| {
        let Some((id, index)) = bit.source() else { return bit };
        let node = &graph.nodes[id];
        let wire = match node.op {
            Op::Input => held[&node.name][1],
            _ => {
                let inputs = node.inputs.iter().map(|signal| ahead(graph, signal, held)).collect();
                let gate = held["x_fraction"][1].circuit.node(node.op.clone(), inputs, node.width);
                gate.named(&format!("{}_ahead", node.name))
            }
        };
        wire.signal()[index as usize]
    };
    signal.iter().map(bit).collect()
}
