//! Evaluates a formula in the host's doubles, with no bound on the error. That is quick, and close
//! enough to search for test operands. No result is ever judged by it.

use super::error_function::erfinv_in_doubles;
use super::evaluate::holds;
use quorad_hdl::syntax::{Builtin, Infix, Smooth, Tree};
use std::f64::consts::{PI, SQRT_2};

/// Returns about the value of `tree` at `inputs`.
pub fn roughly(tree: &Tree, inputs: &[f64]) -> f64 {
    let value = |tree| roughly(tree, inputs);
    match tree {
        Tree::Input(position) => inputs[*position],
        Tree::Pi => PI,
        Tree::Literal(literal) => literal.nearest,
        Tree::Negation(inner) => -value(inner),
        Tree::Call(builtin, argument) => call(*builtin, value(argument)),
        Tree::Binary(operator, pair) => {
            let (a, b) = (value(&pair[0]), value(&pair[1]));
            match operator {
                Infix::Add => a + b,
                Infix::Subtract => a - b,
                Infix::Multiply => a * b,
                Infix::Divide => a / b,
                Infix::Power => libm::pow(a, b),
                Infix::Min => a.min(b),
                Infix::Max => a.max(b),
                Infix::Atan2 => libm::atan2(a, b),
                Infix::Hypot => libm::hypot(a, b),
            }
        }
        Tree::If(comparison, parts) => {
            let order = value(&parts[0]).partial_cmp(&value(&parts[1]));
            value(&parts[if holds(*comparison, order) { 2 } else { 3 }])
        }
    }
}

fn call(builtin: Builtin, x: f64) -> f64 {
    match builtin {
        Builtin::Smooth(function) => smooth(function, x),
        Builtin::Abs => x.abs(),
        Builtin::Sqrt => x.sqrt(),
        Builtin::Rsqrt => x.sqrt().recip(),
        Builtin::Cbrt => libm::cbrt(x),
        Builtin::Tan => libm::tan(x),
        Builtin::Relu => x.max(0.0),
        Builtin::Sigmoid => 1.0 / (1.0 + libm::exp(-x)),
        Builtin::Silu => x / (1.0 + libm::exp(-x)),
        Builtin::Gelu => x * libm::erfc(-x / SQRT_2) / 2.0,
        Builtin::Erfinv => erfinv_in_doubles(x),
        Builtin::Floor => x.floor(),
        Builtin::Ceil => x.ceil(),
        Builtin::Trunc => x.trunc(),
    }
}

fn smooth(function: Smooth, x: f64) -> f64 {
    match function {
        Smooth::Exp => libm::exp(x),
        Smooth::Exp2 => libm::exp2(x),
        Smooth::Expm1 => libm::expm1(x),
        Smooth::Log => libm::log(x),
        Smooth::Log2 => libm::log2(x),
        Smooth::Log10 => libm::log10(x),
        Smooth::Log1p => libm::log1p(x),
        Smooth::Softplus => x.max(0.0) + libm::log1p(libm::exp(-x.abs())),
        Smooth::Sin => libm::sin(x),
        Smooth::Cos => libm::cos(x),
        Smooth::Sinpi => libm::sin(PI * (x % 2.0)),
        Smooth::Cospi => libm::cos(PI * (x % 2.0)),
        Smooth::Asin => libm::asin(x),
        Smooth::Acos => libm::acos(x),
        Smooth::Atan => libm::atan(x),
        Smooth::Sinh => libm::sinh(x),
        Smooth::Cosh => libm::cosh(x),
        Smooth::Tanh => libm::tanh(x),
        Smooth::Asinh => libm::asinh(x),
        Smooth::Acosh => libm::acosh(x),
        Smooth::Atanh => libm::atanh(x),
        Smooth::Erf => libm::erf(x),
        Smooth::Erfc => libm::erfc(x),
    }
}
