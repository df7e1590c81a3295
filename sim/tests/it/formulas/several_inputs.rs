//! Formulas of several inputs: their ports, their files, their test operands and the reference.

use super::unvalidated as options;
use itertools::Itertools;
use quorad_hdl::{Formula, Mode, Operation, Signature};
use quorad_sim::operands::{Every, Samples};
use quorad_sim::reference::Reference;
use quorad_sim::text::{
    Notation, Reader, VectorReader, hex, outcome_columns, parse_case, vector_row,
};
use quorad_sim::verify::describe_case;
use quorad_sim::{Case, Outcome};

fn allowed(reference: &Reference, case: &Case) -> Vec<u128> {
    let ranges = reference.expect(case).ranges();
    ranges.iter().flat_map(|range| [*range.start(), *range.end()]).dedup().collect()
}

#[test]
fn inputs_are_ports_in_the_order_of_their_first_appearance() {
    for (text, ports) in [("x*x", "a"), ("2", "a"), ("exp(z)", "z"), ("X/sqrt(s*X)*v_0", "x s v_0")]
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
fn the_reference_follows_the_rules_for_special_values_and_flags() {
    let (down, flagged) = ("accuracy correct rounding rdn", "flags true");
    let (to_s8, near) = ("accuracy correct flags true out-format s8", "flags true abs-error 10");
    for (formula, settings, operands, results, flags) in [
        ("a+b", down, "1 -1", "8000", [0, 0]),
        ("a*b+c", down, "0 1 -0", "8000", [0, 0]),
        ("a-1", down, "1", "0000", [0, 0]),
        ("(a+b)/3", down, "1 -1", "8000", [0, 0]),
        ("0.1*a+b", down, "10 -1", "8000", [0, 0]),
        ("a/b+c", down, "1 1 -1", "0000", [0, 0]),
        ("a*b+c", down, "0 inf nan", "7e00", [0x10, 0x10]),
        ("a*b+c", flagged, "0 inf nan", "7e00", [0, 0]),
        ("p = a+1; q = 1/b", flagged, "snan 0", "7e00 7c00", [0x18, 0x18]),
        ("p = 2*a; q = 1/b", flagged, "inf 0", "7c00 7c00", [0x08, 0x08]),
        ("if(a != b, 1, 2)", flagged, "nan 1", "3c00", [0, 0]),
        ("if(a >= b, 1, 2)", flagged, "nan 1", "4000", [0, 0]),
        ("if(a == b, a, 2)", flagged, "-0 0", "8000", [0, 0]),
        ("p = ceil(a); q = trunc(a); s = floor(a)", "", "-0.25", "8000 8000 bc00", [0, 0]),
        ("hypot(a, b)", flagged, "nan -inf", "7c00", [0, 0]),
        ("atan2(a, b)/pi", flagged, "-0 -0", "bc00", [0, 0]),
        ("atan2(a, b)/pi", flagged, "inf -inf", "3a00", [0, 0]),
        ("p = a^(1/3); q = cbrt(a)", flagged, "-8", "7e00 c000", [0x10, 0x10]),
        ("erfinv(a)", flagged, "-1", "fc00", [0x08, 0x08]),
        ("a+b", flagged, "65504 16", "7bff 7c00", [0, 0x04]),
        ("a+b", flagged, "65504 32", "7bff 7c00", [0x04, 0x04]),
        ("a*b", flagged, "0x1p-14 0.5", "0200", [0x02, 0x02]),
        ("a*b", flagged, "0x1p-14 0x1.ffcp-1", "03ff 0400", [0, 0x02]),
        ("a-b", near, "1 1", "0000 13ff 8000 93ff", [0, 0x02]),
        ("a*b", to_s8, "127.5 1", "7f", [0x10, 0x10]),
        ("a*b", to_s8, "-128.5 1", "80", [0x01, 0x01]),
        ("a*b", to_s8, "nan 1", "7f", [0x10, 0x10]),
        ("a/b", to_s8, "-1 0", "80", [0x10, 0x10]),
    ] {
        let options = options(formula, &format!("format binary16 {settings}"));
        let words = operands.split(' ').collect_vec();
        let case = parse_case(&words, &options, Notation::Decimal, options.modes()[0]).unwrap();
        let reference = Reference::new(&options);
        let (expected, found) = reference.expect_all(&case);
        let ends = expected.iter().flat_map(|result| {
            result.ranges().into_iter().flat_map(|range| [*range.start(), *range.end()]).dedup()
        });
        let ends = ends.map(|y| hex(y, case.result_format(&options, 0))).join(" ");
        let found = (&*ends, [found.required, found.possible]);
        assert_eq!(found, (results, flags), "{formula} of {operands}, {settings}");
    }
}

#[test]
fn values_beyond_any_float_are_followed() {
    for (formula, x, results) in [
        ("exp(x)/(1+exp(x))", "1e30", "3f7fffff 3f800000"),
        ("log(cosh(x))", "0x1p100", "717fffff 71800000"),
        ("log(softplus(x))", "-0x1p100", "f1800000"),
        ("log(sigmoid(x+0.5)-sigmoid(x-0.5))", "0x1p100", "f17fffff f1800000"),
        ("log(erfc(x))/x^2", "0x1p100", "bf800000 bf800001"),
        ("2^x/sqrt(4^x+1)*3.1", "1e30", "40466666 40466667"),
        ("1-tanh(x)^2", "1e30", "00000000 00000001"),
    ] {
        let options = options(formula, "");
        let case = parse_case(&[x], &options, Notation::Decimal, Mode::Rne).unwrap();
        let reference = Reference::new(&options);
        for y in results.split(' ').map(|y| u128::from_str_radix(y, 16).unwrap()) {
            assert_eq!(
                reference.allows(&case, Outcome::new(&[y], 0)),
                Some(true),
                "{formula}: {y:x}"
            );
            assert_eq!(
                reference.allows(&case, Outcome::new(&[y + 2], 0)),
                Some(false),
                "{formula}"
            );
        }
    }
}

/// A sampler that stopped finding the rare cases would leave every other test passing.
#[test]
fn samples_nearly_cancel_and_keep_to_each_range() {
    type Miss = fn(f64, f64, f64) -> f64;
    let misses: [(&str, Miss); 4] = [
        ("exp(a*b+c)", |a, b, c| a * b / c + 1.0),
        ("log(a*b)+c", |a, b, _| a * b - 1.0),
        ("sin(a*b)*c", |a, b, _| if (a * b).abs() > 1.0 { (a * b).sin() } else { 1.0 }),
        ("if(a < sqrt(b), c, 0)", |a, b, _| a / b.sqrt() - 1.0),
    ];
    for (formula, miss) in misses {
        let options =
            options(formula, "format binary64 port-format a=binary32 range b=0.5:9,c=-inf:99");
        let cases = Samples::new(&options, 1).take(4000);
        assert!(cases.iter().all(|case| case.is_in_range(&options)));
        let is_near = |&&Case { operands: [a, b, c, ..], .. }: &&Case| {
            let [b, c] = [b, c].map(|bits| f64::from_bits(bits as u64));
            (1e-300..1e-12).contains(&miss(f32::from_bits(a as u32).into(), b, c).abs())
        };
        let count = cases.iter().filter(is_near).count();
        assert!(count >= 10, "{formula}: {count}");
    }
}

#[test]
fn every_combination_of_three_operands_is_counted_once() {
    let (every, mut cases) = (Every::new(&options("a*b*c", "format e2m1fn")).unwrap(), Vec::new());
    every.extend(0..100, &mut cases);
    every.extend(100..every.count(), &mut cases);
    assert!(cases.iter().all(|case| case.operands.iter().all(|&bits| bits < 16)));
    assert_eq!((cases.len(), cases.iter().unique().count()), (4096, 4096));

    let mixed = options("a*b*c", "format u2 port-format b=s8,c=e2m1fn range b=-3:1,c=1:3");
    let (every, mut cases) = (Every::new(&mixed).unwrap(), Vec::new());
    every.extend(0..every.count(), &mut cases);
    assert!(cases.iter().all(|case| case.is_in_range(&mixed)));
    assert_eq!((cases.len(), cases.iter().unique().count()), (4 * 5 * 4, 4 * 5 * 4));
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

#[test]
fn vectors_have_a_column_for_each_result() {
    let options =
        options("s = a+b; r = a*b", "format binary16 port-format r=u8 accuracy correct flags true");
    let read = |file: &str| {
        let mut vectors = Vec::new();
        let mut reader = VectorReader::new(file.as_bytes(), &options, Mode::Rne)?;
        reader.read(&mut vectors, 9).map(|()| vectors[0])
    };
    let vector = read("4000 4200 4500 06 00").unwrap();
    assert_eq!((&vector.results[..3], vector.flags), (&[Some(0x4500), Some(6), None][..], Some(0)));
    let columns = outcome_columns(Some(&Outcome::new(&[0x4500, 6], 0)), &options);
    let standard = format!("{} {columns}", vector_row(&vector.case, &options));
    for file in [&standard, "r,flags,b,s,a\n06,00,4200,4500,4000"] {
        assert_eq!(read(file).unwrap(), vector, "{file}");
    }
    assert!(read("4000 4200 4500 106 00").is_err());
}

#[test]
fn a_header_must_name_every_input() {
    let read = |formula: &str, file: &str| {
        let (options, mut cases) = (options(formula, "format u8"), Vec::new());
        let mut reader = Reader::new(file.as_bytes(), &options, Notation::Decimal, Mode::Rne)?;
        reader.read(&mut cases, 9).map(|()| cases[0].operands[..3].to_vec())
    };
    for header in ["m,dy,dxx", "dx,m,dz", "dy,m,expected", "mass,u,v", "m dx dz"] {
        let file = format!("{header}\n{}", if header.contains(',') { "1,2,3" } else { "1 2 3" });
        let message = read("m*dx*dy", &file).unwrap_err().to_string();
        assert!(message.contains("name the columns m and dx and dy"), "{header}: {message}");
    }
    assert_eq!(read("m*dx*dy", "by,whom,when\ndy,m,d_x\n1,2,3").unwrap(), [2, 3, 1]);
    assert_eq!(read("m*dx*dy", "Some forces\n1,2,3").unwrap(), [1, 2, 3]);
    assert_eq!(read("x1-x_1*x2", "x_1,x1,x2\n1,2,3").unwrap(), [2, 1, 3]);
}
