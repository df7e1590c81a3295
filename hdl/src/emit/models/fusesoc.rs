//! The FuseSoC core file.

use crate::emit::header;
use crate::emit::verilog::commented;
use crate::unit::Unit;

/// The file `{name}.core`, with the targets `default`, `lint` and `sim`. It expects `{name}.v`
/// and `{name}_tb.v` beside it.
pub fn fusesoc_core(unit: &Unit, name: &str) -> String {
    let banner = commented(&header(unit, name), "#");
    let (version, options) = (env!("CARGO_PKG_VERSION"), unit.options.command_line());
    format!(
        r#"CAPI=2:
{banner}
name: "quorad:units:{name}:{version}"
description: "quorad {options}"

filesets:
  rtl:
    file_type: verilogSource-2005
    files: ["{name}.v"]
  testbench:
    file_type: verilogSource-2005
    files: ["{name}_tb.v"]

targets:
  default:
    filesets: [rtl]
    toplevel: "{name}"
  lint:
    filesets: [rtl]
    toplevel: "{name}"
    flow: lint
    flow_options:
      tool: verilator
      verilator_options: [-Wall]
  sim:
    filesets: [rtl, testbench]
    toplevel: "{name}_tb"
    flow: sim
    flow_options:
      tool: icarus
      iverilog_options: [-g2005]
"#
    )
}
