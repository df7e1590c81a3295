//! Connects a shared unit's cores to its rounders. A *core* is the logic of one function on one
//! format, up to its rounding.
//!
//! Each rounder is a graph of its own, and several cores take turns on it. A core gives a list of
//! named fields, and the rounder has an input of the same name for each.

use crate::bound::Derivation;
use crate::build::{Circuit, Wire};
use crate::ir::{Bit, Graph, Signal};
use crate::spec::Role;
use itertools::Itertools;

/// The outputs of a core that has been built: its unrounded result, and its intermediate values.
pub struct CoreOutputs<'g> {
    /// What the rounder reads, by the names of its inputs.
    pub fields: Vec<(&'static str, Wire<'g>)>,
    /// The named intermediate values that the core's error proof bounds. A core of integers may add
    /// its remainder, so that each use of the multiplier belongs to some entry here.
    pub steps: Vec<(String, Signal)>,
}

impl<'g> CoreOutputs<'g> {
    /// Takes the name and the wires of each step from the core's proof, `derivation`.
    pub fn new(fields: Vec<(&'static str, Wire<'g>)>, derivation: Derivation) -> Self {
        let steps = derivation.steps.into_iter().map(|step| (step.name, step.tap.signal));
        Self { fields, steps: steps.collect() }
    }
}

/// Adds an input to a rounder, which each of `sources` will drive in turn. Where they all have the
/// same constant bit, the rounder reads that constant instead.
pub fn rounder_input<'g>(rounder: &'g Circuit, name: &str, sources: &[Wire<'_>]) -> Wire<'g> {
    let signals = sources.iter().map(|source| source.signal()).collect_vec();
    // This gives the bit that all sources have at a position, if they agree.
    let common_bit = |at: usize| signals.iter().map(|signal| signal[at]).all_equal_value().ok();
    let constant = |at| common_bit(at).filter(Bit::is_constant);
    let port = rounder.input(name, sources[0].width()).signal().into_iter().enumerate();
    rounder.wire(port.map(|(at, bit)| constant(at).unwrap_or(bit)).collect())
}

/// Finishes a rounder that has all its other outputs, by passing a tag of `tag_bits` through it.
pub fn finish_rounder(rounder: Circuit, tag_bits: u32) -> Graph {
    if tag_bits > 0 {
        rounder.output(Role::OutTag.name(), rounder.input(Role::InTag.name(), tag_bits));
    }
    rounder.finish().pruned()
}
