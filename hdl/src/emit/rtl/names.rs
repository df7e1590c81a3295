//! Gives each node an identifier that is unique and legal in the output language.
//!
//! It starts from the node's own name, and adds the stage for a register, as in `exponent_q2`.

use super::inline::inlined;
use crate::ir::{Graph, Naming, Node, NodeId, Op};
use crate::spec::keywords::VERILOG_KEYWORDS;
use itertools::{Itertools, izip};
use std::collections::{HashMap, HashSet};

/// Hands out identifiers, each once.
pub struct Scope {
    taken: HashSet<String>,
    /// Makes a wanted name legal, for a language whose rules are stricter than Verilog's.
    pub spell: fn(&str) -> String,
}

impl Scope {
    /// A scope in which the graph's ports and `reserved` are taken. So are Verilog's keywords,
    /// in any language, so that a signal has the same name in each.
    pub fn new(graph: &Graph, reserved: &[&str]) -> Self {
        let inputs = graph.inputs().map(|(_, node)| node.name.as_str());
        let ports = inputs.chain(graph.outputs.iter().map(|port| port.name.as_str()));
        let taken = VERILOG_KEYWORDS.split(' ').chain(ports).chain(reserved.iter().copied());
        // The Verilog printer has a wire named `unused`, for the bits that nothing reads.
        Self { taken: taken.chain(["unused"]).map(str::to_owned).collect(), spell: str::to_owned }
    }

    /// Reserves and returns the first free name among `wanted`, `wanted_2`, `wanted_3` and so on.
    pub fn claim(&mut self, wanted: &str) -> String {
        let wanted = (self.spell)(wanted);
        let mut name = wanted.clone();
        let mut number = 1;
        while !self.taken.insert(name.clone()) {
            number += 1;
            name = format!("{wanted}_{number}");
        }
        name
    }

    /// Names each node that is not inlined. A register's name ends in `_q` and its stage.
    pub fn name_nodes(&mut self, graph: &Graph) -> Vec<Option<String>> {
        let name = |(id, stem): (NodeId, Option<String>)| {
            let (node, stem) = (&graph.nodes[id], stem?);
            let mut wanted = match node.stage {
                _ if node.op == Op::Input => return Some(stem),
                _ if !node.op.is_clocked() => stem,
                0 => format!("{stem}_q"),
                stage => format!("{stem}_q{stage}"),
            };
            // If the name is taken, add the stage that the register copies from. In a shared unit,
            // a value can reach one cycle by two chains of registers.
            if let Some(source) = copied(graph, id).filter(|_| self.taken.contains(&wanted)) {
                wanted += &format!("_from{}", graph.nodes[source].stage);
            }
            Some(self.claim(&wanted))
        };
        stems(graph).into_iter().enumerate().map(name).collect()
    }
}

/// If node `id` is a register that only delays bits of one earlier node, returns that node.
pub fn copied(graph: &Graph, id: NodeId) -> Option<NodeId> {
    let node = Some(&graph.nodes[id]).filter(|node| node.naming == Naming::Copy)?;
    let sources = node.inputs[0].iter().map(|bit| Some(bit.source()?.0));
    sources.dedup().exactly_one().ok()?.filter(|&source| source < id)
}

/// Returns each node's name without its stage, or `None` if the node is inlined. A *helper* is an
/// intermediate node that is named after its readers. Helpers that would have the same name are
/// numbered from 1, as in `product_partial1`.
fn stems(graph: &Graph) -> Vec<Option<String>> {
    // Find the name that each node would like, and whether the node is a helper.
    let wanted = |(node, helper, is_inlined): (&Node, Option<String>, bool)| {
        let helper = helper.filter(|_| node.op != Op::Input);
        let is_helper = helper.is_some() || node.naming == Naming::Helper && node.op != Op::Input;
        let name = match node.naming {
            Naming::High => format!("{}_high", node.name),
            Naming::Low => format!("{}_low", node.name),
            _ => helper.unwrap_or_else(|| node.name.clone()),
        };
        (!is_inlined).then_some((name, is_helper))
    };
    let wanted =
        izip!(&graph.nodes, graph.helper_names(), inlined(graph)).map(wanted).collect_vec();
    // Count the nodes that want each name, and then number the helpers among them.
    let originals = wanted.iter().zip(&graph.nodes).filter(|(_, node)| node.naming != Naming::Copy);
    let totals = originals.filter_map(|(wanted, _)| Some(&wanted.as_ref()?.0)).counts();
    let (mut counts, mut stems) = (HashMap::new(), Vec::<Option<String>>::new());
    for (id, wanted) in wanted.iter().enumerate() {
        let original = copied(graph, id).and_then(|source| {
            let (port, field) = (&graph.nodes[source], &graph.nodes[id]);
            // A copy has its source's name. A copy of part of an input port also says which field
            // it keeps, since one port may carry several operands.
            match port.op == Op::Input && port.name != field.name {
                true => Some(format!("{}_{}", port.name, field.name)),
                false => stems[source].clone(),
            }
        });
        stems.push(original.or_else(|| match wanted.as_ref()? {
            (name, true) if totals[name] > 1 => {
                Some(format!("{name}{}", counts.entry(name).and_modify(|n| *n += 1).or_insert(1)))
            }
            (name, _) if name.is_empty() => Some("held".to_owned()),
            (name, _) => Some(name.clone()),
        }));
    }
    stems
}
