//! Plans all the quotients and roots of a unit, and divides the block RAMs among them. A *core* is
//! the logic that computes one function's significand.
//!
//! In a shared unit, whose operations take turns on one multiplier, the widest format is planned
//! first. Each later core reuses an earlier core's seed table if that is cheaper than having its
//! own.

use super::cost::weigh;
use super::planner::plan_op;
use super::search::Ranking;
use super::shapes::Shape;
use crate::arch::shared::Forecast;
use crate::datapath::method::{OneProduct, Power, Refinement, Seeded};
use crate::datapath::operator::definition;
use crate::datapath::shell::RoundingSpec;
use crate::datapath::table::{PlannedTable, table_graph};
use crate::datapath::{Cores, OpPlan, rounding_specs};
use crate::spec::{Format, Method, Options, Refusal};
use crate::target::Device;
use itertools::Itertools;
use quorad_tables::TableLayout;
use std::cmp::Reverse;
use std::sync::Arc;

/// Returns a plan for each of the unit's cores on one format. If together they exceed
/// `--max-brams`, those that exceed their share are planned again within it.
pub fn plan_cores(options: &Options, spec: &RoundingSpec) -> Result<Vec<OpPlan>, Refusal> {
    let plans: Vec<_> = options.cores().map(|core| plan_op(options, spec, core)).try_collect()?;
    let wanted = plans.iter().map(|plan| rams_of(options, plan));
    let Some(mut left) = options.max_brams.filter(|&most| most < wanted.clone().sum()) else {
        return Ok(plans);
    };
    // The cores that want the fewest go first, and what they leave is divided among the rest.
    let mut rationed_plans = plans.clone();
    for (served, (at, wanted)) in wanted.enumerate().sorted_by_key(|&(_, rams)| rams).enumerate() {
        let share = left / (plans.len() - served) as u32;
        if wanted > share && Some(share) != options.max_brams {
            let options = Options { max_brams: Some(share), ..options.clone() };
            rationed_plans[at] = plan_op(&options, spec, plans[at].function)?;
        }
        left -= rams_of(options, &rationed_plans[at]).min(share);
    }
    Ok(rationed_plans)
}

/// Returns the block RAMs that the plan's table occupies, or 0 if there is no `--max-brams`.
fn rams_of(options: &Options, plan: &OpPlan) -> u32 {
    let device = Device::for_options(options);
    let table = plan.algorithm.table().filter(|_| options.max_brams.is_some());
    table.map_or(0, |table| device.area(&table_graph(table, &device).nodes).brams)
}

/// Returns the cores for each format of a shared unit, in the order of `options.formats`.
pub fn plan_formats(options: &Options) -> Result<Vec<Cores>, Refusal> {
    let empty = |&format| Cores { specs: rounding_specs(options, &[format]), ops: Vec::new() };
    let mut plans = options.formats.iter().map(empty).collect_vec();
    // These are the tables that the unit has so far, each with the format that first needed it.
    let mut tables: Vec<(Format, PlannedTable)> = Vec::new();
    // `left` has the RAM budget that is still unspent, and `slowest` the longest time so far.
    let (mut left, mut slowest) = (options.clone(), 0.0);
    let cores = options.formats.len() * options.cores().count();
    let widest_first = plans
        .iter_mut()
        .sorted_by_key(|plan| Reverse(plan.specs.core.format.normalized_fraction_bits()));
    for Cores { specs, ops } in widest_first {
        let spec = &specs.core;
        let unshared_plans = plan_cores(&left, spec)?;
        let forecasts = unshared_plans.iter().filter(|_| cores > 1);
        let forecasts = forecasts.filter_map(|plan| Forecast::new(options, spec, plan).ok());
        slowest = forecasts.map(|forecast| forecast.time).fold(slowest, f64::max);
        for unshared in &unshared_plans {
            // Any float can use another float's table, because all floats are latched alike and so
            // drive the same address wires. A fixed-point format can use only its own tables.
            let serves =
                |owner: Format| owner.is_float() && spec.format.is_float() || owner == spec.format;
            let mut offered = tables.iter().filter(|(owner, _)| serves(*owner));
            let sharing =
                offered.find_map(|(_, table)| sharing(options, spec, unshared, table, slowest));
            if let (None, Some(table)) = (&sharing, unshared.algorithm.table()) {
                tables.push((spec.format, table.clone()));
                left.max_brams =
                    left.max_brams.map(|n| n.saturating_sub(rams_of(options, unshared)));
            }
            ops.push(sharing.unwrap_or(unshared.clone()));
        }
    }
    Ok(plans)
}

/// Returns the cheapest plan that refines `table`, which the unit already has, if that plan costs
/// less than `unshared`. `slowest` is the longest time of any core so far, each with its own table.
fn sharing(
    options: &Options,
    spec: &RoundingSpec,
    unshared: &OpPlan,
    table: &PlannedTable,
    slowest: f64,
) -> Option<OpPlan> {
    let (function, device) = (unshared.function, Device::for_options(options));
    let power = definition(function).significand_function();
    if power.seed_kernel() != table.kernel() {
        return None;
    }
    let shapes = Shape::all(options, power, -spec.window(power.leading()).lsb);
    let mut refinements = shapes.iter().flat_map(|shape| shape.refinement.variants()).collect_vec();
    refinements.retain(|refinement| !refinement.table_is_result());
    // A wider format's table of 1/sqrt(x) may be so precise that multiplying it by x gives sqrt(x)
    // with no iteration. That is tried unless the options ask for a method or for steps.
    let may_skip_steps = options.method == Method::Auto && options.iterations.unwrap_or(0) == 0;
    if may_skip_steps && power == Power::Sqrt {
        refinements.push(Arc::new(OneProduct(power)));
    }
    // With N cores, this core's time counts only by its Nth root, while its size counts in full.
    // But results leave in order, so the time counts in full once it exceeds `slowest`.
    let part = 1.0 / (options.formats.len() * options.cores().count()) as f64;
    // `existing_luts` is the size of a table that the unit pays for anyway.
    let cost = |plan: &OpPlan, existing_luts: f32, table_bits| {
        let Forecast { size, time } = Forecast::new(options, spec, plan).ok()?;
        let time = time.powf(part) * time.max(slowest).powf(1.0 - part);
        Some(weigh(options.optimize, (size - f64::from(existing_luts)).max(1.0), time, table_bits))
    };
    let plan = |table: &PlannedTable, refinement: Arc<dyn Refinement>| OpPlan {
        function,
        algorithm: Arc::new(Seeded { table: table.clone(), refinement }),
    };
    // The trials use only the table's layout, which holds the proved errors. Given the fitted
    // table, every trial would also break its error down by source, which is slow.
    let layout = PlannedTable::unfitted(TableLayout::clone(table));
    let existing_luts = device.size(&table_graph(&layout, &device).nodes);
    let costed = |refinement: Arc<dyn Refinement>| {
        Some((cost(&plan(&layout, refinement.clone()), existing_luts, 0)?, refinement))
    };
    let rival = || cost(unshared, 0.0, unshared.algorithm.table_bits());
    Some(plan(table, Ranking::new(refinements, costed).cheaper_than(rival)?))
}
