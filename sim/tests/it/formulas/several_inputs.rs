//! Formulas of several inputs: their ports, their files, their test operands and the reference.

use itertools::Itertools;
use quorad_hdl::{Formula, Mode, Operation, Options, Signature};
use quorad_sim::operands::{Every, Samples};
use quorad_sim::reference::Reference;
use quorad_sim::text::{Notation, Reader, VectorReader, hex, parse_case, vector_row};
use quorad_sim::verify::describe_case;
use quorad_sim::{Case, Outcome};

/// These options are not validated, since the reference needs no hardware.
fn options(formula: &str, settings: &str) -> Options {
    let mut options = Options::default();
    options.set("function", formula).unwrap();
    for (key, value) in settings.split_whitespace().tuples() {
        options.set(key, value).unwrap();
    }
    options
}

fn allowed(reference: &Reference, case: &Case) -> Vec<u128> {
    let ranges = reference.expect(case).ranges();
    ranges.iter().flat_map(|range| [*range.start(), *range.end()]).dedup().collect()
}

#[test]
fn inputs_are_ports_in_the_order_of_their_first_appearance() {
    for (text, ports) in [("x*x", "a"), ("2", "a"), ("exp(z)", "z"), ("X/sqrt(s*x)*v_0", "x s v_0")]
    {
        assert_eq!(text.parse::<Formula>().unwrap().inputs().join(" "), ports);
        let signature = Signature::of_function(&options(text, ""));
        assert_eq!(signature.operands().map(|port| &port.name).join(" "), ports);
    }
}

#[test]
fn the_reference_gives_known_values() {
    for (formula, settings, operands, results) in [
        ("a*rsqrt(b)", "format binary32", "3 4", "3fc00000"),
        ("a*rsqrt(b)", "format binary32", "1 2", "3f3504f3 3f3504f4"),
        ("a*rsqrt(b)", "format binary32", "3 -0", "ff800000"),
        ("a*rsqrt(b)", "format binary32", "0 0", "7fc00000"),
        ("a*rsqrt(b)", "format binary32", "-3 inf", "80000000"),
        ("a*rsqrt(b)", "format binary32", "0 -1", "7fc00000"),
        ("a*rsqrt(b)", "format binary32 accuracy 20bits", "3 4", "3fbffff5 3fc0000b"),
        ("sqrt(a)*sqrt(b)", "format binary64", "2 8", "4010000000000000"),
        ("a^1.5*b^-0.25", "format binary16", "2 4", "4000"),
        (
            "x/sqrt(s)",
            "format binary128",
            "2 2",
            "3fff6a09e667f3bcc908b2fb1366ea95 3fff6a09e667f3bcc908b2fb1366ea96",
        ),
        (
            "a*b*c",
            "format binary128",
            "0x1p16000 0x1p16000 0x1p-16400",
            "7cef0000000000000000000000000000",
        ),
        ("a*b*c", "format binary32", "1e30 1e30 -1", "ff7fffff ff800000"),
        ("a*b*c", "format binary64", "-1e-300 1e-300 1e-300", "8000000000000000 8000000000000001"),
        ("a*b", "format binary32", "0x1p-140 0x1p20", "03800000"),
        ("a*b", "format binary32 subnormals flush", "0x1p-140 0x1p20", "00000000"),
        ("a*b", "format binary32 subnormals flush", "0x1p-120 -0x1p-20", "80000000"),
        (
            "a*b",
            "format binary32 out-format binary64",
            "0x1.000002p0 0x1.000002p0",
            "3ff0000040000040",
        ),
        ("-a*abs(b)", "format binary16", "2 -3", "c600"),
        ("3*a/b^2", "format binary16", "3 -3", "3c00"),
        ("0.1*a*b", "format binary16", "5 2", "3c00"),
        ("exp(a)*b", "format binary32", "0 3", "40400000"),
        ("exp(a)*b", "format binary32", "-1e30 -3", "80000000 80000001"),
        ("exp(a)*b", "format binary32", "inf 0", "7fc00000"),
        ("exp(a)*b", "format binary64", "1 2", "4015bf0a8b145769 4015bf0a8b14576a"),
        (
            "exp(a)*b",
            "format binary128",
            "1 1",
            "40005bf0a8b1457695355fb8ac404e7a 40005bf0a8b1457695355fb8ac404e7b",
        ),
        (
            "a*b-c",
            "format binary64",
            "0x1.0000000000001p0 0x1.0000000000001p0 0x1.0000000000002p0",
            "3970000000000000",
        ),
    ] {
        let options = options(formula, settings);
        let words = operands.split(' ').collect_vec();
        let case = parse_case(&words, &options, Notation::Decimal, Mode::Rne).unwrap();
        let (reference, format) = (Reference::new(&options), case.result_format(&options, 0));
        let ends = allowed(&reference, &case);
        let found = ends.iter().map(|&y| hex(y, format)).join(" ");
        assert_eq!(found, results, "{formula} of {operands}, {settings}");
        let beyond = Outcome::new(&[ends[ends.len() - 1] + 1], 0);
        assert_eq!(reference.allows(&case, beyond), Some(false), "{formula} of {operands}");
    }
}

/// The named operations have a reference of their own. Adding zero takes the formula off the exact
/// way for products, so that intervals decide.
#[test]
fn a_quotient_has_the_results_of_div_by_either_way() {
    for settings in [
        "format binary32 accuracy correct rounding dynamic",
        "format binary64 accuracy faithful subnormals flush",
        "format binary64 accuracy 30bits out-format binary32",
        "format binary128 accuracy correct rounding dynamic",
    ] {
        let mut divider = options("x", settings);
        divider.set("op", "div").unwrap();
        let expected = Reference::new(&divider);
        for (formula, count) in [("a/b", 1000), ("a/b*(1+0)", 200)] {
            let reference = Reference::new(&options(formula, settings));
            for case in Samples::new(&divider, 1).take(count) {
                let as_formula = Case { op: Operation::FORMULA, ..case };
                let (found, wanted) = (reference.expect(&as_formula), expected.expect(&case));
                let context = format!("{formula}, {settings}: {}", describe_case(&case, &divider));
                assert_eq!(found.ranges(), wanted.ranges(), "{context}");
                assert_eq!(found.flags, wanted.flags, "{context}");
            }
        }
    }
}

#[test]
fn samples_reach_every_kind_of_result() {
    for formula in ["a*rsqrt(b)", "a*b*c", "3*a/b^2", "exp(a)*b"] {
        let options = options(formula, "format binary32");
        let (reference, cases) = (Reference::new(&options), Samples::new(&options, 1).take(4000));
        let kind = |case: &Case| match allowed(&reference, case)
            .iter()
            .map(|y| y & 0x7fff_ffff)
            .collect_vec()[..]
        {
            [] => panic!("{formula} is not judged at {case:x?}"),
            [0x7fc0_0000] => "NaN",
            [0] | [0x7f80_0000] => "zero or infinity",
            [_] => "exact",
            [0x7f7f_fffc..0x7f7f_ffff, _] => "about to overflow",
            [0x007f_fffe..=0x0080_0001, _] => "about to underflow",
            [1..0x0080_0000, _] => "subnormal",
            _ => "other",
        };
        let counts = cases.iter().map(kind).counts();
        assert!(counts.len() == 7 && counts.values().all(|&n| n >= 10), "{formula}: {counts:?}");
    }
}

#[test]
fn every_combination_of_three_operands_is_counted_once() {
    let (every, mut cases) = (Every::new(&options("a*b*c", "format e2m1fn")).unwrap(), Vec::new());
    every.extend(0..100, &mut cases);
    every.extend(100..every.count(), &mut cases);
    assert!(cases.iter().all(|case| case.operands.iter().all(|&bits| bits < 16)));
    assert_eq!((cases.len(), cases.iter().unique().count()), (4096, 4096));
}

#[test]
fn files_name_their_columns_after_the_ports() {
    let options = options("m*r/mode", "format binary16");
    let read = |file: &str| {
        let mut cases = Vec::new();
        let mut reader = Reader::new(file.as_bytes(), &options, Notation::Decimal, Mode::Rne)?;
        reader.read(&mut cases, 9).map(|()| cases[0])
    };
    let case = read("1 2 3\n").unwrap();
    assert_eq!(case.operands[..4], [0x3c00, 0x4000, 0x4200, 0]);
    assert_eq!(read("time,Mode,m,r\n0,3,1,2\n").unwrap(), case);
    assert!(read("1 2\n").unwrap_err().to_string().contains("takes M R MODE"));
    assert!(describe_case(&case, &options).ends_with("m=3c00 (1) r=4000 (2) mode=4200 (3)"));

    for file in [vector_row(&case, &options) + " 3955 -", "3c00 4000 4200 3955".to_owned()] {
        let mut vectors = Vec::new();
        let mut reader = VectorReader::new(file.as_bytes(), &options, Mode::Rne).unwrap();
        reader.read(&mut vectors, 9).unwrap();
        assert_eq!((vectors[0].case, vectors[0].results[0]), (case, Some(0x3955)), "{file}");
    }
}
