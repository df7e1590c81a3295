//! Evaluates a formula's syntax tree, one node at a time, in exact or interval arithmetic.
//!
//! Each function of the language is either a primitive, which `primitive.rs` computes directly, or
//! a short formula in simpler functions that is evaluated in turn. Those formulas are chosen to
//! avoid cancellation, which would widen the intervals.

use super::number::Intermediate;
use super::power::power;
use super::primitive::{Primitive, exp, log};
use dashu_int::ops::{Abs, UnsignedAbs};
use dashu_ratio::RBig;
use quorad_hdl::Formula;
use quorad_hdl::syntax::Builtin::{self, Gelu, Relu, Rsqrt, Sigmoid, Silu, Sqrt, Tan};
use quorad_hdl::syntax::{Infix, Smooth, Tree};
use std::sync::LazyLock;

/// Evaluates the text of a formula in `x`. The text is parsed only once.
macro_rules! formula {
    ($text:literal, $x:expr) => {{
        static FORMULA: LazyLock<Formula> = LazyLock::new(|| $text.parse().expect("it is valid"));
        evaluate(FORMULA.tree(), std::slice::from_ref($x))
    }};
}

/// Returns the value of `tree` at `inputs`. Returns `None` if an interval is too wide to decide a
/// step, such as the sign of a divisor.
pub fn evaluate(tree: &Tree, inputs: &[Intermediate]) -> Option<Intermediate> {
    // Constants take their precision from this input. Every formula has one.
    let x = &inputs[0];
    match tree {
        Tree::Input(position) => Some(inputs[*position].clone()),
        Tree::If(..) => None,
        Tree::Pi => Some(x.pi()),
        Tree::Literal(literal) => {
            let tens = RBig::from(10).pow(literal.exponent as isize);
            Some(x.rational(tens * RBig::from(literal.digits)))
        }
        Tree::Negation(inner) => Some(evaluate(inner, inputs)?.negated()),
        Tree::Binary(operator, operands) => {
            let (a, are_same) = (evaluate(&operands[0], inputs)?, operands[0] == operands[1]);
            let is_finite = matches!(a, Intermediate::Finite(_));
            let b = if are_same { a.clone() } else { evaluate(&operands[1], inputs)? };
            match operator {
                // x - x and x / x are exactly 0 and 1, which interval arithmetic would not show.
                Infix::Subtract if are_same && is_finite => Some(x.whole(0)),
                Infix::Divide if are_same && is_finite => a.is_negative().map(|_| x.whole(1)),
                Infix::Add => Some(a.plus(&b)),
                Infix::Subtract => Some(a.plus(&b.negated())),
                Infix::Multiply => a.times(&b),
                Infix::Divide => a.over(&b),
                Infix::Atan2 | Infix::Hypot => None,
                Infix::Power => power(&a, &b),
                Infix::Max => Some(a.max(&b)),
                Infix::Min => Some(a.negated().max(&b.negated()).negated()),
            }
        }
        Tree::Call(builtin, argument) => {
            // For u > 1, log(1 + e^u) is evaluated as softplus(u) = u + log1p(e^-u). This avoids
            // e^u, which has no narrow interval when u is huge.
            if let Some(exponent) = softplus_argument(*builtin, argument) {
                let exponent = evaluate(exponent, inputs)?;
                if exponent.is_negative() == Some(false) && exponent.is_beyond_one() {
                    return smooth(Smooth::Softplus, &exponent);
                }
            }
            call(*builtin, &evaluate(argument, inputs)?)
        }
    }
}

/// Finds u, if the call is log(1 + e^u) in any spelling.
fn softplus_argument(builtin: Builtin, argument: &Tree) -> Option<&Tree> {
    let power = match (builtin, argument) {
        (Builtin::Smooth(Smooth::Log1p), _) => argument,
        (Builtin::Smooth(Smooth::Log), Tree::Binary(Infix::Add, terms)) => match &**terms {
            [one, power] | [power, one] if *one == Tree::ONE => power,
            _ => return None,
        },
        _ => return None,
    };
    match power {
        Tree::Call(Builtin::Smooth(Smooth::Exp), exponent) => Some(exponent),
        Tree::Binary(Infix::Power, pair) if pair[0] == Tree::e() => Some(&pair[1]),
        _ => None,
    }
}

/// Returns the value of a built-in function at `x`, or `None` if the precision is too low.
fn call(builtin: Builtin, x: &Intermediate) -> Option<Intermediate> {
    match (builtin, x) {
        _ if x.is_nan() => Some(x.clone()),
        (Builtin::Smooth(function), _) => smooth(function, x),
        (Builtin::Abs, _) => formula!("max(x, -x)", x),
        (Relu, _) => formula!("max(x, 0)", x),
        (Sqrt, Intermediate::Special(special, _)) => Some(x.special(special.sqrt())),
        (Sqrt, _) => formula!("x^0.5", x),
        (Rsqrt, _) => formula!("1 / sqrt(x)", x),
        (Tan, _) => formula!("sin(x) / cos(x)", x),
        (Sigmoid, _) => formula!("1 / (1 + exp(-x))", x),
        (Silu | Gelu, Intermediate::Special(f64::NEG_INFINITY, _)) => Some(x.special(-0.0)),
        (Silu, _) => formula!("x * sigmoid(x)", x),
        (Gelu, _) => formula!("x * erfc(-x / sqrt(2)) / 2", x),
        _ => None,
    }
}

/// Returns the value of a transcendental function at `x`, by rewriting it in terms of primitives.
fn smooth(function: Smooth, x: &Intermediate) -> Option<Intermediate> {
    use Smooth::*;
    let (low, high) = x.doubles();
    // Several functions use another form for |x| > 1, which keeps a limit such as tanh's 1 exact
    // and puts only the small difference from it in an interval.
    let (is_far, is_negative) = (x.is_beyond_one(), x.is_negative() == Some(true));
    match function {
        Atan | Tanh | Asinh | Erf if is_negative => Some(smooth(function, &x.negated())?.negated()),
        Exp => exp(x),
        Exp2 => formula!("2^x", x),
        Expm1 if is_far => formula!("exp(x) - 1", x),
        Expm1 => Primitive::Expm1.of(x),
        Log => log(x),
        Log1p if low > -0.5 && high < 1.0 => Primitive::Log1p.of(x),
        Log1p => formula!("log(1 + x)", x),
        Log2 => whole_logarithm(x, 2).or_else(|| formula!("log(x) / log(2)", x)),
        Log10 => whole_logarithm(x, 10).or_else(|| formula!("log(x) / log(10)", x)),
        Softplus if is_far && !is_negative => formula!("x + log1p(exp(-x))", x),
        Softplus => formula!("log1p(exp(x))", x),
        Sin => match x.as_half_turns() {
            Some(half_turns) => sine_of_half_turns(half_turns, x),
            None => Primitive::Sin.of(x),
        },
        Cos if x.as_half_turns().is_some() => formula!("sin(abs(x) + pi/2)", x),
        Cos => formula!("1 - 2*sin(x/2)^2", x),
        Sinpi => formula!("sin(pi*x)", x),
        Cospi => formula!("cos(pi*x)", x),
        Asin => formula!("atan(x / sqrt((1 - x) * (1 + x)))", x),
        Acos => formula!("2*atan(sqrt((1 - x) / (1 + x)))", x),
        Atan if x.as_rational().is_some_and(RBig::is_one) => formula!("pi/4", x),
        Atan if is_far => formula!("pi/2 - atan(1/x)", x),
        Atan => Primitive::Atan.of(x),
        Sinh => formula!("(expm1(x) - expm1(-x)) / 2", x),
        Cosh => formula!("1 + 2*sinh(x/2)^2", x),
        Tanh if is_far => formula!("1 - 2 / (exp(2*x) + 1)", x),
        Tanh => formula!("expm1(2*x) / (expm1(2*x) + 2)", x),
        Asinh if is_far => formula!("log(x + sqrt(x^2 + 1))", x),
        Asinh => formula!("log1p(x + x^2 / (1 + sqrt(1 + x^2)))", x),
        Acosh => formula!("log1p(x - 1 + sqrt(x - 1) * sqrt(x + 1))", x),
        Atanh => formula!("(log1p(x) - log1p(-x)) / 2", x),
        Erf if is_far => formula!("1 - erfc(x)", x),
        Erf => Primitive::Erf.of(x),
        Erfc if !is_far => formula!("1 - erf(x)", x),
        Erfc if is_negative => formula!("2 - erfc(-x)", x),
        Erfc => Primitive::Erfc.of(x),
    }
}

/// Returns n if x is `base^n`.
fn whole_logarithm(x: &Intermediate, base: u8) -> Option<Intermediate> {
    let number = x.as_rational()?;
    let n = match number.is_int() {
        true => number.numerator().unsigned_abs().ilog(&base.into()) as isize,
        false => -(number.denominator().ilog(&base.into()) as isize),
    };
    (RBig::from(base).pow(n) == *number).then(|| x.whole(n))
}

/// Returns sin(π · half_turns). The angle is first moved, exactly, to within a quarter turn of
/// zero.
fn sine_of_half_turns(half_turns: &RBig, x: &Intermediate) -> Option<Intermediate> {
    let nearest = half_turns.round();
    let offset = half_turns - RBig::from(nearest.clone());
    // Each half turn negates the sine. A zero takes the sign of the angle, as in IEEE 754's sinPi.
    let is_negative = match offset.is_zero() {
        true => *half_turns < RBig::ZERO,
        false => (offset < RBig::ZERO) != (nearest % 2 != 0),
    };
    // The reduced angle is `twelfths` · π/12. sin(π/6) is exactly 1/2. Above π/4 the sine is
    // computed as 1 minus a small term, which makes sin(π/2) exactly 1.
    let twelfths = offset.clone().abs() * RBig::from(12);
    let angle = x.pi().times(&x.rational(offset.abs()))?;
    let magnitude = match twelfths {
        _ if twelfths == RBig::from(2) => formula!("0.5", x),
        _ if twelfths > RBig::from(3) => formula!("1 - 2*sin(pi/4 - x/2)^2", &angle),
        _ => Primitive::Sin.of(&angle),
    }?;
    Some(if is_negative { magnitude.negated() } else { magnitude })
}
