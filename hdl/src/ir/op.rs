//! Defines the operations that a node of the netlist can have, and what each computes.
//!
//! An *untimed* graph is a pure function, which is given its registers later. A *shared unit* has
//! one multiplier for its products to take turns on, and each turn is a *pass*.

use super::signal::{Signal, ones};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use std::sync::Arc;

/// A node's operation. Each variant lists its operands in brackets. All values are unsigned, and
/// an operand is as wide as the node unless its variant says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// A port, named as its node is.
    Input,
    /// `[a]`
    Not,
    /// `[a, b]`
    And,
    /// `[a, b]`
    Or,
    /// `[a, b]`
    Xor,
    /// `[select, high, low]`: `high` if the one-bit `select` is set, else `low`.
    Mux,
    /// `[a]` of any width; one bit: is any bit set?
    Any,
    /// `[a]` of any width; one bit: are all bits set?
    All,
    /// `[a, b]` of equal widths; one bit.
    Equal,
    /// `[a, b]` of equal widths; one bit: a < b.
    Less,
    /// `[a, b, carry]` with a one-bit `carry`; wraps.
    Add,
    /// `[a, b]`; wraps.
    Sub,
    /// `[a, b]`: the low bits of the product, on one hardware multiplier. The node is at least as
    /// wide as each factor, and at most as wide as both together.
    Mul,
    /// `[a, b, addend]`, with factors at most as wide as the node; wraps. One pass through a shared
    /// unit's multiplier, so it occurs in untimed graphs only.
    SharedMac,
    /// As [`Op::SharedMac`], on a multiplier of its own that has registers and an adder inside.
    /// It too occurs in untimed graphs only.
    DspMac,
    /// `[address]`: a table of exactly 2^(address width) words, each as wide as the node.
    Rom(Arc<Rom>),
    /// `[next, enable, clear]`, clocked. At an edge it becomes zero if `clear` is set, else `next`
    /// if `enable` is set. Both are one bit. Its value is unknown until it is first cleared or
    /// loaded.
    Register,
    /// `[next, enable, clear, reset]`: a [`Op::Register`] that is also zero, with or without an
    /// edge, from the moment that `reset` is active. That is a one-bit input port.
    AsyncRegister { active_low: bool },
    /// `[next, enable]`, clocked: a register that synthesis must not pack into a shift register.
    KeptRegister,
    /// `[next, enable]`, clocked: a register inside a multiplier. It keeps low bits that nothing
    /// reads, since synthesis moves only a whole register into the multiplier.
    DspRegister,
    /// `[address, enable]`, clocked: a [`Op::Rom`] and the register after it, as a block RAM
    /// has them.
    RomRegister(Arc<Rom>),
    /// `[address, enable, write_address, writes, data]`, clocked: a memory and the register after it.
    /// At an edge with `enable` set, the register takes the word at `address`. At an edge with `writes`
    /// set, `data` is stored. A word is unknown until it is stored, and while it is being stored.
    Ram { words: u32, storage: Storage },
    /// Wires to another lane or transfer. It occurs only in a graph that is still being built.
    Link(Link),
}

/// What an [`Op::Link`] gives. Every kind but `ByLane` has the one operand `[a]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    /// The value of `a` in this lane.
    InLane(u32),
    /// The value of `a` at the last transfer of its row.
    RowEnd,
    /// The value of `a`, which is the next value of a scan's state.
    Scanned,
    /// The value of `a`, for logic that must not be shared with the other readers of `a`.
    Again,
    /// It has an operand for each lane, and gives each lane its own.
    ByLane,
}

/// Where a table or a memory lives on the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    Logic,
    Block,
    /// The dual-port block RAM with this number. Exactly two [`Op::RomRegister`] nodes name it,
    /// one for each port, and they hold the same words.
    DualPort(u32),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Rom {
    /// This field comes first, so that comparing two tables in different RAMs stops before their
    /// words.
    pub storage: Storage,
    /// Empty only while the planner costs a table that it has not fitted.
    pub words: Vec<BigUint>,
    /// How many words can be read. The rest pad the table to a power of two.
    pub entries: usize,
    /// A block RAM's word goes through its output register, and so takes a second cycle.
    pub output_register: bool,
}

impl Rom {
    /// The same table with `change` applied to each word.
    pub fn mapped(&self, change: impl FnMut(&BigUint) -> BigUint) -> Self {
        Self { words: self.words.iter().map(change).collect(), ..*self }
    }
}

impl Op {
    pub fn is_clocked(&self) -> bool {
        matches!(
            self,
            Self::Register
                | Self::AsyncRegister { .. }
                | Self::KeptRegister
                | Self::DspRegister
                | Self::RomRegister(_)
                | Self::Ram { .. }
        )
    }

    /// The table that the node reads, if it reads one.
    pub fn rom(&self) -> Option<&Rom> {
        if let Self::Rom(rom) | Self::RomRegister(rom) = self { Some(rom) } else { None }
    }

    /// Where the node's table lives, if it reads one.
    pub fn storage(&self) -> Option<Storage> {
        self.rom().map(|rom| rom.storage)
    }

    /// Does the node occupy a hardware multiplier of its own?
    pub fn is_product(&self) -> bool {
        matches!(self, Self::Mul | Self::DspMac)
    }

    /// In a pipeline, the clock edges inside this node between an operand and its value.
    pub fn cycles_from(&self, operand: usize) -> u32 {
        match self {
            // The factors pass the product's register and the sum's, and the addend only the sum's.
            Self::DspMac => [2, 2, 1][operand],
            Self::Rom(rom) if rom.storage == Storage::Block => 1 + u32::from(rom.output_register),
            _ => 0,
        }
    }

    /// Does each result bit depend only on the same bit of the full-width operands?
    pub fn is_bitwise(&self) -> bool {
        matches!(
            self,
            Self::KeptRegister
                | Self::Ram { .. }
                | Self::Link(_)
                | Self::Not
                | Self::And
                | Self::Or
                | Self::Xor
                | Self::Mux
                | Self::Register
                | Self::AsyncRegister { .. }
        )
    }

    pub fn mnemonic(&self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Not => "not",
            Self::And => "and",
            Self::Or => "or",
            Self::Xor => "xor",
            Self::Mux => "mux",
            Self::Any => "any",
            Self::All => "all",
            Self::Equal => "equal",
            Self::Less => "less",
            Self::Add => "add",
            Self::Sub => "sub",
            Self::Mul | Self::DspMac => "mul",
            Self::SharedMac => "pass",
            Self::Rom(_) | Self::RomRegister(_) => "rom",
            Self::Ram { .. } => "ram",
            Self::Link(_) => "link",
            Self::Register
            | Self::AsyncRegister { .. }
            | Self::KeptRegister
            | Self::DspRegister => "register",
        }
    }

    /// The node's value, given the values of its `inputs`. For a clocked node this is what an
    /// enabled edge loads; an input and a RAM read as zero.
    pub fn apply(&self, values: &[BigUint], inputs: &[Signal], width: u32) -> BigUint {
        let mask = ones(width);
        let flag = |set: bool| BigUint::from(u8::from(set));
        match self {
            Self::Input | Self::Ram { .. } => BigUint::ZERO,
            Self::Not => &values[0] ^ mask,
            Self::And => &values[0] & &values[1],
            Self::Or => &values[0] | &values[1],
            Self::Xor => &values[0] ^ &values[1],
            Self::Mux => values[if values[0].is_zero() { 2 } else { 1 }].clone(),
            Self::Any => flag(!values[0].is_zero()),
            Self::All => flag(values[0] == ones(inputs[0].len() as u32)),
            Self::Equal => flag(values[0] == values[1]),
            Self::Less => flag(values[0] < values[1]),
            Self::Add => (&values[0] + &values[1] + &values[2]) & mask,
            Self::Sub => (&values[0] + (&values[1] ^ &mask) + 1u8) & mask,
            Self::Mul => (&values[0] * &values[1]) & mask,
            Self::SharedMac | Self::DspMac => (&values[0] * &values[1] + &values[2]) & mask,
            Self::Rom(rom) | Self::RomRegister(rom) => {
                let word = values[0].to_usize().and_then(|address| rom.words.get(address));
                word.map_or(BigUint::ZERO, |word| word & mask)
            }
            Self::AsyncRegister { active_low } if values[3].is_zero() == *active_low => {
                BigUint::ZERO
            }
            Self::Register | Self::AsyncRegister { .. } if !values[2].is_zero() => BigUint::ZERO,
            Self::Register
            | Self::AsyncRegister { .. }
            | Self::KeptRegister
            | Self::DspRegister
            | Self::Link(_) => values[0].clone(),
        }
    }
}
