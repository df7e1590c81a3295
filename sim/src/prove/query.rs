//! Builds the script that asks z3 whether some premises imply a goal.
//!
//! The script asks twice: first whether the premises can hold at all, and then whether the goal can
//! fail. Only the answers `sat` and `unsat`, in that order, make a proof.

use crate::external::pattern;
use crate::prove::{ProofScript, Verdict, Z3};
use indoc::formatdoc;
use itertools::Itertools;
use num_bigint::BigUint;
use std::collections::HashMap;

const FILE: &str = "claim.smt2";

/// The tactic for floats and bit-vectors, which reduces them to SAT. `ackermannize_bv` removes
/// uninterpreted functions, which only an out-of-range `fp.to_sbv` introduces.
pub const BIT_BLASTING: &str = "(then simplify propagate-values fpa2bv simplify propagate-values \
                                solve-eqs simplify ackermannize_bv bit-blast sat)";
/// The tactic for polynomials over the reals.
pub const REAL_ALGEBRA: &str = "qfnra-nlsat";

/// The bit-vector constants of a counterexample.
pub struct Assignment(HashMap<String, BigUint>);

impl Assignment {
    fn parse(printed: &str) -> Self {
        let definition = pattern(r"define-fun (\S+) \(\)\s+\(_ BitVec \d+\)\s+#([xb])(\w+)");
        let constants = definition.captures_iter(printed).filter_map(|entry| {
            let [name, base, digits] = entry.extract().1;
            let value = BigUint::parse_bytes(digits.as_bytes(), if base == "x" { 16 } else { 2 });
            Some((name.to_owned(), value?))
        });
        Self(constants.collect())
    }

    /// Returns a constant's value, or 0 if the solver left it out because any value will do.
    pub fn get(&self, name: &str) -> BigUint {
        self.0.get(name).cloned().unwrap_or_default()
    }
}

/// Returns a script that asks if `premises` imply `goal`. It first checks that the condition
/// `possible` can hold under the premises, or else the claim would be vacuous. `refute` turns a
/// counterexample into a verdict.
pub fn implies(
    [premises, possible, goal]: [&str; 3],
    tactic: &str,
    refute: impl Fn(&Assignment) -> Verdict + Send + Sync + 'static,
) -> ProofScript {
    let text = formatdoc! {"
        {premises}\
        ; The premises can hold.
        (push)
        (assert {possible})
        (check-sat-using {tactic})
        (pop)
        ; The goal cannot fail.
        (assert (not {goal}))
        (check-sat-using {tactic})
    "};
    let judge = move |printed: &str, _: &_| match printed.lines().collect_vec()[..] {
        ["sat", "unsat"] => Verdict::Proved,
        ["sat", "sat", ..] => refute(&Assignment::parse(printed)),
        ["unsat", ..] => Verdict::Open("no operands meet its premises".to_owned()),
        _ => Verdict::unclear(printed),
    };
    ProofScript::new("z3", "z3 prints sat, and then unsat", judge)
        .file(FILE, text)
        .run(Z3, &["-model", FILE])
}
