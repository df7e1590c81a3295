//! Gives an iterative unit its registers and its control.
//!
//! The unit has three parts. The *entry* computes the first values of the loop's registers, the
//! *cycle* updates them until they hold the result, and the *exit* turns them into the outputs. The
//! entry and the exit are cut into pipeline stages that fit the clock period.

use crate::arch::handshake::{DatapathInputs, DatapathOutputs, surround, with_last_muxes};
use crate::arch::schedule::{Pipeline, Schedule, period_for};
use crate::arch::{Timed, Timetable};
use crate::build::{Wire, any_of};
use crate::datapath::fold::folded;
use crate::datapath::recurrence::{Loop, UsualAndWorst};
use crate::ir::{Graph, Named};
use crate::spec::{Interface, Options, Role, Speed};
use crate::target::Device;
use itertools::{Itertools, iproduct};
use std::collections::HashMap;

/// One of the three graphs of a [`Loop`], cut into stages. No register follows its last stage.
struct Section {
    graph: Graph,
    schedule: Schedule,
}

impl Section {
    /// Cuts `graph` into as few stages as fit the period. If its outputs go through a multiplexer
    /// before they reach a register, the last stage leaves time for that.
    fn staged(graph: Graph, has_last_mux: bool, device: &Device, period_ns: f64) -> Self {
        let with_mux = with_last_muxes(&graph, has_last_mux.into());
        let schedule = Schedule::filled_to(period_ns, &with_mux, device, Speed::Natural);
        let schedule = schedule.expect("only a clock or a latency can be refused");
        Self { graph, schedule: schedule.without_output_register() }
    }

    /// Builds it so that it begins `cycle` cycles into the operation, and returns its outputs by
    /// name. `inputs` may lack those that it does not read.
    fn build<'g>(
        &self,
        inputs: &HashMap<String, Wire<'g>>,
        cycle: u32,
        enable: Wire<'g>,
    ) -> Vec<(String, Wire<'g>)> {
        let input = |name: &str| inputs.get(name).copied().unwrap_or(enable.resized(0));
        Pipeline { graph: &self.graph, schedule: &self.schedule.later(cycle) }.build(input, enable)
    }
}

/// A [`Loop`] whose entry and exit have been cut into stages.
pub struct StagedLoop {
    entry: Section,
    cycle: Section,
    exit: Section,
    /// The usual and the worst cycles in the loop, for each format and function.
    cycles: Vec<UsualAndWorst>,
    /// No stage of the entry or the exit is longer than this.
    pub period_ns: f64,
}

impl StagedLoop {
    /// Builds a loop that computes `bits` result bits in each cycle, and in which no operation
    /// spends fewer than `least_cycles`. Without a `period_ns`, a stage is as long as `--mhz`
    /// allows, or else as long as the loop's own cycle.
    pub fn new(options: &Options, bits: u32, least_cycles: u32, period_ns: Option<f64>) -> Self {
        let (Loop { entry, cycle, exit }, cycles) = folded(options, bits, least_cycles);
        let device = Device::for_options(options);
        let schedule = Schedule::one_stage(&with_last_muxes(&cycle, 1), &device);
        let period_ns = period_ns.unwrap_or(match options.speed {
            Speed::Mhz(_) => period_for(options.speed, &device),
            _ => schedule.period_ns,
        });
        let entry = Section::staged(entry, true, &device, period_ns);
        let exit = Section::staged(exit, options.interface != Interface::Valid, &device, period_ns);
        Self { entry, cycle: Section { graph: cycle, schedule }, exit, cycles, period_ns }
    }

    /// The cycles that an operation spends outside the loop. The 2 are the edges that load the
    /// loop's registers and the output register.
    pub fn overhead(&self) -> u32 {
        self.entry.schedule.latency + self.exit.schedule.latency + 2
    }

    /// Returns the usual and the worst latency and interval of each format and function.
    pub fn timetables(&self, options: &Options) -> Vec<Timetable> {
        // The next operation is taken in the cycle after the exit has read the registers.
        let (overhead, busy) = (self.overhead(), self.entry.schedule.latency + 2);
        let kinds = iproduct!(&options.formats, options.functions().collect_vec());
        let timetables =
            kinds.zip(&self.cycles).map(|((&format, function), [usual, worst])| Timetable {
                op: function.into(),
                format,
                latency: usual + overhead,
                worst_latency: worst + overhead,
                interval: usual + busy,
                worst_interval: worst + busy,
                passes: Vec::new(),
                steps: Vec::new(),
            });
        timetables.collect()
    }

    /// The whole unit, with its ports.
    pub fn timed(&self, options: &Options) -> Timed {
        let netlist = surround(options, self.overhead(), |inputs| self.build(inputs));
        Timed::new(netlist, self.timetables(options), &Device::for_options(options))
    }

    /// Builds the three parts, the loop's registers and the control, and returns the results.
    fn build<'g>(&self, inputs: &DatapathInputs<'g>) -> DatapathOutputs<'g> {
        let DatapathInputs { valid, enable, clear, .. } = *inputs;
        let (circuit, never) = (enable.circuit, enable.circuit.flag(false));
        let (entry_stages, exit_stages) = (self.entry.schedule.latency, self.exit.schedule.latency);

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

        // An operation is taken only when no other is in the entry or in the loop.
        circuit.enter_stage(0);
        let ready = (!any_of(circuit, entering.iter().copied().chain([busy]))).named("can_take");
        let takes = (valid & ready).named("takes");
        let loads = entering.iter().fold(takes, |earlier, &token| {
            circuit.drive(token, earlier, enable, clear);
            token
        });
        let accepts = (takes & enable).named("accepts");
        let mut tag = inputs.input(Role::InTag).map(|tag| tag.stored(accepts).named("tag"));
        let first_values = self.entry.build(&inputs.data, 0, enable);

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
