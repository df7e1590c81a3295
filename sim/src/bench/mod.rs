//! The one test bench behind every cycle-level engine. It drives the ports, and holds the unit to
//! its contract: the handshake, the stated latency, a reset of one cycle (of no edge at all if it is
//! asynchronous), and no result but those asked for.

mod frames;
mod monitor;
mod pins;

pub(crate) use frames::FrameField;
pub use frames::{Frames, NetlistSimulator};
pub use monitor::{Delivery, Transit};
pub use pins::{Drive, Offer};

use crate::operands::Random;
use crate::{Case, Engine, Error, Outcome};
use monitor::Monitor;
use pins::{HandshakeModel, Pins};
use quorad_hdl::{Layout, Unit};

/// An [`Engine`] made of a [`NetlistSimulator`] of a unit's netlist.
pub struct Bench<S> {
    pub(crate) simulator: S,
    /// Whether to leave random gaps between operations, refuse results, flush, and lower the clock
    /// enable.
    pub(crate) pauses: bool,
    pins: Pins,
    forecast: Option<HandshakeModel>,
    monitor: Monitor,
    latency: u32,
    inputs: Frames,
    outputs: Frames,
    /// The cycles not yet simulated, each with the `in_ready` that is expected.
    queued: Vec<(Drive, bool)>,
    deliveries: Vec<Delivery>,
    timings: Vec<Transit>,
    resets_at_once: bool,
    is_reset: bool,
    random: Random,
}

impl<S: NetlistSimulator> Bench<S> {
    pub fn around(simulator: S, unit: &Unit) -> Self {
        let layout = Layout::of(&unit.netlist);
        Self {
            simulator,
            pauses: true,
            pins: Pins::new(unit),
            forecast: HandshakeModel::new(unit),
            monitor: Monitor::new(unit),
            latency: unit.latency,
            inputs: Frames::inputs(&layout),
            outputs: Frames::outputs(&layout),
            queued: Vec::new(),
            deliveries: Vec::new(),
            timings: Vec::new(),
            resets_at_once: unit.options.reset_style().is_async(),
            is_reset: false,
            random: Random::new(0, 0),
        }
    }

    /// When each operation of the last run entered and left.
    pub fn timings(&self) -> &[Transit] {
        &self.timings
    }

    /// Drives exactly these cycles, then waits for what is still in flight.
    pub fn play(
        &mut self,
        script: impl IntoIterator<Item = Drive>,
    ) -> Result<Vec<Delivery>, Error> {
        self.begin()?;
        script.into_iter().try_for_each(|drive| self.queue(drive).map(drop))?;
        self.drain()?;
        Ok(std::mem::take(&mut self.deliveries))
    }

    /// Resets the unit from its power-up state. A bench that pauses then fills the unit and resets
    /// it again, since a simulator whose registers start at zero would pass without any reset.
    fn begin(&mut self) -> Result<(), Error> {
        if !std::mem::replace(&mut self.is_reset, true) {
            self.reset()?;
            if self.pauses {
                for tag in 0..self.latency {
                    self.queue(Drive::offering(self.pins.filler, tag.into()))?;
                }
                self.reset()?;
            }
            self.simulate()?;
        }
        self.deliveries.clear();
        Ok(())
    }

    /// An asynchronous reset gets no clock edge. A cycle before it lets its own edge be seen.
    fn reset(&mut self) -> Result<(), Error> {
        if self.resets_at_once {
            self.queue(Drive { clocked: false, ..Drive::IDLE })?;
        }
        self.queue(Drive { clocked: !self.resets_at_once, ..Drive::RESET }).map(drop)
    }

    /// Adds a cycle. Returns whether it takes an operation, and whether it delivers a result; the
    /// latter is foreseen only for a unit with `in_ready`.
    fn queue(&mut self, drive: Drive) -> Result<[bool; 2], Error> {
        let noise = self.random.bits(128);
        let (drive, frame) = (self.pins.felt(drive), self.inputs.push());
        self.pins.drive(frame, &drive, noise);
        let [ready, valid] = self.forecast.as_mut().map_or([true, false], |f| f.cycle(frame));
        self.queued.push((drive, ready));
        if self.queued.len() == Frames::LIMIT {
            self.simulate()?;
        }
        let acts = drive.clocked && drive.enable && !drive.flush && !drive.reset;
        Ok([acts && ready && drive.offer.is_some(), acts && valid && drive.out_ready])
    }

    /// Runs the queued cycles.
    fn simulate(&mut self) -> Result<(), Error> {
        if self.queued.is_empty() {
            return Ok(());
        }
        self.outputs.words.clear();
        self.simulator.cycles(&self.inputs, &mut self.outputs)?;
        self.inputs.words.clear();
        for ((drive, ready), frame) in self.queued.drain(..).zip(self.outputs.iter()) {
            self.deliveries.extend(self.monitor.watch(&self.pins, (&drive, ready), frame)?);
        }
        Ok(())
    }

    /// This ends, because the monitor fails a result that is late.
    fn drain(&mut self) -> Result<(), Error> {
        self.simulate()?;
        while !self.monitor.is_idle() {
            (0..self.latency.max(1)).try_for_each(|_| self.queue(Drive::IDLE).map(drop))?;
            self.simulate()?;
        }
        Ok(())
    }

    /// A cycle that offers `case`, unless it pauses.
    fn disturbed(&mut self, case: Case) -> Drive {
        let random = self.random.word();
        let drive = Drive::offering(case, random >> 16);
        if !self.pauses {
            return drive;
        }
        let [is_gap, is_stall] = [0, 4].map(|at| random >> at & 15 == 0);
        // Refusals come in spells that are long enough to fill the unit.
        let spell = self.queued.len() / (4 * self.latency as usize + 8) % 4;
        let flush = self.random.one_in(64 * (self.latency + 1));
        self.pins.felt(Drive {
            enable: !is_stall,
            out_ready: random >> 8 & 15 >= [0, 2, 0, 12][spell],
            flush,
            offer: drive.offer.filter(|_| !is_gap),
            ..drive
        })
    }
}

impl<S: NetlistSimulator> Engine for Bench<S> {
    fn run(&mut self, cases: &[Case], outcomes: &mut Vec<Outcome>) -> Result<(), Error> {
        self.begin()?;
        let (mut taken, mut delivered) = (0, 0);
        while let Some(&case) = cases.get(taken) {
            let drive = self.disturbed(case);
            let [takes, delivers] = self.queue(drive)?;
            delivered += usize::from(delivers);
            // What a flush drops is offered again.
            taken = if drive.flush { delivered } else { taken + usize::from(takes) };
        }
        self.drain()?;
        outcomes.clear();
        outcomes.extend(self.deliveries.iter().map(|delivery| delivery.outcome));
        self.timings.clear();
        self.timings.extend(self.deliveries.iter().map(|delivery| delivery.timing));
        if outcomes.len() != cases.len() {
            return Err(Error::Protocol("out_valid is not what the netlist gives".to_owned()));
        }
        Ok(())
    }
}
