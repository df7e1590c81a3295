//! Plans every operation on every format. In a shared unit, one's table may serve the others.

use super::shapes::Shape;
use super::{cost::weigh, plan, saturation};
use crate::options::{Arch, Method, Operation, Options};
use crate::shared::Forecast;
use crate::unit::core::{Recipe, Refinement};
use crate::unit::ending::Ending;
use crate::unit::seed::SeedTable;
use crate::unit::unpack::fraction_bits;
use crate::unit::{self, Job, seed};
use crate::{Device, Format, Refusal};
use itertools::Itertools;
use rayon::prelude::*;
use std::sync::Arc;

/// How each operation is computed on one format.
pub struct Plan {
    pub ending: Ending,
    pub jobs: Vec<Job>,
}

/// One plan for each format, in their order.
pub fn all(options: &Options) -> Result<Vec<Plan>, Refusal> {
    let empty = |&format| Plan { ending: saturation::ending(options, format), jobs: Vec::new() };
    let mut plans = options.formats.iter().map(empty).collect_vec();
    let mut tables: Vec<(Format, SeedTable)> = Vec::new();
    let widest_first = plans.iter_mut().sorted_by_key(|plan| !fraction_bits(plan.ending.format));
    for Plan { ending, jobs } in widest_first {
        for op in unit::cores(options) {
            let job = plan(options, ending, op)?;
            // Floats are held alike, so their tables have the same address wires.
            let lends = |lender: Format| match (lender, ending.format) {
                (Format::Float(_), Format::Float(_)) => true,
                (lender, borrower) => lender == borrower,
            };
            let mut offered = tables.iter().filter(|(lender, _)| lends(*lender));
            if let Some(borrowed) = offered.find_map(|own| borrowing(options, ending, &job, &own.1))
            {
                jobs.push(borrowed);
                continue;
            }
            if let (Recipe::Seeded { table, .. }, Arch::Shared) = (&job.recipe, options.arch) {
                tables.push((ending.format, table.clone()));
            }
            jobs.push(job);
        }
    }
    Ok(plans)
}

/// The bits of the constants that find the plans' unequal segments.
pub fn segment_map_bits(plans: &[Plan]) -> u64 {
    let tables = plans.iter().flat_map(|plan| &plan.jobs).filter_map(|job| match &job.recipe {
        Recipe::Seeded { table, .. } => table.fitted(),
        Recipe::Lookup => None,
    });
    tables.unique_by(|table| Arc::as_ptr(table)).map(|table| table.segment_map_bits()).sum()
}

/// The best recipe that refines `table`, which the unit has anyway, if that is better than `own`.
fn borrowing(options: &Options, ending: &Ending, own: &Job, table: &SeedTable) -> Option<Job> {
    let (op, device) = (own.op, Device::for_options(options));
    let forms = Shape::all(options, op, -ending.target(op).0).into_iter();
    let refinements = forms.flat_map(|form| form.variants(op)).map(|shape| shape.refinement);
    // A wider format's 1/sqrt(x) may be so good that x times it needs no step.
    let is_free = options.method == Method::Auto && options.iterations.unwrap_or(0) == 0;
    let unrefined = Refinement::Newton { doublings: 0, corrections: 0, carry: false, ratio: 0.0 };
    let refinements = refinements.chain((op == Operation::Sqrt && is_free).then_some(unrefined));
    let suits = |refinement: &Refinement| {
        !refinement.table_is_result(op) && refinement.table_function(op) == table.kernel()
    };
    // The unit's size is all of its cores' concern, but this one's time is only a part of its own.
    let cores = options.formats.len() * unit::cores(options).count();
    let cost = |job: &Job, paid: f32, table_bits| {
        let Forecast { size, time } = Forecast::new(options, ending, job)?;
        let time = time.powf(1.0 / cores as f64);
        Some(weigh(options.optimize, size - f64::from(paid), time, table_bits))
    };
    let paid = device.worth(device.area(&seed::datapath(table, &device)));
    let costed = |refinement| {
        let job = Job { op, recipe: Recipe::Seeded { table: table.clone(), refinement } };
        Some((cost(&job, paid, 0)?, job))
    };
    let refinements = refinements.dedup().filter(suits).collect_vec();
    let costed: Vec<_> = refinements.into_par_iter().filter_map(costed).collect();
    let (least, job) = costed.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
    (least < cost(own, 0.0, own.table_bits(ending))?).then_some(job)
}
