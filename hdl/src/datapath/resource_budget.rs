//! Keeps a graph within `--max-dsps` and `--max-brams`, by moving products and tables to logic.
//! No bit of any result changes, so every proof still holds.

use crate::build::{Circuit, Fixed, GraphCopy, Sum};
use crate::ir::{Graph, Node, NodeId, Op, Rom, Signal, Storage, ones};
use crate::spec::Options;
use crate::target::Device;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The most DSP blocks and block RAMs that a graph may occupy.
#[derive(Clone, Copy, Debug)]
pub struct ResourceBudget {
    pub dsps: u32,
    pub brams: u32,
}

impl ResourceBudget {
    /// Returns the limits that `options` set. A missing limit becomes `u32::MAX`.
    pub fn of(options: &Options) -> Self {
        let [dsps, brams] = [options.max_dsps, options.max_brams].map(|n| n.unwrap_or(u32::MAX));
        Self { dsps, brams }
    }

    /// Returns an equivalent graph within the budget. The DSPs and RAMs go to the products and
    /// table columns on which they save the most logic, and the rest are rebuilt from LUTs.
    pub fn fit(self, graph: Graph, device: &Device) -> Graph {
        let area = device.area(&graph.nodes);
        if area.dsps <= self.dsps && area.brams <= self.brams {
            return graph;
        }
        // Choose the products and the table columns that go to logic.
        let ranked = products(&graph).sorted_by_key(|&(_, node)| Reverse(saving(node, 0)));
        let (_, excess) =
            self.admit(ranked, |kept| device.dsps_of(kept.iter().map(|&(_, node)| node)));
        let in_logic = excess.into_iter().map(|(id, _)| id).collect_vec();
        let in_blocks = (area.brams > self.brams).then(|| self.columns_in_blocks(&graph, device));
        let in_blocks = in_blocks.unwrap_or_default();

        // Copy the graph for a device without multipliers, and rebuild those nodes on the way.
        let circuit = Circuit::new(Device { multiplier: None, ..device.clone() });
        let mut copy = GraphCopy::new(&circuit, &graph);
        for (id, node) in graph.nodes.iter().enumerate() {
            if in_logic.contains(&id) {
                let operand = |signal: &Signal| Fixed::unsigned(copy.read(signal), 0);
                let operands = node.inputs.iter().map(operand).collect_vec();
                let product = Sum::product(&operands[0], &operands[1]).unshared();
                let sum = operands[2..].iter().fold(product, |sum, addend| sum + Sum::of(addend));
                let bits = sum.exact().field(0..node.width as i32);
                // The top bit settles last, so it stands for the original node.
                bits.msb().standing_for(node);
                copy.bits[id] = bits.signal();
            } else if let (Op::Rom(rom), Some(&kept)) = (&node.op, in_blocks.get(&id)) {
                let address = copy.read(&node.inputs[0]);
                for (low, end, storage) in
                    [(0, kept, Storage::Block), (kept, node.width, Storage::Logic)]
                {
                    let part =
                        circuit.apply(columns(rom, low, end, storage), &[address], end - low);
                    copy.bits[id].extend(part.standing_for(node).signal());
                }
            }
            copy.copy(id);
        }
        copy.outputs().for_each(|(name, wire)| circuit.output(name, wire));
        circuit.finish().pruned()
    }

    /// Splits the `ranked` products, best first, into those that get a hardware multiplier and the
    /// rest. `blocks` counts the DSP blocks that a set of products occupies.
    fn admit<P>(
        self,
        ranked: impl Iterator<Item = P>,
        blocks: impl Fn(&[P]) -> u32,
    ) -> (Vec<P>, Vec<P>) {
        let (mut kept, mut excess) = (Vec::new(), Vec::new());
        for product in ranked {
            kept.push(product);
            if blocks(&kept) > self.dsps {
                excess.extend(kept.pop());
            }
        }
        (kept, excess)
    }

    /// Divides the DSP blocks among some graphs of one unit, each of which has a number of copies.
    /// Returns the budget of one copy of each.
    pub fn split(self, graphs: &[(&Graph, u32)], device: &Device) -> Vec<Self> {
        let all = (0..graphs.len())
            .flat_map(|at| products(graphs[at].0).map(move |(_, node)| (at, node)));
        let ranked = all.sorted_by_key(|&(at, node)| Reverse((saving(node, 0), at)));
        let shares = |kept: &[(usize, &Node)]| {
            let of =
                |graph| kept.iter().filter(move |&&(at, _)| at == graph).map(|&(_, node)| node);
            (0..graphs.len()).map(|graph| device.dsps_of(of(graph))).collect_vec()
        };
        let (kept, _) = self.admit(ranked, |kept| {
            shares(kept).iter().zip(graphs).map(|(dsps, (_, copies))| dsps * copies).sum()
        });
        shares(&kept).into_iter().map(|dsps| Self { dsps, ..self }).collect()
    }

    /// If `graph` has too many products for the budget, returns a cost in LUTs for a DSP that is
    /// just above what a DSP saves on the excess products. Rebuilding the graph with that cost puts
    /// those products in logic from the start, where their unused low columns can be left out.
    pub fn scarce_dsp_luts(self, graph: &Graph, device: &Device) -> Option<f32> {
        if device.dsps_of(&graph.nodes) <= self.dsps {
            return None;
        }
        // Find the lowest bit of each node that any other node reads.
        let operands = graph.nodes.iter().flat_map(|node| &node.inputs).flatten();
        let lowest = operands.filter_map(|bit| bit.source()).into_grouping_map().min();
        let savings =
            products(graph).map(|(id, node)| (saving(node, *lowest.get(&id).unwrap_or(&0)), node));
        let ranked = savings.sorted_by_key(|&(saved, _)| Reverse(saved));
        let (kept, excess) =
            self.admit(ranked, |kept| device.dsps_of(kept.iter().map(|&(_, node)| node)));
        let least = kept.last().map_or(u32::MAX, |&(saved, _)| saved);
        // An excess product that saves as much as a kept one is skipped, since no cost could
        // separate the two. `fit` moves it to logic later.
        let (most_saved, _) = excess.into_iter().find(|&(saved, _)| saved < least)?;
        Some(most_saved as f32 + 1.0)
    }

    /// Returns, for each table that is in block RAM, how many low bits of its word can stay there.
    fn columns_in_blocks(self, graph: &Graph, device: &Device) -> BTreeMap<NodeId, u32> {
        let area = |node: &Node, width, storage| {
            let rom = Rom { words: Vec::new(), entries: 0, storage, output_register: false };
            device.area(&[Node::new(Op::Rom(Arc::new(rom)), node.inputs.clone(), width)])
        };
        let blocks = |node: &Node, width| area(node, width, Storage::Block).brams;
        let luts = |node: &Node, width| area(node, width, Storage::Logic).luts;
        let is_in_blocks =
            |node: &Node| matches!(&node.op, Op::Rom(rom) if rom.storage == Storage::Block);
        let tables = graph.nodes.iter().positions(is_in_blocks);
        let mut kept: BTreeMap<_, _> = tables.map(|id| (id, 0)).collect();
        let mut blocks_left = self.brams;
        // Each round widens the RAM part of one table, choosing the most LUTs saved per added
        // block.
        loop {
            let offers = kept.iter().flat_map(|(&id, &old)| {
                let node = &graph.nodes[id];
                (old + 1..=node.width).filter_map(move |width| {
                    let more = blocks(node, width) - blocks(node, old);
                    let saved = f64::from(luts(node, width) - luts(node, old));
                    let rate = if more == 0 { f64::INFINITY } else { saved / f64::from(more) };
                    (more <= blocks_left).then_some((rate, id, width, more))
                })
            });
            let Some((_, id, width, more)) = offers.max_by(|a, b| a.0.total_cmp(&b.0)) else {
                return kept;
            };
            kept.insert(id, width);
            blocks_left -= more;
        }
    }
}

/// The nodes that occupy a hardware multiplier.
fn products(graph: &Graph) -> impl Iterator<Item = (NodeId, &Node)> {
    graph.nodes.iter().enumerate().filter(|(_, node)| node.op.is_product())
}

/// Estimates the LUTs that a hardware multiplier saves on a product's columns from `low` up. In
/// logic, each row of partial products costs a gate and an adder cell per bit, plus a fixed 4. The
/// cells that add the hardware multiplier's own result are subtracted.
fn saving(product: &Node, low: u32) -> u32 {
    let [x, y] = [0, 1].map(|at| product.inputs[at].len() as u32);
    let row =
        |shift: u32| match (shift + x.max(y)).min(product.width).saturating_sub(shift.max(low)) {
            0 => 0,
            bits => 2 * bits + 4,
        };
    (0..x.min(y)).map(row).sum::<u32>().saturating_sub(product.width - low)
}

/// Returns a table that holds only the bits `low..end` of each word of `rom`.
fn columns(rom: &Rom, low: u32, end: u32, storage: Storage) -> Op {
    let output_register = rom.output_register && storage == Storage::Block;
    let narrowed = rom.mapped(|word| word >> low & ones(end - low));
    Op::Rom(Arc::new(Rom { storage, output_register, ..narrowed }))
}
