//! The untimed function of a unit that divides both integers and other numbers. It is a function for
//! each, and the `fmt` port selects between their results.

use crate::bound::Unproved;
use crate::build::{any_of, one_of};
use crate::datapath::shell::{Datapath, Packed, Shell};
use crate::ir::Graph;
use crate::spec::{Options, Role};
use itertools::Itertools;

/// Each of a unit's [`Options::parts`], with its untimed function.
pub struct WithIntegers<'a>(pub Vec<(&'a Options, &'a Graph)>);

impl Datapath for WithIntegers<'_> {
    type Proved = ();

    fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, ()), Unproved> {
        let circuit = shell.circuit;
        let result = |&(part, function): &(&Options, &Graph)| {
            // A part numbers its formats by itself, and its `op` port may be narrower than the unit's.
            let lines = part.formats.iter().map(|&format| shell.asks_format(format)).collect_vec();
            let format = one_of(
                lines.iter().zip(0u8..).map(|(&asked, at)| (asked, circuit.constant(at, u8::BITS))),
            );
            let input = |name: &str| match name {
                _ if name == Role::Fmt.name() => format,
                _ if name == Role::Op.name() => shell.code_for(part),
                _ => shell.input(name),
            };
            (
                any_of(circuit, lines.clone()),
                Packed::from_ports(circuit, &circuit.instance(function, input)),
            )
        };
        Ok((Packed::one_of(&self.0.iter().map(result).collect_vec()), ()))
    }
}
