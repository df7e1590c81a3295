//! Defines `Unit`, the result of generating, which holds an untimed function, its clocked hardware
//! and its proofs. Its methods put the error bound and the timing into words for reports.

use super::{Evidence, Proof, Untimed};
use crate::arch::handshake::Ports;
use crate::arch::{PassCycles, Reuse, Timed, Timetable, cycles_of};
use crate::ir::{Form, Graph, RowFunction};
use crate::plan::weigh;
use crate::spec::{
    Accuracy, CycleCounts, Cycles, Format, Operation, Optimize, Options, Refusal, Role, Rounding,
    counted,
};
use crate::target::{Area, Device};
use std::ops::RangeInclusive;

/// A planned, proved and scheduled unit.
#[derive(Clone, Debug)]
pub struct Unit {
    pub options: Options,
    /// What one lane computes, untimed, with the ports of `Signature::of_function`.
    pub function: Graph,
    /// What a row unit computes. Its `function` is then only the last of these steps.
    pub rows: Option<RowFunction>,
    /// The hardware, with every port but the clock.
    pub netlist: Graph,
    /// The worst cases, in cycles, of the latency and of the interval between two operations.
    pub latency: u32,
    pub interval: u32,
    /// The timing of each operation and format of a shared or an iterative unit. A pipeline has
    /// none.
    pub timetables: Vec<Timetable>,
    /// The cycles that a shared unit's multiplier takes. Other units have none.
    pub pass: Option<PassCycles>,
    pub reuse: Reuse,
    /// A bound on the error of every finite result in range, in ulps of the exact result. Each
    /// proof's [`Evidence`] says what the bound rests on.
    pub error_bound_ulp: f64,
    /// Only an `Nbits` unit or an estimate instruction has this bound. A subnormal or fixed-point
    /// result may be one ulp further off.
    pub relative_error_bound: Option<f64>,
    /// The bits of the netlist's memories, without padding, plus those of the constants that locate
    /// segments of unequal length.
    pub table_bits: u64,
    /// Estimates from the device's model.
    pub area: Area,
    pub mhz: f64,
    /// One for each operation and format.
    pub proofs: Vec<Proof>,
}

impl Unit {
    /// Joins a function and its proofs to the hardware that was scheduled from it.
    pub(super) fn new(options: &Options, untimed: Untimed, timed: Timed) -> Self {
        let Untimed { function, proofs, segment_map_bits, .. } = untimed;
        let Timed { netlist, latency, interval, timetables, pass, reuse, period_ns } = timed;
        let (function, netlist) = (function.checked(Form::Untimed), netlist.checked(Form::Timed));
        Self {
            options: options.clone(),
            area: Device::for_options(options).area(&netlist.nodes),
            table_bits: netlist.memory_bits() + segment_map_bits * u64::from(options.lanes),
            function,
            rows: None,
            netlist,
            latency,
            interval,
            timetables,
            pass,
            reuse,
            error_bound_ulp: proofs.iter().map(|proof| proof.error_bound_ulp).fold(0.0, f64::max),
            relative_error_bound: proofs
                .iter()
                .filter_map(|proof| proof.relative_error_bound)
                .reduce(f64::max),
            mhz: 1000.0 / period_ns,
            proofs,
        }
    }

    /// Its estimated size in LUTs, with each other kind of cell counted as the target weighs it.
    pub fn lut_equivalent(&self) -> f32 {
        Device::for_options(&self.options).lut_equivalent(self.area)
    }

    /// The cost by which finished units that meet the same request are compared. It is their size,
    /// unless `--optimize` puts latency or table bits first.
    pub(super) fn bulk(&self) -> f64 {
        let size = self.lut_equivalent().into();
        match self.options.optimize {
            Optimize::Balanced | Optimize::Area => size,
            // A combinational unit counts as one cycle, so that its size still matters.
            goal => weigh(goal, size, self.latency.max(1).into(), self.table_bits),
        }
    }

    /// Returns `other` if it has less [`Self::bulk`], and otherwise this unit.
    pub(super) fn or_smaller(self, other: Self) -> Self {
        if other.bulk() < self.bulk() { other } else { self }
    }

    /// Refuses a unit whose stated bounds do not give the accuracy that was asked for.
    pub fn check_accuracy(&self) -> Result<(), Refusal> {
        self.proofs.iter().try_for_each(|proof| proof.check_accuracy(&self.options))
    }

    /// Whether generating proved the error bound, or only took it from a specification.
    pub fn is_bound_proved(&self) -> bool {
        self.proofs.iter().all(|proof| proof.evidence != Evidence::Specification)
    }

    /// Returns `proved` or `specified`, which is the word that goes with [`Self::stated_bound`].
    pub fn bound_status(&self) -> &'static str {
        if self.is_bound_proved() { "proved" } else { "specified" }
    }

    /// Returns the error bound in words. Its numbers are rounded so that they are still bounds.
    pub fn stated_bound(&self) -> String {
        let absolute = self.options.abs_error.map(|bits| format!(", or 2^-{bits} absolute"));
        self.relative_bound() + &absolute.unwrap_or_default()
    }

    /// `--abs-error`: a result may be this far off, however many ulps that is.
    pub fn absolute_error_bound(&self) -> Option<f64> {
        self.options.abs_error.map(|bits| (-f64::from(bits)).exp2())
    }

    /// Returns the part of [`Self::stated_bound`] that does not depend on `--abs-error`.
    fn relative_bound(&self) -> String {
        let Options { accuracy, rounding, .. } = self.options;
        // The ulps are rounded up to four decimals, and the bits of a relative bound down to two.
        let ulps = format!("{} ulp", (self.error_bound_ulp * 1e4).ceil() / 1e4);
        if self.proofs.iter().all(|proof| proof.evidence == Evidence::Saturation) {
            return "none needed, since every result saturates".to_owned();
        }
        if self.options.is_integer() {
            return "exact (0 ulp)".to_owned();
        }
        if let Some(relative) = self.relative_error_bound {
            let bits = (-100.0 * relative.log2()).floor() / 100.0;
            let are_floats = self.options.result_formats().all(Format::is_float);
            let scope = if are_floats { "for normal results" } else { "plus 1 ulp" };
            return format!("2^-{bits} relative, {scope}; {ulps} at most");
        }
        match (accuracy, rounding) {
            (Accuracy::Correct, Rounding::Dynamic) => {
                "correctly rounded (0.5 ulp to nearest, otherwise under 1)".to_owned()
            }
            (Accuracy::Correct, _) if self.error_bound_ulp < 1.0 => {
                format!("correctly rounded ({ulps})")
            }
            (Accuracy::Correct, _) => format!("correctly rounded (under {ulps})"),
            _ => ulps,
        }
    }

    /// The fewest cycles that any operation takes.
    pub fn least_latency(&self) -> u32 {
        self.timetables.iter().map(|table| table.least_latency).fold(self.row_latency(1), u32::min)
    }

    /// The latency of each transfer in a row of this many transfers, if nothing pauses and no longer
    /// row is ahead of it.
    pub fn row_latency(&self, transfers: u32) -> u32 {
        let saved = |rows: &RowFunction| rows.waits() * (rows.transfers - transfers);
        self.latency - self.rows.as_ref().map_or(0, saved)
    }

    pub fn ports(&self) -> Ports {
        Ports::new(&self.options)
    }

    /// How many operations the unit does side by side.
    pub fn lanes(&self) -> u32 {
        self.options.lanes
    }

    /// The name of the clock port.
    pub fn clock(&self) -> &str {
        Role::Clk.port(&self.options)
    }

    /// Returns the unit's timing as a value of `--cycles`.
    pub fn cycles(&self) -> Cycles {
        let worst = CycleCounts { latency: self.latency, interval: self.interval };
        Cycles { worst, ..cycles_of(&self.timetables) }
    }

    /// Returns the latency and interval in words. That is one line if all operations are alike, and
    /// otherwise one for each timetable and one for the worst case.
    pub fn timing_lines(&self) -> Vec<String> {
        let line = |latency: u32, interval: u32| {
            let rate = if interval == 1 { "cycle".to_owned() } else { counted(interval, "cycle") };
            format!("{}; a new operation every {rate}", counted(latency, "cycle"))
        };
        if self.rows.is_some() {
            let (least, most) = (self.least_latency(), self.latency);
            let cycles = if least < most {
                format!("{least} to {most} cycles, by the row's length")
            } else {
                counted(most, "cycle")
            };
            return vec![format!("{cycles}; a new transfer every cycle")];
        }
        let worst = line(self.latency, self.interval);
        let usual =
            self.timetables.iter().map(|table| (table, line(table.latency, table.interval)));
        let easy = self
            .options
            .early_out
            .then(|| format!("on easy operands: from {}", counted(self.least_latency(), "cycle")));
        if usual.clone().all(|(_, line)| line == worst) {
            return [worst].into_iter().chain(easy).collect();
        }
        let lines = usual.map(|(table, line)| format!("{} of {}: {line}", table.op, table.format));
        lines.chain(easy).chain([format!("at worst: {worst}")]).collect()
    }

    /// The timetable of one operation on one format. A pipeline has none.
    pub fn timetable(&self, op: Operation, format: Format) -> Option<&Timetable> {
        self.timetables.iter().find(|table| (table.op, table.format) == (op, format))
    }

    /// The fewest and the most cycles that an operation takes when nothing holds up the output.
    pub fn latencies(&self, op: Operation, format: Format) -> RangeInclusive<u32> {
        self.timetable(op, format)
            .map_or(self.latency..=self.latency, |table| table.least_latency..=table.worst_latency)
    }
}
