//! Formulas of products, quotients, roots and sums, and the bounds that units state.

use super::faults::{assert_faults_found, assert_models_proved, first_unproved, unproved};
use super::{claims_of, reports};
use crate::{options, unit};
use itertools::Itertools;
use quorad_hdl::{Options, Unit, generate};
use quorad_sim::operands::Random;
use quorad_sim::prove::{ModelCase, Status, core, model_claims};

/// It has too many inputs for them all to be tried.
const NORMALIZER: &str = "--function a*rsqrt(b) --format e5m6";

#[test]
fn each_operator_core_and_accuracy_is_proved() {
    let units = [
        NORMALIZER,
        "--function 'p=-pi*x^2/y;q=abs(mode)/y' --format e4m3fn --subnormals flush",
        "--function sqrt(a/b) --format e5m6 --method recurrence",
        "--function a*rsqrt(b+1e-3) --format e5m6",
        "--op sub --format e8m2 --rounding dynamic",
        "--function a*sqrt(2*b) --format bfloat16 --accuracy 5bits",
        "--function a*b/c --format e4m4 --accuracy correct --rounding dynamic",
    ];
    assert_models_proved(units.map(unit));
}

#[test]
#[ignore = "sweep"]
fn sweep_wide_formulas_are_proved_down_to_their_verilog() {
    for options in [
        "--function a*rsqrt(b) --format binary32",
        "--function gain*x/sqrt(s) --format binary32 --accuracy 20bits",
        "--function a*rsqrt(b+1e-5) --format binary32",
        "--op mul --format binary32 --rounding dynamic",
        "--op add --format binary16 --rounding dynamic",
    ] {
        assert_eq!(unproved(&claims_of(&unit(options), |_| true)).join("\n"), "", "{options}");
    }
}

/// A formula that reads each of these inputs once.
fn random_formula(random: &mut Random, inputs: &[&str]) -> String {
    let inner = match inputs {
        [input] => random.pick(&["#", "#", "#", "#", "(#+0.1)", "(1-#)"]).replace('#', input),
        [left, right] if random.one_in(6) => format!("({left}{}{right})", random.pick(&["+", "-"])),
        _ => {
            let parts = inputs.split_at(1 + random.up_to(inputs.len() as u32 - 2) as usize);
            let [left, right] = [parts.0, parts.1].map(|part| random_formula(random, part));
            format!("({left}{}{right})", random.pick(&["*", "*", "/"]))
        }
    };
    let forms =
        ["sqrt(#)", "rsqrt(#)", "(1/#)", "(-#)", "abs(#)", "(0.1*#)", "(#/3)", "(4*#)", "(#^2)"];
    if random.one_in(2) { inner } else { random.pick(&forms).replace('#', &inner) }
}

fn random_units(seeds: impl Iterator<Item = u64>) -> impl Iterator<Item = Unit> {
    seeds.filter_map(|seed| {
        let random = &mut Random::new(seed, 1);
        let inputs = &["a", "b", "c"][..random.between(2, 3) as usize];
        let line = format!(
            "--function {} --format {} --subnormals {} --accuracy {} {}",
            random_formula(random, inputs),
            random.pick(&["e5m6", "e4m7", "bfloat16", "binary16", "e6m13"]),
            random.pick(&["keep", "flush"]),
            random.pick(&["faithful", "faithful", "4bits", "6bits"]),
            random.pick(&["", "", "--target asic", "--method newton", "--method recurrence"]),
        );
        generate(&Options::from_command_line(&line).ok()?).ok()
    })
}

#[test]
fn random_formulas_are_proved() {
    assert_models_proved(random_units(0..).take(2));
}

#[test]
#[ignore = "sweep"]
fn sweep_more_random_formulas_are_proved() {
    assert_models_proved(random_units(100..).take(60));
}

#[test]
fn a_fault_in_a_formula_is_not_proved() {
    assert_faults_found(&unit(NORMALIZER), 8);
}

#[test]
#[ignore = "sweep"]
fn sweep_more_faults_in_formulas_are_not_proved() {
    for options in [
        NORMALIZER,
        "--function (a-b)*rsqrt(c+0.1) --format e4m3",
        "--function sqrt(a/b)*c --format e4m4 --method recurrence --accuracy 3bits",
        "--function a*b/c --format e4m4 --accuracy correct --rounding dynamic",
    ] {
        let found = assert_faults_found(&unit(options), 60);
        assert!(found.iter().unique().count() >= 4, "{options}: {found:?}");
    }
}

#[test]
fn a_model_is_not_proved_to_compute_another_formula() {
    let unit = unit(NORMALIZER);
    let case = ModelCase::all(&unit)[0];
    for (formula, claim) in [
        ("a/b", "powers"),
        ("-a*rsqrt(b)", "shell"),
        ("a*rsqrt(abs(b))", "shell"),
        ("1.01*a*rsqrt(b)", "shell"),
    ] {
        let options = &options(&NORMALIZER.replace("a*rsqrt(b)", formula));
        let found = first_unproved(&case, &ModelCase { options, ..case });
        assert_eq!(found.as_deref(), Some(claim), "{formula}");
    }
}

#[test]
fn an_adder_is_not_proved_to_compute_another_sum() {
    let line = "--function a/(b+0.1) --format e5m6";
    let unit = unit(line);
    let case = ModelCase::all(&unit)[0];
    for sum in ["b-0.1", "b+0.1001"] {
        let options = &options(&line.replace("b+0.1", sum));
        let found = first_unproved(&case, &ModelCase { options, ..case });
        assert_eq!(found.as_deref(), Some("sum1-adder"), "{sum}");
    }
}

#[test]
fn a_wrong_special_result_is_refuted_with_its_operands() {
    let unit = unit("--function gain*x/s --format e5m6");
    let options = &options("--function abs(gain)*x/s --format e5m6");
    let mut claims = model_claims(&ModelCase { options, ..ModelCase::all(&unit)[0] });
    claims.retain(|claim| claim.name == "shell");
    let report = &reports(&claims)[0];
    assert_eq!(report.status, Status::Refuted);
    assert!(report.detail.as_ref().unwrap().contains("gain="), "{report:?}");
}

#[test]
fn an_operator_that_no_claim_covers_is_named() {
    for (formula, why) in [
        ("a*b+c", "no claim covers a sum whose terms are not inputs or constants, as in a*b + c"),
        ("a*exp(b)", "no claim covers exp, as in exp(b)"),
    ] {
        let unit = unit(&format!("--function {formula} --format e5m6"));
        let claims = model_claims(&ModelCase::all(&unit)[0]);
        assert_eq!(unproved(&claims), [format!("shell: {why}")]);
    }
}

#[test]
fn a_formula_s_bound_that_is_stated_too_tightly_is_not_proved() {
    let unit = unit("--function sqrt(a/b) --format e5m6 --method recurrence");
    let (case, mut proof) = (ModelCase::all(&unit)[0], unit.proofs[0].clone());
    assert!((0.6..0.9).contains(&proof.error_bound_ulp), "{}", proof.error_bound_ulp);
    proof.error_bound_ulp = 0.52;
    let found = first_unproved(&case, &ModelCase { proof: &proof, ..case });
    assert_eq!(found.as_deref(), Some("shell"));
}

#[test]
fn a_core_s_bound_that_is_stated_too_tightly_is_not_proved() {
    let is_proved = |case: &ModelCase<'_>| {
        let mut claims = core::claims(case);
        claims.retain(|claim| claim.name.ends_with("bound"));
        // On a false claim, Gappa stops only if it may ignore tiny improvements.
        let (_, script) = claims[0].script.as_mut().unwrap().files.last_mut().unwrap();
        *script =
            String::from_utf8_lossy(script).replace("threshold=0 ", "threshold=0.0001 ").into();
        unproved(&claims).is_empty()
    };
    // These have a table alone, an iteration, and a format that keeps only some of the core's bits.
    for options in [
        "--op sqrt --format binary16 --accuracy faithful --method linear",
        "--op div --format binary16 --accuracy 9bits --method newton --subnormals flush",
        "--op sqrt --format e5m6,binary16 --accuracy faithful --method goldschmidt",
    ] {
        let unit = unit(options);
        let case = ModelCase::all(&unit)[0];
        assert!(is_proved(&case), "{options}");
        let mut in_ulps = case.proof.clone();
        in_ulps.error_bound_ulp *= 0.7;
        let relative = case.proof.relative_error_bound.map(|bound| {
            let mut proof = case.proof.clone();
            proof.relative_error_bound = Some(bound * 0.3);
            proof
        });
        for proof in [in_ulps].iter().chain(&relative) {
            assert!(!is_proved(&ModelCase { proof, ..case }), "{options}");
        }
    }
}
