//! Formulas that are made of operators, such as `a*rsqrt(b)`.

use super::random_units::{assert_all_pass, request};
use super::{assert_exports, assert_none_fails, assert_passes, everything};
use crate::unit;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Accuracy, InnerValue, Options, generate};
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
fn a_quotient_or_root_of_an_inexact_value_is_faithful_in_binary128() {
    for formula in ["a/(b*c)", "1/(a*b)", "sqrt(a*b)", "rsqrt(a*b)"] {
        let unit = unit(&format!("--function {formula} --format binary128"));
        assert_passes(&unit, Plan::samples(2000));
    }
}

#[test]
fn arithmetic_on_every_short_operand_is_correct_in_every_mode() {
    for (op, format) in iproduct!(["add", "sub", "mul"], ["e4m3fn", "e3m3", "sq3.3"]) {
        let unit = unit(&format!("--op {op} --format {format} --rounding dynamic"));
        assert_passes(&unit, everything());
    }
    for request in [
        "--op fma --format e2m2",
        "--function a*b-c*d --format e2m1 --accuracy correct",
        "--function a/3 --format binary16 --accuracy correct",
        "--op convert --format binary16 --out-format e4m3fn",
        "--op convert --format binary16 --out-format s8",
        "--op convert --format sq8.4 --out-format bfloat16",
    ] {
        assert_passes(&unit(&format!("{request} --rounding dynamic")), everything());
    }
}

#[test]
#[ignore = "slow"]
fn exported_arithmetic_is_correct_in_binary32_and_binary64() {
    for (op, format) in iproduct!(["add", "mul", "fma"], ["binary32", "binary64"]) {
        let request = format!("--op {op} --format {format} --rounding dynamic");
        assert_exports(&request, Plan::samples(50_000));
    }
}

#[test]
#[ignore = "slow"]
fn the_functions_that_are_defined_from_operators_are_faithful_in_binary32() {
    let ops = "tanh sigmoid silu gelu softplus erf erfc erfinv expm1 log1p log10 cbrt tan asin acos \
               atan sinh cosh asinh acosh atanh floor pow atan2 hypot min";
    ops.split_whitespace().for_each(|op| {
        assert_passes(&unit(&format!("--op {op} --flags")), Plan::samples(3000));
    });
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
fn a_form_that_cancels_is_rewritten_into_one_that_is_faithful() {
    let formulas = "log(a/b) log2(a+b) log10(a*rsqrt(b)) log1p(a/b) acosh(a/b) \
                    a/b-3 sqrt(a)-b a^1.5-b a^-0.5-b 0.3*a-b";
    for formula in formulas.split(' ') {
        assert_passes(&unit(&format!("--function {formula} --format e5m2")), everything());
        assert_passes(&unit(&format!("--function {formula}")), Plan::samples(1000));
    }
}

#[test]
fn zero_over_zero_raises_the_flag_of_its_own_format() {
    let request = "--op div,mul --format sq3.2,e3m1 --accuracy faithful --flags";
    assert_passes(&unit(request), everything());
}

#[test]
fn a_dividend_is_sampled_within_its_own_range() {
    let unit = unit("--op mul,div --format binary16 --range a=1:4,b=0.5:2");
    assert_passes(&unit, Plan::samples(3000));
}

#[test]
fn a_zero_gives_its_own_sign_whatever_the_signs_of_the_numbers_beside_it() {
    for request in [
        "a/((2-b)*a) --range a=2:1000,b=2:1000",
        "a+1/(2-b) --range a=-8:-1,b=2:1000",
        "abs(a)/(3*sqrt(b))",
        "abs(a)+1/sqrt(b)^3",
        "atan2(sqrt(a),b)",
        "atan2(2-a,b) --range a=2:1000",
        "log1p(a*b) --port-format a=sq3.3,b=e3m2",
    ] {
        assert_passes(&unit(&format!("--function {request} --format e5m2")), everything());
    }
}

#[test]
fn subnormals_that_are_only_selected_keep_their_values() {
    for request in [
        "min(a,b) --format e4m3fn",
        "max(abs(a),-b) --port-format a=e4m3,b=e4m2,y=e4m1 --flags",
        "if(a<b,-a,0.3) --port-format a=e3m2fn,b=e3m4,y=e3m3 --accuracy correct --rounding dynamic",
        "min(relu(a),b) --format e2m3",
        "max(a,b) --format e4m3 --range a=0:0.01",
        "if(a<0.004,b,a) --format e4m3",
        "floor(a)+ceil(b) --format e4m3",
    ] {
        assert_passes(&unit(&format!("--function {request}")), everything());
    }
    for formats in ["e5m7 --out-format e5m2", "e5m2 --out-format binary16"] {
        let request = format!("--op convert --format {formats} --rounding dynamic");
        assert_passes(&unit(&request), everything());
    }
}

#[test]
fn a_table_serves_an_operand_that_is_smaller_than_its_allowed_error() {
    for function in ["atan", "expm1", "log1p", "erf"] {
        let request = format!("--function {function}(1e-9*x) --range -8:8 --abs-error 11");
        assert_passes(&unit(&request), Plan::samples(300));
    }
}

#[test]
fn a_value_that_is_always_far_outside_the_format_overflows_or_underflows() {
    let formulas = "expm1(1000*x) sinh(100/x) 3-x*exp(900*x) sqrt(cosh(1000*x)^2) erfc(30*x)^2 \
                    cosh(900*x)/erfc(30*x) sigmoid(30000*x)";
    for formula in formulas.split(' ') {
        let request = format!("--function {formula} --range 1:1.5 --out-format binary16 --flags");
        assert_none_fails(&unit(&request), Plan::samples(300));
    }
}

#[test]
fn a_formula_that_never_has_a_value_gives_a_nan() {
    for formula in ["atan2(sqrt(a),log(b))", "erfinv(2-a)*b"] {
        let unit = unit(&format!("--function {formula} --range a=-9:-1,b=-9:-1"));
        assert_eq!(assert_none_fails(&unit, Plan::samples(100)).measured, 0, "{formula}");
    }
}

/// The names of the operators in a unit's formula.
fn operators(request: &str) -> Vec<String> {
    let name = |value: &InnerValue| value.name.trim_end_matches(char::is_numeric).to_owned();
    unit(request).proofs[0].inner_values().iter().map(name).collect()
}

#[test]
fn a_part_that_occurs_twice_is_built_once() {
    let operators = operators("--function p=a*rsqrt(s);q=b/sqrt(s) --format binary16");
    assert_eq!(operators.iter().filter(|name| name.contains("sqrt")).count(), 1, "{operators:?}");
}

#[test]
fn a_division_by_a_constant_is_a_product() {
    let operators = operators("--function a/3+b/pi --format sq4.20");
    assert!(operators.contains(&"product".to_owned()), "{operators:?}");
    assert!(!operators.iter().any(|name| name == "div" || name == "recip"), "{operators:?}");
}

#[test]
fn a_range_an_absolute_error_or_fewer_bits_buy_a_smaller_unit() {
    let luts = |rest: &str| unit(&format!("--function a*sin(b) --target ecp5 {rest}")).area.luts;
    assert!(luts("--accuracy 12bits") < luts(""));
    let ranged = "--range a=-1:1,b=-4:4";
    assert!(luts(ranged) < luts(""));
    assert!(luts(&format!("{ranged} --abs-error 16")) < luts(ranged));

    let [free, ranged] =
        ["b=1:2", "a=1:2,b=1:2"].map(|range| unit(&format!("--op div --range {range}")));
    assert!(ranged.area.luts < free.area.luts);
    assert_passes(&ranged, Plan::samples(3000));
}

#[test]
fn a_formula_with_no_bound_is_refused_at_its_fault_with_options_that_work() {
    for (line, fault) in [
        ("--function exp(a)-b", "exp(a)-b"),
        ("--function c*(log(a)+log(b))", "log(a)+log(b)"),
        ("--function sin(a/b)", "sin(a/b)"),
        ("--function log2(a)+1", "log2(a)+1"),
        ("--function exp(a)-b --mhz 100", "exp(a)-b"),
        ("--function a*exp(b) --accuracy correct", "exp(b)"),
        ("--function tanh(a) --format binary128", "tanh(a)"),
    ] {
        let built = Options::from_command_line(line).and_then(|options| generate(&options));
        let message = built.unwrap_err().to_string();
        assert!(message.replace(' ', "").contains(&fault.replace(' ', "")), "{line}: {message}");
        let (_, advice) = message.rsplit_once("use ").expect(&message);
        let formula = line.split(' ').take(2).join(" ");
        assert_passes(&unit(&format!("{formula} {advice}")), Plan::samples(2000));
    }
}

#[test]
fn a_formula_beyond_the_limit_on_size_is_refused() {
    // The difference has no bound either, but no advice could cure its size.
    for operator in ["+", "-"] {
        let formula = (1..=30).map(|n| format!("exp(a/{n})*sqrt(b+{n})")).join(operator);
        let options = Options::from_command_line(&format!("--function {formula}")).unwrap();
        let message = generate(&options).unwrap_err().to_string();
        assert!(message.contains("the most is 200"), "{message}");
    }
}

fn formula(random: &mut Random, depth: u32) -> String {
    if depth == 0 || random.one_in(5) {
        return random.pick(&["a", "b", "c", "gain"]).to_owned();
    }
    let shape = random.pick(&[
        "(P*Q)",
        "(P/Q)",
        "(1/P)",
        "sqrt(P)",
        "rsqrt(P)",
        "(-P)",
        "abs(P)",
        "hypot(P,Q)",
    ]);
    shape.replace('P', &formula(random, depth - 1)).replace('Q', &formula(random, depth - 1))
}

/// The random units' formats and options, each with a random formula of several inputs.
fn requests(seeds: Range<u64>) -> Vec<Options> {
    let attempt = |random: &mut Random| {
        let mut options = Options::from_command_line(&request(random, false)).ok()?;
        let depth = random.pick(&[1, 2, 2, 3]);
        // Only a quotient or a root can have the method that the options may pin.
        let text =
            Some(formula(random, depth)).filter(|x| x.contains('/') || x.contains("sqrt"))?;
        options.set_formula(text.parse().unwrap());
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
