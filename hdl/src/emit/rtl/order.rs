//! Decides the order in which a netlist is written: stage by stage, with registers before logic.

use crate::ir::{Graph, NodeId, Op};
use itertools::Itertools;

/// One part of the source, which each printer spells in its own language.
pub enum SourceItem {
    /// A stage begins, under this heading. A netlist of one stage has an empty one.
    Stage(String),
    /// A signal is declared. If it is not a register, it is also driven.
    Declare(NodeId),
    /// One clocked block: a table's register, or the registers that share their controls.
    Load(Vec<NodeId>),
}

/// Returns `title` inside a rule of dashes, 60 columns wide.
pub fn heading(title: &str) -> String {
    format!("{:-<60}", format!("---- {title} "))
}

/// Returns the headings, declarations and clocked blocks in an order in which nothing is used
/// before it is declared. Logic that reads a later stage moves to that stage, and a register's
/// clocked block waits until all that it reads is declared.
pub fn source_items(graph: &Graph) -> Vec<SourceItem> {
    let nodes = &graph.nodes;
    // Find the stage under which each node is written.
    let mut stages: Vec<u32> = Vec::new();
    for node in nodes {
        let earlier = node.fanin().filter(|_| !node.op.is_clocked()).map(|id| stages[id]);
        stages.push(earlier.fold(node.stage, u32::max));
    }
    let mut declared = nodes.iter().map(|node| node.op == Op::Input).collect_vec();
    let by_stage = (0..nodes.len()).filter(|&id| !declared[id]).into_group_map_by(|&id| stages[id]);
    let is_staged = stages.iter().any(|&stage| stage > 0);
    let (mut items, mut unloaded) = (Vec::new(), Vec::new());
    // `unloaded` has the registers that are declared, and whose clocked block is still to come.
    for (stage, members) in by_stage.into_iter().sorted() {
        let title = is_staged.then(|| heading(&format!("Stage {stage}")));
        items.push(SourceItem::Stage(title.unwrap_or_default()));
        let (registers, wires): (Vec<_>, Vec<_>) =
            members.into_iter().partition(|&id| nodes[id].op.is_clocked());
        for group in [registers, wires] {
            for id in group {
                items.push(SourceItem::Declare(id));
                unloaded.extend(nodes[id].op.is_clocked().then_some(id));
                declared[id] = true;
            }
            let is_ready = |id: &mut NodeId| nodes[*id].fanin().all(|id| declared[id]);
            items.extend(loads(graph, &unloaded.extract_if(.., is_ready).collect_vec()));
        }
    }
    items
}

/// Groups registers into clocked blocks. Each table or memory has a block to itself.
fn loads(graph: &Graph, registers: &[NodeId]) -> Vec<SourceItem> {
    // Registers share a block if they have the same operation and the same control inputs.
    let block = |id: NodeId| match &graph.nodes[id].op {
        Op::RomRegister(_) | Op::Ram { .. } => (Some(id), None),
        op => (None, Some((op, &graph.nodes[id].inputs[1..]))),
    };
    let members = |wanted| registers.iter().copied().filter(|&id| block(id) == wanted).collect();
    registers.iter().map(|&id| block(id)).unique().map(members).map(SourceItem::Load).collect()
}
