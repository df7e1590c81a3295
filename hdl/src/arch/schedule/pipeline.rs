//! ReservationTable a graph and its schedule into a netlist with registers.

use super::stages::Schedule;
use crate::build::Wire;
use crate::ir::{Bit, Graph, NodeId, Op, Signal, Storage};
use itertools::Itertools;

/// A scheduled graph, ready to be built into a larger circuit.
pub struct Pipeline<'a> {
    pub graph: &'a Graph,
    pub schedule: &'a Schedule,
}

impl Pipeline<'_> {
    /// Builds every stage, reading the graph's inputs from `input`. All registers load when
    /// `enable` is set. Returns the graph's outputs in order.
    pub fn build<'g>(&self, input: impl Fn(&str) -> Wire<'g>, enable: Wire<'g>) -> Vec<Wire<'g>> {
        let (circuit, Self { graph, schedule }) = (enable.circuit, self);
        let last_read = self.last_reads();
        // What stands for each node's bits in the stage being built.
        let mut current: Vec<Signal> = vec![Vec::new(); graph.nodes.len()];
        let read = |current: &[Signal], signal: &Signal| -> Signal {
            let bit = |&b: &Bit| b.source().map_or(b, |(id, index)| current[id][index as usize]);
            signal.iter().map(bit).collect()
        };
        for stage in 0..=schedule.latency {
            circuit.enter_stage(stage);
            let members = || (0..graph.nodes.len()).filter(|&id| schedule.stages[id] == stage);
            for id in members().filter(|&id| self.is_block_ram(id)) {
                let node = &graph.nodes[id];
                let Op::Rom(rom) = &node.op else { continue };
                let inputs = vec![read(&current, &node.inputs[0]), enable.signal()];
                let word = circuit.node(Op::RomRegister(rom.clone()), inputs, node.width);
                current[id] = word.standing_for(node).signal();
            }
            for id in (0..graph.nodes.len()).filter(|&id| schedule.stages[id] < stage) {
                let live = last_read[id].iter().positions(|&last| last >= stage).collect_vec();
                let next = live.iter().map(|&index| current[id][index]).collect_vec();
                let inputs = vec![next, enable.signal(), vec![Bit::Zero]];
                let held = circuit.node(Op::Register, inputs, live.len() as u32);
                let held = held.keeping(&graph.nodes[id].name);
                for (index, bit) in live.into_iter().zip(held.signal()) {
                    current[id][index] = bit;
                }
            }
            for id in members().filter(|&id| !self.is_block_ram(id)) {
                let node = &graph.nodes[id];
                let inputs = node.inputs.iter().map(|signal| read(&current, signal)).collect();
                current[id] = match node.op {
                    Op::Input => input(&node.name).signal(),
                    _ => {
                        let copy = circuit.node(node.op.clone(), inputs, node.width);
                        copy.standing_for(node).signal()
                    }
                };
            }
        }
        graph.outputs.iter().map(|port| circuit.wire(read(&current, &port.signal))).collect()
    }

    /// The flip-flops that the pipeline needs.
    pub fn register_bits(&self) -> u32 {
        let held = self.last_reads().into_iter().zip(&self.schedule.stages);
        held.flat_map(|(bits, &stage)| bits.into_iter().map(move |last| last.saturating_sub(stage)))
            .sum()
    }

    fn is_block_ram(&self, id: NodeId) -> bool {
        let is_block =
            matches!(&self.graph.nodes[id].op, Op::Rom(r) if r.storage == Storage::Block);
        is_block && self.schedule.stages[id] > 0
    }

    /// For each bit of each node, the last stage that reads it.
    fn last_reads(&self) -> Vec<Vec<u32>> {
        let Self { graph, schedule } = self;
        let mut last = graph.nodes.iter().map(|node| vec![0; node.width as usize]).collect_vec();
        let operands = graph.nodes.iter().enumerate().flat_map(|(id, node)| {
            let stage = schedule.stages[id] - u32::from(self.is_block_ram(id));
            node.inputs.iter().map(move |signal| (signal, stage))
        });
        let outputs = graph.outputs.iter().map(|port| (&port.signal, schedule.latency));
        for (signal, stage) in operands.chain(outputs) {
            for (id, index) in signal.iter().filter_map(|bit| bit.source()) {
                last[id][index as usize] = stage.max(last[id][index as usize]);
            }
        }
        last
    }
}
