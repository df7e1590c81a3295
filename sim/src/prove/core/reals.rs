//! Writes numbers, formulas and claims about real numbers in SMT-LIB, the language of z3.

use crate::prove::query::implies;
use crate::prove::smt::real;
use crate::prove::{ProofScript, Verdict};
use quorad_hdl::Expr;
use quorad_tables::Interval;
use std::fmt::Display;

/// States that `term` lies in the closed interval `range`.
pub fn within(term: impl Display, range: &Interval) -> String {
    format!("(<= {} {term} {})", real(&range.lo), real(&range.hi))
}

/// Returns a script which shows that the premises imply the goal. The premises say less than the
/// hardware does, so a counterexample leaves the claim open and does not refute it.
pub fn entails(premises: &[String], goal: String) -> ProofScript {
    let is_open = |_: &_| Verdict::Open("it does not follow from the script's premises".into());
    implies([&(premises.join("\n") + "\n"), "true", &goal], "default", is_open)
}

/// Defines `symbol` as the real number `expr`.
pub fn define(symbol: impl Display, expr: &Expr) -> String {
    format!("(define-fun {symbol} () Real {})", term(expr))
}

/// Writes a formula as a term of the sort `Real`.
pub fn term(expr: &Expr) -> String {
    match expr {
        Expr::Number(value) => real(value),
        Expr::Symbol(..) => expr.to_string(),
        Expr::Neg(inner) => format!("(- {})", term(inner)),
        Expr::Sqrt(inner) => format!("(^ {} 0.5)", term(inner)),
        Expr::Binary(operator, operands) => {
            format!("({} {} {})", operator.sign(), term(&operands[0]), term(&operands[1]))
        }
    }
}
