//! Decides how the hardware around a shared unit's cores is cut into stages. That *frame* is the
//! operand latches, the multiplier with its selectors, and the selector of the result.
//!
//! In a *shallow* frame only the multiplier's product has stages. A *deep* frame is for clocks that
//! a shallow one cannot meet. Each of its parts gets as many stages as the clock needs, and the
//! control decides a cycle ahead.

use super::latch_stages::LatchStages;
use super::multiply_adder::{MacTiming, MultiplyAdder};
use super::selector::Selector;
use super::subgraphs::{SharedDatapath, passes};
use crate::build::{Circuit, Wire, any_of};
use crate::spec::{Options, Role, Signature};
use itertools::Itertools;

/// The cycle in which an operation can start from its latched operands in a shallow frame. The
/// operation is taken in cycle 0.
const SHALLOW_START: u32 = 1;
/// A forecast takes an operation to start in this cycle of a deep frame.
const USUAL_DEEP_START: u32 = 3;

pub struct Frame {
    /// This is `None` if the only products are in the seed (the first estimate, read from a table),
    /// which has multipliers of its own.
    pub multiplier: Option<MultiplyAdder>,
    /// Only a deep frame has these.
    pub latch_stages: Option<LatchStages>,
    pub timing: FrameTiming,
}

/// What a schedule must allow for the frame.
#[derive(Clone, Copy)]
pub struct FrameTiming {
    /// The first cycle in which an operation can start from its latched operands. It is also the
    /// shortest interval, because the next operation is not taken before this one starts.
    pub start: u32,
    /// The cycles that each latch takes to shift a subnormal by one stride.
    pub cycles_per_shift: [u32; 2],
    pub mac: MacTiming,
    /// It selects among the results of the formats' rounders.
    pub output: Selector,
    /// The time that a rounder leaves in its last cycle, counted in multiplexers.
    pub output_muxes: usize,
}

impl FrameTiming {
    /// The timing of a shallow frame whose multiplier has the timing `mac`.
    fn shallow(datapath: &SharedDatapath, mac: MacTiming) -> Self {
        let (output, output_muxes) = (Selector::whole(false), datapath.output_muxes);
        Self { start: SHALLOW_START, cycles_per_shift: [1; 2], mac, output, output_muxes }
    }

    /// Estimates the timing of the frame for a multiplier that selects among `pass_count` passes,
    /// without cutting it into stages.
    pub fn forecast(
        options: &Options,
        datapath: &SharedDatapath,
        pass_count: usize,
        period_ns: f64,
    ) -> Self {
        // Only a deep frame can meet a clock that needs the registers inside DSP blocks.
        if datapath.device.pipelined_dsp().is_none() {
            let stages = datapath.multiplier_size.stages;
            return Self::shallow(datapath, MacTiming::new(datapath, stages, pass_count));
        }
        let stages = options.multiplier.map(|size| size.stages);
        let mac = MacTiming::deep_forecast(datapath, stages, pass_count, period_ns);
        Self { start: USUAL_DEEP_START, ..Self::shallow(datapath, mac) }
    }

    pub fn is_deep(&self) -> bool {
        self.start > SHALLOW_START
    }

    /// Whether any of some control bits is set. A deep frame builds a tree of OR gates, and not one
    /// wide OR. At a fast clock, the model lets later gates share the tree's last LUT, whereas a
    /// wide OR fills that LUT.
    pub fn any_of<'g>(
        &self,
        circuit: &'g Circuit,
        bits: impl IntoIterator<Item = Wire<'g>>,
    ) -> Wire<'g> {
        match self.is_deep() {
            true => bits.into_iter().tree_reduce(|a, b| a | b).unwrap_or(circuit.flag(false)),
            false => any_of(circuit, bits),
        }
    }
}

impl Frame {
    /// A shallow frame whose multiplier has this many `stages`.
    pub fn shallow(datapath: &SharedDatapath, stages: u32, period_ns: f64) -> Self {
        let multiplier = MultiplyAdder::shallow(datapath, stages, period_ns);
        // With no multiplier, use the timing of one that has no uses to select among.
        let mac = multiplier.as_ref().map_or(MacTiming::new(datapath, stages, 0), |mac| mac.timing);
        Self { multiplier, latch_stages: None, timing: FrameTiming::shallow(datapath, mac) }
    }

    /// The shortest clock period that the multiplier's product allows.
    pub fn multiplier_ns(&self) -> f64 {
        self.multiplier.as_ref().map_or(0.0, |multiplier| multiplier.period_ns)
    }

    /// A deep frame, or `None` if `--multiplier` pins too few stages to hold one.
    pub fn deep(options: &Options, datapath: &SharedDatapath, period_ns: f64) -> Option<Self> {
        let (device, stages) = (&datapath.device, options.multiplier.map(|size| size.stages));
        let multiplier = match passes(&datapath.graph).count() {
            0 => None,
            _ => Some(MultiplyAdder::deep(datapath, stages, period_ns)?),
        };
        let mac = multiplier.as_ref().map_or(MacTiming::new(datapath, 1, 0), |mac| mac.timing);
        let latches = LatchStages::new(options, &datapath.latches, device, period_ns);

        // Under back-pressure a multiplexer follows the selector of the result. The selector has
        // registers only if the two do not fit one cycle. A level of its gates counts as one more
        // multiplexer.
        let (formats, spare) = (datapath.rounders.len(), options.has_back_pressure());
        let width = Signature::of_function(options).find(Role::Y).map_or(1, |y| y.width);
        let output = match Selector::cut(device, formats << usize::from(spare), width, period_ns) {
            Selector { ranks: 2.., .. } if formats > 1 => {
                Selector::cut(device, formats, width, period_ns)
            }
            _ => Selector::whole(false),
        };
        let timing = FrameTiming {
            // The operands reach the latches, and the control takes a cycle to decide.
            start: SHALLOW_START + latches.load.cycles() + 1,
            cycles_per_shift: [0, 1].map(|latch| 1 + latches.shifts[latch].cycles()),
            mac,
            output,
            output_muxes: output.first_stage_gates(formats)
                + usize::from(spare && output.ranks == 0),
        };
        Some(Self { multiplier, latch_stages: Some(latches), timing })
    }
}
