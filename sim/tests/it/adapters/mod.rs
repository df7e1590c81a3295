//! The adapters, among the designs that they are for.

mod amd;
mod cvfpu;
mod pcpi;

use quorad_hdl::Unit;
use quorad_sim::external::VERILATOR;
use std::fs;
use std::path::Path;

/// Writes a unit and its adapter, with one piece of the adapter's text replaced if there is a
/// fault. Returns the names of the files, the adapter's first.
fn write(folder: &Path, unit: &Unit, name: &str, fault: Option<(&str, &str)>) -> [String; 2] {
    let [(file, mut text)] = quorad_hdl::adapter_files(unit, name).try_into().unwrap();
    if let Some((right, wrong)) = fault {
        assert!(text.contains(right), "{file} lacks {right}");
        text = text.replace(right, wrong);
    }
    fs::write(folder.join(&file), text).unwrap();
    fs::write(folder.join(format!("{name}.v")), quorad_hdl::verilog(unit, name)).unwrap();
    [file, format!("{name}.v")]
}

/// Lints an adapter, with these values of its parameters.
fn lint(unit: &Unit, parameters: &[&str]) -> Result<String, quorad_sim::Error> {
    let folder = tempfile::tempdir().unwrap();
    let mut arguments = Vec::from(write(folder.path(), unit, "unit", None));
    arguments.extend(["--lint-only", "-Wall", "--language", "1364-2005"].map(str::to_owned));
    arguments.extend(parameters.iter().map(|parameter| format!("-G{parameter}")));
    VERILATOR.run(folder.path(), &arguments)
}
