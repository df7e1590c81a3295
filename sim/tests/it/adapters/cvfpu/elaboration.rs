//! What is refused, by quorad or by the tool that reads the adapter, and what lints.

use super::{CVFPU, Workspace, printed_by};
use crate::{options, unit};
use quorad_hdl::{Options, adapter_files};

#[test]
fn options_that_cvfpu_cannot_use_are_refused_with_a_fix() {
    for (given, cause) in [
        ("--op div", "needs op to be div,sqrt"),
        ("--reset sync-low", "needs reset to be async-low"),
        ("--rounding rtz", "needs rounding to be dynamic"),
        ("--accuracy faithful", "needs accuracy to be correct"),
        ("--interface axis", "needs interface to be stream"),
        ("--format binary16,e4m3fn", "e4m3fn is not"),
        ("--format sq8.8", "sq8.8 is not"),
        ("--out-format binary16", "one format"),
        ("--b-format binary16", "one format"),
        ("--range 1:2", "--range"),
        ("--no-flags", "flags"),
        ("--nan-box", "NaN-boxing"),
        ("--tag-bits 4", "tags"),
        ("--ce", "clock enable"),
    ] {
        let line = format!("--adapter cvfpu {given}");
        let error = Options::from_command_line(&line).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        options(&format!("{line} {}", error.split_once(": try ").unwrap().1));
    }
}

#[test]
#[ignore = "slow"]
fn every_module_lints_with_its_registers_anywhere() {
    for timescale in ["auto", "1ns/1ps"] {
        let unit = unit(&format!(
            "--adapter cvfpu --format binary16,binary32 --arch iterative --timescale {timescale}"
        ));
        let workspace = Workspace::new(&unit);
        workspace.write("waiver.vlt", "`verilator_config\nlint_off -file \"*/fpnew_pkg.sv\"\n");
        let files = adapter_files(&unit, "unit");
        assert_eq!(files.len(), 3);
        for (file, text) in files {
            assert_eq!(text.contains("\n`timescale 1ns/1ps\n"), timescale != "auto");
            let formats = if file.contains("multi") { "-GFpFmtConfig=5'b00100" } else { "" };
            for (count, placement) in [(0, 1), (1, 0), (2, 1), (3, 3)] {
                printed_by(&mut workspace.verilator(&format!(
                    "--lint-only -Wall --timescale 1ns/1ps waiver.vlt {CVFPU}/fpnew_pkg.sv {file} \
                     unit.v {formats} -GNumPipeRegs={count} -GPipeConfig=2'd{placement} \
                     -Wno-ENUMVALUE"
                )));
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_core_with_a_format_that_the_unit_lacks_stops_even_if_warnings_do_not() {
    let workspace = Workspace::new(&unit("--adapter cvfpu --format binary16 --arch iterative"));
    assert!(!workspace.path().join("fpnew_divsqrt_th_32.sv").exists());
    let arguments = format!(
        "--lint-only -Wno-fatal {CVFPU}/fpnew_pkg.sv fpnew_divsqrt_multi.sv unit.v \
         -GFpFmtConfig=5'b10100"
    );
    let output = workspace.verilator(&arguments).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stderr);
    let advice = "--format binary16,e8m23";
    assert!(!output.status.success() && printed.contains(advice), "{printed}");
    assert!(options(&format!("--adapter cvfpu {advice}")).command_line().contains("binary32"));
}
