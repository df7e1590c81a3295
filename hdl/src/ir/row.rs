//! Defines the untimed function of a row unit, such as softmax, and evaluates it.
//!
//! A *row* arrives as *transfers*, each with one *element* for each lane. The function is a list of
//! steps, and each step is an ordinary untimed graph. A step's outputs are *signals* that later steps
//! read by name. The operand is the signal `a`, and the result is the last step's output `y`.

use super::eval::{Evaluator, Layout, Program, WORD_BITS};
use super::graph::Graph;
use itertools::Itertools;
use std::collections::HashMap;

/// How many runs of a step the evaluator does together.
const BATCH: usize = 16;

/// How often a step runs, and so how many values each of its outputs has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Extent {
    /// Once for each element. It reads other signals at that element's transfer or row.
    Element,
    /// Once for each transfer. It reads an element's signal in the lane that its source names.
    Transfer,
    /// As `Transfer`, but it also reads its own outputs, as the row's previous transfer left them.
    /// They are zero at the first transfer.
    Scan,
    /// Once for the row. It reads a transfer's signal at the last transfer.
    Row,
}

/// What one input port of a step reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowSource {
    pub signal: String,
    /// This is given only where a `Transfer` or a `Scan` reads an element's signal.
    pub lane: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct RowStep {
    pub extent: Extent,
    /// How many times the whole row has been seen before this step can begin.
    pub pass: u32,
    /// No two steps have an output of the same name, and each name is an identifier.
    pub graph: Graph,
    /// One for each input port of the graph, in order. The port is as wide as the signal.
    pub sources: Vec<RowSource>,
}

#[derive(Clone, Debug)]
pub struct RowFunction {
    pub lanes: u32,
    /// The transfers of the longest row.
    pub transfers: u32,
    /// Each reads only the operand, earlier steps and, if it is a scan, itself.
    pub steps: Vec<RowStep>,
}

impl RowFunction {
    pub const OPERAND: &str = "a";
    pub const RESULT: &str = "y";

    /// The extent of the step that gives this signal.
    pub fn extent_of(&self, signal: &str) -> Extent {
        let giver = self.steps.iter().find(|step| step.graph.output(signal).is_some());
        giver.map_or(Extent::Element, |step| step.extent)
    }

    /// How many times the function goes through the row.
    pub fn passes(&self) -> u32 {
        self.steps.last().map_or(0, |step| step.pass + 1)
    }

    /// How many times it waits for the row's end, which each pass but the last must see.
    pub fn waits(&self) -> u32 {
        self.passes() - 1
    }
}

/// For each 32-bit word of a signal, its value in each run of its step.
type SignalValues = Vec<Vec<u32>>;

/// Computes the bits that a row unit gives.
#[derive(Clone)]
pub struct RowEvaluator {
    function: RowFunction,
    programs: Vec<(Layout, Evaluator<BATCH>)>,
}

impl RowEvaluator {
    pub fn new(function: &RowFunction) -> Self {
        let compile = |step: &RowStep| {
            let program = Program::new(&step.graph);
            (program.layout.clone(), Evaluator::new(&program))
        };
        Self { function: function.clone(), programs: function.steps.iter().map(compile).collect() }
    }

    /// Returns the results of a packet, which must be a whole number of transfers. As the hardware
    /// does, it cuts a packet that is too long into rows of the greatest length and a rest.
    pub fn run(&mut self, packet: &[u128]) -> Vec<u128> {
        let RowFunction { lanes, transfers, .. } = self.function;
        assert_eq!(packet.len() % lanes as usize, 0, "a packet is whole transfers");
        packet.chunks((lanes * transfers) as usize).flat_map(|row| self.row(row)).collect()
    }

    fn row(&mut self, elements: &[u128]) -> Vec<u128> {
        let lanes = self.function.lanes as usize;
        let transfers = elements.len() / lanes;
        let word = |low| elements.iter().map(|element| (element >> low) as u32).collect();
        let operand = (0..u128::BITS).step_by(WORD_BITS as usize).map(word).collect();
        let mut signals = HashMap::from([(RowFunction::OPERAND, (Extent::Element, operand))]);

        for (step, (layout, evaluator)) in self.function.steps.iter().zip(&mut self.programs) {
            let (runs, batch) = match step.extent {
                Extent::Element => (elements.len(), BATCH),
                Extent::Transfer => (transfers, BATCH),
                Extent::Scan => (transfers, 1),
                Extent::Row => (1, 1),
            };
            // Which of a signal's values one run reads.
            let place = |run: usize, of: Extent, lane: Option<u32>| match (step.extent, of) {
                (_, Extent::Row) => 0,
                (Extent::Row, _) => transfers - 1,
                (Extent::Element, Extent::Element) => run,
                (Extent::Element, _) => run / lanes,
                _ => lane.map_or(run, |lane| run * lanes + lane as usize),
            };
            let mut outputs: SignalValues = vec![Vec::new(); layout.output_words()];
            for first in (0..runs).step_by(batch) {
                let runs = first..runs.min(first + batch);
                for (port, RowSource { signal, lane }) in layout.inputs.iter().zip(&step.sources) {
                    let earlier: Option<&(Extent, SignalValues)> = signals.get(signal.as_str());
                    for (at, word) in port.words.clone().enumerate() {
                        for (input, run) in evaluator.input(word).iter_mut().zip(runs.clone()) {
                            *input = match earlier {
                                Some((extent, column)) => column[at][place(run, *extent, *lane)],
                                None => {
                                    let state =
                                        layout.output(signal).expect("it is the scan's own");
                                    outputs[state.words.start + at].last().copied().unwrap_or(0)
                                }
                            };
                        }
                    }
                }
                evaluator.run();
                for (word, values) in outputs.iter_mut().enumerate() {
                    values.extend(&evaluator.output(word)[..runs.len()]);
                }
            }
            for (named, port) in step.graph.outputs.iter().zip_eq(&layout.outputs) {
                signals.insert(&named.name, (step.extent, outputs[port.words.clone()].to_vec()));
            }
        }
        let (_, results) = &signals[RowFunction::RESULT];
        let joined = |at: usize| {
            results.iter().rev().fold(0, |high, word| high << WORD_BITS | u128::from(word[at]))
        };
        (0..elements.len()).map(joined).collect()
    }
}
