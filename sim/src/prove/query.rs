//! Builds the scripts that ask a solver whether some premises imply a goal. Bitwuzla takes those about
//! bit-vectors and floats, through `solve.py`, and z3 those about real numbers.
//!
//! A script for one goal asks twice: first whether the premises can hold at all, and then whether the
//! goal can fail. Only the answers `sat` and `unsat`, in that order, make a proof.

use crate::external::pattern;
use crate::prove::{PYTHON, ProofScript, Verdict, Z3};
use indoc::formatdoc;
use itertools::Itertools;
use num_bigint::BigUint;
use std::collections::HashMap;
use std::path::Path;

const FILE: &str = "claim.smt2";

/// The bit-vector constants of a counterexample.
pub struct Assignment(HashMap<String, BigUint>);

impl Assignment {
    /// Reads the values that follow the last answer.
    fn parse(printed: &str) -> Self {
        let last = printed.rsplit("sat\n").next().unwrap_or_default();
        let values = pattern(r"(\S+) = #b([01]+)");
        let constants = values.captures_iter(last).filter_map(|entry| {
            let [name, digits] = entry.extract().1;
            Some((name.to_owned(), BigUint::parse_bytes(digits.as_bytes(), 2)?))
        });
        Self(constants.collect())
    }

    /// Returns a constant's value, or 0 if the solver left it out because any value will do.
    pub fn get(&self, name: &str) -> BigUint {
        self.0.get(name).cloned().unwrap_or_default()
    }
}

/// The lines of a solver's output, without the values of any constants.
fn answers(printed: &str) -> Vec<&str> {
    printed.lines().filter(|line| !line.starts_with(' ')).collect()
}

/// Judges the answers to the two questions about one goal.
fn verdict(printed: &str, refuted: impl FnOnce() -> Verdict) -> Verdict {
    match answers(printed)[..] {
        ["sat", "unsat"] => Verdict::Proved,
        ["sat", "sat"] => refuted(),
        ["unsat", ..] => Verdict::Open("no operands meet its premises".to_owned()),
        _ => Verdict::unclear(printed),
    }
}

/// Returns a script that gives each of these queries to Bitwuzla.
fn of_bits(
    queries: impl IntoIterator<Item = String>,
    success: &'static str,
    judge: impl Fn(&str, &Path) -> Verdict + Send + Sync + 'static,
) -> ProofScript {
    let text = queries.into_iter().map(|query| query + "(check-sat)\n").join("(reset)\n");
    ProofScript::new("Bitwuzla", success, judge)
        .file(FILE, text)
        .file("solve.py", include_str!("solve.py"))
        .run(PYTHON, &["solve.py", FILE])
}

/// Returns a script that asks if `premises` about bit-vectors and floats imply `goal`. It first checks
/// that the condition `possible` can hold under the premises, or else the claim would be vacuous.
/// `refute` turns a counterexample into a verdict.
pub fn implies(
    [premises, possible, goal]: [&str; 3],
    refute: impl Fn(&Assignment) -> Verdict + Send + Sync + 'static,
) -> ProofScript {
    let queries = [
        format!("; The premises can hold.\n{premises}(assert {possible})\n"),
        format!("; The goal cannot fail.\n{premises}(assert (not {goal}))\n"),
    ];
    let judge =
        move |printed: &str, _: &_| verdict(printed, || refute(&Assignment::parse(printed)));
    of_bits(queries, "the answers are sat, and then unsat", judge)
}

/// The verdict on a counterexample to a claim about significands alone. It gives no operands with a
/// wrong result, so the claim stays open.
pub fn is_false(_: &Assignment) -> Verdict {
    Verdict::Open("it is false of some significands".to_owned())
}

/// A statement about bit-vectors whose premises may say less than the hardware does.
pub struct Lemma {
    /// What it is about, such as `the loop`.
    pub subject: String,
    pub premises: String,
    pub goal: String,
}

/// Returns a script that proves each lemma in turn. A counterexample only leaves the claim open.
pub fn all_hold(lemmas: &[Lemma]) -> ProofScript {
    let queries = lemmas.iter().map(|Lemma { subject, premises, goal }| {
        format!("; Of {subject}.\n{premises}(assert (not {goal}))\n")
    });
    let subjects = lemmas.iter().map(|lemma| lemma.subject.clone()).collect_vec();
    let judge = move |printed: &str, _: &_| {
        let answers = answers(printed);
        match answers.iter().find_position(|&&answer| answer != "unsat") {
            None if answers.len() == subjects.len() => Verdict::Proved,
            Some((at, &"sat")) => Verdict::Open(format!("it is false of {}", subjects[at])),
            _ => Verdict::unclear(printed),
        }
    };
    of_bits(queries, "every answer is unsat", judge)
}

/// The tactic of z3 for linear arithmetic, and the one for polynomials.
pub const LINEAR: &str = "default";
pub const POLYNOMIAL: &str = "qfnra-nlsat";

/// Returns a script that asks if `premises` about real numbers imply `goal`. They say less than the
/// hardware does, so a counterexample leaves the claim open and does not refute it.
pub fn entails(premises: &str, goal: &str, tactic: &str) -> ProofScript {
    let text = formatdoc! {"
        {premises}
        ; The premises can hold.
        (check-sat-using {tactic})
        ; The goal cannot fail.
        (assert (not {goal}))
        (check-sat-using {tactic})
    "};
    let is_open = || Verdict::Open("it does not follow from the script's premises".into());
    let judge = move |printed: &str, _: &_| verdict(printed, is_open);
    ProofScript::new("z3", "z3 prints sat, and then unsat", judge).file(FILE, text).run(Z3, &[FILE])
}
