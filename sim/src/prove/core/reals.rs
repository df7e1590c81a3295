//! Claims about real numbers, in SMT-LIB.

use crate::prove::query::Query;
use crate::prove::{Script, Verdict};
use num_bigint::BigInt;
use quorad_hdl::Expr;
use quorad_tables::{Dyadic, Interval};

pub fn number(value: &Dyadic) -> String {
    let lsb = value.lsb().unwrap_or(0).min(0);
    let magnitude = match (value.abs().units(lsb), lsb) {
        (units, 0) => format!("{units}.0"),
        (units, _) => format!("(/ {units}.0 {}.0)", BigInt::from(1) << -lsb),
    };
    if value.is_negative() { format!("(- {magnitude})") } else { magnitude }
}

pub fn within(term: &str, range: &Interval) -> String {
    format!("(<= {} {term} {})", number(&range.lo), number(&range.hi))
}

/// The premises say less than the hardware does, so a counterexample is no refutation.
pub fn entails(premises: &[String], goal: String) -> Script {
    let query =
        Query { premises: premises.join("\n") + "\n", possible: "true", goal, tactic: "default" };
    query.script(|_| Verdict::Open("it does not follow from the script's premises".into()))
}

pub fn define(symbol: &str, expr: &Expr) -> String {
    format!("(define-fun {symbol} () Real {})", term(expr))
}

pub fn term(expr: &Expr) -> String {
    match expr {
        Expr::Number(value) => number(value),
        Expr::Symbol(..) => expr.to_string(),
        Expr::Neg(inner) => format!("(- {})", term(inner)),
        Expr::Sqrt(inner) => format!("(^ {} 0.5)", term(inner)),
        Expr::Binary(operator, operands) => {
            format!("({} {} {})", operator.sign(), term(&operands[0]), term(&operands[1]))
        }
    }
}
