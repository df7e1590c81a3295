//! Copies a graph into a circuit, node by node, and keeps a map from each old node to its new bits.
//!
//! A transformation can put bits of its own into that map for the nodes that it changes, and copy
//! the others. Each copy looks its operands up in the map.

use super::circuit::{Circuit, Wire};
use crate::ir::{Bit, Graph, Node, NodeId, Op, Signal, substituted};
use std::collections::HashMap;
use std::ops::Range;

/// A copy in progress of `graph` into `circuit`.
pub struct GraphCopy<'a, 'g> {
    circuit: &'g Circuit,
    graph: &'a Graph,
    /// For each node of the graph, its bits in the circuit. They are empty until the node is
    /// copied, or the caller puts a replacement here.
    pub bits: Vec<Signal>,
}

impl<'a, 'g> GraphCopy<'a, 'g> {
    pub fn new(circuit: &'g Circuit, graph: &'a Graph) -> Self {
        Self { circuit, graph, bits: vec![Vec::new(); graph.nodes.len()] }
    }

    /// Connects each input of the graph to the wire that `input` gives for its name, cut or padded
    /// to its width. Without this, the inputs become ports of the circuit.
    pub fn fed_by(mut self, input: impl Fn(&str) -> Wire<'g>) -> Self {
        for (id, port) in self.graph.inputs() {
            self.bits[id] = input(&port.name).resized(port.width).signal();
        }
        self
    }

    /// Returns the circuit's wire for a signal of the graph.
    pub fn read(&self, signal: &[Bit]) -> Wire<'g> {
        self.circuit.wire(substituted(signal, &self.bits))
    }

    /// Copies a node with its name, unless `bits` already has an entry for it.
    pub fn copy(&mut self, id: NodeId) {
        let node = &self.graph.nodes[id];
        let inputs = node.inputs.iter().map(|signal| substituted(signal, &self.bits));
        let copy = match &node.op {
            _ if !self.bits[id].is_empty() => return,
            Op::Input => self.circuit.input(&node.name, node.width),
            op => self.circuit.node(op.clone(), inputs.collect(), node.width).standing_for(node),
        };
        self.bits[id] = copy.signal();
    }

    /// Returns the name of each output of the graph, with its wire in the circuit.
    pub fn outputs(&self) -> impl Iterator<Item = (&'a str, Wire<'g>)> {
        self.graph.outputs.iter().map(|port| (port.name.as_str(), self.read(&port.signal)))
    }
}

/// Where one graph lies inside another, with its nodes unchanged and in their order.
#[derive(Clone, Debug)]
pub struct InnerGraph {
    pub nodes: Range<NodeId>,
    /// The name of each of its ports, and the one of those nodes that only passes that port's value on.
    pub inputs: Vec<(String, NodeId)>,
    pub outputs: Vec<(String, NodeId)>,
}

impl Circuit {
    /// As [`Self::instance`], but no node is folded or shared. So what is proved of `graph` can be
    /// found again in the copy.
    pub fn enclose<'g, 'a>(
        &'g self,
        graph: &'a Graph,
        input: impl Fn(&str) -> Wire<'g>,
    ) -> (HashMap<&'a str, Wire<'g>>, InnerGraph) {
        let (first, mut bits) = (self.node_count(), Vec::new());
        for node in &graph.nodes {
            let inputs = node.inputs.iter().map(|signal| substituted(signal, &bits));
            let copy = match node.op {
                Op::Input => self.buffer(input(&node.name).resized(node.width)),
                _ => self.push(Node { inputs: inputs.collect(), ..node.clone() }),
            };
            bits.push(copy.signal());
        }
        let inputs = graph.inputs().map(|(id, port)| (port.name.clone(), first + id)).collect();
        let outputs = graph.outputs.iter().map(|port| port.name.clone()).zip(self.node_count()..);
        let wires = graph.outputs.iter().map(|port| {
            (port.name.as_str(), self.buffer(self.wire(substituted(&port.signal, &bits))))
        });
        let wires = wires.collect();
        (wires, InnerGraph { nodes: first..self.node_count(), inputs, outputs: outputs.collect() })
    }

    /// Copies all of `graph`, with `input` giving what feeds each of its ports. Returns its
    /// outputs.
    pub fn instance<'g, 'a>(
        &'g self,
        graph: &'a Graph,
        input: impl Fn(&str) -> Wire<'g>,
    ) -> HashMap<&'a str, Wire<'g>> {
        let mut copy = GraphCopy::new(self, graph).fed_by(input);
        (0..graph.nodes.len()).for_each(|id| copy.copy(id));
        copy.outputs().collect()
    }
}
