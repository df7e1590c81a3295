//! Measures a design in ASIC standard cells, before placement. It finds the cells' library,
//! converts area to NAND gates, and has OpenSTA find the longest path.

use super::flow::OPENSTA;
use super::logic::LogicStep;
use super::reports::{source_name, unreadable};
use crate::Error;
use itertools::Itertools;
use std::fs;
use std::path::Path;

const LIBRARY: &str = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";
/// The area of the library's NAND2X1.
const GATE_UM2: f64 = 24.0;
/// The driver of each input and the load on each output, without which ABC would size no gates.
const ABC_CONSTRAINTS: &str = "set_driving_cell BUFX2\nset_load 0.02\n";
/// OpenSTA's script. It sets a clock of period 0, so the worst slack is minus the shortest period.
const SCRIPT: &str = "read_liberty cells.lib
read_verilog netlist.v
link_design top
create_clock -period 0 clk
report_checks -digits 3 -fields net
report_wns -digits 3
";

/// Converts an area to the equivalent number of two-input NAND gates.
pub fn gates(area_um2: f64) -> u32 {
    (area_um2 / GATE_UM2).round() as u32
}

/// Reads the cells' Liberty file, or says how to install it.
pub fn library() -> Result<Vec<u8>, Error> {
    fs::read(LIBRARY).map_err(|error| {
        Error::Tool(format!(
            "cannot read {LIBRARY}: {error}; install it with: apt-get install qflow-tech-osu018"
        ))
    })
}

/// Writes what Yosys and OpenSTA read besides the design.
pub fn prepare(folder: &Path) -> Result<(), Error> {
    fs::write(folder.join("cells.lib"), library()?)?;
    fs::write(folder.join("abc.constr"), ABC_CONSTRAINTS)?;
    Ok(fs::write(folder.join("sta.tcl"), SCRIPT)?)
}

/// Runs OpenSTA on the netlist in `folder`, and returns the cells of the longest path.
pub fn longest_path(folder: &Path) -> Result<Vec<LogicStep>, Error> {
    let report = OPENSTA.run(folder, &["-no_init", "-no_splash", "-exit", "sta.tcl"])?;
    fs::write(folder.join("sta.txt"), &report)?;
    // The report is searched for faults, because OpenSTA exits with 0 even after an error, and
    // treats a cell that it lacks as a black box.
    let is_fault = |line: &&str| line.starts_with("Error") || line.contains("black box");
    if let Some(line) = report.lines().find(is_fault) {
        return Err(unreadable(OPENSTA, &format!("it says {line:?}")));
    }
    parse(&report).ok_or_else(|| {
        let last = report.lines().tail(5).join(" / ");
        unreadable(OPENSTA, &format!("it times no path between two registers, and ends {last:?}"))
    })
}

/// Reads the path from the report. Each cell's line is `delay time edge pin (type)`, and the next
/// line is `fanout name (net)`.
fn parse(report: &str) -> Option<Vec<LogicStep>> {
    let lines = report.lines().map(|line| line.split_whitespace().collect_vec());
    let cell = |(cell, net): (Vec<&str>, Vec<&str>)| match (&cell[..], &net[..]) {
        (&[_, time, _, _, kind], &[_, name, "(net)"]) => Some(LogicStep {
            cell: kind.trim_matches(['(', ')']).to_owned(),
            signal: if name.starts_with('_') { "(unnamed)".to_owned() } else { source_name(name) },
            arrival_ns: time.parse().ok()?,
        }),
        _ => None,
    };
    let mut steps = lines.tuple_windows().filter_map(cell).collect_vec();
    let slack: f64 = report.lines().find_map(|line| line.strip_prefix("wns "))?.parse().ok()?;
    steps.push(LogicStep {
        cell: String::new(),
        signal: "(set-up)".to_owned(),
        arrival_ns: -slack,
    });
    (steps.len() > 1).then_some(steps)
}
