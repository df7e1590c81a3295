//! Implements the test bench that every cycle-level simulator uses, for generated units and users'
//! modules alike.
//!
//! The bench packs test cases into transfers, each of which is the data of one input handshake, and
//! offers each until the design takes it. Meanwhile it leaves gaps, refuses results, flushes and
//! lowers the clock enable at random, as far as the design has ports for that. `disturbance` makes
//! those choices, `pins` encodes each cycle's inputs as a frame, a simulator runs a batch of
//! `frames`, and the `monitor` checks what came out.
//!
//! A row unit's cases are the elements of packets. A flush spoils a whole packet, so the bench then
//! abandons the rest of it, and later sends all of it again.

mod disturbance;
mod frames;
mod generated;
mod monitor;
mod pins;

pub(crate) use disturbance::{Disturbances, TAG_BITS};
pub(crate) use frames::FrameField;
pub use frames::{Frames, NetlistSimulator};
pub(crate) use monitor::Protocol;
pub use monitor::{Delivery, Transit};
pub(crate) use pins::Pins;
pub use pins::{Controls, Transfer};

use crate::operands::Random;
use crate::packet::check_packets;
use crate::{Case, Engine, Error, Incident, Outcome};
use disturbance::Disturber;
use itertools::Itertools;
use monitor::Monitor;
use quorad_hdl::Layout;
use std::collections::{HashSet, VecDeque};
use std::iter::repeat_n;
use std::mem::take;

/// Batches are padded to this many cycles, since fewer are not worth a message to a simulator.
const LEAST_BATCH: usize = 32;

/// What the bench does in one cycle: the control inputs, and the transfer on offer, if any.
pub type Stimulus = (Controls, Option<Transfer>);

type CodesOfCase = Box<dyn Fn(&Case) -> [u32; 3] + Send>;

/// An [`Engine`] that runs a design in a [`NetlistSimulator`].
pub struct Bench<S> {
    pub(crate) simulator: S,
    /// The most cycles that the simulator runs before it answers.
    pub(crate) batch: usize,
    /// Gives the values of `op`, `fmt` and `rm` that ask the design for a case.
    pub(crate) codes: CodesOfCase,
    disturber: Disturber,
    /// Cycles to play before the next use, and the cases that they offer.
    pub(crate) opening: (Vec<Case>, Vec<Stimulus>),
    pins: Pins,
    monitor: Monitor,
    inputs: Frames,
    outputs: Frames,
    timings: Vec<Transit>,
    /// Draws the noise on idle inputs.
    random: Random,
}

impl<S: NetlistSimulator> Bench<S> {
    /// Makes a bench that keeps each offer up until a cycle in which the output `ready` is high.
    pub(crate) fn build(
        simulator: S,
        layout: &Layout,
        pins: Pins,
        ready: FrameField,
        protocol: Protocol,
        ways: Disturbances,
    ) -> Self {
        let latency = (!protocol.latencies.is_empty()).then_some(protocol.latency);
        let (mut inputs, mut outputs) = (Frames::inputs(layout), Frames::outputs(layout));
        pins.select_offer(&mut inputs.handshake);
        ready.set(&mut outputs.handshake, true);
        Self {
            simulator,
            batch: Frames::LIMIT,
            codes: Box::new(|case| [case.op.code(), case.format, case.mode as u8].map(u32::from)),
            disturber: Disturber::new(ways, latency, protocol.has_rows()),
            opening: Default::default(),
            pins,
            monitor: Monitor::new(protocol),
            inputs,
            outputs,
            timings: Vec::new(),
            random: Random::new(0, 0),
        }
    }

    /// When each case of the last run entered and left.
    pub fn timings(&self) -> &[Transit] {
        &self.timings
    }

    /// Drives exactly these cycles, whether or not the design takes their offers. Then it waits for
    /// what is still in flight.
    pub fn play(&mut self, cases: &[Case], script: &[Stimulus]) -> Result<Vec<Delivery>, Error> {
        self.begin()?;
        self.drive(cases, script)?;
        self.drain(cases)?;
        Ok(take(&mut self.monitor.deliveries))
    }

    /// The cycle in which the oldest operation that still has no result was taken.
    pub(crate) fn waiting_since(&self) -> Option<u64> {
        self.monitor.waiting_since()
    }

    /// The faults of the last run that did not end it.
    pub(crate) fn incidents(&self) -> &[Incident] {
        &self.monitor.incidents
    }

    /// Offers nothing for some cycles, so that a result which nobody asked for is seen.
    pub(crate) fn idle(&mut self, cycles: u64) -> Result<(), Error> {
        self.drive(&[], &vec![(Controls::RUN, None); cycles as usize])
    }

    /// Offers a case `count` times over, and flushes the design `delay` cycles after the first
    /// offer. An offer that was not taken by then is withdrawn.
    pub(crate) fn interrupt(
        &mut self,
        case: Case,
        count: usize,
        delay: u32,
        out_ready: bool,
    ) -> Result<(), Error> {
        self.begin()?;
        let mut offers = VecDeque::from_iter((0..count).flat_map(|_| self.transfers(&[case])));
        let controls = |cycle| Controls { flush: cycle == delay, out_ready, ..Controls::RUN };
        for batch in (0..=delay).map(controls).collect_vec().chunks(self.batch) {
            let stimulus = |(at, &controls)| (controls, offers.get(at).cloned());
            let batch = batch.iter().enumerate().map(stimulus).collect_vec();
            let used = self.simulate(&[case], &batch, true)?;
            offers.drain(..used.min(offers.len()));
        }
        Ok(())
    }

    /// Plays the `opening` cycles if that is still to do, and discards the results of all earlier
    /// cycles.
    fn begin(&mut self) -> Result<(), Error> {
        let (cases, script) = take(&mut self.opening);
        let opened = self.drive(&cases, &script);
        self.monitor.deliveries.clear();
        self.monitor.dropped.clear();
        self.monitor.incidents.clear();
        opened
    }

    fn drive(&mut self, cases: &[Case], script: &[Stimulus]) -> Result<(), Error> {
        script.chunks(self.batch).try_for_each(|batch| self.simulate(cases, batch, false).map(drop))
    }

    /// Idles until nothing is in flight. This ends, because the monitor fails a long wait.
    fn drain(&mut self, cases: &[Case]) -> Result<(), Error> {
        let mut cycles = self.monitor.protocol.latency.max(1) as usize;
        while !self.monitor.is_idle() {
            self.drive(cases, &vec![(Controls::RUN, None); cycles])?;
            cycles = self.batch.min(2 * cycles);
        }
        Ok(())
    }

    /// Simulates one batch, has the monitor check each cycle, and returns how many of the batch's
    /// offers and gaps were used up. That is all of them, unless each offer `waits` until it is
    /// taken.
    fn simulate(
        &mut self,
        cases: &[Case],
        batch: &[Stimulus],
        waits: bool,
    ) -> Result<usize, Error> {
        let pins = &self.pins;
        self.inputs.words.clear();
        self.outputs.words.clear();
        for (controls, offer) in batch {
            let frame = self.inputs.push();
            pins.set_controls(frame, pins.possible(*controls));
            Frames::mark_if(frame, Frames::WAITS, waits && offer.is_some());
            match offer {
                Some(transfer) => pins.set_transfer(frame, transfer, cases),
                None if pins.blurs_idle_inputs => pins.blur(frame, self.random.bits(128)),
                None => {}
            }
        }
        self.simulator.cycles(&self.inputs, &mut self.outputs)?;
        let mut used = 0;
        for ((controls, _), frame) in batch.iter().zip(self.outputs.iter()) {
            // The design saw this cycle's controls, but the oldest offer that was not yet used up.
            let seen = (pins.possible(*controls), batch[used].1.as_ref());
            let watched = self.monitor.watch((pins, cases), seen, frame);
            watched.map_err(|error| self.monitor.explain(error))?;
            used += usize::from(!Frames::has_mark(frame, Frames::WAITS));
        }
        Ok(used)
    }

    /// Packs neighbouring cases that have the same codes into transfers.
    fn transfers(&mut self, cases: &[Case]) -> Vec<Transfer> {
        let runs = cases.chunk_by(|one, next| one.kind() == next.kind());
        let mut end = 0;
        let transfer = |group: &[Case]| {
            end += group.len();
            let (codes, tag) = ((self.codes)(&group[0]), self.disturber.tag());
            Transfer { cases: end - group.len()..end, codes, tag }
        };
        runs.flat_map(|run| run.chunks(self.pins.lanes)).map(transfer).collect()
    }

    /// Offers each transfer until it is taken, and waits for the responses.
    fn offer_all(&mut self, cases: &[Case], transfers: &[Transfer]) -> Result<(), Error> {
        let (mut queue, has_rows) = (VecDeque::new(), self.monitor.protocol.has_rows());
        for transfer in transfers {
            queue.extend(repeat_n(None, self.disturber.gap()));
            queue.push_back(Some(transfer.clone()));
        }
        // The disturbances go on until the last response. With no more cycles than offers, an
        // undisturbed run adds no idle cycle to a waveform.
        let disturbs = self.disturber.ways != Disturbances::NONE;
        while !queue.is_empty() || disturbs && !self.monitor.is_idle() {
            let length = queue.len().max(if disturbs { LEAST_BATCH } else { 0 }).min(self.batch);
            let first = self.monitor.cycle;
            let stimulus =
                |at| (self.disturber.controls(first + at as u64), queue.get(at).cloned().flatten());
            // A flush of a row unit ends the batch, because it changes what is offered next.
            let spoils = |(controls, _): &Stimulus| has_rows && controls.flush;
            let batch = (0..length).map(stimulus).take_while_inclusive(|cycle| !spoils(cycle));
            let batch = batch.collect_vec();
            let used = self.simulate(cases, &batch, true)?;
            queue.drain(..used.min(queue.len()));
            if batch.last().is_some_and(spoils) {
                let is_inside = |next: &Transfer| {
                    cases[..next.cases.start].last().is_some_and(|before| !before.is_last)
                };
                let rest = queue.iter().take_while(|next| next.as_ref().is_none_or(is_inside));
                self.monitor.dropped.extend(queue.drain(..rest.count()).flatten());
            }
        }
        self.drain(cases)
    }

    /// Returns those of the transfers that were `sent` which a flush has dropped. For a row unit it
    /// returns their whole packets.
    fn flushed(&mut self, cases: &[Case], sent: &[Transfer]) -> Vec<Transfer> {
        let dropped = take(&mut self.monitor.dropped);
        if !self.monitor.protocol.has_rows() {
            return dropped;
        }
        let starts: HashSet<_> = dropped.iter().map(|transfer| transfer.cases.start).collect();
        let packets = sent.split_inclusive(|transfer| transfer.ends_packet(cases));
        let is_dropped = |transfer: &Transfer| starts.contains(&transfer.cases.start);
        packets.filter(|packet| packet.iter().any(is_dropped)).flatten().cloned().collect()
    }
}

impl<S: NetlistSimulator> Engine for Bench<S> {
    fn run(&mut self, cases: &[Case], outcomes: &mut Vec<Outcome>) -> Result<(), Error> {
        if self.monitor.protocol.has_rows() {
            check_packets(cases, self.pins.lanes)?;
        }
        let (mut result, mut transfers) = (self.begin(), self.transfers(cases));
        while result.is_ok() && !transfers.is_empty() {
            result = self.offer_all(cases, &transfers);
            // What a flush has dropped is offered again.
            transfers = self.flushed(cases, &transfers);
        }
        let deliveries = &mut self.monitor.deliveries;
        deliveries.sort_by_key(|delivery| delivery.index);
        // The start of a packet is delivered twice if a flush dropped its end.
        deliveries.dedup_by_key(|delivery| (delivery.index, delivery.outcome));
        if deliveries.len() > cases.len() {
            let fault = "a row gave other results when it was sent again after a flush";
            result = result.and(Err(Error::Protocol(fault.to_owned())));
        }
        (*outcomes, self.timings) =
            deliveries.iter().map(|done| (done.outcome, done.timing)).unzip();
        result
    }
}
