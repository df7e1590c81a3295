//! Evaluates a formula's syntax tree, one node at a time, in exact or interval arithmetic.
//!
//! Each function of the language is either a primitive, which `primitive.rs` computes directly, or
//! a short formula in simpler functions that is evaluated in turn. Those formulas are chosen to
//! avoid cancellation, which would widen the intervals.

use super::extended::WithTail;
use super::number::Intermediate;
use super::primitive::Primitive;
use dashu_int::ops::{Abs, UnsignedAbs};
use dashu_ratio::RBig;
use quorad_hdl::Formula;
use quorad_hdl::syntax::{Builtin, Comparison, Infix, Smooth, Tree};
use std::cmp::Ordering;
use std::sync::LazyLock;

/// Above this operand, four steps of its continued fraction give erfc to a relative 2^-140.
const STEEP_ERFC: (f64, isize) = (32768.0, -140);

/// Evaluates the text of a formula, whose inputs take the values in the order in which they first
/// appear. The text is parsed only once.
macro_rules! formula {
    ($text:literal, $($input:expr),+) => {{
        static FORMULA: LazyLock<Formula> = LazyLock::new(|| $text.parse().expect("it is valid"));
        evaluate(FORMULA.tree(), &[$(WithTail::clone($input)),+])
    }};
}

/// Returns the value of `tree` at `inputs`. Returns `None` if an interval is too wide to decide a
/// step, such as the sign of a divisor.
pub fn evaluate(tree: &Tree, inputs: &[WithTail]) -> Option<WithTail> {
    // Constants take their precision from this input. Every formula has one.
    let x = &inputs[0].value;
    // This evaluates two trees, and also says whether they are the same one.
    let pair = |a: &Tree, b: &Tree| {
        let (first, are_same) = (evaluate(a, inputs)?, a == b);
        let second = if are_same { first.clone() } else { evaluate(b, inputs)? };
        Some((first, second, are_same))
    };
    match tree {
        Tree::Input(position) => Some(inputs[*position].clone()),
        Tree::Pi => Some(x.pi().into()),
        Tree::Literal(literal) => {
            let tens = RBig::from(10).pow(literal.exponent as isize);
            Some(x.rational(tens * RBig::from(literal.digits)).into())
        }
        Tree::Negation(inner) => Some(evaluate(inner, inputs)?.negated()),
        Tree::Call(builtin, argument) => call(*builtin, &evaluate(argument, inputs)?),
        Tree::Binary(operator, operands) => {
            let (a, b, are_same) = pair(&operands[0], &operands[1])?;
            let cancels = are_same && !a.value.is_special();
            match operator {
                // x - x and x / x are exactly 0 and 1, which interval arithmetic would not show.
                Infix::Subtract if cancels => Some(x.whole(0).into()),
                Infix::Divide if cancels => a.value.is_negative().map(|_| x.whole(1).into()),
                Infix::Add => Some(a.plus(&b)),
                Infix::Subtract => Some(a.plus(&b.negated())),
                Infix::Multiply => a.times(&b),
                Infix::Divide => a.over(&b),
                Infix::Power => a.power(&b),
                Infix::Max => Some(a.max(&b)),
                Infix::Min => Some(a.negated().max(&b.negated()).negated()),
                Infix::Atan2 => atan2(&a, &b),
                Infix::Hypot if a.value.is_infinite() || b.value.is_infinite() => {
                    Some(x.special(f64::INFINITY).into())
                }
                Infix::Hypot => formula!("sqrt(p^2 + q^2)", &a, &b),
            }
        }
        Tree::If(comparison, parts) => {
            let order = match pair(&parts[0], &parts[1])? {
                (p, q, _) if p.value.is_nan() || q.value.is_nan() => None,
                (_, _, true) => Some(Ordering::Equal),
                (p, q, false) => Some(p.compare(&q)?),
            };
            evaluate(&parts[if holds(*comparison, order) { 2 } else { 3 }], inputs)
        }
    }
}

/// Whether a comparison is true of two numbers in this order. A NaN has no order.
pub fn holds(comparison: Comparison, order: Option<Ordering>) -> bool {
    match comparison {
        Comparison::Less => order.is_some_and(Ordering::is_lt),
        Comparison::LessEqual => order.is_some_and(Ordering::is_le),
        Comparison::Greater => order.is_some_and(Ordering::is_gt),
        Comparison::GreaterEqual => order.is_some_and(Ordering::is_ge),
        Comparison::Equal => order.is_some_and(Ordering::is_eq),
        Comparison::NotEqual => order.is_none_or(Ordering::is_ne),
    }
}

/// Returns the angle of the point (x, y), with IEEE 754's special cases.
fn atan2(y: &WithTail, x: &WithTail) -> Option<WithTail> {
    match (y.value.is_negative(), x.value.is_negative()) {
        _ if x.value.is_nan() || y.value.is_nan() => Some(x.value.special(f64::NAN).into()),
        (Some(true), _) => Some(atan2(&y.negated(), x)?.negated()),
        (Some(false), Some(true)) => formula!("pi - x", &atan2(y, &x.negated())?),
        (Some(false), None) if !y.value.is_zero() => formula!("pi/2 - atan(p/q)", x, y),
        (_, Some(false)) if y.value.is_zero() => Some(y.clone()),
        (_, Some(false)) if y.value.is_infinite() && x.value.is_infinite() => formula!("pi/4", x),
        (_, Some(false)) => formula!("atan(p/q)", y, x),
        _ => None,
    }
}

/// Returns the value of a built-in function at `x`, or `None` if the precision is too low.
fn call(builtin: Builtin, x: &WithTail) -> Option<WithTail> {
    use Builtin::*;
    let value = &x.value;
    match (builtin, value) {
        _ if value.is_nan() => Some(x.clone()),
        (Smooth(function), _) => smooth(function, x),
        (Cbrt | Erfinv | Trunc, _) if value.is_negative() == Some(true) => {
            Some(call(builtin, &x.negated())?.negated())
        }
        (Abs, _) => formula!("max(x, -x)", x),
        (Relu, _) => formula!("max(x, 0)", x),
        (Sqrt, Intermediate::Special(special, _)) => Some(value.special(special.sqrt()).into()),
        (Sqrt, _) => formula!("x^0.5", x),
        (Rsqrt, _) => formula!("1 / sqrt(x)", x),
        (Cbrt, _) => formula!("x^(1/3)", x),
        (Tan, _) => formula!("sin(x) / cos(x)", x),
        (Sigmoid, _) => formula!("1 / (1 + exp(-x))", x),
        (Silu | Gelu, Intermediate::Special(f64::NEG_INFINITY, _)) => {
            Some(value.special(-0.0).into())
        }
        (Silu, _) => formula!("x * sigmoid(x)", x),
        (Gelu, _) => formula!("x * erfc(-x / sqrt(2)) / 2", x),
        (Floor | Trunc, _) => value.floor().map(WithTail::from),
        (Ceil, _) => formula!("-floor(-x)", x),
        (Erfinv, _) if !value.is_beyond(0.5) => Primitive::Erfinv.of(value).map(WithTail::from),
        // Near 1, only the distance from 1 has the relative accuracy that the result needs.
        (Erfinv, _) => match value.whole(1).minus(value) {
            distance if distance.is_negative()? => Some(value.special(f64::NAN).into()),
            distance => Primitive::Erfcinv.of(&distance).map(WithTail::from),
        },
    }
}

/// Returns the value of a transcendental function at `x`, by rewriting it in terms of primitives.
fn smooth(function: Smooth, x: &WithTail) -> Option<WithTail> {
    use Smooth::*;
    if matches!(function, Expm1 | Log1p | Sin | Atan)
        && let Some(tail) = x.nearly_itself()
    {
        return Some(tail);
    }
    let (value, (low, high)) = (&x.value, x.value.doubles());
    let primitive = |primitive: Primitive| primitive.of(value).map(WithTail::from);
    // Several functions use another form for |x| > 1, which keeps a limit such as tanh's 1 exact
    // and puts only the small difference from it in an interval.
    let (is_far, is_negative) = (value.is_beyond(1.0), value.is_negative() == Some(true));
    match function {
        Atan | Tanh | Asinh | Erf if is_negative => Some(smooth(function, &x.negated())?.negated()),
        Exp => x.exp(),
        Exp2 => formula!("2^x", x),
        Expm1 if is_far => formula!("exp(x) - 1", x),
        Expm1 => primitive(Primitive::Expm1),
        Log => x.log(),
        Log1p if low > -0.5 && high < 1.0 => primitive(Primitive::Log1p),
        Log1p => formula!("log(1 + x)", x),
        Log2 => whole_logarithm(value, 2).or_else(|| formula!("log(x) / log(2)", x)),
        Log10 => whole_logarithm(value, 10).or_else(|| formula!("log(x) / log(10)", x)),
        Softplus if is_far && !is_negative => formula!("x + log1p(exp(-x))", x),
        Softplus => formula!("log1p(exp(x))", x),
        Sin => match value.as_half_turns() {
            Some(half_turns) => sine_of_half_turns(half_turns, x),
            None => primitive(Primitive::Sin),
        },
        Cos if value.as_half_turns().is_some() => formula!("sin(abs(x) + pi/2)", x),
        Cos => formula!("1 - 2*sin(x/2)^2", x),
        Sinpi => formula!("sin(pi*x)", x),
        Cospi => formula!("cos(pi*x)", x),
        Asin => formula!("atan(x / sqrt((1 - x) * (1 + x)))", x),
        Acos => formula!("2*atan(sqrt((1 - x) / (1 + x)))", x),
        Atan if value.as_rational().is_some_and(RBig::is_one) => formula!("pi/4", x),
        Atan if is_far => formula!("pi/2 - atan(1/x)", x),
        Atan => primitive(Primitive::Atan),
        Sinh => formula!("(expm1(x) - expm1(-x)) / 2", x),
        Cosh => formula!("1 + 2*sinh(x/2)^2", x),
        Tanh if is_far => formula!("1 - 2 / (exp(2*x) + 1)", x),
        Tanh => formula!("expm1(2*x) / (expm1(2*x) + 2)", x),
        Asinh if is_far => formula!("log(x + sqrt(x^2 + 1))", x),
        Asinh => formula!("log1p(x + x^2 / (1 + sqrt(1 + x^2)))", x),
        Acosh => formula!("log1p(x - 1 + sqrt(x - 1) * sqrt(x + 1))", x),
        Atanh => formula!("(log1p(x) - log1p(-x)) / 2", x),
        Erf if is_far => formula!("1 - erfc(x)", x),
        Erf => primitive(Primitive::Erf),
        Erfc if !is_far => formula!("1 - erf(x)", x),
        Erfc if is_negative => formula!("2 - erfc(-x)", x),
        Erfc if low > STEEP_ERFC.0 && !value.is_special() => {
            formula!("exp(-x^2) / sqrt(pi) / (x + 0.5/(x + 1/(x + 1.5/(x + 2/x))))", x)?
                .widened(STEEP_ERFC.1)
        }
        Erfc => primitive(Primitive::Erfc),
    }
}

/// Returns n if x is `base^n`.
fn whole_logarithm(x: &Intermediate, base: u8) -> Option<WithTail> {
    let number = x.as_rational()?;
    let n = match number.is_int() {
        true => number.numerator().unsigned_abs().ilog(&base.into()) as isize,
        false => -(number.denominator().ilog(&base.into()) as isize),
    };
    (RBig::from(base).pow(n) == *number).then(|| x.whole(n).into())
}

/// Returns sin(π · half_turns). The angle is first moved, exactly, to within a quarter turn of
/// zero.
fn sine_of_half_turns(half_turns: &RBig, x: &WithTail) -> Option<WithTail> {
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
    let angle = WithTail::from(x.value.pi().times(&x.value.rational(offset.abs()))?);
    let magnitude = match twelfths {
        _ if twelfths == RBig::from(2) => formula!("0.5", x),
        _ if twelfths > RBig::from(3) => formula!("1 - 2*sin(pi/4 - x/2)^2", &angle),
        _ => Primitive::Sin.of(&angle.value).map(WithTail::from),
    }?;
    Some(if is_negative { magnitude.negated() } else { magnitude })
}
