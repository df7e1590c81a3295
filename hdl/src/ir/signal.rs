//! Defines a netlist's wiring. A signal is a list of bits, each a constant or one bit of a node.
//!
//! So slices, concatenations and constants need no nodes, and every pass sees exactly which bits
//! are used.

use itertools::Itertools;
use num_bigint::BigUint;

/// An index into a graph's nodes.
pub type NodeId = usize;

/// One bit of an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Bit {
    Zero,
    One,
    /// Bit `index` of a node's value.
    Of {
        node: u32,
        index: u16,
    },
}

impl Bit {
    pub fn of(node: NodeId, index: u32) -> Self {
        Self::Of { node: node as u32, index: index as u16 }
    }

    pub fn constant(value: bool) -> Self {
        if value { Self::One } else { Self::Zero }
    }

    pub fn is_constant(&self) -> bool {
        self.source().is_none()
    }

    /// The node and bit index that drive this bit, unless it is a constant.
    pub fn source(self) -> Option<(NodeId, u32)> {
        match self {
            Self::Of { node, index } => Some((node as NodeId, index.into())),
            _ => None,
        }
    }
}

/// An unsigned number as its bits, least significant first.
pub type Signal = Vec<Bit>;

/// Every bit of a node.
pub fn whole(id: NodeId, width: u32) -> Signal {
    (0..width).map(|index| Bit::of(id, index)).collect()
}

/// The number whose low `width` bits are set.
pub fn ones(width: u32) -> BigUint {
    (BigUint::from(1u8) << width) - 1u8
}

/// Neighbouring bits of a [`Signal`] that Verilog or VHDL can write as one term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Run {
    Constant {
        value: BigUint,
        width: u32,
    },
    /// Bits `low..low + width` of a node.
    Slice {
        node: NodeId,
        low: u32,
        width: u32,
    },
    /// One bit of a node, `width` times over; `width` is at least 2.
    Repeat {
        node: NodeId,
        index: u32,
        width: u32,
    },
}

impl Run {
    pub fn width(&self) -> u32 {
        match *self {
            Self::Constant { width, .. }
            | Self::Slice { width, .. }
            | Self::Repeat { width, .. } => width,
        }
    }
}

/// Splits a signal into runs, least significant first.
pub fn runs(signal: &[Bit]) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut rest = signal;
    while let Some(&first) = rest.first() {
        let run = match first.source() {
            None => {
                let width = rest.iter().take_while(|bit| bit.is_constant()).count();
                Run::Constant { value: value_of(&rest[..width], &[]), width: width as u32 }
            }
            Some((node, index)) if rest.get(1) == Some(&first) => {
                let width = rest.iter().take_while(|&&bit| bit == first).count() as u32;
                Run::Repeat { node, index, width }
            }
            Some((node, low)) => {
                let width = rest.iter().zip(low..).take_while(|&(&b, i)| b == Bit::of(node, i));
                Run::Slice { node, low, width: width.count() as u32 }
            }
        };
        rest = &rest[run.width() as usize..];
        runs.push(run);
    }
    runs
}

/// The value of a signal, given the value of each node that it reads. A constant needs no `values`.
pub fn value_of(signal: &[Bit], values: &[BigUint]) -> BigUint {
    let mut value = BigUint::ZERO;
    for (position, bit) in signal.iter().enumerate().rev() {
        if bit.source().map_or(*bit == Bit::One, |(node, index)| values[node].bit(index.into())) {
            value.set_bit(position as u64, true);
        }
    }
    value
}

/// The nodes that drive some bits. Neighbouring bits of one node give it once.
pub fn drivers<'a>(bits: impl IntoIterator<Item = &'a Bit>) -> impl Iterator<Item = NodeId> {
    bits.into_iter().filter_map(|bit| Some(bit.source()?.0)).dedup()
}

/// `signal` in a rebuilt graph, where `replacements` has the new bits for each old node.
pub fn substituted(signal: &[Bit], replacements: &[Signal]) -> Signal {
    let replace = |&bit: &Bit| bit.source().map_or(bit, |(id, at)| replacements[id][at as usize]);
    signal.iter().map(replace).collect()
}
