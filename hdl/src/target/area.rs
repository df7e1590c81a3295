//! Estimates the LUTs, flip-flops, DSP blocks and block RAMs of a netlist, node by node.
//!
//! The blocks are counted exactly. The LUTs are a rule of thumb for each kind of node.

use super::device::Device;
use super::gates::gates;
use crate::ir::{Node, Op, Storage, drivers, memories};
use std::collections::HashSet;

/// Cells, as the planner estimates them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Area {
    /// For a target of standard cells, this counts two-input NAND gates instead.
    pub luts: u32,
    pub ffs: u32,
    /// DSP blocks, as the vendor counts them.
    pub dsps: u32,
    pub brams: u32,
}

impl Device {
    /// Whether a table is cheaper in block RAM or in logic.
    pub fn storage(&self, address_bits: u32, width: u32) -> Storage {
        let in_blocks =
            self.blocks(1 << address_bits, width, Storage::Block) as f32 * self.ram_worth;
        let is_cheaper = in_blocks < self.rom_luts(address_bits, width);
        if is_cheaper && !self.ram_shapes.is_empty() { Storage::Block } else { Storage::Logic }
    }

    /// Do two readers of a table take fewer block RAMs if they share it than if each has a copy?
    pub fn sharing_saves_rams(&self, address_bits: u32, width: u32) -> bool {
        let blocks = |storage| self.blocks(1 << address_bits, width, storage);
        blocks(Storage::DualPort(0)) < blocks(Storage::Block).saturating_mul(2)
    }

    /// The shapes, as (address bits, data bits), in which a block RAM has the ports that `storage`
    /// needs.
    pub(super) fn shapes_for(&self, storage: Storage) -> impl Iterator<Item = (u32, u32)> {
        let widest =
            if let Storage::DualPort(_) = storage { self.dual_port_bits } else { u32::MAX };
        self.ram_shapes.iter().copied().filter(move |&(_, data_bits)| data_bits <= widest)
    }

    /// A memory that is written goes in block RAM if there is any.
    pub fn buffer_storage(&self) -> Storage {
        if self.ram_shapes.is_empty() { Storage::Logic } else { Storage::Block }
    }

    /// How many words to give a memory that needs these. That is a power of two if it takes no more
    /// block RAMs, since its addresses then wrap by themselves.
    pub fn buffer_words(&self, words: u32, width: u32) -> u32 {
        let [needed, whole] = [words, words.next_power_of_two()]
            .map(|words| self.blocks(words, width, Storage::Block));
        if needed == whole && !self.ram_shapes.is_empty() {
            words.next_power_of_two()
        } else {
            words
        }
    }

    /// The block RAMs that some words take in their best shape, or `u32::MAX` if there is no shape.
    fn blocks(&self, words: u32, width: u32, storage: Storage) -> u32 {
        let count = |(address_bits, data_bits): (u32, u32)| {
            width.div_ceil(data_bits) * words.div_ceil(1 << address_bits)
        };
        self.shapes_for(storage).map(count).min().unwrap_or(u32::MAX)
    }

    /// The LUTs of a table in logic. Each output bit needs one LUT for every 2^lut_inputs words. If
    /// that is more than two, a fifth is added for the multiplexers that select among them.
    fn rom_luts(&self, address_bits: u32, width: u32) -> f32 {
        let leaves = 1u32 << address_bits.saturating_sub(self.lut_inputs);
        (width * leaves) as f32 * if leaves > 2 { 1.2 } else { 1.0 }
    }

    /// The DSP blocks that hold some products, given the bits of each one's wider factor.
    pub fn dsp_blocks(&self, factor_bits: impl IntoIterator<Item = u32>) -> u32 {
        let [mut thirds, mut halves, mut wholes] = [0u32; 3];
        for bits in factor_bits {
            match bits {
                _ if bits <= self.third_dsp_bits => thirds += 1,
                _ if bits <= self.half_dsp_bits => halves += 1,
                _ => wholes += 1,
            }
        }
        // A block holds one whole product, two halves or three thirds, and cannot mix these modes.
        // But a third can use the free half of a block that holds only one.
        wholes + halves.div_ceil(2) + thirds.saturating_sub(halves % 2).div_ceil(3)
    }

    /// The DSP blocks that hold the products among `nodes`.
    pub fn dsps_of<'n>(&self, nodes: impl IntoIterator<Item = &'n Node>) -> u32 {
        let products = nodes.into_iter().filter(|node| node.op.is_product());
        self.dsp_blocks(products.map(|node| node.operand_width(0).max(node.operand_width(1))))
    }

    /// Estimates the cells that `nodes` need.
    pub fn area(&self, nodes: &[Node]) -> Area {
        let mut area = Area { dsps: self.dsps_of(nodes), ..Area::default() };
        let mut luts = 0.0;
        // This tests whether an AND masks a multiplexer's output with one repeated bit.
        let is_gated = |node: &Node| {
            let word = drivers(&node.inputs[0]).next().and_then(|id| nodes.get(id));
            word.is_some_and(|word| word.op == Op::Mux) && node.is_steered()
        };
        let adders = nodes.iter().filter(|node| matches!(node.op, Op::Add | Op::Sub));
        let addends: HashSet<_> = adders.flat_map(Node::fanin).collect();
        for (id, node) in nodes.iter().enumerate() {
            let width = node.width as f32;
            let operand_bits = node.variable_bits();
            // Each LUT of a tree turns `lut_inputs` signals into one, and so removes this many.
            let per_lut = (self.lut_inputs - 1) as f32;
            luts += match &node.op {
                // Masking a multiplexer's output with one bit mostly fits into the multiplexer's
                // LUTs.
                Op::And if node.width > 8 && is_gated(node) => 0.3 * width,
                // A product's row goes straight to a carry chain, so it shares its LUTs with
                // nothing. Nor does an operand that is inverted in order to be subtracted.
                Op::And | Op::Xor if addends.contains(&id) && node.is_steered() => width,
                // Any other gate often shares a LUT with a neighbouring one.
                Op::And | Op::Or | Op::Xor => 0.7 * width,
                Op::Mux => width,
                Op::Any | Op::All | Op::Equal => operand_bits as f32 / per_lut,
                // A carry chain counts one LUT for each bit, and 3 more for the chain as a whole.
                Op::Less => node.inputs[0].len() as f32 + 3.0,
                Op::Add | Op::Sub => width + 3.0,
                // The adder before this register is inside the DSP block, so take its LUTs back.
                Op::DspRegister => match node.inputs[0][0].source().map(|(id, _)| &nodes[id]) {
                    Some(adder) if adder.op == Op::Add => -(adder.width as f32 + 3.0),
                    _ => 0.0,
                },
                // Each operand bit of a product on the shared multiplier is one more input of that
                // multiplier's selectors, and comes with a select bit.
                Op::SharedMac => 2.0 * operand_bits as f32 / per_lut,
                op if op.storage() == Some(Storage::Logic) => {
                    self.rom_luts(node.operand_width(0), node.width)
                }
                // Two nodes may share a DSP block or a block RAM, so those are counted apart. An
                // inverter joins the LUT that reads it.
                Op::Mul | Op::DspMac | Op::Rom(_) | Op::RomRegister(_) | Op::Input | Op::Not => 0.0,
                Op::Link(_) => 0.0,
                &Op::Ram { words, storage: Storage::Logic } => {
                    area.ffs += (words + 1) * node.width;
                    words as f32 * (1.0 + 2.0 * width / per_lut)
                }
                &Op::Ram { words, storage } => {
                    area.brams += self.blocks(words, node.width, storage);
                    0.0
                }
                Op::Register | Op::KeptRegister | Op::AsyncRegister { .. } => {
                    area.ffs += node.width;
                    0.0
                }
            };
        }
        for (node, rom) in memories(nodes).filter(|(_, rom)| rom.storage != Storage::Logic) {
            area.brams += self.blocks(1 << node.operand_width(0), node.width, rom.storage);
        }
        let in_gates = |node: &Node| gates(node, self.prefix_tree(node.width).is_some());
        let luts = if self.has_gates { nodes.iter().map(in_gates).sum() } else { luts };
        Area { luts: luts.ceil() as u32, ..area }
    }

    /// The logic of an area, as in `120 LUT, 64 FF`.
    pub fn logic_of(&self, Area { luts, ffs, .. }: Area) -> String {
        format!("{luts} {}, {ffs} FF", if self.has_gates { "gates" } else { "LUT" })
    }

    /// The estimated area of `nodes` as one number, which is its [`Self::lut_equivalent`].
    pub fn size(&self, nodes: &[Node]) -> f32 {
        self.lut_equivalent(self.area(nodes))
    }

    /// An area as one number: its LUTs, plus the LUT equivalent of everything else.
    pub fn lut_equivalent(&self, area: Area) -> f32 {
        area.luts as f32
            + area.ffs as f32 * self.ff_worth
            + area.dsps as f32 * self.dsp_worth
            + area.brams as f32 * self.ram_worth
    }
}
