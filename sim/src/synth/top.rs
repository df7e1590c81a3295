//! The top module of a measurement: the unit, with a register on every port.

use itertools::Itertools;
use quorad_hdl::{Layout, Port, Text, concatenation, range};

/// How the port registers reach the outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pinout {
    /// Each bit has a pin.
    Parallel,
    /// For a package with too few pins: the input registers are loaded as one shift register, and
    /// the output registers are kept though nothing reads them. It takes no more cells.
    Serial,
}

/// The module `top`, around an instance `dut` of the module `unit`.
pub fn top_module(layout: &Layout, clock: &str, pinout: Pinout) -> String {
    let declared = |kind: &str, port: &Port, suffix: &str| {
        format!("{kind} {}{}{suffix}", range(port.width), port.name)
    };
    let mut text = Text::at_depth(0);
    let pins = match pinout {
        Pinout::Parallel => (layout.inputs.iter().map(|port| declared("input wire", port, "")))
            .chain(layout.outputs.iter().map(|port| declared("output reg", port, "")))
            .join(", "),
        Pinout::Serial => "input wire shift, input wire serial".to_owned(),
    };
    text.line(0, &format!("module top(input wire clk, {pins});"));
    for port in &layout.inputs {
        text.line(1, &format!("{};", declared("reg", port, "_in")));
    }
    for port in &layout.outputs {
        text.line(1, &format!("{};", declared("wire", port, "_out")));
        if pinout == Pinout::Serial {
            text.line(1, &format!("{};", declared("(* keep *) reg", port, "")));
        }
    }
    let connect = |port: &Port, suffix| format!(".{0}({0}{suffix})", port.name);
    let connections = (layout.inputs.iter().map(|port| connect(port, "_in")))
        .chain(layout.outputs.iter().map(|port| connect(port, "_out")));
    text.line(1, &format!("unit dut(.{clock}(clk), {});", connections.format(", ")));
    text.line(1, "always @(posedge clk) begin");
    match pinout {
        Pinout::Parallel => {
            layout
                .inputs
                .iter()
                .for_each(|port| text.line(2, &format!("{0}_in <= {0};", port.name)));
        }
        // The enable keeps synthesis from merging this chain with the unit's own delay registers.
        Pinout::Serial => {
            let chain = layout.inputs.iter().map(|port| format!("{}_in", port.name)).collect_vec();
            text.line(2, &format!("if (shift) {0} <= {{{0}, serial}};", concatenation(&chain)));
        }
    }
    layout.outputs.iter().for_each(|port| text.line(2, &format!("{0} <= {0}_out;", port.name)));
    text.line(1, "end");
    text.line(0, "endmodule");
    text.finish()
}
