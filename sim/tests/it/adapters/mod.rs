//! The adapters, among the designs that they are for.

mod amd;
mod amd_nonblocking;
mod cvfpu;
mod hardfloat;
mod pcpi;

use crate::NUMPY;
use quorad_hdl::Unit;
use quorad_sim::external::{ICARUS, VERILATOR};
use quorad_sim::operands::Samples;
use quorad_sim::reference::Reference;
use quorad_sim::verify::{Dut, Simulator};
use quorad_sim::{Case, Outcome, Tool};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The places of the flags that AMD's operator has, in a unit's `flags`.
const INVALID: u8 = 4;
const DIVIDE_BY_ZERO: u8 = 3;
const OVERFLOW: u8 = 2;
const UNDERFLOW: u8 = 1;

/// Writes a unit and its adapter, with one piece of the adapter's text replaced if there is a
/// fault. Returns the names of the files, the adapter's first.
fn write(folder: &Path, unit: &Unit, name: &str, fault: Option<(&str, &str)>) -> [String; 2] {
    let [(file, mut text)] = quorad_hdl::adapter_files(unit, name).try_into().unwrap();
    if let Some((right, wrong)) = fault {
        assert!(text.contains(right), "{file} lacks {right}");
        text = text.replace(right, wrong);
    }
    fs::write(folder.join(&file), text).unwrap();
    let inner = format!("{}.v", unit.options.unit_module(name));
    fs::write(folder.join(&inner), quorad_hdl::verilog(unit, name)).unwrap();
    [file, inner]
}

/// Sampled operations, and what the unit gives for them, which the reference must allow.
fn checked_samples(unit: &Unit, count: u64) -> (Vec<Case>, Vec<Outcome>) {
    let (cases, mut outcomes) = (Samples::new(&unit.options, 1).take(count), Vec::new());
    unit.engines(Simulator::Builtin, 1).unwrap()[0].run(&cases, &mut outcomes).unwrap();
    let reference = Reference::new(&unit.options);
    for (case, &outcome) in cases.iter().zip(&outcomes) {
        assert_eq!(reference.allows(case, outcome), Some(true), "{case:x?}");
    }
    (cases, outcomes)
}

/// The folder with the sources of a processor, such as `picorv32`, from its Python package.
fn sources_of(core: &str) -> PathBuf {
    let python = NUMPY.find().unwrap().with_file_name("python3");
    let script = format!("import pythondata_cpu_{core} as core; print(core.data_location, end='')");
    let output = Command::new(python).args(["-c", &script]).output().unwrap();
    assert!(output.status.success(), "{core} was not found; install it with: scripts/setup --all");
    String::from_utf8(output.stdout).unwrap().into()
}

/// Compiles Verilog files with Icarus, runs them, and returns what they print.
fn run_in_icarus(folder: &Path, arguments: &[String]) -> String {
    let arguments = [&["-g2005".to_owned(), "-obench".to_owned()], arguments].concat();
    ICARUS.run(folder, &arguments).unwrap();
    Tool { names: &["vvp"], ..ICARUS }.run(folder, &["bench"]).unwrap()
}

/// Lints an adapter, with these values of its parameters.
fn lint(unit: &Unit, parameters: &[&str]) -> Result<String, quorad_sim::Error> {
    let folder = tempfile::tempdir().unwrap();
    let mut arguments = Vec::from(write(folder.path(), unit, "unit", None));
    arguments.extend(["--lint-only", "-Wall", "--language", "1364-2005"].map(str::to_owned));
    arguments.extend(parameters.iter().map(|parameter| format!("-G{parameter}")));
    VERILATOR.run(folder.path(), &arguments)
}
