//! Defines a program, the form in which a graph is evaluated in software. It is a list of steps
//! with no branches, each of which computes one 32-bit word from earlier ones.

use super::layout::{Layout, WORD_BITS};

/// Names a word. While a program is assembled, this is the index of the step that computes the
/// word. In a finished [`Program`] it is the variable that holds the word.
pub type WordId = u32;

/// What a step computes from its operands `[a, b, c]`. Arithmetic wraps. A *mask* is a word of all
/// zeros or all ones, which is how single bits are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    /// The input word with this index.
    Input(u32),
    Constant(u32),
    /// `a`, shifted and masked.
    Extract(Extraction),
    /// `a`, shifted and masked, and then ORed with `b`.
    Insert(Extraction),
    /// This bit of `a`, as a mask.
    Spread(u32),
    Not,
    And,
    Or,
    Xor,
    /// `b` where `a` is set, else `c`.
    Select,
    /// The mask of `a != 0`.
    NonZero,
    /// The mask of `a == b`.
    Equal,
    /// The mask of `a < b`.
    Less,
    Add,
    Sub,
    /// `a + b`, and one more if the mask `c` is set.
    AddCarry,
    /// The carry out of `a + b`, as a mask, given their sum `c` with any carry in.
    Carry,
    /// The low half of `a * b`.
    Mul,
    /// The high half of `a * b`.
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
    /// Operands beyond the number that the code reads are zero.
    pub operands: [WordId; 3],
}

impl Step {
    /// The operands that its code reads.
    pub fn reads(&self) -> &[WordId] {
        &self.operands[..self.code.arity()]
    }
}

/// The steps that compute a graph's outputs, in order and without any that no output needs. They
/// read and write *variables*, which are reused so that they fit in the first-level cache.
#[derive(Clone, Debug)]
pub struct Program {
    pub layout: Layout,
    /// The variable that each step writes, and the step. A step never reads the variable it writes.
    pub(crate) steps: Vec<(WordId, Step)>,
    pub(crate) variable_count: u32,
    /// The tables of [`Code::Lookup`]. The length of each table is a power of two.
    pub(crate) tables: Vec<Vec<u32>>,
    /// The variable that ends up holding each output word.
    pub(crate) results: Vec<WordId>,
}

/// A word with its lowest `count` bits set.
pub fn low_bits(count: u32) -> u32 {
    u32::MAX.checked_shr(WORD_BITS.saturating_sub(count)).unwrap_or(0)
}
