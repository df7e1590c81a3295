//! `--function`: its parser, the generator's evaluator and the reference's.

mod against_mpfr;
mod cancelling;
mod checks;
pub mod judge;
mod random;
mod several_inputs;
mod wide;

use crate::accuracy::{assert_passes, everything};
use crate::{options, unit};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};
use quorad_hdl::{Formula, Mode, Options, Unit, generate};
use quorad_sim::reference::Reference;
use quorad_sim::text::{Notation, parse_number};
use quorad_sim::verify::verify;
use quorad_sim::{BatchEngine, Case, Engine, Outcome};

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

/// Makes options from a formula and some keys and values. They are not validated, since the reference
/// needs no hardware.
fn unvalidated(formula: &str, settings: &str) -> Options {
    let mut options = Options::default();
    options.set("function", formula).unwrap();
    for (key, value) in settings.split_whitespace().tuples() {
        options.set(key, value).unwrap();
    }
    options
}

fn runner(cases: u32) -> TestRunner {
    let seeded =
        ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(cases) };
    TestRunner::new(ProptestConfig { failure_persistence: None, ..seeded })
}

/// The binary32 result of a unit at one operand.
fn result(unit: &Unit, x: &str, mode: Mode) -> f32 {
    let a = parse_number(x, unit.options.formats[0], Notation::Decimal).unwrap();
    let (case, mut outcomes) = (Case::new(unit.options.ops[0], 0, mode, &[a]), Vec::new());
    BatchEngine::new(unit).run(&[case], &mut outcomes).unwrap();
    assert_ne!(Reference::new(&unit.options).allows(&case, outcomes[0]), Some(false), "{case:x?}");
    f32::from_bits(outcomes[0].results[0] as u32)
}

/// Of every operand in range, in every mode. The generator and the reference must agree on them.
fn outcomes(function: &str, format: &str) -> Vec<(Case, Outcome)> {
    let line =
        format!("{function} --format {format} --accuracy correct --rounding dynamic --flags");
    let unit = unit(&format!("{line} --method table"));
    assert_eq!(verify(&unit, &everything()).unwrap().failures, 0, "{line}");
    let (options, op) = (&unit.options, unit.options.ops[0]);
    let cases = iproduct!(0..1 << options.formats[0].width(), options.modes());
    let cases = cases.map(|(a, mode)| Case::new(op, 0, mode, &[a]));
    let (cases, mut outcomes) =
        (cases.filter(|case| case.is_in_range(options)).collect_vec(), Vec::new());
    BatchEngine::new(&unit).run(&cases, &mut outcomes).unwrap();
    cases.into_iter().zip_eq(outcomes).collect()
}

fn assert_alike(formula: &str, other: &str, format: &str) {
    let of_formula = outcomes(&format!("--function '{formula}'"), format);
    for ((case, y), (_, other)) in of_formula.into_iter().zip_eq(outcomes(other, format)) {
        assert_eq!(y, other, "{formula} of {:#x} in {format}, {}", case.operands[0], case.mode);
    }
}

#[test]
#[ignore = "slow"]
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
    assert_alike("x^-0.5", "--function rsqrt(x)", "e5m3 --range 1e-9:1e9");
    assert_alike("log10(x)/log10(2)", "--op log2", "e5m3 --range 0:1e9");
}

/// Adding 10^20 and taking it away leaves nothing that doubles can settle.
#[test]
#[ignore = "slow"]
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
    let (infinity, nan) = (f32::INFINITY, f32::NAN);
    for (text, x, expected) in [
        ("-x^2", "3", -9.0),
        ("2^x^2", "3", 512.0),
        ("2**-x*8", "1", 4.0),
        ("x-1-1", "5", 3.0),
        ("X/2/2 + .5E1", "8", 7.0),
        ("pow(x*x, 0.25)", "9", 3.0),
        ("0.1*x", "5", 0.5),
        ("x^3", "-2", -8.0),
        ("x^1.3", "-2", nan),
        ("x^(0.1*30)", "-inf", -infinity),
        ("x^(0.1*30)", "-0", -0.0),
        ("pow(x, 0)", "nan", 1.0),
        ("pow(1, x)", "nan", 1.0),
        ("1/(0.1*x-1)", "10", infinity),
        ("1/(sqrt(x)-sqrt(2))", "2", infinity),
        ("1/(cos(x)-cos(3))", "-3", infinity),
        ("log(1-atan(tan(x)))", "1", -infinity),
        ("1/(exp(log(x))-3)", "3", infinity),
        ("1/(sqrt(x)^2-3)", "3", infinity),
        ("1/(gelu(x)-gelu(-x)-3)", "3", infinity),
        ("sin(max(x, pi))", "-inf", 0.0),
        ("tan(pi*x/2)", "1", infinity),
        ("tan(atan(x))", "inf", infinity),
        ("1/sin(pi*x+pi/2)", "0.5", infinity),
        ("1/x", "-0", -infinity),
        ("sin(x)/x", "0", nan),
        ("x*sigmoid(x)", "-inf", nan),
        ("silu(x)", "-inf", -0.0),
        ("min(x, 0)", "-0", -0.0),
        ("max(log(x), 1)", "-1", nan),
        ("atan(x)", "inf", std::f32::consts::FRAC_PI_2),
    ] {
        let line =
            "--format e4m3 --out-format binary32 --accuracy correct --no-flags --method table";
        let y = result(&unit(&format!("--function '{text}' {line}")), x, Mode::Rne);
        assert_eq!(format!("{y:?}"), format!("{expected:?}"), "{text} at {x}");
    }
}

/// No precision tells these values from a number of the format, and a faithful result need not.
#[test]
fn identities_are_faithful() {
    for (text, x, expected) in [
        ("sin(x)^2+cos(x)^2", "3", 1.0),
        ("sin(x)^2+cos(x)^2-1", "3", 0.0),
        ("log(exp(x))-x", "3", 0.0),
        ("exp(log(abs(x)))", "3", 3.0),
        ("sigmoid(x-0.5)-sigmoid(x+0.5)", "1024", -0.0),
    ] {
        let unit = unit(&format!("--function '{text}' --format e5m1 --out-format binary32"));
        assert_eq!(result(&unit, x, Mode::Rne).to_bits(), f32::to_bits(expected), "{text}");
        let tally = verify(&unit, &everything()).unwrap();
        assert_eq!((tally.failures, tally.unjudged), (0, 0), "{text}");
    }
}

#[test]
fn a_result_that_needs_an_unknown_identity_is_refused_at_its_operand() {
    let identity = "--function sin(x)^2+cos(x)^2 --format uq2.2 --accuracy correct";
    assert_passes(&unit(identity), everything());
    for line in [
        &format!("{identity} --rounding rtz"),
        &format!("{identity} --flags"),
        "--function 1/(sin(x)^2+cos(x)^2-1) --format uq2.2",
    ] {
        let error = generate(&options(line)).unwrap_err().to_string();
        assert!(error.contains("cannot be evaluated at x = 0.25 "), "{line}: {error}");
    }
}

#[test]
#[ignore = "slow"]
fn ordinary_formulas_build_and_are_judged_on_every_operand() {
    let formats = ["e5m4", "sq6.4", "e8m1 --range -1e9:1e9 --out-format bfloat16"];
    for (text, format) in iproduct!(include_str!("ordinary.txt").lines(), formats) {
        assert_passes(&unit(&format!("--function {text} --format {format}")), everything());
    }
}

#[test]
fn a_fault_is_named_with_its_column() {
    let deep = format!("{}x", "(".repeat(100));
    for (text, expected) in [
        ("", "column 1: found the end"),
        ("2x", "column 2: found 'x', but expected an operator"),
        ("1 + tnah(x)", "column 5: unknown name \"tnah\"; did you mean tanh?"),
        ("2*pii*x", "column 3: unknown name \"pii\"; did you mean pi?"),
        ("x*y", "column 3: y is the name of the result"),
        ("x*in_valid", "in_valid is the name of a control signal"),
        ("wire+1", "wire is a keyword of Verilog"),
        ("x/Signal", "signal is a reserved word of VHDL"),
        ("1/double", "double is a keyword of C"),
        (
            "lambda*x",
            "lambda is a keyword of Python: give the input another name, such as lambda_in",
        ),
        ("min(x, inf)", "inf is not a constant"),
        ("x_", "underscore"),
        ("a*b*c*d*f*g*h*i*j", "at most 8 inputs, and j is one more"),
        ("(x", "column 3"),
        ("x)", "column 2: this ) closes nothing"),
        ("max(x)", "column 6"),
        ("x*1.2.3", "column 3: a number"),
        ("1e999", "column 1: a number"),
        ("x²", "column 2"),
        ("x */ 2", "column 4"),
        (&deep, "at most 32 deep"),
        (&"x+".repeat(1100), "column 2001"),
    ] {
        let message = text.parse::<Formula>().unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn any_text_is_refused_with_a_column_or_reads_back_from_the_command_line() {
    let noise = "([x1e.(),*/^+ '\"é\n-]|sin|max|pi){0,8}";
    let check = |text: String| {
        let mut parsed = options("--format binary16");
        match parsed.set("function", &text) {
            // A table has one operand, so other texts are not valid units here.
            Ok(()) if parsed.operand_count(parsed.ops[0]) > 1 => {}
            Ok(()) => {
                let line = parsed.command_line();
                prop_assert_eq!(Options::from_command_line(&line).unwrap(), parsed);
                prop_assert_eq!((line.matches('\'').count(), line.matches("--").count()), (2, 2));
                prop_assert!(!["\n", "\"", "/*", "*/", "//"].iter().any(|bad| line.contains(bad)));
            }
            Err(error) => prop_assert!(error.to_string().contains("column")),
        }
        Ok(())
    };
    runner(3000).run(&prop_oneof![noise, formula()], check).unwrap();
}
