//! Writes numbers, formulas and claims about real numbers in SMT-LIB, the language of z3.

use crate::prove::smt::real;
use quorad_hdl::Expr;
use quorad_tables::Interval;
use std::fmt::Display;

/// States that `term` lies in the closed interval `range`.
pub fn within(term: impl Display, range: &Interval) -> String {
    format!("(<= {} {term} {})", real(&range.lo), real(&range.hi))
}

/// Declares `symbol` as a real number that may have any value.
pub fn declare(symbol: impl Display) -> String {
    format!("(declare-const {symbol} Real)")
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
