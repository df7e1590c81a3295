//! Which port carries each signal of the handshake. AXI4-Stream renames and packs them.

use crate::build::{Circuit, Wire};
use crate::ir::Graph;
use crate::spec::{Arch, Interface, Options};
use itertools::Itertools;

/// Where one signal lies on a module's ports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Its name on the `stream` interface.
    pub signal: String,
    pub port: String,
    pub low: u32,
    pub width: u32,
    /// The port carries its complement.
    pub inverted: bool,
}

/// Every signal of a unit but the clock, in the order of the ports.
#[derive(Clone, Debug)]
pub struct Ports {
    pub inputs: Vec<Place>,
    pub outputs: Vec<Place>,
}

impl Ports {
    pub fn new(function: &Graph, options: &Options) -> Self {
        let streams = options.interface != Interface::Valid;
        let bit = |name, present: bool| (name, u32::from(present));
        let inputs = [bit("rst", true), bit("in_valid", true), bit("ce", options.clock_enable)]
            .into_iter()
            .chain(function.inputs().map(|(_, node)| (node.name.as_str(), node.width)))
            .chain([
                ("in_tag", options.tag_bits),
                bit("in_last", options.tlast),
                bit("out_ready", streams),
                bit("flush", streams),
            ]);
        let has_ready = streams || options.arch == Arch::Shared;
        let outputs = [bit("in_ready", has_ready), bit("out_valid", true)]
            .into_iter()
            .chain(function.outputs.iter().map(|p| (p.name.as_str(), p.signal.len() as u32)))
            .chain([("out_tag", options.tag_bits), bit("out_last", options.tlast)]);
        Self { inputs: placed(inputs, options), outputs: placed(outputs, options) }
    }

    pub fn find(&self, signal: &str) -> Option<&Place> {
        self.inputs.iter().chain(&self.outputs).find(|place| place.signal == signal)
    }

    /// Adds the input ports to a circuit, and returns each signal.
    pub(super) fn declare_inputs<'g>(&self, circuit: &'g Circuit) -> Vec<(String, Wire<'g>)> {
        let mut signals = Vec::new();
        for (port, places) in &self.inputs.iter().chunk_by(|place| &place.port) {
            let places = places.collect_vec();
            let port = circuit.input(port, end(places.iter().copied()));
            for Place { signal, low, width, inverted, .. } in places {
                let bits = port.slice(*low..low + width);
                signals
                    .push((signal.clone(), if *inverted { (!bits).named(signal) } else { bits }));
            }
        }
        signals
    }

    pub(super) fn declare_outputs(&self, circuit: &Circuit, signals: &[(String, Wire<'_>)]) {
        for (place, (_, wire)) in self.outputs.iter().zip_eq(signals) {
            circuit.output(&place.port, wire.resized(end([place].into_iter())));
        }
    }
}

fn placed<'a>(signals: impl Iterator<Item = (&'a str, u32)>, options: &Options) -> Vec<Place> {
    let axis = options.interface == Interface::Axis;
    let mut places: Vec<Place> = Vec::new();
    for (signal, width) in signals.filter(|&(_, width)| width > 0) {
        let inverted = signal == "rst" && options.reset_style().is_active_low();
        let port = match (inverted, axis) {
            (true, true) => "aresetn",
            (true, false) => "rst_n",
            (false, true) => axis_port(signal),
            (false, false) => signal,
        };
        let low = end(places.iter().filter(|place| place.port == port));
        places.push(Place {
            signal: signal.to_owned(),
            port: port.to_owned(),
            low,
            width,
            inverted,
        });
    }
    places
}

/// The first free bit above some signals of one port. TDATA is made of whole bytes.
fn end<'a>(places: impl Iterator<Item = &'a Place>) -> u32 {
    let unit = |place: &Place| if place.port.ends_with("tdata") { 8 } else { 1 };
    places.map(|place| (place.low + place.width).next_multiple_of(unit(place))).max().unwrap_or(0)
}

fn axis_port(signal: &str) -> &str {
    match signal {
        "in_valid" => "s_axis_tvalid",
        "in_ready" => "s_axis_tready",
        "a" | "b" => "s_axis_tdata",
        "op" | "fmt" | "rm" => "s_axis_tuser",
        "in_tag" => "s_axis_tid",
        "in_last" => "s_axis_tlast",
        "out_valid" => "m_axis_tvalid",
        "out_ready" => "m_axis_tready",
        "y" => "m_axis_tdata",
        "flags" => "m_axis_tuser",
        "out_tag" => "m_axis_tid",
        "out_last" => "m_axis_tlast",
        other => other,
    }
}
