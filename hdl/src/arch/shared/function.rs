//! Builds the untimed function of a shared unit, which says what the unit computes but not when.
//!
//! A shared unit has separate logic for each format. So the function holds a copy of each format's
//! graph, and selects the result of the format that the `fmt` port asks for.

use crate::bound::Unproved;
use crate::datapath::shell::{Datapath, Packed, Shell};
use crate::ir::Graph;

/// Holds one untimed function for each format. The `fmt` port selects among their results.
pub struct ByFormat(pub Vec<Graph>);

impl Datapath for ByFormat {
    type Proved = ();

    fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, ()), Unproved> {
        let results = shell.formats.iter().zip(&self.0).map(|(&asked, function)| {
            // A narrower format reads only the low bits of a port.
            let outputs = shell.circuit.instance(function, |name| shell.input(name));
            (asked, Packed::from_ports(shell.circuit, &outputs))
        });
        Ok((Packed::one_of(&results.collect::<Vec<_>>()), ()))
    }
}
