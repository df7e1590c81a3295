//! Tests the commands on units that compute a formula from `--function`.

use super::{Desk, Ran};

#[test]
fn a_formula_is_rebuilt_from_its_header_its_manifest_and_a_config_file() {
    let desk = Desk::new();
    desk.shell("quorad gen --function '-x *\n max(x, 0.5)' --format sq3.5 --name u");
    let files = desk.files("out");
    assert!(
        files["u.md"].contains("`-x * max(x, 0.5)`") && files["u.json"].contains("every_input")
    );
    let header = files["u.v"].lines().find(|line| line.contains("quorad gen")).unwrap();
    desk.write("u.toml", "name = 'u'\nfunction = '-x * max(x, 0.5)'\nformat = 'sq3.5'");
    for command in [&header[2..], "quorad gen --config u.toml", "quorad gen --config u.json"] {
        desk.write("u.json", &files["u.json"]);
        desk.shell(&format!("rm -r out; {command}"));
        assert_eq!(desk.files("out")["u.v"], files["u.v"], "{command}");
    }
    desk.write("both.toml", "op = 'tanh'\nfunction = 'x'");
    desk.assert_refused("gen --config both.toml", "keep one");
    desk.assert_refused("gen --op tanh --function x", "cannot be used with");
}

#[test]
fn a_trace_gives_the_coefficients_that_make_the_result() {
    let desk = Desk::new();
    let trace = desk.json("trace --op gelu --format sq4.12 --method linear 1.3", "");
    let (piece, y) = (&trace["piece"], trace["y_hex"].as_str().unwrap());
    let c = |at: usize| piece["coefficients"][at].as_str().unwrap().parse::<f64>().unwrap();
    let value = c(0) + c(1) * piece["offset"].as_f64().unwrap();
    assert_eq!(value as u32, u32::from_str_radix(y, 16).unwrap());
    let printed = desk.printed("trace --op tanh --format bfloat16 100", "");
    assert!(printed.contains("There the result is 1."), "{printed}");
}

/// Checks the exported Verilog on one operand and its right result, both as encodings.
fn assert_verilog_gives(unit: &str, operand: &str, result: &str) {
    let check = format!("verify {unit} --simulator icarus --vectors -");
    let printed = Desk::new().printed(&check, &format!("{operand} {result}\n"));
    assert!(printed.starts_with("PASS"), "{printed}");
}

#[test]
fn tails_that_cancel_keep_their_difference() {
    let erf = "--function log(erf(x+0.5)-erf(x-0.5)) --format sq8.0 --out-format binary16";
    assert_eq!(Desk::new().printed(&format!("eval {erf}"), "24").trim(), "-556");
    assert_verilog_gives(erf, "18", "e058");
    let sigmoid =
        "--function log(sigmoid(x+0.5)-sigmoid(x-0.5)) --format binary16 --range 560:1000";
    assert_eq!(Desk::new().printed(&format!("eval {sigmoid}"), "600").trim(), "-600");
    assert_verilog_gives(sigmoid, "60b0", "e0b0");
    for unit in [erf, sigmoid] {
        Desk::new().printed(&format!("verify {unit} --exhaustive --simulator icarus"), "");
    }
}

#[test]
fn a_value_that_cannot_be_told_from_one_is_refused_with_a_range_that_works() {
    let unit = "--function sinh(x)/cosh(x) --format binary16 --accuracy correct --rounding rtz";
    let refusal = Desk::new().run(&format!("eval {unit} --range 128:1024"), "600");
    assert_eq!(refusal.status, Some(2));
    assert!(
        refusal.stderr.contains("at x = 266.25 ") && refusal.stderr.contains("use --range 128:266"),
        "{}",
        refusal.stderr
    );
    assert_verilog_gives(&format!("{unit} --range 128:266"), "5800", "3bff");
}

#[test]
fn a_power_of_zero_or_of_one_is_one_at_a_quiet_nan() {
    for formula in ["pow(x,0)", "pow(1,x)"] {
        let unit = format!("--function {formula} --format e5m2");
        assert_eq!(Desk::new().printed(&format!("eval {unit} --hex"), "7e\n7d\n"), "3c\n7e\n");
        assert_verilog_gives(&unit, "7e", "3c");
    }
}

#[test]
fn verify_neither_passes_nor_fails_a_result_that_it_cannot_work_out() {
    let desk = Desk::new();
    let formula = "--function log(cosh(x)-sinh(x)) --format e5m2 --exhaustive";
    let verify = |name: &str, right: &str| {
        desk.printed(&format!("gen --function {right} --format e5m2 --name {name}"), "");
        let check = format!("verify {formula} --verilog out/{name}.v --simulator icarus --json");
        let Ran { status, stdout, stderr } = desk.run(&check, "");
        (status, serde_json::from_str::<serde_json::Value>(&stdout).unwrap(), stderr)
    };
    desk.assert_refused(&format!("verify {formula}"), "cannot be evaluated at x = 320.0");
    // This is the same function. Its last term makes a NaN at infinity, as the formula does.
    let (status, report, stderr) = verify("right", "0-x-0*relu(x)");
    assert_eq!((status, &report["failures"]), (Some(2), &0.into()), "{report}");
    assert!(report["unjudged"].as_u64().unwrap() < 30 && stderr.contains("could not be judged"));
    let (status, report, _) = verify("wrong", "-relu(x)");
    assert_eq!(status, Some(1), "{report}");
}

#[test]
fn a_format_that_is_too_wide_to_round_correctly_is_refused_with_an_accuracy_that_works() {
    let unit = "gen --function erf(x) --format uq0.33 --accuracy correct";
    Desk::new().assert_refused(unit, "--accuracy faithful");
}

#[test]
fn tables_give_the_later_functions_with_flags_in_any_format() {
    let desk = Desk::new();
    for unit in [
        "--op cbrt,erfinv,floor,ceil,trunc --format e4m3 --accuracy correct --rounding dynamic",
        "--function if(x<=-1,atan2(1,x),hypot(x,3)) --format e5m2 --accuracy correct",
        "--function t=x*x;z=t/3 --port-format x=s8,z=u10 --flags",
        "--function tan(x)*x^2 --format e5m4 --flags --subnormals flush",
        "--function log(sin(x)) --format e5m6 --out-format sq2.6 --flags --accuracy 4bits",
        "--op convert --format e5m2 --out-format s8 --rounding dynamic --flags",
    ] {
        let printed = desk.printed(&format!("verify {unit} --method table --exhaustive"), "");
        assert!(printed.starts_with("PASS"), "{printed}");
    }
}

#[test]
fn an_absolute_error_buys_a_smaller_table() {
    let desk = Desk::new();
    for unit in [
        "--op gelu --format e5m6",
        "--op tanh --format sq4.8",
        "--function sin(x)*exp(-x*x) --format e5m6 --subnormals flush --flags",
    ] {
        let table_bits = |more| {
            let manifest = desk.json(&format!("gen {unit} --method table {more}"), "");
            manifest["table_bits"].as_u64().unwrap()
        };
        assert!(3 * table_bits("--abs-error 4") < 2 * table_bits(""), "{unit}");
        let printed = desk.printed(&format!("verify {unit} --abs-error 4 --exhaustive"), "");
        assert!(printed.starts_with("PASS"), "{printed}");
    }
}
