//! Cuts the graph of a row's function into steps that each have one extent.
//!
//! A node's extent follows from its operands, and changes only at a link. Each node first gets the
//! earliest step that can hold it. The logic of an element then moves to the first step that needs it,
//! so that it waits in a buffer only if two passes read it.

use super::accumulator::RowShape;
use crate::ir::{
    Bit, Extent, Form, Graph, Link, Named, Naming, Node, NodeId, Op, RowFunction, RowSource,
    RowStep, Signal, drivers, whole,
};
use crate::spec::Options;
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap, HashSet};

/// A step's place in the order of steps. In each round of a pass, the extents come in their own order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    pass: u32,
    round: u32,
    extent: Extent,
}

impl Turn {
    const FIRST: Self = Self { pass: 0, round: 0, extent: Extent::Element };

    /// The first step of this extent that can read what this step gives.
    fn next(self, extent: Extent) -> Self {
        match (self.extent, extent) {
            (_, Extent::Row) => Self { round: u32::MAX, extent, ..self },
            (Extent::Row, _) => Self { pass: self.pass + 1, round: 0, extent },
            (own, _) => Self { round: self.round + u32::from(extent < own), extent, ..self },
        }
    }
}

/// Returns the steps of `graph`, which has the links of a row's function.
pub fn in_steps(graph: &Graph, options: &Options) -> RowFunction {
    let mut graph = graph.clone();
    graph.name_helpers();
    let (turns, last) = turns(&graph);
    let cutter = Cutter::new(&graph, turns, last);
    let members = (0..graph.nodes.len()).filter(|&id| cutter.is_built(id));
    let order: BTreeSet<_> = members.map(|id| cutter.turns[id]).chain([last]).collect();
    let steps = order.into_iter().map(|turn| cutter.step(turn)).collect();
    let RowShape { lanes, transfers } = RowShape::of(options);
    RowFunction { lanes, transfers, steps }
}

/// Returns the step of each node, and that of the result.
fn turns(graph: &Graph) -> (Vec<Turn>, Turn) {
    let (nodes, mut turns) = (&graph.nodes, Vec::<Turn>::new());
    // The readers of a scan's result are no part of its loop, and come after it.
    let shown = |id: NodeId, turn: Turn| match nodes[id].op {
        Op::Link(Link::Scanned) => turn.next(Extent::Transfer),
        _ => turn,
    };
    for node in nodes {
        let sources = node.fanin().filter(|_| !node.op.is_clocked());
        let sources = sources.map(|id| shown(id, turns[id])).collect_vec();
        let extents = sources.iter().map(|source| source.extent).collect_vec();
        let extent = match node.op {
            Op::Register | Op::Link(Link::Scanned) => Extent::Scan,
            Op::Link(Link::InLane(_)) => Extent::Transfer,
            Op::Link(Link::RowEnd) => Extent::Row,
            _ if extents.contains(&Extent::Scan) => Extent::Scan,
            _ => extents.into_iter().min().unwrap_or(Extent::Element),
        };
        let earliest = sources.into_iter().chain([Turn::FIRST]).map(|turn| turn.next(extent));
        turns.push(earliest.max().expect("there is one"));
    }

    let result = drivers(&graph.outputs[0].signal).collect_vec();
    let last = result.iter().map(|&id| shown(id, turns[id]).next(Extent::Element));
    // Even a result that turns out not to depend on its row waits for the row's end.
    let last = last.fold(Turn { pass: 1, ..Turn::FIRST }, Turn::max);
    let mut needed: HashMap<_, _> = result.into_iter().map(|id| (id, last)).collect();
    for (id, node) in nodes.iter().enumerate().rev().filter(|(_, node)| node.op != Op::Input) {
        let extent = turns[id].extent;
        if matches!(extent, Extent::Element | Extent::Scan) && node.op != Op::Link(Link::Scanned) {
            turns[id] = Turn { extent, ..needed[&id] };
        }
        for source in node.fanin().filter(|_| !node.op.is_clocked()) {
            needed
                .entry(source)
                .and_modify(|turn| *turn = turns[id].min(*turn))
                .or_insert(turns[id]);
        }
    }
    (turns, last)
}

struct Cutter<'a> {
    graph: &'a Graph,
    turns: Vec<Turn>,
    last: Turn,
    /// For each node that another step reads, the name of that signal and the node's bits in it.
    signals: HashMap<NodeId, (String, Vec<u32>)>,
}

impl<'a> Cutter<'a> {
    fn new(graph: &'a Graph, turns: Vec<Turn>, last: Turn) -> Self {
        let mut cutter = Self { graph, turns, last, signals: HashMap::new() };
        // The operand and the state of a scan are read whole.
        let is_whole = |node: &Node| matches!(node.op, Op::Input | Op::Link(Link::Scanned));
        let all_bits = |id: NodeId| (0..graph.nodes[id].width).map(move |index| (id, index));
        let mut crossing: BTreeSet<_> =
            graph.nodes.iter().positions(is_whole).flat_map(all_bits).collect();
        for (reader, signal) in graph.reads() {
            let turn = match reader {
                Some((id, _)) if !cutter.is_built(id) => continue,
                Some((id, _)) => cutter.turns[id],
                None => last,
            };
            let sources = signal.iter().filter_map(|&bit| cutter.origin(bit).0.source());
            crossing.extend(sources.filter(|&(id, _)| cutter.turns[id] != turn));
        }
        let mut taken = HashSet::from([RowFunction::RESULT.to_owned()]);
        for (id, bits) in &crossing.into_iter().chunk_by(|&(id, _)| id) {
            let stem = match &graph.nodes[id] {
                Node { naming: Naming::High, name, .. } => format!("{name}_high"),
                Node { naming: Naming::Low, name, .. } => format!("{name}_low"),
                Node { name, .. } => name.clone(),
            };
            let mut names = [stem.clone()].into_iter().chain((2..).map(|n| format!("{stem}{n}")));
            let name = names.find(|name| taken.insert(name.clone())).expect("the numbers go on");
            cutter.signals.insert(id, (name, bits.map(|(_, index)| index).collect()));
        }
        cutter
    }

    /// Whether the node belongs to a step, and does not only stand for a signal that comes into one.
    fn is_built(&self, id: NodeId) -> bool {
        match self.graph.nodes[id].op {
            Op::Link(link) => matches!(link, Link::Scanned | Link::RowEnd),
            ref op => *op != Op::Input && !op.is_clocked(),
        }
    }

    /// Follows a bit back through links and through a scan's state. Returns it with its lane, if that
    /// is not the reader's.
    fn origin(&self, bit: Bit) -> (Bit, Option<u32>) {
        let Some((id, index)) = bit.source().filter(|&(id, _)| !self.is_built(id)) else {
            return (bit, None);
        };
        let Node { op, inputs, .. } = &self.graph.nodes[id];
        let Some(input) = inputs.first() else { return (bit, None) };
        let (bit, lane) = self.origin(input[index as usize]);
        let is_of_element =
            bit.source().is_some_and(|(id, _)| self.turns[id].extent == Extent::Element);
        match op {
            Op::Link(Link::InLane(lane)) if is_of_element => (bit, Some(*lane)),
            _ => (bit, lane),
        }
    }

    fn step(&self, turn: Turn) -> RowStep {
        let mut step = RowStep {
            extent: turn.extent,
            pass: turn.pass,
            graph: Graph::default(),
            sources: Vec::new(),
        };
        let (mut built, mut ports) = (HashMap::<NodeId, Signal>::new(), HashMap::new());
        let mut read = |step: &mut RowStep,
                        built: &HashMap<NodeId, Signal>,
                        signal: &Signal|
         -> Signal {
            let copy = |&bit: &Bit| {
                let (bit, lane) = self.origin(bit);
                let Some((id, index)) = bit.source() else { return bit };
                if let Some(bits) =
                    built.get(&id).filter(|_| self.graph.nodes[id].op != Op::Link(Link::Scanned))
                {
                    return bits[index as usize];
                }
                let (signal, indices) = &self.signals[&id];
                let port = *ports.entry((id, lane)).or_insert_with(|| {
                    let name = lane.map_or(signal.clone(), |lane| format!("lane{lane}_{signal}"));
                    let port = Node::new(Op::Input, Vec::new(), indices.len() as u32);
                    step.graph.nodes.push(Node { name, naming: Naming::Value, ..port });
                    step.sources.push(RowSource { signal: signal.clone(), lane });
                    step.graph.nodes.len() - 1
                });
                Bit::of(port, indices.binary_search(&index).expect("the signal has the bit") as u32)
            };
            signal.iter().map(copy).collect()
        };
        let nodes = self.graph.nodes.iter().enumerate();
        for (id, node) in nodes.filter(|&(id, _)| self.is_built(id) && self.turns[id] == turn) {
            let mut inputs =
                node.inputs.iter().map(|signal| read(&mut step, &built, signal)).collect_vec();
            let bits = match node.op {
                Op::Link(_) => inputs.remove(0),
                _ => {
                    step.graph.nodes.push(Node { inputs, ..node.clone() });
                    whole(step.graph.nodes.len() - 1, node.width)
                }
            };
            step.graph.outputs.extend(self.signals.get(&id).map(|(name, indices)| Named {
                name: name.clone(),
                signal: indices.iter().map(|&index| bits[index as usize]).collect(),
            }));
            built.insert(id, bits);
        }
        if turn == self.last {
            let signal = read(&mut step, &built, &self.graph.outputs[0].signal);
            step.graph.outputs.push(Named { name: RowFunction::RESULT.to_owned(), signal });
        }
        RowStep { graph: step.graph.checked(Form::Untimed), ..step }
    }
}
