//! Gathers a unit's data ports into two buses, `request` and `response`, so that the fixed Verilog
//! of the claims fits any unit.
//!
//! From the low bits up, each bus has the arithmetic's signals, any padding, and the sideband,
//! which is the tag and the `last` bit that travel with an operation.

use itertools::Itertools;
use quorad_hdl::{Place, Role, Signature, Terminal, Unit};
use std::ops::Range;

/// The signals of one direction. A `Place` says where one of them lies on the module's ports.
#[derive(Clone)]
pub struct Bus {
    pub name: &'static str,
    /// Where each signal lies on the module's ports.
    places: Vec<Place>,
    /// Where each signal lies on the bus.
    fields: Vec<(Role, Range<u32>)>,
    /// For each place, the padding above it on its port.
    paddings: Vec<Range<u32>>,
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
        let mut allocate = |width: u32| {
            bits += width;
            bits - width..bits
        };
        let mut fields =
            data.iter().map(|signal| (signal.role, allocate(signal.width))).collect_vec();
        let paddings = places.iter().map(|place| allocate(place.stride() - place.width)).collect();
        let data_bits = allocate(0).end;
        let sideband = places.iter().filter(|place| sideband.contains(&place.role));
        fields.extend(sideband.map(|place| (place.role, allocate(place.width))));
        Self { name, places, fields, paddings, data_bits, bits }
    }

    /// Lists the arithmetic's signals, each with its name and its bits on the bus.
    pub fn data(&self) -> impl Iterator<Item = (&str, Range<u32>)> {
        let fields =
            self.places.iter().filter_map(|place| Some((&*place.name, self.field(place.role)?)));
        fields.filter(|(_, bits)| bits.end <= self.data_bits)
    }

    /// Returns the bits of the bus that carry this signal, if it is on the bus.
    pub fn field(&self, role: Role) -> Option<Range<u32>> {
        self.fields.iter().find(|(carried, _)| *carried == role).map(|(_, bits)| bits.clone())
    }

    /// Lists each port's name and width, and the expression that the claims connect to it. A signal
    /// that is not on the bus is connected to a wire named after its role.
    pub fn connections(&self) -> Vec<(String, u32, String)> {
        let slice = |bits: &Range<u32>| format!("{}[{}:{}]", self.name, bits.end - 1, bits.start);
        let parts = self.places.iter().zip(&self.paddings).map(|(place, padding)| {
            let value = self.field(place.role).map_or(place.role.to_string(), |bits| slice(&bits));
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
