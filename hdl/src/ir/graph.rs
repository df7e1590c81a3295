//! Defines the netlist, which is a list of nodes and some named outputs. Each node is an operation
//! on bits of other nodes.
//!
//! One type serves for a unit's untimed function and for its hardware, which also has registers.

use super::op::{Op, Rom, Storage};
use super::signal::{Bit, NodeId, Signal, drivers, value_of, whole};
use itertools::Itertools;
use num_bigint::BigUint;
use std::collections::HashSet;

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub op: Op,
    /// The operands, none of them empty, in the order that [`Op`] documents. They read earlier
    /// nodes only, unless this node is clocked.
    pub inputs: Vec<Signal>,
    /// At least 1.
    pub width: u32,
    /// A lower-case identifier, or empty. `naming` says how the node relates to this name.
    pub name: String,
    pub naming: Naming,
    /// What the value means, for a comment; often empty.
    pub note: String,
    /// In a pipeline, the clock edges between the input ports and this value; otherwise 0.
    pub stage: u32,
    /// The nodes that this one is a copy of, in the untimed graph on which the error bound was
    /// proved. A trace uses them to find the stage in which each step of that proof is computed.
    pub origins: Vec<NodeId>,
}

/// How a node relates to its `name`, which decides its identifier in the generated source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// Nothing has named it yet, so its `name` is empty.
    Unnamed,
    /// A value with a meaning of its own.
    Value,
    /// The high bits of a value that several nodes make up.
    High,
    /// The low bits of a value that several nodes make up.
    Low,
    /// An intermediate result, which is named after the values that read it.
    Helper,
    /// A register that keeps bits of another node, and goes by that one's name.
    Copy,
}

impl Node {
    /// An unnamed node in stage 0. It allocates nothing.
    pub fn new(op: Op, inputs: Vec<Signal>, width: u32) -> Self {
        let (name, note, origins) = Default::default();
        Self { op, inputs, width, name, naming: Naming::Unnamed, note, stage: 0, origins }
    }

    /// The nodes that it reads, in the order of its operands. One may come more than once.
    pub fn fanin(&self) -> impl Iterator<Item = NodeId> {
        drivers(self.inputs.iter().flatten())
    }

    pub fn operand_width(&self, operand: usize) -> u32 {
        self.inputs[operand].len() as u32
    }

    /// How many bits of its operands are not constants.
    pub fn variable_bits(&self) -> usize {
        self.inputs.iter().flatten().filter(|bit| !bit.is_constant()).count()
    }

    /// Whether every bit of this operand is the constant 0.
    pub fn is_zero(&self, operand: usize) -> bool {
        self.inputs[operand].iter().all(|&bit| bit == Bit::Zero)
    }

    /// A register's enable, or `None` if it loads at every edge.
    pub fn enable(&self) -> Option<&Signal> {
        Some(&self.inputs[1]).filter(|&enable| *enable != [Bit::One])
    }

    /// A register's synchronous clear, or `None` if nothing clears it.
    pub fn clear(&self) -> Option<&Signal> {
        self.inputs.get(2).filter(|&clear| *clear != [Bit::Zero])
    }

    /// Is this gate's second operand one bit, which is repeated in every column?
    pub fn is_steered(&self) -> bool {
        self.inputs[1].iter().all_equal()
    }
}

/// Each table among `nodes`, with a node that reads it. A dual-port RAM comes only once.
pub fn memories(nodes: &[Node]) -> impl Iterator<Item = (&Node, &Rom)> {
    let mut seen = HashSet::new();
    let tables = nodes.iter().filter_map(|node| Some((node, node.op.rom()?)));
    tables.filter(move |(_, rom)| match rom.storage {
        Storage::DualPort(ram) => seen.insert(ram),
        Storage::Logic | Storage::Block => true,
    })
}

/// A named signal: an output port, or a value that a trace shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub name: String,
    pub signal: Signal,
}

/// What reads a signal: a node and the index of its operand, or `None` for an output port.
pub type SignalReader = Option<(NodeId, usize)>;

/// A netlist in dependency order. The clock is implicit; a reset is an input like any other.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub outputs: Vec<Named>,
}

impl Graph {
    /// The input ports, in order. A port's name is its node's.
    pub fn inputs(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        self.nodes.iter().enumerate().filter(|(_, node)| node.op == Op::Input)
    }

    pub fn output(&self, name: &str) -> Option<&Signal> {
        self.outputs.iter().find(|port| port.name == name).map(|port| &port.signal)
    }

    /// Every signal that is read, after its reader.
    pub fn reads(&self) -> impl Iterator<Item = (SignalReader, &Signal)> {
        let operands = self.nodes.iter().enumerate().flat_map(|(id, node)| {
            node.inputs.iter().enumerate().map(move |(at, signal)| (Some((id, at)), signal))
        });
        operands.chain(self.outputs.iter().map(|port| (None, &port.signal)))
    }

    /// Returns a summary of the readers of each bit, indexed by node and then by bit. Each summary
    /// starts at its default, and `record` updates it for each read.
    pub fn readers_by_bit<T: Clone + Default>(
        &self,
        record: impl Fn(&mut T, SignalReader),
    ) -> Vec<Vec<T>> {
        let mut summaries =
            self.nodes.iter().map(|node| vec![T::default(); node.width as usize]).collect_vec();
        for (reader, signal) in self.reads() {
            for (id, index) in signal.iter().filter_map(|bit| bit.source()) {
                record(&mut summaries[id][index as usize], reader);
            }
        }
        summaries
    }

    /// If `bit` is the output of an inverter, returns that inverter's input.
    pub fn inverter_input(&self, bit: Bit) -> Option<Bit> {
        let (id, index) = bit.source()?;
        (self.nodes[id].op == Op::Not).then(|| self.nodes[id].inputs[0][index as usize])
    }

    /// Appends an unnamed node, and returns its bits.
    pub fn push(&mut self, op: Op, inputs: Vec<Signal>, width: u32) -> Signal {
        self.nodes.push(Node::new(op, inputs, width));
        whole(self.nodes.len() - 1, width)
    }

    /// The bits in the graph's memories, without padding.
    pub fn memory_bits(&self) -> u64 {
        memories(&self.nodes).map(|(node, rom)| rom.entries as u64 * u64::from(node.width)).sum()
    }

    /// Every node's value in an untimed graph, by the definition of each [`Op`]. It is far slower
    /// than an `Evaluator`.
    pub fn evaluate(&self, input: impl Fn(&str) -> BigUint) -> Vec<BigUint> {
        let mut values = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let value = if node.op == Op::Input {
                input(&node.name)
            } else {
                let operands = node.inputs.iter().map(|s| value_of(s, &values)).collect_vec();
                node.op.apply(&operands, &node.inputs, node.width)
            };
            values.push(value);
        }
        values
    }
}
