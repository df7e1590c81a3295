//! Wraps the unit as `step`, a function from a state and the inputs to the next state and the
//! outputs, and defines the macros that fit the claims' Verilog to it.

use super::reading::{RegisterCounts, UnitFile};
use minijinja::{Value, context};
use quorad_hdl::{Interface, Role, render};

impl UnitFile<'_> {
    /// Renders `step.v`. The state has two parts: the `front` is the registers that `out_ready`
    /// reaches, and the `core` is all others. Yosys has made each register a pair of ports, `_now`
    /// and `_next`.
    pub fn step_verilog(&self, RegisterCounts { front, core }: RegisterCounts) -> String {
        let Self { unit, request, response, .. } = self;
        let options = &unit.options;
        let ports = [request.connections(), response.connections()].into_iter().flatten();
        let ports = ports.map(|(port, _, expression)| format!(".{port}({expression})"));
        let state = [("front", front), ("core", core)].into_iter().flat_map(|(part, bits)| {
            (0..bits).map(move |k| {
                format!(".{part}{k}_now({part}[{k}]), .{part}{k}_next(next_{part}[{k}])")
            })
        });
        // Each part of the state has one spare bit, so that its vector is never empty.
        let vectors = [
            ("FRONT", front + 1),
            ("CORE", core + 1),
            ("REQUEST", request.bits),
            ("OPERAND", request.data_bits),
            ("RESPONSE", response.bits),
            ("RESULT", response.data_bits),
        ];
        let values = context! {
            front, core,
            vectors => Value::from_iter(vectors),
            latency => unit.latency,
            lanes => unit.lanes(),
            code_bits => self.with_codes([(Role::Op, u32::MAX), (Role::Fmt, u32::MAX)]),
            interval => unit.interval,
            has_ce => options.clock_enable,
            streams => options.interface != Interface::Valid,
            is_axis => options.interface == Interface::Axis,
            is_async => options.reset_style().is_async(),
            has_in_ready => unit.ports().find(Role::InReady).is_some(),
            clock => unit.clock(),
            connections => Value::from_iter(ports.chain(state)),
        };
        render(include_str!("step.v.in"), values)
    }
}
