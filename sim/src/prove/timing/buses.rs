//! Gathers a unit's data ports into two buses, `request` and `response`, so that the fixed Verilog
//! of the claims fits any unit.
//!
//! From the low bits up, each bus has the arithmetic's signals, any padding, and the sideband,
//! which is the tag and the `last` bit that travel with an operation.

use itertools::Itertools;
use num_bigint::BigUint;
use quorad_hdl::{Place, Role, Signature, Terminal, Unit};
use std::ops::Range;

/// The signals of one direction. A `Place` says where one of them lies on the module's ports.
#[derive(Clone)]
pub struct Bus {
    pub name: &'static str,
    /// Where each signal lies on the module's ports.
    places: Vec<Place>,
    /// Where each signal lies on the bus, in each of its lanes.
    fields: Vec<(Role, Vec<Range<u32>>)>,
    /// For each place, the padding above each of its lanes on its port.
    paddings: Vec<Vec<Range<u32>>>,
    /// The bits below the sideband.
    pub data_bits: u32,
    pub bits: u32,
}

impl Bus {
    /// Returns a unit's `request` and its `response`.
    pub fn both(unit: &Unit) -> [Self; 2] {
        let (ports, data) = (unit.ports(), Signature::of_function(&unit.options));
        [
            Self::new("request", ports.inputs, &data.inputs, [Role::InTag, Role::InLast]),
            Self::new("response", ports.outputs, &data.outputs, [Role::OutTag, Role::OutLast]),
        ]
    }

    fn new(name: &'static str, places: Vec<Place>, data: &[Terminal], sideband: [Role; 2]) -> Self {
        let mut bits = 0;
        let mut allocate = |lanes: u32, width: u32| {
            let first = bits;
            bits += lanes * width;
            (0..lanes).map(|lane| first + lane * width..first + (lane + 1) * width).collect_vec()
        };
        let is_data = |place: &&Place| data.iter().any(|signal| signal.role == place.role);
        let mut field = |place: &Place| (place.role, allocate(place.lanes, place.width));
        let mut fields = places.iter().filter(is_data).map(&mut field).collect_vec();
        let paddings = places
            .iter()
            .map(|place| allocate(place.lanes, place.stride() - place.width))
            .collect();
        let data_bits = allocate(1, 0)[0].end;
        let sideband = places.iter().filter(|place| sideband.contains(&place.role));
        fields.extend(sideband.map(|place| (place.role, allocate(1, place.width))));
        Self { name, places, fields, paddings, data_bits, bits }
    }

    /// Lists the arithmetic's signals in one lane, each with its name and its bits on the bus.
    pub fn data(&self, lane: u32) -> impl Iterator<Item = (&str, Range<u32>)> {
        let fields = self.places.iter();
        let fields =
            fields.filter_map(move |place| Some((&*place.name, self.field(place.role, lane)?)));
        fields.filter(|(_, bits)| bits.end <= self.data_bits)
    }

    /// Returns the bits of the bus that carry this signal in a lane, if it is on the bus. A signal that the
    /// lanes share is the same in each.
    pub fn field(&self, role: Role, lane: u32) -> Option<Range<u32>> {
        let (_, lanes) = self.fields.iter().find(|(carried, _)| *carried == role)?;
        lanes.get(lane as usize).or(lanes.first()).cloned()
    }

    /// Returns the bus with these values in every lane, and zeros elsewhere.
    pub fn carrying(&self, values: impl IntoIterator<Item = (Role, u128)>) -> BigUint {
        let mut bus = BigUint::ZERO;
        for (role, value) in values {
            let lanes = self
                .fields
                .iter()
                .filter(|field| field.0 == role)
                .flat_map(|field| field.1.clone());
            for (bit, at) in lanes.flat_map(Iterator::enumerate) {
                bus.set_bit(at.into(), value >> bit & 1 == 1);
            }
        }
        bus
    }

    /// Lists each port's name and width, and the expression that the claims connect to it. A signal
    /// that is not on the bus is connected to a wire named after its role.
    pub fn connections(&self) -> Vec<(String, u32, String)> {
        let slice = |bits: &Range<u32>| format!("{}[{}:{}]", self.name, bits.end - 1, bits.start);
        let lanes = self.places.iter().zip(&self.paddings).flat_map(|(place, paddings)| {
            (0..).zip(paddings).map(move |(lane, padding)| (place, lane, padding))
        });
        let parts = lanes.map(|(place, lane, padding)| {
            let value =
                self.field(place.role, lane).map_or(place.role.to_string(), |bits| slice(&bits));
            let value = if place.inverted { format!("!{value}") } else { value };
            let padded =
                if padding.is_empty() { value } else { format!("{}, {value}", slice(padding)) };
            (place.port.clone(), place.stride(), padded)
        });
        // Each part is `(port, width, expression)`. Neighbours on one port are joined, high bits
        // first.
        let parts = parts.coalesce(|low, high| match low.0 == high.0 {
            true => Ok((low.0, low.1 + high.1, format!("{}, {}", high.2, low.2))),
            false => Err((low, high)),
        });
        parts.map(|(port, width, parts)| (port, width, format!("{{{parts}}}"))).collect()
    }
}
