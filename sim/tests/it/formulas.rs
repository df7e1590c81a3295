//! The parser of `--function`, and its evaluator against the reference's named functions.

use crate::options;
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};
use quorad_hdl::{Format, Formula, Options, exact_value};
use quorad_sim::reference::Reference;
use quorad_sim::{Case, Outcome};

const FUNCTIONS: [&str; 31] = [
    "abs", "sqrt", "rsqrt", "exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "sin", "cos",
    "tan", "sinpi", "cospi", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh",
    "atanh", "erf", "erfc", "relu", "sigmoid", "silu", "gelu", "softplus",
];

pub fn formula() -> impl Strategy<Value = String> {
    let leaf = select(&["x", "x", "x", "x", "1", "2", "0.1", "1.5", "3e-2", "pi", "e"][..]);
    leaf.prop_map(str::to_owned).prop_recursive(3, 8, 2, |inner| {
        let operator = select(&["+", " - ", "*", "/", "^", "--"][..]);
        prop_oneof![
            3 => (select(&FUNCTIONS[..]), inner.clone()).prop_map(|(f, a)| format!("{f}({a})")),
            3 => (inner.clone(), operator, inner.clone()).prop_map(|(a, op, b)| format!("({a}{op}{b})")),
            1 => (select(&["min", "max"][..]), inner.clone(), inner).prop_map(|(f, a, b)| format!("{f}({a}, -{b})")),
        ]
    })
}

fn runner(cases: u32) -> TestRunner {
    let seeded =
        ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(cases) };
    TestRunner::new(ProptestConfig { failure_persistence: None, ..seeded })
}

fn value(text: &str, x: f64) -> f64 {
    exact_value(&text.parse().unwrap(), x, Format::BINARY32).unwrap_or_else(|| panic!("{text}"))
}

/// Of every operand in range, in every mode.
fn outcomes(function: &str, format: &str) -> Vec<(Case, Outcome)> {
    let line =
        format!("{function} --format {format} --accuracy correct --rounding dynamic --flags");
    let options = options(&line);
    let (reference, op) = (Reference::new(&options), options.ops[0]);
    let cases = iproduct!(0..1 << options.formats[0].width(), options.modes());
    let cases = cases.map(|(a, mode)| Case { op, format: 0, mode, a, b: 0 });
    let outcome = |case| (case, reference.expect(&case).outcomes().next().unwrap());
    cases.filter(|case| case.is_in_range(&options)).map(outcome).collect()
}

fn assert_alike(formula: &str, other: &str, format: &str) {
    let own = outcomes(&format!("--function '{formula}'"), format);
    for ((case, own), (_, other)) in own.into_iter().zip_eq(outcomes(other, format)) {
        assert_eq!(own, other, "{formula} of {:#x} in {format}, {}", case.a, case.mode as u8);
    }
}

#[test]
fn formulas_that_cancel_give_what_the_named_functions_do() {
    for (formula, op) in [
        ("x*(1+erf(x/sqrt(2)))/2", "gelu"),
        ("x/(1+e^-x)", "silu"),
        ("(1+tanh(x/2))/2", "sigmoid"),
        ("1+expm1(x)", "exp"),
        ("2^x", "exp2"),
        ("cos(x*pi)", "cospi"),
        ("1-2*sin(x/2)^2", "cos"),
    ] {
        assert_alike(formula, &format!("--op {op}"), "e8m1 --range -3e38:3e38");
    }
    assert_alike("x^-0.5", "--op rsqrt", "e5m3 --range 1e-9:1e9");
    assert_alike("log10(x)/log10(2)", "--op log2", "e5m3 --range 0:1e9");
}

/// Adding 10^20 and taking it away leaves nothing that doubles can settle.
#[test]
fn wide_numbers_agree_with_doubles() {
    for name in FUNCTIONS {
        for argument in ["x", "x*x*x/7"] {
            let call = format!("{name}({argument})");
            let format = "sq3.3 --out-format sq8.20";
            assert_alike(&format!("{call}+1e20-1e20"), &format!("--function {call}"), format);
        }
    }
}

#[test]
fn operators_bind_as_in_mathematics_and_special_values_are_ieees() {
    let infinity = f64::INFINITY;
    for (text, x, expected) in [
        ("-x^2", 3.0, -9.0),
        ("2^x^2", 3.0, 512.0),
        ("2**-x*8", 1.0, 4.0),
        ("x-1-1", 5.0, 3.0),
        ("X/2/2 + .5E1", 8.0, 7.0),
        ("pow(x, 0.25)", 81.0, 3.0),
        ("0.1*x", 5.0, 0.5),
        ("x^3", -2.0, -8.0),
        ("x^1.3", -2.0, f64::NAN),
        ("1/(0.1*x-1)", 10.0, infinity),
        ("tan(pi*x/2)", 1.0, infinity),
        ("1/x", -0.0, -infinity),
        ("sin(x)/x", 0.0, f64::NAN),
        ("x*sigmoid(x)", -infinity, f64::NAN),
        ("silu(x)", -infinity, -0.0),
        ("min(x, 0)", -0.0, -0.0),
        ("max(log(x), 1)", -1.0, f64::NAN),
    ] {
        assert_eq!(format!("{:?}", value(text, x)), format!("{expected:?}"), "{text} at {x}");
    }
    assert!((value("atan(x)", infinity) - std::f64::consts::FRAC_PI_2).abs() < 1e-10);
}

#[test]
fn a_fault_is_named_with_its_column() {
    let deep = format!("{}x", "(".repeat(100));
    for (text, expected) in [
        ("", "column 1: found the end"),
        ("2x", "column 2: found 'x', but expected an operator"),
        ("1 + tnah(x)", "column 5: unknown name \"tnah\"; did you mean tanh?"),
        ("(x", "column 3"),
        ("x)", "column 2: this ) closes nothing"),
        ("max(x)", "column 6"),
        ("x*1.2.3", "column 3: a number"),
        ("1e999", "column 1: a number"),
        ("x²", "column 2"),
        ("x */ 2", "column 4"),
        (&deep, "at most 32 deep"),
        (&"x+".repeat(300), "column 401"),
    ] {
        let message = text.parse::<Formula>().unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn any_text_is_refused_with_a_column_or_reads_back_from_the_command_line() {
    let noise = "([x1e.(),*/^+ '\"é\n-]|sin|max|pi){0,8}";
    let check = |text: String| {
        let mut own = options("--format binary16");
        match own.set("function", &text) {
            Ok(()) => {
                let line = own.command_line();
                prop_assert_eq!(Options::from_command_line(&line).unwrap(), own);
                prop_assert_eq!((line.matches('\'').count(), line.matches("--").count()), (2, 2));
                prop_assert!(!["\n", "\"", "/*", "*/", "//"].iter().any(|bad| line.contains(bad)));
            }
            Err(error) => prop_assert!(error.to_string().contains("column")),
        }
        Ok(())
    };
    runner(3000).run(&prop_oneof![noise, formula()], check).unwrap();
}
