//! Turns a graph and its schedule into a netlist with registers.
//!
//! Each stage is built in three steps: the registers inside block RAMs and multipliers, then
//! registers for the earlier bits that this stage or a later one still reads, and then the stage's
//! own logic.

use super::stages::Schedule;
use crate::build::{GraphCopy, Wire};
use crate::ir::{Graph, Node, NodeId, Op, SignalReader, drivers};
use itertools::Itertools;

/// Synthesis packs a chain of at least this many flip-flops into a shift-register LUT.
const SHORTEST_SHIFT_REGISTER: u32 = 3;

/// A scheduled graph, ready to be built into a larger circuit.
pub struct Pipeline<'a> {
    pub graph: &'a Graph,
    pub schedule: &'a Schedule,
}

impl Pipeline<'_> {
    /// Builds every stage, reading the graph's inputs from `input`. All registers load when
    /// `enable` is set. Returns the graph's outputs in order, each after its name.
    pub fn build<'g>(
        &self,
        input: impl Fn(&str) -> Wire<'g>,
        enable: Wire<'g>,
    ) -> Vec<(String, Wire<'g>)> {
        let (circuit, Self { graph, schedule }) = (enable.circuit, self);
        // For each bit of each node, the stages that read it.
        let reads =
            graph.readers_by_bit(|stages: &mut Vec<_>, reader| stages.push(self.stage_of(reader)));
        // This always has the bits that stand for each node in the stage being built.
        let mut copy = GraphCopy::new(circuit, graph).fed_by(input);
        for stage in 0..=schedule.latency {
            circuit.enter_stage(stage);
            for (id, node) in graph.nodes.iter().enumerate() {
                // A node with registers inside it gets one in each of the last stages up to its
                // own.
                let left = schedule.stages[id].checked_sub(stage);
                if left.is_some_and(|left| left < self.cycles_from(id, 0)) {
                    let operand = |at: usize| copy.read(&node.inputs[at]);
                    let previous = circuit.wire(copy.bits[id].clone());
                    copy.bits[id] = inner_register(node, previous, operand, enable, stage).signal();
                }
            }
            // Register each bit of an earlier stage that is still to be read.
            for id in (0..graph.nodes.len()).filter(|&id| schedule.stages[id] < stage) {
                let (node, reads, bits) = (&graph.nodes[id], &reads[id], &mut copy.bits[id]);
                // Count the registers in this value's delay chain. A port's bits may come from the
                // user's own register, which adds one.
                let length = stage - schedule.stages[id] + u32::from(node.op == Op::Input);
                let is_shift_register =
                    length >= SHORTEST_SHIFT_REGISTER && circuit.device.ends_delay_lines();
                let live =
                    reads.iter().positions(|stages| stages.iter().any(|&read| read >= stage));
                // Where logic reads a shift register, end it with a real flip-flop, whose output is
                // earlier than a LUT's.
                let (ends, others): (Vec<_>, Vec<_>) =
                    live.partition(|&at| is_shift_register && reads[at].contains(&stage));
                for (is_end, positions) in [(false, others), (true, ends)] {
                    let next = circuit.wire(positions.iter().map(|&at| bits[at]).collect());
                    let register = match is_end {
                        true => circuit.apply(Op::KeptRegister, &[next, enable], next.width()),
                        false => next.stored(enable),
                    };
                    let register = register.keeping(&node.name).signal();
                    positions.into_iter().zip(register).for_each(|(at, bit)| bits[at] = bit);
                }
            }
            // Build the stage's own logic.
            let members = (0..graph.nodes.len()).filter(|&id| schedule.stages[id] == stage);
            members.for_each(|id| copy.copy(id));
        }
        copy.outputs().map(|(name, wire)| (name.to_owned(), wire)).collect()
    }

    /// The first stage that reads any bit of a node.
    pub fn first_read(&self, id: NodeId) -> Option<u32> {
        let reads = self.graph.reads().filter(|(_, signal)| drivers(*signal).contains(&id));
        reads.map(|(reader, _)| self.stage_of(reader)).min()
    }

    /// The flip-flops that the pipeline needs.
    pub fn register_bits(&self) -> u32 {
        let keep_last = |last: &mut u32, reader| *last = self.stage_of(reader).max(*last);
        let last_reads = self.graph.readers_by_bit(keep_last);
        // A bit needs one in each stage from its own to that of its last reader.
        let nodes = last_reads.iter().zip(&self.schedule.stages);
        nodes
            .flat_map(|(bits, &stage)| bits.iter().map(move |last| last.saturating_sub(stage)))
            .sum()
    }

    /// The clock edges inside a node. A node in stage 0 has none, so a table there is built in
    /// logic.
    fn cycles_from(&self, id: NodeId, operand: usize) -> u32 {
        self.graph.nodes[id].op.cycles_from(operand).min(self.schedule.stages[id])
    }

    /// The stage in which a node reads one of its operands, or in which an output port reads.
    fn stage_of(&self, reader: SignalReader) -> u32 {
        let Some((id, operand)) = reader else { return self.schedule.latency };
        self.schedule.stages[id] - self.cycles_from(id, operand)
    }
}

/// Builds and returns the next register inside a block RAM or a pipelined multiplier. `previous` is
/// the register before it, and has no bits if this is the first. The new register begins `stage`,
/// and reads its operands in the stage before.
pub fn inner_register<'g>(
    node: &Node,
    previous: Wire<'g>,
    operand: impl Fn(usize) -> Wire<'g>,
    enable: Wire<'g>,
    stage: u32,
) -> Wire<'g> {
    let circuit = enable.circuit;
    let clocked = |op, next: Wire<'g>, width| {
        circuit.enter_stage(stage);
        circuit.apply(op, &[next, enable], width)
    };
    circuit.enter_stage(stage - 1);
    match (&node.op, previous.width()) {
        (Op::Rom(rom), 0) => {
            clocked(Op::RomRegister(rom.clone()), operand(0), node.width).standing_for(node)
        }
        (Op::Rom(_), _) => {
            circuit.enter_stage(stage);
            previous.stored(enable).keeping(&node.name)
        }
        // A multiplier's first register holds the product, and its second the sum with the addend.
        (_, 0) => {
            let (x, y) = (operand(0), operand(1));
            let product = x.times(y, node.width.min(x.width() + y.width()));
            clocked(Op::DspRegister, product, product.width()).keeping(&node.name)
        }
        _ => {
            // The DSP block needs one whole adder, but `+` would trim it and cut it into pieces.
            let terms = [previous.resized(node.width), operand(2), circuit.flag(false)];
            let sum = if operand(2).is_never() {
                previous
            } else {
                circuit.apply(Op::Add, &terms, node.width)
            };
            clocked(Op::DspRegister, sum, sum.width()).standing_for(node).resized(node.width)
        }
    }
}
