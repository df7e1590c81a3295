//! Plans every function on every format. In a shared unit, one's table may serve the others.

use super::cost::weigh;
use super::planner::plan_op;
use super::shapes::Shape;
use crate::arch::shared::Forecast;
use crate::datapath::float::RoundingSpec;
use crate::datapath::function::definition;
use crate::datapath::method::{OneProduct, Power, Seeded};
use crate::datapath::table::{SeedTable, table_nodes};
use crate::datapath::{FormatPlan, OpPlan, rounding_spec};
use crate::spec::{Arch, Format, Method, Options, Refusal};
use crate::target::Device;
use itertools::Itertools;
use rayon::prelude::*;
use std::sync::Arc;

/// One plan for each format, in their order.
pub fn plan_formats(options: &Options) -> Result<Vec<FormatPlan>, Refusal> {
    let empty = |&format| FormatPlan { spec: rounding_spec(options, format), ops: Vec::new() };
    let mut plans = options.formats.iter().map(empty).collect_vec();
    let mut tables: Vec<(Format, SeedTable)> = Vec::new();
    let widest_first =
        plans.iter_mut().sorted_by_key(|plan| !plan.spec.format.normalized_fraction_bits());
    for FormatPlan { spec, ops } in widest_first {
        for function in options.cores() {
            let own = plan_op(options, spec, function)?;
            // Floats are latched alike, so their tables have the same address wires.
            let serves = |owner: Format| match (owner, spec.format) {
                (Format::Float(_), Format::Float(_)) => true,
                (owner, user) => owner == user,
            };
            let mut offered = tables.iter().filter(|(owner, _)| serves(*owner));
            let sharing = offered.find_map(|(_, table)| sharing(options, spec, &own, table));
            if let (None, Some(table), Arch::Shared) =
                (&sharing, own.algorithm.table(), options.arch)
            {
                tables.push((spec.format, table.clone()));
            }
            ops.push(sharing.unwrap_or(own));
        }
    }
    Ok(plans)
}

/// The best plan that refines `table`, which the unit has anyway, if that is better than `own`.
fn sharing(
    options: &Options,
    spec: &RoundingSpec,
    own: &OpPlan,
    table: &SeedTable,
) -> Option<OpPlan> {
    let (function, device) = (own.function, Device::for_options(options));
    let power =
        Some(definition(function).power()).filter(|own| own.seed_kernel() == table.kernel())?;
    let shapes = Shape::all(options, power, -spec.window(power.leading()).lsb);
    let mut refinements = shapes.iter().flat_map(|shape| shape.refinement.variants()).collect_vec();
    refinements.retain(|refinement| !refinement.table_is_result());
    // A wider format's 1/sqrt(x) may be so good that x times it needs no step.
    let is_free = options.method == Method::Auto && options.iterations.unwrap_or(0) == 0;
    if is_free && power == Power::Sqrt {
        refinements.push(Arc::new(OneProduct(power)));
    }
    // Size counts in full. The time is that of one of N cores, so its Nth root counts.
    let cores = options.formats.len() * options.cores().count();
    let cost = |plan: &OpPlan, paid: f32, table_bits| {
        let Forecast { size, time } = Forecast::new(options, spec, plan).ok()?;
        let time = time.powf(1.0 / cores as f64);
        Some(weigh(options.optimize, size - f64::from(paid), time, table_bits))
    };
    let paid = device.worth(device.area(&table_nodes(table, &device)));
    let costed = |refinement| {
        let plan =
            OpPlan { function, algorithm: Arc::new(Seeded { table: table.clone(), refinement }) };
        Some((cost(&plan, paid, 0)?, plan))
    };
    let costed: Vec<_> = refinements.into_par_iter().filter_map(costed).collect();
    let (least, plan) = costed.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
    (least < cost(own, 0.0, own.algorithm.table_bits())?).then_some(plan)
}
