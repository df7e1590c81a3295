//! Removes inverters after tables: where only the inverse of a column is read, the table stores
//! that inverse. Between a block RAM and a multiplier, each inverter would take a LUT.

use super::graph::Graph;
use super::op::Op;
use super::signal::{Bit, value_of, whole};
use itertools::Itertools;
use std::sync::Arc;

impl Graph {
    /// A graph with the same behaviour, but without the inverters that a table can absorb.
    pub fn with_inverted_columns(&self) -> Self {
        // A table's column is stored inverted unless something other than an inverter reads it.
        let is_read_directly = self.readers_by_bit(|is_direct: &mut bool, reader| {
            *is_direct |= reader.is_none_or(|(id, _)| self.nodes[id].op != Op::Not);
        });
        let is_inverted = |bit: &Bit| {
            bit.source().is_some_and(|(id, index)| {
                matches!(self.nodes[id].op, Op::Rom(_)) && !is_read_directly[id][index as usize]
            })
        };

        let mut graph = self.clone();
        for (id, node) in graph.nodes.iter_mut().enumerate() {
            let Op::Rom(rom) = &mut node.op else { continue };
            let mask =
                whole(id, node.width).iter().map(is_inverted).map(Bit::constant).collect_vec();
            let mask = value_of(&mask, &[]);
            *rom = Arc::new(rom.mapped(|word| word ^ &mask));
        }
        // Whatever read such a column's inverter now reads the column itself.
        let operands = graph.nodes.iter_mut().flat_map(|node| &mut node.inputs);
        let signals = operands.chain(graph.outputs.iter_mut().map(|port| &mut port.signal));
        for bit in signals.flatten() {
            *bit = self.inverter_input(*bit).filter(is_inverted).unwrap_or(*bit);
        }
        graph.pruned()
    }
}
