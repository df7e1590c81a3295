//! Removes every bit that no output depends on.
//!
//! A sweep backwards from the outputs marks the live bits. Each node then shrinks to its live bits,
//! and a node with none is dropped.

use super::graph::{Graph, Named, Node};
use super::op::Op;
use super::signal::{Bit, ones, substituted};
use super::validate::Form;
use itertools::Itertools;
use std::sync::Arc;

impl Graph {
    /// The same ports and behaviour without dead nodes or dead bits.
    pub fn pruned(&self) -> Self {
        let live = self.live_bits();
        // Map each old bit to its new node and index. A dead bit maps to zero, and is never read.
        let mut renamed = live.iter().map(|bits| vec![Bit::Zero; bits.len()]).collect_vec();
        let kept = live.iter().positions(|bits| bits.contains(&true)).collect_vec();
        for (new_id, &id) in kept.iter().enumerate() {
            for (index, new_index) in live[id].iter().positions(|&is_live| is_live).zip(0..) {
                renamed[id][index] = Bit::of(new_id, new_index);
            }
        }
        let nodes = kept.into_iter().map(|id| {
            let (node, bits) = (&self.nodes[id], &live[id]);
            let width = bits.iter().filter(|&&is_live| is_live).count() as u32;
            let operand =
                |position| substituted(&needed(node, position, bits).collect_vec(), &renamed);
            Node {
                op: narrowed(node, width),
                inputs: (0..node.inputs.len()).map(operand).collect(),
                width,
                name: node.name.clone(),
                naming: node.naming,
                note: node.note.clone(),
                origins: node.origins.clone(),
                stage: node.stage,
            }
        });
        let outputs = self.outputs.iter().map(|port| Named {
            name: port.name.clone(),
            signal: substituted(&port.signal, &renamed),
        });
        let pruned = Self { nodes: nodes.collect(), outputs: outputs.collect() };
        debug_assert!(pruned.validate(Form::Any).is_ok() || self.validate(Form::Any).is_err());
        pruned
    }

    /// For each node, the bits that must still be computed.
    fn live_bits(&self) -> Vec<Vec<bool>> {
        // An input port keeps all its bits, whether they are read or not.
        let at_first = |node: &Node| vec![node.op == Op::Input; node.width as usize];
        let mut live = self.nodes.iter().map(at_first).collect_vec();
        for (id, index) in self.outputs.iter().flat_map(|p| &p.signal).filter_map(|b| b.source()) {
            live[id][index as usize] = true;
        }
        // Only feedback through a register needs a second sweep.
        let mut again = true;
        while std::mem::take(&mut again) {
            for (id, node) in self.nodes.iter().enumerate().rev() {
                let Some(top) = live[id].iter().rposition(|&bit| bit) else { continue };
                // Only a bitwise node can lose bits in the middle. Any other keeps all up to its
                // top live bit.
                if !node.op.is_bitwise() {
                    live[id][..top].fill(true);
                }
                let bits = live[id].clone();
                let operands = (0..node.inputs.len()).flat_map(|at| needed(node, at, &bits));
                for (source, index) in operands.filter_map(Bit::source) {
                    let was_live = std::mem::replace(&mut live[source][index as usize], true);
                    again |= !was_live && source >= id;
                }
            }
        }
        live
    }
}

/// The bits of one operand that the node's `live` bits depend on.
fn needed(node: &Node, operand: usize, live: &[bool]) -> impl Iterator<Item = Bit> {
    // A bitwise operand matters only in the live columns, and so does an arithmetic one, since its
    // carries only move up. Any other operand, such as a select bit or an enable, is needed whole.
    let is_by_column = match node.op {
        Op::Not | Op::And | Op::Or | Op::Xor | Op::Sub | Op::Mul | Op::SharedMac | Op::DspMac => {
            true
        }
        Op::Link(_) => true,
        Op::Ram { .. } => operand == 4,
        Op::Mux => operand > 0,
        Op::Add => operand < 2,
        Op::Register | Op::AsyncRegister { .. } | Op::KeptRegister | Op::DspRegister => {
            operand == 0
        }
        _ => false,
    };
    let bits = node.inputs[operand].iter().enumerate();
    bits.filter(move |&(column, _)| !is_by_column || live[column]).map(|(_, &bit)| bit)
}

/// The node's operation at a smaller width. Only a table has to change.
fn narrowed(node: &Node, width: u32) -> Op {
    let mut op = node.op.clone();
    if let (Op::Rom(rom) | Op::RomRegister(rom), true) = (&mut op, width < node.width) {
        *rom = Arc::new(rom.mapped(|word| word & ones(width)));
    }
    op
}
