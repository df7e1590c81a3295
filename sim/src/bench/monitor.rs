//! Checks a design's handshake and its latency, cycle by cycle, from its ports alone.
//!
//! A transfer is the data of one input handshake. The monitor queues the transfers that are inside
//! the design. Each response must answer the oldest of them, must come in the stated time, and must
//! stay unchanged until the bench takes it. The bench *refuses* a response by holding `out_ready`
//! low, and the design *turns down* an offered transfer by holding `in_ready` low.
//!
//! In a row unit, the transfers of a row are *open* until its last one is taken. Only then are they
//! given their times.

use super::pins::{Controls, Pins, Response, Transfer};
use crate::{Breach, Case, Error, Incident, Outcome};
use quorad_hdl::Operation;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

/// The timing that a design is held to.
#[derive(Default)]
pub struct Protocol {
    /// The latencies that each operation may have on each format. The list is empty if only
    /// `out_valid` tells when a result is there.
    pub latencies: Vec<((Operation, u8), RangeInclusive<u32>)>,
    /// The longest of those latencies, or 0.
    pub latency: u32,
    /// A generated unit states the most cycles from one transfer to the next.
    pub interval: Option<u32>,
    /// The design has hung if it neither takes nor gives anything for this long beyond its latency.
    pub max_cycles: u32,
    /// Whether the ports are AXI4-Stream, whose `tready` and `tvalid` must be low during a reset, a
    /// flush or a low `ce`.
    pub is_axis: bool,
    /// Whether the reset is asynchronous, and so acts without a clock edge.
    pub resets_at_once: bool,
    /// Tells the cases whose results mean nothing, and so may be unknown.
    pub excuses: Option<Box<CaseTest>>,
    /// For a row unit, the latency of a row of 1 transfer, of 2, and so on up to the longest. For any
    /// other design it is empty.
    pub row_latencies: Vec<u32>,
}

type CaseTest = dyn Fn(&Case) -> bool + Send;

impl Protocol {
    /// Whether it is that of a generated unit, which alone states an interval.
    fn is_generated(&self) -> bool {
        self.interval.is_some()
    }

    pub fn has_rows(&self) -> bool {
        !self.row_latencies.is_empty()
    }
}

/// When an operation was on the ports, in cycles since the reset ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transit {
    /// It was taken at the edge that ends this cycle.
    pub entered: u64,
    /// Its result was delivered at the edge that ends this cycle.
    pub left: u64,
}

impl Transit {
    /// The cycles from its being taken to its result.
    pub fn latency(self) -> u64 {
        self.left - self.entered
    }
}

/// A case that has been through the design.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delivery {
    /// Its index among the cases.
    pub index: usize,
    pub outcome: Outcome,
    pub timing: Transit,
}

/// A transfer inside the design.
struct Flight {
    transfer: Transfer,
    entered: u64,
    /// Its response must not show until `enabled_edges` has reached this.
    earliest: u64,
    /// Its response must show once `free_edges` has reached this.
    latest: u64,
}

#[derive(Default)]
pub struct Monitor {
    pub protocol: Protocol,
    pub deliveries: Vec<Delivery>,
    /// The transfers that a flush or a reset has thrown away.
    pub dropped: Vec<Transfer>,
    /// The wrong tags of a user's module, which do not end a run.
    pub incidents: Vec<Incident>,
    /// The cycles since the last reset.
    pub cycle: u64,
    in_flight: VecDeque<Flight>,
    /// How many of the newest of those are open.
    open: usize,
    /// The longest latency of a row since the design was last idle. A shorter row waits behind it.
    row_latency: u32,
    /// The response that was shown in the last cycle, and not taken.
    refused: Option<Response>,
    /// The last response that was taken.
    given: Option<Response>,
    /// The cycles in a row in which an offer was turned down though no response was refused.
    turned_down: u32,
    /// The cycles that the bench has waited since the design last took or gave anything.
    waited: u64,
    /// The clock edges at which `ce` was high.
    enabled_edges: u64,
    /// The clock edges at which `ce` was high and no response was refused.
    free_edges: u64,
}

impl Monitor {
    pub fn new(protocol: Protocol) -> Self {
        Self { protocol, ..Self::default() }
    }

    /// Whether no response is to come, unless more is offered.
    pub fn is_idle(&self) -> bool {
        self.in_flight.len() == self.open
    }

    /// The cycle in which the oldest transfer in flight was taken.
    pub fn waiting_since(&self) -> Option<u64> {
        self.in_flight.front().map(|flight| flight.entered)
    }

    /// Checks the outputs of one cycle, in which the design saw `controls` and `offer`.
    pub fn watch(
        &mut self,
        (pins, cases): (&Pins, &[Case]),
        (controls, offer): (Controls, Option<&Transfer>),
        outputs: &[u32],
    ) -> Result<(), Error> {
        let Controls { clocked, reset, flush, enable, out_ready } = controls;
        let must_be_quiet = self.protocol.is_axis && (reset || flush || !enable);
        if must_be_quiet && pins.handshake(outputs) != Ok([false; 2]) {
            let fault = "tready or tvalid is not low during a reset, a flush or a low ce";
            return Err(self.fault(fault));
        }
        if !(clocked || reset && self.protocol.resets_at_once) {
            return Ok(());
        }
        if reset || flush {
            self.dropped.extend(self.in_flight.drain(..).map(|flight| flight.transfer));
            (self.refused, self.turned_down, self.waited, self.open) = (None, 0, 0, 0);
        } else if enable {
            let [is_ready, is_valid] = pins.handshake(outputs)?;
            self.waited += u64::from(out_ready && (offer.is_some() || !self.is_idle()));
            self.take(cases, offer, is_ready);
            let response = is_valid.then(|| self.response(pins, cases, outputs)).transpose();
            self.check_timing(is_valid, out_ready).map_err(|breach| match (breach, &response) {
                (Breach::Unasked, Ok(shown)) if *shown == self.given => {
                    Breach::Repeated(self.cycle)
                }
                _ => breach,
            })?;
            self.give(pins, cases, response?, out_ready)?;
        }
        self.cycle = if reset { 0 } else { self.cycle + 1 };
        Ok(())
    }

    /// Reads the response to the oldest transfer. An excused result may have unknown bits.
    fn response(&self, pins: &Pins, cases: &[Case], outputs: &[u32]) -> Result<Response, Breach> {
        pins.response(outputs).or_else(|unknown| {
            let due = self.in_flight.front().map(|flight| &cases[flight.transfer.cases.clone()]);
            match due.zip(self.protocol.excuses.as_ref()) {
                Some((due, excuses)) if due.iter().any(excuses) => {
                    pins.response(&pins.with_known_results(outputs))
                }
                _ => Err(unknown),
            }
        })
    }

    /// Queues the offered transfer if the design takes it, or else counts the cycle as turned down.
    fn take(&mut self, cases: &[Case], offer: Option<&Transfer>, is_ready: bool) {
        let is_turned_down = offer.is_some() && !is_ready && self.refused.is_none();
        self.turned_down = if is_turned_down { self.turned_down + 1 } else { 0 };
        let Some(transfer) = offer.filter(|_| is_ready) else { return };
        let Case { op, format, .. } = cases[transfer.cases.start];
        let stated = self.protocol.latencies.iter().find(|(kind, _)| *kind == (op, format));
        let (fewest, most) = match stated {
            _ if self.protocol.has_rows() => (u32::MAX, u32::MAX),
            Some((_, range)) => range.clone().into_inner(),
            None => (0, u32::MAX),
        };
        self.in_flight.push_back(Flight {
            transfer: transfer.clone(),
            entered: self.cycle,
            earliest: self.enabled_edges + u64::from(fewest),
            latest: self.free_edges + u64::from(most),
        });
        self.waited = 0;
        if self.protocol.has_rows() {
            self.open += 1;
            if transfer.ends_packet(cases) || self.open == self.protocol.row_latencies.len() {
                self.close_row();
            }
        }
    }

    /// Times the open transfers as if they had come with no pause, and ended in this cycle.
    fn close_row(&mut self) {
        let latency = self.protocol.row_latencies[self.open - 1];
        self.row_latency = if self.is_idle() { latency } else { self.row_latency.max(latency) };
        let newest = self.in_flight.iter_mut().rev().take(std::mem::take(&mut self.open));
        for (flight, age) in newest.zip(0..) {
            flight.earliest = self.enabled_edges + u64::from(latency) - age;
            flight.latest = self.free_edges + u64::from(self.row_latency) - age;
        }
    }

    /// Fails if a response is withdrawn, early, late or unasked for, or if the design has hung.
    fn check_timing(&self, is_valid: bool, out_ready: bool) -> Result<(), Breach> {
        let Protocol { ref latencies, latency, interval, max_cycles, .. } = self.protocol;
        let due = self.in_flight.front().filter(|flight| flight.earliest <= self.enabled_edges);
        let has_hung = self.waited > u64::from(max_cycles) + u64::from(latency);
        let is_overdue = interval.is_some_and(|cycles| self.turned_down >= cycles);
        Err(match (due, is_valid) {
            (_, false) if self.refused.is_some() => Breach::Withdrawn,
            (None, true) if !latencies.is_empty() => Breach::Early,
            // A module with no registers may show a result for an offer that it has not taken yet.
            (None, true) if out_ready => Breach::Unasked,
            (Some(flight), false) if flight.latest <= self.free_edges => Breach::Late,
            _ if is_overdue || has_hung && self.is_idle() => Breach::NotTaken(max_cycles),
            (_, false) if has_hung => Breach::NoResult(max_cycles),
            _ => return Ok(()),
        })
    }

    /// Checks a cycle's response, and delivers it unless the bench refuses it.
    fn give(
        &mut self,
        pins: &Pins,
        cases: &[Case],
        response: Option<Response>,
        out_ready: bool,
    ) -> Result<(), Error> {
        if self.refused.is_some() && self.refused != response {
            return Err(Breach::Withdrawn.into());
        }
        if let (Some(response), Some(flight)) = (&response, self.in_flight.front()) {
            let wrong_tag = pins.check_sideband(response, &flight.transfer, cases).err();
            if let Some(breach) = wrong_tag.filter(|_| self.protocol.is_generated()) {
                return Err(breach.into());
            }
            if out_ready {
                self.incidents
                    .extend(wrong_tag.map(|breach| (flight.transfer.cases.start, breach)));
                let timing = Transit { entered: flight.entered, left: self.cycle };
                for index in flight.transfer.cases.clone() {
                    let outcome = pins.outcome(response, cases, index);
                    self.deliveries.push(Delivery { index, outcome, timing });
                }
                self.in_flight.pop_front();
                self.waited = 0;
            }
        }
        match response {
            Some(_) if out_ready => (self.refused, self.given) = (None, response),
            _ => self.refused = response,
        }
        self.enabled_edges += 1;
        self.free_edges += u64::from(self.refused.is_none());
        Ok(())
    }

    /// Puts an error of [`Self::watch`] in words. A breach by a user's module is a finding, and
    /// stays as it is. One by a generated unit is a bug in quorad, and its words name the cycle.
    pub fn explain(&self, error: Error) -> Error {
        let (Error::Breach(breach), true) = (&error, self.protocol.is_generated()) else {
            return error;
        };
        self.fault(match breach {
            Breach::Unknown(role) => {
                return Error::Protocol(format!("{role} is unknown (X) in cycle {}", self.cycle));
            }
            Breach::NotTaken(_) => "in_ready stays low for longer than the stated interval",
            Breach::Late | Breach::NoResult(_) => "out_valid is low though a result is due",
            Breach::Early | Breach::Unasked | Breach::Repeated(_) => {
                "out_valid is high though no result is due"
            }
            Breach::WrongTag { .. } | Breach::WrongLast => {
                "out_tag is not the tag of the operation that is due, or tlast not its own"
            }
            Breach::Withdrawn => "a result changed or was lost before it was taken",
            // The monitor does not find the others.
            _ => return error,
        })
    }

    fn fault(&self, words: &str) -> Error {
        let (cycle, latency) = (self.cycle, self.protocol.latency);
        Error::Protocol(format!(
            "{words}, in cycle {cycle} after reset; the stated latency is {latency}"
        ))
    }
}
