//! Measures a design in ASIC standard cells, before placement. It writes the script with which ABC
//! maps the unit for timing, and has OpenSTA find the longest path.

use super::flow::OPENSTA;
use super::logic::LogicStep;
use super::reports::{source_name, unreadable};
use crate::Error;
use itertools::Itertools;
use quorad_hdl::CellLibrary;
use std::fs;
use std::path::Path;

/// OpenSTA's script. It sets a clock of period 0, so the worst slack is minus the shortest period.
/// The wires get no load, even if the library has a model of them. Only the clock's own group of paths
/// is timed. That leaves out an asynchronous reset, which nothing has buffered.
const TIMING: &str = "read_liberty cells.lib
set_cmd_units -time ns
read_verilog netlist.v
link_design top
create_clock -period 0 clk
set_load 0 [get_nets *]
report_checks -path_group clk -digits 3 -fields net
";

/// Writes what Yosys and OpenSTA read besides the design.
pub fn prepare(library: &CellLibrary, folder: &Path) -> Result<(), Error> {
    let cells = fs::read(&library.path).map_err(|error| {
        Error::Input(format!("cannot read the liberty file {}: {error}", library.path.display()))
    })?;
    fs::write(folder.join("cells.lib"), cells)?;
    // Each input has a driver and each output a load, without which ABC would size no gates.
    let load_ff = roughly(library.inverter_attofarads as f64 / 1e3);
    let constraints = format!("set_driving_cell {}\nset_load {load_ff}\n", library.buffer);
    fs::write(folder.join("abc.constr"), constraints)?;
    // ABC maps with each gate's delay at one slew and one gain. Without them, every delay is 1.
    let slew_ps = roughly(library.inverter_femtoseconds as f64 / 1e3);
    let script = format!(
        "read_lib -a -S {slew_ps} -G 300 cells.lib\nstrash\ndch\nmap\ntopo\n\
         buffer -p -N 16 -G 400\nupsize -W 5\ndnsize\n"
    );
    fs::write(folder.join("map.abc"), script)?;
    Ok(fs::write(folder.join("sta.tcl"), TIMING)?)
}

/// Rounds to one significant digit.
fn roughly(value: f64) -> f64 {
    format!("{value:.0e}").parse().expect("a number reads back")
}

/// Runs OpenSTA on the netlist in `folder`, and returns the cells of the longest path.
pub fn longest_path(folder: &Path) -> Result<Vec<LogicStep>, Error> {
    // Yosys declares some wires of its adders as signed, which OpenSTA does not read.
    let netlist = folder.join("netlist.v");
    fs::write(&netlist, fs::read_to_string(&netlist)?.replace(" signed ", " "))?;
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
    let (slack, _) =
        report.lines().filter_map(|line| line.split_once(" slack ")).exactly_one().ok()?;
    let slack: f64 = slack.trim().parse().ok()?;
    steps.push(LogicStep {
        cell: String::new(),
        signal: "(set-up)".to_owned(),
        arrival_ns: -slack,
    });
    (steps.len() > 1).then_some(steps)
}
