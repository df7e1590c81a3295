//! Defines what an exploration records of each set of options that it tries. A unit that is built
//! becomes a `Point`, with its timing, errors and area. Options that are refused become a
//! `Rejected`.

use super::Simulated;
use super::probe::Probe;
use crate::Error;
use quorad_hdl::{Area, Device, Evidence, Proof, Unit};
use serde::{Deserialize, Serialize};

/// The record of one unit that was built.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Point {
    /// Its position in the exploration's sorted list, from 1.
    pub id: usize,
    /// Whether it is on the Pareto front, which means that no other point beats it.
    pub pareto: bool,
    /// The unit options that rebuild it.
    pub command: String,
    pub accuracy: String,
    pub arch: String,
    /// The kind of method that the planner chose for the first operation.
    pub style: Style,
    /// A summary of that method in one line.
    pub method: String,
    /// The worst cases, as in the manifest. Cycle simulation has checked that they are not
    /// exceeded.
    pub latency: u32,
    pub interval: u32,
    pub simulated: Simulated,
    pub error_bound_ulp: f64,
    /// The largest error among `checked` inputs, which is not a bound. An input that the reference
    /// could not judge is not counted.
    pub observed_error_ulp: f64,
    pub checked: u64,
    pub table_bits: u64,
    pub estimates: PointEstimates,
    /// The results of synthesis, which only the Pareto front has, and only on request.
    pub measured: Option<Measured>,
    /// The tool's message if synthesis failed, as when the unit is too large for the device.
    pub synth_failure: Option<String>,
    /// Minus log2 of the proved error of the seed, and then of each iteration. A recurrence has
    /// none.
    pub bits_by_iteration: Vec<f64>,
    /// The lowest and highest signed error seen, in ulps, in each bin of the operand's range.
    pub error_profile: Vec<Option<[f32; 2]>>,
}

/// The kinds of method that the report tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// The result comes straight from a table, with no iteration.
    Direct,
    Newton,
    Goldschmidt,
    Recurrence,
}

/// Options that the generator turned down.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rejected {
    pub command: String,
    pub reason: String,
    /// Where the clock was too fast, this is a guess at one that is not.
    pub likely_mhz: Option<f64>,
}

/// These figures come from the planner's model of the target, and not from any tool.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PointEstimates {
    pub area: Area,
    pub mhz: f64,
    /// All of the area as a number of LUTs.
    pub cost: u32,
}

/// What the tools made of a unit with a register on every port.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measured {
    pub device: String,
    pub luts: u32,
    pub ffs: u32,
    pub dsps: u32,
    pub brams: u32,
    /// This is `None` where the target has no router.
    pub fmax_mhz: Option<f64>,
    /// The limits that the estimates meet and these figures do not.
    pub misses: Vec<String>,
    pub notes: Vec<String>,
}

impl Point {
    /// Verifies and simulates a unit. `id` and `pareto` are filled in later, when points are
    /// ranked.
    pub(super) fn measure(unit: &Unit, probe: &Probe) -> Result<Self, Error> {
        let (options, proof) = (&unit.options, &unit.proofs[0]);
        let tally = probe.check(unit)?;
        let cost = Device::for_options(options).lut_equivalent(unit.area).round() as u32;
        Ok(Self {
            id: 0,
            pareto: false,
            command: options.command_line(),
            accuracy: options.accuracy.to_string(),
            arch: options.arch.to_string(),
            style: Style::of(proof),
            method: proof.summary.clone(),
            latency: unit.latency,
            interval: unit.interval,
            simulated: Simulated::new(unit)?,
            error_bound_ulp: unit.error_bound_ulp,
            observed_error_ulp: tally.max_error_ulp,
            checked: tally.checked - tally.unjudged,
            table_bits: unit.table_bits,
            estimates: PointEstimates { area: unit.area, mhz: unit.mhz.round(), cost },
            measured: None,
            synth_failure: None,
            bits_by_iteration: bits_by_iteration(proof),
            error_profile: probe.errors(unit)?,
        })
    }
}

impl Style {
    const ALL: [Self; 4] = [Self::Direct, Self::Newton, Self::Goldschmidt, Self::Recurrence];

    /// Finds the style whose title occurs in the proof's summary.
    fn of(proof: &Proof) -> Self {
        let summary = proof.summary.to_lowercase();
        let is_named = |style: &Self| summary.contains(&style.title().to_lowercase());
        Self::ALL.into_iter().find(is_named).unwrap_or(Self::Direct)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Direct => "No iteration",
            Self::Newton => "Newton-Raphson",
            Self::Goldschmidt => "Goldschmidt",
            Self::Recurrence => "Recurrence",
        }
    }
}

/// Returns the correct bits of the seed and of each iteration, rounded down to two decimals. In a
/// formula of several operators, this follows the operator that takes the most steps.
fn bits_by_iteration(proof: &Proof) -> Vec<f64> {
    let refined = proof.derivations().iter().filter(|part| part.evidence != Evidence::Induction);
    let iterates = refined.map(|part| part.steps.iter().filter(|step| step.is_iterate));
    let steps = iterates.max_by_key(|steps| steps.clone().count()).into_iter().flatten();
    let bits = steps.map(|step| -step.error.magnitude().to_f64().log2());
    bits.filter(|bits| bits.is_finite()).map(|bits| (bits * 100.0).floor() / 100.0).collect()
}
