//! What a unit can compute.

/// A function is defined by mathematics and an accuracy; an instruction is defined bit by bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Operation {
    Function(Function),
    Transcendental(Transcendental),
    Instruction(Instruction),
}

/// A quotient or a root, which a remainder can round. The discriminants are the codes on the `op` port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Function {
    Div,
    Sqrt,
    Recip,
    Rsqrt,
    Rem,
}

/// A function of one operand that only a table can give. The codes go on from [`Function`]'s.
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
    /// That of `--function`.
    Formula,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Instruction {
    Estimate(EstimateOp),
    Step(StepOp),
}

/// A processor's first estimate of an inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum EstimateOp {
    Vfrec7,
    Vfrsqrt7,
    Frecpe,
    Frsqrte,
}

/// The factor of one Newton-Raphson step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum StepOp {
    Frecps,
    Frsqrts,
}

impl Operation {
    pub const DIV: Self = Self::Function(Function::Div);
    pub const SQRT: Self = Self::Function(Function::Sqrt);
    pub const RECIP: Self = Self::Function(Function::Recip);
    pub const RSQRT: Self = Self::Function(Function::Rsqrt);
    pub const REM: Self = Self::Function(Function::Rem);
    pub const EXP2: Self = Self::Transcendental(Transcendental::Exp2);
    pub const EXP: Self = Self::Transcendental(Transcendental::Exp);
    pub const LOG2: Self = Self::Transcendental(Transcendental::Log2);
    pub const LOG: Self = Self::Transcendental(Transcendental::Log);
    pub const SINPI: Self = Self::Transcendental(Transcendental::Sinpi);
    pub const COSPI: Self = Self::Transcendental(Transcendental::Cospi);
    pub const SIN: Self = Self::Transcendental(Transcendental::Sin);
    pub const COS: Self = Self::Transcendental(Transcendental::Cos);
    pub const TANH: Self = Self::Transcendental(Transcendental::Tanh);
    pub const SIGMOID: Self = Self::Transcendental(Transcendental::Sigmoid);
    pub const SILU: Self = Self::Transcendental(Transcendental::Silu);
    pub const GELU: Self = Self::Transcendental(Transcendental::Gelu);
    pub const FORMULA: Self = Self::Transcendental(Transcendental::Formula);
    pub const VFREC7: Self = Self::Instruction(Instruction::Estimate(EstimateOp::Vfrec7));
    pub const VFRSQRT7: Self = Self::Instruction(Instruction::Estimate(EstimateOp::Vfrsqrt7));
    pub const FRECPE: Self = Self::Instruction(Instruction::Estimate(EstimateOp::Frecpe));
    pub const FRSQRTE: Self = Self::Instruction(Instruction::Estimate(EstimateOp::Frsqrte));
    pub const FRECPS: Self = Self::Instruction(Instruction::Step(StepOp::Frecps));
    pub const FRSQRTS: Self = Self::Instruction(Instruction::Step(StepOp::Frsqrts));

    pub fn function(self) -> Option<Function> {
        match self {
            Self::Function(function) => Some(function),
            Self::Transcendental(_) | Self::Instruction(_) => None,
        }
    }

    pub fn transcendental(self) -> Option<Transcendental> {
        match self {
            Self::Transcendental(function) => Some(function),
            Self::Function(_) | Self::Instruction(_) => None,
        }
    }

    /// Does `--abs-error` apply to it?
    pub fn may_err_absolutely(self) -> bool {
        self.transcendental().is_some_and(Transcendental::may_err_absolutely)
    }

    pub fn is_instruction(self) -> bool {
        matches!(self, Self::Instruction(_))
    }

    pub fn is_binary(self) -> bool {
        match self {
            Self::Function(function) => function.is_binary(),
            Self::Transcendental(_) | Self::Instruction(Instruction::Estimate(_)) => false,
            Self::Instruction(Instruction::Step(_)) => true,
        }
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
        match self {
            Self::Instruction(Instruction::Estimate(op)) => Some(op.function().into()),
            Self::Function(_)
            | Self::Transcendental(_)
            | Self::Instruction(Instruction::Step(_)) => None,
        }
    }
}

impl Function {
    pub fn is_binary(self) -> bool {
        match self {
            Self::Div | Self::Rem => true,
            Self::Sqrt | Self::Recip | Self::Rsqrt => false,
        }
    }
}

impl Transcendental {
    /// Has it a range reduction, so that one short table serves a wide format?
    pub fn is_elementary(self) -> bool {
        match self {
            Self::Exp2 | Self::Exp | Self::Log2 | Self::Log => true,
            Self::Sinpi | Self::Cospi | Self::Sin | Self::Cos => true,
            Self::Tanh | Self::Sigmoid | Self::Silu | Self::Gelu | Self::Formula => false,
        }
    }

    /// Does `--abs-error` apply to it?
    pub fn may_err_absolutely(self) -> bool {
        self.is_elementary() && !matches!(self, Self::Exp2 | Self::Exp)
    }
}

impl EstimateOp {
    pub fn function(self) -> Function {
        match self {
            Self::Vfrec7 | Self::Frecpe => Function::Recip,
            Self::Vfrsqrt7 | Self::Frsqrte => Function::Rsqrt,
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
