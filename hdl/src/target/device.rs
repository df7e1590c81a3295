//! Defines `Device`, the resources, costs and delays of a target that the planner and the scheduler
//! read.
//!
//! `Device::of` gives a target as its record describes it. `Device::for_options` then removes what
//! a unit's options forbid, and adds what they ask for, such as the clock period.

use super::gates::ENABLE_DELAY;
use crate::spec::{Arch, MultiplierSize, Optimize, Options, Speed, Target};

/// A device family's resources and delays. Times are in ns and include typical routing.
#[derive(Clone, Debug, PartialEq)]
pub struct Device {
    /// Its logic is standard cells. Wherever a field speaks of a LUT, read a two-input NAND gate.
    pub has_gates: bool,
    /// The unsigned operand widths of one hardware multiplier, the wider first.
    pub multiplier: Option<(u32, u32)>,
    /// Two products share one DSP block if no factor has more bits than the first of these, and
    /// three if none has more than the second. Zero means that they never do.
    pub half_dsp_bits: u32,
    pub third_dsp_bits: u32,
    /// In a shared unit, the operand widths of the one multiplier on which products take turns.
    /// Only the seed, which is the first estimate from a table, has multipliers of its own.
    pub shared: Option<(u32, u32)>,
    /// The clock period that logic is cut to fit. A shared unit has one only if its DSP blocks
    /// have registers, since it cannot otherwise pass the natural clock.
    pub period_ns: Option<f32>,
    /// The unit is a pipeline under `--optimize latency`, so it spends area to shorten paths.
    pub optimizes_latency: bool,
    /// Synthesis leaves a product in logic if a factor, or the product, has fewer bits.
    pub least_factor: u32,
    pub least_product: u32,
    /// The shapes of one block RAM, as (address bits, data bits).
    pub ram_shapes: &'static [(u32, u32)],
    /// The widest word at which a block RAM has two read ports. Zero if it only ever has one.
    pub dual_port_bits: u32,
    pub lut_inputs: u32,
    /// How many LUTs a multiplier, a block RAM and a flip-flop are each worth when choosing.
    pub dsp_worth: f32,
    pub ram_worth: f32,
    pub ff_worth: f32,
    /// A flip-flop's delay from the clock to its output, plus its set-up time.
    pub register_ns: f32,
    pub lut_ns: f32,
    /// The delay into and out of a carry chain.
    pub adder_ns: f32,
    /// The delay along one bit of a carry chain.
    pub carry_ns: f32,
    /// The delay of one level of a parallel-prefix adder's tree, if synthesis builds such adders.
    /// Each adder is then a tree or a chain, whichever is quicker.
    pub prefix_ns: Option<f32>,
    /// Yosys merges a sum into its only reader as carry-save logic, which is this much slower.
    pub merge_ns: f32,
    /// How much longer an adder takes if one bit chooses whether it adds or subtracts, at a clock
    /// above the natural one. Without it, the XORs on its operand count as any other gates do.
    pub add_sub_ns: Option<f32>,
    /// The delay through a multiplier, including the wires from a register and to one.
    pub dsp_ns: f32,
    /// How much of those wires is saved if an adder takes the place of either register.
    pub dsp_overlap_ns: f32,
    /// Multipliers sit in fixed places, so each one past the first few lengthens their wires by
    /// this.
    pub spread_ns: f32,
    /// The extra delay from a product that feeds three or more multipliers directly.
    pub broadcast_ns: f32,
    /// How much later a block RAM's data comes than a flip-flop's.
    pub ram_ns: f32,
    /// How much earlier a block RAM's address must come than a flip-flop's data.
    pub ram_address_ns: f32,
    /// The clock period that the family runs at without strain: one multiplier to a stage.
    pub natural_ns: f32,
    /// The registers and the adder inside a multiplier, if synthesis infers them.
    pub dsp_pipeline: Option<DspPipeline>,
    /// As `ram_ns`, from a block RAM's output register, if it has one.
    pub registered_ram_ns: Option<f32>,
    /// A LUT can be a shift register.
    pub shift_register_luts: bool,
}

/// A multiplier with a register on its product, then an adder, then a register on the sum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DspPipeline {
    pub adder_bits: u32,
    /// The delays from a factor to the product's register, and from the addend to the sum's.
    pub factor_ns: f32,
    pub addend_ns: f32,
    /// How much later the sum comes than a flip-flop's data.
    pub sum_ns: f32,
}

impl Device {
    /// Copies the named values of a target's record into the fields, and fills in defaults.
    pub fn of(target: Target) -> Self {
        let record = target.record();
        // A missing number reads as zero. It is either really zero, or for a block that the device
        // lacks.
        let number = |key| record.number(key).unwrap_or(0.0);
        let count = |key| record.number(key).map(|count| count as u32);
        let (multiplier, ram_shapes) = (record.multiplier(), record.ram_shapes());
        // Ignore a limit for packing products into one DSP block unless it is below the
        // multiplier's width. A user's device may inherit one that its own multiplier is too small
        // for.
        let packed = |key| {
            count(key).filter(|&bits| multiplier.is_some_and(|(wide, _)| bits < wide)).unwrap_or(0)
        };
        let dsp_pipeline = count("dsp_adder_bits").map(|adder_bits| DspPipeline {
            adder_bits,
            factor_ns: number("dsp_factor_ns"),
            addend_ns: number("dsp_addend_ns"),
            sum_ns: number("dsp_sum_ns"),
        });
        Self {
            has_gates: target.has_gates(),
            shift_register_luts: record.is_on("shift_register_luts"),
            multiplier,
            half_dsp_bits: packed("half_dsp_bits"),
            third_dsp_bits: packed("third_dsp_bits"),
            shared: None,
            period_ns: None,
            optimizes_latency: false,
            least_factor: count("least_factor").unwrap_or(2),
            least_product: count("least_product").unwrap_or(4),
            ram_shapes,
            dual_port_bits: count("dual_port_bits").unwrap_or(0),
            lut_inputs: number("lut_inputs") as u32,
            dsp_worth: number("dsp_worth"),
            ram_worth: number("ram_worth"),
            ff_worth: number("ff_worth"),
            register_ns: number("register_ns"),
            lut_ns: number("lut_ns"),
            adder_ns: number("adder_ns"),
            carry_ns: number("carry_ns"),
            prefix_ns: record.number("prefix_ns"),
            merge_ns: number("merge_ns"),
            add_sub_ns: record.number("add_sub_ns"),
            dsp_ns: number("dsp_ns"),
            spread_ns: number("spread_ns"),
            broadcast_ns: number("broadcast_ns"),
            // Cap the overlap, so that a multiplier and an adder in a row are no quicker than
            // either alone.
            dsp_overlap_ns: number("dsp_overlap_ns").min(number("dsp_ns")).min(number("adder_ns")),
            ram_ns: number("ram_ns"),
            ram_address_ns: 0.0,
            // A stage must hold a register, a gate and the shortest adder.
            natural_ns: number("natural_ns")
                .max(number("register_ns") + number("lut_ns") + number("adder_ns")),
            dsp_pipeline: dsp_pipeline.filter(|_| multiplier.is_some()),
            registered_ram_ns: record
                .number("registered_ram_ns")
                .filter(|_| !ram_shapes.is_empty()),
        }
    }

    /// The target as this unit may use it. It has no multipliers or RAMs if the options allow none,
    /// and no RAMs if the latency leaves no cycle to read one.
    pub fn for_options(options: &Options) -> Self {
        let device = Self::of(options.target);
        let shared = options.shared_multiplier().map(MultiplierSize::shape);
        // A unit that shares a multiplier is meant to save DSP blocks, so they count threefold
        // there.
        let dsp_worth = device.dsp_worth * if shared.is_some() { 3.0 } else { 1.0 };
        let has_no_rams =
            matches!(options.speed, Speed::Latency(0 | 1)) || options.max_brams == Some(0);
        let ram_shapes = if has_no_rams { &[] } else { device.ram_shapes };
        let multiplier = device.multiplier.filter(|_| options.max_dsps != Some(0));
        let period_ns = match options.speed {
            Speed::Mhz(mhz) if shared.is_none() || device.dsp_pipeline.is_some() => {
                Some((1000.0 / mhz) as f32)
            }
            _ => None,
        };
        let optimizes_latency = options.optimize == Optimize::Latency && shared.is_none();
        // In standard cells, a register that can hold its value has a multiplexer before it.
        let holds = options.arch != Arch::Pipelined || options.has_back_pressure();
        let enable_ns = if device.has_gates && holds { ENABLE_DELAY * device.lut_ns } else { 0.0 };
        let register_ns = device.register_ns + enable_ns;
        Self {
            multiplier,
            shared,
            period_ns,
            optimizes_latency,
            dsp_worth,
            ram_shapes,
            register_ns,
            ..device
        }
    }
}
