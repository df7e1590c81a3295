//! Lets operations that never run together use the same multipliers. Each operation is a *branch*
//! of the graph. The graph is copied, and corresponding products of different branches become one
//! product, with multiplexers that select the operands of the active branch.

use crate::build::{Circuit, GraphCopy, Wire, last_selected};
use crate::ir::{Bit, Form, Graph, NodeId, Op};
use crate::target::Device;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

/// The nodes of one operation, and the signal that is set while it runs.
pub struct Branch {
    pub name: String,
    pub nodes: Range<NodeId>,
    pub active: Bit,
}

/// Prefixes the names of each branch's signals with the branch's name, if there are several
/// branches.
pub fn name_branches(graph: &mut Graph, branches: &[Branch]) {
    if branches.len() < 2 {
        return;
    }
    graph.name_helpers();
    for (at, branch) in branches.iter().enumerate() {
        // A node that a later branch also reads is shared, so it gets no prefix.
        let later = branches[at + 1..].iter().flat_map(|later| &graph.nodes[later.nodes.clone()]);
        let common: HashSet<_> = later.flat_map(|node| node.fanin()).collect();
        graph.scope(&branch.name, branch.nodes.clone().filter(|id| !common.contains(id)));
    }
}

/// Returns an equivalent graph in which the branches share their products.
///
/// A node's *round* is the most products on any path up to and including it. Only products of the
/// same round are merged, so that no merged product can depend on itself. Within a round, the
/// branches' widest products are merged, then their second widest, and so on.
pub fn merge_products(graph: &Graph, branches: &[Branch], device: &Device) -> Graph {
    let mut rounds: Vec<u32> = Vec::new();
    for node in &graph.nodes {
        let round = node.fanin().map(|id| rounds[id]).max().unwrap_or(0);
        rounds.push(round + u32::from(node.op.is_product()));
    }
    let circuit = Circuit::new(device.clone());
    let mut copy = GraphCopy::new(&circuit, graph);
    let mut merged = 0;
    for round in 0..=rounds.iter().copied().max().unwrap_or(0) {
        let members = (0..graph.nodes.len()).filter(|&id| rounds[id] == round).collect_vec();
        // List each branch's products of this round, widest first.
        let products = |branch: &Branch| {
            let ids = members.iter().copied().filter(|id| branch.nodes.contains(id));
            let ids = ids.filter(|&id| graph.nodes[id].op.is_product());
            ids.sorted_by_key(|&id| Reverse(graph.nodes[id].width)).collect_vec()
        };
        let products = branches.iter().map(products).collect_vec();
        for rank in 0..products.iter().map(Vec::len).max().unwrap_or(0) {
            // The users of one multiplier are the products of this rank, each with its branch.
            let users = products
                .iter()
                .zip(branches)
                .filter_map(|(ids, branch)| Some((*ids.get(rank)?, branch)));
            let users = users.collect_vec();
            // This multiplexes one input among the users: 0 is the longer factor, 1 the shorter,
            // and 2 the addend, if there is one.
            let operand = |at: usize| {
                let choices = users.iter().map(|&(id, branch)| {
                    let mut inputs = graph.nodes[id].inputs.iter().collect_vec();
                    inputs[..2].sort_by_key(|factor| Reverse(factor.len()));
                    Some((copy.read(&[branch.active]), copy.read(inputs.get(at)?)))
                });
                last_selected(choices.while_some(), Wire::mux_extended)
            };
            let (Some(x), Some(y)) = (operand(0), operand(1)) else { continue };
            let width = users.iter().map(|&(id, _)| graph.nodes[id].width).max().unwrap_or(0);
            let product = match operand(2) {
                Some(addend) => addend.resized(width).plus_product([x, y], Op::DspMac),
                None => x.times(y, width),
            };
            // Name the multiplier if it is shared, and let it stand for each of its users.
            let names = users.iter().map(|&(id, _)| &graph.nodes[id].name).unique().collect_vec();
            if users.len() > 1 {
                merged += 1;
                x.named(&format!("multiplier{merged}_a"));
                y.named(&format!("multiplier{merged}_b"));
                product.described(&format!("multiplier{merged}"), &names.iter().join(", or "));
            }
            for &(id, _) in &users {
                product.standing_for(&graph.nodes[id]);
                copy.bits[id] = product.resized(graph.nodes[id].width).signal();
            }
        }
        // Copy the round's other nodes. Those that were replaced above are skipped.
        members.into_iter().for_each(|id| copy.copy(id));
    }
    copy.outputs().for_each(|(name, wire)| circuit.output(name, wire));
    circuit.finish().checked(Form::Untimed)
}
