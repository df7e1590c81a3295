//! Activations, formulas and correctly rounded transcendental functions, on every input.

use super::{assert_exports, assert_passes, everything};
use crate::formulas::formula;
use crate::{options, unit};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use quorad_hdl::{Evidence, Explanation, Mode, Options, generate};
use quorad_sim::verify::{Simulator::Verilator, verify};
use quorad_sim::{BatchEngine, Case, Engine};

const ACTIVATIONS: &str = "tanh,sigmoid,silu,gelu";
const UNARY: &str = "exp2,exp,log2,log,sinpi,cospi,sin,cos,tanh,sigmoid,silu,gelu,recip,rsqrt,sqrt";

#[test]
#[ignore = "slow"]
fn activations_are_faithful_on_every_16_bit_input() {
    for format in ["bfloat16", "binary16", "sq4.12"] {
        let unit = unit(&format!("--op {ACTIVATIONS} --format {format}"));
        assert!(unit.proofs.iter().all(|proof| proof.evidence == Evidence::EveryInput));
        let tally = assert_passes(&unit, everything());
        assert_eq!(tally.checked, 4 << 16);
    }
}

#[test]
#[ignore = "slow"]
fn the_verilog_passes_on_every_input() {
    for line in [
        "--op sigmoid,gelu --format sq4.12 --method quadratic",
        "--function 'log(1+exp(x))' --format bfloat16 --rounding dynamic --accuracy correct",
    ] {
        assert_exports(line, everything().on(Verilator));
    }
}

#[test]
#[ignore = "slow"]
fn every_function_is_correctly_rounded_in_every_mode() {
    for formats in [
        "e4m3fn,e5m2,sq3.5",
        "e8m1,uq2.4 --subnormals flush",
        "e2m1fn,e2m3fn,e3m2fn",
        "e4m3fn,e4m3 --saturate",
        "e4m3 --out-format sq4.4",
    ] {
        let line = format!("--op {UNARY} --accuracy correct --rounding dynamic --flags");
        assert_passes(&unit(&format!("{line} --format {formats}")), everything());
    }
    assert_passes(&unit("--op exp --format binary16 --accuracy correct"), everything());
}

#[test]
#[ignore = "sweep"]
fn sweep_every_function_passes_in_verilog_on_every_16_bit_input() {
    let formats = ["binary16", "bfloat16", "binary16 --subnormals flush", "sq4.12", "uq8.8"];
    for (op, format) in iproduct!(UNARY.split(',').take(12), formats).step_by(4) {
        let line = format!("--op {op} --format {format} --accuracy correct --rounding dynamic");
        assert_exports(&format!("{line} --flags"), everything().on(Verilator));
    }
    for format in ["bfloat16", "tf32"] {
        assert_exports(
            &format!("--op {ACTIVATIONS} --format {format}"),
            everything().on(Verilator),
        );
    }
}

/// Operands on which published units go wrong.
#[test]
fn tails_and_special_values_are_kept() {
    let rows = [
        ("tanh", 0x7fc0, 0x7fc0),
        ("tanh", 0x8000, 0x8000),
        ("tanh", 0x42c8, 0x3f80),
        ("sigmoid", 0xff80, 0x0000),
        ("silu", 0xff80, 0x8000),
        ("silu", 0xc2ae, 0x83f4),
        ("silu", 0xc2b7, 0x80b6),
        ("gelu", 0xc0b2, 0xb39f),
        ("gelu", 0xc158, 0x8001),
        ("gelu", 0xc0b0, 0xb3e0),
        ("gelu", 0x2edc, 0x2e5c),
        ("log", 0xbe80, 0x7fc0),
        ("log", 0x3f76, 0xbd23),
    ];
    let unit = unit(&format!("--op {ACTIVATIONS},log --format bfloat16 --accuracy correct"));
    let cases = rows.map(|(op, a, _)| Case::new(op.parse().unwrap(), 0, Mode::Rne, &[a]));
    let mut outcomes = Vec::new();
    BatchEngine::new(&unit).run(&cases, &mut outcomes).unwrap();
    assert_eq!(
        outcomes.iter().map(|outcome| outcome.results[0]).collect_vec(),
        rows.map(|row| row.2)
    );
}

#[test]
fn stretches_and_symmetries_are_found() {
    for (line, expected) in [
        ("--op tanh --format binary16", "f(-x) = -f(x)"),
        ("--function cos(x) --format sq3.10 --optimize table", "f(-x) = f(x)"),
        ("--op sigmoid --format sq4.12 --optimize table", "f(-x) = 1 - f(x)"),
        ("--op silu --format sq4.12 --optimize table", "f(-x) = f(x) - x"),
    ] {
        let unit = unit(line);
        assert!(unit.proofs[0].summary.contains(expected), "{line}: {}", unit.proofs[0].summary);
        assert_passes(&unit, everything());
    }
    let leaky = unit("--function max(x,x/8) --format sq4.12");
    assert_eq!((leaky.table_bits, leaky.area.dsps), (0, 0));
    assert_passes(&leaky, everything());
}

#[test]
fn methods_and_budgets_are_kept_to() {
    let base = "--op gelu --format sq3.10 --target ecp5";
    for (method, word) in [("table", "constant"), ("linear", "linear"), ("quadratic", "quadratic")]
    {
        let unit = unit(&format!("{base} --method {method}"));
        assert!(unit.proofs[0].summary.contains(word), "{}", unit.proofs[0].summary);
        assert_passes(&unit, everything());
    }
    let bare = unit(&format!("{base} --max-dsps 0 --max-brams 0"));
    assert_eq!((bare.area.dsps, bare.area.brams), (0, 0));
    assert_passes(&bare, everything());
    let bits = |more: &str| unit(&format!("{base} --method table {more}")).table_bits;
    assert!(bits("--range 0:1") < bits("") && bits("--accuracy 4bits") < bits(""));
}

#[test]
fn the_bound_covers_an_exact_result_at_the_end_of_the_format() {
    let extreme = "--op tanh,sinpi --format sq1.4 --accuracy 1bits --method table --optimize table";
    assert_passes(&unit(extreme), everything());
}

#[test]
fn a_table_is_the_same_on_every_host() {
    let unit = unit("--op tanh --format sq3.8 --method linear --segments unequal --target ecp5");
    let starts = (0..1 << 11).filter_map(|a| match unit.proofs[0].explain(a).unwrap() {
        Explanation::Segment { mirrored_by: None, offset: 0, length, coefficients, .. } => Some(
            format!("{a:03x} {length:4} {}", coefficients.iter().map(|c| c.decimal(12)).join(" ")),
        ),
        _ => None,
    });
    insta::assert_snapshot!(format!("{}\n{}", unit.proofs[0].summary, starts.format("\n")));
}

fn random_line() -> impl Strategy<Value = String> {
    let others = UNARY.split(',').filter(|&op| op != "tanh").collect_vec();
    let named = subsequence(others, 0..3)
        .prop_map(|ops| format!("--op {}", ["tanh"].iter().chain(&ops).join(",")));
    let function = prop_oneof![named, formula().prop_map(|text| format!("--function '{text}'"))];
    let format = || {
        prop_oneof![
            (2..6u32, 1..8u32).prop_map(|(e, m)| format!("e{e}m{m}")),
            (select(&["s", "u"][..]), 1..5u32, 1..10u32)
                .prop_map(|(s, i, f)| format!("{s}q{i}.{f}")),
            select(&["e4m3fn", "e3m2fn", "e2m1fn"][..]).prop_map(str::to_owned),
        ]
    };
    let result =
        prop_oneof![2 => Just("auto".to_owned()), 2 => format(), 1 => Just("binary32".to_owned())];
    let choices: [&'static [&str]; 6] = [
        &[
            "",
            "--accuracy 1bits",
            "--accuracy correct --rounding rdn",
            "--accuracy correct --rounding dynamic --flags",
        ],
        &["", "", "--subnormals flush", "--saturate", "--range -1.5:3", "--range -inf:0"],
        &["", "--method table", "--method linear", "--method quadratic", "--segments unequal"],
        &["", "--optimize table", "--optimize latency", "--optimize area"],
        &["--target ecp5", "--target xc7 --mhz 300", "--target ice40hx", "--target asic"],
        &["", "", "--max-dsps 0", "--max-brams 0"],
    ];
    (function, format(), result, choices.map(select)).prop_map(
        |(function, format, result, rest)| {
            format!("{function} --format {format} --out-format {result} {}", rest.join(" "))
        },
    )
}

fn assert_random_units_pass(count: usize) {
    let (mut runner, lines, mut built) = (TestRunner::deterministic(), random_line(), 0);
    for _ in 0..count {
        let line = lines.new_tree(&mut runner).unwrap().current();
        let Ok(options) = Options::from_command_line(&line) else { continue };
        match generate(&options) {
            Ok(unit) => {
                assert_eq!(verify(&unit, &everything()).unwrap().failures, 0, "{line}");
                built += 1;
            }
            Err(error) => {
                let causes = ["cannot be evaluated", "--mhz"];
                assert!(
                    causes.iter().any(|cause| error.to_string().contains(cause)),
                    "{line}: {error}"
                );
            }
        }
    }
    assert!(3 * built > 2 * count, "{built} of {count}");
}

#[test]
#[ignore = "slow"]
fn random_units_pass_on_every_input() {
    assert_random_units_pass(120);
}

#[test]
#[ignore = "sweep"]
fn sweep_many_random_units_pass_on_every_input() {
    assert_random_units_pass(700);
}

#[test]
fn what_is_too_wide_or_has_no_value_is_refused_with_advice() {
    for (line, advice) in [
        ("--op gelu --format binary128", "--format binary64"),
        ("--op exp --format tf32 --accuracy correct", "--accuracy faithful"),
        ("--function a/b --arch iterative", "--arch pipelined"),
        ("--op function --format binary16", "--function"),
    ] {
        let built = Options::from_command_line(line).and_then(|options| generate(&options));
        let message = built.unwrap_err().to_string();
        assert!(message.contains(advice), "{line}: {message}");
    }
    let error = generate(&options("--function sinh(x)/cosh(x) --format e8m1")).unwrap_err();
    assert!(error.to_string().contains("use --range"), "{error}");
}
