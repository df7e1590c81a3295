//! Chooses each operation's recipe: builds the likely ones, and keeps the best that is proved.

mod cost;
mod lending;
mod saturation;
mod seeds;
mod shapes;

pub use lending::{Plan, all, segment_map_bits};
pub use saturation::{always_saturates, saturates};

use crate::Refusal;
use crate::options::{Family, Method, Operation, Options, Segments};
use crate::unit::core::{Recipe, Refinement};
use crate::unit::ending::Ending;
use crate::unit::problem::is_root;
use crate::unit::seed::SeedTable;
use crate::unit::unpack::fraction_bits;
use crate::unit::{Job, lookup};
use itertools::Itertools;
use quorad_tables::TableLayout;
use rayon::prelude::*;
use seeds::Seeds;
use shapes::Shape;
use std::sync::Arc;

/// The forms of refinement that get all their settings tried.
const FINALISTS: usize = 3;
/// How many fitted candidates are compared, and how many may be tried to get them.
const FITTED: usize = 3;
const ATTEMPTS: usize = 24;

/// A proved recipe whose table, if it has one, is not fitted yet.
#[derive(Clone)]
struct Candidate {
    cost: f64,
    seeded: Option<(Arc<TableLayout>, Refinement)>,
}

struct Planner<'a> {
    options: &'a Options,
    ending: &'a Ending,
    op: Operation,
    seeds: Seeds<'a>,
}

/// The best recipe for `op`.
fn plan(options: &Options, ending: &Ending, op: Operation) -> Result<Job, Refusal> {
    let mut options = options.clone();
    if always_saturates(&options, ending.format) {
        // There is nothing to compute, so no method to pin.
        (options.method, options.segments) = (Method::Direct(Family::Table), Segments::Auto);
        (options.seed, options.seed_bits, options.iterations) = (None, None, None);
    }
    let (options, ending) = (&options, &saturation::with_room(ending, op));
    let planner = Planner::new(options, ending, op);
    // A monotonic result is worth more than any saving.
    let monotonic = planner.seeds.wants_monotonic().then(|| planner.finish(planner.direct(true)));
    let best = monotonic.flatten().or_else(|| planner.finish(planner.candidates()));
    best.ok_or_else(|| planner.refusal())
}

impl<'a> Planner<'a> {
    fn new(options: &'a Options, ending: &'a Ending, op: Operation) -> Self {
        Self { options, ending, op, seeds: Seeds::new(options, ending, op) }
    }

    fn bits(&self) -> i32 {
        -self.ending.target(self.op).0
    }

    fn refusal(&self) -> Refusal {
        let (op, format) = (self.op, self.ending.format);
        let cause = match self.options.method {
            Method::Direct(Family::Table) => {
                let bits = self.bits().unsigned_abs();
                let address = fraction_bits(format).min(bits) + u32::from(is_root(op));
                format!("a direct table would need about 2^{address} entries of {bits} bits")
            }
            Method::Direct(family) => {
                format!("no {family} table of a useful size is accurate enough")
            }
            _ => "the seed and the iterations asked for leave too large an error".to_owned(),
        };
        Refusal::Unproved { accuracy: self.options.accuracy, op, format, cause }
    }

    fn candidates(&self) -> Vec<Candidate> {
        let mut shapes = Shape::all(self.options, self.op, self.bits());
        shapes.retain(|shape| !shape.refinement.table_is_result(self.op));
        let least = |shape| self.seeded(shape).iter().map(|c| c.cost).fold(f64::INFINITY, f64::min);
        let ranked: Vec<(f64, Shape)> = shapes.par_iter().map(|&s| (least(s), s)).collect();
        // Among forms that failed with middling settings, more steps are likelier to succeed.
        let finalists =
            ranked.into_iter().rev().sorted_by(|a, b| a.0.total_cmp(&b.0)).take(FINALISTS);
        let variants = finalists.flat_map(|(_, shape)| shape.variants(self.op)).collect_vec();
        let mut candidates = self.direct(false);
        candidates.par_extend(variants.into_par_iter().flat_map(|shape| self.seeded(shape)));
        candidates
    }

    /// Recipes that are one table and nothing else.
    fn direct(&self, monotonic: bool) -> Vec<Candidate> {
        let Options { method, seed, seed_bits, iterations, .. } = *self.options;
        let unrefined = matches!(method, Method::Auto | Method::Direct(_))
            && iterations.unwrap_or(0) == 0
            && seed_bits.is_none();
        if !unrefined || self.op == Operation::Div {
            return Vec::new();
        }
        let address_bits = fraction_bits(self.ending.format) + u32::from(is_root(self.op));
        let looks_up = address_bits <= lookup::MAX_ADDRESS_BITS
            && matches!(method, Method::Auto | Method::Direct(Family::Table))
            && matches!(seed, None | Some(Family::Table));
        let tables = self.seeds.results(monotonic).into_iter().map(|s| Some((s, Refinement::None)));
        let recipes = looks_up.then_some(None).into_iter().chain(tables).collect_vec();
        recipes.into_par_iter().filter_map(|seeded| self.try_recipe(seeded)).collect()
    }

    /// A form of refinement on the roughest seeds that it can be proved with, and on seeds a bit
    /// better, which may let it leave out a multiplier or a bias.
    fn seeded(&self, shape: Shape) -> Vec<Candidate> {
        let with = |precision| {
            let mut seeds = self.seeds.inverses(precision, shape.side).into_iter();
            // All claim the same error, so if one fails the rest would.
            let tries = seeds.by_ref().map(|seed| self.try_recipe(Some((seed, shape.refinement))));
            tries.while_some().collect_vec()
        };
        if let Some(bits) = self.options.seed_bits {
            return with(2 * bits);
        }
        let Some(needed) = shape.seed_needed(self.op, self.bits()) else { return Vec::new() };
        let mut tries = (needed..needed + 12).map(|precision| (precision, with(precision)));
        let found = tries.find(|(_, proved)| !proved.is_empty());
        found.map_or(Vec::new(), |(precision, proved)| [proved, with(precision + 2)].concat())
    }

    fn try_recipe(&self, seeded: Option<(Arc<TableLayout>, Refinement)>) -> Option<Candidate> {
        let recipe = seeded.as_ref().map_or(Recipe::Lookup, |(layout, refinement)| {
            Recipe::Seeded { table: SeedTable::Unfitted(layout.clone()), refinement: *refinement }
        });
        let cost = cost::of(self.options, self.ending, &Job { op: self.op, recipe })?;
        Some(Candidate { cost, seeded })
    }

    /// Fits the most promising candidates' tables, and proves their recipes again with the real
    /// errors.
    fn finish(&self, candidates: Vec<Candidate>) -> Option<Job> {
        let (mut best, mut fitted): (Option<(f64, Job)>, usize) = (None, 0);
        let ranked = candidates.into_iter().sorted_by(|a, b| a.cost.total_cmp(&b.cost));
        for candidate in ranked.take(ATTEMPTS) {
            let hopeless = best.as_ref().is_some_and(|(cost, _)| *cost <= 1.02 * candidate.cost);
            if fitted == FITTED || hopeless {
                break;
            }
            let recipe = match candidate.seeded {
                None => Recipe::Lookup,
                Some((layout, refinement)) => {
                    let Ok(table) = quorad_tables::fit(&layout) else { continue };
                    Recipe::Seeded { table: SeedTable::Fitted(Arc::new(table)), refinement }
                }
            };
            let job = Job { op: self.op, recipe };
            let Some(cost) = cost::of(self.options, self.ending, &job) else { continue };
            fitted += 1;
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                best = Some((cost, job));
            }
        }
        best.map(|(_, job)| job)
    }
}
