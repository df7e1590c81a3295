//! The FuseSoC core file.

use crate::emit::adapter::adapter_files;
use crate::emit::header;
use crate::emit::verilog::commented;
use crate::spec::Language;
use crate::unit::Unit;

/// The file `{name}.core`, with the targets `default`, `lint` and `sim`. It expects the module, its
/// test bench and any adapter beside it.
pub fn fusesoc_core(unit: &Unit, name: &str) -> String {
    let banner = commented(&header(unit, name), "#");
    let (version, options) = (env!("CARGO_PKG_VERSION"), unit.options.command_line());
    let adapter: Vec<_> = adapter_files(unit, name).into_iter().map(|(file, _)| file).collect();
    let contents = filesets_and_targets(name, unit.options.language, &adapter);
    format!(
        r#"CAPI=2:
{banner}
name: "quorad:units:{name}:{version}"
description: "quorad {options}"

{contents}"#
    )
}

fn filesets_and_targets(name: &str, language: Language, adapter: &[String]) -> String {
    let [module, bench] = ["", "_tb"].map(|end| format!("{name}{end}.{}", language.extension()));
    let kind = file_type(&module);
    let typed = |file: &String| format!(r#", {{"{file}": {{file_type: {}}}}}"#, file_type(file));
    let adapter: String = adapter.iter().map(typed).collect();
    // An adapter may need its host's packages, so the targets that stand alone leave it out.
    let (alone, bare) = match adapter.is_empty() {
        true => ("rtl", String::new()),
        false => {
            ("module", format!("\n  module:\n    file_type: {kind}\n    files: [\"{module}\"]"))
        }
    };
    let (lint_flow, linter, simulator) = match language {
        Language::Verilog => (
            "lint",
            "verilator\n      verilator_options: [-Wall]",
            "icarus\n      iverilog_options: [-g2005]",
        ),
        // The lint flow never calls GHDL. With no bench, this one analyses, elaborates and ends.
        Language::Vhdl => ("sim", "ghdl", "ghdl"),
    };
    format!(
        r#"filesets:
  rtl:
    file_type: {kind}
    files: ["{module}"{adapter}]{bare}
  testbench:
    file_type: {kind}
    files: ["{bench}"]

targets:
  default:
    filesets: [rtl]
    toplevel: "{name}"
  lint:
    filesets: [{alone}]
    toplevel: "{name}"
    flow: {lint_flow}
    flow_options:
      tool: {linter}
  sim:
    filesets: [{alone}, testbench]
    toplevel: "{name}_tb"
    flow: sim
    flow_options:
      tool: {simulator}
"#
    )
}

fn file_type(file: &str) -> &'static str {
    match file.rsplit('.').next() {
        Some("v") => "verilogSource-2005",
        Some("sv") => "systemVerilogSource",
        Some("vhd") => "vhdlSource",
        _ => "user",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_adapter_is_among_the_rtl_but_not_in_the_bench() {
        let core = filesets_and_targets("u", Language::Verilog, &["u_host.sv".to_owned()]);
        assert!(core.contains(r#"["u.v", {"u_host.sv": {file_type: systemVerilogSource}}]"#));
        assert!(core.contains("filesets: [module, testbench]"));
    }
}
