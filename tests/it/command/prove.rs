//! Tests `quorad prove`: its claims, its verdict and its exit status.

use super::{Desk, Ran, repository};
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
    for name in
        ["reading", "stalls", "order", "result", "operands", "shell", "table", "sum-q0", "bound"]
    {
        assert!(names.contains(&name), "{name} is not in {names:?}");
    }
    let verdict = &report["verdict"];
    assert!(verdict["summary"].as_str().unwrap().starts_with("out/fdiv.v is proved"), "{verdict}");
    let tools = verdict["tools"].as_array().unwrap();
    let versioned =
        tools.iter().filter(|tool| tool["version"].as_str().unwrap().starts_with(char::is_numeric));
    assert!(
        versioned
            .map(|tool| &tool["name"])
            .eq(["Yosys", "ABC", "z3", "Gappa", "cc", "Bitwuzla", "GMP"])
    );
    for name in ["table", "bound", "sum-remainder", "operands"] {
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
fn the_verdict_on_an_unread_file_says_what_was_not_run_assumed_or_read() {
    let desk = Desk::new();
    let unit = "--adapter amd --op sqrt --format e3m2 --range 1:4 --name u";
    desk.printed(&format!("gen {unit}"), "");
    let hidden =
        "// synthesis translate_off\nassign unused = 1;\n// synthesis translate_on\nendmodule";
    desk.write("edited.v", desk.files("out")["u.v"].replace("endmodule", hidden));
    let Ran { status, stdout, stderr } = desk.run(&format!("prove {unit} --verilog edited.v"), "");
    assert_eq!(status, Some(1), "{stderr}");
    let (claims, verdict) = stdout.split_once("\nVerdict: ").unwrap();
    assert_eq!(claims.matches("not run, since `reading` is open").count(), 3, "{claims}");
    assert!(
        verdict.starts_with("edited.v is not proved") && verdict.contains("4 open"),
        "{verdict}"
    );
    for part in ["Yosys 0.", "--range 1:4", "Reset: aresetn", "s_axis_tvalid", "u_amd.v", "VHDL"] {
        assert!(verdict.contains(part), "{part}: {verdict}");
    }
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
fn sweep_the_catalog_leaves_no_claim_open() {
    let catalog = repository().join("out/catalog");
    let files = std::fs::read_dir(catalog).unwrap().map(|entry| entry.unwrap().path());
    let manifests = files.filter(|path| path.extension().unwrap() == "json").sorted().collect_vec();
    assert!(manifests.len() >= 20);
    for manifest in manifests {
        let desk = Desk::new();
        desk.write("unit.json", std::fs::read(&manifest).unwrap());
        desk.write("unit.v", std::fs::read(manifest.with_extension("v")).unwrap());
        let report = desk.json("prove --config unit.json --verilog unit.v", "");
        assert_eq!(report["proved"], true, "{manifest:?}");
    }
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
