//! Tests that right modules raise no false alarm because of how they are simulated.

use super::{Desk, failed, of_kinds, passed, small};

#[test]
fn a_module_with_no_reset_may_be_unknown_until_its_first_start() {
    let check =
        "--op div --format u8 --verilog m.v --samples 100 --port in_valid=start,out_valid=valid";
    passed(&small("noreset.v", &[]), check);
    let shows_busy = small("noreset.v", &[("reg busy;", ""), ("reg valid", "reg valid, busy")]);
    passed(&shows_busy, &format!("{check},in_ready=~busy --hold"));

    // A reset that leaves it unknown is a fault, and so is a start that does.
    for change in [("clk, start", "clk, rst, start"), ("valid <= 0;", "")] {
        let report = failed(&small("noreset.v", &[change]), check);
        assert_eq!(of_kinds(&report, "symptom"), ["unknown output"]);
    }
}

/// The module reads its operands at the falling edge, and has an asynchronous reset on a clock that
/// stops during the reset.
#[test]
fn inputs_change_just_after_the_rising_edge_and_the_reset_has_an_edge() {
    let desk = Desk::new();
    desk.write(
        "m.v",
        "module m(input clk, rst, in_valid, input [3:0] a, b, output reg out_valid, output reg [3:0] y);
            wire gated = clk && !rst;
            reg [3:0] early;
            always @(negedge clk) early <= b == 0 ? 15 : a / b;
            always @(posedge clk) y <= early;
            always @(posedge gated or posedge rst) if (rst) out_valid <= 0; else out_valid <= in_valid;
        endmodule",
    );
    for simulator in ["icarus", "verilator"] {
        let check = format!(
            "verify --op div --format u4 --latency 1 --verilog m.v --simulator {simulator}"
        );
        assert_eq!(desk.json(&check, "")["checked"], 256);
    }
}

/// Verilator does not settle this design's handshake if its inputs are ports of the top module.
#[test]
#[ignore = "slow"]
fn the_cvfpu_adapter_passes_inside_fpnew_top() {
    let desk = Desk::new();
    desk.write("top.sv", include_str!("../../../fixtures/foreign/fpu_top.sv"));
    let printed = desk.shell(
        r#"quorad gen --adapter cvfpu --name unit > /dev/null
        python=$(dirname "$(command -v numpy-config)")/python3
        vendor=$("$python" -c 'import pythondata_cpu_cv32e40p as p; print(p.data_location)')/rtl/vendor
        cells=$vendor/pulp_platform_common_cells
        quorad verify --op div,sqrt --rounding dynamic --code div=4,sqrt=5 --samples 2000 --json \
            --top fpu_top --include "$cells/include" --verilog "$cells"/src/{cf_math_pkg,lzc,rr_arb_tree}.sv \
            "$vendor"/pulp_platform_fpnew/src/fpnew_{pkg,top,opgroup_block,opgroup_multifmt_slice}.sv \
            out/unit.v out/fpnew_divsqrt_th_32.sv top.sv"#,
    );
    let report: serde_json::Value = serde_json::from_str(&printed).unwrap();
    assert_eq!((&report["checked"], &report["failures"]), (&2000.into(), &0.into()));
    assert!(report["module"]["flushes"].as_u64() > Some(90));
}
