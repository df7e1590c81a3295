//! Whether a unit is cheapest as a table of its results.

use super::cost::pipeline_cost;
use crate::arch::schedule::stage_period;
use crate::datapath::{Allowance, tabulations};
use crate::ir::Graph;
use crate::spec::{Method, Options, Segments};
use crate::target::Device;

/// A table that gives the same bits as `function` and costs less, unless a recipe is pinned.
pub fn whole_table(options: &Options, function: &Graph) -> Option<Graph> {
    let is_free = (options.method, options.segments) == (Method::Auto, Segments::Auto)
        && options.seed.is_none()
        && options.allows_table_alone();
    let device = Device::for_options(options);
    let tables = is_free.then(|| tabulations(function, &device))?;
    let cost = |graph: &Graph| {
        pipeline_cost(options, graph, graph.memory_bits(), stage_period(options, 1.0))
    };
    let tables = tables.into_iter().map(|table| Allowance::of(options).fit(table, &device));
    let (least, table) = tables.map(|own| (cost(&own), own)).min_by(|a, b| a.0.total_cmp(&b.0))?;
    (least < cost(function)).then_some(table)
}
