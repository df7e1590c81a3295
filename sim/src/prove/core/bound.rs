//! Makes the claim that the error of a core's last estimate of a quotient or root is inside the
//! window, which is the interval of errors that the rounder tolerates. Gappa proves that.
//!
//! Gappa proves anything from impossible premises, and is silent about it. So the model (the
//! untimed graph) is also run on one operand, and z3 checks that the numbers it computes meet every
//! premise.

use super::reals::{declare, define, term, within};
use crate::prove::case::last_estimate;
use crate::prove::smt::real;
use crate::prove::{Claim, GAPPA, ModelCase, ProofScript, Verdict, Z3};
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::Zero;
use quorad_hdl::{Derivation, Expr, GappaScript, Premise, StepSource, gappa_script, value_of};
use quorad_tables::Dyadic;

/// More bits than any sum has, so that halving one is exact.
const EXACT_BITS: u32 = 4096;

/// Makes the claim `bound`. The derivation must have a window, or a claim of its own.
pub fn claim(case: &ModelCase<'_>, derivation: &Derivation) -> Claim {
    let GappaScript { text, premises } =
        gappa_script(case.proof, derivation).expect("a window has a script");
    // z3's `sat` must be the only output. Gappa only warns of a hint that is not an identity, so
    // anything that it prints leaves the claim open.
    let judge = |printed: &str, _: &_| match printed.lines().collect_vec()[..] {
        ["sat"] => Verdict::Proved,
        ["unsat", ..] => Verdict::Open(
            "its premises may be impossible: the model's numbers do not meet them".into(),
        ),
        _ => Verdict::unclear(printed),
    };
    let script = ordinary_run(case).map(|values| {
        ProofScript::new("z3, Gappa", "z3 prints sat, and gappa prints nothing", judge)
            .file("premises.smt2", query(derivation, &premises, &witness(derivation, &values)))
            .file("bound.gappa", text)
            .run(Z3, &["premises.smt2"])
            .run(GAPPA, &["bound.gappa"])
    });
    let conclusion = match (&derivation.window, &case.proof.value, case.proof.places) {
        (None, ..) => "the product loses no more than is counted on".to_owned(),
        (_, value, places) => {
            let limit = match (value, places) {
                (Some(_), _) => "the window that is counted on",
                (_, Some(_)) => "the rounder's window and the stated bound",
                _ => "the rounder's window",
            };
            format!("the error of {} is inside {limit}", last_estimate(derivation).name)
        }
    };
    let statement = format!("every value fits its bits, and {conclusion}");
    let untried = "no operand was found on which to try its premises";
    let result = case.options.result_format(case.format);
    let script = match case.proof.places {
        Some(places) if result.is_float() && places.packed != result.normalized_fraction_bits() => {
            Err(format!("the stated bound is not in ulps of {result}"))
        }
        _ => script.ok_or(untried.to_owned()),
    };
    case.claim("bound", &statement, script)
}

/// Evaluates the model on the first test operands that are not a special case, so that the result
/// comes from the core. Returns the value of each node.
fn ordinary_run(case: &ModelCase<'_>) -> Option<Vec<BigUint>> {
    let special = case.proof.model()?.special;
    let mut runs = case.samples().map(|ports| case.evaluate(case.graph, &ports));
    runs.find(|values| value_of(special, values).is_zero())
}

/// Returns a value from the run for each symbol that Gappa's script leaves free: the operands, the
/// seed, and the amount that each truncated sum omits.
fn witness(derivation: &Derivation, values: &[BigUint]) -> Vec<(Expr, Dyadic)> {
    let operands =
        derivation.operands.iter().map(|(symbol, tap)| (symbol.clone(), tap.read(values)));
    // `known` has the value of every operand and step so far, from which formulas are evaluated.
    let mut known = operands.collect_vec();
    let mut chosen = known.clone();
    for step in &derivation.steps {
        let (symbol, value) = (Expr::symbol(&step.name), step.tap.read(values));
        match &step.origin {
            StepSource::Sum { truncation, .. } if truncation.is_exact() => {}
            StepSource::Sum { expr, truncation } => {
                // The sum before it was rounded down is its value plus the dropped bits.
                let added =
                    &value + Dyadic::new(value_of(&truncation.dropped, values), truncation.cut);
                let omitted = added - expr.approximate(&known, EXACT_BITS) - &truncation.bias;
                chosen.push((Expr::symbol(&format!("{}_omitted", step.name)), omitted));
            }
            _ => chosen.push((symbol.clone(), value.clone())),
        }
        known.push((symbol, value));
    }
    chosen
}

/// Writes the SMT-LIB that asks if the premises hold of the `witness`. The exact result may be
/// irrational, so it is left for z3 to find.
fn query(derivation: &Derivation, premises: &[Premise], witness: &[(Expr, Dyadic)]) -> String {
    let is_chosen = |symbol: &Expr| witness.iter().any(|(chosen, _)| chosen == symbol);
    let free = derivation.free.iter().map(|bound| &bound.expr).filter(|symbol| !is_chosen(symbol));
    let mut definitions = free.map(declare).collect_vec();
    definitions.extend(witness.iter().map(|(symbol, value)| define(symbol, &Expr::number(value))));
    // A premise defines its symbol, unless the witness has a value for it, which must then agree.
    let (mut facts, unit) = (Vec::new(), |lsb: &i32| real(&Dyadic::pow2(*lsb)));
    for premise in premises {
        match premise {
            Premise::Equals(symbol, expr) if is_chosen(symbol) => {
                facts.push(format!("(= {symbol} {})", term(expr)));
            }
            Premise::Equals(symbol, expr) => definitions.push(define(symbol, expr)),
            Premise::RoundsDown(symbol, expr, lsb) => {
                let (expr, unit) = (term(expr), unit(lsb));
                let value = format!("(* {unit} (to_real (to_int (/ {expr} {unit}))))");
                definitions.push(format!("(define-fun {symbol} () Real {value})"));
            }
            Premise::Within(expr, range) => facts.push(within(term(expr), range)),
            Premise::OnGrid(expr, lsb) => {
                facts.push(format!("(is_int (/ {} {}))", term(expr), unit(lsb)))
            }
        }
    }
    let facts = facts.iter().map(|fact| format!("(assert {fact})"));
    format!(
        "; The premises of bound.gappa hold of the numbers that the model computes for one operand.\n\
         {}\n(check-sat-using (then simplify qfnra-nlsat))\n",
        definitions.into_iter().chain(facts).format("\n")
    )
}
