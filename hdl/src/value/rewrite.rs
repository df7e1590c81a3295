//! Rewrites a formula into an equal one that is easier to bound in intervals. For example, the
//! exp(u) in log(1 + exp(u)) overflows for large u, though the whole is only about u.

use crate::spec::{Builtin, Infix, Smooth, Tree};

/// Writes e^u as exp(u), and log(1 + exp(u)) as softplus(u).
pub fn rewritten(tree: &Tree) -> Tree {
    match tree {
        Tree::Input(_) | Tree::Pi | Tree::Literal(_) => tree.clone(),
        Tree::If(comparison, operands) => {
            Tree::If(*comparison, Box::new(operands.each_ref().map(rewritten)))
        }
        Tree::Negation(inner) => Tree::Negation(Box::new(rewritten(inner))),
        Tree::Binary(operator, operands) => match operands.each_ref().map(rewritten) {
            [base, exponent] if *operator == Infix::Power && base == Tree::e() => {
                Tree::smooth(Smooth::Exp, exponent)
            }
            [a, b] => Tree::binary(*operator, a, b),
        },
        Tree::Call(builtin, argument) => {
            let argument = rewritten(argument);
            let added_to_one = match builtin {
                Builtin::Smooth(Smooth::Log) => term_added_to_one(&argument),
                Builtin::Smooth(Smooth::Log1p) => Some(&argument),
                _ => None,
            };
            match added_to_one {
                Some(Tree::Call(Builtin::Smooth(Smooth::Exp), exponent)) => {
                    Tree::smooth(Smooth::Softplus, *exponent.clone())
                }
                _ => Tree::Call(*builtin, Box::new(argument)),
            }
        }
    }
}

/// Returns u, if the sum is 1 + u or u + 1.
fn term_added_to_one(sum: &Tree) -> Option<&Tree> {
    let Tree::Binary(Infix::Add, terms) = sum else { return None };
    Some(&terms[1 - terms.iter().position(|term| *term == Tree::ONE)?])
}
