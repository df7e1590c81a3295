//! Builds a shared unit's hardware from its schedule. A *core* is the logic of one function on one
//! format, and a *pass* is one use of the multiplier that all cores share.
//!
//! The ports feed the operand latches, and the control starts the latched operation. `Values`
//! builds the logic of the cores. The multiplier's operands and each rounder's inputs come through
//! one-hot selectors. Their select wires are the control's *tokens*, each of which says that an
//! operation of a certain core is in a certain cycle.

use super::control::Control;
use super::frame::Frame;
use super::latch::{OperandLatch, port_operands};
use super::modulo::ModuloSchedule;
use super::subgraphs::{SharedDatapath, asks_for_core};
use super::values::{LatchedWires, Values};
use crate::arch::handshake::{DatapathInputs, DatapathOutputs};
use crate::arch::schedule::Pipeline;
use crate::build::{Selection, Wire, any_of, asked_formats, one_of};
use crate::datapath::shell::is_asked;
use crate::spec::{Function, Options, Role};
use itertools::{Itertools, izip};
use std::collections::HashMap;

/// Everything that has been decided about a shared unit, from which its hardware is built.
pub struct SharedNetlist<'a> {
    pub options: &'a Options,
    pub datapath: &'a SharedDatapath,
    pub modulo: &'a ModuloSchedule,
    pub frame: Frame,
}

impl SharedNetlist<'_> {
    /// Builds the whole datapath, and returns its results and its `ready` and `done` signals.
    pub fn build<'g>(&self, inputs: &DatapathInputs<'g>) -> DatapathOutputs<'g> {
        let Self { datapath, modulo, .. } = *self;
        let (circuit, enable) = (inputs.enable.circuit, inputs.enable);
        let (control, latched) = self.entry(inputs);

        // The multiplier's result register comes first, since the cores' logic reads it.
        let passes = modulo.reservations.iter().flat_map(|table| &table.passes);
        let first_pass = passes.map(|pass| pass.cycle).min().unwrap_or(0);
        let result = self.frame.multiplier.as_ref().map_or(circuit.zeros(0), |multiplier| {
            circuit.enter_stage(first_pass + multiplier.timing.stages);
            circuit.register(multiplier.columns).described("product", "the result of any pass")
        });
        let values = Values::new(datapath, modulo, &control, &latched, result, enable);
        if let Some(multiplier) = &self.frame.multiplier {
            // Operands 0 and 1, the factors, are read as a pass enters. Operand 2, the addend, is
            // read later.
            let operands = [(0, 0), (1, 0), (2, multiplier.timing.addend_delay)]
                .map(|(operand, delay)| self.operands(&values, operand, delay));
            let sum =
                multiplier.build(operands, first_pass, enable, |choices| control.merged(choices));
            circuit.drive(result, sum, enable, circuit.flag(false));
        }

        // The results come from the rounder whose operation is in its last cycle.
        let formats = 0..datapath.rounders.len();
        let rounded = formats.map(|format| self.round(format, &values, enable)).collect_vec();
        let selector = modulo.frame.output;
        let first_cycle = modulo.longest_latency() - 1 - selector.ranks;
        let results = datapath.rounders[0].outputs.iter().enumerate().map(|(at, port)| {
            let choices = rounded.iter().map(|(done, outputs)| (*done, outputs[at].1)).collect();
            let name = format!("chosen_{}", port.name);
            (port.name.clone(), selector.build(choices, (&name, ""), first_cycle, enable))
        });
        let done = any_of(circuit, rounded.iter().map(|&(done, _)| done)).named("done");
        let done = (0..selector.ranks)
            .fold(done, |done, _| done.delayed(enable, inputs.clear).named("done"));
        DatapathOutputs { ready: Some(control.ready), done, results: results.collect() }
    }

    /// Builds and returns the control, and the registers that take an operation from the ports.
    fn entry<'g>(&self, inputs: &DatapathInputs<'g>) -> (Control<'g>, LatchedWires<'g>) {
        let Self { options, datapath, modulo, .. } = *self;
        let DatapathInputs { enable, clear, .. } = *inputs;
        let circuit = enable.circuit;
        let is = |op| is_asked(circuit, inputs.input(Role::Op), op, options);
        let formats = asked_formats(circuit, inputs.input(Role::Fmt), options.formats.len());
        for (asked, format) in formats.iter().zip(&options.formats) {
            asked.named(&format!("is_{}", format.identifier()));
        }
        // For each core, find whether the ports ask for it. A core of integers serves every format.
        let asked = datapath.cores.iter().map(|core| {
            let on_format = formats[core.format] | circuit.flag(options.is_integer());
            (asks_for_core(circuit, core.function, options, is) & on_format)
                .named(&format!("asks_{}", core.name))
        });
        let asked = asked.collect_vec();
        let ports = [Role::A, Role::B, Role::Op].map(|role| inputs.input(role));
        let operands = port_operands(options, ports, &formats);

        let start = modulo.frame.start;
        circuit.enter_stage(start);
        let shapes = datapath.latches.iter().take(operands.len());
        let latches = shapes.map(|shape| OperandLatch::new(circuit, shape)).collect_vec();
        let normal = !modulo.frame.any_of(circuit, latches.iter().map(|latch| latch.is_subnormal));
        let normal = inputs.in_every_lane(normal.named("normal"));
        let control = Control::new(inputs, &datapath.cores, modulo, &asked, normal);

        let stages = self.frame.latch_stages.as_ref();
        let staged_loads =
            stages.map(|stages| stages.load.build(|port| inputs.data[port], 0, enable));
        let mut latched = LatchedWires::new();
        for (at, (latch, shape, bits)) in izip!(&latches, &datapath.latches, operands).enumerate() {
            circuit.enter_stage(start);
            let (updates, shifts) = match stages.zip(staged_loads.as_ref()) {
                Some((stages, loads)) => {
                    let (pipeline, name) = (&stages.shifts[at], format!("{}_shifting", shape.port));
                    let shifts = pipeline.ends_shift(latch.is_subnormal, &name, [enable, clear]);
                    let now: HashMap<_, _> =
                        shape.field_names().into_iter().zip(latch.now.fields()).collect();
                    ([loads[at], pipeline.build(|field| now[field], start, enable)[0]], shifts)
                }
                None => {
                    ([shape.loaded(bits, &formats), shape.shifted(latch.now)], latch.is_subnormal)
                }
            };
            circuit.enter_stage(start);
            latched.extend(latch.connect(updates, [control.arrives, shifts, enable, clear]));
        }
        // These inputs are latched beside the operands. Only the cores of integers read the codes.
        let codes = [Role::Op, Role::Fmt].into_iter().filter(|_| options.is_integer());
        let roles = [Role::Rm, Role::InTag].into_iter().chain(codes);
        let sideband = roles.filter_map(|role| Some((role.name(), inputs.input(role)?)));
        for (name, wire) in sideband.chain([("inverts", is(Function::Recip))]) {
            let now = wire.stored((control.takes & enable).named("accepts")).named(name);
            latched.insert(name.to_owned(), [now, control.takes.mux(wire, now)]);
        }
        // A deep frame's latches are loaded at least a cycle before the start.
        if modulo.frame.is_deep() {
            latched.values_mut().for_each(|[now, ahead]| *ahead = *now);
        }
        (control, latched)
    }

    /// Returns the selector's choices for one operand of the multiplier, one choice for each pass.
    /// The operand is read `delay` cycles after the pass enters.
    fn operands<'g>(
        &self,
        values: &Values<'_, 'g>,
        operand: usize,
        delay: u32,
    ) -> Vec<Selection<'g>> {
        let mut choices = Vec::new();
        for (core, table) in self.modulo.reservations.iter().enumerate() {
            for pass in &table.passes {
                let signal = &self.datapath.graph.nodes[pass.node].inputs[operand];
                choices.push(values.selection(core, signal, pass.cycle + delay));
            }
        }
        choices
    }

    /// Builds a format's rounder. Returns whether an operation on this format is in its last cycle,
    /// and the rounder's outputs.
    fn round<'g>(
        &self,
        format: usize,
        values: &Values<'_, 'g>,
        enable: Wire<'g>,
    ) -> (Wire<'g>, Vec<(String, Wire<'g>)>) {
        let (graph, schedule) = (&self.datapath.rounders[format], &self.modulo.rounders[format]);
        let (circuit, cores) = (enable.circuit, &self.datapath.cores);
        let users = cores.iter().positions(|core| core.format == format).collect_vec();
        let last_cycle = |core: usize| {
            self.modulo.reservations[core].latency - 1 - self.modulo.frame.output.ranks
        };
        let scope = self.options.format_scope(self.options.formats[format]);
        circuit.scoped(scope.as_deref(), || {
            let inputs = graph.inputs().map(|(id, input)| {
                let choices = users.iter().filter_map(|&core| {
                    let field = cores[core].raw_result.iter().find(|f| f.name == input.name)?;
                    let cycle = last_cycle(core) - (schedule.latency - schedule.stages[id]);
                    Some(values.selection(core, &field.signal, cycle))
                });
                let chosen = one_of(values.control.merged(choices.collect()));
                (input.name.as_str(), chosen.named(&format!("rounder_{}", input.name)))
            });
            let inputs: HashMap<_, _> = inputs.collect();
            // The rounder's registers are numbered by the cycles of its slowest user.
            let last = users.iter().map(|&core| last_cycle(core)).max().unwrap_or(0);
            let schedule = &schedule.later(last - schedule.latency);
            let outputs = Pipeline { graph, schedule }.build(|name| inputs[name], enable);
            let ends = users.iter().map(|&core| values.control.token(core, last_cycle(core)));
            (values.control.any_token(ends.collect()).named("done"), outputs)
        })
    }
}
