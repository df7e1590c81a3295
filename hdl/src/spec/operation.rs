//! Lists the operations that a unit can compute. There are three kinds, which are built in
//! different ways: quotients and roots, transcendental functions, and processors' instructions.

use Function::*;
use Transcendental::*;

/// One value of `--op`. A function is defined by mathematics and an accuracy, whereas an
/// instruction is defined bit by bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Operation {
    Function(Function),
    Transcendental(Transcendental),
    Instruction(Instruction),
}

/// A quotient or a root. Its result can be rounded correctly from the sign of an exact remainder.
/// The discriminants are the codes on the `op` port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Function {
    Div,
    Sqrt,
    Recip,
    Rsqrt,
    Rem,
}

/// A function that is computed from a table, with no iteration. Its codes on the `op` port follow
/// those of [`Function`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Transcendental {
    Exp2 = 5,
    Log2,
    Sinpi,
    Cospi,
    Sin,
    Cos,
    Exp,
    Log,
    Tanh,
    Sigmoid,
    Silu,
    Gelu,
    /// The formula that `--function` gives.
    Formula,
}

/// A processor's instruction, whose every result bit is fixed by its specification.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Instruction {
    Estimate(EstimateOp),
    Step(StepOp),
}

/// An instruction of RISC-V (`Vf...`) or Arm (`Fr...`) that estimates 1/a or 1/sqrt(a).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum EstimateOp {
    Vfrec7,
    Vfrsqrt7,
    Frecpe,
    Frsqrte,
}

/// An instruction that gives the factor by which one Newton-Raphson step multiplies an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum StepOp {
    Frecps,
    Frsqrts,
}

impl Operation {
    pub const DIV: Self = Self::Function(Div);
    pub const SQRT: Self = Self::Function(Sqrt);
    pub const RECIP: Self = Self::Function(Recip);
    pub const RSQRT: Self = Self::Function(Rsqrt);
    pub const REM: Self = Self::Function(Rem);
    pub const EXP2: Self = Self::Transcendental(Exp2);
    pub const EXP: Self = Self::Transcendental(Exp);
    pub const LOG2: Self = Self::Transcendental(Log2);
    pub const LOG: Self = Self::Transcendental(Log);
    pub const SINPI: Self = Self::Transcendental(Sinpi);
    pub const COSPI: Self = Self::Transcendental(Cospi);
    pub const SIN: Self = Self::Transcendental(Sin);
    pub const COS: Self = Self::Transcendental(Cos);
    pub const TANH: Self = Self::Transcendental(Tanh);
    pub const SIGMOID: Self = Self::Transcendental(Sigmoid);
    pub const SILU: Self = Self::Transcendental(Silu);
    pub const GELU: Self = Self::Transcendental(Gelu);
    pub const FORMULA: Self = Self::Transcendental(Formula);
    pub const VFREC7: Self = Self::Instruction(Instruction::Estimate(EstimateOp::Vfrec7));
    pub const VFRSQRT7: Self = Self::Instruction(Instruction::Estimate(EstimateOp::Vfrsqrt7));
    pub const FRECPE: Self = Self::Instruction(Instruction::Estimate(EstimateOp::Frecpe));
    pub const FRSQRTE: Self = Self::Instruction(Instruction::Estimate(EstimateOp::Frsqrte));
    pub const FRECPS: Self = Self::Instruction(Instruction::Step(StepOp::Frecps));
    pub const FRSQRTS: Self = Self::Instruction(Instruction::Step(StepOp::Frsqrts));

    pub fn function(self) -> Option<Function> {
        if let Self::Function(function) = self { Some(function) } else { None }
    }

    pub fn transcendental(self) -> Option<Transcendental> {
        if let Self::Transcendental(function) = self { Some(function) } else { None }
    }

    /// Does `--abs-error` apply to it?
    pub fn may_err_absolutely(self) -> bool {
        self.transcendental().is_some_and(Transcendental::may_err_absolutely)
    }

    pub fn is_instruction(self) -> bool {
        matches!(self, Self::Instruction(_))
    }

    /// Whether it has two operands.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::DIV | Self::REM | Self::Instruction(Instruction::Step(_)))
    }

    /// Its code on the `op` port. An instruction is a unit of its own, and has no such port.
    pub fn code(self) -> u8 {
        match self {
            Self::Function(function) => function as u8,
            Self::Transcendental(function) => function as u8,
            Self::Instruction(_) => 0,
        }
    }

    /// The function that an estimate instruction approximates.
    pub fn estimated(self) -> Option<Self> {
        let Self::Instruction(Instruction::Estimate(op)) = self else { return None };
        Some(op.function().into())
    }
}

impl Function {
    pub fn is_binary(self) -> bool {
        Operation::from(self).is_binary()
    }
}

impl Transcendental {
    /// Whether it has a range reduction, so that one short table serves a wide format.
    pub fn is_elementary(self) -> bool {
        matches!(self, Exp2 | Exp | Log2 | Log | Sinpi | Cospi | Sin | Cos)
    }

    /// Whether `--abs-error` applies to it, as it does to the logarithms, sines and cosines.
    pub fn may_err_absolutely(self) -> bool {
        self.is_elementary() && !matches!(self, Exp2 | Exp)
    }
}

impl EstimateOp {
    pub fn function(self) -> Function {
        match self {
            Self::Vfrec7 | Self::Frecpe => Recip,
            Self::Vfrsqrt7 | Self::Frsqrte => Rsqrt,
        }
    }
}

impl From<Function> for Operation {
    fn from(function: Function) -> Self {
        Self::Function(function)
    }
}

impl std::fmt::Display for Function {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Operation::from(*self).fmt(f)
    }
}
