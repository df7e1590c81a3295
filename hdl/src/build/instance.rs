//! One untimed graph as a part of another.

use super::circuit::Circuit;
use super::wire::Wire;
use crate::ir::{Bit, Graph, Op, Signal};
use std::collections::HashMap;

impl Circuit {
    /// Copies `graph`, with `input` giving what feeds each of its ports. Returns its outputs.
    pub fn instance<'g, 'a>(
        &'g self,
        graph: &'a Graph,
        input: impl Fn(&str) -> Wire<'g>,
    ) -> HashMap<&'a str, Wire<'g>> {
        let read = |built: &[Signal], signal: &Signal| -> Signal {
            let bit = |&b: &Bit| b.source().map_or(b, |(id, index)| built[id][index as usize]);
            signal.iter().map(bit).collect()
        };
        let mut built: Vec<Signal> = Vec::new();
        for node in &graph.nodes {
            let inputs = node.inputs.iter().map(|signal| read(&built, signal)).collect();
            let copy = match node.op {
                Op::Input => input(&node.name).resized(node.width),
                _ => self.node(node.op.clone(), inputs, node.width).standing_for(node),
            };
            built.push(copy.signal());
        }
        let outputs = graph.outputs.iter();
        outputs.map(|port| (port.name.as_str(), self.wire(read(&built, &port.signal)))).collect()
    }
}
