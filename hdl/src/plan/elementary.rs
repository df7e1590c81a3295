//! Chooses the tables of a unit of elementary functions, such as exp, log and sin. It lists the
//! layouts (segment counts and coefficient widths) that each table could have, and costs the whole
//! unit with empty tables of those layouts. It then fits the coefficients of the cheapest choices
//! in turn, until one succeeds.

use super::cost::pipeline_cost;
use super::search::{Costed, Effort, Ranking};
use crate::arch::schedule::stage_period;
use crate::datapath::elementary::{Elementary, Interpolated, TableSpec};
use crate::datapath::shell::assemble;
use crate::datapath::table::PlannedTable;
use crate::spec::{Family, Optimize, Options, Refusal};
use crate::target::Device;
use itertools::{Itertools, iproduct};
use quorad_tables::{TableRequest, layouts, squarer_layouts};
use rayon::prelude::*;

/// Fitting does not change these costs, so the first choice that can be fitted wins.
const EFFORT: Effort = Effort { attempts: 8, finalists: 1 };

/// For each table, the layout that is costed, followed by fallbacks with more segments in case the
/// first cannot be fitted.
type TableChoice = Vec<Vec<PlannedTable>>;

/// Returns a fitted table for each of the unit's [`Elementary::table_specs`].
pub fn plan_tables(options: &Options, unit: &Elementary) -> Result<Vec<PlannedTable>, Refusal> {
    let specs = unit.table_specs(options);
    let cost = |choice: TableChoice| {
        let tables = choice.iter().map(|layouts| layouts[0].clone()).collect_vec();
        let graph =
            assemble(options, &options.formats, &Interpolated(unit, &tables)).ok()?.function;
        let bits = tables.iter().map(|table| table.bits()).sum();
        Some((pipeline_cost(options, &graph, bits, stage_period(options, 1.0)), choice))
    };
    let fitted = |(cost, choice): Costed<TableChoice>| {
        let tables = choice.par_iter().map(|layouts| layouts.iter().find_map(PlannedTable::fit));
        Some((cost, tables.collect::<Option<_>>()?))
    };
    let best = Ranking::new(choices(options, &specs), cost).fit(EFFORT, fitted);
    let cause = "no table of that kind and a useful size is accurate enough";
    best.ok_or_else(|| Refusal::unproved(options, options.ops[0], options.formats[0], cause.into()))
}

/// Lists the choices to cost, for each family of table and each output width, with and without a
/// squarer. Several tables share one interpolator, so within a choice they are of one family, and
/// have the same number of segments where possible.
fn choices(options: &Options, specs: &[TableSpec]) -> Vec<TableChoice> {
    let (device, has_one_table) = (Device::for_options(options), specs.len() == 1);
    // A multipartite table cannot share an interpolator.
    let is_offered = |&family: &Family| match options.table_family() {
        Some(pinned) => family == pinned,
        None => has_one_table || family != Family::Multipartite,
    };
    let may_square = !has_one_table || options.optimize == Optimize::Latency;
    let squarers = [false].into_iter().chain(may_square.then_some(true));
    // `width` below is an index into each table's list of output widths.
    let widths = specs.iter().map(|spec| spec.output_bits.len()).fold(0, usize::max);
    let choices_of_kind = |(family, squares, width): (Family, bool, usize)| {
        let layouts_for = |spec: &TableSpec| {
            let request = TableRequest {
                kernel: spec.kernel,
                family,
                input_bits: spec.input_bits,
                output_bits: spec.output_bits[width.min(spec.output_bits.len() - 1)],
                measure: spec.measure,
                window: spec.window.clone(),
                multiplier: device.multiplier,
                monotonic: false,
                smallest: options.optimize == Optimize::Table,
                segments: options.segments,
            };
            let layouts = if squares { squarer_layouts(&request) } else { layouts(&request) };
            layouts.into_iter().map(PlannedTable::unfitted).collect()
        };
        matched(&specs.iter().map(layouts_for).collect_vec())
    };
    iproduct!(Family::OFFERED.into_iter().filter(is_offered), squarers, 0..widths)
        .flat_map(choices_of_kind)
        .collect()
}

/// Returns one choice for each segment count that occurs in `tables`. In that choice, each table's
/// list starts at its first layout with at least that many segments, or else at its last layout.
fn matched(tables: &[Vec<PlannedTable>]) -> Vec<TableChoice> {
    // A kernel with parity covers two binades, so its count of entries is halved.
    let per_binade =
        |layout: &PlannedTable| layout.entries() >> u32::from(layout.kernel().has_parity());
    let choice = |count| {
        let layouts_from_count = |layouts: &Vec<PlannedTable>| {
            let first = layouts.iter().position(|layout| per_binade(layout) >= count);
            Some(layouts[first.or(layouts.len().checked_sub(1))?..].to_vec())
        };
        tables.iter().map(layouts_from_count).collect()
    };
    tables.iter().flatten().map(per_binade).sorted().dedup().filter_map(choice).collect()
}
