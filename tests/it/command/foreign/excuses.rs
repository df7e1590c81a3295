//! Tests `--dont-care`, which excuses a module's result where a flag is expected.

use super::{assert_commands_repeat, failed, of_kinds, passed, small};

const S8: &str = "--op div --format s8 --verilog m.v --samples 200";

#[test]
fn a_result_is_excused_only_where_its_flag_is_expected() {
    let desk = small("err.v", &[]);
    let check = format!("{S8} --flags --port dz=dz");
    let strict = failed(&desk, &check);
    assert_eq!(of_kinds(&strict, "kind"), ["wrong result: zero operand"]);
    assert!(strict["module"]["hints"][0].as_str().unwrap().ends_with("use --dont-care dz"));
    failed(&desk, &format!("{check} --dont-care nv,of,uf"));

    // The flag needs no port, and the result may even be unknown.
    for desk in [desk, small("err.v", &[("8'sd0", "8'bx")])] {
        for check in [&check, S8] {
            let report = passed(&desk, &format!("{check} --dont-care dz"));
            assert_eq!(report["module"]["excused"], strict["failures"]);
        }
    }
}

#[test]
fn flags_and_other_results_are_still_judged() {
    for (old, new, symptom) in [
        ("dz = b == 0", "dz = b == 0 && a != 0", "missing divide by zero flag"),
        ("dz = b == 0", "dz = b == 0 || b == 1", "false divide by zero flag"),
        ("8'sd0 : q", "8'sd0 : a == b ? 8'sd2 : q", "off by one ulp"),
        ("8'sd0 : q", "8'sd0 : a == b ? 8'bx : q", "unknown output"),
    ] {
        let desk = small("err.v", &[(old, new)]);
        let report = failed(&desk, &format!("{S8} --flags --port dz=dz --dont-care dz"));
        assert_eq!(of_kinds(&report, "symptom"), [symptom]);
        assert_commands_repeat(&desk, &report);
    }
}

#[test]
fn a_valid_that_an_error_replaces_is_a_hang_with_a_hint() {
    let changes =
        [("valid <= 1;", "valid <= b != 0; error <= b == 0;"), ("reg valid", "reg valid, error")];
    let check =
        "--op div --format u8 --verilog m.v --port in_valid=start,out_valid=valid --max-cycles 50";
    let report = failed(&small("noreset.v", &changes), &format!("{check} --dont-care dz"));
    assert_eq!(of_kinds(&report, "kind"), ["hang: zero operand"]);
    assert!(report["module"]["hints"].to_string().contains("divide by zero is expected there"));
}

#[test]
fn fixed_point_may_wrap_where_it_overflows() {
    let desk = super::Desk::new();
    desk.write(
        "m.v",
        "module m(input [7:0] a, b, output [7:0] y); assign y = {a, 4'd0} / b; endmodule",
    );
    let check = "--op div --format uq4.4 --rounding rtz --verilog m.v --samples 400 --dont-care dz";
    let report = failed(&desk, check);
    assert_eq!(of_kinds(&report, "region"), ["overflow"]);
    assert!(report["module"]["hints"][0].as_str().unwrap().ends_with("use --dont-care dz,of"));
    passed(&desk, &format!("{check},overflow"));
}
