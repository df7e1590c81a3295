//! What a unit can compute.

/// A function is defined by mathematics and an accuracy; an instruction is defined bit by bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Operation {
    Function(Function),
    Instruction(Instruction),
}

/// The discriminants are the codes on the `op` port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Function {
    Div,
    Sqrt,
    Recip,
    Rsqrt,
    Rem,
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
    pub const VFREC7: Self = Self::Instruction(Instruction::Estimate(EstimateOp::Vfrec7));
    pub const VFRSQRT7: Self = Self::Instruction(Instruction::Estimate(EstimateOp::Vfrsqrt7));
    pub const FRECPE: Self = Self::Instruction(Instruction::Estimate(EstimateOp::Frecpe));
    pub const FRSQRTE: Self = Self::Instruction(Instruction::Estimate(EstimateOp::Frsqrte));
    pub const FRECPS: Self = Self::Instruction(Instruction::Step(StepOp::Frecps));
    pub const FRSQRTS: Self = Self::Instruction(Instruction::Step(StepOp::Frsqrts));

    pub fn function(self) -> Option<Function> {
        match self {
            Self::Function(function) => Some(function),
            Self::Instruction(_) => None,
        }
    }

    pub fn is_instruction(self) -> bool {
        self.function().is_none()
    }

    pub fn is_binary(self) -> bool {
        match self {
            Self::Function(function) => function.is_binary(),
            Self::Instruction(Instruction::Estimate(_)) => false,
            Self::Instruction(Instruction::Step(_)) => true,
        }
    }

    /// Its code on the `op` port. An instruction is a unit of its own, and has no such port.
    pub fn code(self) -> u8 {
        self.function().map_or(0, |function| function as u8)
    }

    /// The function that an estimate instruction approximates.
    pub fn estimated(self) -> Option<Self> {
        match self {
            Self::Instruction(Instruction::Estimate(op)) => Some(op.function().into()),
            Self::Function(_) | Self::Instruction(Instruction::Step(_)) => None,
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
