//! Defines the syntax tree of a formula, and the names of its built-in functions.

use crate::spec::{Choice, Operation};
use Smooth::*;

#[derive(Clone, Debug, PartialEq)]
pub enum Tree {
    /// The input at this position in [`Formula::inputs`](super::Formula::inputs).
    Input(usize),
    Pi,
    Literal(Literal),
    Negation(Box<Tree>),
    Binary(Infix, Box<[Tree; 2]>),
    Call(Builtin, Box<Tree>),
}

/// The decimal number `digits · 10^exponent`. `nearest` is the nearest double, and `is_double` says
/// that the two are equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Literal {
    pub digits: u128,
    pub exponent: i32,
    pub nearest: f64,
    pub is_double: bool,
}

/// An operator of two operands. `min` and `max` are among them, though they are written as calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infix {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

/// A transcendental function of one argument that the evaluator computes directly. It composes the
/// other built-in functions from these and from arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Smooth {
    Exp,
    Exp2,
    Expm1,
    Log,
    Log2,
    Log10,
    Log1p,
    Softplus,
    Sin,
    Cos,
    Sinpi,
    Cospi,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
    Erf,
    Erfc,
}

/// A function of one argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Smooth(Smooth),
    Abs,
    Sqrt,
    Rsqrt,
    Tan,
    Relu,
    Sigmoid,
    Silu,
    Gelu,
}

impl Builtin {
    pub const NAMES: [(&str, Self); 32] = [
        ("abs", Self::Abs),
        ("sqrt", Self::Sqrt),
        ("rsqrt", Self::Rsqrt),
        ("exp", Self::Smooth(Exp)),
        ("exp2", Self::Smooth(Exp2)),
        ("expm1", Self::Smooth(Expm1)),
        ("log", Self::Smooth(Log)),
        ("ln", Self::Smooth(Log)),
        ("log2", Self::Smooth(Log2)),
        ("log10", Self::Smooth(Log10)),
        ("log1p", Self::Smooth(Log1p)),
        ("sin", Self::Smooth(Sin)),
        ("cos", Self::Smooth(Cos)),
        ("tan", Self::Tan),
        ("sinpi", Self::Smooth(Sinpi)),
        ("cospi", Self::Smooth(Cospi)),
        ("asin", Self::Smooth(Asin)),
        ("acos", Self::Smooth(Acos)),
        ("atan", Self::Smooth(Atan)),
        ("sinh", Self::Smooth(Sinh)),
        ("cosh", Self::Smooth(Cosh)),
        ("tanh", Self::Smooth(Tanh)),
        ("asinh", Self::Smooth(Asinh)),
        ("acosh", Self::Smooth(Acosh)),
        ("atanh", Self::Smooth(Atanh)),
        ("erf", Self::Smooth(Erf)),
        ("erfc", Self::Smooth(Erfc)),
        ("relu", Self::Relu),
        ("sigmoid", Self::Sigmoid),
        ("silu", Self::Silu),
        ("gelu", Self::Gelu),
        ("softplus", Self::Smooth(Softplus)),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, builtin)| builtin)
    }
}

impl Tree {
    pub const ONE: Self =
        Self::Literal(Literal { digits: 1, exponent: 0, nearest: 1.0, is_double: true });

    /// Euler's number, as `exp(1)`.
    pub fn e() -> Self {
        Self::smooth(Exp, Self::ONE)
    }

    pub fn binary(operator: Infix, a: Self, b: Self) -> Self {
        Self::Binary(operator, Box::new([a, b]))
    }

    pub fn smooth(function: Smooth, argument: Self) -> Self {
        Self::Call(Builtin::Smooth(function), Box::new(argument))
    }

    /// Returns its two operands, if `infix` is at its root.
    pub fn operands_of(&self, infix: Infix) -> Option<Vec<&Self>> {
        let Self::Binary(root, operands) = self else { return None };
        (*root == infix).then(|| operands.iter().collect())
    }

    /// Returns its one operand, if it is a call of `function`.
    pub fn argument_of(&self, function: Builtin) -> Option<Vec<&Self>> {
        let Self::Call(root, argument) = self else { return None };
        (*root == function).then(|| vec![&**argument])
    }

    /// Returns the formula of a named function of one operand, or `None` for any other operation.
    /// An operation such as `--op tanh` is the built-in function of the same name.
    pub fn of(op: Operation) -> Option<Self> {
        if op == Operation::RECIP {
            return Some(Self::binary(Infix::Divide, Self::ONE, Self::Input(0)));
        }
        Some(Self::Call(Builtin::named(op.name())?, Box::new(Self::Input(0))))
    }
}
