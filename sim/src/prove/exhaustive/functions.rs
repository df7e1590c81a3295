//! Defines each function of the formula language for the checker. A function is either a step that
//! `checker/formula.h` evaluates, or a formula in other functions. The formulas here call the operands
//! `u` and `v`.

use quorad_hdl::syntax::{Builtin, Infix, Smooth, Tree};

/// Common forms in which a huge exponential cancels, each with an equal form that has none.
const TAMER_FORMS: [(&[&str], &str); 3] = [
    (&["log(1 + exp(u))", "log(exp(u) + 1)", "log1p(exp(u))"], "softplus(u)"),
    (&["exp(u)/(1 + exp(u))", "exp(u)/(exp(u) + 1)"], "if(u == 1/0, 0/0, sigmoid(u))"),
    (&["log(cosh(u))"], "if(abs(u) > 1, abs(u) + softplus(-2*abs(u)) - log(2), log(cosh(u)))"),
];

/// Replaces each part of a tree that has one of the [`TAMER_FORMS`].
pub fn tamed(tree: &Tree) -> Tree {
    let tree = tree.map_operands(tamed);
    // In each form, the last operands or the first ones lead down to `u`.
    let firsts = std::iter::successors(Some(&tree), |part| part.operands().first());
    let lasts = std::iter::successors(Some(&tree), |part| part.operands().last());
    let tamer = firsts.take(4).chain(lasts.take(4)).map(std::slice::from_ref).find_map(|u| {
        let is_it = |form: &&str| Tree::of(form, u) == tree;
        let (_, tamer) = TAMER_FORMS.iter().find(|(forms, _)| forms.iter().any(is_it))?;
        Some(Tree::of(tamer, u))
    });
    tamer.unwrap_or(tree)
}

/// What a function is.
pub enum Meaning {
    /// The C initializer of a step, and the function's partial derivative by each operand.
    Step(String, Vec<&'static str>),
    /// A formula that equals it, at zeros, infinities and NaNs too.
    Alias(&'static str),
}

pub fn of_call(builtin: Builtin) -> Meaning {
    use Smooth::*;
    let name = builtin.name();
    // The function is strictly monotonic between the two limits, and has no value beyond them.
    let between = |least, greatest, slope| {
        let fields = format!(".unary = mpfr_{name}, .least = {least}, .greatest = {greatest}");
        Meaning::Step(format!("MONOTONIC, {fields}"), vec![slope])
    };
    let from = |least, slope| between(least, "INFINITY", slope);
    let monotonic = |slope| from("-INFINITY", slope);
    let wave = |index, slope| Meaning::Step(format!("WAVE, .index = {index}"), vec![slope]);
    match builtin {
        Builtin::Abs => Meaning::Alias("max(u, -u)"),
        Builtin::Relu => Meaning::Alias("max(u, 0)"),
        Builtin::Sqrt => from("0", "0.5/sqrt(u)"),
        // MPFR's own function gives +inf at -0, where IEEE 754 has -inf.
        Builtin::Rsqrt => Meaning::Alias("1/sqrt(u)"),
        Builtin::Cbrt => monotonic("cbrt(u)/(3*u)"),
        Builtin::Tan => Meaning::Alias("sin(u)/cos(u)"),
        Builtin::Sigmoid => Meaning::Alias("1/(1 + exp(-u))"),
        Builtin::Silu => Meaning::Alias("if(u == -1/0, -0, u*sigmoid(u))"),
        Builtin::Gelu => Meaning::Alias("if(u == -1/0, -0, u*erfc(-u/sqrt(2))/2)"),
        Builtin::Erfinv => between("-1", "1", "sqrt(pi)/2*exp(erfinv(u)^2)"),
        Builtin::Floor => Meaning::Step("FLOOR".to_owned(), vec!["0"]),
        Builtin::Ceil => Meaning::Alias("-floor(-u)"),
        Builtin::Trunc => Meaning::Alias("if(u < 0, ceil(u), floor(u))"),
        Builtin::Smooth(function) => match function {
            Exp => monotonic("exp(u)"),
            Exp2 => monotonic("exp2(u)*log(2)"),
            Expm1 => monotonic("exp(u)"),
            Log => from("0", "1/u"),
            Log2 => from("0", "1/(u*log(2))"),
            Log10 => from("0", "1/(u*log(10))"),
            Log1p => from("-1", "1/(1 + u)"),
            Softplus => Meaning::Alias("if(u > 0, u + log1p(exp(-u)), log1p(exp(u)))"),
            Sin => wave(0, "cos(u)"),
            Cos => wave(1, "-sin(u)"),
            Sinpi => wave(2, "pi*cospi(u)"),
            Cospi => wave(3, "-pi*sinpi(u)"),
            Asin => between("-1", "1", "rsqrt(1 - u*u)"),
            Acos => between("-1", "1", "-rsqrt(1 - u*u)"),
            Atan => monotonic("1/(1 + u*u)"),
            Sinh => monotonic("cosh(u)"),
            Cosh => Meaning::Step("COSH".to_owned(), vec!["sinh(u)"]),
            Tanh => monotonic("1 - tanh(u)*tanh(u)"),
            Asinh => monotonic("rsqrt(1 + u*u)"),
            Acosh => from("1", "rsqrt(u*u - 1)"),
            Atanh => between("-1", "1", "1/(1 - u*u)"),
            Erf => monotonic("2/sqrt(pi)*exp(-u*u)"),
            Erfc => monotonic("-2/sqrt(pi)*exp(-u*u)"),
        },
    }
}

pub fn of_infix(infix: Infix) -> Meaning {
    let step = |kind: &str, by_u, by_v| Meaning::Step(kind.to_owned(), vec![by_u, by_v]);
    match infix {
        Infix::Add => step("ADD", "1", "1"),
        Infix::Subtract => step("SUBTRACT", "1", "-1"),
        Infix::Multiply => step("MULTIPLY", "v", "u"),
        Infix::Divide => step("DIVIDE", "1/v", "-(u/v)/v"),
        Infix::Power => step("POWER", "v*u^(v - 1)", "u^v*log(u)"),
        Infix::Atan2 => step("ATAN2", "v/(u*u + v*v)", "-u/(u*u + v*v)"),
        Infix::Hypot => step("HYPOT", "u/hypot(u, v)", "v/hypot(u, v)"),
        Infix::Max => step("MAX", "if(u > v, 1, 0)", "if(u > v, 0, 1)"),
        Infix::Min => Meaning::Alias("-max(-u, -v)"),
    }
}
