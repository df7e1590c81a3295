//! Tests `verify --verilog` on a divider that owes nothing to the generator, and on exported units.

mod causes;
mod excuses;
mod faults;
mod flushes;
mod refusals;
mod simulators;

use super::{Desk, Ran, repository};
use itertools::Itertools;
use serde_json::{Value, json};
use std::fs;

const FILES: &str = "--verilog fp_units.v fp_core.sv";
const ALL: &str = "--op div,sqrt,recip,rsqrt --rounding dynamic";
const OPS: &str = "--code div=0,recip=1,sqrt=2,rsqrt=3";

const PIPE: &str = "--top fp_pipe --tie enable=1 --code rne=0,rtz=1,rup=2,rdn=3,rmm=4 \
    --port clk=clock,a=left,b=right,op=func,rm=rounding,y=answer \
    --port nv=status[0],dz=status[1],of=status[2],uf=status[3],nx=status[4]";
const STREAM: &str = "--top fp_stream --code rne=0,rtz=1,rup=2,rdn=3 \
    --port clk=clock,rst=~reset_n,in_valid=request,in_ready=~busy,out_valid=response \
    --port out_ready=response_ack,a=operands[31:0],b=operands[63:32],op=func,rm=rounding,y=answer \
    --port invalid=invalid_o,divide_by_zero=zero_divide_o,overflow=overflow_o \
    --port underflow=underflow_o,inexact=~exact_o";
const START_DONE: &str = "--op div --top fp_start_done --port clk=clock,rst=reset,in_valid=start \
    --port out_valid=done,a=left,b=right,y=answer,overflow=too_large,underflow=too_small";
/// These arguments check the core of the divider by itself.
const CORE: &str = "--op div --rounding dynamic --verilog fp_core.sv --tie root=0,invert=0 \
    --port a=x,b=z,rm=mode,y=result,nv=nv,dz=dz,of=of,uf=uf,nx=nx \
    --code rne=0,rtz=1,rup=2,rdn=3,rmm=4";

/// Makes a folder with the divider's files, in which each `old` text has become `new`.
fn divider(changes: &[(&str, &str)]) -> Desk {
    let (desk, mut found) = (Desk::new(), 0);
    for name in ["fp_core.sv", "fp_modes.vh", "fp_units.v"] {
        let path = repository().join("tests/fixtures/divider").join(name);
        let mut text = fs::read_to_string(path).unwrap();
        for (old, new) in changes {
            found += text.matches(old).count();
            text = text.replace(old, new);
        }
        desk.write(name, text);
    }
    assert_eq!(found, changes.len(), "each of these is in one place: {changes:?}");
    desk
}

/// Makes a folder with one of the small modules in the shapes of public dividers, as `m.v`. In it,
/// each `old` text has become `new`.
fn small(name: &str, changes: &[(&str, &str)]) -> Desk {
    let mut text =
        fs::read_to_string(repository().join("tests/fixtures/foreign").join(name)).unwrap();
    for (old, new) in changes {
        assert_eq!(text.matches(old).count(), 1, "{name}: {old}");
        text = text.replace(old, new);
    }
    let desk = Desk::new();
    desk.write("m.v", text);
    desk
}

/// Returns the report of a check on Icarus, which must pass.
fn passed(desk: &Desk, arguments: &str) -> Value {
    desk.json(&format!("verify {arguments} --simulator icarus"), "")
}

/// Runs the command of each kind's example, which must fail in the same way on the same input.
fn assert_commands_repeat(desk: &Desk, report: &Value) {
    for kind in report["kinds"].as_array().unwrap() {
        let command = kind["example"]["command"].as_str().unwrap();
        let again: Value =
            serde_json::from_str(&desk.shell(&format!("! {command} --json"))).unwrap();
        let first_failures = again["first_failures"].as_array().unwrap();
        let inputs = first_failures.iter().map(|failure| &failure["input"]).collect_vec();
        assert!(of_kinds(&again, "kind").contains(&kind["kind"].as_str().unwrap()), "{again}");
        assert!(inputs.contains(&&kind["example"]["input"]), "{kind}: {again}");
    }
}

/// The description of the commonest kind's example.
fn problem(report: &Value) -> &str {
    report["kinds"][0]["example"]["problem"].as_str().unwrap()
}

/// Returns the report of a check on Icarus, which must fail.
fn failed(desk: &Desk, arguments: &str) -> Value {
    let Ran { status, stdout, stderr } =
        desk.run(&format!("verify {arguments} --simulator icarus --json"), "");
    assert_eq!(status, Some(1), "{arguments}: {stdout}{stderr}");
    serde_json::from_str(&stdout).unwrap()
}

/// Returns the distinct values that the report's kinds of failure have under one key.
fn of_kinds<'a>(report: &'a Value, key: &str) -> Vec<&'a str> {
    let kinds = report["kinds"].as_array().unwrap().iter();
    let values = kinds.flat_map(|kind| match &kind[key] {
        Value::Array(list) => list.iter().collect(),
        one => vec![one],
    });
    values.map(|value| value.as_str().unwrap()).sorted().dedup().collect()
}

#[test]
#[ignore = "slow"]
fn a_right_pipeline_passes() {
    let desk = divider(&[]);
    let check = format!("verify {ALL} {OPS} {FILES} {PIPE}");
    let report = desk.json(&format!("{check} --latency 3"), "");
    assert_eq!((&report["checked"], &report["simulator"]), (&json!(200_000), &json!("verilator")));
    assert_eq!(report["module"]["unchecked_flags"], json!([]));
    assert_eq!(report["kinds"], json!([]));

    let double = "--format binary64 --param EW=11,MW=52,STAGES=1 --latency 1 --samples 300";
    assert_eq!(desk.json(&format!("{check} {double} --simulator icarus"), "")["checked"], 300);
}

#[test]
#[ignore = "slow"]
fn a_right_module_with_a_handshake_passes_in_the_modes_that_it_has() {
    let desk = divider(&[]);
    let check = format!("verify {ALL} {OPS} {FILES} {STREAM}");
    let report = desk.json(&format!("{check} --samples 20000"), "");
    assert_eq!(report["module"]["unchecked_modes"], json!(["rmm"]));
    assert_eq!((&report["checked"], &report["module"]["hold"]), (&json!(20_000), &json!(false)));

    let rows = "div binary32 rup 3f800000 40400000 3eaaaaab 01\n\
                div binary32 rmm 3f800000 40400000 3eaaaaab 01\n";
    let report = desk.json(&format!("{check} --simulator icarus --vectors -"), rows);
    assert_eq!((&report["checked"], &report["skipped"]), (&json!(1), &json!(1)));
}

#[test]
#[ignore = "slow"]
fn operands_are_held_from_start_to_done_and_what_the_module_prints_is_kept_apart() {
    let desk = divider(&[]);
    for simulator in ["icarus", "verilator"] {
        let check = format!("verify {FILES} {START_DONE} --samples 300 --simulator {simulator}");
        let Ran { status, stdout, stderr } = desk.run(&check, "");
        assert_eq!(status, Some(0), "{stdout}{stderr}");
        assert!(stdout.contains("handshake, one operation at a time"), "{stdout}");
        assert!(stdout.contains("absent flags   invalid, divide by zero, inexact"), "{stdout}");
        assert!(stderr.contains("is running") && !stdout.contains("is running"), "{stderr}");
    }
}

#[test]
fn nan_payloads_are_refused_allowed_or_required() {
    let desk = divider(&[]);
    let [plain, keeping] =
        [0, 1].map(|keeps| format!("{CORE} --samples 1000 --param KEEP_PAYLOAD={keeps}"));
    assert_eq!(of_kinds(&failed(&desk, &keeping), "symptom"), ["wrong NaN"]);
    for rule in ["any", "propagate"] {
        desk.printed(&format!("verify {keeping} --nan {rule} --simulator icarus"), "");
    }
    let report = failed(&desk, &format!("{plain} --nan propagate"));
    assert_eq!(of_kinds(&report, "kind"), ["lost NaN payload: NaN operand"]);

    let signalling = divider(&[("INFINITY | {1'b1, payload", "INFINITY | {!top_nan, payload")]);
    let report = failed(&signalling, &format!("{keeping} --nan any"));
    assert_eq!(of_kinds(&report, "region"), ["NaN operand"]);
}

/// A quotient in its operands' format is tiny by both rules or by neither, so this one is narrower.
#[test]
fn tininess_is_detected_before_or_after_rounding() {
    let desk = divider(&[]);
    let narrowing = format!("{CORE} --format e4m7 --out-format e4m3 --samples 1000");
    for (before, right, wrong, symptom) in
        [(1, "before", "after", "false"), (0, "after", "before", "missing")]
    {
        let check = format!("{narrowing} --param EW=4,MW=7,RW=3,TINY_BEFORE={before}");
        desk.printed(&format!("verify {check} --tininess {right} --simulator icarus"), "");
        assert_eq!(
            of_kinds(&failed(&desk, &format!("{check} --tininess {wrong}")), "kind"),
            [format!("{symptom} underflow flag: result rounds up to the smallest normal")]
        );
    }
}

#[test]
fn exported_units_pass_with_no_port_map() {
    for unit in [
        "--op div,sqrt --format binary16,e5m2 --rounding dynamic --latency 4 --ce --tag-bits 3",
        "--op div --format s12 --remainder --flags --arch iterative --reset async-low",
        "--op div --format e4m5 --interface axis --tlast",
        "--op sqrt --format e4m5 --interface axis --rounding dynamic",
        "--op rsqrt --format binary16 --accuracy faithful --arch shared --interface stream",
        "--op recip --format uq4.8 --latency 0",
        "--function tanh(count) --format e4m5 --interface stream",
    ] {
        let desk = Desk::new();
        desk.printed(&format!("gen {unit} --name mine"), "");
        let check = format!("verify {unit} --verilog out/mine.v --simulator icarus --samples 200");
        assert_eq!(desk.json(&check, "")["checked"], 200, "{unit}");
    }
}

/// Its `out_valid` is high for an offer that it does not take while `out_ready` is low.
#[test]
fn a_module_may_pass_its_handshake_straight_through() {
    let desk = Desk::new();
    desk.write(
        "through.v",
        "module through(input clk, in_valid, out_ready, input [3:0] a, b,
                        output in_ready, out_valid, output [3:0] y);
            assign in_ready = out_ready, out_valid = in_valid, y = b == 0 ? 15 : a / b;
        endmodule",
    );
    for hold in ["", "--hold"] {
        let check =
            format!("verify --op div --format u4 --verilog through.v --simulator icarus {hold}");
        assert_eq!(desk.json(check.trim(), "")["checked"], 256);
    }
}

#[test]
#[ignore = "slow"]
fn macros_included_files_and_system_verilog_in_a_v_file_are_read() {
    let desk = Desk::new();
    fs::create_dir(desk.path("my headers")).unwrap();
    desk.write("my headers/zero.vh", "`define BY_ZERO '1\n");
    desk.write(
        "my div.v",
        "`default_nettype none
        `include \"zero.vh\"
        module harness(input logic [`W:1] a, input logic [0:`W-1] b, output logic [`W-1:0] new__q);
            always_comb new__q = b == 0 ? `BY_ZERO : a / b;
        endmodule",
    );
    for simulator in ["icarus", "verilator"] {
        let printed = desk.shell(&format!(
            "quorad verify --op div --format u4 --verilog 'my div.v' --include 'my headers' \
             --define W=4 --port y=new__q --simulator {simulator}"
        ));
        assert!(printed.contains("256 inputs (exhaustive)"), "{printed}");
    }
}
