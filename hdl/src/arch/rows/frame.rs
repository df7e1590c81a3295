//! Builds the passes of a row unit from its steps. As in any unit, only lane 0 is built here, and the
//! handshake repeats it.

use super::buffer::buffered;
use super::stream::{Stream, bits_below};
use super::timetable::{Handover, RowTimetable};
use crate::arch::handshake::{DatapathInputs, DatapathOutputs, surround};
use crate::arch::schedule::{Pipeline, Schedule};
use crate::arch::timed::Timed;
use crate::build::Wire;
use crate::ir::{Extent, RowFunction, RowSource, RowStep};
use crate::spec::{Options, Refusal, Role};
use itertools::Itertools;
use std::collections::HashMap;

/// Schedules the steps of `function`, and gives them their buffers and their ports.
pub fn row_unit(function: &RowFunction, options: &Options) -> Result<Timed, Refusal> {
    let timetable = RowTimetable::new(function, options)?;
    let netlist = surround(options, timetable.stages, |inputs| run(function, &timetable, inputs));
    Ok(Timed::pipeline(netlist, timetable.latency, timetable.period_ns))
}

fn run<'g>(
    function: &RowFunction,
    timetable: &RowTimetable,
    inputs: &DatapathInputs<'g>,
) -> DatapathOutputs<'g> {
    let operand = (RowFunction::OPERAND.to_owned(), (inputs.data[RowFunction::OPERAND], 0));
    let mut pass = RowPass::new(function, in_rows(inputs, function.transfers), [operand].into(), 0);
    for (step, (first, schedule)) in function.steps.iter().zip(&timetable.steps) {
        while pass.number < step.pass {
            pass = pass.next(&timetable.handovers[pass.number as usize]);
        }
        pass.build(step, *first, schedule);
    }
    let (result, stage) = pass.signals[RowFunction::RESULT];
    let Stream { valid, tag, .. } = pass.stream.at(stage);
    let results = vec![(RowFunction::RESULT.to_owned(), result), (Role::OutTag.to_string(), tag)];
    DatapathOutputs { ready: None, done: valid, results }
}

/// The transfers at the ports. A row ends at `tlast`, or when it has the most `transfers` that it may.
fn in_rows<'g>(inputs: &DatapathInputs<'g>, transfers: u32) -> Stream<'g> {
    let DatapathInputs { valid, enable, clear, .. } = *inputs;
    let tag = inputs.input(Role::InTag).expect("a row unit has tlast");
    let packets = Stream { enable, clear, stage: 0, valid, ends_row: tag.msb(), tag };
    let ends_at =
        |position: Wire<'g>| (tag.msb() | position.is((transfers - 1).into())).named("ends_row");
    let width = bits_below(transfers);
    let position = packets.control("position", width, packets.moves(), |position| {
        (position + valid.circuit.constant(1, width)).gated_by(!ends_at(position))
    });
    Stream { ends_row: ends_at(position), ..packets }
}

/// One pass over the row, while it is built.
struct RowPass<'f, 'g> {
    function: &'f RowFunction,
    number: u32,
    /// The transfers in its first stage.
    stream: Stream<'g>,
    /// This is set if the transfer in the first stage is not the first of its row.
    has_begun: Wire<'g>,
    /// Each signal so far, with its stage.
    signals: HashMap<String, (Wire<'g>, u32)>,
}

impl<'f, 'g> RowPass<'f, 'g> {
    fn new(
        function: &'f RowFunction,
        stream: Stream<'g>,
        signals: HashMap<String, (Wire<'g>, u32)>,
        number: u32,
    ) -> Self {
        stream.enable.circuit.enter_stage(stream.stage);
        let has_begun =
            stream.control(&format!("pass{number}_has_begun"), 1, stream.moves(), |_| {
                !stream.ends_row
            });
        Self { function, number, stream, has_begun, signals }
    }

    fn read(&self, signal: &str, stage: u32) -> Wire<'g> {
        self.stream.delayed(signal, self.signals[signal], stage)
    }

    fn in_lane(&self, wire: Wire<'g>, lane: u32) -> Wire<'g> {
        if self.function.lanes > 1 { wire.in_lane(lane) } else { wire }
    }

    /// Builds a step from stage `first` on.
    fn build(&mut self, step: &RowStep, first: u32, schedule: &Schedule) {
        let (circuit, Stream { enable, .. }) = (self.stream.enable.circuit, self.stream);
        let (mut inputs, mut states) = (HashMap::new(), Vec::new());
        for ((_, port), RowSource { signal, lane }) in step.graph.inputs().zip(&step.sources) {
            let wire = match step.graph.output(signal) {
                Some(_) => {
                    circuit.enter_stage(first);
                    let state = circuit.register(port.width).named(&format!("{signal}_before"));
                    states.push((signal, state));
                    state
                }
                None => self.read(signal, first),
            };
            inputs.insert(port.name.as_str(), lane.map_or(wire, |lane| self.in_lane(wire, lane)));
        }
        // A scan's states take its outputs before they are registered.
        let is_scan = step.extent == Extent::Scan;
        let schedule =
            if is_scan { schedule.clone().without_output_register() } else { schedule.clone() };
        let pipeline = Pipeline { graph: &step.graph, schedule: &schedule.later(first) };
        let outputs: HashMap<_, _> =
            pipeline.build(|name| inputs[name], enable).into_iter().collect();
        for (signal, state) in states {
            let has_begun =
                self.stream.delayed("has_begun", (self.has_begun, self.stream.stage), first - 1);
            let restarts = (enable & !has_begun).named(&format!("row_may_enter{first}"));
            circuit.drive(state, outputs[signal], self.stream.at(first).moves(), restarts);
        }
        let stage = first + schedule.latency;
        self.signals.extend(outputs.into_iter().map(|(name, wire)| (name, (wire, stage))));
    }

    /// Builds the buffers after this pass, and returns the next.
    fn next(&self, Handover { elements, totals }: &Handover) -> Self {
        let (circuit, lanes) = (self.stream.enable.circuit, self.function.lanes);
        let copies = |signal: &str| {
            if self.function.extent_of(signal) == Extent::Element { lanes } else { 1 }
        };
        // A word has the first signal lowest, and the lanes of each side by side.
        let packed = |(signals, stage): &(Vec<String>, u32)| {
            let fields = signals.iter().flat_map(|signal| {
                let wire = self.read(signal, *stage);
                (0..copies(signal))
                    .map(move |lane| if copies(signal) > 1 { wire.in_lane(lane) } else { wire })
            });
            let word = circuit.wire(fields.flat_map(Wire::signal).collect());
            (self.stream.at(*stage), word)
        };
        let (inputs, scope) =
            ([packed(elements), packed(totals)], format!("buffer{}", self.number + 1));
        let out = circuit
            .scoped(Some(&scope), || buffered(inputs[0], inputs[1], self.function.transfers));

        let mut signals = HashMap::new();
        for (names, (mut word, stage)) in [(&elements.0, out.elements), (&totals.0, out.totals)] {
            for name in names {
                let width = self.signals[name].0.width();
                let fields =
                    (0..copies(name)).map(|lane| word.slice(lane * width..(lane + 1) * width));
                let wire = match fields.collect_vec()[..] {
                    [only] => only,
                    ref fields => circuit.by_lane(fields),
                };
                word = word.slice(copies(name) * width..word.width());
                circuit.enter_stage(stage + 1);
                signals
                    .insert(name.clone(), (wire.stored(out.stream.enable).named(name), stage + 1));
            }
        }
        Self::new(self.function, out.stream, signals, self.number + 1)
    }
}
