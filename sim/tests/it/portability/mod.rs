//! The exported Verilog is right wherever it is copied.

mod catalog;
mod tables;
mod vendors;

use crate::unit;
use itertools::iproduct;
use quorad_sim::external::VERILATOR;
use std::fs;

#[test]
fn a_unit_lints_beside_files_with_and_without_a_timescale() {
    const NEIGHBOUR: &str = "module neighbour(input a, output y); assign y = a; endmodule\n";
    let folder = tempfile::tempdir().unwrap();
    let [plain, timed] = ["", "--timescale 1ns/1ps"].map(|option| {
        quorad_hdl::verilog(&unit(&format!("--op rsqrt --format binary16 {option}")), "unit")
    });
    assert!(!plain.contains("`") && timed.contains("\n`timescale 1ns/1ps\n"));
    let timed_neighbour = format!("`timescale 1us/1ns\n{NEIGHBOUR}");
    let pairs = [(&plain, NEIGHBOUR), (&plain, &timed_neighbour), (&timed, &timed_neighbour)];
    let orders = [["unit.v", "neighbour.v"], ["neighbour.v", "unit.v"]];
    for ((unit, neighbour), [first, second]) in iproduct!(pairs, orders) {
        fs::write(folder.path().join("unit.v"), unit).unwrap();
        fs::write(folder.path().join("neighbour.v"), neighbour).unwrap();
        let arguments = ["--lint-only", "-Wall", "-Wno-MULTITOP", first, second];
        VERILATOR.run(folder.path(), &arguments).unwrap();
    }
}
