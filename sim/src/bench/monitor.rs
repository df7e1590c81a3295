//! Holds a unit to its contract, cycle by cycle, from its ports alone.

use super::pins::{Drive, Offer, Pins, Shown};
use crate::{Error, Outcome};
use quorad_hdl::{Interface, Operation, Unit};
use std::collections::VecDeque;
use std::ops::RangeInclusive;

/// When an operation was on the ports, in cycles since the reset ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transit {
    /// It was taken at the edge that ends this cycle.
    pub entered: u64,
    /// Its result was delivered at the edge that ends this cycle.
    pub left: u64,
}

/// An operation that has been through the unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delivery {
    pub offer: Offer,
    pub outcome: Outcome,
    pub timing: Transit,
}

/// An operation inside the unit.
struct Flight {
    offer: Offer,
    entered: u64,
    /// Its result must not show before this many enabled edges, and must after this many at which
    /// no result was refused.
    earliest: u64,
    latest: u64,
}

pub struct Monitor {
    latencies: Vec<((Operation, u8), RangeInclusive<u32>)>,
    latency: u32,
    interval: u32,
    is_axis: bool,
    resets_at_once: bool,
    in_flight: VecDeque<Flight>,
    /// The result that was shown and not taken.
    refused: Option<Shown>,
    /// Cycles in a row in which an offer was turned down though no result was refused.
    turned_down: u32,
    cycle: u64,
    enabled_edges: u64,
    free_edges: u64,
}

impl Monitor {
    pub fn new(unit: &Unit) -> Self {
        let formats = (0..).zip(&unit.options.formats);
        let kinds = itertools::iproduct!(&unit.options.ops, formats);
        Self {
            latencies: kinds.map(|(&op, (at, &f))| ((op, at), unit.latencies(op, f))).collect(),
            latency: unit.latency,
            interval: unit.interval,
            is_axis: unit.options.interface == Interface::Axis,
            resets_at_once: unit.options.reset_style().is_async(),
            in_flight: VecDeque::new(),
            refused: None,
            turned_down: 0,
            cycle: 0,
            enabled_edges: 0,
            free_edges: 0,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.in_flight.is_empty()
    }

    /// Checks the outputs of a cycle in which the bench expected `in_ready` to be `forecast`.
    pub fn watch(
        &mut self,
        pins: &Pins,
        (drive, forecast): (&Drive, bool),
        outputs: &[u32],
    ) -> Result<Option<Delivery>, Error> {
        let cycle = self.cycle;
        if self.is_axis && (drive.reset || drive.flush || !drive.enable) && !pins.is_quiet(outputs)
        {
            return Err(Error::Protocol(format!(
                "tready or tvalid is not low during a reset, a flush or a low ce, in cycle {cycle}"
            )));
        }
        let acts = drive.clocked || drive.reset && self.resets_at_once;
        if !acts {
            return Ok(None);
        }
        self.cycle = if drive.reset { 0 } else { cycle + 1 };
        if drive.reset || drive.flush {
            self.in_flight.clear();
            (self.refused, self.turned_down) = (None, 0);
            return Ok(None);
        }
        if !drive.enable {
            return Ok(None);
        }
        let (ready, shown) = pins.observe(outputs, cycle)?;
        let checked = match ready == forecast {
            true => {
                self.take(drive, ready, cycle).and_then(|()| self.give(pins, drive, shown, cycle))
            }
            false => Err("in_ready is not what the netlist gives"),
        };
        checked.map_err(|fault| {
            Error::Protocol(format!(
                "{fault}, in cycle {cycle} after reset; the stated latency is {}",
                self.latency
            ))
        })
    }

    fn take(&mut self, drive: &Drive, ready: bool, cycle: u64) -> Result<(), &'static str> {
        let waits = drive.offer.is_some() && !ready && self.refused.is_none();
        self.turned_down = if waits { self.turned_down + 1 } else { 0 };
        if self.turned_down >= self.interval {
            return Err("in_ready stays low for longer than the stated interval");
        }
        let Some(offer) = drive.offer.filter(|_| ready) else { return Ok(()) };
        let kind = (offer.case.op, offer.case.format);
        let own = self.latencies.iter().find(|(known, _)| *known == kind).map(|(_, own)| own);
        let (fewest, most) = own.map_or((0, self.latency), |own| (*own.start(), *own.end()));
        self.in_flight.push_back(Flight {
            offer,
            entered: cycle,
            earliest: self.enabled_edges + u64::from(fewest),
            latest: self.free_edges + u64::from(most),
        });
        Ok(())
    }

    fn give(
        &mut self,
        pins: &Pins,
        drive: &Drive,
        shown: Option<Shown>,
        cycle: u64,
    ) -> Result<Option<Delivery>, &'static str> {
        if self.refused.is_some() && self.refused != shown {
            return Err("a result changed or was lost before it was taken");
        }
        let oldest = self.in_flight.front();
        match (oldest.filter(|flight| flight.earliest <= self.enabled_edges), &shown) {
            (None, Some(_)) => return Err("out_valid is high though no result is due"),
            (Some(flight), None) if flight.latest <= self.free_edges => {
                return Err("out_valid is low though a result is due");
            }
            (Some(flight), Some(shown)) if !pins.carries_tag(shown, flight.offer.tag) => {
                return Err(
                    "out_tag is not the tag of the operation that is due, or tlast not its own",
                );
            }
            _ => {}
        }
        self.refused = shown.filter(|_| !drive.out_ready);
        self.enabled_edges += 1;
        self.free_edges += u64::from(self.refused.is_none());
        Ok(shown.filter(|_| drive.out_ready).and_then(|Shown { outcome, .. }| {
            let Flight { offer, entered, .. } = self.in_flight.pop_front()?;
            let outcome = pins.boxing.outcome(&offer.case, outcome);
            Some(Delivery { offer, outcome, timing: Transit { entered, left: cycle } })
        }))
    }
}
