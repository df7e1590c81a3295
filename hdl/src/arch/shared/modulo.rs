//! The modulo schedule: a cycle for every node, so that operations of one kind that start an
//! interval apart never want the multiplier together.

use super::multiply_adder::MacTiming;
use super::subgraphs::{OpSubgraph, SharedDatapath};
use crate::arch::handshake::with_last_mux;
use crate::arch::schedule::{Picos, Schedule, Timing, picos};
use crate::build::selector_delay;
use crate::ir::{Bit, Graph, Node, NodeId, Op, Storage, drivers};
use crate::spec::{Interface, Options};
use crate::target::Device;
use itertools::Itertools;

/// An operation is taken in cycle 0, and can start from its latched operands in this one.
pub const START: u32 = 1;
/// How many intervals are tried, from the shortest that the multiplier allows.
const INTERVALS: usize = 12;
/// Schedules whose times are within this ratio count as equal, and the least latency decides.
const NEAR_TIE: f64 = 1.03;

/// One operation's reservations of the multiplier, its initiation interval and its latency.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReservationTable {
    pub interval: u32,
    pub latency: u32,
    /// Each pass, and the cycle in which its factors enter.
    pub passes: Vec<(NodeId, u32)>,
}

impl ReservationTable {
    /// One figure for how slow it is. A processor waits for results more often than for a turn.
    pub fn time(&self) -> f64 {
        f64::from(self.latency) * f64::from(self.interval).sqrt()
    }
}

pub struct ModuloSchedule {
    /// The first cycle in which each node of the cores' graph can be read.
    pub cycles: Vec<u32>,
    /// For each core.
    pub reservations: Vec<ReservationTable>,
    /// For each format. Its last stage, numbered as its latency, is an operation's last cycle.
    pub rounders: Vec<Schedule>,
}

/// A node's cycle, and when it settles there.
type Arrival = (u32, Picos);

struct Scheduler<'a> {
    datapath: &'a SharedDatapath,
    timing: Timing<'a>,
    room: Picos,
    mac_timing: MacTiming,
}

impl ModuloSchedule {
    pub fn new(
        datapath: &SharedDatapath,
        options: &Options,
        mac_timing: MacTiming,
        period_ns: f64,
    ) -> Self {
        let device = Device::for_options(options);
        let timing = Timing::new(&datapath.graph, &device);
        let scheduler = Scheduler { datapath, room: timing.room(period_ns), timing, mac_timing };
        let rounders = (datapath.rounders.iter().enumerate())
            .map(|(format, rounder)| {
                let users = datapath.subgraphs.iter().filter(|core| core.format == format).count();
                deadlines(rounder, options, users, period_ns)
            })
            .collect_vec();

        let (mut places, mut reservations) =
            (vec![(START, 0); datapath.graph.nodes.len()], Vec::new());
        for core in &datapath.subgraphs {
            let tries =
                (datapath.passes(core).count().max(1) as u32..).take(INTERVALS).map(|interval| {
                    let mut places = places.clone();
                    let passes = scheduler.place(core, interval, &mut places);
                    let latency = scheduler.latency(core, &places, &rounders[core.format]);
                    (ReservationTable { interval, latency, passes }, places)
                });
            let tries = tries.collect_vec();
            let least = tries.iter().map(|(own, _)| own.time()).fold(f64::INFINITY, f64::min);
            let best = tries.into_iter().filter(|(own, _)| own.time() <= NEAR_TIE * least);
            let best = best.min_by_key(|(own, _)| own.latency);
            let (own, placed) = best.expect("some interval is tried");
            reservations.push(own);
            places = placed;
        }
        let schedule = |places: &Vec<Arrival>| {
            let latency = places.iter().map(|place| place.0).max().unwrap_or(0);
            let stages = places.iter().map(|place| latency - place.0).collect();
            Schedule { stages, latency, period_ns }
        };
        let rounders = rounders.iter().map(schedule).collect();
        Self { cycles: places.into_iter().map(|place| place.0).collect(), reservations, rounders }
    }

    pub fn longest_latency(&self) -> u32 {
        self.reservations.iter().map(|reservations| reservations.latency).max().unwrap_or(0)
    }
}

impl Scheduler<'_> {
    /// Puts each node as early as it can be, and each pass in the first cycle that no other takes
    /// modulo `interval`. A node that follows no pass lands alike for every core that has it.
    fn place(
        &self,
        core: &OpSubgraph,
        interval: u32,
        places: &mut [Arrival],
    ) -> Vec<(NodeId, u32)> {
        let MacTiming { stages, factors, addend } = self.mac_timing;
        let (mut taken, mut passes) = (vec![false; interval as usize], Vec::new());
        for &id in &core.nodes {
            let node = &self.datapath.graph.nodes[id];
            places[id] = match node.op {
                Op::Input => (START, 0),
                Op::SharedMac => {
                    let ready = |at: usize, ns| self.ready(&node.inputs[at], picos(ns), places);
                    let for_addend = ready(2, addend).saturating_sub(stages - 1);
                    let mut cycle = ready(0, factors).max(ready(1, factors)).max(for_addend);
                    while std::mem::replace(&mut taken[(cycle % interval) as usize], true) {
                        cycle += 1;
                    }
                    passes.push((id, cycle));
                    (cycle + stages, 0)
                }
                _ => {
                    let (cycle, arrival) = self.timing.first_place(id, self.room, places);
                    (cycle - u32::from(reads_ahead(&self.datapath.graph, id)), arrival)
                }
            };
        }
        passes
    }

    /// The first cycle in which `signal` settles with `lead` to spare, or comes from registers.
    fn ready(&self, signal: &[Bit], lead: Picos, places: &[Arrival]) -> u32 {
        let sources = drivers(signal);
        let cycle = |mut id: NodeId| {
            // An inverter joins the gate that reads it.
            let node = &self.datapath.graph.nodes[id];
            if let (Op::Not, Ok(source)) = (&node.op, node.fanin().all_equal_value()) {
                id = source;
            }
            let settles = places[id].1 + self.timing.tail(id);
            places[id].0 + u32::from(settles > 0 && settles + lead > self.room)
        };
        sources.map(cycle).fold(START, u32::max)
    }

    /// The edges until the result shows, when the rounder gets each of its inputs in time.
    fn latency(&self, core: &OpSubgraph, places: &[Arrival], deadlines: &[Arrival]) -> u32 {
        let latencies = self.datapath.rounders[core.format].inputs().filter_map(|(id, input)| {
            let field = core.raw_result.iter().find(|field| field.name == input.name)?;
            let (before_end, lead) = deadlines[id];
            Some(self.ready(&field.signal, lead, places) + before_end + 1)
        });
        let steps = core.steps.iter().map(|step| self.ready(&step.signal, 0, places) + 1);
        latencies.chain(steps).fold(START + 1, u32::max)
    }
}

/// Is this a block RAM that is addressed by the latched operand's own bits? It then takes its address
/// at the same edge as they do, and its word is there at the start.
pub fn reads_ahead(graph: &Graph, id: NodeId) -> bool {
    let node = &graph.nodes[id];
    let is_latched = |id: NodeId| graph.nodes[id].op == Op::Input;
    let is_wired = |id: NodeId| {
        let node = &graph.nodes[id];
        is_latched(id) || node.op.is_bitwise() && node.fanin().all(is_latched)
    };
    matches!(&node.op, Op::Rom(rom) if rom.storage == Storage::Block) && node.fanin().all(is_wired)
}

/// For each node of a rounder, placed as late as it can be: the cycles from it to the last, and
/// the time that it needs in its own. An input's includes the selector among its `users`.
fn deadlines(rounder: &Graph, options: &Options, users: usize, period_ns: f64) -> Vec<Arrival> {
    let choices = [options.formats.len() > 1, options.interface != Interface::Valid];
    let choices = choices.into_iter().filter(|&chooses| chooses);
    let timed = choices.fold(rounder.clone(), |graph, _| with_last_mux(&graph));
    let device = Device::for_options(options);
    let timing = Timing::new(&timed, &device);
    let plenty = 2 * timed.nodes.len() as u32;
    let places = rounder.nodes.iter().zip(timing.last_places(period_ns, plenty + 1));
    let deadline = |(node, (stage, after)): (&Node, Arrival)| {
        // A flag's select lines have no word to reach, and two of its gates share a LUT.
        let share = if node.width == 1 && !device.has_gates { 0.5 } else { 1.0 };
        let selector = picos(share * selector_delay(&device, users));
        match node.op {
            Op::Input if after > 0 && after + selector > timing.room(period_ns) => {
                (plenty - stage + 1, selector)
            }
            _ => (plenty - stage, after + selector),
        }
    };
    places.map(deadline).collect()
}
