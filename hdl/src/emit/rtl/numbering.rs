//! Numbers the bits of each signal in the source. A register that keeps part of a value numbers
//! them as the value does, so one that keeps bits 7 to 4 of `x` is declared as `reg [7:4] x_q1`.

use super::names::copied;
use crate::ir::Graph;
use itertools::Itertools;

/// Where each bit of a node stands in the value that it is named after.
pub struct BitNumbering {
    /// The index of each of the node's bits in that value, lowest first.
    bits: Vec<u32>,
    /// The node has all the bits of that value, in order.
    is_whole: bool,
}

impl BitNumbering {
    /// Returns the numbering of each node. A register that copies another node takes that node's
    /// numbers.
    pub fn of_nodes(graph: &Graph) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for (id, node) in graph.nodes.iter().enumerate() {
            all.push(match copied(graph, id).map(|source| &all[source]) {
                Some(source) => {
                    let kept = node.inputs[0].iter().filter_map(|bit| bit.source());
                    let bits = kept.map(|(_, at)| source.bits[at as usize]).collect_vec();
                    Self { is_whole: source.is_whole && bits == source.bits, bits }
                }
                None => Self { bits: (0..node.width).collect(), is_whole: true },
            });
        }
        all
    }

    /// Splits the bits into ranges of consecutive indices, lowest first.
    fn ranges(&self) -> impl DoubleEndedIterator<Item = &[u32]> {
        self.bits.chunk_by(|&below, &above| below + 1 == above)
    }

    fn has_gaps(&self) -> bool {
        self.ranges().count() > 1
    }

    /// The index of the lowest bit in the declaration.
    pub fn base(&self) -> u32 {
        if self.has_gaps() { 0 } else { self.bits[0] }
    }

    /// Is it declared without a range?
    pub fn is_scalar(&self) -> bool {
        self.is_whole && self.bits.len() == 1
    }

    /// The index of the highest bit in the declaration.
    pub fn top(&self) -> u32 {
        self.base() + self.bits.len() as u32 - 1
    }

    /// A comment that lists the kept bits, if they have gaps that a range cannot show.
    pub fn note(&self) -> String {
        if !self.has_gaps() {
            return String::new();
        }
        let text = |range: &[u32]| [range[range.len() - 1], range[0]].iter().dedup().join(":");
        format!("keeps [{}]", self.ranges().rev().map(text).join(", "))
    }
}
