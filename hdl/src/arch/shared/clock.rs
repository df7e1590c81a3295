//! Chooses a shared unit's clock period, and with it the schedule.
//!
//! A longer period fits more logic into each cycle, so an operation takes fewer cycles. Given a
//! period, this file shortens it for as long as that costs no cycle. Given a latency, it lengthens
//! the period until the operations fit.

use super::frame::Frame;
use super::modulo::ModuloSchedule;
use super::subgraphs::SharedDatapath;
use crate::arch::schedule::{Timing, period_for};
use crate::spec::{Need, Refusal, Speed};
use crate::target::Device;

/// When no clock is asked for, a shared unit's period on an FPGA is this many times a pipeline's.
/// A block RAM's read and a product then fit in one cycle, which matters because a processor waits
/// for every cycle. Standard cells have neither of those blocks.
const NATURAL_PERIODS: f64 = 1.85;
/// While a latency is not met, each try multiplies the frequency by the square root of this.
const SLOWING: f64 = 0.9;

/// The period that cycles are filled to, unless the multiplier is slower or the latency is fixed.
pub fn wanted_period(speed: Speed, device: &Device) -> f64 {
    let is_stretched = !matches!(speed, Speed::Mhz(_)) && !device.has_gates;
    period_for(speed, device) * if is_stretched { NATURAL_PERIODS } else { 1.0 }
}

/// A frame and a schedule that suit one clock period.
pub struct Clocked {
    pub frame: Frame,
    pub modulo: ModuloSchedule,
}

impl Clocked {
    /// Schedules for `period_ns`, and then returns the schedule of the shortest period at which no
    /// operation's latency or interval is worse.
    pub fn balanced(datapath: &SharedDatapath, frame: Frame, period_ns: f64) -> Self {
        let schedule = |ns| ModuloSchedule::new(datapath, frame.timing, ns);
        let first = schedule(period_ns);
        let is_as_good = |modulo: &ModuloSchedule| {
            let mut pairs = modulo.reservations.iter().zip(&first.reservations);
            pairs.all(|(new, old)| new.latency <= old.latency && new.interval <= old.interval)
        };
        // Shorten the period in steps of 2%, down to about half.
        let shorter = (1..25).map(|step| period_ns * (1.0 - 0.02 * f64::from(step)));
        let modulo = shorter.map(schedule).take_while(is_as_good).last().unwrap_or(first);
        Self { frame, modulo }
    }

    /// Returns a schedule in which the slowest operation takes exactly `cycles`, at the shortest of
    /// the tried periods that allows it. It refuses if even an unlimited period needs more cycles.
    pub fn with_latency(datapath: &SharedDatapath, cycles: u32) -> Result<Self, Refusal> {
        let frame =
            |period_ns| Frame::shallow(datapath, datapath.multiplier_size.stages, period_ns);
        let at_period = |period_ns: f64| {
            let period_ns = period_ns.min(Timing::UNLIMITED);
            let frame = frame(period_ns);
            Self { modulo: ModuloSchedule::new(datapath, frame.timing, period_ns), frame }
        };
        let fewest = at_period(Timing::UNLIMITED).modulo.longest_latency();
        if fewest > cycles {
            let need = Need::Passes(datapath.multiplier_size);
            return Err(Refusal::Latency { asked: cycles, fewest, need });
        }
        let shortest = frame(0.0).multiplier_ns().max(datapath.device.natural_ns.into());
        let periods = std::iter::successors(Some(shortest), |ns| Some(ns / SLOWING.sqrt()));
        let fits = |clocked: &Self| clocked.modulo.longest_latency() <= cycles;
        let mut clocked = periods.map(at_period).find(fits).expect("the longest period fits");
        let longest = clocked.modulo.longest_latency();
        let slowest = clocked.modulo.reservations.iter_mut().filter(|t| t.latency == longest);
        slowest.for_each(|table| table.latency = cycles);
        Ok(clocked)
    }
}
