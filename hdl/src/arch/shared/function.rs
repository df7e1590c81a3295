//! Builds the untimed function of a shared unit, which says what the unit computes but not when.
//!
//! A shared unit has separate logic for each format. So the function holds a copy of each format's
//! graph, and selects the result of the format that the `fmt` port asks for.

use super::latch::{LatchShape, latched_ports};
use super::subgraphs::{asks_for_core, significand_core};
use crate::bound::Unproved;
use crate::datapath::Cores;
use crate::datapath::shell::{Datapath, Derived, Packed, Shell};
use crate::ir::{Bit, Graph};
use crate::spec::{Function, Operation};

/// The cores of the format with this index, built on latches as the unit's are. A sum adds its earliest terms
/// first, so other operands would give it another tree of adders, which no prover could match with the unit's.
pub struct OnLatches<'a>(pub &'a Cores, pub usize);

impl Datapath for OnLatches<'_> {
    type Proved = Vec<Derived>;

    fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, Vec<Derived>), Unproved> {
        let (&Self(Cores { specs, ops }, format), options) = (self, shell.options);
        let (a, b) = (shell.operands[0], shell.operands.get(1).copied());
        let ports = latched_ports(options, (a, b), |function| shell.asks(function));
        let latches = [("x", ports[0]), ("n", a)]
            .map(|(port, bits)| LatchShape::new(port, options).settled(bits, format));
        let mut inverts = shell.asks(Function::Recip);
        if options.ops.contains(&Operation::RECIP) {
            inverts = shell.circuit.restarted(inverts);
        }

        let (mut results, mut derived) = (Vec::new(), Vec::new());
        for plan in ops {
            let active = asks_for_core(shell.circuit, plan.function, options, |f| shell.asks(f));
            let build = || significand_core(plan, &specs.core, latches, inverts);
            let (result, mut proved) = shell.branch(plan.function.to_string(), active, build)?;
            // A table may read bits of the latch that only a longer format fills.
            if let Some(address) = &mut proved.derivation.address {
                let filled = specs.core.divisor.normalized_fraction_bits() as usize;
                let unfilled = address.fraction.len().saturating_sub(filled);
                address.fraction[..unfilled].fill(Bit::Zero);
            }
            results.push((active, result));
            derived.push(proved);
        }
        Ok((shell.round(specs, results), derived))
    }
}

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
