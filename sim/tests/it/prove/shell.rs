//! The model's shell against the specification.

use super::reports;
use crate::accuracy::recurrence::NON_RESTORING;
use itertools::Itertools;
use num_bigint::BigUint;
use quorad_hdl::{Op, whole};
use quorad_sim::prove::{ModelCase, Report, Status, Z3, shell, smt};
use std::collections::{BTreeSet, HashSet};

fn reports_on(line: &str) -> Vec<Report> {
    reports(&ModelCase::all(&crate::unit(line)).iter().flat_map(shell::claims).collect_vec())
}

/// Every claim is proved, and there is one of this `name`.
fn proves(line: &str, name: &str) {
    let reports = reports_on(line);
    assert!(reports.iter().all(|report| report.status == Status::Proved), "{line}: {reports:#?}");
    assert!(reports.iter().any(|report| report.name.ends_with(name)), "{line}: {reports:#?}");
}

fn z3(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("test.smt2"), script).unwrap();
    Z3.run(folder.path(), &["-T:120", "test.smt2"]).unwrap().trim().to_owned()
}

#[test]
#[ignore = "slow"]
fn shells_of_floats_are_proved() {
    for (line, name) in [
        ("--op div --format binary16 --rounding dynamic", "shell-1"),
        ("--op div,recip,sqrt,rsqrt --format e4m5 --rounding dynamic", "rsqrt-shell"),
        ("--op recip,sqrt --format e4m5 --no-flags --subnormals flush", "midpoints"),
        ("--op rsqrt --format e4m5,e3m4 --accuracy faithful", "e3m4-shell"),
        ("--op recip --format e4m7 --accuracy 5bits --range 0.3:5", "shell"),
        ("--op recip --format e4m7 --accuracy 5bits --range 0.3:inf", "shell"),
        ("--op div --format e4m3fn,e2m3fn --rounding dynamic", "e2m3fn-shell"),
        ("--op div --format e5m6 --out-format e4m3fn --rounding rup --saturate", "shell"),
    ] {
        proves(&format!("{line} --method newton"), name);
    }
}

#[test]
fn shells_of_fixed_point_are_proved() {
    proves("--op div,sqrt --format sq4.4 --flags --rounding dynamic --method newton", "shell");
    proves("--op rsqrt --format e4m5 --out-format uq3.4 --flags --method newton", "shell");
}

#[test]
fn short_numbers_with_no_contract_are_proved_whole() {
    proves("--op div,sqrt --format e3m3 --rounding dynamic --method recurrence", "function");
    proves(&format!("--op div,sqrt --format e2m4 --rounding dynamic {NON_RESTORING}"), "function");
    proves("--op rsqrt --format bfloat16", "function");
    proves("--op div,rem,sqrt --format s5,u5 --remainder --flags", "function");
}

#[test]
fn a_planted_fault_is_refuted_by_operands_that_fail() {
    let unit = crate::unit("--op div --format e4m6 --rounding dynamic --method newton");
    let case = ModelCase::all(&unit)[0];
    for (name, op, claim) in [
        ("round_up", Op::And, "shell"),
        ("surely_up", Op::Xor, "shell"),
        ("underflow", Op::Or, "shell"),
        ("indeterminate", Op::And, "shell"),
        ("dividend_is_smaller", Op::Equal, "operands"),
    ] {
        let mut graph = case.graph.clone();
        let node = graph.nodes.iter_mut().find(|node| node.name == name).expect(name);
        assert_ne!(std::mem::replace(&mut node.op, op.clone()), op, "{name}");
        let reports = reports(&shell::claims(&ModelCase { graph: &graph, ..case }));
        let report = reports.iter().find(|report| report.name == claim).unwrap();
        assert_eq!(report.status, Status::Refuted, "{name}: {reports:#?}");
        assert!(report.detail.as_ref().unwrap().contains("; expected "), "{report:?}");
    }
}

#[test]
fn the_specification_is_the_solvers_own_quotient_and_root() {
    for (op, result) in
        [("div", "(fp.div mode a_value b_value)"), ("sqrt", "(fp.sqrt mode a_value)")]
    {
        let unit = crate::unit(&format!("--op {op} --format e4m3 --rounding dynamic"));
        let script = shell::whole(&ModelCase::all(&unit)[0]).script.unwrap();
        let text = String::from_utf8(script.files[0].1.clone()).unwrap();
        let (premises, _) = text.split_once("(assert ordinary)").unwrap();
        let specified = "(ite ordinary (rounded mode exact) ((_ to_fp 4 4) RNE special))";
        let differs = |from: &str| {
            z3(&format!("{premises}(assert (distinct {specified} {from}))(check-sat)"))
        };
        assert_eq!(differs(result), "unsat", "{op}");
        assert_eq!(differs(&result.replace("mode", "RNE")), "sat", "{op}");
    }
}

#[test]
fn the_printed_graph_has_the_values_of_the_graph() {
    let mut seen = HashSet::new();
    for line in [
        "--op div,sqrt --format binary16 --rounding dynamic --method newton",
        "--op div --format binary32 --arch shared",
        "--op sqrt --format sq6.6 --method recurrence",
    ] {
        let unit = crate::unit(line);
        let graph = ModelCase::all(&unit)[0].graph;
        seen.extend(graph.nodes.iter().map(|node| node.op.mnemonic()));
        let nodes = graph.nodes.iter().enumerate().map(|(id, node)| whole(id, node.width));
        let nodes = nodes.collect_vec();
        let cone = smt::cone(graph, &nodes.concat(), &BTreeSet::new());
        for seed in 1..4u32 {
            let random =
                |name: &str| BigUint::from(seed * 977 + u32::from(name.as_bytes()[0])).pow(9);
            let width =
                |name: &str| graph.inputs().find(|(_, port)| port.name == name).unwrap().1.width;
            let values = graph.evaluate(|name| random(name) % (BigUint::from(1u8) << width(name)));
            let value = |id: usize| smt::constant(values[id].clone(), graph.nodes[id].width);
            let inputs = graph
                .inputs()
                .map(|(id, port)| format!("(assert (= {} {}))", port.name, value(id)));
            let each = nodes
                .iter()
                .enumerate()
                .map(|(id, bits)| format!("(= {} {})", smt::signal(bits), value(id)));
            let script = format!(
                "{cone}{}(assert (not (and {})))(check-sat)",
                inputs.format(""),
                each.format(" ")
            );
            assert_eq!(z3(&script), "unsat", "{line}");
        }
    }
    for op in [
        "not", "and", "or", "xor", "mux", "any", "all", "equal", "less", "add", "sub", "mul",
        "pass", "rom",
    ] {
        assert!(seen.contains(op), "no graph has {op}");
    }
}

#[test]
fn a_boxed_format_is_proved() {
    proves("--op sqrt --format e4m3,e5m6 --nan-box --method newton", "e4m3-shell");
}
