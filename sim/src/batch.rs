//! Runs a unit's untimed function, which is its arithmetic with no clock, on many operations at a
//! time. This is the built-in simulator.
//!
//! The function is compiled to a program on 32-bit words. For each batch of cases, the engine
//! splits the inputs into those words, runs the program, and joins the output words into outcomes.
//! A row unit's function is a list of such programs, and runs a packet at a time.

use crate::packet::{check_packets, packets};
use crate::{Boxing, Case, Engine, Error, Outcome};
use quorad_hdl::{
    Evaluator, Port, Program, Role, RowEvaluator, Signature, Terminal, Unit, WORD_BITS,
};

/// How many operations run together. They are enough to hide the cost of decoding each step, and
/// few enough to stay in the first-level cache.
const BATCH: usize = 128;

/// One of the evaluator's words, which holds the bits of a signal from bit `low` upward.
#[derive(Clone, Copy)]
struct WordOfSignal {
    word: usize,
    role: Role,
    low: u32,
}

/// The fastest engine, by far. Clones share the compiled program.
#[derive(Clone)]
pub struct BatchEngine(UntimedRunner);

#[derive(Clone)]
enum UntimedRunner {
    Operations(Box<OperationBatch>),
    Rows { evaluator: RowEvaluator, lanes: usize },
}

/// Runs operations that do not depend on each other.
#[derive(Clone)]
struct OperationBatch {
    evaluator: Evaluator<BATCH>,
    inputs: Vec<WordOfSignal>,
    outputs: Vec<WordOfSignal>,
    /// This is `None` without `--nan-box`, so that the usual loops pay nothing for it.
    boxing: Option<Boxing>,
}

impl BatchEngine {
    pub fn new(unit: &Unit) -> Self {
        Self(match &unit.rows {
            Some(rows) => UntimedRunner::Rows {
                evaluator: RowEvaluator::new(rows),
                lanes: rows.lanes as usize,
            },
            None => UntimedRunner::Operations(Box::new(OperationBatch::new(unit))),
        })
    }
}

impl Engine for BatchEngine {
    fn run(&mut self, cases: &[Case], outcomes: &mut Vec<Outcome>) -> Result<(), Error> {
        outcomes.clear();
        match &mut self.0 {
            UntimedRunner::Operations(batch) => batch.run(cases, outcomes),
            UntimedRunner::Rows { evaluator, lanes } => {
                check_packets(cases, *lanes)?;
                for packet in packets(cases) {
                    let elements = Vec::from_iter(packet.iter().map(|case| case.operands[0]));
                    let results = evaluator.run(&elements).into_iter();
                    outcomes.extend(results.map(|y| Outcome::new(&[y], 0)));
                }
            }
        }
        Ok(())
    }
}

impl OperationBatch {
    fn new(unit: &Unit) -> Self {
        let (program, signature) =
            (Program::new(&unit.function), Signature::of_function(&unit.options));
        Self {
            evaluator: Evaluator::new(&program),
            inputs: words(&signature.inputs, &program.layout.inputs),
            outputs: words(&signature.outputs, &program.layout.outputs),
            boxing: unit.options.nan_box.then(|| Boxing::new(&unit.options)),
        }
    }

    /// Appends one outcome for each case.
    fn run(&mut self, cases: &[Case], outcomes: &mut Vec<Outcome>) {
        for cases in cases.chunks(BATCH) {
            for &WordOfSignal { word, role, low } in &self.inputs {
                let boxing = self.boxing.as_ref().filter(|_| role.is_number());
                for (value, case) in self.evaluator.input(word).iter_mut().zip(cases) {
                    // Under `--nan-box`, the bits above a narrow number are inverted on the way in,
                    // and again on the way out.
                    let ones = boxing.map_or(0, |boxing| boxing.mask(case));
                    *value = ((case.input(role).unwrap_or(0) ^ ones) >> low) as u32;
                }
            }
            self.evaluator.run();
            // The outcomes are cleared a batch at a time, so that they are filled while in the cache.
            let done = outcomes.len();
            outcomes.resize_with(done + cases.len(), Outcome::default);
            let outcomes = &mut outcomes[done..];
            for &WordOfSignal { word, role, low } in &self.outputs {
                for (outcome, &value) in outcomes.iter_mut().zip(self.evaluator.output(word)) {
                    match role {
                        Role::Result(at) => outcome.results[at] |= u128::from(value) << low,
                        _ => outcome.flags = value as u8,
                    }
                }
            }
            if let Some(boxing) = &self.boxing {
                for (outcome, case) in outcomes.iter_mut().zip(cases) {
                    *outcome = boxing.outcome(case, *outcome);
                }
            }
        }
    }
}

/// Lists the evaluator's words that make up these signals, each with its role and bit offset.
fn words(terminals: &[Terminal], ports: &[Port]) -> Vec<WordOfSignal> {
    let of_terminal = |terminal: &Terminal| {
        let (role, port) = (terminal.role, ports.iter().find(|port| port.name == terminal.name));
        let words = port.into_iter().flat_map(|port| port.words.clone());
        words.zip(0..).map(move |(word, index)| WordOfSignal { word, role, low: index * WORD_BITS })
    };
    terminals.iter().flat_map(of_terminal).collect()
}
