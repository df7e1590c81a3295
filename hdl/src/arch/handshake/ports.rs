//! Says which bits of which port carry each signal of a unit.
//!
//! Usually each signal has a port of its own. AXI4-Stream packs several into one port, one after
//! the other, and pads each operand and each result to whole bytes. The lanes of a signal lie side
//! by side, with lane 0 in the low bits.
//!
//! A *lane* is one of the SIMD copies of the datapath, which all share one handshake.

use crate::build::{Circuit, Wire};
use crate::spec::{Interface, Options, Role, Signature, Terminal};
use itertools::Itertools;
use std::collections::HashMap;

/// Where one signal lies on a module's ports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub role: Role,
    /// The signal's name in the untimed function.
    pub name: String,
    pub port: String,
    /// The lowest bit of lane 0.
    pub low: u32,
    /// The bits of one lane, without padding.
    pub width: u32,
    /// This is 1 for a signal that all lanes share.
    pub lanes: u32,
    /// The port carries the signal's complement.
    pub inverted: bool,
    /// Each lane is padded to a multiple of this many bits.
    pub alignment: u32,
}

impl Place {
    /// The distance in bits from one lane to the next, which is the width with its padding.
    pub fn stride(&self) -> u32 {
        self.width.next_multiple_of(self.alignment)
    }

    /// The first bit of the port above the last lane and its padding.
    fn end(&self) -> u32 {
        self.low + self.lanes * self.stride()
    }
}

/// Every signal of a unit but the clock, in the order of the ports.
#[derive(Clone, Debug)]
pub struct Ports {
    pub inputs: Vec<Place>,
    pub outputs: Vec<Place>,
}

impl Ports {
    pub fn new(options: &Options) -> Self {
        let Signature { inputs, outputs } = Signature::of_module(options);
        Self { inputs: placed(&inputs, options), outputs: placed(&outputs, options) }
    }

    pub fn find(&self, role: Role) -> Option<&Place> {
        self.inputs.iter().chain(&self.outputs).find(|place| place.role == role)
    }

    /// How many operations one transfer holds.
    pub fn lanes(&self) -> u32 {
        self.inputs.iter().map(|place| place.lanes).fold(1, u32::max)
    }

    /// The signal that one bit of a port belongs to, or pads.
    pub(super) fn place_at(&self, port: &str, bit: u32) -> &Place {
        let mut places = self.inputs.iter().chain(&self.outputs);
        places.find(|place| place.port == port && bit < place.end()).expect("the port has that bit")
    }

    /// Adds the input ports to a circuit, and returns lane 0 of each signal, by its name.
    pub(super) fn declare_inputs<'g>(&self, circuit: &'g Circuit) -> HashMap<String, Wire<'g>> {
        let mut signals = HashMap::new();
        for places in self.inputs.chunk_by(|a, b| a.port == b.port) {
            let port = circuit.input(&places[0].port, places[places.len() - 1].end());
            for &Place { role, ref name, low, width, inverted, .. } in places {
                let bits = port.slice(low..low + width);
                signals
                    .insert(name.clone(), if inverted { (!bits).named(role.name()) } else { bits });
            }
        }
        signals
    }

    /// Adds the output ports to a circuit. `signals` has a wire for each place, in order, and that
    /// wire goes to each of the place's lanes.
    pub(super) fn declare_outputs(&self, circuit: &Circuit, signals: &[Wire<'_>]) {
        // Neighbouring places on one port are concatenated into it.
        let signals = self.outputs.iter().zip_eq(signals).collect_vec();
        for fields in signals.chunk_by(|(a, _), (b, _)| a.port == b.port) {
            let bits = fields.iter().flat_map(|(place, wire)| {
                wire.resized(place.stride()).signal().repeat(place.lanes as usize)
            });
            circuit.output(&fields[0].0.port, circuit.wire(bits.collect()));
        }
    }
}

/// Returns the place of each signal. Signals that share a port are packed from bit 0 upwards.
fn placed(terminals: &[Terminal], options: &Options) -> Vec<Place> {
    let mut places: Vec<Place> = Vec::new();
    for &Terminal { ref name, role, width, lanes, .. } in terminals {
        let (port, inverted) = (role.port(options).to_owned(), role.is_inverted(options));
        let low = places.iter().rfind(|place| place.port == port).map_or(0, Place::end);
        let alignment =
            if role.is_number() && options.interface == Interface::Axis { 8 } else { 1 };
        let name = name.clone();
        places.push(Place { role, name, port, low, width, lanes, inverted, alignment });
    }
    places
}
