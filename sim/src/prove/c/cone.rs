//! Works out where each bit of a graph comes from, when some bits are constants and others are a
//! program's arguments. That removes the logic of a unit's other operations and formats. It also
//! shows whether a result can depend on an input that the program does not supply.

use itertools::Itertools;
use quorad_hdl::{Bit, Graph, Node, NodeId, Op, Signal, substituted, value_of};
use std::collections::HashMap;

/// The node that stands for the arguments, all side by side.
pub const ARGUMENTS: NodeId = u32::MAX as NodeId - 1;
/// Stands for any bit that depends on an input which nothing feeds.
pub const UNFED: Bit = Bit::Of { node: u32::MAX, index: 0 };

/// What takes the place of one of the graph's bits.
#[derive(Clone, Copy)]
pub enum Feed {
    Constant(bool),
    /// The bit at this position in the arguments.
    Argument(u32),
}

/// For each node, gives what its bits are: constants, arguments, [`UNFED`], bits of earlier nodes,
/// or its own if it has to compute them.
pub fn sources(graph: &Graph, feeds: &HashMap<Bit, Feed>) -> Vec<Signal> {
    let mut sources = Vec::new();
    for (id, node) in graph.nodes.iter().enumerate() {
        let operands = node.inputs.iter().map(|signal| substituted(signal, &sources)).collect_vec();
        let known = known_bits(node, &operands).into_iter().zip(0..);
        let source = |(known, index): (Option<Bit>, u32)| match feeds.get(&Bit::of(id, index)) {
            Some(&Feed::Constant(value)) => Bit::constant(value),
            Some(&Feed::Argument(position)) => Bit::of(ARGUMENTS, position),
            None => known.unwrap_or(Bit::of(id, index)),
        };
        sources.push(known.map(source).collect());
    }
    sources
}

/// Gives those bits of a node that it need not compute from these operands.
fn known_bits(node: &Node, operands: &[Signal]) -> Vec<Option<Bit>> {
    use Bit::{One, Zero};
    let unfed_among = |bits: &[Bit]| bits.contains(&UNFED).then_some(UNFED);
    let gate = |bits: Vec<Bit>| match (&node.op, &bits[..]) {
        (Op::Not, &[One]) | (Op::Xor, &[One, One]) | (Op::And, &[Zero, _] | &[_, Zero]) => {
            Some(Zero)
        }
        (Op::Not, &[Zero]) | (Op::Or, &[One, _] | &[_, One]) => Some(One),
        (Op::And, &[One, bit] | &[bit, One])
        | (Op::Or | Op::Xor, &[Zero, bit] | &[bit, Zero])
        | (Op::Mux, &[One, bit, _] | &[Zero, _, bit]) => Some(bit),
        (Op::Mux, &[_, high, low]) if high == low => Some(high),
        _ => unfed_among(&bits),
    };
    let (all, columns) = (operands.concat(), 0..node.width as usize);
    let every_bit = match (&node.op, operands) {
        (Op::Mux, [select, high, low]) => {
            return columns.map(|at| gate(vec![select[0], high[at], low[at]])).collect();
        }
        (Op::Not | Op::And | Op::Or | Op::Xor, _) => {
            return columns
                .map(|at| gate(operands.iter().map(|bits| bits[at]).collect()))
                .collect();
        }
        (Op::Input, _) => Some(UNFED),
        (Op::Any, _) if all.contains(&One) => Some(One),
        (Op::All, _) if all.contains(&Zero) => Some(Zero),
        _ if all.iter().all(Bit::is_constant) => {
            let values = operands.iter().map(|bits| value_of(bits, &[])).collect_vec();
            let value = node.op.apply(&values, operands, node.width);
            return columns.map(|at| Some(Bit::constant(value.bit(at as u64)))).collect();
        }
        _ => unfed_among(&all),
    };
    vec![every_bit; columns.len()]
}
