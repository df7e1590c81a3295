//! Fills an iCE40's block RAMs to the brim.
//!
//! Yosys 0.71 permutes a RAM's contents with XORs, so each bit that a table leaves undefined wipes
//! out a defined one, without a warning. A table that leaves none is safe, and takes no more RAMs.

use crate::graph::{Bit, Graph, Op, Rom, Storage};
use crate::options::Target;
use crate::{Device, Unit};
use num_bigint::BigUint;
use std::sync::Arc;

impl Unit {
    /// The netlist as it is exported, with the same behaviour.
    pub(crate) fn exported_netlist(&self) -> Graph {
        let mut graph = self.netlist.clone();
        if !matches!(self.options.target, Target::Ice40 | Target::Ice40Hx) {
            return graph;
        }
        let shapes = Device::of(self.options.target).ram_shapes;
        for node in &mut graph.nodes {
            let (Op::Rom(rom) | Op::RomRegister(rom)) = &mut node.op else { continue };
            if rom.storage != Storage::Block {
                continue;
            }
            let address = &mut node.inputs[0];
            address.resize(address.len().max(shapes[0].0 as usize), Bit::Zero);
            let fitting = shapes.iter().rfind(|shape| shape.0 as usize <= address.len());
            let data_bits = fitting.map_or(1, |shape| shape.1);
            // Synthesis drops constant columns, so they do not count and cannot serve as filler.
            let varies =
                |&at: &u64| rom.words.iter().any(|word| word.bit(at) != rom.words[0].bit(at));
            let stored = (0..node.width.into()).filter(varies).count() as u32;
            let spare = stored.next_multiple_of(data_bits) - stored;
            let ones = |bits: u32| (BigUint::from(1u8) << bits) - 1u8;
            let filled = |(at, word): (usize, &BigUint)| {
                word & ones(node.width) | ones(if at == 0 { spare } else { 0 }) << node.width
            };
            let words = rom.words.iter().cycle().take(1 << address.len()).enumerate().map(filled);
            *rom = Arc::new(Rom { words: words.collect(), ..**rom });
            node.width += spare;
        }
        graph
    }
}
