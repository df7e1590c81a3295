//! Tests that `verify --verilog` tells lost, repeated and stale results from wrong arithmetic, and
//! that its commands repeat failures which need other operations.

use super::{assert_commands_repeat, failed, of_kinds, passed, problem, small};
use serde_json::json;

const U8: &str = "--op div --format u8 --verilog m.v --samples 200 --max-cycles 50";

/// The number after `words` in a text.
fn number_after(text: &str, words: &str) -> u64 {
    let rest = text.split_once(words).unwrap_or_else(|| panic!("{text}")).1;
    rest.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn a_dropped_offer_is_a_lost_operation_with_its_cycle() {
    // The module prints what it drops. The bench waits for a few cycles after its reset.
    let watcher = "integer cycle;
        always @(posedge clk) begin
          cycle <= rst ? 0 : cycle + 1;
          if (!rst && in_valid && in_ready && out_valid) $display(\"drops %0d at %0d \", a, cycle);
        end
        endmodule";
    let desk = small("drops.v", &[("endmodule", watcher)]);
    let check = "--op div --format u16 --verilog m.v --samples 1000";
    let report = failed(&desk, check);
    assert_eq!(of_kinds(&report, "symptom"), ["lost operation"]);
    assert_eq!((&report["failures"], &report["stopped"]), (&json!(1), &json!(true)));

    let printed = desk.run(&format!("verify {check} --simulator icarus"), "").stderr;
    let (a, cycle) = (number_after(&printed, "drops "), number_after(&printed, " at "));
    assert_eq!(report["kinds"][0]["example"]["input"]["a"], format!("{a:04x}"));
    assert_eq!(number_after(problem(&report), "in cycle "), cycle);
    assert!(problem(&report).ends_with("nothing is lost if out_ready stays high"));
    assert_commands_repeat(&desk, &report);
    passed(&desk, &format!("{check} --tie out_ready=1"));
}

#[test]
#[ignore = "slow"]
fn lost_and_repeated_operations_are_told_from_wrong_arithmetic_beside_them() {
    let wrong = ("left / right", "left / right ^ (right == 1)");
    for (fault, symptom) in [
        (("if (take) tail", "if (take && !(count == 3 && give)) tail"), "lost operation"),
        (("head <= head + 1", "head <= head + 1 + (count == 4 && age == 3)"), "lost operation"),
        (
            ("if (give) head", "if (give && !(count == 4 && age == 3 && take_waits)) head"),
            "repeated result",
        ),
    ] {
        let waits = (
            "wire give",
            "reg take_waits = 0;
            always @(posedge clk) if (give) take_waits <= !take_waits;
            wire give",
        );
        let desk = small("queue.v", &[fault, waits]);
        let report = failed(&desk, U8);
        assert_eq!(of_kinds(&report, "symptom"), [symptom], "{}", fault.1);
        assert_commands_repeat(&desk, &report);

        let report = failed(&small("queue.v", &[fault, waits, wrong]), U8);
        assert!(of_kinds(&report, "symptom").contains(&symptom), "{report}");
        let kinds = report["kinds"].as_array().unwrap().iter();
        let mut inputs =
            kinds.filter(|kind| kind["symptom"] != symptom).map(|kind| &kind["example"]["input"]);
        assert!(report["failures"] != 1 && inputs.all(|input| input["b"] == "01"), "{report}");
    }
}

#[test]
fn a_second_done_is_a_repeated_result() {
    let twice = "reg [2:0] later; assign out_valid = later[0] || later[2] && y == 1;
        always @(posedge clk) later <= rst ? 0 : {later, in_valid};
        always @(posedge clk) begin";
    let desk = small(
        "stale.v",
        &[
            ("output reg out_valid", "output out_valid"),
            ("always @(posedge clk) begin", twice),
            ("out_valid <= in_valid && !rst;", ""),
            (" && q != 0", ""),
        ],
    );
    let report = failed(&desk, U8);
    assert_eq!(of_kinds(&report, "symptom"), ["repeated result"]);
    assert_commands_repeat(&desk, &report);
}

#[test]
fn a_stale_result_is_named_and_its_command_replays_what_came_before() {
    let desk = small("stale.v", &[]);
    let report = failed(&desk, U8);
    assert_eq!(of_kinds(&report, "symptom"), ["stale result"]);
    assert!(report["kinds"][0]["example"]["operations"].as_u64() > Some(1));
    assert_commands_repeat(&desk, &report);
}

#[test]
fn results_that_other_operations_spoil_are_right_alone() {
    for (fault, symptom) in [
        (("left / right", "left / right ^ {count == 4, 7'd0}"), "disturbed result"),
        (("= slots[head[1:0]]", "= slots[head[1:0] ^ (count > 1)]"), "result out of turn"),
    ] {
        let desk = small("queue.v", &[fault, ("left[1:0]", "3")]);
        let check = format!("{U8} --tie out_ready=1,in_tag=0,in_last=0");
        let report = failed(&desk, &check);
        assert_eq!(report["kinds"][0]["symptom"], symptom, "{report}");
        assert!(report["module"]["hints"].to_string().contains("use --hold"));
        passed(&desk, &format!("{check} --hold"));
    }
}

#[test]
fn a_failure_that_no_short_run_shows_is_repeated_by_the_whole_check() {
    let counter =
        "reg [9:0] given = 0; always @(posedge clk) if (give) given <= given + 1; endmodule";
    let desk = small(
        "queue.v",
        &[("endmodule", counter), ("left / right", "left / right ^ (given == 180)")],
    );
    let report = failed(&desk, &format!("{U8} --tie flush=0"));
    assert_eq!(
        (&report["failures"], &report["kinds"][0]["example"]["operations"]),
        (&json!(1), &json!(null))
    );
    assert_commands_repeat(&desk, &report);
}

#[test]
fn operands_that_are_not_boxed_are_a_region_of_their_own() {
    let desk = super::Desk::new();
    let unit = "--op sqrt --format binary16,e5m2";
    desk.printed(&format!("gen {unit} --name mine"), "");
    desk.write(
        "boxes.v",
        "module boxes(input clk, rst, in_valid, fmt, input [15:0] a,
                      output out_valid, output [15:0] y, output [4:0] flags);
            wire [15:0] bare;
            mine unit(.clk(clk), .rst(rst), .in_valid(in_valid), .fmt(fmt), .a(a),
                      .out_valid(out_valid), .y(bare), .flags(flags));
            assign y = {{8{fmt}}, 8'd0} | bare;
        endmodule",
    );
    let report =
        failed(&desk, &format!("{unit} --nan-box --verilog boxes.v out/mine.v --samples 400"));
    assert_eq!(of_kinds(&report, "region"), ["operand that is not NaN-boxed"]);
}
