//! Formulas that are made of operators, such as `a*rsqrt(b)`.

use super::random_units::{assert_all_pass, request};
use super::{assert_exports, assert_passes, everything};
use crate::unit;
use itertools::Itertools;
use quorad_hdl::{Accuracy, Options, generate};
use quorad_sim::operands::Random;
use quorad_sim::verify::{Plan, Simulator};
use quorad_sim::{BatchEngine, Case, Engine};
use std::ops::Range;

const NORMALIZED: &str = "--function a*rsqrt(b)";

#[test]
fn every_pair_of_short_operands_is_faithful() {
    for format in ["e4m3fn", "e2m1fn", "e3m2fn", "e5m2 --subnormals flush", "e3m3 --saturate"] {
        assert_passes(&unit(&format!("{NORMALIZED} --format {format}")), everything());
    }
}

#[test]
fn the_exported_verilog_is_faithful() {
    assert_exports(
        &format!("{NORMALIZED} --target ecp5 --subnormals flush"),
        Plan::samples(20_000),
    );
}

#[test]
#[ignore = "slow"]
fn every_named_float_format_is_faithful() {
    for format in ["binary16", "bfloat16", "tf32", "binary32", "binary64", "binary128"] {
        assert_exports(&format!("{NORMALIZED} --format {format}"), Plan::samples(20_000));
    }
    let unit = unit(&format!("{NORMALIZED} --target ecp5 --subnormals flush"));
    assert_passes(&unit, Plan::samples(200_000).on(Simulator::Verilator));
}

#[test]
#[ignore = "slow"]
fn a_quotient_or_root_of_an_inexact_value_needs_no_more_guard_bits_in_binary128() {
    for formula in ["a/(b*c)", "1/(a*b)", "sqrt(a*b)", "rsqrt(a*b)"] {
        let [double, quad] = [("binary64", 52), ("binary128", 112)].map(|(format, bits)| {
            let unit = unit(&format!("--function {formula} --format {format}"));
            assert_passes(&unit, Plan::samples(2000));
            -unit.proofs[0].parts[0].steps.last().unwrap().lsb - bits
        });
        assert!((2..8).contains(&quad) && quad == double, "{formula}: {quad} against {double}");
    }
}

#[test]
fn nothing_overflows_inside_and_special_values_go_through_each_step() {
    let (infinity, tiny, huge) = (f32::INFINITY, f32::from_bits(1), 2f32.powi(127));
    let rows = [
        ("a*rsqrt(b)", [3.0, 4.0, 0.0], 1.5),
        ("a*rsqrt(b)", [-1.0, 0.0, 0.0], -infinity),
        ("a*rsqrt(b)", [-1.0, -0.0, 0.0], infinity),
        ("a*rsqrt(b)", [-1.0, infinity, 0.0], -0.0),
        ("a*rsqrt(b)", [0.0, 0.0, 0.0], f32::NAN),
        ("a*rsqrt(b)", [infinity, infinity, 0.0], f32::NAN),
        ("a*rsqrt(b)", [0.0, -1.0, 0.0], f32::NAN),
        ("a*b/c", [huge, huge, huge], huge),
        ("a*b/c", [tiny, tiny, -tiny], -tiny),
        ("-sqrt(a*abs(b))", [huge, -huge, 0.0], -huge),
    ];
    for (formula, rows) in &rows.into_iter().chunk_by(|row| row.0) {
        let unit = unit(&format!("--function={formula}"));
        for (_, operands, expected) in rows {
            let mut case = Case { operands: Default::default(), ..any_case(&unit.options) };
            (0..3).for_each(|at| case.operands[at] = operands[at].to_bits().into());
            let mut outcomes = Vec::new();
            BatchEngine::new(&unit).run(&[case], &mut outcomes).unwrap();
            assert_eq!(outcomes[0].results[0], expected.to_bits().into(), "{formula} {operands:?}");
        }
    }
}

fn any_case(options: &Options) -> Case {
    quorad_sim::operands::Samples::new(options, 1).case(0)
}

#[test]
fn a_formula_has_the_rsqrt_of_the_named_operation() {
    let formula = unit(&format!("{NORMALIZED} --target ecp5 --subnormals flush"));
    let named =
        unit("--op rsqrt --out-format e8m27 --accuracy 27bits --target ecp5 --subnormals flush");
    let steps = |proof: &quorad_hdl::Proof| {
        proof.steps.iter().map(|step| (step.formula.clone(), step.error.clone())).collect_vec()
    };
    assert!(!steps(&named.proofs[0]).is_empty());
    assert_eq!(steps(&formula.proofs[0].parts[0]), steps(&named.proofs[0]));
}

#[test]
fn what_the_operators_cannot_do_is_refused() {
    let long = ["a*b"; 9].join("*");
    for (line, advice) in [
        ("--function a+b", "p*q, 1/p, p/q, sqrt(p), rsqrt(p), -p, abs(p)"),
        (&format!("--function {long}"), "at most 16 operators"),
        ("--function a*b --format sq4.12", "--format binary32"),
        ("--function a*b --accuracy correct", "--accuracy faithful"),
        ("--function a/b --arch iterative", "--arch pipelined"),
        ("--function a*b --range 1:2", "--range auto"),
        ("--function a*rsqrt(b) --method recurrence", "use --method"),
    ] {
        let built = Options::from_command_line(line).and_then(|options| generate(&options));
        let message = built.unwrap_err().to_string();
        assert!(message.contains(advice), "{line}: {message}");
    }
}

fn formula(random: &mut Random, depth: u32) -> String {
    if depth == 0 || random.one_in(5) {
        return random.pick(&["a", "b", "c", "gain"]).to_owned();
    }
    let shape =
        random.pick(&["(P*Q)", "(P*Q)", "(P/Q)", "(1/P)", "sqrt(P)", "rsqrt(P)", "(-P)", "abs(P)"]);
    shape.replace('P', &formula(random, depth - 1)).replace('Q', &formula(random, depth - 1))
}

/// The random units' formats and options, each with a random formula of several inputs.
fn requests(seeds: Range<u64>) -> Vec<Options> {
    let attempt = |random: &mut Random| {
        let mut options = Options::from_command_line(&request(random, false)).ok()?;
        let depth = random.pick(&[1, 2, 2, 3]);
        options.set_formula(formula(random, depth).parse().unwrap());
        if options.accuracy == Accuracy::Correct {
            options.set_accuracy(Accuracy::Faithful);
            options.rounding = Options::default().rounding;
        }
        let has_several = options.formula.as_ref()?.inputs().len() > 1;
        (has_several && options.check().is_ok()).then_some(options)
    };
    let first_valid = |seed| {
        let random = &mut Random::new(seed, 9);
        (0..500).find_map(|_| attempt(random)).unwrap()
    };
    seeds.map(first_valid).collect()
}

#[test]
#[ignore = "slow"]
fn random_formulas_pass() {
    assert_all_pass(requests(0..30));
}

#[test]
#[ignore = "sweep"]
fn sweep_hundreds_of_random_formulas_of_operators_pass() {
    assert_all_pass(requests(30..330));
}
