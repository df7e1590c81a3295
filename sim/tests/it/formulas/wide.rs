//! Ordinary formulas and the named operations in wide formats: each unit's Verilog against MPFR.

use super::checks::{Counts, check, check_reference, check_samples, exported};
use super::unvalidated;
use crate::reference::Oracle;
use crate::{options, unit};
use itertools::Itertools;
use quorad_hdl::{Choice, Mode, Operation, Options, build, remedy};
use quorad_sim::operands::Samples;
use quorad_sim::reference::Reference;
use quorad_sim::text::{Notation, parse_case};
use quorad_sim::{Case, Outcome};
use rayon::prelude::*;

/// Operands on which other libraries were reported wrong. Each row has its options, its case and its
/// correctly rounded outcome.
fn reported_rows() -> impl Iterator<Item = (Options, Case, Outcome)> {
    include_str!("wide_functions.tsv").lines().skip(1).map(|row| {
        let (op, format, _, a, b, y, flags) = row.split('\t').collect_tuple().unwrap();
        let mut options = Options::default();
        for (key, value) in [("op", op), ("format", format), ("flags", "true")] {
            options.set(key, value).unwrap();
        }
        let words = [a, b].into_iter().filter(|&word| word != "-").collect_vec();
        let case = parse_case(&words, &options, Notation::Hex, Mode::Rne).unwrap();
        let [y, flags] = [y, flags].map(|word| u128::from_str_radix(word, 16).unwrap());
        (options, case, Outcome::new(&[y], flags as u8))
    })
}

#[test]
fn the_reference_rounds_the_reported_operands_correctly() {
    for (mut options, case, outcome) in reported_rows() {
        options.set("accuracy", "correct").unwrap();
        assert_eq!(Reference::new(&options).outcomes(&case).collect_vec(), [outcome], "{case:x?}");
    }
}

#[test]
#[ignore = "slow"]
fn the_reported_operands_have_faithful_results() {
    let units = reported_rows().into_group_map_by(|(options, ..)| options.command_line());
    units.into_par_iter().for_each(|(line, rows)| {
        let (unit, cases) = (unit(&line), rows.iter().map(|&(_, case, _)| case).collect_vec());
        for ((_, case, rounded), outcome) in rows.iter().zip_eq(exported(&unit, &cases)) {
            assert!(outcome.results[0].abs_diff(rounded.results[0]) <= 1, "{line}: {case:x?}");
        }
        let cases = [cases, Samples::new(&unit.options, 1).take(300)].concat();
        check(&unit, &cases).unwrap_or_else(|fault| panic!("{fault}"));
    });
}

#[test]
#[ignore = "slow"]
fn the_reference_agrees_with_mpfr_on_every_named_function() {
    let ops =
        Operation::all().filter(|&op| op.transcendental().is_some() && op != Operation::FORMULA);
    let requests = ops.cartesian_product(["binary32", "binary64", "sq32.32"]).collect_vec();
    requests.into_par_iter().for_each(|(op, format)| {
        let mut options = Options::default();
        let settings =
            [("op", op.name()), ("format", format), ("accuracy", "faithful"), ("flags", "true")];
        settings.into_iter().for_each(|(key, value)| options.set(key, value).unwrap());
        let counts = check_reference(&options, 200);
        assert!(counts.unjudged == 0 && counts.unsettled < 10, "{op} {format}: {counts:?}");
    });
}

#[test]
#[ignore = "slow"]
fn the_reference_judges_ordinary_formulas_at_any_operand() {
    for (text, format) in
        include_str!("ordinary.txt").lines().cartesian_product(["binary32", "binary64"])
    {
        let counts = check_reference(&unvalidated(text, &format!("format {format}")), 200);
        assert_eq!(counts.unjudged, 0, "{text} in {format}");
    }
}

/// A formula that cancels may be refused in binary32, if an absolute error is all that it needs.
fn assert_ordinary_formulas_are_right(format: &str) {
    let counts = include_str!("ordinary.txt").par_lines().map(|text| {
        let request = options(&format!("--function {text} --format {format}"));
        let unit = build(&request).unwrap_or_else(|refusal| {
            let advice = remedy(&request, &refusal).filter(|advice| {
                format == "binary32" && Options { abs_error: None, ..advice.clone() } == request
            });
            build(&advice.unwrap_or_else(|| panic!("{text} in {format}: {refusal}"))).unwrap()
        });
        check_samples(&unit, 600).unwrap_or_else(|fault| panic!("{fault}"))
    });
    let counts: Counts = counts.sum();
    assert!(counts.unjudged == 0 && counts.unsettled * 10 < counts.results, "{counts:?}");
}

#[test]
#[ignore = "slow"]
fn ordinary_formulas_are_right_in_bfloat16() {
    assert_ordinary_formulas_are_right("bfloat16");
}

#[test]
#[ignore = "slow"]
fn ordinary_formulas_are_right_in_binary16() {
    assert_ordinary_formulas_are_right("binary16");
}

#[test]
#[ignore = "slow"]
fn ordinary_formulas_are_right_in_binary32() {
    assert_ordinary_formulas_are_right("binary32");
}

/// Requests for each correctly rounded shorthand, with every mode, in like and unlike formats.
fn sums_and_products() -> Vec<Options> {
    let alike = ["e4m3", "f16", "f32", "f64"].map(|format| (format, format));
    let formats = alike.into_iter().chain([("f64", "f32"), ("f32", "bf16"), ("f16", "f32")]);
    let requests = formats.cartesian_product(["add", "sub", "mul", "fma", "convert"]);
    let request = |((format, result), op)| {
        let mut options = Options::default();
        for (key, value) in
            [("op", op), ("format", format), ("out-format", result), ("rounding", "dynamic")]
        {
            options.set(key, value).unwrap();
        }
        options
    };
    requests.map(request).collect()
}

#[test]
fn the_reference_rounds_sums_and_products_as_mpfr_does() {
    let oracle = Oracle::build("reference/mpfr.c");
    sums_and_products().par_iter().for_each(|options| oracle.check(options, 3000));
}

#[test]
#[ignore = "slow"]
fn sums_and_products_have_mpfrs_results_and_flags_in_every_mode() {
    let oracle = Oracle::build("reference/mpfr.c");
    sums_and_products().par_iter().for_each(|options| {
        let (unit, cases) = (unit(&options.command_line()), Samples::new(options, 1).take(2000));
        oracle.compare(options, &cases, &exported(&unit, &cases));
    });
}
