//! Identities that keep a value but spare its evaluation an overflow or a rounded π.

use super::tree::{Builtin, Operator, Smooth, Tree};

pub fn power(base: Tree, exponent: Tree) -> Tree {
    match base == Tree::smooth(Smooth::Exp, Tree::ONE) {
        true => Tree::smooth(Smooth::Exp, exponent),
        false => Tree::binary(Operator::Power, base, exponent),
    }
}

pub fn call(builtin: Builtin, argument: Tree) -> Tree {
    let rewritten = match builtin {
        Builtin::Smooth(Smooth::Log) => less_one(&argument).map(log1p),
        Builtin::Smooth(Smooth::Log1p) => Some(log1p(&argument)),
        Builtin::Smooth(Smooth::Sin) => over_pi(&argument).map(|u| Tree::smooth(Smooth::Sinpi, u)),
        Builtin::Smooth(Smooth::Cos) => over_pi(&argument).map(|u| Tree::smooth(Smooth::Cospi, u)),
        _ => None,
    };
    rewritten.unwrap_or_else(|| Tree::Call(builtin, Box::new(argument)))
}

fn log1p(argument: &Tree) -> Tree {
    match argument {
        Tree::Call(Builtin::Smooth(Smooth::Exp), u) => Tree::smooth(Smooth::Softplus, *u.clone()),
        _ => Tree::smooth(Smooth::Log1p, argument.clone()),
    }
}

/// The exp(u) of 1 + exp(u). Any other sum stays, as log(1 + -0) and log1p(-0) differ.
fn less_one(sum: &Tree) -> Option<&Tree> {
    let Tree::Binary(Operator::Add, terms) = sum else { return None };
    let other = &terms[1 - terms.iter().position(|term| *term == Tree::ONE)?];
    matches!(other, Tree::Call(Builtin::Smooth(Smooth::Exp), _)).then_some(other)
}

/// A product without its factor π.
fn over_pi(product: &Tree) -> Option<Tree> {
    match product {
        Tree::Pi => Some(Tree::ONE),
        Tree::Negation(inner) => Some(Tree::Negation(Box::new(over_pi(inner)?))),
        Tree::Binary(operator @ (Operator::Multiply | Operator::Divide), operands) => {
            let [a, b] = &**operands;
            let first = over_pi(a).map(|a| Tree::binary(*operator, a, b.clone()));
            let second = || Some(Tree::binary(*operator, a.clone(), over_pi(b)?));
            first.or_else(|| second().filter(|_| *operator == Operator::Multiply))
        }
        _ => None,
    }
}
