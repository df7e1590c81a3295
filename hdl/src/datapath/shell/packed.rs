//! Defines `Packed`, which holds the wires of an encoded result, its remainder and its flags. Its
//! methods select among several results, and connect one to the unit's output ports.

use crate::build::{Circuit, Wire, one_of};
use crate::spec::{Options, Role};
use std::collections::HashMap;

/// What a unit puts on its output ports.
#[derive(Clone, Copy)]
pub struct Packed<'g> {
    /// The result's encoding.
    pub y: Wire<'g>,
    /// An integer's remainder. For any other result this wire has no bits.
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
        let r = options.remainder.then_some((Role::R, self.r));
        let flags = options.has_flags().then_some((Role::Flags, self.flags));
        [(Role::Y, self.y)].into_iter().chain(r).chain(flags)
    }

    /// Connects the fields to the circuit's output ports.
    pub fn output(self, options: &Options) {
        self.ports(options).for_each(|(role, wire)| wire.circuit.output(role.name(), wire));
    }
}
