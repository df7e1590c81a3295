//! Lists the operations that a unit can compute. There are four kinds, which are built in
//! different ways: quotients and roots, other functions and formulas, processors' instructions, and
//! functions of a whole row.

use Function::*;
use Transcendental::*;

/// One value of `--op`. A function is defined by mathematics and an accuracy, whereas an
/// instruction is defined bit by bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Operation {
    Function(Function),
    Transcendental(Transcendental),
    Instruction(Instruction),
    Row(RowOp),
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

/// Any other function, or a formula. Each named one is short for a formula on the ports `a`, `b` and
/// `c`. The codes on the `op` port follow those of [`Function`].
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
    Add,
    Sub,
    Mul,
    Fma,
    Convert,
    Abs,
    Min,
    Max,
    Pow,
    Atan2,
    Hypot,
    Cbrt,
    Expm1,
    Log10,
    Log1p,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Asinh,
    Acosh,
    Atanh,
    Erf,
    Erfc,
    Erfinv,
    Relu,
    Softplus,
    Floor,
    Ceil,
    Trunc,
}

/// A function of a whole row of numbers, which gives a row of the same length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum RowOp {
    Softmax,
    RmsNorm,
    LayerNorm,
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
    pub const ADD: Self = Self::Transcendental(Add);
    pub const SUB: Self = Self::Transcendental(Sub);
    pub const MUL: Self = Self::Transcendental(Mul);
    pub const FMA: Self = Self::Transcendental(Fma);
    pub const CONVERT: Self = Self::Transcendental(Convert);
    pub const ABS: Self = Self::Transcendental(Abs);
    pub const MIN: Self = Self::Transcendental(Min);
    pub const MAX: Self = Self::Transcendental(Max);
    pub const POW: Self = Self::Transcendental(Pow);
    pub const ATAN2: Self = Self::Transcendental(Atan2);
    pub const HYPOT: Self = Self::Transcendental(Hypot);
    pub const CBRT: Self = Self::Transcendental(Cbrt);
    pub const EXPM1: Self = Self::Transcendental(Expm1);
    pub const LOG10: Self = Self::Transcendental(Log10);
    pub const LOG1P: Self = Self::Transcendental(Log1p);
    pub const TAN: Self = Self::Transcendental(Tan);
    pub const ASIN: Self = Self::Transcendental(Asin);
    pub const ACOS: Self = Self::Transcendental(Acos);
    pub const ATAN: Self = Self::Transcendental(Atan);
    pub const SINH: Self = Self::Transcendental(Sinh);
    pub const COSH: Self = Self::Transcendental(Cosh);
    pub const ASINH: Self = Self::Transcendental(Asinh);
    pub const ACOSH: Self = Self::Transcendental(Acosh);
    pub const ATANH: Self = Self::Transcendental(Atanh);
    pub const ERF: Self = Self::Transcendental(Erf);
    pub const ERFC: Self = Self::Transcendental(Erfc);
    pub const ERFINV: Self = Self::Transcendental(Erfinv);
    pub const RELU: Self = Self::Transcendental(Relu);
    pub const SOFTPLUS: Self = Self::Transcendental(Softplus);
    pub const FLOOR: Self = Self::Transcendental(Floor);
    pub const CEIL: Self = Self::Transcendental(Ceil);
    pub const TRUNC: Self = Self::Transcendental(Trunc);
    pub const SOFTMAX: Self = Self::Row(RowOp::Softmax);
    pub const RMSNORM: Self = Self::Row(RowOp::RmsNorm);
    pub const LAYERNORM: Self = Self::Row(RowOp::LayerNorm);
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

    pub fn instruction(self) -> Option<Instruction> {
        if let Self::Instruction(instruction) = self { Some(instruction) } else { None }
    }

    pub fn is_instruction(self) -> bool {
        self.instruction().is_some()
    }

    /// How many operands it has. A formula has as many as its text says, which is not counted here.
    #[inline]
    pub fn operand_count(self) -> usize {
        match self {
            Self::FMA => 3,
            Self::Transcendental(Add | Sub | Mul | Min | Max | Pow | Atan2 | Hypot) => 2,
            _ => 1 + usize::from(self.is_binary()),
        }
    }

    /// Whether its results are correctly rounded unless `--accuracy` says otherwise.
    pub fn is_correct_by_default(self) -> bool {
        match self {
            Self::Function(_) | Self::Instruction(_) => true,
            Self::Transcendental(function) => matches!(function, Add | Sub | Mul | Fma | Convert),
            Self::Row(_) => false,
        }
    }

    /// Whether it is a quotient, a remainder or a step, whose second operand counts as a divisor.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::DIV | Self::REM | Self::Instruction(Instruction::Step(_)))
    }

    /// Its code on the `op` port. An estimate has the code of the function that it estimates. A Newton
    /// step or a row's function is a unit of its own, and has no such port.
    pub fn code(self) -> u8 {
        match self {
            Self::Function(function) => function as u8,
            Self::Transcendental(function) => function as u8,
            Self::Instruction(Instruction::Estimate(op)) => op.function() as u8,
            Self::Instruction(Instruction::Step(_)) | Self::Row(_) => 0,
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
