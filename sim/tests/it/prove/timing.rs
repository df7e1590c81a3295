//! The claims that a unit's Verilog equals its model and keeps its handshake.

use super::reports;
use crate::handshake::with_fault;
use crate::unit;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Bit, Choice, Reset, Unit, verilog};
use quorad_sim::prove::{ProofSettings, Report, Source, Status, claims};
use quorad_sim::synth::YOSYS;
use std::fs;

const SMALL: &str = "--op div --format e3m2 --method newton --tag-bits 2";
const SHARED: &str = "--op div,sqrt --format e3m2 --method goldschmidt --tag-bits 2 \
                      --arch shared --multiplier 12x12:1 --mhz 1";
const ITERATIVE: &str = "--op div --format e3m2 --tag-bits 2 --arch iterative --bits-per-cycle 3";

/// The first of this link's claims that is not proved.
pub fn first_failure(unit: &Unit, text: &str) -> Option<Report> {
    let all = claims(
        unit,
        Source { text: text.as_bytes(), module: "unit" },
        ProofSettings::default().time_limit,
    );
    let rank = |name: &str| {
        ["reading", "stalls", "order", "overlap", "latch", "result", "pass"]
            .iter()
            .position(|kind| name.contains(kind))
    };
    // `reading` has a script only once that script has passed.
    let unsettled =
        all.into_iter().filter(|claim| claim.name != "reading" || claim.script.is_err());
    let ranked = unsettled.filter_map(|claim| Some((rank(&claim.name)?, claim))).collect_vec();
    assert!(!ranked.is_empty());
    let ranked = ranked.into_iter().sorted_by_key(|(rank, _)| *rank);
    ranked.flat_map(|(_, claim)| reports(&[claim])).find(|report| report.status != Status::Proved)
}

fn assert_proved(line: &str) {
    let unit = unit(line);
    let failure = first_failure(&unit, &verilog(&unit, "unit"));
    assert!(failure.is_none(), "{line}: {failure:?}");
}

/// Of one claim about `unit`, on the Verilog of `other`.
fn status(unit: &Unit, other: &Unit, claim: &str) -> Status {
    let text = verilog(other, "unit");
    let mut all = claims(
        unit,
        Source { text: text.as_bytes(), module: "unit" },
        ProofSettings::default().time_limit,
    );
    all.retain(|listed| listed.name == claim);
    reports(&all)[0].status
}

fn assert_refuted(good: &Unit, cut: (&str, usize, Bit), claim: &str) {
    assert_eq!(status(good, &with_fault(good, cut), claim), Status::Refuted, "{cut:?}");
}

#[test]
#[ignore = "slow"]
fn pipelines_are_proved_in_every_reset_style() {
    assert_proved(&format!("{SMALL} --latency 2"));
    assert_proved(&format!("{SMALL} --latency 0 --interface stream --ce --reset sync-low"));
    assert_proved(&format!("{SMALL} --latency 3 --interface stream --reset async-high"));
    assert_proved(&format!("{SMALL} --latency 3 --interface axis --ce --tlast --reset async-low"));
}

#[test]
fn operations_that_share_multipliers_equal_their_models() {
    let unit = unit("--op div,sqrt --format e4m9 --method newton --target xc7");
    assert!(verilog(&unit, "unit").contains("multiplier1_a"));
    assert_eq!(status(&unit, &unit, "div-result"), Status::Proved);
}

#[test]
#[ignore = "slow"]
fn shared_and_iterative_units_are_proved() {
    assert_proved(&format!("{SHARED} --interface stream"));
    assert_proved(&format!("{ITERATIVE} --interface stream"));
}

#[test]
#[ignore = "slow"]
fn a_shared_unit_with_registers_in_its_dsps_is_proved() {
    let line = "--op div,sqrt --format e3m3 --method goldschmidt --arch shared --interface stream \
                --target xc7,dsp_worth=1,least_product=4 --mhz 300";
    assert!(unit(line).netlist.nodes.iter().any(|node| node.op == quorad_hdl::Op::DspRegister));
    assert_proved(line);
}

#[test]
#[ignore = "slow"]
fn faults_in_a_handshake_are_refuted() {
    let axis = unit(&format!("{SMALL} --latency 3 --interface axis --ce"));
    assert_refuted(&axis, ("transfers", 0, Bit::One), "stalls");
    assert_refuted(&axis, ("last_y", 1, Bit::One), "stalls");
    assert_refuted(&axis, ("tag", 0, Bit::One), "order");
    assert_refuted(&unit(SHARED), ("sqrt_token", 2, Bit::Zero), "order");
    assert_refuted(&unit(ITERATIVE), ("busy", 2, Bit::Zero), "order");
}

#[test]
#[ignore = "slow"]
fn lanes_are_proved_and_a_fault_in_the_second_is_refuted() {
    for options in [&format!("{SMALL} --latency 2"), ITERATIVE] {
        let unit = unit(&format!("{options} --lanes 2"));
        let text = verilog(&unit, "unit");
        assert!(first_failure(&unit, &text).is_none(), "{options}");
        let text = text.replace("assign y = ", "assign y = 12'h040 ^ ");
        let detail = first_failure(&unit, &text).unwrap().detail.unwrap();
        assert!(detail.contains("in lane 1"), "{detail}");
    }
}

#[test]
#[ignore = "slow"]
fn lanes_that_share_a_dual_port_table_are_proved() {
    let line = "--op div --format binary16 --lanes 2";
    assert!(verilog(&unit(line), "unit").contains("initial begin"));
    assert_proved(line);
}

#[test]
#[ignore = "slow"]
fn a_shared_unit_that_is_slower_than_its_stated_interval_is_refuted() {
    let unit = unit(SHARED);
    let mut stated = unit.clone();
    let table = stated.timetables.iter_mut().find(|table| table.interval > 1).unwrap();
    table.interval -= 1;
    assert_eq!(status(&stated, &unit, "order"), Status::Refuted);
}

#[test]
fn a_reset_that_waits_for_an_edge_is_not_asynchronous() {
    let [sync, unclocked] = ["sync-high", "async-high"]
        .map(|reset| unit(&format!("{SMALL} --latency 3 --reset {reset}")));
    assert_eq!(status(&unclocked, &sync, "stalls"), Status::Refuted);
}

#[test]
fn a_refuted_result_names_operands_that_fail() {
    let unit = unit(&format!("{SMALL} --latency 0"));
    let text = verilog(&unit, "unit");
    let text = text.replace("assign y = ", "assign y = a == 6'h0c && b == 6'h10 ? 6'd0 : ");
    let detail = first_failure(&unit, &text).unwrap().detail.unwrap();
    assert_eq!(detail, "on a = 0xc, b = 0x10 it does not give the model's y = 0x8, flags = 0x0");
}

#[test]
#[ignore = "slow"]
fn what_is_not_a_synchronous_circuit_with_the_ports_does_not_pass() {
    let unit = unit("--op recip --format e3m7 --method newton --latency 2");
    let text = verilog(&unit, "unit");
    let result = |wires: &str| format!("{wires} assign y = w ? 0 : ");
    let edits = [
        ("@(posedge clk) begin", "@(negedge clk) begin".into(), "rising edge"),
        ("@(posedge clk) begin", "@(posedge in_valid) begin".into(), "clocks every register"),
        ("@(posedge clk) if", "@(posedge clk or posedge rst) if".into(), "asynchronously"),
        ("input wire rst;", "input wire [1:0] rst;".into(), "1-bit input rst"),
        ("in_valid", "valid_in".into(), "input in_valid"),
        ("assign y = ", result("wire w;"), "undriven"),
        ("assign y = ", result("wire w = 0; assign w = a[0];"), "two drivers"),
        ("assign y = ", result("wire w = w & a[0];"), "loop"),
        ("assign y = ", result("wire w = !clk;"), "drives nothing else"),
        (
            "assign y = ",
            result(&format!("reg w; {0} w <= a[0]; {0} w <= a[1];", "always @(posedge clk)")),
            "two drivers",
        ),
        ("assign y = ", result("wire w = absent(a);"), "Yosys said"),
    ];
    for (old, new, why) in edits {
        assert!(text.contains(old), "{old}");
        let failure = first_failure(&unit, &text.replace(old, &new)).expect(&new);
        assert!(failure.detail.as_ref().unwrap().contains(why), "{new}: {failure:?}");
    }
    let held = result("reg w; always @(posedge clk) w <= w;");
    let failure = first_failure(&unit, &text.replace("assign y = ", &held)).unwrap();
    assert_eq!(failure.status, Status::Refuted);
}

/// Both sides of a claim use those gates, so a fault in them would not show there.
#[test]
fn the_gates_of_a_product_multiply() {
    let folder = tempfile::tempdir().unwrap();
    let module = "module gold(input [5:0] a, input [3:0] b, output [9:0] y, output [6:0] z);
                  assign y = a * b, z = b * a; endmodule";
    let gates = include_str!("../../../src/prove/timing/products.v");
    fs::write(folder.path().join("gold.v"), module).unwrap();
    fs::write(folder.path().join("products.v"), gates).unwrap();
    let script = "read_verilog gold.v; copy gold gate; techmap -map products.v gate; \
                  select -assert-none gate/t:$mul; miter -equiv -flatten gold gate miter; \
                  sat -verify -prove trigger 0 miter";
    YOSYS.run(folder.path(), &["-p", script]).unwrap();
}

#[test]
#[ignore = "sweep"]
fn sweep_every_reset_style_interface_and_architecture_is_proved() {
    let pipelines = [0, 1, 3].map(|latency| format!("{SMALL} --latency {latency}"));
    let units = pipelines.iter().map(String::as_str).chain([SHARED, ITERATIVE]);
    let interfaces = ["valid --ce", "stream", "axis --ce --tlast"];
    for (reset, unit, interface) in iproduct!(Reset::all(), units, interfaces).step_by(4) {
        assert_proved(&format!("{unit} --interface {interface} --reset {reset}"));
    }
}
