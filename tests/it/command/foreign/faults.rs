//! Plants faults in a hand-written divider, and tests that `verify --verilog` finds each one. They
//! include every kind of fault that has been reported in other dividers.

use super::{ALL, Desk, FILES, OPS, PIPE, START_DONE, STREAM, divider, failed, of_kinds, problem};
use serde_json::{Value, json};

/// Makes one change to the pipeline, checks it on the usual samples, and returns the report.
fn planted(ops: &str, old: &str, new: &str) -> Value {
    let unit = format!("--op {ops} --rounding dynamic --latency 3");
    failed(&divider(&[(old, new)]), &format!("{unit} {OPS} {FILES} {PIPE} --samples 1200"))
}

fn commonest(report: &Value) -> &str {
    report["kinds"][0]["kind"].as_str().unwrap()
}

#[test]
fn underflow_judged_by_the_rounded_result() {
    let report = planted("div", "uf = tiny && nx", "uf = magnitude >> RW == 0 && nx");
    let kind = "missing underflow flag: result rounds up to the smallest normal";
    assert_eq!(of_kinds(&report, "kind"), [kind]);
    assert_eq!(report["kinds"][0]["count"], report["failures"]);
}

#[test]
fn roots_that_ignore_the_mode() {
    let report = planted("div,sqrt,rsqrt", "case (mode)", "case (root ? NEAREST_EVEN : mode)");
    assert_eq!(commonest(&report), "off by one ulp: inexact result");
    assert_eq!(of_kinds(&report, "ops"), ["rsqrt", "sqrt"]);
    assert_eq!(of_kinds(&report, "modes"), ["rdn", "rtz", "rup"]);
}

#[test]
fn rounding_up_that_ignores_the_sign() {
    let report = planted("div", "up = !negative && (guard || rest)", "up = guard || rest");
    assert_eq!(commonest(&report), "off by one ulp: inexact result");
    assert_eq!(of_kinds(&report, "modes"), ["rup"]);
}

#[test]
fn a_sticky_bit_that_rounding_to_nearest_loses() {
    let report =
        planted("div", "guard && (rest || kept[0])", "guard && (bits[shift-2] || kept[0])");
    assert_eq!(commonest(&report), "off by one ulp: inexact result");
    assert_eq!(of_kinds(&report, "modes"), ["rne"]);
}

/// Uniformly random operands would meet this fault about once in a million.
#[test]
fn a_remainder_that_is_lost_only_in_hard_cases() {
    let report = planted("div", "sticky = sticky || rest != 0", "sticky = rest >> 6 != 0");
    assert!(of_kinds(&report, "kind").contains(&"missing inexact flag: inexact result"));
    assert!(of_kinds(&report, "kind").contains(&"off by one ulp: inexact result"));
}

#[test]
fn overflow_to_infinity_in_every_mode() {
    let report = planted("div", "to_infinity ? INFINITY : INFINITY - 1", "INFINITY");
    assert_eq!(of_kinds(&report, "kind"), ["wrong result: overflow"]);
    assert_eq!(of_kinds(&report, "modes"), ["rdn", "rtz", "rup"]);
}

#[test]
fn overflow_that_is_not_inexact() {
    let report = planted("div", "nx = bounded[0] || of", "nx = bounded[0]");
    assert_eq!(of_kinds(&report, "kind"), ["missing inexact flag: overflow"]);
}

#[test]
fn inexact_on_exact_results() {
    let report = planted("sqrt,recip", "uf = tiny && nx;", "uf = tiny && nx; nx = 1;");
    assert_eq!(of_kinds(&report, "symptom"), ["false inexact flag"]);
    assert_eq!(commonest(&report), "false inexact flag: exact result");
}

#[test]
fn underflow_on_exact_subnormals() {
    let report = planted("div", "uf = tiny && nx", "uf = tiny");
    assert_eq!(of_kinds(&report, "kind"), ["false underflow flag: subnormal result"]);
}

#[test]
fn subnormal_dividends_read_as_zero() {
    let report = planted("div", "top_zero = ~|top[EW+MW-1:0]", "top_zero = ~|top[MW+:EW]");
    assert!(of_kinds(&report, "kind").contains(&"wrong result: subnormal operand"));
    for kind in report["kinds"].as_array().unwrap() {
        assert_eq!(kind["subnormal_operands"], kind["count"], "{kind}");
    }
}

#[test]
fn an_infinity_that_reaches_the_arithmetic() {
    let report =
        planted("div,sqrt", "(top_inf || bottom_zero)", "(top_inf && !root || bottom_zero)");
    assert_eq!(of_kinds(&report, "kind"), ["wrong result: infinite operand"]);
    assert_eq!(of_kinds(&report, "ops"), ["sqrt"]);
}

#[test]
fn zero_over_infinity_as_invalid() {
    let report =
        planted("div", "top_zero && bottom_zero ||", "top_zero && (bottom_zero || bottom_inf) ||");
    assert_eq!(of_kinds(&report, "kind"), ["wrong result: infinite operand"]);
}

#[test]
fn zero_over_zero_as_a_division_by_zero() {
    let report = planted("div", "nv = 1'b1;", "{nv, dz} = {top_inf, top_zero};");
    let kind = "missing invalid flag, false divide by zero flag: zero operand";
    assert_eq!(of_kinds(&report, "kind"), [kind]);
}

#[test]
fn the_reciprocal_root_of_negative_zero_without_its_sign() {
    let report = planted("recip,rsqrt", "{negative, INFINITY}", "{negative && !root, INFINITY}");
    assert_eq!(of_kinds(&report, "kind"), ["wrong sign: zero operand"]);
    assert_eq!(of_kinds(&report, "ops"), ["rsqrt"]);
}

#[test]
fn a_root_that_reads_the_divisor() {
    let report = planted("div,sqrt", "root ? ONE : z", "root && z[2:0] != 5 ? ONE : z");
    assert_eq!(of_kinds(&report, "kind"), ["reads ignored bits: any operands"]);
    assert!(problem(&report).contains("the ports had a="), "{report}");
}

#[test]
fn the_text_names_each_kind_and_its_command_repeats_one() {
    let desk = divider(&[("to_infinity ? INFINITY : INFINITY - 1", "INFINITY")]);
    let check = format!("verify {ALL} {OPS} {FILES} {PIPE} --simulator icarus --samples 300");
    let printed = desk.run(&format!("{check} --latency 3"), "").stdout;
    assert!(
        printed.starts_with("FAIL") && printed.contains("wrong result: overflow ("),
        "{printed}"
    );
    let command = printed.split_once("to repeat one").unwrap().1.trim();
    let again = desk.shell(&format!("{command} || test $? = 1"));
    assert!(again.contains("wrong result: overflow (1 failed") && again.trim().ends_with(command));

    let printed = desk.run(&format!("{check} --latency 2"), "").stdout;
    assert!(printed.contains("most results are wrong: check --latency"), "{printed}");
}

/// Returns the kind and the description of the failure that ended a check.
fn breach(desk: &Desk, arguments: &str) -> (String, String) {
    let report = failed(desk, &format!("{arguments} --max-cycles 50"));
    assert_eq!((&report["stopped"], &report["failures"]), (&json!(true), &json!(1)), "{report}");
    (commonest(&report).to_owned(), problem(&report).to_owned())
}

#[test]
fn a_hang_is_reported_with_its_operands() {
    let desk = divider(&[("if (count == 1)", "if (count == 1 && right != 32'h7f7fffff)")]);
    let (kind, problem) = breach(&desk, &format!("{FILES} {START_DONE}"));
    assert!(kind.starts_with("hang: ") && problem.contains("b=7f7fffff"), "{kind}: {problem}");
    assert!(problem.ends_with("no result in 50 cycles (--max-cycles)"), "{problem}");
    let [one, two] = [1, 2].map(|threads| {
        failed(&desk, &format!("{FILES} {START_DONE} --samples 9000 --threads {threads}"))
    });
    assert_eq!(one, two);
}

#[test]
fn a_result_that_is_lost_among_others_is_traced_to_its_operands() {
    let desk = divider(&[("response <= steps == 1", "response <= steps == 1 && !zero_divide_o")]);
    let (kind, _) = breach(&desk, &format!("{ALL} {OPS} {FILES} {STREAM} --samples 300"));
    assert_eq!(kind, "hang: zero operand");
}

#[test]
fn a_broken_handshake_ends_the_check() {
    for (old, new, words) in [
        ("else if (response_ack) response", "else response", "withdrawn while out_ready was low"),
        ("busy = steps != 0 || response", "busy = 1", "in_ready stayed low for 50 cycles"),
        ("{steps, response} <= 0", "{steps, response} <= 1", "no operation in flight"),
        ("{steps, response} <= 0", "steps <= 0", "was unknown"),
    ] {
        let check = format!("{ALL} {OPS} {FILES} {STREAM} --samples 100");
        let (_, problem) = breach(&divider(&[(old, new)]), &check);
        assert!(problem.contains(words), "{new}: {problem}");
    }
}

#[test]
fn out_valid_is_held_to_the_stated_latency() {
    let (desk, unit) = (Desk::new(), "--op sqrt --format e5m2");
    desk.printed(&format!("gen {unit} --latency 2 --name mine"), "");
    for (latency, words) in [(1, "was low when"), (3, "was high before")] {
        let (kind, problem) =
            breach(&desk, &format!("{unit} --latency {latency} --verilog out/mine.v"));
        assert!(kind.starts_with("wrong latency") && problem.contains(words), "{problem}");
    }
}

#[test]
fn results_that_are_noise_are_sorted_in_every_kind_of_format() {
    let desk = Desk::new();
    desk.write(
        "noise.v",
        "module noise #(parameter W = 8) (input [W-1:0] a, b, output [W-1:0] y, r, output [4:0] flags);
            assign y = a * 77 ^ {W{b[0]}}, r = b, flags = a;
        endmodule",
    );
    for (unit, width) in [
        ("div --format binary128 --nan propagate", 128),
        ("div --format s128 --remainder --flags", 128),
        ("div --format uq32.32 --nan any", 64),
        ("div --format e4m3fn --nan propagate --subnormals flush", 8),
        ("div --format e2m1 --nan propagate", 4),
        ("div --format e2m1fn --nan any", 4),
        ("rsqrt --format binary64 --accuracy 20bits", 64),
        ("log --abs-error 20", 32),
    ] {
        let check = format!("--op {unit} --verilog noise.v --param W={width} --samples 500");
        let report = failed(&desk, &check);
        let counts = report["kinds"].as_array().unwrap().iter().map(|kind| &kind["count"]);
        let total: u64 = counts.map(|count| count.as_u64().unwrap()).sum();
        assert_eq!(report["failures"], total, "{unit}");
    }
}

#[test]
fn a_simulator_that_loops_or_stops_fails_the_check() {
    for (statement, words) in [
        ("while (b == 9) y = ~y;", "did not answer in 1 s"),
        ("if (b == 9) $finish;", "stopped early"),
    ] {
        let desk = Desk::new();
        let ports = "input [3:0] a, b, output reg [3:0] y";
        desk.write(
            "m.v",
            format!("module m({ports}); always @* begin y = a; {statement} end endmodule"),
        );
        let timeout = if words.contains("answer") { 1 } else { 60 };
        let check = "verify --op div --format u4 --verilog m.v --simulator icarus --timeout";
        let ran = desk.run(&format!("{check} {timeout}"), "");
        assert!(ran.status == Some(1) && ran.stderr.contains(words), "{}", ran.stderr);
    }
}
