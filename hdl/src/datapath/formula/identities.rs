//! Rewrites a formula into an equal one whose error can be bounded, or that is cheaper. Each
//! identity holds for zeros, infinities and NaNs too. That is why some add a zero, which turns -0
//! into +0, or add `0*exp(u)`, which is a NaN where u is +inf. Neither costs any arithmetic.

use crate::spec::Smooth::{Cos, Sin};
use crate::spec::{Builtin, Infix, Tree};
use crate::value::{ConstantValue, RewriteRule, constant};
use std::sync::LazyLock;

/// A form, and what it is rewritten to. `u` and `v` stand for any parts, and `c` and `d` for positive
/// constants. The operands of `+` and `*` may be in either order.
const IDENTITIES: &[(&str, &str)] = &[
    ("e^u", "exp(u)"),
    ("2^u", "exp2(u)"),
    ("u^0", "1"),
    ("1/sqrt(u)", "rsqrt(u)"),
    ("v/sqrt(u)", "v*rsqrt(u)"),
    // Exponentials that may be too large for any exponent, though their combination is not.
    ("exp(u)*exp(v)", "exp(u+v)"),
    ("exp(u)/exp(v)", "exp(u-v)"),
    ("1/exp(u)", "exp(-u)"),
    ("sqrt(exp(u))", "exp(u/2)"),
    ("exp(u)/(1+exp(u))", "sigmoid(u) + 0*exp(u)"),
    ("exp(u)/(exp(u)+exp(v))", "sigmoid(u-v) + 0*exp(u)"),
    ("1/(1+exp(-u))", "sigmoid(u)"),
    ("log(exp(u))", "u+0"),
    ("log1p(exp(u))", "softplus(u)"),
    ("log(sigmoid(u))", "0-softplus(-u)"),
    ("log(sigmoid(u)*sigmoid(v)*c)", "log(c) - softplus(-u) - softplus(-v)"),
    // Differences that cancel.
    ("exp(u)-1", "expm1(u)+0"),
    ("1-exp(u)", "0-expm1(u)"),
    ("exp2(u)-1", "expm1(u*log(2))+0"),
    ("exp(u)-exp(-u)", "2*sinh(u)+0"),
    ("cosh(u)-1", "2*sinh(u/2)^2"),
    ("1-cos(u)", "2*sin(u/2)^2"),
    ("1-cos(u)^2", "sin(u)^2"),
    ("1-sin(u)^2", "cos(u)^2"),
    ("1+tanh(u)", "2*sigmoid(2*u)"),
    ("1-tanh(u)", "2*sigmoid(-2*u)"),
    ("1-tanh(u)^2", "cosh(u)^-2"),
    ("1-sigmoid(u)", "sigmoid(-u)"),
    ("sigmoid(u+c)-sigmoid(u-d)", "sigmoid(u+c)*sigmoid(d-u)*(1-exp(-c-d))"),
    ("sigmoid(u+c)-sigmoid(u)", "sigmoid(u+c)*sigmoid(-u)*(1-exp(-c))"),
    ("sigmoid(u)-0.5", "tanh(u/2)/2+0"),
    ("1+erf(u)", "erfc(-u)"),
    ("1-erf(u)", "erfc(u)"),
    // Logarithms of a number near 1.
    ("log(1+u)", "log1p(u+0)"),
    ("log(1-u)", "log1p(0-u)"),
    ("log2(1+u)", "log(1+u)/log(2)"),
    ("log10(1+u)", "log(1+u)/log(10)"),
    ("exp(u)+0", "exp(u)"),
];

fn is_positive(tree: &Tree) -> bool {
    let value = tree.is_constant().then(|| constant(tree, 8)).flatten();
    matches!(value, Some(ConstantValue::Finite(value)) if value.lo.is_positive())
}

/// Applies the identities from the leaves up.
pub fn rewritten(tree: &Tree) -> Tree {
    at_root(tree.map_operands(rewritten))
}

/// Applies the identities to a tree whose operands have been rewritten.
fn at_root(tree: Tree) -> Tree {
    static RULES: LazyLock<Vec<RewriteRule>> = LazyLock::new(|| {
        IDENTITIES.iter().map(|(form, equal)| RewriteRule::new(form, equal)).collect()
    });
    let fits = |name: &str, part: &Tree| name.starts_with(['u', 'v']) || is_positive(part);
    let apply =
        |rule: &RewriteRule| Some(filled(&rule.equal, &rule.form.parts_where(&tree, fits)?));
    if tree.is_constant() {
        return tree;
    }
    RULES.iter().find_map(apply).or_else(|| in_half_turns(&tree)).unwrap_or(tree)
}

/// Rewrites a circular function of a multiple of π, as sin(2*pi*x) to sinpi(2*x).
fn in_half_turns(tree: &Tree) -> Option<Tree> {
    let (form, angle) = match tree {
        Tree::Call(Builtin::Smooth(Sin), angle) => ("sinpi(x)", angle),
        Tree::Call(Builtin::Smooth(Cos), angle) => ("cospi(x)", angle),
        Tree::Call(Builtin::Tan, angle) => ("sinpi(x)/cospi(x)", angle),
        _ => return None,
    };
    Some(Tree::of(form, &[over_pi(angle)?]))
}

/// Returns `tree` over π, if π is one of its factors.
fn over_pi(tree: &Tree) -> Option<Tree> {
    match tree {
        Tree::Pi => Some(Tree::ONE),
        Tree::Negation(inner) => Some(Tree::Negation(over_pi(inner)?.into())),
        Tree::Binary(operator @ (Infix::Multiply | Infix::Divide), both) => {
            let [a, b] = (**both).clone();
            match over_pi(&a) {
                Some(a) => Some(Tree::binary(*operator, a, b)),
                None if *operator == Infix::Multiply => {
                    Some(Tree::binary(*operator, a, over_pi(&b)?))
                }
                None => None,
            }
        }
        _ => None,
    }
}

/// Puts the parts in the place of a pattern's variables, and rewrites each new node.
fn filled(pattern: &Tree, parts: &[&Tree]) -> Tree {
    match pattern {
        &Tree::Input(variable) => parts[variable].clone(),
        _ => at_root(pattern.map_operands(|operand| filled(operand, parts))),
    }
}
