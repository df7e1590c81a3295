//! The AXI4-Stream ports against cocotbext-axi, a source and a sink that others wrote.

use super::with_fault;
use crate::unit;
use itertools::Itertools;
use quorad_hdl::{Bit, Unit};
use quorad_sim::operands::Samples;
use quorad_sim::reference::Reference;
use quorad_sim::{Case, Tool};
use std::fs;
use std::process::{Command, Output};

const COCOTB: Tool = Tool { names: &["cocotb-config"], install: "scripts/setup --all" };
const AXIS: &str = "--op div,sqrt --rounding dynamic --interface axis --tag-bits 8";

/// The fields are packed as the manual says, for operands of 19 bits: each has three bytes.
fn run(unit: &Unit) -> Output {
    let reference = Reference::new(&unit.options);
    let format_bits = unit.options.formats.len() as u8 - 1;
    let line = |case: Case| {
        let result = reference.outcomes(&case).next().unwrap();
        let user = case.op.code() | case.format << 2 | (case.mode as u8) << (2 + format_bits);
        format!(
            "{:x} {user:x} {:x} {:x}",
            case.operands[1] << 24 | case.operands[0],
            result.results[0],
            result.flags
        )
    };
    let vectors = Samples::new(&unit.options, 1).take(400).into_iter().map(line).join("\n");
    let folder = tempfile::tempdir().unwrap();
    let bench = include_str!("axis_bench.py").to_owned();
    let files = [
        ("vectors.txt", vectors),
        ("unit.v", quorad_hdl::verilog(unit, "unit")),
        ("bench.py", bench),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let python = COCOTB.find().unwrap().with_file_name("python3");
    Command::new(python).arg("bench.py").current_dir(folder.path()).output().unwrap()
}

#[test]
#[ignore = "slow"]
fn both_architectures_pass_with_random_pauses_and_a_faulty_unit_fails() {
    let shared = unit(&format!("{AXIS} --format tf32,binary16 --arch shared --method newton"));
    let faulty = with_fault(&shared, ("spare_y", 1, Bit::One));
    let pipelined = unit(&format!("{AXIS} --format tf32"));
    assert_verdicts([(shared, "PASS=1"), (pipelined, "PASS=1"), (faulty, "FAIL=1")]);
}

#[test]
#[ignore = "slow"]
fn packets_pass_while_ce_comes_and_goes_and_ports_that_ignore_it_fail() {
    let packets = format!("{AXIS} --format tf32 --ce --tlast");
    let shared = unit(&format!("{packets} --arch shared --reset async-low"));
    let at_once = unit(&format!("{packets} --latency 0"));
    let faulty = with_fault(&at_once, ("transfers", 0, Bit::One));
    assert_verdicts([(shared, "PASS=1"), (at_once, "PASS=1"), (faulty, "FAIL=1")]);
}

fn assert_verdicts(units: [(Unit, &str); 3]) {
    for (unit, verdict) in units {
        let Output { status, stdout, stderr } = run(&unit);
        let printed = String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned();
        assert!(printed.contains(verdict), "{}", printed.lines().tail(40).join("\n"));
        assert_eq!(status.success(), verdict == "PASS=1");
    }
}
