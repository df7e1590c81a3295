//! Gives every node of a shared unit a cycle, by modulo scheduling. A *core* is the logic of one
//! function on one format, and a *pass* is one use of the multiplier that all cores share.
//!
//! Operations of one kind should be able to start at a fixed *interval*. Their passes never collide
//! if the cycles of one operation's passes all differ modulo that interval. So the scheduler puts
//! each node as early as its operands allow, and delays a pass until its cycle is free modulo the
//! interval. It tries several intervals for each core, and keeps the one with the best mix of
//! interval and latency.
//!
//! The rounder that follows the cores is scheduled backwards from its last cycle instead. Each of
//! its inputs then has a deadline, and a core's latency is the least that meets them all.

use super::frame::FrameTiming;
use super::multiply_adder::MacTiming;
use super::subgraphs::{CoreSubgraph, SharedDatapath};
use crate::arch::handshake::with_last_muxes;
use crate::arch::schedule::{Picos, Schedule, Slot, Timing, picos};
use crate::build::selector_delay;
use crate::ir::{Bit, Graph, Node, NodeId, Op, Storage, drivers};
use itertools::Itertools;

/// How many intervals are tried, from the shortest that the multiplier and the latches allow.
const INTERVALS: usize = 12;
/// Schedules whose times are within this ratio count as equal, and the least latency decides.
const NEAR_TIE: f64 = 1.03;

/// One pass, and the cycle in which its factors enter the multiplier.
pub struct Reservation {
    pub node: NodeId,
    pub cycle: u32,
}

/// One operation's reservations of the multiplier, its initiation interval and its latency.
pub struct ReservationTable {
    pub interval: u32,
    pub latency: u32,
    pub passes: Vec<Reservation>,
}

impl ReservationTable {
    /// Returns latency * sqrt(interval), by which schedules are compared. The interval counts for
    /// less, because a processor waits for a result more often than it waits to start an operation.
    pub fn time(&self) -> f64 {
        f64::from(self.latency) * f64::from(self.interval).sqrt()
    }
}

/// The cycles of every core and every rounder, for one clock period.
pub struct ModuloSchedule {
    /// The first cycle in which each node of the cores' graph can be read.
    pub cycles: Vec<u32>,
    /// There is one for each core.
    pub reservations: Vec<ReservationTable>,
    /// The schedule of each format's rounder. Its last stage has the number `latency`. That stage
    /// falls in an operation's last cycle, or earlier by as many cycles as the selector among the
    /// rounders takes.
    pub rounders: Vec<Schedule>,
    pub frame: FrameTiming,
}

/// What stays the same while the cores are tried at several intervals.
struct Scheduler<'a> {
    datapath: &'a SharedDatapath,
    timing: Timing<'a>,
    /// The part of the clock period that is left for logic.
    room: Picos,
    frame: FrameTiming,
}

impl ModuloSchedule {
    /// Schedules every core and every rounder for a clock period of `period_ns`.
    pub fn new(datapath: &SharedDatapath, frame: FrameTiming, period_ns: f64) -> Self {
        let timing = Timing::new(&datapath.graph, &datapath.device);
        let scheduler = Scheduler { datapath, room: timing.room(period_ns), timing, frame };
        let formats = 0..datapath.rounders.len();
        let rounders =
            formats.map(|format| deadlines(datapath, &frame, format, period_ns)).collect_vec();

        // A node's slot is its cycle, and the time at which it settles in that cycle.
        let mut slots = vec![(frame.start, 0); datapath.graph.nodes.len()];
        let mut reservations = Vec::new();
        for core in &datapath.cores {
            let passes =
                core.nodes.iter().filter(|&&id| datapath.graph.nodes[id].op == Op::SharedMac);
            let shortest = frame.start.max(passes.count() as u32);
            let tries = (shortest..).take(INTERVALS).map(|interval| {
                let mut slots = slots.clone();
                let passes = scheduler.place(core, interval, &mut slots);
                let latency = scheduler.latency(core, &slots, &rounders[core.format]);
                (ReservationTable { interval, latency, passes }, slots)
            });
            let tries = tries.collect_vec();
            let least = tries.iter().map(|(table, _)| table.time()).fold(f64::INFINITY, f64::min);
            let best = tries.into_iter().filter(|(table, _)| table.time() <= NEAR_TIE * least);
            let (table, chosen) =
                best.min_by_key(|(table, _)| table.latency).expect("one is tried");
            reservations.push(table);
            slots = chosen;
        }
        // A rounder's slots count cycles back from its last one. Turn them into forward stages.
        let schedule = |slots: &Vec<Slot>| {
            let latency = slots.iter().map(|&(cycle, _)| cycle).max().unwrap_or(0);
            let stages = slots.iter().map(|&(cycle, _)| latency - cycle).collect();
            Schedule { stages, latency, period_ns }
        };
        let rounders = rounders.iter().map(schedule).collect();
        let cycles = slots.iter().map(|&(cycle, _)| cycle).collect();
        Self { cycles, reservations, rounders, frame }
    }

    pub fn longest_latency(&self) -> u32 {
        self.reservations.iter().map(|table| table.latency).max().unwrap_or(0)
    }
}

impl Scheduler<'_> {
    /// Puts each node as early as it can be, and each pass in the first cycle that no other takes
    /// modulo `interval`. A node that depends on no pass gets the same cycle in every core. Fills
    /// in `slots`, and returns each pass with the cycle in which its factors enter.
    fn place(&self, core: &CoreSubgraph, interval: u32, slots: &mut [Slot]) -> Vec<Reservation> {
        let MacTiming { stages, addend_delay, factors, addend } = self.frame.mac;
        let (mut taken, mut passes) = (vec![false; interval as usize], Vec::new());
        for &id in &core.nodes {
            let node = &self.datapath.graph.nodes[id];
            slots[id] = match node.op {
                Op::Input => (self.frame.start, 0),
                Op::SharedMac => {
                    let ready = |at: usize, ns| self.ready(&node.inputs[at], picos(ns), slots);
                    // Operands 0 and 1 are the factors. Operand 2, the addend, is read later.
                    let for_addend = ready(2, addend).saturating_sub(addend_delay);
                    let mut cycle = ready(0, factors).max(ready(1, factors)).max(for_addend);
                    while std::mem::replace(&mut taken[(cycle % interval) as usize], true) {
                        cycle += 1;
                    }
                    passes.push(Reservation { node: id, cycle });
                    (cycle + stages, 0)
                }
                _ => {
                    let (cycle, arrival) = self.timing.first_slot(id, self.room, slots);
                    (cycle - u32::from(reads_ahead(&self.datapath.graph, id)), arrival)
                }
            };
        }
        passes
    }

    /// Returns the first cycle in which `signal` settles at least `lead` before the cycle's end, or
    /// comes straight from registers.
    fn ready(&self, signal: &[Bit], lead: Picos, slots: &[Slot]) -> u32 {
        let first_cycle = |id: NodeId| {
            // An inverter joins the gate that reads it.
            let node = &self.datapath.graph.nodes[id];
            let id =
                if node.op == Op::Not { node.fanin().all_equal_value().unwrap_or(id) } else { id };
            let (cycle, arrival) = slots[id];
            let settles = arrival + self.timing.tail(id);
            cycle + u32::from(settles > 0 && settles + lead > self.room)
        };
        // A deep frame's selectors are steered from the cycle before, so none works in the first.
        let earliest = self.frame.start + u32::from(self.frame.is_deep());
        drivers(signal).map(first_cycle).fold(earliest, u32::max)
    }

    /// Returns the core's least latency at which the rounder gets each input by its deadline, and
    /// every step of the core's proof has been computed.
    fn latency(&self, core: &CoreSubgraph, slots: &[Slot], deadlines: &[Slot]) -> u32 {
        let latencies = self.datapath.rounders[core.format].inputs().filter_map(|(id, input)| {
            let field = core.raw_result.iter().find(|field| field.name == input.name)?;
            let (before_end, lead) = deadlines[id];
            Some(self.ready(&field.signal, lead, slots) + before_end + 1)
        });
        let steps = core.steps.iter().map(|step| self.ready(&step.signal, 0, slots) + 1);
        latencies.chain(steps).fold(self.frame.start + 1, u32::max) + self.frame.output.ranks
    }
}

/// Is this a block RAM whose address is bits of the latched operand, or one gate away from them?
/// Such a RAM is addressed in the cycle before the operation starts.
pub fn reads_ahead(graph: &Graph, id: NodeId) -> bool {
    let node = &graph.nodes[id];
    let is_latched = |id: NodeId| graph.nodes[id].op == Op::Input;
    let is_wired = |id: NodeId| {
        let node = &graph.nodes[id];
        is_latched(id) || node.op.is_bitwise() && node.fanin().all(is_latched)
    };
    node.op.storage() == Some(Storage::Block) && node.fanin().all(is_wired)
}

/// Places each node of a format's rounder as late as it can be. Returns the cycles from that node
/// to the last one, and the time that it needs in its cycle. For an input, that time includes the
/// selector among the cores that use the rounder.
fn deadlines(
    datapath: &SharedDatapath,
    frame: &FrameTiming,
    format: usize,
    period_ns: f64,
) -> Vec<Slot> {
    let (rounder, device) = (&datapath.rounders[format], &datapath.device);
    let users = datapath.cores.iter().filter(|core| core.format == format).count();
    let timed = with_last_muxes(rounder, frame.output_muxes);
    let timing = Timing::new(&timed, device);
    // Schedule with more stages than can be needed, and count back from the last of them.
    let last_stage = 2 * timed.nodes.len() as u32;
    let slots = rounder.nodes.iter().zip(timing.last_slots(period_ns, last_stage + 1));
    let deadline = |(node, (stage, after)): (&Node, Slot)| {
        // On an FPGA, a selector of single bits counts half the delay: its select wires have little
        // fan-out, and two of its gates share a LUT.
        let share = if node.width == 1 && !device.has_gates { 0.5 } else { 1.0 };
        let selector = picos(share * selector_delay(device, users));
        match node.op {
            // If the selector does not fit before the input's logic, it moves a cycle earlier.
            Op::Input if after > 0 && after + selector > timing.room(period_ns) => {
                (last_stage - stage + 1, selector)
            }
            _ => (last_stage - stage, after + selector),
        }
    };
    slots.map(deadline).collect()
}
