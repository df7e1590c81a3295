//! The formats of machine learning, against ml_dtypes. A division by 1 is a cast.

use super::the_outcome;
use crate::NUMPY;
use crate::{options, unit};
use itertools::Itertools;
use quorad_hdl::{Format, Mode, Operation};
use quorad_sim::reference::Reference;
use quorad_sim::text::{Notation, decimal, parse_number};
use quorad_sim::{Case, Engine, IcarusEngine};
use std::process::Command;

const WITHOUT_MINUS_ZERO: [&str; 3] = ["float8_e4m3fnuz", "float8_e5m2fnuz", "float8_e8m0fnu"];

/// Compares the `results` of casting each encoding with those of ml_dtypes. The formats are given by
/// its names, which quorad reads too.
fn assert_are_casts(
    results: impl Iterator<Item = u128>,
    source: &str,
    target: &str,
    saturate: bool,
) {
    let format: Format = target.parse().unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/reference/cast.py");
    let mut python = Command::new(NUMPY.find().unwrap().with_file_name("python3"));
    let output = python.args([script, source, target, &saturate.to_string()]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    for (a, (y, answer)) in results.zip_eq(printed.lines()).enumerate() {
        let nan = Some(decimal(y, format)).filter(|text| text == "nan");
        assert_eq!(nan.unwrap_or(format!("{y:x}")), answer, "{source} to {target}: {a:x}");
    }
}

fn assert_casts_agree(source: &str, target: &str, saturate: bool) {
    let line = format!("--op div --format {source} --out-format {target} --saturate={saturate}");
    let options = options(&line);
    let format = options.formats[0];
    let reference = Reference::new(&options);
    let b = parse_number("1", format, Notation::Decimal).unwrap();
    let cases = (0..=format.mask()).map(|a| Case::new(Operation::DIV, 0, Mode::Rne, &[a, b]));
    let results = cases.map(|case| the_outcome(&reference, &case).results[0]);
    assert_are_casts(results, source, target, saturate);
}

fn assert_verilog_agrees(source: &str, target: &str, saturate: bool) {
    let line =
        format!("--op convert --format {source} --out-format {target} --saturate={saturate}");
    let (unit, mut outcomes) = (unit(&line), Vec::new());
    let operands = 0..=unit.options.formats[0].mask();
    let cases = operands.map(|a| Case::new(Operation::CONVERT, 0, Mode::Rne, &[a])).collect_vec();
    IcarusEngine::new(&unit).unwrap().run(&cases, &mut outcomes).unwrap();
    assert_are_casts(outcomes.iter().map(|outcome| outcome.results[0]), source, target, saturate);
}

#[test]
#[ignore = "slow"]
fn the_reference_and_the_verilog_cast_the_floats_with_no_minus_zero_as_ml_dtypes_does() {
    for name in WITHOUT_MINUS_ZERO {
        for assert_agrees in [assert_casts_agree, assert_verilog_agrees] {
            assert_agrees(name, "float32", false);
            assert_agrees("bfloat16", name, false);
            assert_agrees("bfloat16", name, true);
        }
    }
}

#[test]
#[ignore = "slow"]
fn encodings_and_rounding_are_those_of_ml_dtypes() {
    for name in ["float4_e2m1fn", "float6_e2m3fn", "float6_e3m2fn", "float8_e4m3fn", "float8_e5m2"]
    {
        assert_casts_agree(name, "float32", false);
        assert_casts_agree("float16", name, false);
    }
}

#[test]
#[ignore = "slow"]
fn saturating_is_clipping_before_a_cast() {
    for name in ["float8_e4m3fn", "float8_e5m2", "float16"] {
        assert_casts_agree("bfloat16", name, true);
    }
}
