//! From options to a finished unit.

use crate::graph::{Graph, Op};
use crate::instruction::Instruction;
use crate::options::{Accuracy, Arch, Options, Rounding};
use crate::plan::{self, Plan};
use crate::proof::{self, Evidence, Proof};
use crate::shared::{self, Shared, Timetable};
use crate::{Area, Device, Format, Refusal, interface, pinned, unit};

/// A planned, proved and scheduled unit.
#[derive(Clone, Debug)]
pub struct Unit {
    pub options: Options,
    /// What it computes, untimed. Inputs `a`, and `b`, `op`, `fmt` and `rm` where the unit has
    /// them; outputs `y`, and `flags` where it has them.
    pub function: Graph,
    /// The hardware, with every port but the clock.
    pub netlist: Graph,
    /// Worst cases, in cycles.
    pub latency: u32,
    pub interval: u32,
    /// Of a shared unit: one for each operation and format.
    pub timetables: Vec<Timetable>,
    /// No finite result in range is further from the exact one, in units of the last place of the
    /// exact one. Each proof's [`Evidence`] says what that rests on.
    pub error_bound_ulp: f64,
    /// Of an `Nbits` unit or an estimate instruction. A subnormal or fixed-point result may be one
    /// ulp further off.
    pub relative_error_bound: Option<f64>,
    /// The words of the netlist's memories, without padding, and any map of unequal segments.
    pub table_bits: u64,
    /// Estimates from the device's model.
    pub area: Area,
    pub mhz: f64,
    /// One for each operation and format.
    pub proofs: Vec<Proof>,
}

/// As [`crate::generate`], but a refusal comes at once, with no advice.
pub fn build(options: &Options) -> Result<Unit, Refusal> {
    options.check().map_err(Refusal::Conflict)?;
    match &options.cycles {
        Some(cycles) => pinned::build(options, cycles),
        None => build_as_planned(options),
    }
}

/// With the planner's first choice of recipes.
pub(crate) fn build_as_planned(options: &Options) -> Result<Unit, Refusal> {
    if options.ops[0].is_instruction() {
        let Instruction { function, error_bound_ulp, relative_error_bound, proof } =
            Instruction::new(options);
        let proved = Proved { error_bound_ulp, relative_error_bound, proofs: vec![proof] };
        return Unit::pipelined(options, function, proved, 0);
    }
    let plans = plan::all(options)?;
    let (mut functions, proved) = prove(options, &plans);
    match options.arch {
        Arch::Shared => Unit::shared(options, &functions, proved, &plans),
        Arch::Pipelined => {
            Unit::pipelined(options, functions.remove(0), proved, plan::segment_map_bits(&plans))
        }
    }
}

/// What is known of a unit's results, whatever its timing.
#[derive(Default)]
struct Proved {
    error_bound_ulp: f64,
    relative_error_bound: Option<f64>,
    proofs: Vec<Proof>,
}

/// Each format's untimed function, and what building them proved.
fn prove(options: &Options, plans: &[Plan]) -> (Vec<Graph>, Proved) {
    let (mut functions, mut all) = (Vec::new(), Proved::default());
    for plan @ Plan { ending, jobs } in plans {
        let (function, derivations) =
            unit::build(options, ending, jobs).expect("the planner has proved each job");
        functions.push(function);
        all.proofs
            .extend(options.ops.iter().map(|&op| Proof::new(options, op, plan, &derivations)));
        for derivation in &derivations {
            let ulps = proof::error_bound_ulp(options, ending, derivation);
            let relative = proof::relative_error_bound(options, ending, derivation);
            all.error_bound_ulp = all.error_bound_ulp.max(ulps);
            all.relative_error_bound =
                relative.into_iter().chain(all.relative_error_bound).reduce(f64::max);
        }
    }
    (functions, all)
}

/// The bits in a netlist's memories.
fn memory_bits(netlist: &Graph) -> u64 {
    let bits = netlist.nodes.iter().map(|node| match &node.op {
        Op::Rom(rom) | Op::RomRegister(rom) => rom.entries as u64 * u64::from(node.width),
        _ => 0,
    });
    bits.sum()
}

impl Unit {
    /// Whether generating proved the error bound, or only took it from a specification.
    pub fn is_bound_proved(&self) -> bool {
        self.proofs.iter().all(|proof| proof.evidence != Evidence::Specification)
    }

    /// `proved` or `specified`: the word that goes with [`Self::stated_bound`].
    pub fn bound_status(&self) -> &'static str {
        if self.is_bound_proved() { "proved" } else { "specified" }
    }

    /// The error bound in words, with its figures rounded up so that they are still bounds.
    pub fn stated_bound(&self) -> String {
        let Options { accuracy, rounding, .. } = self.options;
        let ulps = format!("{} ulp", (self.error_bound_ulp * 1e4).ceil() / 1e4);
        if self.proofs.iter().all(|proof| proof.evidence == Evidence::Saturation) {
            return "none needed, since every result saturates".to_owned();
        }
        if let Some(relative) = self.relative_error_bound {
            let bits = (-100.0 * relative.log2()).floor() / 100.0;
            let is_fixed = |&format| matches!(self.options.result_format(format), Format::Fixed(_));
            let scope = match self.options.formats.iter().any(is_fixed) {
                true => "plus 1 ulp",
                false => "for normal results",
            };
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

    fn shared(
        options: &Options,
        functions: &[Graph],
        proved: Proved,
        plans: &[Plan],
    ) -> Result<Self, Refusal> {
        let function = shared::by_format(options, functions.iter().collect());
        let Shared { netlist, timetables, period_ns } = Shared::new(options, &function, plans)?;
        let worst = |figure: fn(&Timetable) -> u32| timetables.iter().map(figure).fold(0, u32::max);
        Ok(Self {
            options: options.clone(),
            area: Device::for_options(options).area(&netlist.nodes),
            table_bits: memory_bits(&netlist) + plan::segment_map_bits(plans),
            function,
            netlist,
            latency: worst(|timetable| timetable.worst_latency),
            interval: worst(|timetable| timetable.worst_interval),
            timetables,
            error_bound_ulp: proved.error_bound_ulp,
            relative_error_bound: proved.relative_error_bound,
            mhz: 1000.0 / period_ns,
            proofs: proved.proofs,
        })
    }

    /// Any function as a pipeline behind the interface asked for.
    fn pipelined(
        options: &Options,
        function: Graph,
        proved: Proved,
        segment_map_bits: u64,
    ) -> Result<Self, Refusal> {
        let (netlist, schedule) = interface::pipelined(&function, options)?;
        Ok(Self {
            options: options.clone(),
            area: Device::for_options(options).area(&netlist.nodes),
            table_bits: memory_bits(&netlist) + segment_map_bits,
            function,
            netlist,
            latency: schedule.latency,
            interval: 1,
            timetables: Vec::new(),
            error_bound_ulp: proved.error_bound_ulp,
            relative_error_bound: proved.relative_error_bound,
            mhz: 1000.0 / schedule.period_ns,
            proofs: proved.proofs,
        })
    }
}
