//! `prove`.

use super::{Desk, Ran};
use itertools::{Itertools, iproduct};
use serde_json::Value;

fn with_status<'r>(report: &'r Value, status: &str) -> Vec<&'r Value> {
    report["claims"].as_array().unwrap().iter().filter(|claim| claim["status"] == status).collect()
}

#[test]
fn a_small_divider_is_proved_and_its_scripts_run_alone() {
    let desk = Desk::new();
    desk.printed("gen --op div --format e5m6 --rounding dynamic --method newton --name fdiv", "");
    let report = desk.json("prove --config out/fdiv.json --verilog out/fdiv.v --keep kept", "");
    let proved = with_status(&report, "proved");
    assert_eq!(proved.len(), report["claims"].as_array().unwrap().len());
    let names = proved.iter().map(|claim| claim["name"].as_str().unwrap()).collect_vec();
    for name in ["stalls", "order", "result", "operands", "shell", "table", "sum-q0", "bound"] {
        assert!(names.contains(&name), "{name} is not in {names:?}");
    }
    for name in ["table", "sum-remainder", "operands"] {
        let log = std::fs::read_to_string(desk.path(&format!("kept/{name}/log.txt"))).unwrap();
        assert!(!log.is_empty());
        assert_eq!(desk.shell(&format!("sh kept/{name}/run.sh")), log);
    }
}

#[test]
fn another_rounding_mode_is_refuted_with_operands() {
    let desk = Desk::new();
    let unit = "--op sqrt --format e5m6 --name root --latency 3";
    desk.printed(&format!("gen {unit} --rounding rtz"), "");
    let Ran { status, stdout, stderr } =
        desk.run(&format!("prove {unit} --rounding rup --verilog out/root.v --json"), "");
    assert_eq!(status, Some(1), "{stderr}");
    let report: Value = serde_json::from_str(&stdout).unwrap();
    let [refuted] = with_status(&report, "refuted")[..] else { panic!("{report}") };
    assert!(refuted["detail"].as_str().unwrap().contains("a = 0x"), "{refuted}");
    assert_eq!((&refuted["name"], &report["proved"]), (&"result".into(), &false.into()));
}

#[test]
fn a_missing_prover_or_file_is_named() {
    let desk = Desk::new();
    desk.assert_refused("prove --op sqrt --format e5m6 --verilog absent.v", "absent.v");
    let mut command = desk.command("prove --op div --format e5m6 --method newton");
    let output = command.env("PATH", desk.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("apt-get install gappa"));
}

#[test]
#[ignore = "sweep"]
fn sweep_wide_pipelines_leave_no_claim_open() {
    let correct = iproduct!(["div", "sqrt"], ["binary32", "binary64"])
        .map(|(op, format)| format!("--op {op} --format {format} --rounding dynamic"));
    for unit in correct.chain(["--op rsqrt --accuracy faithful".to_owned()]) {
        assert_eq!(Desk::new().json(&format!("prove {unit}"), "")["proved"], true, "{unit}");
    }
}
