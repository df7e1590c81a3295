//! Writes the bench around a module.

use super::port_bits::PortBits;
use super::syntax::BenchSignal;
use super::timing::Timing;
use super::wiring::{Connection, Wiring};
use crate::external::{Design, TopModule};
use itertools::Itertools;
use quorad_hdl::{Layout, Options, Role, Signature};

/// The bench's queue holds fewer than 2^13 operations.
pub const DEPTH_BITS: u32 = 13;

/// Of `a`, `b` and `y`. The bench has a `b` even where the contract has none.
fn widths(options: &Options) -> [u32; 3] {
    let signature = Signature::of_function(options);
    [Role::A, Role::B, Role::Y].map(|role| signature.find(role).map_or(1, |own| own.width))
}

/// The bench's ports, but for its clock.
pub fn layout(options: &Options) -> Layout {
    let [a, b, y] = widths(options);
    let controls = ["rst", "push", "pause", "refuse", "serial"].map(|name| (name, 1));
    let codes = ["next_op", "next_fmt", "next_rm"].map(|name| (name, u32::BITS));
    Layout::new(
        controls.into_iter().chain([("next_a", a), ("next_b", b)]).chain(codes),
        [("taken", 1), ("given", 1), ("out_valid", 1), ("y", y), ("r", a), ("flags", 5)],
    )
}

pub fn design(options: &Options, top: &TopModule, wiring: &Wiring, timing: Timing) -> Design {
    let [a, b, y] = widths(options);
    let is_done = timing.holds && !timing.has_backpressure;
    let numbers = [
        ("@A_BITS@", a),
        ("@B_BITS@", b),
        ("@Y_BITS@", y),
        ("@DEPTH_BITS@", DEPTH_BITS),
        ("@IS_FIXED@", timing.latency.is_some().into()),
        ("@LATENCY@", timing.latency.unwrap_or(0)),
        ("@IS_DONE@", is_done.into()),
    ];
    let template = include_str!("bench.v.in").to_owned();
    let text =
        numbers.iter().fold(template, |text, (key, value)| text.replace(key, &value.to_string()));
    Design {
        verilog: text.replace("@MODULE@", &instance(top, wiring)),
        module: "quorad_bench".to_owned(),
        clock: "clk".to_owned(),
        layout: layout(options),
    }
}

fn wire(signal: BenchSignal) -> String {
    match signal {
        BenchSignal::Whole(role) => role.to_string(),
        BenchSignal::Flag(mask) => format!("flags[{}]", mask.ilog2()),
    }
}

/// The module, with a wire for each port. Its names are escaped, so none can be read as a keyword.
fn instance(top: &TopModule, wiring: &Wiring) -> String {
    let slice = |bits: &PortBits| {
        let index = top.ports.iter().position(|port| *port == bits.port);
        let index = index.expect("the bits are of this module");
        format!("port{index}[{} +: {}]", bits.range.start, bits.width())
    };
    let ports = || top.ports.iter().enumerate();
    let mut lines = Vec::new();
    lines.extend(ports().map(|(index, port)| format!("wire [{} - 1:0] port{index};", port.width)));
    lines.extend(
        wiring
            .ties
            .iter()
            .map(|(bits, value)| format!("assign {} = {}'d{value};", slice(bits), bits.width())),
    );
    lines.extend(wiring.connections.iter().map(|Connection { signal, bits, inverted }| {
        let (ours, theirs) = (wire(*signal), slice(bits));
        let (to, from) = if signal.is_driven() { (theirs, ours) } else { (ours, theirs) };
        format!("assign {to} = {}{from};", if *inverted { "~" } else { "" })
    }));
    let absent = BenchSignal::all().filter(|signal| match *signal {
        BenchSignal::Whole(role) => !signal.is_driven() && role != Role::Flags && !wiring.has(role),
        BenchSignal::Flag(mask) => wiring.flags() & mask == 0,
    });
    lines.extend(absent.map(|signal| {
        format!("assign {} = {};", wire(signal), u8::from(signal.role() == Role::InReady))
    }));
    let parameters = top.parameters.iter().map(|(name, value)| format!(".\\{name} ({value})"));
    let parameters = (parameters.len() > 0).then(|| format!("#({})", parameters.format(", ")));
    let connections = ports().map(|(index, port)| format!(".\\{} (port{index})", port.name));
    let (name, parameters) = (&top.name, parameters.unwrap_or_default());
    lines.push(format!("\\{name} {parameters} dut({});", connections.format(", ")));
    lines.join("\n")
}
