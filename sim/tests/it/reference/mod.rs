//! The reference against four things that it shares nothing with: the host's FPU, MPFR, ml_dtypes,
//! and the number rules applied by brute force.

mod ml_dtypes;
mod rules;
mod transcendental;

use crate::options;
use quorad_hdl::{Format, Operation, Options};
use quorad_sim::operands::{Every, Samples};
use quorad_sim::reference::Reference;
use quorad_sim::{Case, Outcome};
use std::ffi::OsStr;
use std::fmt::Write as _;
use std::io::{Seek, Write};
use std::process::Command;
use tempfile::TempDir;

const ALL: &str = "--op div,sqrt,recip,rsqrt";

/// Every input if there are at most `count`, and otherwise that many samples.
fn cases(options: &Options, count: u64) -> Vec<Case> {
    let Some(every) = Every::new(options).filter(|every| every.count() <= count) else {
        return Samples::new(options, 1).take(count);
    };
    let mut cases = Vec::new();
    every.extend(0..every.count(), &mut cases);
    cases
}

fn the_outcome(reference: &Reference, case: &Case) -> Outcome {
    let outcomes: Vec<_> = reference.outcomes(case).collect();
    assert_eq!(outcomes.len(), 1, "{case:x?}");
    assert_eq!(reference.allows(case, outcomes[0]), Some(true), "{case:x?}");
    outcomes[0]
}

#[test]
fn results_are_the_host_fpus() {
    macro_rules! check {
        ($float:ty, $format:literal, $nan:literal) => {
            let options = options(concat!("--op div,sqrt,recip --format ", $format));
            let reference = Reference::new(&options);
            for case in cases(&options, 100_000) {
                let [a, b] =
                    [case.operands[0], case.operands[1]].map(|bits| <$float>::from_bits(bits as _));
                let y = match case.op {
                    Operation::DIV => a / b,
                    Operation::SQRT => a.sqrt(),
                    _ => a.recip(),
                };
                let y = if y.is_nan() { $nan } else { y.to_bits() };
                assert_eq!(the_outcome(&reference, &case).results[0], y.into(), "{case:x?}");
            }
        };
    }
    check!(f32, "binary32", 0x7fc0_0000);
    check!(f64, "binary64", 0x7ff8_0000_0000_0000);
}

/// A C program that calls MPFR, compiled into a folder.
pub struct Oracle(TempDir);

impl Oracle {
    pub fn build(source: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let source = &format!("{}/tests/it/{source}", env!("CARGO_MANIFEST_DIR"));
        let program = folder.path().join("oracle");
        let built =
            Command::new("cc").args([source, "-lmpfr", "-lgmp", "-o"]).arg(program).status();
        assert!(built.is_ok_and(|status| status.success()), "this test needs cc and libmpfr-dev");
        Self(folder)
    }

    /// What it prints for some input.
    pub fn run(&self, arguments: impl IntoIterator<Item: AsRef<OsStr>>, input: &str) -> String {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
        let output =
            Command::new(self.0.path().join("oracle")).args(arguments).stdin(file).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }

    /// Compares up to `count` of the reference's results and their flags.
    pub fn check(&self, options: &Options, count: u64) {
        let (reference, cases) = (Reference::new(options), cases(options, count));
        let outcomes: Vec<_> = cases.iter().map(|case| the_outcome(&reference, case)).collect();
        self.compare(options, &cases, &outcomes);
    }

    /// Compares correctly rounded outcomes with those of `mpfr.c`.
    pub fn compare(&self, options: &Options, cases: &[Case], outcomes: &[Outcome]) {
        let mut lines = String::new();
        for Case { op, mode, operands: [a, b, c, ..], .. } in cases {
            writeln!(lines, "{} {} {a:x} {b:x} {c:x}", op.code(), *mode as u8).unwrap();
        }
        let (format, result) = (options.formats[0], options.result_format(options.formats[0]));
        let sizes = [format, result].map(|format| match format {
            Format::Float(float) => {
                [float.exponent_bits, float.fraction_bits].map(|n| n.to_string())
            }
            Format::Fixed(_) => panic!("{format} is not a float"),
        });
        let answers = self.run(sizes.concat(), &lines);
        assert_eq!(answers.lines().count(), cases.len());
        for ((case, outcome), answer) in cases.iter().zip(outcomes).zip(answers.lines()) {
            let Outcome { results: [y, ..], flags } = outcome;
            assert_eq!(format!("{y:x} {flags:x}"), answer, "{format} to {result}: {case:x?}");
        }
    }
}

fn check_against_mpfr(count: u64) {
    let oracle = Oracle::build("reference/mpfr.c");
    let alike =
        ["e2m1", "e3m2", "e4m3", "f16", "bf16", "f32", "e2m39", "e9m40", "f64", "e3m112", "f128"];
    let unlike =
        [("f32", "bf16"), ("f16", "f64"), ("f128", "e2m1"), ("e2m1", "f128"), ("f64", "f32")];
    for (format, result) in alike.map(|name| (name, name)).into_iter().chain(unlike) {
        let line = format!("{ALL} --format {format} --out-format {result} --rounding dynamic");
        oracle.check(&options(&line), count);
    }
}

#[test]
fn results_and_flags_are_mpfrs_in_every_mode() {
    check_against_mpfr(25_000);
}

#[test]
#[ignore = "sweep"]
fn sweep_results_and_flags_are_mpfrs_on_millions_of_inputs() {
    check_against_mpfr(500_000);
}

/// A sampler that stopped finding the rare cases would leave every other test passing.
#[test]
fn samples_reach_every_flag_and_the_rounding_boundaries() {
    for format in ["binary16", "binary32", "binary64", "binary128"] {
        for op in ["div", "sqrt", "recip", "rsqrt"] {
            let options = options(&format!("--op {op} --format {format} --rounding rtz"));
            let reference = Reference::new(&options);
            let (mut flags, mut exact, mut near_tie, mut near_number) = (0, 0, 0, 0);
            for case in Samples::new(&options, 1).take(4000) {
                let outcome = the_outcome(&reference, &case);
                flags |= outcome.flags;
                if let Some(measurement) = reference.expect(&case).measure(outcome.results[0]) {
                    let from_tie = (measurement.error_ulp - 0.5).abs();
                    let reach = if format == "binary16" { 0.01 } else { 0.0002 };
                    exact += u32::from(outcome.flags == 0);
                    near_tie += u32::from(from_tie < reach);
                    near_number += u32::from(outcome.flags != 0 && from_tie > 0.5 - reach);
                }
            }
            let possible = match op {
                "sqrt" => 0x11,
                "rsqrt" => 0x19,
                _ => 0x1f,
            };
            assert_eq!(flags, possible, "{op} {format}");
            let counts = [exact, near_tie, near_number];
            assert!(counts.iter().all(|&count| count >= 60), "{op} {format}: {counts:?}");
        }
    }
}
