//! Chooses the gates that read better inside another expression than as wires of their own.
//!
//! A gate is inlined if it has no name of its own, is read whole, and has one reader. A plain
//! inverter may have several. The size of an expression is limited.

use crate::ir::{Graph, Naming, Node, Op, Run, runs};

/// An expression has at most this many gates, so that it stays easy to read.
const MOST_GATES: u32 = 8;

fn is_anonymous_gate(node: &Node) -> bool {
    let is_gate =
        matches!(node.op, Op::Not | Op::And | Op::Or | Op::Xor | Op::Any | Op::All | Op::Equal);
    is_gate && matches!(node.naming, Naming::Unnamed | Naming::Helper)
}

/// Returns, for each node, whether it is written out where it is read.
pub fn inlined(graph: &Graph) -> Vec<bool> {
    let mut can_inline: Vec<bool> = graph.nodes.iter().map(is_anonymous_gate).collect();
    let mut reader_counts = vec![0; graph.nodes.len()];
    // Nothing is inlined into a register, a table or a product. A product widens its operands
    // before it evaluates them, which would change an inversion.
    let is_opaque = |op: &Op| op.is_clocked() || matches!(op, Op::Mul | Op::Rom(_));
    for (reader, signal) in graph.reads() {
        let takes_expressions = reader.is_none_or(|(id, _)| !is_opaque(&graph.nodes[id].op));
        for run in runs(signal) {
            let (id, width) = match run {
                Run::Constant { .. } => continue,
                Run::Slice { node, width, .. } => (node, width),
                Run::Repeat { node, .. } => (node, 1),
            };
            reader_counts[id] += 1;
            can_inline[id] &= takes_expressions && width == graph.nodes[id].width;
        }
    }
    // Count the gates in each inlined node's expression. A node that stays a wire counts zero.
    let mut sizes = vec![0; graph.nodes.len()];
    for (id, node) in graph.nodes.iter().enumerate().filter(|&(id, _)| can_inline[id]) {
        let parts: Vec<Run> = node.inputs.iter().flat_map(|signal| runs(signal)).collect();
        let size_of = |run: &Run| match *run {
            Run::Slice { node, .. } | Run::Repeat { node, .. } => sizes[node],
            Run::Constant { .. } => 0,
        };
        let size = 1 + parts.iter().map(size_of).sum::<u32>();
        let is_plain_inverse = node.op == Op::Not && size == 1 && parts.len() == 1;
        if size <= MOST_GATES
            && (reader_counts[id] == 1 || reader_counts[id] > 1 && is_plain_inverse)
        {
            sizes[id] = size;
        }
    }
    sizes.into_iter().map(|size| size > 0).collect()
}
