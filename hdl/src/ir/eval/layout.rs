//! Says where each port of a graph lies among the 32-bit words that an evaluator reads and writes.

use crate::ir::graph::Graph;
use std::ops::Range;

pub const WORD_BITS: u32 = u32::BITS;

/// A port, and where its words lie among those of all inputs or of all outputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Port {
    pub name: String,
    pub width: u32,
    /// Least significant first. Bits above the width are ignored on inputs and zero on outputs.
    pub words: Range<usize>,
}

/// The ports of a graph, each starting on a new word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
}

impl Layout {
    /// Lays out ports with these names and widths, in order.
    pub fn new<'a>(
        inputs: impl IntoIterator<Item = (&'a str, u32)>,
        outputs: impl IntoIterator<Item = (&'a str, u32)>,
    ) -> Self {
        Self { inputs: packed(inputs), outputs: packed(outputs) }
    }

    pub fn of(graph: &Graph) -> Self {
        Self::new(
            graph.inputs().map(|(_, node)| (&*node.name, node.width)),
            graph.outputs.iter().map(|p| (&*p.name, p.signal.len() as u32)),
        )
    }

    pub fn input(&self, name: &str) -> Option<&Port> {
        self.inputs.iter().find(|port| port.name == name)
    }

    pub fn output(&self, name: &str) -> Option<&Port> {
        self.outputs.iter().find(|port| port.name == name)
    }

    pub fn input_words(&self) -> usize {
        self.inputs.last().map_or(0, |port| port.words.end)
    }

    pub fn output_words(&self) -> usize {
        self.outputs.last().map_or(0, |port| port.words.end)
    }
}

/// Gives the ports consecutive ranges of words, from word 0.
fn packed<'g>(ports: impl IntoIterator<Item = (&'g str, u32)>) -> Vec<Port> {
    let mut end = 0;
    let next_port = |(name, width): (&str, u32)| {
        let start = end;
        end += width.div_ceil(WORD_BITS) as usize;
        Port { name: name.to_owned(), width, words: start..end }
    };
    ports.into_iter().map(next_port).collect()
}
