//! Chooses the algorithm for one quotient or root on one format.
//!
//! A candidate is a table alone, a method that needs no seed, or a *seed* (a table that gives a
//! first estimate) with a *refinement* such as Newton's iteration. Candidates are costed with empty
//! tables, which are assumed to meet their requested error. The cheapest few then have their tables
//! fitted, and are proved again with the real errors.

use super::cost::cost_of;
use super::search::{Costed, Effort, Ranking};
use super::seeds::Seeds;
use super::shapes::{HalfBits, Shape, method_choices};
use crate::bound::Unproved;
use crate::datapath::method::{Algorithm, Power, Seeded, TableAlone, unseeded};
use crate::datapath::operator::definition;
use crate::datapath::shell::RoundingSpec;
use crate::datapath::{OpPlan, always_saturates};
use crate::spec::{Family, Format, Function, Method, Options, Refusal, Segments};
use std::sync::Arc;

/// How many forms of refinement are tried with all their settings.
const FINALISTS: usize = 3;
/// A fit may fail, or change the error and so the cost. So several are tried and compared.
const EFFORT: Effort = Effort { attempts: 24, finalists: 3 };
/// How many seed precisions are tried, in half bits from the forecast upward, to find one with
/// which the refinement can be proved.
const SEED_TRIES: HalfBits = 12;

/// A candidate for the search: a whole algorithm, or a refinement that still needs its seed.
enum Offer {
    Whole(Unfitted),
    Refined(Shape),
}

/// An algorithm before fitting. It either needs no fitting, or has a table that is laid out but
/// still empty.
#[derive(Clone)]
enum Unfitted {
    Ready(Arc<dyn Algorithm>),
    Seeded(Seeded),
}

impl Unfitted {
    /// Returns the algorithm with an empty table, which is assumed to meet its requested error.
    fn with_empty_table(&self) -> Arc<dyn Algorithm> {
        match self {
            Self::Ready(algorithm) => algorithm.clone(),
            Self::Seeded(seeded) => Arc::new(seeded.clone()),
        }
    }

    /// Returns the algorithm with its table filled in, or `None` if the fit fails.
    fn fitted(self) -> Option<Arc<dyn Algorithm>> {
        match self {
            Self::Ready(algorithm) => Some(algorithm),
            Self::Seeded(seeded) => Some(Arc::new(Seeded { table: seeded.table.fit()?, ..seeded })),
        }
    }
}

/// The search for one function on one format.
struct Planner<'a> {
    options: &'a Options,
    spec: &'a RoundingSpec,
    function: Function,
    power: Power,
    seeds: Seeds<'a>,
}

/// Returns the cheapest algorithm for `function` that can be proved to meet `spec`.
pub fn plan_op(
    options: &Options,
    spec: &RoundingSpec,
    function: Function,
) -> Result<OpPlan, Refusal> {
    let mut options = options.clone();
    if always_saturates(&options, spec.format) {
        // No result depends on the algorithm, so the user's choice of method is ignored.
        (options.method, options.segments) = (Method::Direct(Family::Table), Segments::Auto);
        (options.seed, options.seed_bits, options.iterations) = (None, None, None);
    }
    let power = definition(function).significand_function();
    // If `--range` fixes some address bits, equal segments are chosen. Only with those does a
    // constant address bit remove entries from the table.
    let is_narrowed = spec.promise.is_some_and(|promise| promise.narrows_table(power.is_root()));
    if is_narrowed && options.segments == Segments::Auto {
        options.segments = Segments::Equal;
    }
    let (options, spec) = (&options, &with_room_for_results(spec, function));
    let planner =
        Planner { options, spec, function, power, seeds: Seeds::new(options, spec, power) };
    // A monotonic algorithm is used if one is wanted and exists, whatever it costs.
    let monotonic = planner.seeds.wants_monotonic().then(|| planner.best(planner.unrefined(true)));
    let best = monotonic.flatten().or_else(|| planner.best(planner.offers()));
    best.ok_or_else(|| planner.refusal())
}

/// Returns `spec`, with one fraction bit of a fixed-point result turned into an integer bit if
/// every result of `function` would overflow. Otherwise the logic behind a result that always
/// saturates would be pruned away, and the largest table would look as cheap as the smallest.
fn with_room_for_results(spec: &RoundingSpec, function: Function) -> RoundingSpec {
    let mut spec = spec.clone();
    let least_exponent = spec.result_range(definition(function)).exponents.low;
    if let Format::Fixed(result) = &mut spec.result
        && least_exponent > spec.top
        && result.fraction_bits > 0
    {
        result.integer_bits += 1;
        result.fraction_bits -= 1;
        spec.top += 1;
    }
    spec
}

impl Planner<'_> {
    /// Returns how many fraction bits the algorithm's final estimate must have.
    fn bits(&self) -> i32 {
        -self.spec.window(self.power.leading()).lsb
    }

    /// Returns the forms of refinement to try, except those in which the table is itself the
    /// result.
    fn shapes(&self) -> Vec<Shape> {
        let mut shapes = Shape::all(self.options, self.power, self.bits());
        shapes.retain(|shape| !shape.refinement.table_is_result());
        shapes
    }

    /// Returns the algorithms that refine no seed, and every variant of the [`FINALISTS`] forms of
    /// refinement that are cheapest with their default settings.
    fn offers(&self) -> Vec<Offer> {
        let least_cost = |shape: Shape| {
            let costs = self.seeded(&shape).into_iter().flatten().map(|(cost, _)| cost);
            Some((costs.fold(f64::INFINITY, f64::min), shape))
        };
        // Forms that failed tie at an infinite cost. Reversing the list breaks that tie in favour
        // of more steps, which are likelier to succeed.
        let finalists = Ranking::new(self.shapes().into_iter().rev(), least_cost).designs();
        let variants = finalists.take(FINALISTS).flat_map(|shape| shape.variants());
        self.unrefined(false).into_iter().chain(variants.map(Offer::Refined)).collect()
    }

    /// Returns the algorithms that refine no seed: the unseeded methods, and tables that give the
    /// result directly. If `monotonic` is set, those tables must be monotonic.
    fn unrefined(&self, monotonic: bool) -> Vec<Offer> {
        let Self { options, spec, function, power, .. } = *self;
        let range = spec.result_range(definition(function));
        let ready = unseeded(&method_choices(options), power, spec, range);
        let tables = options.allows_table_alone().then(|| self.seeds.results(monotonic));
        let tables = tables.into_iter().flatten();
        let tables = tables
            .map(|table| Unfitted::Seeded(Seeded { table, refinement: Arc::new(TableAlone) }));
        ready.into_iter().map(Unfitted::Ready).chain(tables).map(Offer::Whole).collect()
    }

    /// Costs `shape` on the least precise seeds with which it can be proved. It adds the seeds that
    /// are one bit better, which may let it leave out a multiplier or a bias.
    fn seeded(&self, shape: &Shape) -> Result<Vec<Costed<Unfitted>>, Unproved> {
        // All seeds of one precision have the same assumed error, so one failure rules out all.
        let at_precision = |precision| -> Result<Vec<_>, _> {
            let seeds = self.seeds.inverses(precision, shape.side).into_iter();
            let algorithms =
                seeds.map(|table| Seeded { table, refinement: shape.refinement.clone() });
            algorithms.map(|seeded| self.candidate(Unfitted::Seeded(seeded))).collect()
        };
        if let Some(bits) = self.options.seed_bits {
            return at_precision(2 * bits);
        }
        let needed = shape.seed_needed(self.power, self.bits()).ok_or(Unproved::NoSlack)?;
        let mut last_failure = Ok(Vec::new());
        for precision in needed..needed + SEED_TRIES {
            match at_precision(precision) {
                Ok(proved) if !proved.is_empty() => {
                    return Ok([proved, at_precision(precision + 2).unwrap_or_default()].concat());
                }
                Ok(_) => {}
                failure @ Err(_) => last_failure = failure,
            }
        }
        last_failure
    }

    /// Proves and costs `algorithm` with its table still empty.
    fn candidate(&self, algorithm: Unfitted) -> Result<Costed<Unfitted>, Unproved> {
        Ok((self.cost(algorithm.with_empty_table())?.0, algorithm))
    }

    /// Builds and proves a unit that uses `algorithm`, and returns its plan with its cost.
    fn cost(&self, algorithm: Arc<dyn Algorithm>) -> Result<Costed<OpPlan>, Unproved> {
        let plan = OpPlan { function: self.function, algorithm };
        Ok((cost_of(self.options, self.spec, &plan)?, plan))
    }

    /// Returns the cheapest of `offers` that is still proved with its fitted table's real error.
    fn best(&self, offers: Vec<Offer>) -> Option<OpPlan> {
        let ranking = Ranking::new(offers, |offer| match offer {
            Offer::Whole(algorithm) => self.candidate(algorithm).into_iter().collect(),
            Offer::Refined(shape) => self.seeded(&shape).unwrap_or_default(),
        });
        ranking.fit(EFFORT, |(_, algorithm)| self.cost(algorithm.fitted()?).ok())
    }

    /// Explains why no algorithm could be proved.
    fn refusal(&self) -> Refusal {
        let cause = match self.options.method {
            Method::Direct(Family::Table) => {
                let bits = self.bits().unsigned_abs();
                let address = self.spec.operand_bits().min(bits) + u32::from(self.power.is_root());
                format!("a direct table would need about 2^{address} entries of {bits} bits")
            }
            Method::Direct(family) => {
                format!("no {family} table of a useful size is accurate enough")
            }
            Method::Auto | Method::Newton | Method::Goldschmidt | Method::Recurrence => {
                let why = self.shapes().last().and_then(|shape| self.seeded(shape).err());
                let why = why.map_or(String::new(), |why| format!(" ({why})"));
                format!("the seed and the iterations asked for leave too large an error{why}")
            }
        };
        Refusal::unproved(self.options, self.function.into(), self.spec.format, cause)
    }
}
