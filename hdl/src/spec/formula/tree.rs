//! Defines the syntax tree of a formula, and the names of its built-in functions.

use crate::spec::Decimal;
use Smooth::*;
use std::cmp::Ordering;

/// One `name = expression` of a formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub name: String,
    /// Its value in terms of the inputs alone. An earlier name is written out as a copy of its tree.
    pub tree: Tree,
    /// Whether it is a result port, which it is if no later statement uses it.
    pub is_result: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Tree {
    /// The input at this position in [`Formula::inputs`](super::Formula::inputs).
    Input(usize),
    Pi,
    Literal(Literal),
    Negation(Box<Tree>),
    Binary(Infix, Box<[Tree; 2]>),
    Call(Builtin, Box<Tree>),
    /// `if(p < q, r, s)`, with the operands in that order.
    If(Comparison, Box<[Tree; 4]>),
}

/// The comparison of an `if`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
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

/// An operator of two operands. Those from `min` on are written as calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infix {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
    /// `atan2(y, x)`, the angle of the point (x, y).
    Atan2,
    Hypot,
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
    Cbrt,
    Erfinv,
    Floor,
    Ceil,
    Trunc,
}

impl Literal {
    pub fn decimal(self) -> Decimal {
        Decimal { digits: self.digits.into(), exponent: self.exponent }
    }
}

impl Comparison {
    /// A symbol comes before any shorter one that it starts with.
    pub const SYMBOLS: [(&str, Self); 6] = [
        ("<=", Self::LessEqual),
        (">=", Self::GreaterEqual),
        ("==", Self::Equal),
        ("!=", Self::NotEqual),
        ("<", Self::Less),
        (">", Self::Greater),
    ];

    pub fn symbol(self) -> &'static str {
        name_in(&Self::SYMBOLS, self).expect("each comparison has a symbol")
    }

    /// Whether it holds of two numbers in this order. `None` means that one of them is a NaN.
    pub fn holds(self, order: Option<Ordering>) -> bool {
        order.map_or(self == Self::NotEqual, |order| match self {
            Self::Less => order.is_lt(),
            Self::LessEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterEqual => order.is_ge(),
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
        })
    }
}

/// The first name that a table gives to `value`.
fn name_in<T: PartialEq>(table: &[(&'static str, T)], value: T) -> Option<&'static str> {
    table.iter().find(|(_, known)| *known == value).map(|&(name, _)| name)
}

impl Infix {
    /// The operators that may be written as calls.
    pub const CALLS: [(&str, Self); 5] = [
        ("min", Self::Min),
        ("max", Self::Max),
        ("pow", Self::Power),
        ("atan2", Self::Atan2),
        ("hypot", Self::Hypot),
    ];

    pub fn call_name(self) -> Option<&'static str> {
        name_in(&Self::CALLS, self)
    }
}

impl Builtin {
    pub const NAMES: [(&str, Self); 37] = [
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
        ("cbrt", Self::Cbrt),
        ("erfinv", Self::Erfinv),
        ("floor", Self::Floor),
        ("ceil", Self::Ceil),
        ("trunc", Self::Trunc),
    ];

    pub fn name(self) -> &'static str {
        name_in(&Self::NAMES, self).expect("each function has a name")
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, builtin)| builtin)
    }
}

impl Tree {
    pub const ZERO: Self =
        Self::Literal(Literal { digits: 0, exponent: 0, nearest: 0.0, is_double: true });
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

    /// The operands of its root.
    pub fn operands(&self) -> &[Self] {
        match self {
            Self::Input(_) | Self::Pi | Self::Literal(_) => &[],
            Self::Negation(operand) | Self::Call(_, operand) => std::slice::from_ref(operand),
            Self::Binary(_, operands) => &**operands,
            Self::If(_, operands) => &**operands,
        }
    }

    /// The tree with the same root, and each of its operands changed.
    #[must_use]
    pub fn map_operands(&self, change: impl Fn(&Self) -> Self) -> Self {
        match self {
            Self::Input(_) | Self::Pi | Self::Literal(_) => self.clone(),
            Self::Negation(operand) => Self::Negation(Box::new(change(operand))),
            Self::Call(builtin, operand) => Self::Call(*builtin, Box::new(change(operand))),
            Self::Binary(operator, both) => {
                Self::Binary(*operator, Box::new(both.each_ref().map(change)))
            }
            Self::If(comparison, all) => {
                Self::If(*comparison, Box::new(all.each_ref().map(change)))
            }
        }
    }

    /// The tree with each input replaced by what `tree_at` gives for its position.
    #[must_use]
    pub fn with_inputs(&self, tree_at: &impl Fn(usize) -> Self) -> Self {
        match self {
            Self::Input(position) => tree_at(*position),
            _ => self.map_operands(|operand| operand.with_inputs(tree_at)),
        }
    }

    /// How many nodes it has.
    pub fn size(&self) -> usize {
        1 + self.operands().iter().map(Self::size).sum::<usize>()
    }

    /// How many operations lie on the longest path from its root.
    pub fn height(&self) -> usize {
        self.operands().iter().map(|operand| operand.height() + 1).fold(0, usize::max)
    }

    /// Whether it is made only of inputs, numbers, sums, products, whole powers and quotients by
    /// numbers.
    pub fn is_polynomial(&self) -> bool {
        let is_step = match self {
            Self::Input(_) | Self::Literal(_) | Self::Negation(_) => true,
            Self::Binary(Infix::Add | Infix::Subtract | Infix::Multiply, _) => true,
            Self::Binary(Infix::Divide, operands) => operands[1].is_constant(),
            Self::Binary(Infix::Power, operands) => {
                matches!(operands[1], Self::Literal(n) if n.is_double && n.nearest.fract() == 0.0)
            }
            _ => false,
        };
        is_step && self.operands().iter().all(Self::is_polynomial)
    }

    /// Whether `part` occurs in it.
    pub fn contains(&self, part: &Self) -> bool {
        self == part || self.operands().iter().any(|tree| tree.contains(part))
    }

    /// Whether the input at this position occurs in it.
    pub fn reads(&self, position: usize) -> bool {
        self.contains(&Self::Input(position))
    }

    /// Whether no input occurs in it.
    pub fn is_constant(&self) -> bool {
        !matches!(self, Self::Input(_)) && self.operands().iter().all(Self::is_constant)
    }

    /// Returns its two operands, if `infix` is at its root.
    pub fn operands_of(&self, infix: Infix) -> Option<Vec<&Self>> {
        let Self::Binary(root, operands) = self else { return None };
        (*root == infix).then(|| operands.iter().collect())
    }
}
