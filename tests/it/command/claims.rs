//! Tests that what `gen`, the datasheet, the manifest and the Verilog's header say about a unit is
//! true.

use super::Desk;
use itertools::Itertools;
use quorad_sim::synth::YOSYS;
use serde_json::{Value, json};

struct Claims {
    summary: String,
    datasheet: String,
    /// The Verilog's opening comment, on one line.
    header: String,
    manifest: Value,
}

impl Claims {
    fn of(options: &str) -> Self {
        let desk = Desk::new();
        let summary = desk.printed(&format!("gen {options} --name u"), "");
        let files = desk.files("out");
        let header = files["u.v"].lines().map_while(|line| line.strip_prefix("//")).join("");
        let manifest = serde_json::from_str(&files["u.json"]).unwrap();
        Self { summary, datasheet: files["u.md"].clone(), header, manifest }
    }

    fn assert_all_say(&self, words: &str) {
        for text in [&self.summary, &self.datasheet, &self.header] {
            assert!(text.contains(words), "{words}: {text}");
        }
    }
}

/// Returns the report of a check, which must pass.
fn verified(options: &str) -> Value {
    let report = Desk::new().json(&format!("verify {options}"), "");
    assert_eq!(report["failures"], 0, "{options}");
    report
}

#[test]
fn a_step_instruction_claims_no_proof() {
    for op in ["frecps", "frsqrts"] {
        let claims = Claims::of(&format!("--op {op} --format binary16"));
        claims.assert_all_say("specified");
        assert!(!claims.datasheet.contains("**Proved**"), "{}", claims.datasheet);
        assert!(!(claims.summary + &claims.header).to_lowercase().contains("proved"));
        let operation = &claims.manifest["operations"][0];
        assert_eq!(operation["proved_monotonic"], false);
        assert_eq!(operation["evidence"], "specification");
        assert_eq!(claims.manifest["error_bound_proved"], false);
    }
}

#[test]
fn an_estimate_instruction_states_its_relative_error() {
    Claims::of("--op vfrec7").assert_all_say("2^-7.48 relative");
    Claims::of("--op vfrsqrt7").assert_all_say("2^-7.31 relative");
}

#[test]
fn a_bound_that_used_doubles_says_so() {
    for (options, evidence) in [
        ("--format binary16 --method multipartite", "table_in_doubles"),
        ("--format binary16 --method linear", "table_in_doubles"),
        ("--format binary32 --method quadratic", "exact_arithmetic"),
        ("--format binary32 --method newton --seed table", "exact_arithmetic"),
    ] {
        let Claims { datasheet, manifest, .. } =
            Claims::of(&format!("--op recip --accuracy faithful {options}"));
        assert_eq!(manifest["operations"][0]["evidence"], evidence, "{options}");
        assert_eq!(datasheet.contains("IEEE doubles"), evidence == "table_in_doubles");
        assert_eq!(
            datasheet.contains("Every bound was computed in exact"),
            evidence == "exact_arithmetic"
        );
    }
}

#[test]
fn a_datasheet_explains_the_terms_that_it_uses_and_no_others() {
    for (options, used, unused) in [
        ("--op div --format binary16 --method newton", "seed", "digit recurrence"),
        ("--op div --format u8 --arch iterative", "digit recurrence", "seed"),
    ] {
        let datasheet = Claims::of(options).datasheet;
        let terms = datasheet.split_once("## Terms").unwrap().1;
        let explains = |term| terms.contains(&format!("| {term} |"));
        assert!(explains("ulp") && explains(used) && !explains(unused), "{options}: {terms}");
    }
}

#[test]
fn correct_rounding_is_headlined_as_such() {
    for (rounding, words, ulps) in [
        ("rne", "correctly rounded (0.5 ulp)", 0.5),
        ("rtz", "correctly rounded (under 1 ulp)", 1.0),
        ("dynamic", "correctly rounded (0.5 ulp to nearest, otherwise under 1)", 1.0),
    ] {
        let claims = Claims::of(&format!("--op div --format e5m2 --rounding {rounding}"));
        claims.assert_all_say(words);
        assert_eq!(claims.manifest["error_bound_ulp"], ulps);
    }
}

#[test]
fn an_nbits_unit_keeps_the_relative_bound_that_it_states() {
    let operands =
        (0..2048).map(|i| (1.0 + f64::from(i % 1024) / 1024.0) * f64::from(1 + i / 1024));
    let operands = operands.collect_vec();
    for (op, power) in [("recip", -1.0), ("rsqrt", -0.5), ("sqrt", 0.5)] {
        let options = format!("--op {op} --format binary16 --out-format binary64 --accuracy 7bits");
        let claims = Claims::of(&options);
        let bound = claims.manifest["relative_error_bound"].as_f64().unwrap();
        claims.assert_all_say(&format!("2^-{} relative", (-100.0 * bound.log2()).floor() / 100.0));
        let results = Desk::new().printed(&format!("eval {options}"), &operands.iter().join("\n"));
        let errors = results
            .lines()
            .zip_eq(&operands)
            .map(|(y, x)| (y.trim().parse::<f64>().unwrap() / x.powf(power) - 1.0).abs());
        let worst = errors.fold(0.0, f64::max);
        assert!(bound / 4.0 < worst && worst <= bound && bound <= 2f64.powi(-7), "{op}: {worst}");
    }
    Claims::of("--op recip --format uq4.12 --accuracy 6bits")
        .assert_all_say("relative, plus 1 ulp");
}

#[test]
fn monotonicity_is_claimed_format_by_format() {
    let options = "--op recip --format e5m2,binary64 --accuracy faithful --arch shared";
    let datasheet = Claims::of(options).datasheet;
    assert!(datasheet.contains("**Proved** for recip of e5m2:"), "{datasheet}");
    assert!(datasheet.contains("**Not proved** for recip of binary64:"), "{datasheet}");
}

#[test]
fn a_constant_result_is_reported_and_has_no_table() {
    for options in [
        "--op rsqrt --format uq0.32",
        "--op recip,rsqrt --format uq0.64 --rounding dynamic",
        "--op recip --format uq0.24 --accuracy 9bits --method goldschmidt --iterations 2",
        "--op rsqrt --format uq0.32 --out-format sq1.15 --arch shared",
    ] {
        let claims = Claims::of(options);
        claims.assert_all_say("y is constant");
        assert_eq!(claims.manifest["operations"][0]["constant"], true);
        assert_eq!(claims.manifest["table_bits"], 0, "{options}");
        verified(&format!("{options} --samples 500 --simulator cycle"));
    }
}

#[test]
#[ignore = "slow"]
fn results_are_said_to_saturate_exactly_when_they_all_do() {
    let formats = ["uq0.5", "sq1.4", "uq1.4", "uq5.0", "sq5.0", "e2m2"];
    for (op, operand, result) in
        itertools::iproduct!(["recip", "rsqrt", "sqrt"], formats, ["uq0.6", "sq1.5", "uq1.5"])
    {
        let options = format!("--op {op} --format {operand} --out-format {result}");
        let operands = (0..32).map(|bits| format!("{bits:02x}")).join("\n");
        let results = Desk::new().printed(&format!("eval {options} --hex"), &operands);
        let ends = if result == "sq1.5" { ["00", "1f", "20"] } else { ["00", "3f", "3f"] };
        let saturate = results.lines().all(|y| ends.contains(&y.trim()));
        let operation = &Claims::of(&options).manifest["operations"][0];
        assert_eq!(operation["evidence"] == "saturation", saturate, "{options}");
        assert_eq!(operation["constant"], results.lines().all_equal(), "{options}");
        if saturate {
            verified(&format!("{options} --rounding dynamic --exhaustive"));
        }
    }
}

#[test]
fn a_saturating_operation_gets_no_large_table() {
    let bits = |options| Claims::of(options).manifest["table_bits"].as_u64().unwrap();
    assert!(bits("--op recip --format sq1.31") <= 16);
    let mixed = "--op sqrt,rsqrt --format uq0.24";
    let Claims { manifest, .. } = Claims::of(mixed);
    assert!(manifest["table_bits"].as_u64().unwrap() <= 3 * bits("--op sqrt --format uq0.24"));
    let constant = manifest["operations"].as_array().unwrap().iter().map(|op| &op["constant"]);
    assert_eq!(constant.collect_vec(), [&json!(false), &json!(true)]);
    verified(&format!("{mixed} --samples 2000"));
}

/// No table here is read into a block RAM's register, so none has filler columns.
#[test]
fn table_bits_are_those_that_yosys_finds_in_the_verilog() {
    for options in [
        "--op rsqrt --format binary16 --accuracy faithful --method linear --latency 0",
        "--op recip --format binary32 --method quadratic --latency 0",
        "--op sqrt,rsqrt --format bfloat16 --latency 0",
        "--op sqrt,rsqrt --format f16,bf16 --arch shared --method newton --seed table --seed-bits 5",
        "--op vfrec7",
    ] {
        let desk = Desk::new();
        let manifest = desk.json(&format!("gen {options} --target ecp5 --name u --out ."), "");
        let script = "read_verilog u.v; proc; tee -q -o stat.json stat -json -top u";
        YOSYS.run(&desk.path(""), &["-q", "-p", script]).unwrap();
        let found: Value = serde_json::from_str(&desk.files("")["stat.json"]).unwrap();
        assert_eq!(manifest["table_bits"], found["design"]["num_memory_bits"], "{options}");
    }
}

#[test]
fn a_function_with_one_result_says_so_and_has_no_table() {
    for options in ["--op log --format uq0.8", "--op exp2,log --format uq0.24"] {
        let desk = Desk::new();
        let ran = desk.run(&format!("gen {options} --json"), "");
        let manifest: Value = serde_json::from_str(&ran.stdout).unwrap();
        assert!(ran.stderr.contains("every operand gives the same result"), "{}", ran.stderr);
        assert_eq!(
            (&manifest["table_bits"], &manifest["operations"][0]["constant"]),
            (&json!(0), &json!(true))
        );
        assert!(manifest["operations"][0]["method"].as_str().unwrap().starts_with("none"));
        verified(&format!("{options} --samples 300 --simulator icarus"));
    }
}

#[test]
fn a_bound_that_rests_on_an_unchecked_argument_says_so() {
    for (options, evidence, words) in [
        ("--op div --format binary16 --method recurrence", "induction", "`quorad gen` does not"),
        ("--op div --format u8 --arch iterative", "induction", "`quorad gen` does not"),
    ] {
        let Claims { manifest, datasheet, .. } = Claims::of(options);
        assert_eq!(manifest["operations"][0]["evidence"], evidence, "{options}");
        assert!(
            datasheet.contains(words) && !datasheet.contains("Every bound was computed in exact")
        );
    }
}
