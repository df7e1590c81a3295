//! Writes the Verilog module that stands between the test bench and a user's module. It
//! instantiates that module, applies the user's port map and constant inputs, and gives the bench
//! one valid/ready handshake whatever the module's own timing is. The logic is in `wrapper.v.in`.

use super::port_bits::PortBits;
use super::syntax::BenchSignal;
use super::timing::ModuleTiming;
use super::wiring::{Connection, SIDEBAND, Wiring};
use crate::bench::{FrameField, TAG_BITS};
use crate::external::{Design, TopModule};
use itertools::{Itertools, chain};
use minijinja::{Value, context};
use quorad_hdl::{Layout, Options, Place, Ports, Role, render};

/// The wrapper's Verilog, and what the bench must know to drive it.
pub struct Wrapper {
    pub design: Design,
    /// Where the bench's signals lie on the wrapper's ports.
    pub ports: Ports,
    /// The output that is high when the module no longer needs the operands that are on offer.
    pub moves_on: FrameField,
}

impl Wrapper {
    pub fn new(options: &Options, top: &TopModule, wiring: &Wiring, timing: ModuleTiming) -> Self {
        let (ports, moves_on) =
            (ports(options, wiring, timing), single_signal(Role::InReady, "moves_on", 1));
        let inputs = ports.inputs.iter().map(name_and_width);
        let outputs = chain!(&ports.outputs, [&moves_on]).map(name_and_width);
        let layout = Layout::new(inputs.clone(), outputs.clone());
        // A signal that the bench does not drive is constant: 1 for `ce` and `out_ready`, and
        // otherwise 0.
        let undriven = BenchSignal::all(options).into_iter().filter(|signal| {
            signal.is_driven() && signal.role != Role::Clk && ports.find(signal.role).is_none()
        });
        let level =
            |BenchSignal { role, .. }| (role.name(), matches!(role, Role::Ce | Role::OutReady));
        let ModuleTiming { latency, holds, has_reset, has_out_valid, has_backpressure, .. } =
            timing;
        let values = context! {
            latency, holds, has_reset, has_out_valid, has_backpressure,
            inputs => Value::from_iter(inputs),
            outputs => Value::from_iter(outputs),
            constants => Value::from_iter(undriven.map(level)),
            module => &top.name,
            parameters => &top.parameters,
            module_ports => Value::from_iter(top.ports.iter().map(|port| (&port.name, port.width))),
            assignments => assignments(options, wiring, &ports),
        };
        let verilog = render(include_str!("wrapper.v.in"), values);
        let moves_on = FrameField::at(&layout.outputs, &moves_on);
        let (module, clock) = ("quorad_wrapper".to_owned(), "clk".to_owned());
        Self { design: Design { verilog, module, clock, layout }, ports, moves_on }
    }
}

/// Lists the wrapper's ports, one for each signal. Operands, results and flags keep the parallel
/// lanes and the padding that they would have on a generated unit.
fn ports(options: &Options, wiring: &Wiring, timing: ModuleTiming) -> Ports {
    let data = |places: Vec<Place>| {
        let data = places.into_iter().filter(|at| at.role.is_number() || at.role == Role::Flags);
        data.map(|place| Place { port: place.role.to_string(), low: 0, ..place })
    };
    let Ports { inputs, outputs } = Ports::new(options);
    let codes =
        [Role::Op, Role::Fmt, Role::Rm].map(|role| single_signal(role, role.name(), u32::BITS));
    let out_ready = timing.has_backpressure.then(|| single_signal(Role::OutReady, "out_ready", 1));
    let controls = [single_signal(Role::Rst, "rst", 1), single_signal(Role::InValid, "offered", 1)];
    let handshake =
        [single_signal(Role::InReady, "taken", 1), single_signal(Role::OutValid, "shown", 1)];
    let flush = timing.has_flush.then(|| single_signal(Role::Flush, "flush", 1));
    // A tag is as wide as the narrowest of its ports.
    let (mut sent, mut returned) = (Vec::new(), Vec::new());
    for (input, output) in SIDEBAND {
        let widths = chain!(wiring.of(input), wiring.of(output)).map(|end| end.bits.width());
        let width = widths.fold(TAG_BITS, u32::min);
        let place = |role: Role| wiring.has(role).then(|| single_signal(role, role.name(), width));
        sent.extend(place(input));
        returned.extend(place(output));
    }
    Ports {
        inputs: chain!(data(inputs), codes, controls, out_ready, flush, sent).collect(),
        outputs: chain!(data(outputs), handshake, returned).collect(),
    }
}

/// A signal that all lanes share, alone on its port.
fn single_signal(role: Role, port: &str, width: u32) -> Place {
    let (name, port) = (role.to_string(), port.to_owned());
    Place { role, name, port, low: 0, width, lanes: 1, inverted: false, alignment: 1 }
}

/// The name and width of a port that carries one signal.
fn name_and_width(place: &Place) -> (&str, u32) {
    (&place.port, place.lanes * place.stride())
}

/// The target and source of each assignment that connects the module. Each port of the module is
/// on a wire that has the escaped name `port_{name}`.
fn assignments(options: &Options, wiring: &Wiring, ports: &Ports) -> Vec<(String, String)> {
    let module_side = |bits: &PortBits| {
        format!("\\port_{} [{} +: {}]", bits.port.name, bits.range.start, bits.width())
    };
    // A single flag is one bit from each lane of `flags`.
    let bench_side = |signal: &BenchSignal| match (signal.flag, ports.find(Role::Flags)) {
        (Some(mask), Some(flags)) => {
            let bit = |lane| format!("flags[{}]", lane * flags.stride() + mask.ilog2());
            format!("{{{}}}", (0..flags.lanes).rev().map(bit).format(", "))
        }
        _ => signal.role.to_string(),
    };
    let tie =
        |(bits, value): &(PortBits, _)| (module_side(bits), format!("{}'d{value}", bits.width()));
    let connections = wiring.connections.iter().map(|Connection { signal, bits, inverted }| {
        let not = if *inverted { "~" } else { "" };
        match signal.is_driven() {
            true => (module_side(bits), format!("{not}{}", bench_side(signal))),
            // The braces keep an inversion from reaching the padding.
            false => (bench_side(signal), format!("{{{not}{}}}", module_side(bits))),
        }
    });
    // If the module lacks `in_ready` or `out_valid`, that is tied to 1. A missing flag is tied to
    // 0.
    let absent = BenchSignal::all(options).into_iter().filter(|signal| match signal.flag {
        Some(mask) => options.has_flags() && wiring.flags() & mask == 0,
        None => matches!(signal.role, Role::InReady | Role::OutValid) && !wiring.has(signal.role),
    });
    let absent =
        absent.map(|signal| (bench_side(&signal), u8::from(signal.flag.is_none()).to_string()));
    chain!(wiring.ties.iter().map(tie), connections, absent).collect()
}
