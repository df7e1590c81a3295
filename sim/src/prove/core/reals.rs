//! Claims about real numbers, in SMT-LIB.

use crate::prove::{Script, Verdict, Z3};
use itertools::Itertools;
use num_bigint::BigInt;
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

/// Asks whether the premises can hold at all, and then whether they can without the goal. They say
/// less than the hardware does, so a solution is no refutation.
pub fn entails(premises: &[String], goal: &str) -> Script {
    let judge = |printed: &str, _: &_| match printed.split_whitespace().collect_vec()[..] {
        ["sat", "unsat"] => Verdict::Proved,
        ["sat", "sat"] => Verdict::Open("it does not follow from the script's premises".into()),
        _ => Verdict::unclear(printed),
    };
    let check = "(check-sat-using default)";
    let text = format!("{}\n{check}\n(assert (not {goal}))\n{check}\n", premises.join("\n"));
    let script = Script::new("z3", "z3 prints sat and then unsat", judge);
    script.file("claim.smt2", text).run(Z3, &["claim.smt2"])
}
