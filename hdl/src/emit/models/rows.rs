//! Lowers each step of a row unit to a program, and names the words that the steps pass on.
//!
//! A signal of any width is a list of 32-bit words, so both models see only words.

use crate::ir::{Extent, Port, Program, RowFunction, RowStep};
use crate::spec::Options;

/// A word of a signal, as a step reads it.
pub struct WordRead {
    pub name: String,
    /// The extent of the step that gives the word.
    pub extent: Extent,
    /// This is given only where a transfer's step reads one element.
    pub lane: Option<u32>,
}

/// A step of a row unit, as a model runs it.
pub struct ModelStep {
    pub extent: Extent,
    pub pass: u32,
    pub program: Program,
    /// One for each of the program's input words.
    pub reads: Vec<WordRead>,
    /// The name of each of the program's output words.
    pub writes: Vec<String>,
}

/// Names one word of a signal. The suffix keeps it apart from every other name in a model.
pub fn word_name(signal: &str, index: usize) -> String {
    format!("{signal}_w{index}")
}

pub fn model_steps(function: &RowFunction) -> Vec<ModelStep> {
    let lowered = |step: &RowStep| {
        let program = Program::new(&step.graph);
        let names = |signal: &str, port: &Port| -> Vec<_> {
            (0..port.words.len()).map(|index| word_name(signal, index)).collect()
        };
        let reads = program.layout.inputs.iter().zip(&step.sources).flat_map(|(port, source)| {
            let (extent, lane) = (function.extent_of(&source.signal), source.lane);
            names(&source.signal, port).into_iter().map(move |name| WordRead { name, extent, lane })
        });
        let writes = program.layout.outputs.iter().flat_map(|port| names(&port.name, port));
        let (reads, writes) = (reads.collect(), writes.collect());
        ModelStep { extent: step.extent, pass: step.pass, program, reads, writes }
    };
    function.steps.iter().map(lowered).collect()
}

/// The operand and the result of a row unit, as ports that each hold one element.
pub fn element_ports(options: &Options) -> [Port; 2] {
    let format = options.formats[0];
    [(RowFunction::OPERAND, format), (RowFunction::RESULT, options.result_format(format))]
        .map(|(name, format)| Port { name: name.to_owned(), width: format.width(), words: 0..1 })
}
