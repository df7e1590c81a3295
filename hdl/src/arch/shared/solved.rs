//! What passes from a shared unit's cores to its rounders.

use crate::bound::Derivation;
use crate::build::{Circuit, Wire};
use crate::ir::{Graph, Signal};
use crate::spec::{Options, Role};

/// One function's part of the shared graph.
pub struct Solved<'g> {
    /// What the rounder reads, by the names of its inputs.
    pub fields: Vec<(&'static str, Wire<'g>)>,
    /// The steps of its proof, and then any other value that takes the multiplier.
    pub steps: Vec<(String, Signal)>,
}

impl<'g> Solved<'g> {
    pub fn new(fields: Vec<(&'static str, Wire<'g>)>, derivation: Derivation) -> Self {
        let steps = derivation.steps.into_iter().map(|step| (step.name, step.tap.signal));
        Self { fields, steps: steps.collect() }
    }
}

/// Passes any tag through a rounder that has its other outputs.
pub fn finish_rounder(circuit: Circuit, options: &Options) -> Graph {
    if options.sideband_bits() > 0 {
        let tag = circuit.input(Role::InTag.name(), options.sideband_bits());
        circuit.output(Role::OutTag.name(), tag);
    }
    circuit.finish().pruned()
}
