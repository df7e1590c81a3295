//! Cuts the model of an inner unit out of the model that encloses it, so that the claims about the
//! inner unit cover the logic that the outer one really has.

use quorad_hdl::{Bit, Graph, InnerGraph, Named, Node, Op, Signal, whole};

/// Returns the inner graph, or `None` if it reads more than its ports.
pub fn enclosed(
    outer: &Graph,
    InnerGraph { nodes, inputs, outputs }: &InnerGraph,
) -> Option<Graph> {
    let moved = |bit: &Bit| match bit.source() {
        Some((node, index)) => nodes.contains(&node).then(|| Bit::of(node - nodes.start, index)),
        None => Some(*bit),
    };
    let signal = |bits: &Signal| bits.iter().map(moved).collect::<Option<Signal>>();
    let node = |id| {
        let node: &Node = &outer.nodes[id];
        Some(match inputs.iter().find(|&&(_, port)| port == id) {
            Some((name, _)) => {
                Node { name: name.clone(), ..Node::new(Op::Input, Vec::new(), node.width) }
            }
            None if node.op == Op::Input => return None,
            None => Node {
                inputs: node.inputs.iter().map(signal).collect::<Option<_>>()?,
                ..node.clone()
            },
        })
    };
    let output = |(name, id): &(String, _)| {
        Some(Named { name: name.clone(), signal: signal(&whole(*id, outer.nodes[*id].width))? })
    };
    let nodes = nodes.clone().map(node).collect::<Option<_>>()?;
    Some(Graph { nodes, outputs: outputs.iter().map(output).collect::<Option<_>>()? })
}
