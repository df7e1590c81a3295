//! Does the static timing analysis of a graph, by the device's model.
//!
//! For a clock period, a forward sweep finds the earliest stage of each node, and a backward sweep
//! the latest. `room` is the part of the period that is left for logic, and a node's `arrival` is
//! when its lowest bit settles, counted from the start of its stage.

use crate::ir::{Bit, Graph, NodeId, Op, Signal, whole};
use crate::target::Device;
use itertools::Itertools;

/// Whole picoseconds, so that a path is exactly as long backwards as forwards.
pub type Picos = i64;

/// Where a node lies in a schedule: its stage, and a time within that stage.
pub type Slot = (u32, Picos);

/// Up to `CLOSE` multipliers lie close together on the chip. Each further one lengthens the wires
/// of them all, until there are `MOST_SPREAD`.
const CLOSE: usize = 7;
const MOST_SPREAD: usize = 32;

pub fn picos(ns: impl Into<f64>) -> Picos {
    (ns.into() * 1000.0).round() as Picos
}

/// The delays of one node. They refer to its lowest bit, and a carry reaches the highest bit `tail`
/// later. This models how the carries of two adders in a row overlap.
pub(super) struct NodeTiming {
    /// The delay from a register to the lowest bit.
    entry: Picos,
    /// How much later the highest bit settles than the lowest.
    tail: Picos,
    /// The whole delay, with any cycles inside the node. It applies if the graph is not cut there.
    through: Picos,
    pub operands: Vec<Edge>,
    is_product: bool,
    /// The extra delay from a product to the multipliers that read it, if there are many.
    broadcast: Picos,
    is_input: bool,
}

/// The longest path to a node from one that it reads.
pub(super) struct Edge {
    pub source: NodeId,
    /// The clock edges inside the reader, as in a block RAM or a pipelined multiplier.
    pub cycles: u32,
    /// The delay to the reader's lowest bit, or to the first register inside it.
    delay: Picos,
}

impl NodeTiming {
    /// Its value comes from a register of its own.
    fn begins_stage(&self) -> bool {
        self.operands.iter().any(|edge| edge.cycles > 0)
    }

    /// It reads an operand more than a stage before its own.
    pub fn spans_stages(&self) -> bool {
        self.operands.iter().any(|edge| edge.cycles > 1)
    }
}

impl Edge {
    /// Does a source that settles at `arrival` miss the reader's first register?
    fn misses(&self, arrival: Picos, room: Picos) -> bool {
        self.cycles > 0 && self.delay > 0 && arrival > 0 && arrival + self.delay > room
    }
}

/// The delays of a graph's nodes and edges, from which stages and periods are worked out.
pub struct Timing<'a> {
    pub(super) graph: &'a Graph,
    /// There is one for each node of the graph.
    pub(super) nodes: Vec<NodeTiming>,
    /// The part of each period that the registers take.
    overhead: Picos,
    /// The longest delay from a register to a register inside a node.
    setup: Picos,
}

/// The pairs of adders that synthesis merges: a sum, and another that is its only reader and reads
/// it whole and unshifted.
fn merged_sums(graph: &Graph) -> Vec<(NodeId, NodeId)> {
    let is_sum = |id: NodeId| matches!(graph.nodes[id].op, Op::Add | Op::Sub);
    let mut reads = vec![0; graph.nodes.len()];
    let bits = graph.reads().flat_map(|(_, signal)| signal);
    bits.filter_map(|bit| bit.source()).for_each(|(id, _)| reads[id] += 1);
    let merged = |signal: &Signal| {
        let (source, _) = signal.first()?.source()?;
        let width = graph.nodes[source].width;
        let read = signal.iter().copied().filter(|&bit| bit != Bit::Zero);
        (is_sum(source) && reads[source] == width && read.eq(whole(source, width)))
            .then_some(source)
    };
    let readers = (0..graph.nodes.len()).filter(|&id| is_sum(id));
    let pairs = |id: NodeId| {
        graph.nodes[id].inputs.iter().filter_map(merged).map(move |source| (source, id))
    };
    readers.flat_map(pairs).collect()
}

/// For each bit of each node, the delay of the buffers through which it reaches its readers. Only
/// standard cells have them.
fn buffer_delays(graph: &Graph, device: &Device) -> Vec<Vec<Picos>> {
    if !device.has_gates {
        return Vec::new();
    }
    // A multiplexer's select bit drives every column.
    let loads = graph.readers_by_bit(|loads: &mut u32, reader| {
        let steered = reader.filter(|&(id, at)| graph.nodes[id].op == Op::Mux && at == 0);
        *loads += steered.map_or(1, |(id, _)| graph.nodes[id].width);
    });
    let delay = |&loads: &u32| picos(device.fan_out_delay(loads));
    loads.iter().map(|bits| bits.iter().map(delay).collect()).collect()
}

impl<'a> Timing<'a> {
    /// A period, in ns, that any graph fits.
    pub const UNLIMITED: f64 = 1e6;

    /// Works out the delay of every node and edge of `graph` on `device`.
    pub fn new(graph: &'a Graph, device: &Device) -> Self {
        let ripples: Vec<Picos> = graph.nodes.iter().map(|n| picos(device.ripple(n))).collect();
        let products = graph.nodes.iter().filter(|node| node.op == Op::Mul).count();
        let spread =
            picos(device.spread_ns) * (products.clamp(CLOSE, MOST_SPREAD) - CLOSE) as Picos;
        let buffers = buffer_delays(graph, device);
        let nodes = graph.nodes.iter().zip(&ripples).map(|(node, &ripple)| {
            let is_product = node.op == Op::Mul;
            let entry = picos(device.entry_delay(node)) + if is_product { spread } else { 0 };
            // An operand needs its buffers even if it comes from a register.
            let mut from_register = entry;
            // Keep the longest edge from each source.
            let mut operands: Vec<Edge> = Vec::new();
            for (at, signal) in node.inputs.iter().enumerate() {
                let (cycles, setup) = (node.op.cycles_from(at), picos(device.setup(&node.op, at)));
                for (bit, column) in signal.iter().zip(0..) {
                    let Some((source, index)) = bit.source() else { continue };
                    let handover = picos(device.handover(&graph.nodes[source], node));
                    let buffered = buffers.get(source).map_or(0, |bits| bits[index as usize]);
                    let settles = handover + buffered + ripples[source] * Picos::from(index);
                    from_register = from_register.max(entry + buffered);
                    // Bit `index` of the source settles `index` ripples late, but an operand bit in
                    // `column` is needed that many of the reader's ripples late. A reader with a
                    // register inside needs only its set-up time.
                    let delay = match (cycles, setup) {
                        (0, _) => settles + entry - ripple * column,
                        (_, 0) => 0,
                        _ => settles + setup,
                    };
                    let is_same = |edge: &&mut Edge| (edge.source, edge.cycles) == (source, cycles);
                    match operands.iter_mut().find(is_same) {
                        Some(known) => known.delay = delay.max(known.delay),
                        None => operands.push(Edge { source, cycles, delay }),
                    }
                }
            }
            NodeTiming {
                entry: from_register,
                tail: ripple * Picos::from(node.width),
                through: picos(device.delay(node)),
                operands,
                is_product,
                broadcast: 0,
                is_input: node.op == Op::Input,
            }
        });
        let mut nodes = nodes.collect_vec();
        // A product that feeds three or more multipliers needs time to reach them all.
        let factors = nodes.iter().filter(|node| node.is_product).flat_map(|node| &node.operands);
        for (source, readers) in factors.map(|edge| edge.source).counts() {
            if nodes[source].is_product && readers >= 3 {
                nodes[source].broadcast = picos(device.broadcast_ns);
            }
        }
        // Two adders that synthesis merges are slower than two apart.
        for (source, reader) in merged_sums(graph) {
            let edges = nodes[reader].operands.iter_mut().filter(|edge| edge.source == source);
            edges.for_each(|edge| edge.delay += picos(device.merge_ns));
        }
        let setup =
            graph.nodes.iter().map(|node| picos(device.setup(&node.op, 0))).max().unwrap_or(0);
        Self { graph, nodes, overhead: picos(device.register_ns), setup }
    }

    /// Returns the fewest stages from a node to one that reads it. That is 0, except from a product
    /// that feeds many multipliers and has no time left to reach them. It then spends a whole stage
    /// on the wires, which gives 2.
    pub(super) fn gap(&self, source: NodeId, reader: NodeId, room: Picos) -> u32 {
        let NodeTiming { entry, broadcast, .. } = self.nodes[source];
        if broadcast > 0 && self.nodes[reader].is_product && entry + broadcast > room {
            2
        } else {
            0
        }
    }

    /// The time for logic in a clock period.
    pub fn room(&self, period_ns: f64) -> Picos {
        picos(period_ns) - self.overhead
    }

    /// Returns when a node settles in a stage, or `None` if it does not fit there. `in_stage` gives
    /// the arrival of each operand that is in the same stage. A node too slow for any stage gets
    /// one to itself.
    pub(super) fn arrival(
        &self,
        id: NodeId,
        room: Picos,
        in_stage: impl Fn(NodeId) -> Option<Picos>,
    ) -> Option<Picos> {
        let node = &self.nodes[id];
        let mut arrival = node.entry;
        for &Edge { source, delay, .. } in &node.operands {
            let Some(time) = in_stage(source) else { continue };
            let too_late = time + delay + node.tail > room && !self.nodes[source].is_input;
            if too_late || node.begins_stage() {
                return None;
            }
            arrival = arrival.max(time + delay);
        }
        Some(arrival)
    }

    /// The first stage that each node can be in.
    pub fn earliest(&self, period_ns: f64) -> Vec<u32> {
        let room = self.room(period_ns);
        let mut slots: Vec<Slot> = Vec::with_capacity(self.nodes.len());
        for id in 0..self.nodes.len() {
            slots.push(self.first_slot(id, room, &slots));
        }
        slots.into_iter().map(|(stage, _)| stage).collect()
    }

    /// A node's first stage and its arrival there, given those of its operands.
    pub fn first_slot(&self, id: NodeId, room: Picos, slots: &[Slot]) -> Slot {
        let node = &self.nodes[id];
        let after = |edge: &Edge| {
            let (stage, arrival) = slots[edge.source];
            let inside = edge.cycles + u32::from(edge.misses(arrival, room));
            stage + inside.max(self.gap(edge.source, id, room))
        };
        let stage = node.operands.iter().map(after).max().unwrap_or(0);
        let in_stage = |source: NodeId| (slots[source].0 == stage).then_some(slots[source].1);
        let fitted = self.arrival(id, room, in_stage);
        fitted.map_or((stage + 1, node.entry), |arrival| (stage, arrival))
    }

    /// How much later than its arrival a node's highest bit settles.
    pub fn tail(&self, id: NodeId) -> Picos {
        self.nodes[id].tail
    }

    /// The last stage that each node can be in.
    pub(super) fn latest(&self, period_ns: f64, latency: u32) -> Vec<u32> {
        let stage = |(node, (stage, _)): (&NodeTiming, Slot)| if node.is_input { 0 } else { stage };
        self.nodes.iter().zip(self.last_slots(period_ns, latency)).map(stage).collect()
    }

    /// For each node, its last stage and the longest path that follows it there.
    pub fn last_slots(&self, period_ns: f64, latency: u32) -> Vec<Slot> {
        let room = self.room(period_ns);
        let mut slots: Vec<Slot> = self.nodes.iter().map(|node| (latency - 1, node.tail)).collect();
        for (id, node) in self.nodes.iter().enumerate().rev() {
            let (stage, after) = slots[id];
            for edge @ &Edge { source, cycles, delay } in &node.operands {
                let (operand, gap) = (&self.nodes[source], self.gap(source, id, room));
                // Find how many stages earlier the operand must be, and the path that follows it
                // there.
                let (back, path) = match cycles {
                    0 if gap == 0 && operand.entry + delay + after <= room => (0, delay + after),
                    0 => (gap.max(1), operand.tail),
                    _ if edge.misses(operand.entry, room) => (cycles + 1, operand.tail),
                    _ => (cycles, delay),
                };
                let limit = stage.saturating_sub(back);
                let (last_stage, longest_path) = &mut slots[source];
                if limit < *last_stage {
                    (*last_stage, *longest_path) = (limit, path.max(operand.tail));
                } else if limit == *last_stage {
                    *longest_path = path.max(*longest_path);
                }
            }
        }
        slots
    }

    /// The fewest cycles at a period, with registered outputs.
    pub fn latency(&self, period_ns: f64) -> u32 {
        1 + self.earliest(period_ns).into_iter().max().unwrap_or(0)
    }

    /// The period of the slowest single node.
    pub fn shortest_period(&self) -> f64 {
        let delays = self.nodes.iter().map(|node| node.entry + node.tail);
        let slowest = delays.chain([self.setup]).max().unwrap_or(0);
        (slowest + self.overhead) as f64 / 1000.0
    }

    /// Returns the shortest period that needs at most `latency` cycles, by bisection to within 10
    /// ps. The search goes down to the fraction `least` of the slowest node's period. Going below
    /// that node's period keeps the less predictable logic off the critical path.
    pub fn tightest_period(&self, latency: u32, least: f64) -> f64 {
        let (mut fails, mut fits) = (picos(least * self.shortest_period()), picos(Self::UNLIMITED));
        while fits - fails > 10 {
            let middle = (fits + fails) / 2;
            match self.latency(middle as f64 / 1000.0) <= latency {
                true => fits = middle,
                false => fails = middle,
            }
        }
        fits as f64 / 1000.0
    }

    /// The clock period of a schedule.
    pub fn period(&self, stages: &[u32]) -> f64 {
        self.stage_periods(stages).into_iter().fold(0.0, f64::max)
    }

    /// The clock period that each stage of a schedule would allow by itself.
    pub(super) fn stage_periods(&self, stages: &[u32]) -> Vec<f64> {
        let mut longest = vec![self.setup; 1 + stages.iter().copied().max().unwrap_or(0) as usize];
        let mut add_path = |stage: u32, length: Picos| {
            longest[stage as usize] = length.max(longest[stage as usize]);
        };
        let mut arrivals: Vec<Picos> = Vec::new();
        for (node, &stage) in self.nodes.iter().zip(stages) {
            let mut arrival = node.entry;
            for &Edge { source, cycles, delay } in &node.operands {
                // A path continues within the stage, or ends at a register inside this node, or
                // crosses the wires from a product to the register before this one.
                if stages[source] == stage {
                    arrival = arrival
                        .max(arrivals[source] + if cycles == 0 { delay } else { node.through });
                } else if stages[source] + cycles == stage {
                    add_path(stages[source], arrivals[source] + delay);
                } else if stages[source] + 1 == stage && node.is_product {
                    add_path(stages[source], arrivals[source] + self.nodes[source].broadcast);
                }
            }
            add_path(stage, arrival + node.tail);
            arrivals.push(arrival);
        }
        longest.into_iter().map(|path| (path + self.overhead) as f64 / 1000.0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::build::{Circuit, Wire};
    use crate::spec::Target;

    /// The period of a graph on `target`, whose one output `build` makes of two inputs.
    fn period(target: &str, width: u32, build: for<'g> fn(Wire<'g>, Wire<'g>) -> Wire<'g>) -> f64 {
        let circuit = Circuit::new(Device::of(target.parse().unwrap()));
        circuit.output("y", build(circuit.input("a", width), circuit.input("b", width)));
        let device = circuit.device.clone();
        let graph = circuit.finish();
        Timing::new(&graph, &device).period(&vec![0; graph.nodes.len()])
    }

    #[test]
    fn an_adder_in_standard_cells_is_a_tree_unless_a_chain_is_quicker() {
        for (changes, growth) in
            [("prefix_ns=0.2", 0.2), ("prefix_ns=none,carry_ns=0.1", 1.6), ("carry_ns=0.01", 0.16)]
        {
            let target = format!("asic,{changes}");
            let [short, long] = [16, 32].map(|width| period(&target, width, |a, b| a + b));
            assert!((long - short - growth).abs() < 0.005, "{changes}: {short}, {long}");
        }
    }

    #[test]
    fn a_bit_that_drives_many_nodes_waits_for_its_buffers() {
        let apart = period("asic", 64, |a, b| a & b);
        let in_one_node = period("asic", 64, |a, b| a.gated_by(b.bit(0)));
        let across_nodes = period("asic", 64, |a, b| {
            a.circuit.concat(&(0..64).map(|at| a.bit(at) & b.bit(0)).collect_vec())
        });
        assert!(apart < in_one_node && in_one_node == across_nodes);
    }

    #[test]
    fn only_a_sum_with_no_other_reader_is_merged() {
        for (is_shown, merged) in [(false, 1), (true, 0)] {
            let circuit = Circuit::new(Device::of(Target::Ecp5));
            let [a, b, c] = ["a", "b", "c"].map(|name| circuit.input(name, 8));
            let partial = a + b;
            circuit.output("y", partial + c);
            if is_shown {
                circuit.output("partial", partial);
            }
            assert_eq!(merged_sums(&circuit.finish().pruned()).len(), merged);
        }
    }
}
