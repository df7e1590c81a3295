//! Places each rank of registers where the fewest bits cross it.
//!
//! A rank is the registers between one stage and the next. Timing forces some nodes before a rank
//! and some after it. The others become the vertices of a flow network, in which each group of bits
//! is an edge whose capacity is its width. The minimum cut of that network is the cheapest rank.

use super::timing::{Edge, Picos, Timing};
use crate::ir::{Graph, NodeId, Op};
use itertools::Itertools;
use std::collections::VecDeque;

/// Bits of one node that the same nodes read.
struct Net {
    source: NodeId,
    /// Each reader, with the clock edges inside it. The output ports count as a node past the last.
    readers: Vec<(NodeId, u32)>,
    width: u32,
}

/// Groups the bits of each node by the set of nodes that read them.
fn nets(graph: &Graph) -> Vec<Net> {
    let readers = graph.readers_by_bit(|readers: &mut Vec<_>, reader| {
        let with_cycles = |(id, at): (NodeId, usize)| (id, graph.nodes[id].op.cycles_from(at));
        let reader = reader.map_or((graph.nodes.len(), 0), with_cycles);
        if readers.last() != Some(&reader) {
            readers.push(reader);
        }
    });
    let grouped = readers.into_iter().enumerate().flat_map(|(source, bits)| {
        let groups = bits.into_iter().sorted().dedup_with_count();
        groups.map(move |(count, readers)| Net { source, readers, width: count as u32 })
    });
    grouped.collect()
}

/// What decides where the ranks go, beside the clock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RankPolicy {
    /// Each rank in turn is the cheapest.
    Cheapest,
    /// The same, but the inputs stay as they are, and so cost no registers. If it `is_late`, a rank is
    /// the last of those that are equally cheap.
    OnSteadyInputs { is_late: bool },
    /// A critical node does not wait for a later stage if it fits. So a cheap early rank cannot
    /// leave all the later stages full.
    CriticalFirst,
}

/// A node is critical in a stage if it would be due there at this fraction of the period.
const CRITICAL_SHARE: f64 = 0.85;

/// Returns each node's stage, for a period that `latency` cycles can meet. It places one rank at a
/// time, from the inputs onwards, by solving a minimum cut for each.
pub fn fewest_registers(
    timing: &Timing<'_>,
    period_ns: f64,
    latency: u32,
    policy: RankPolicy,
) -> Vec<u32> {
    let (count, room) = (timing.nodes.len(), timing.room(period_ns));
    let (latest, mut nets) = (timing.latest(period_ns, latency), nets(timing.graph));
    if matches!(policy, RankPolicy::OnSteadyInputs { .. }) {
        nets.retain(|net| timing.graph.nodes[net.source].op != Op::Input);
    }
    let critical_from = (policy == RankPolicy::CriticalFirst)
        .then(|| timing.latest(CRITICAL_SHARE * period_ns, latency));
    let mut stages: Vec<Option<u32>> = vec![None; count];
    for stage in 0..latency {
        // The vertex of each node in the flow network; the output ports come last.
        let mut vertices = vec![AFTER; count + 1];
        let mut network = Network { leaving: vec![Vec::new(); 2], edges: Vec::new() };
        let mut arrivals: Vec<Option<Picos>> = vec![None; count];
        for (id, node) in timing.nodes.iter().enumerate() {
            let ready = node.operands.iter().all(|&Edge { source, .. }| {
                let from = stages[source].unwrap_or(stage) + timing.gap(source, id, room);
                vertices[source] != AFTER && from <= stage
            });
            // A node with several stages inside it is not moved before its latest stage. That fixes
            // when it reads its operands.
            let may_move = !node.spans_stages() || latest[id] <= stage;
            if stages[id].is_none() && ready && may_move {
                arrivals[id] = timing.arrival(id, room, |source| arrivals[source]);
            }
            // A node that is placed or due is before the rank, and one that does not fit stays
            // after it. Any other is free unless it is critical, but uncuttable edges keep its
            // operands before the rank if it is before it.
            let is_critical = critical_from.as_ref().is_some_and(|from| from[id] <= stage);
            if stages[id].is_some() || latest[id] <= stage || is_critical && arrivals[id].is_some()
            {
                vertices[id] = BEFORE;
            } else if arrivals[id].is_some() {
                vertices[id] = network.vertex();
                for &Edge { source, .. } in &node.operands {
                    network.edge(vertices[id], vertices[source], UNCUTTABLE);
                }
            }
        }
        // A net costs its width once if its source is before the rank and any reader is after it.
        for net in &nets {
            // A node with several stages inside it may have read this operand already.
            let has_read = |id: NodeId, cycles: u32| {
                cycles > 0 && timing.nodes[id].spans_stages() && latest[id] <= stage + cycles
            };
            let readers = net.readers.iter().filter(|&&(id, cycles)| !has_read(id, cycles));
            let pending = readers.map(|&(id, _)| vertices[id]).filter(|&v| v != BEFORE);
            if vertices[net.source] != AFTER && pending.clone().next().is_some() {
                let register = network.vertex();
                network.edge(vertices[net.source], register, net.width);
                pending.for_each(|reader| network.edge(register, reader, UNCUTTABLE));
            }
        }
        // The nodes on the near side of the cut go in this stage, unless they have one already.
        let before = network.minimum_cut(policy == RankPolicy::OnSteadyInputs { is_late: true });
        for id in (0..count).filter(|&id| before[vertices[id]]) {
            stages[id].get_or_insert(stage);
        }
    }
    stages.into_iter().map(|stage| stage.unwrap_or(latency - 1)).collect()
}

/// The network's source and sink. They stand for all nodes that must be before the rank, or after
/// it.
const BEFORE: usize = 0;
const AFTER: usize = 1;
/// A capacity so large that no minimum cut crosses its edge.
const UNCUTTABLE: u32 = u32::MAX / 2;

/// A flow network from `BEFORE` to `AFTER`. Edge `e ^ 1` is the reverse of edge `e`.
struct Network {
    /// For each vertex, the edges that leave it.
    leaving: Vec<Vec<usize>>,
    /// Where each edge leads, and its spare capacity.
    edges: Vec<(usize, u32)>,
}

impl Network {
    fn vertex(&mut self) -> usize {
        self.leaving.push(Vec::new());
        self.leaving.len() - 1
    }

    fn edge(&mut self, from: usize, to: usize, capacity: u32) {
        for (from, to, capacity) in [(from, to, capacity), (to, from, 0)] {
            self.leaving[from].push(self.edges.len());
            self.edges.push((to, capacity));
        }
    }

    /// Which vertices are on the side of `BEFORE`, by Edmonds and Karp's method. Of equally cheap cuts
    /// it gives the earliest, or else the `last`.
    fn minimum_cut(mut self, last: bool) -> Vec<bool> {
        // Push flow along a path with spare capacity, until there is none.
        loop {
            let reached_by = self.search(BEFORE, AFTER);
            let back = |&edge: &usize| reached_by[self.edges[edge ^ 1].0];
            let path = std::iter::successors(reached_by[AFTER], back).collect_vec();
            let Some(flow) = path.iter().map(|&edge| self.edges[edge].1).min() else { break };
            for edge in path {
                self.edges[edge].1 -= flow;
                self.edges[edge ^ 1].1 += flow;
            }
        }
        // The vertices that are still joined to one end are that end's side of the cut.
        let (from, to) = if last { (AFTER, BEFORE) } else { (BEFORE, AFTER) };
        (0..)
            .zip(self.search(from, to))
            .map(|(v, by)| (v == from || by.is_some()) != last)
            .collect()
    }

    /// Searches breadth-first from one end towards the other, where more can flow from `BEFORE` to
    /// `AFTER`. Returns the edge by which each vertex was reached.
    fn search(&self, from: usize, to: usize) -> Vec<Option<usize>> {
        let mut reached_by = vec![None; self.leaving.len()];
        let mut queue = VecDeque::from([from]);
        while let Some(vertex) = queue.pop_front().filter(|&vertex| vertex != to) {
            for &edge in &self.leaving[vertex] {
                let (next, spare) =
                    (self.edges[edge].0, self.edges[edge ^ usize::from(from == AFTER)].1);
                if spare > 0 && next != from && reached_by[next].is_none() {
                    reached_by[next] = Some(edge);
                    queue.push_back(next);
                }
            }
        }
        reached_by
    }
}
