//! Lists the ways of refining a seed that are worth trying, and forecasts how precise a seed each
//! one needs. A *seed* is a first estimate from a table, and a *refinement* is an iteration such as
//! Newton's that improves it.
//!
//! The forecasts only decide what is tried. An algorithm's error is proved when it is built.

use crate::datapath::method::{MethodChoices, Power, Refinement, refinements};
use crate::spec::{Arch, Family, Options};
use itertools::{Itertools, iproduct};
use std::sync::Arc;

/// A seed's precision, in half bits: its relative error is below 2^-(n/2).
pub type HalfBits = u32;

/// The range of precisions that a seed may have.
const ROUGHEST: HalfBits = 4;
const FINEST: HalfBits = 80;
/// A seed below this precision costs almost nothing, so extra steps to allow one do not pay.
const CHEAP: HalfBits = 10;

/// Whether a seed lies below the exact value, above it, or on either side. A one-sided error costs
/// the table one more bit of precision, but the first residual then needs no sign bit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Low,
    High,
    Both,
}

/// A way to refine a seed, and the side on which that seed's error lies.
pub struct Shape {
    pub refinement: Arc<dyn Refinement>,
    pub side: Side,
}

/// Picks out of the options what the methods need in order to make their offers.
pub fn method_choices(options: &Options) -> MethodChoices {
    let allows_direct_table = options.table_family().is_none_or(|family| family == Family::Table);
    MethodChoices {
        method: options.method,
        iterations: options.iterations,
        pins_seed_bits: options.seed_bits.is_some(),
        allows_lookup: options.allows_table_alone() && allows_direct_table,
        radices: [2, 4].into_iter().filter(|&radix| options.allows_radix(radix)).collect(),
        is_iterative: options.arch == Arch::Iterative,
        has_gates: options.target.has_gates(),
        is_shared: options.arch == Arch::Shared,
        optimize: options.optimize,
    }
}

impl Shape {
    /// Returns each useful form of refinement with its default settings, for a final estimate of
    /// `bits` fraction bits.
    pub fn all(options: &Options, power: Power, bits: i32) -> Vec<Self> {
        let given_precision = options.seed_bits.map(|bits| 2 * bits);
        let forms = refinements(&method_choices(options), power).into_iter();
        let shapes = forms.map(|refinement| Self { refinement, side: Side::Low });
        let needs = shapes.filter_map(|shape| Some((shape.seed_needed(power, bits)?, shape)));
        // With `--seed-bits`, a form is dropped if it is forecast to need over one bit more.
        let needs =
            needs.filter(|&(needed, _)| given_precision.is_none_or(|given| needed <= given + 2));
        let needs = needs.collect_vec();
        let fewest_steps =
            needs.iter().map(|(_, shape)| shape.refinement.steps()).min().unwrap_or(0);
        // A form that needs only a very rough seed is dropped, unless it has at most one step more
        // than the shortest form. A seed that is pinned to few bits lowers what counts as rough.
        let rough = given_precision.map_or(CHEAP, |given| CHEAP.min(given / 2 + 3));
        let is_useful = |(needed, shape): &(HalfBits, Self)| {
            *needed >= rough || shape.refinement.steps() <= fewest_steps + 1
        };
        needs.into_iter().filter(is_useful).map(|(_, shape)| shape).collect()
    }

    /// Returns this form with every combination of its settings and of the seed's side.
    pub fn variants(&self) -> Vec<Self> {
        let settings = iproduct!(self.refinement.variants(), [Side::Low, Side::High, Side::Both]);
        settings.map(|(refinement, side)| Self { refinement, side }).collect()
    }

    /// Returns the lowest seed precision that is forecast to give an error below 2^-bits.
    pub fn seed_needed(&self, power: Power, bits: i32) -> Option<HalfBits> {
        let largest_result = 2f64.powi(1 + power.leading());
        let is_enough = |&half_bits: &HalfBits| {
            let error = self.refinement.forecast((-f64::from(half_bits) / 2.0).exp2());
            largest_result * error < 2f64.powi(-bits)
        };
        (ROUGHEST..=FINEST).find(is_enough)
    }
}
