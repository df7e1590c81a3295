//! An untimed graph as straight-line code on 32-bit words.
//!
//! The batch evaluator, the cycle simulation and the C and Python models all run this one program.
//! Words have 32 bits so that a vector register holds many lanes, and so that the high half of a
//! product needs nothing wider than C and NumPy have.

mod assembler;
mod evaluator;
mod lower;

pub use evaluator::Evaluator;

use crate::ir::Graph;
use std::ops::Range;

pub const WORD_BITS: u32 = u32::BITS;

/// The result of the step with this index.
pub type WordId = u32;

/// What a step computes from its operands `[a, b, c]`. Arithmetic wraps. A *mask* is a word of all
/// zeros or all ones, which is how single bits are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    /// The input word with this index.
    Input(u32),
    Constant(u32),
    /// `a` moved by a [`Extraction`].
    Extract(Extraction),
    /// `a` moved by a [`Extraction`], or `b`.
    Insert(Extraction),
    /// This bit of `a`, as a mask.
    Spread(u32),
    Not,
    And,
    Or,
    Xor,
    /// `b` where `a` is set, else `c`.
    Select,
    /// Masks: `a != 0`, `a == b`, `a < b`.
    NonZero,
    Equal,
    Less,
    Add,
    Sub,
    /// `a + b`, and one more if the mask `c` is set.
    AddCarry,
    /// The carry out of `a + b`, as a mask, given their sum `c` with any carry in.
    Carry,
    /// The two halves of `a * b`.
    Mul,
    MulHigh,
    /// Entry `a` of the table with this index.
    Lookup(u32),
}

/// A shift to the left (to the right if negative), then the bits to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Extraction {
    pub shift: i32,
    pub keep: u32,
}

impl Code {
    fn arity(self) -> usize {
        match self {
            Self::Input(_) | Self::Constant(_) => 0,
            Self::Extract(_) | Self::Spread(_) | Self::Not | Self::NonZero | Self::Lookup(_) => 1,
            Self::Select | Self::AddCarry | Self::Carry => 3,
            _ => 2,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub code: Code,
    /// Those beyond the code's arity are zero.
    pub operands: [WordId; 3],
}

impl Step {
    pub fn reads(&self) -> &[WordId] {
        &self.operands[..self.code.arity()]
    }
}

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
    /// Of ports with these names and widths.
    pub fn new<'a>(
        inputs: impl IntoIterator<Item = (&'a str, u32)>,
        outputs: impl IntoIterator<Item = (&'a str, u32)>,
    ) -> Self {
        Self { inputs: packed(inputs.into_iter()), outputs: packed(outputs.into_iter()) }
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

fn packed<'g>(ports: impl Iterator<Item = (&'g str, u32)>) -> Vec<Port> {
    let mut end = 0;
    let place = |(name, width): (&str, u32)| {
        let start = end;
        end += width.div_ceil(WORD_BITS) as usize;
        Port { name: name.to_owned(), width, words: start..end }
    };
    ports.map(place).collect()
}

/// The steps that compute a graph's outputs, in order and with none to spare.
#[derive(Clone, Debug)]
pub struct Program {
    pub layout: Layout,
    pub(crate) steps: Vec<Step>,
    /// Each has a power of two of entries.
    pub(crate) tables: Vec<Vec<u32>>,
    /// The value of each output word.
    pub(crate) results: Vec<WordId>,
}

impl Program {
    /// Gives each step a variable, reusing those that nothing reads any more. A step never writes
    /// a variable that it reads.
    pub(crate) fn variables(&self) -> Vec<u32> {
        let mut last_read = vec![0; self.steps.len()];
        for (at, step) in self.steps.iter().enumerate() {
            step.reads().iter().for_each(|&value| last_read[value as usize] = at);
        }
        self.results.iter().for_each(|&value| last_read[value as usize] = usize::MAX);
        let (mut variables, mut free, mut fresh) = (Vec::new(), Vec::new(), 0..);
        for (at, step) in self.steps.iter().enumerate() {
            variables.extend(free.pop().or_else(|| fresh.next()));
            for &value in step.reads() {
                if last_read[value as usize] == at {
                    last_read[value as usize] = usize::MAX;
                    free.push(variables[value as usize]);
                }
            }
        }
        variables
    }
}

/// A word with its lowest `count` bits set.
pub fn low_bits(count: u32) -> u32 {
    u32::MAX.checked_shr(WORD_BITS.saturating_sub(count)).unwrap_or(0)
}
