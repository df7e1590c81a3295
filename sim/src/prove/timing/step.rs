//! Wraps the unit as `step`, a function from a state and the inputs to the next state and the
//! outputs, and defines the macros that fit the claims' Verilog to it.

use super::buses::Bus;
use super::reading::Registers;
use itertools::Itertools;
use quorad_hdl::{Interface, Role, Unit};

pub fn step_verilog(unit: &Unit, registers: Registers) -> String {
    let (request, response) = (Bus::request(unit), Bus::response(unit));
    let Registers { front, core } = registers;
    let ports = [request.connections(), response.connections()].into_iter().flatten();
    let ports = ports.map(|own| format!(".{}({})", own.port, own.expression));
    let state = [("front", front), ("core", core)].into_iter().flat_map(|(part, bits)| {
        (0..bits)
            .map(move |k| format!(".{part}{k}_now({part}[{k}]), .{part}{k}_next(next_{part}[{k}])"))
    });
    let has = |role| unit.ports().find(role).is_some();
    format!(
        "{macros}
module step(
    input `FRONT front, input `CORE core,
    input clk, rst, flush, ce, in_valid, out_ready, input `REQUEST request,
    output `FRONT next_front, output `CORE next_core,
    output in_ready, out_valid, output `RESPONSE response
);
    // Each part has a spare bit, since Verilog has no empty vector.
    assign next_front[{front}] = front[{front}], next_core[{core}] = core[{core}];
{ready}    unit unit(
        .{clock}(clk),
        {connections}
    );
endmodule
",
        macros = macros(unit, registers, &request, &response),
        ready = if has(Role::InReady) { "" } else { "    assign in_ready = 1'b1;\n" },
        clock = unit.clock(),
        connections = ports.chain(state).format(",\n        "),
    )
}

fn macros(unit: &Unit, registers: Registers, request: &Bus, response: &Bus) -> String {
    let options = &unit.options;
    let vectors = [
        ("FRONT", registers.front + 1),
        ("CORE", registers.core + 1),
        ("REQUEST", request.bits),
        ("OPERAND", request.data_bits),
        ("RESPONSE", response.bits),
        ("RESULT", response.data_bits),
    ];
    let vectors = vectors.map(|(name, bits)| {
        let top = bits - 1;
        format!(
            "`define {name} [{top}:0]\n`define {name}_BITS {bits}\n`define NO_{name} {bits}'d0\n"
        )
    });
    let quickest = unit.timetables.iter().map(|own| own.latency).min();
    let numbers = [
        ("LATENCY", unit.latency),
        ("LEAST_LATENCY", quickest.unwrap_or(unit.latency)),
        ("INTERVAL", unit.interval),
        ("STEPS", unit.latency.max(1)),
    ];
    let numbers = numbers.map(|(name, value)| format!("`define {name} {value}\n"));
    let switches = [
        ("HAS_CE", options.clock_enable),
        ("STREAMS", options.interface != Interface::Valid),
        ("IS_AXIS", options.interface == Interface::Axis),
        ("IS_ASYNC", options.reset_style().is_async()),
    ];
    let switches = switches.map(|(name, on)| format!("`define {name} 1'b{}\n", u8::from(on)));
    vectors.concat() + &numbers.concat() + &switches.concat()
}
