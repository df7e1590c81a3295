//! Tests that `verify --verilog` exercises a module's flush and tags, and lists what it leaves out.

use super::{assert_commands_repeat, failed, of_kinds, passed, problem, small};
use serde_json::{Value, json};

const U8: &str = "--op div --format u8 --verilog m.v --samples 50 --max-cycles 50";

#[test]
fn a_module_fails_on_its_flush_and_on_its_tag_in_one_check() {
    let desk = small("noflush.v", &[]);
    let report = failed(&desk, &format!("{U8} --tag-bits 4 --interface stream"));
    assert_eq!(of_kinds(&report, "symptom"), ["broken flush", "wrong tag"]);
    assert!(problem(&report).ends_with("out_tag was 0xf"), "{report}");
    assert!(report["failures"].as_u64() <= report["checked"].as_u64());
    assert_commands_repeat(&desk, &report);
    let report = failed(&desk, &format!("{U8} --latency 1 --port out_tag=-"));
    assert_eq!(of_kinds(&report, "symptom"), ["broken flush"]);
}

#[test]
fn each_way_to_get_a_flush_wrong_is_found() {
    let clears = "if (rst || flush) {head, tail, age} <= 0;";
    for (new, words) in [
        ("if (rst) {head, tail, age} <= 0;", "a result still came out"),
        ("if (rst || flush && !take) {head, tail, age} <= 0;", "a result still came out"),
        (
            "if (rst || flush && (out_ready || !out_valid)) {head, tail, age} <= 0;",
            "a result still came out",
        ),
        ("if (rst || flush && count != 4) {head, tail, age} <= 0;", "a result still came out"),
        (&format!("{clears} stuck <= !rst && (stuck || flush && age == 2);"), "then got no result"),
        (
            &format!("{clears} spoiled <= flush ? count == 1 : spoiled && !give;"),
            "then got a wrong result",
        ),
    ] {
        let desk = small(
            "queue.v",
            &[
                (clears, new),
                ("reg [1:0] age;", "reg [1:0] age; reg stuck = 0, spoiled = 0;"),
                ("count != 0 && age", "count != 0 && !stuck && age"),
                ("left / right", "left / right ^ spoiled"),
            ],
        );
        let report = failed(&desk, U8);
        assert_eq!(of_kinds(&report, "symptom"), ["broken flush"], "{new}");
        assert!(problem(&report).ends_with(words), "{new}: {report}");
        assert_commands_repeat(&desk, &report);
    }
}

#[test]
fn a_wrong_bit_of_the_tag_and_a_lost_last_are_found() {
    for (new, words) in
        [("{in_last, in_tag & 4'd7, a, b}", "out_tag was"), ("{1'b0, in_tag, a, b}", "out_last")]
    {
        let report = failed(&small("queue.v", &[("{in_last, in_tag, a, b}", new)]), U8);
        assert_eq!(of_kinds(&report, "symptom"), ["wrong tag"]);
        assert!(problem(&report).contains(words), "{report}");
    }
}

#[test]
fn a_right_module_passes_and_what_was_not_exercised_is_listed() {
    let desk = small("queue.v", &[]);
    let left_out = |report: &Value| report["module"]["not_exercised"].clone();
    let report = passed(&desk, U8);
    assert!(report["module"]["flushes"].as_u64() > Some(90));
    assert_eq!(left_out(&report), json!(["a reset with operations in flight"]));

    let fewer = "--hold --interface stream --tie flush=0 --port out_tag=-,in_last=-,ce=in_last";
    let report = passed(&desk, &format!("{U8} {fewer}"));
    assert_eq!(report["module"]["flushes"], 0);
    assert_eq!(
        left_out(&report),
        json!([
            "operations that overlap, and operands that change before the result",
            "flush: no port is flush",
            "in_tag: no port is out_tag",
            "ce: it stays high",
            "a reset with operations in flight",
            "other values of flush",
        ])
    );
}

/// Its `done` is high whenever it is idle, so it rises at a flush.
#[test]
fn a_done_that_stays_high_may_rise_at_a_flush() {
    let desk = super::Desk::new();
    desk.write(
        "m.v",
        "module m(input clk, rst, flush, in_valid, input [7:0] a, b, output busy, output [7:0] y);
            reg [1:0] left;
            assign busy = left != 0, y = b == 0 ? 255 : a / b;
            always @(posedge clk) left <= rst || flush ? 0 : in_valid ? 3 : left - busy;
        endmodule",
    );
    let report = passed(&desk, &format!("{U8} --port out_valid=~busy"));
    assert!(report["module"]["flushes"].as_u64() > Some(90));
}
