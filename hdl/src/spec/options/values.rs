//! The values that options take.

use crate::spec::{Choice, Operation};
use quorad_tables::Family;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Accuracy {
    Correct,
    Faithful,
    /// A relative error below 2^-N on normal results. A result below the normal range, or in
    /// fixed point, may be one unit in its last place further off.
    Bits(u32),
}

/// The discriminants are the codes on the `rm` port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    Rne,
    Rtz,
    Rdn,
    Rup,
    Rmm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    Static(Mode),
    Dynamic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    Auto,
    /// One table, and no iteration.
    Direct(Family),
    Newton,
    Goldschmidt,
    /// A digit of the result at a time, with no multiplier.
    Recurrence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Optimize {
    Balanced,
    Latency,
    Area,
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arch {
    Pipelined,
    Shared,
    Iterative,
}

/// `WxH:STAGES`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Multiplier {
    pub width: u32,
    pub height: u32,
    pub stages: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    Natural,
    Latency(u32),
    Mhz(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Interface {
    Valid,
    Stream,
    Axis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reset {
    SyncHigh,
    SyncLow,
    AsyncHigh,
    AsyncLow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    Verilog,
    Vhdl,
}

impl Accuracy {
    /// The relative error that `Nbits` allows.
    pub fn relative_error(self) -> Option<f64> {
        let Self::Bits(bits) = self else { return None };
        Some(libm::scalbn(1.0, -(bits as i32)))
    }

    pub(super) fn usual_for(ops: &[Operation]) -> Self {
        if ops.iter().any(|op| op.transcendental().is_some()) {
            Self::Faithful
        } else {
            Self::Correct
        }
    }
}

impl Reset {
    pub fn is_async(self) -> bool {
        matches!(self, Self::AsyncHigh | Self::AsyncLow)
    }

    pub fn is_active_low(self) -> bool {
        matches!(self, Self::SyncLow | Self::AsyncLow)
    }
}

impl Multiplier {
    /// Its operands' widths, the wider first.
    pub fn shape(self) -> (u32, u32) {
        (self.width.max(self.height), self.width.min(self.height))
    }
}

impl Rounding {
    /// The largest error of a correctly rounded result.
    pub(crate) fn error_bound_ulp(self) -> f64 {
        if matches!(self, Self::Static(Mode::Rne | Mode::Rmm)) { 0.5 } else { 1.0 }
    }

    /// The modes that a unit with this rounding can be asked for.
    pub fn modes(self) -> Vec<Mode> {
        match self {
            Self::Static(mode) => vec![mode],
            Self::Dynamic => Mode::all().collect(),
        }
    }
}

impl Language {
    /// Of its source files.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Verilog => "v",
            Self::Vhdl => "vhd",
        }
    }
}
