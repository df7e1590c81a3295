//! The claims that a C program checks on every input: functions against MPFR, and wide tables.

mod random;

use super::{claims_of, reports};
use crate::unit;
use itertools::Itertools;
use quorad_hdl::{Bit, Graph, Op, Proof, Signal, value_of, whole};
use quorad_sim::prove::{Claim, ModelCase, Report, Status, core, exhaustive, model_claims, shell};

fn unproved(claims: &[Claim]) -> Vec<Report> {
    reports(claims).into_iter().filter(|report| report.status != Status::Proved).collect()
}

fn assert_proved(line: &str) {
    let claims = ModelCase::all(&unit(line)).iter().flat_map(exhaustive::claims).collect_vec();
    let unproved = unproved(&claims);
    assert!(unproved.is_empty(), "{line}: {unproved:#?}");
}

/// The worst report on a case: a refutation, or else an open claim, or else a proof.
fn worst(case: &ModelCase<'_>) -> Report {
    let order = [Status::Refuted, Status::Open, Status::Proved];
    let reports = reports(&exhaustive::claims(case)).into_iter();
    reports.min_by_key(|report| order.iter().position(|&status| status == report.status)).unwrap()
}

fn constant(value: u128, width: usize) -> Signal {
    (0..width).map(|at| Bit::constant(value >> at & 1 == 1)).collect()
}

/// Returns a model that inverts the bits `mask` of an output where its inputs have these values.
fn with_fault(graph: &Graph, inputs: &[(&str, u128)], output: &str, mask: u128) -> Graph {
    let (mut faulty, mut bits, mut values) = (graph.clone(), Vec::new(), Vec::new());
    for (id, port) in graph.inputs() {
        for &(_, value) in inputs.iter().filter(|(name, _)| *name == port.name) {
            bits.extend(whole(id, port.width));
            values.extend(constant(value, port.width as usize));
        }
    }
    let is_it = faulty.push(Op::Equal, vec![bits, values], 1)[0];
    let at = graph.outputs.iter().position(|port| port.name == output).unwrap();
    let signal = graph.outputs[at].signal.clone();
    let width = signal.len();
    let flips = (0..width).map(|at| if mask >> at & 1 == 1 { is_it } else { Bit::Zero });
    faulty.outputs[at].signal = faulty.push(Op::Xor, vec![signal, flips.collect()], width as u32);
    faulty
}

/// A case's proof, with other stated bounds.
fn stating(case: &ModelCase<'_>, ulps: f64, relative: f64) -> Proof {
    let mut proof = case.proof.clone();
    (proof.error_bound_ulp, proof.relative_error_bound) = (ulps, Some(relative));
    proof
}

#[test]
fn the_short_functions_of_the_catalog_are_proved_by_one_claim() {
    for line in ["--op exp --format bfloat16", "--op gelu --format bfloat16"] {
        let claims =
            claims_of(&unit(line), |name| name.contains("inputs") || name.contains("shell"));
        let reports = reports(&claims).into_iter().map(|report| (report.name, report.status));
        assert_eq!(reports.collect_vec(), [("inputs".to_owned(), Status::Proved)]);
    }
}

#[test]
fn each_kind_of_promise_is_proved() {
    [
        "--op log2,recip,sinpi --format e5m6 --abs-error 6 --subnormals flush --flags",
        "--op tanh --format e4m3fn --accuracy correct --rounding dynamic",
        "--op sin --format e8m7,sq4.6 --accuracy 5bits --range -inf:3",
        "--op exp --format e5m5 --out-format binary64",
        "--op erfinv --format e4m3 --accuracy correct --rounding rup",
        "--op convert --format e5m6 --out-format s8 --flags",
        "--op fma --format e2m2 --rounding dynamic",
        "--op pow --format e3m2 --flags",
        "--function s=sin(x);c=cos(x) --format sq3.6",
    ]
    .into_iter()
    .for_each(assert_proved);
}

#[test]
#[ignore = "slow"]
fn floats_with_no_minus_zero_are_proved_on_every_input() {
    [
        "--op div --format e4m3fnuz --rounding dynamic",
        "--op log2 --format e8m0 --out-format e5m2fnuz --flags",
        "--op convert --format e8m3 --out-format e8m0 --rounding dynamic",
        "--op sub --format e8m0 --accuracy faithful --flags --saturate",
    ]
    .into_iter()
    .for_each(assert_proved);
}

#[test]
#[ignore = "slow"]
fn a_zero_and_a_nan_are_told_apart_in_floats_with_no_minus_zero() {
    // The operands are a tiny negative number and a zero. Each fault turns the result 00 into the NaN.
    for (format, a, nan) in [("e4m3fnuz", 0x8001, 0x80), ("e8m0 --saturate", 0, 0xff)] {
        let unit = unit(&format!("--op convert --format bf16 --no-flags --out-format {format}"));
        let case = ModelCase::all(&unit)[0];
        let faulty = with_fault(case.graph, &[("a", a)], "y", nan);
        assert_eq!(
            worst(&ModelCase { graph: &faulty, ..case }).status,
            Status::Refuted,
            "{format}"
        );
    }
}

#[test]
fn a_float_with_no_minus_zero_leaves_a_claim_open_where_not_every_input_is_tried() {
    for line in
        ["binary16 --b-format e8m0", "binary16 --out-format e4m3fnuz", "e5m2fnuz --arch iterative"]
    {
        let unit = unit(&format!("--op div --format {line}"));
        let claims = model_claims(&ModelCase::all(&unit)[0]);
        let why = claims.iter().exactly_one().ok().and_then(|claim| claim.script.as_ref().err());
        assert!(why.unwrap().contains("only by trying every input"), "{line}");
    }
}

#[test]
fn exact_results_that_no_interval_shows_are_decided() {
    for formula in ["0.1*x", "x^(1/3)", "1/(sqrt(x)-sqrt(2))", "sin(pi*x/6)", "log(1+exp(x))"] {
        assert_proved(&format!(
            "--function {formula} --format e5m3 --accuracy correct --rounding rtz"
        ));
    }
}

#[test]
fn an_input_that_no_precision_decides_leaves_the_claim_open() {
    let unit = unit("--function tan(pi*x) --format e4m3 --accuracy correct --rounding rtz");
    let report = worst(&ModelCase::all(&unit)[0]);
    assert_eq!(report.status, Status::Open);
    assert!(report.detail.unwrap().contains("a = 0x28 (0.25)"));
}

#[test]
fn an_estimate_keeps_its_bound_and_its_bits_stay_open() {
    let unit = unit("--op vfrec7 --format binary16 --rounding dynamic");
    let reports = reports(&exhaustive::claims(&ModelCase::all(&unit)[0]));
    let statuses = reports.iter().map(|report| (&*report.name, report.status)).collect_vec();
    assert_eq!(statuses, [("inputs", Status::Proved), ("bits", Status::Open)]);
}

#[test]
fn a_fault_on_one_input_is_refuted_by_its_operand() {
    // The operands are ordinary, overflowing, tiny, a NaN, the last of all, and an exact zero.
    for (op, a, mask) in [
        ("exp", 0x4123, 2),
        ("exp", 0x6543, 1),
        ("exp", 0x0123, 2),
        ("exp", 0x7e55, 1),
        ("exp", 0xffff, 0x8000),
        ("sinpi", 0x7123, 0x8000),
        ("sinpi", 0x3123, 2),
    ] {
        let unit = unit(&format!("--op {op} --format binary16"));
        let case = ModelCase::all(&unit)[0];
        let graph = &with_fault(case.graph, &[("a", a)], "y", mask);
        let report = worst(&ModelCase { graph, ..case });
        assert_eq!(report.status, Status::Refuted, "{op} at {a:#x}");
        assert!(report.detail.as_ref().unwrap().starts_with(&format!("a = {a:#x} ")), "{report:?}");
    }
}

#[test]
fn a_result_in_the_binade_below_is_refuted_though_it_is_within_an_ulp() {
    // The exact result is 4 and 0.05 of its ulp, and the number below 4 is half an ulp from 4.
    let (unit, a) = (unit("--op exp --format binary16 --out-format e5m7"), 0x3d8c);
    let case = ModelCase::all(&unit)[0];
    let y = value_of(case.graph.output("y").unwrap(), &case.graph.evaluate(|_| a.into()));
    let graph = &with_fault(case.graph, &[("a", a)], "y", u128::try_from(y).unwrap() ^ 0x87f);
    let report = worst(&ModelCase { graph, proof: &stating(&case, 1.0, 1.0), ..case });
    assert!(report.detail.unwrap().starts_with("a = 0x3d8c "));
}

#[test]
fn a_root_that_no_chain_covers_is_tried_on_every_input() {
    let claims = model_claims(&ModelCase::all(&unit("--op rsqrt --format uq0.20"))[0]);
    assert!(claims[0].name == "inputs" && unproved(&claims).is_empty());
}

#[test]
fn a_fault_in_a_code_of_rm_that_names_no_mode_is_refuted() {
    let unit = unit("--op log --format e4m3 --accuracy correct --rounding dynamic");
    let case = ModelCase::all(&unit)[0];
    let graph = &with_fault(case.graph, &[("a", 0x45), ("rm", 7)], "flags", 1);
    assert!(worst(&ModelCase { graph, ..case }).detail.unwrap().contains("with rm = 7"));
}

#[test]
fn a_result_that_reads_the_bits_above_its_operand_is_not_proved() {
    let unit = unit("--op exp --format e4m5,e3m3");
    let case = ModelCase::all(&unit)[1];
    let graph = &with_fault(case.graph, &[("a", 0x311)], "y", 4);
    assert_eq!(worst(&ModelCase { graph, ..case }).status, Status::Open);
}

#[test]
fn a_stated_bound_that_is_too_small_is_refuted() {
    let unit = unit("--op exp2 --format binary16 --accuracy 7bits --range 0:1");
    let case = ModelCase::all(&unit)[0];
    let (ulps, relative) = (case.proof.error_bound_ulp, case.proof.relative_error_bound.unwrap());
    for proof in &[stating(&case, ulps / 4.0, relative), stating(&case, ulps, relative / 4.0)] {
        assert_eq!(worst(&ModelCase { proof, ..case }).status, Status::Refuted);
    }
}

#[test]
fn shards_hold_each_input_once() {
    let short = unit("--op exp --format e3m2");
    for (line, runs) in [
        ("--op exp", vec![0..=0xffff_ffff]),
        ("--op exp --range -0.1:3", vec![0..=0x4040_0000, 0x8000_0000..=0xbdcc_cccc]),
        ("--op tanh --range 1.5:inf", vec![0x3fc0_0000..=0x7f80_0000]),
        ("--op exp --format sq8.23 --range -100:1", vec![0..=0x80_0000, 0x4e00_0000..=0x7fff_ffff]),
    ] {
        let options = &crate::options(line);
        let (op, format) = (options.ops[0], options.formats[0]);
        let shards =
            exhaustive::shards(&ModelCase { options, op, format, ..ModelCase::all(&short)[0] });
        assert!(shards.len() > 1);
        let joined =
            shards.into_iter().flatten().coalesce(|a, b| match a.end() + 1 == *b.start() {
                true => Ok(*a.start()..=*b.end()),
                false => Err((a, b)),
            });
        assert_eq!(joined.collect_vec(), runs, "{line}");
    }
}

#[test]
fn a_float_with_a_long_fraction_and_a_short_exponent_has_its_shell_proved() {
    for line in
        ["--op div --format e2m5", "--op div --format e5m4 --out-format e2m9 --method newton"]
    {
        let unproved = unproved(&shell::claims(&ModelCase::all(&unit(line))[0]));
        assert!(unproved.is_empty(), "{line}: {unproved:#?}");
    }
}

#[test]
#[ignore = "sweep"]
fn sweep_functions_of_binary32_are_proved() {
    let sfu = "--op recip,rsqrt,sqrt,exp2,log2,sinpi,cospi --abs-error 22 --subnormals flush";
    [sfu, "--op exp", "--op sin"].into_iter().for_each(assert_proved);
}

#[test]
#[ignore = "sweep"]
fn sweep_a_fault_on_one_input_of_binary32_is_refuted() {
    let unit = unit("--op sin");
    let case = ModelCase::all(&unit)[0];
    let graph = &with_fault(case.graph, &[("a", 0xf123_4567)], "y", 2);
    let unproved = unproved(&exhaustive::claims(&ModelCase { graph, ..case }));
    assert_eq!(unproved.iter().map(|report| &report.name).collect_vec(), ["inputs-8"]);
    assert!(unproved[0].detail.as_ref().unwrap().starts_with("a = 0xf1234567 "));
}

#[test]
#[ignore = "sweep"]
fn sweep_a_table_that_reads_over_32_bits_is_proved_in_shards() {
    let unit = unit("--op rsqrt --format e8m32 --accuracy faithful --method quadratic");
    let mut claims = core::claims(&ModelCase::all(&unit)[0]);
    claims.retain(|claim| claim.name.starts_with("table-"));
    assert!(claims.len() >= 4 && unproved(&claims).is_empty());
}
