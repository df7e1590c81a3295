//! Names the nodes that the builder left unnamed, so that the exported source is readable.
//!
//! Such a node is a *helper*. Its *owners* are the nearest named values and ports that depend on
//! it. It gets an owner's name and a noun for its operation, as in `exponent_sum`.

use super::graph::{Graph, Naming, Node};
use super::op::Op;
use super::signal::{NodeId, drivers};
use itertools::Itertools;
use std::collections::BTreeSet;

impl Graph {
    /// Makes each unnamed node a helper of the values and ports that it leads to.
    pub fn name_helpers(&mut self) {
        let names = self.helper_names();
        for (node, name) in self.nodes.iter_mut().zip(names) {
            if let Some(name) = name {
                (node.name, node.naming) = (name, Naming::Helper);
            }
        }
    }

    /// Puts `scope` before the names of `members`. Ports and unnamed nodes stay as they are.
    pub fn scope(&mut self, scope: &str, members: impl IntoIterator<Item = NodeId>) {
        for id in members {
            let node = &mut self.nodes[id];
            if node.op != Op::Input && node.naming != Naming::Unnamed {
                node.name = format!("{scope}_{}", node.name);
            }
        }
    }

    /// The name that each unnamed node would get.
    pub fn helper_names(&self) -> Vec<Option<String>> {
        let (nodes, owners) = (&self.nodes, self.owners());
        let mut names = vec![None; nodes.len()];
        // If one side of a one-bit inverter is named `x`, the other is named `not_x`, whoever reads
        // it.
        for (id, node) in nodes.iter().enumerate().filter(|(_, node)| node.op == Op::Not) {
            let Ok(source) = node.fanin().exactly_one() else { continue };
            for (named, other) in [(source, id), (id, source)] {
                let namings = (nodes[named].naming, nodes[other].naming);
                if namings == (Naming::Value, Naming::Unnamed) && nodes[source].width == 1 {
                    names[other] = Some(format!("not_{}", nodes[named].name));
                }
            }
        }
        // Collect the names of the values that are made up of several nodes, a high and a low part.
        let parts = nodes.iter().filter(|node| matches!(node.naming, Naming::High | Naming::Low));
        let in_parts: BTreeSet<&str> = parts.map(|node| node.name.as_str()).collect();
        for ((node, name), owners) in nodes.iter().zip(&mut names).zip(owners) {
            if node.naming == Naming::Unnamed && name.is_none() {
                let noun = noun(node);
                *name = Some(match owners.iter().collect_vec()[..] {
                    [only] => format!("{only}_{noun}"),
                    // A helper that gives some bits of a value in parts is read directly by that
                    // value's readers. It still belongs to the value.
                    [part, other] | [other, part]
                        if in_parts.contains(part) && !in_parts.contains(other) =>
                    {
                        format!("{part}_{noun}")
                    }
                    // With several owners, use the name of its only operand, or else those of its
                    // two owners, or else `common`.
                    ref several => {
                        match (node.fanin().all_equal_value().map(|id| &nodes[id].name), several) {
                            (Ok(operand), _) if !operand.is_empty() => format!("{operand}_{noun}"),
                            (_, [first, second]) => format!("{first}_and_{second}_{noun}"),
                            _ => format!("common_{noun}"),
                        }
                    }
                });
            }
        }
        names
    }

    /// For each node, the nearest values and ports that depend on it.
    fn owners(&self) -> Vec<BTreeSet<&str>> {
        let mut owners = vec![BTreeSet::new(); self.nodes.len()];
        let ports = self.outputs.iter().map(|port| (&port.name, drivers(&port.signal).collect()));
        let is_named = |node: &Node| !matches!(node.naming, Naming::Unnamed | Naming::Copy);
        let values = self.nodes.iter().filter(|node| is_named(node));
        let values = values.map(|node| (&node.name, node.fanin().collect_vec()));
        // Walk back from each of them, as far as the next named nodes.
        for (name, mut pending) in values.chain(ports) {
            while let Some(id) = pending.pop() {
                if !is_named(&self.nodes[id]) && owners[id].insert(name.as_str()) {
                    pending.extend(self.nodes[id].fanin());
                }
            }
        }
        owners
    }
}

/// The last word of a helper's name. That of a register is `held`.
fn noun(node: &Node) -> &'static str {
    match node.op {
        Op::Not | Op::And | Op::Or | Op::Xor if node.width == 1 => "term",
        Op::Any | Op::All | Op::Equal | Op::Less => "test",
        Op::Not => "inverted",
        Op::And => "masked",
        Op::Or => "merged",
        Op::Xor => "flipped",
        Op::Mux => "choice",
        Op::Add => "sum",
        Op::Sub => "difference",
        Op::Mul | Op::SharedMac | Op::DspMac => "partial",
        Op::Rom(_) | Op::RomRegister(_) => "table",
        _ => "held",
    }
}
