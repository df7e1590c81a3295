//! Defines `Packed`, which holds the wires of an encoded result, its remainder and its flags. Its
//! methods select among several results, and connect one to the unit's output ports.

use crate::build::{Circuit, Wire, one_of};
use crate::spec::{Options, Role, Signature};
use itertools::Itertools;
use std::collections::HashMap;

/// What a unit puts on its output ports.
#[derive(Clone, Copy)]
pub struct Packed<'g> {
    /// The result's encoding.
    pub y: Wire<'g>,
    /// The other results side by side, the first lowest. That is an integer's remainder, or the rest
    /// of a formula's results, and otherwise this wire has no bits.
    pub r: Wire<'g>,
    /// The exception flags. They are meaningful only if the result is correctly rounded.
    pub flags: Wire<'g>,
}

impl<'g> Packed<'g> {
    pub fn new(y: Wire<'g>, flags: Wire<'g>) -> Self {
        Self { y, r: y.circuit.zeros(0), flags }
    }

    /// Collects the `outputs` of a graph that [`Circuit::instance`] has copied. A missing port
    /// gives a wire with no bits.
    pub fn from_ports(circuit: &'g Circuit, outputs: &HashMap<&str, Wire<'g>>) -> Self {
        let [y, r, flags] = [Role::Y, Role::R, Role::Flags]
            .map(|role| outputs.get(role.name()).copied().unwrap_or(circuit.zeros(0)));
        Self { y, r, flags }
    }

    /// Selects one of the results. Each is paired with its one-hot select wire.
    pub fn one_of(choices: &[(Wire<'g>, Self)]) -> Self {
        let field = |field: fn(&Self) -> Wire<'g>, name| {
            one_of(choices.iter().map(|(asked, packed)| (*asked, field(packed)))).named(name)
        };
        Self {
            y: field(|packed| packed.y, "result"),
            r: field(|packed| packed.r, "result_remainder"),
            flags: field(|packed| packed.flags, "exceptions"),
        }
    }

    /// Returns the fields for which the unit has output ports, in the order of those ports.
    pub fn ports(self, options: &Options) -> impl Iterator<Item = (Role, Wire<'g>)> + use<'g> {
        let later = Signature::of_function(options).results().skip(1).cloned().collect_vec();
        let later = later.into_iter().scan(0, move |low, port| {
            *low += port.width as i32;
            Some((port.role, self.r.window(*low - port.width as i32..*low)))
        });
        let flags = options.has_flags().then_some((Role::Flags, self.flags));
        [(Role::Y, self.y)].into_iter().chain(later).chain(flags)
    }

    /// Connects the fields to the circuit's output ports.
    pub fn output(self, options: &Options) {
        self.ports(options)
            .for_each(|(role, wire)| wire.circuit.output(role.name_in(options), wire));
    }
}
