//! Writes the top module that is synthesized to measure a unit. It puts a register on every port,
//! so that all of the unit's paths run between registers and are timed.

use minijinja::{Value, context};
use quorad_hdl::{Layout, Port, Unit, range, render};

/// The module `top`, around an instance `dut` of the module `unit`.
///
/// Usually each bit has a pin. `is_serial` is for a package with too few pins: the input registers
/// are then loaded as one shift register, and the output registers are kept though nothing reads
/// them. That takes no more cells.
pub fn top_module(unit: &Unit, is_serial: bool) -> String {
    let (layout, signals) = (Layout::of(&unit.netlist), unit.ports());
    // The top module names each port after its role, because a formula's own name for a port, such
    // as `dut` or `a_in`, could clash with a name in the template.
    let port = |port: &Port| {
        let signal =
            signals.inputs.iter().chain(&signals.outputs).find(|signal| signal.name == port.name);
        let name = signal.map_or(port.name.as_str(), |signal| signal.role.name());
        context! { name, of_unit => &port.name, range => range(port.width) }
    };
    let values = context! {
        inputs => Value::from_iter(layout.inputs.iter().map(port)),
        outputs => Value::from_iter(layout.outputs.iter().map(port)),
        clock => unit.clock(),
        is_serial,
    };
    render(include_str!("top.v.in"), values)
}
