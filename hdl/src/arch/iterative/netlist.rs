//! Gives an iterative unit its registers and its control.
//!
//! The unit has three parts. The *entry* computes the first values of the loop's registers, the
//! *cycle* updates them until they hold the result, and the *exit* turns them into the outputs. The
//! entry and the exit are cut into pipeline stages that fit the clock period.

use super::detour::StagedDetour;
use crate::arch::handshake::{DatapathInputs, DatapathOutputs, surround};
use crate::arch::schedule::period_for;
use crate::arch::section::Section;
use crate::arch::{Reuse, Timed, Timetable};
use crate::build::any_of;
use crate::datapath::fold::{LoopShape, folded};
use crate::datapath::recurrence::{Loop, LoopCycles, LoopModel};
use crate::ir::Named;
use crate::spec::{Options, Role, Speed};
use crate::target::Device;
use itertools::Itertools;
use std::collections::HashMap;
use std::sync::Arc;

/// A [`Loop`] whose entry and exit have been cut into stages.
#[derive(Clone)]
pub struct StagedLoop {
    detour: Option<StagedDetour>,
    entry: Section,
    cycle: Section,
    exit: Section,
    model: Arc<LoopModel>,
    bits_per_cycle: u32,
    device: Device,
    /// No stage outside the loop is longer than this.
    pub period_ns: f64,
}

impl StagedLoop {
    /// Builds a loop of this `shape`, in which no operation spends fewer than `least_cycles`. Without
    /// a `period_ns`, a stage is as long as `--mhz` allows, or else as long as the loop's own cycle.
    pub fn new(
        options: &Options,
        shape: LoopShape,
        least_cycles: u32,
        period_ns: Option<f64>,
    ) -> Self {
        let Loop { entry, cycle, exit, detour, model } = folded(options, shape, least_cycles);
        let device = Device::for_options(options);
        let (detour, merged) =
            detour.map(|detour| StagedDetour::new(detour, &entry, &device)).unzip();
        let entry = merged.unwrap_or(entry);
        let [entry, cycle] = [entry, cycle].map(|graph| Section::new(graph, true, &device));
        let exit = Section::new(exit, options.has_back_pressure(), &device);
        let period_ns = period_ns.unwrap_or(match options.speed {
            Speed::Mhz(_) => period_for(options.speed, &device),
            _ => cycle.schedule.period_ns,
        });
        let bits_per_cycle = shape.bits_per_cycle;
        Self {
            detour,
            entry,
            cycle,
            exit,
            model: Arc::new(model),
            bits_per_cycle,
            device,
            period_ns,
        }
        .cut_for(period_ns)
    }

    /// The same loop, with the logic around it cut for this period.
    fn cut_for(&self, period_ns: f64) -> Self {
        let detour = self.detour.as_ref().map(|detour| detour.staged(&self.device, period_ns));
        let entry = self.entry.staged(&self.device, period_ns);
        // The loop's registers keep a result until the next operation has come through the entry, so
        // the exit needs no copies of them until then.
        let exit = self.exit.staged_on_steady_inputs(&self.device, period_ns, entry.cuts() + 1);
        Self { detour, entry, exit, period_ns, ..self.clone() }
    }

    /// The same loop at the shortest period that saves a stage of its entry or its exit.
    pub fn with_a_stage_less(&self) -> Option<Self> {
        let periods =
            [&self.entry, &self.exit].map(|part| part.period_for_a_stage_less(&self.device));
        let shorter = self.cut_for(periods.into_iter().flatten().reduce(f64::min)?);
        (shorter.overhead() < self.overhead()).then_some(shorter)
    }

    /// The latency of its slowest operation on normal numbers.
    pub fn latency(&self) -> u32 {
        self.overhead()
            + self.model.phases.cycles.iter().map(|cycles| cycles.usual).fold(0, u32::max)
    }

    /// The cycles that an operation spends outside the loop, if it takes no detour. The 2 are the edges
    /// that load the loop's registers and the output register.
    pub fn overhead(&self) -> u32 {
        self.entry.cuts() + self.exit.cuts() + 2
    }

    /// Returns the latencies and the intervals of each format and function.
    fn timetables(&self, options: &Options) -> Vec<Timetable> {
        // The next operation is taken in the cycle after the exit has first read the registers.
        let (overhead, busy) = (self.overhead(), self.entry.cuts() + 2);
        let kinds = options.kinds().zip_eq(&self.model.phases.cycles);
        let timetables = kinds.map(|((format, op), &LoopCycles { least, usual, worst })| {
            let detour = self.detour.as_ref().filter(|_| format.is_float());
            let worst = worst + detour.map_or(0, StagedDetour::cycles);
            Timetable {
                op,
                format,
                least_latency: least + overhead,
                latency: usual + overhead,
                worst_latency: worst + overhead,
                interval: usual + busy,
                worst_interval: worst + busy,
                bits_per_cycle: self.bits_per_cycle,
                passes: Vec::new(),
                steps: Vec::new(),
            }
        });
        timetables.collect()
    }

    /// The whole unit, with its ports.
    pub fn timed(&self, options: &Options) -> Timed {
        let netlist = surround(options, self.overhead(), |inputs| self.build(inputs));
        Timed::new(netlist, self.timetables(options), Reuse::Loop(self.model.clone()), &self.device)
    }

    /// Builds the three parts, the loop's registers and the control, and returns the results.
    fn build<'g>(&self, inputs: &DatapathInputs<'g>) -> DatapathOutputs<'g> {
        let DatapathInputs { valid, enable, clear, .. } = *inputs;
        let (circuit, never) = (enable.circuit, enable.circuit.flag(false));
        let (entry_stages, exit_stages) = (self.entry.cuts(), self.exit.cuts());

        // One bit in each stage of the entry says that an operation is there.
        let entering = (1..=entry_stages).map(|stage| {
            circuit.enter_stage(stage);
            circuit.register(1).named("entering")
        });
        let entering = entering.collect_vec();
        circuit.enter_stage(entry_stages + 1);
        let busy = circuit.register(1).described("busy", "the registers hold an operation");
        let registers = self.entry.graph.outputs.iter().map(|Named { name, signal }| {
            (name.clone(), circuit.register(signal.len() as u32).named(name))
        });
        let registers: HashMap<_, _> = registers.collect();

        // An operation is taken only when no other is on the detour, in the entry or in the loop.
        circuit.enter_stage(0);
        let detouring = self.detour.iter().flat_map(|detour| detour.tokens(circuit)).collect_vec();
        let tokens = detouring.iter().chain(&entering).copied();
        let ready = (!any_of(circuit, tokens.chain([busy]))).named("can_take");
        let (takes, mut data) = ((valid & ready).named("takes"), inputs.data.clone());
        let detour = self.detour.as_ref();
        let enters =
            detour.map_or(takes, |detour| detour.build(inputs, (takes, &detouring), &mut data));
        let loads = inputs.shift_through(enters, &entering);
        let accepts = (takes & enable).named("accepts");
        let mut tag = inputs.input(Role::InTag).map(|tag| tag.stored(accepts).named("tag"));
        let first_values = self.entry.build(&data, 0, enable);

        // Each register loads its first value, and then follows the loop until that is finished.
        // The cycle's outputs are a (next value, changes) pair for each register, and last a
        // `finished` bit.
        let updates = self.cycle.build(&registers, entry_stages + 1, enable);
        let pairs = updates.iter().map(|&(_, wire)| wire).tuples();
        for ((name, first), (next, changes)) in first_values.into_iter().zip(pairs) {
            let value = if changes.is_never() { first } else { busy.mux(next, first) };
            value.named(&format!("new_{name}"));
            let writes = ((loads | busy & changes) & enable).named(&format!("{name}_enable"));
            circuit.drive(registers[&name], value, writes, never);
        }
        let finished = inputs.in_every_lane(updates[updates.len() - 1].1);
        let mut done = (busy & finished).named("leaves");
        circuit.drive(busy, (loads | busy & !done).named("will_be_busy"), enable, clear);

        // The done bit and the tag travel beside the exit's stages.
        let mut results = self.exit.build(&registers, entry_stages + 1, enable);
        for stage in 1..=exit_stages {
            circuit.enter_stage(entry_stages + 1 + stage);
            done = done.delayed(enable, clear).named("leaving");
            // The first stage needs no copy of the tag, as the next operation cannot replace it so
            // soon.
            tag = tag.map(|tag| if stage > 1 { tag.stored(enable).named("tag") } else { tag });
        }
        results.extend(tag.map(|tag| (Role::OutTag.to_string(), tag)));
        DatapathOutputs { ready: Some(ready), done, results }
    }
}
