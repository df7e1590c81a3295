//! The transcendental functions: against MPFR, and by brute force for the rules that it lacks.

use super::rules::numbers;
use super::{Oracle, cases, the_outcome};
use itertools::{Itertools, iproduct};
use quorad_hdl::{Accuracy, Format, Mode, Operation, Options, Subnormals};
use quorad_sim::Case;
use quorad_sim::operands::Samples;
use quorad_sim::reference::Reference;
use quorad_sim::text::{Notation, parse_case};
use std::f64::consts::PI;

const ALL: &str = "exp2,exp,log2,log,sinpi,cospi,sin,cos,tanh,sigmoid,silu,gelu";

/// Not validated: the reference serves wider formats than a unit can have.
fn options(line: &str) -> Options {
    let mut options = Options::default();
    for setting in line.split("--").skip(1).map(str::trim) {
        let (key, value) = setting.split_once(' ').unwrap_or((setting, "true"));
        options.set(key, value).unwrap();
    }
    options
}

fn check_against_mpfr(count: u64) {
    let oracle = Oracle::build("reference/mpfr.c");
    let alike = ["e2m1", "e4m3", "f16", "bf16", "f32", "e3m23"].map(|name| (name, name));
    for (format, result) in alike.into_iter().chain([("f32", "e5m2"), ("e5m2", "f32")]) {
        let line = format!("--op {ALL} --format {format} --out-format {result}");
        oracle.check(&options(&format!("{line} --accuracy correct --rounding dynamic")), count);
    }
}

#[test]
fn results_and_flags_are_mpfrs_in_every_mode() {
    check_against_mpfr(16_000);
}

#[test]
#[ignore = "sweep"]
fn sweep_results_and_flags_are_mpfrs_on_millions_of_inputs() {
    check_against_mpfr(200_000);
}

fn case(options: &Options, op: &str, a: &str) -> Case {
    parse_case(&[op, a], options, Notation::Hex, options.modes()[0]).unwrap()
}

#[test]
fn the_operands_that_other_units_got_wrong_have_their_results() {
    for row in include_str!("transcendental.tsv").lines().skip(1) {
        let (op, format, _, a, _, y, _) = row.split('\t').collect_tuple().unwrap();
        let options = options(&format!("--op {ALL} --format {format} --accuracy correct"));
        let outcome = the_outcome(&Reference::new(&options), &case(&options, op, a));
        assert_eq!(outcome.results[0], u128::from_str_radix(y, 16).unwrap(), "{row}");
    }
}

/// By the host's library. It serves for short, moderate operands.
fn on_the_host(op: Operation, x: f64) -> f64 {
    let of_half_turns = |y: f64| if (2.0 * x).fract() == 0.0 { y.round() } else { y };
    match op {
        Operation::EXP2 => x.exp2(),
        Operation::EXP => x.exp(),
        Operation::LOG2 => x.log2(),
        Operation::LOG => x.ln(),
        Operation::SINPI => of_half_turns((PI * x).sin()),
        Operation::COSPI => of_half_turns((PI * x).cos()),
        Operation::SIN => x.sin(),
        Operation::COS => x.cos(),
        Operation::TANH => x.tanh(),
        Operation::SIGMOID => 1.0 / (1.0 + (-x).exp()),
        _ => x / (1.0 + (-x).exp()),
    }
}

#[test]
fn allowed_results_are_those_that_the_rules_describe() {
    let formats = [("sq4.4", "sq2.6"), ("e3m4", "e4m3"), ("sq3.5", "e3m4"), ("e3m4", "uq1.7")];
    let accuracies = [
        "faithful",
        "3bits",
        "faithful --abs-error 4",
        "3bits --abs-error 2",
        "faithful --abs-error 1 --subnormals flush",
    ];
    for ((format, result), accuracy) in iproduct!(formats, accuracies) {
        let ops = ALL.trim_end_matches(",gelu");
        let line =
            format!("--op {ops} --format {format} --out-format {result} --accuracy {accuracy}");
        let (options, mut checked) = (options(&line), 0);
        let (reference, result) = (Reference::new(&options), options.out_format.unwrap());
        let (operands, results) = (numbers(options.formats[0]), numbers(result));
        let normal = |format: Format| match format {
            Format::Float(float) => 2f64.powi(float.min_exponent()),
            Format::Fixed(_) => f64::INFINITY,
        };
        let is_flushed = |value: f64, format| {
            options.subnormals == Subnormals::Flush
                && (1e-99..normal(format)).contains(&value.abs())
                && normal(format).is_finite()
        };
        let finest = results.iter().map(|&(_, y)| y).filter(|&y| y > 0.0).fold(1.0, f64::min);
        for (&op, &(a, x)) in iproduct!(&options.ops, &operands) {
            let exact = on_the_host(op, x);
            let values = results.iter().map(|&(_, value)| value);
            let down = values.clone().filter(|&value| value <= exact).reduce(f64::max);
            let up = values.filter(|&value| value >= exact).reduce(f64::min);
            let (Some(down), Some(up), true) = (down, up, exact != 0.0) else { continue };
            if is_flushed(x, options.formats[0]) || is_flushed(exact, result) {
                continue;
            }
            let expected = reference.expect(&Case::new(op, 0, Mode::Rne, &[a]));
            let listed = expected.ranges().into_iter().flatten().collect_vec();
            let is_sine = ["sin", "cos"].iter().any(|name| op.to_string().starts_with(name));
            for &(y, value) in &results {
                let error = (value - exact).abs();
                let has_sign =
                    value.is_sign_negative() == (exact < 0.0) || value == 0.0 && !result.is_float();
                let is_accurate = match options.accuracy {
                    Accuracy::Bits(bits) => {
                        let is_coarse = value.abs().min(exact.abs()) < normal(result);
                        let slack = if is_coarse { finest } else { 0.0 };
                        error < exact.abs() / f64::from(1 << bits) + slack
                    }
                    _ => value == down || value == up,
                };
                let is_near =
                    options.abs_error.is_some_and(|bits| error < 0.5f64.powi(bits as i32));
                let is_allowed = (is_accurate && has_sign || is_near)
                    && !(is_sine && value.abs() > 1.0)
                    && !is_flushed(value, result);
                let context = || format!("{line}: {op} of {x} as {value}");
                assert_eq!(expected.allows(y), is_allowed, "{}", context());
                assert_eq!(listed.contains(&y), is_allowed, "{}", context());
                let measured = expected.absolute_error(y);
                assert_eq!(measured.is_some(), is_allowed && !(is_accurate && has_sign));
                assert!(
                    measured.is_none_or(|found| (found - error).abs() < 1e-12),
                    "{}",
                    context()
                );
            }
            checked += 1;
        }
        assert!(checked > 700, "{line}: {checked}");
    }
}

#[test]
fn special_operands_and_far_tails() {
    let (flagged, near) = ("--format sq4.4 --accuracy correct --flags", "--abs-error 22");
    let mixed = "--format binary16 --out-format sq4.4 --accuracy correct --flags";
    for (unit, op, a, results, flags) in [
        ("", "exp2", "7e967699", "7f7fffff-7f800000", 0),
        ("", "exp", "fe967699", "0-1", 0),
        ("", "cos", "00000001", "3f7fffff-3f800000", 0),
        ("", "sin", "00000001", "0-1", 0),
        ("", "tanh", "42c80000", "3f7fffff-3f800000", 0),
        ("", "silu", "7149f2ca", "7149f2c9-7149f2ca", 0),
        ("", "gelu", "f149f2ca", "80000000-80000001", 0),
        ("", "gelu", "ff800000", "80000000", 0),
        ("--accuracy 22bits", "cos", "00000001", "3f7ffffc-3f800000", 0),
        ("--accuracy 22bits", "exp", "00000001", "3f7ffffd-3f800002", 0),
        ("--accuracy 22bits", "exp", "80000001", "3f7ffffc-3f800001", 0),
        ("--subnormals flush", "log", "80000001", "ff800000", 0),
        ("--subnormals flush", "sin", "80800000", "80000000 80800000", 0),
        (near, "cos", "00000001", "3f7ffffc-3f800000", 0),
        (near, "sin", "00000001", "0-34800000 80000000-b47fffff", 0),
        (near, "sin", "34800000", "0-34ffffff 80000000-9d2aaaaa", 0),
        (near, "sinpi", "bf800000", "80000000-b47fffff 0-347fffff", 0),
        (near, "cospi", "3f800000", "bf7ffffd-bf800000", 0),
        (near, "log2", "40000000", "3f7ffffd-3f800001", 0),
        (near, "exp", "00000001", "3f7ffffd-3f800002", 0),
        (flagged, "log", "00", "80", 0x08),
        (flagged, "log2", "f0", "0", 0x10),
        (flagged, "exp2", "30", "7f", 0x05),
        (flagged, "exp2", "c0", "1", 0),
        (flagged, "exp2", "b0", "0", 0x01),
        (mixed, "sin", "7c00", "7f", 0x10),
        (mixed, "exp", "7c00", "7f", 0),
        (mixed, "tanh", "fc00", "f0", 0),
    ] {
        let options = options(&format!("--op {ALL} {unit}"));
        let reference = Reference::new(&options);
        let expected = reference.expect(&case(&options, op, a));
        let mut ranges = expected.ranges().into_iter().map(|range| {
            [range.start(), range.end()].into_iter().dedup().map(|y| format!("{y:x}")).join("-")
        });
        assert_eq!(
            (&*ranges.join(" "), expected.flags.required),
            (results, flags),
            "{unit}: {op} {a}"
        );
    }
}

/// A sampler that stopped finding the rare cases would leave every other test passing.
#[test]
fn samples_reach_the_thresholds_and_the_zeros() {
    let results = |op: &str| {
        let options = options(&format!("--op {op} --accuracy correct"));
        let reference = Reference::new(&options);
        let single = |bits| f32::from_bits(bits as u32).abs();
        let pair = |case: &Case| {
            (single(case.operands[0]), single(the_outcome(&reference, case).results[0]))
        };
        Samples::new(&options, 1).take(8000).iter().map(pair).collect_vec()
    };
    let reach = |ops: &str, test: fn(f32, f32) -> bool| {
        for op in ops.split(' ') {
            let count = results(op).into_iter().filter(|&(x, y)| test(x, y)).count();
            assert!(count >= 20, "{op}: {count}");
        }
    };
    reach("exp2 exp", |_, y| (3.4e38..=f32::MAX).contains(&y));
    reach("exp2 exp sigmoid silu gelu", |x, y| x > 1.0 && y.is_subnormal());
    reach("log2 log", |_, y| y > 0.0 && y < 1e-6);
    reach("sin cos", |x, y| x > 1e20 && y < 1e-6);
    reach("sinpi cospi", |x, y| x > 1.0 && y > 0.0 && y < 1e-4);
    reach("tanh sigmoid", |_, y| y > 0.999_999 && y < 1.0);
}

#[test]
fn samples_of_any_formats_keep_to_the_range_and_have_a_result() {
    for unit in [
        "--format uq32.0,sq1.31,uq0.2,e2m1,e8m1,e4m3fn",
        "--format binary32 --out-format uq0.32 --accuracy 20bits --abs-error 40",
        "--format sq16.16 --out-format e2m1 --abs-error 1",
        "--format binary16,sq4.12 --range -3:0.25",
    ] {
        let options = options(&format!("--op recip,rsqrt,sqrt,{ALL} {unit}"));
        let reference = Reference::new(&options);
        for case in cases(&options, 20_000) {
            let expected = reference.expect(&case);
            let ends = expected.ranges().into_iter().flat_map(|ys| [*ys.start(), *ys.end()]);
            let allowed = ends.map(|y| expected.allows(y)).all_equal_value();
            assert!(case.is_in_range(&options) && allowed == Ok(true), "{unit}: {case:x?}");
        }
    }
}
