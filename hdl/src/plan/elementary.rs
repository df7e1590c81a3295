//! Chooses the tables of elementary functions, such as exp, log and sin. It lists the layouts
//! (degrees, segment counts and coefficient widths) that each table could have, and costs them
//! while they are empty: in the whole unit, or alone for a table inside a formula. It then fits the
//! coefficients of the cheapest choices in turn, until one succeeds.

use super::cost::pipeline_cost;
use super::search::{Costed, Effort, Ranking};
use crate::arch::schedule::stage_period;
use crate::bound::Unproved;
use crate::datapath::ResourceBudget;
use crate::datapath::elementary::{Elementary, Interpolated, TableSpec};
use crate::datapath::shell::assemble;
use crate::datapath::table::{PlannedTable, table_graph};
use crate::ir::{Node, Storage};
use crate::spec::{Family, Optimize, Options, Refusal, Speed};
use crate::target::Device;
use itertools::{Itertools, iproduct};
use quorad_tables::{MAX_DEGREE, TableRequest, layouts, squarer_layouts};
use rayon::prelude::*;

/// Fitting does not change these costs, so the first choice that can be fitted wins.
const EFFORT: Effort = Effort { attempts: 8, finalists: 1 };

/// A table of this many entries is one block RAM deep. A unit whose quadratics are no longer is
/// not offered higher degrees.
const RAM_ENTRIES: usize = 512;

/// A table of this many entries is so small in logic that a higher degree cannot pay.
const FEW_ENTRIES: usize = 32;

/// A table on its own is costed with more entries than this only if it cannot have fewer.
const MANY_ENTRIES: usize = 4096;

/// In a row unit, a table costs this many times as much if two lanes cannot share its RAM.
const UNSHARED_COST: f64 = 1.5;

/// For each table, the layout that is costed, followed by fallbacks with more segments in case the
/// first cannot be fitted.
type TableChoice = Vec<Vec<PlannedTable>>;

/// Returns a fitted table for each of the unit's [`Elementary::table_specs`].
pub fn plan_tables(options: &Options, unit: &Elementary) -> Result<Vec<PlannedTable>, Refusal> {
    let specs = unit.table_specs(options);
    if specs.is_empty() {
        // Every function is table-driven, so there is nothing to choose.
        let built = assemble(options, &options.formats, &Interpolated(unit, &[]));
        let refusal = |cause: Unproved| Refusal::unproved_unit(options, cause.to_string());
        return built.map(|_| Vec::new()).map_err(refusal);
    }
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
    let best = Ranking::new(choices(options, &specs, RAM_ENTRIES), cost).fit(EFFORT, fitted);
    let cause = "no table of that kind and a useful size is accurate enough";
    best.ok_or_else(|| Refusal::unproved_unit(options, cause.into()))
}

/// Returns the cheapest fitted table for `spec` on its own, or `None` if no table of the pinned
/// family, or of any, meets it.
pub fn plan_table(options: &Options, spec: &TableSpec) -> Option<PlannedTable> {
    // A pinned latency is that of the whole unit, and says nothing of this part's.
    let speed = if let Speed::Latency(_) = options.speed { Speed::Natural } else { options.speed };
    let options = &Options { speed, ..options.clone() };
    let (device, specs) = (Device::for_options(options), std::slice::from_ref(spec));
    let choices = choices(options, specs, FEW_ENTRIES).into_iter();
    let mut layouts = choices.map(|choice| choice[0][0].clone()).collect_vec();
    let fewest = layouts.iter().map(|layout| layout.entries()).min()?;
    // A second degree may pay where the first needs wide factors, but a third only adds a product.
    let degree = |layout: &PlannedTable| layout.family().degree();
    let polynomials = layouts.iter().filter(|layout| degree(layout) > 0);
    let lowest =
        polynomials.map(|layout| (layout.entries(), degree(layout))).into_grouping_map().min();
    layouts.retain(|layout| {
        let is_low = lowest.get(&layout.entries()).is_none_or(|&least| degree(layout) <= least + 1);
        is_low && layout.entries() <= MANY_ENTRIES.max(2 * fewest)
    });
    let cost = |layout: PlannedTable| {
        let graph = ResourceBudget::of(options).fit(table_graph(&layout, &device), &device);
        let is_unshared = |node: &Node| {
            node.op.storage() == Some(Storage::Block)
                && !device.sharing_saves_rams(node.operand_width(0), node.width)
        };
        let is_wasteful =
            options.row_op().is_some() && options.lanes > 1 && graph.nodes.iter().any(is_unshared);
        let cost = pipeline_cost(options, &graph, layout.bits(), stage_period(options, 1.0));
        Some((cost * if is_wasteful { UNSHARED_COST } else { 1.0 }, layout))
    };
    Ranking::new(layouts, cost).designs().find_map(|layout| layout.fit())
}

/// Returns the request for a table of one family. `width` is an index into the list of output
/// widths.
fn request(options: &Options, spec: &TableSpec, family: Family, width: usize) -> TableRequest {
    TableRequest {
        kernel: spec.kernel,
        family,
        input_bits: spec.input_bits,
        output_bits: spec.output_bits[width.min(spec.output_bits.len() - 1)],
        measure: spec.measure,
        window: spec.window.clone(),
        multiplier: Device::for_options(options).multiplier,
        monotonic: false,
        smallest: options.optimize == Optimize::Table,
        segments: options.segments,
    }
}

/// Lists the families to try. If a quadratic needs more than `most_entries`, higher degrees follow
/// until every table is small.
fn families(options: &Options, specs: &[TableSpec], most_entries: usize) -> Vec<Family> {
    if let Some(pinned) = options.table_family() {
        return vec![pinned];
    }
    let fits_in = |degree, entries| {
        specs.iter().all(|spec| {
            let request = request(options, spec, Family::Polynomial(degree), usize::MAX);
            layouts(&request).first().is_some_and(|layout| layout.entries() <= entries)
        })
    };
    let is_needed = |&degree: &usize| {
        !fits_in(degree - 1, if degree == 3 { most_entries } else { FEW_ENTRIES })
    };
    let higher = (3..=MAX_DEGREE).take_while(is_needed).map(Family::Polynomial);
    // A multipartite table cannot share an interpolator.
    let can_share = |&family: &Family| specs.len() == 1 || family != Family::Multipartite;
    Family::OFFERED.into_iter().filter(can_share).chain(higher).collect()
}

/// Lists the choices to cost, for each family of table and each output width, with and without a
/// squarer. Several tables share one interpolator, so within a choice they are of one family, and
/// have the same number of segments where possible. `most_entries` is as in [`families`].
fn choices(options: &Options, specs: &[TableSpec], most_entries: usize) -> Vec<TableChoice> {
    let may_square = specs.len() > 1 || options.optimize == Optimize::Latency;
    let squarers = [false].into_iter().chain(may_square.then_some(true));
    let widths = specs.iter().map(|spec| spec.output_bits.len()).fold(0, usize::max);
    let choices_of_kind = |(family, squares, width): (Family, bool, usize)| {
        let layouts_for = |spec: &TableSpec| {
            let request = request(options, spec, family, width);
            let layouts = if squares { squarer_layouts(&request) } else { layouts(&request) };
            layouts.into_iter().map(PlannedTable::unfitted).collect()
        };
        matched(&specs.iter().map(layouts_for).collect_vec())
    };
    iproduct!(families(options, specs, most_entries), squarers, 0..widths)
        .flat_map(choices_of_kind)
        .collect()
}

/// Returns one choice for each segment count that occurs in `tables`. In that choice, each table's
/// list starts at its first layout with at least that many segments, or else at its last layout.
fn matched(tables: &[Vec<PlannedTable>]) -> Vec<TableChoice> {
    let per_binade = |layout: &PlannedTable| layout.entries() >> layout.kernel().binade_bits();
    let choice = |count| {
        let layouts_from_count = |layouts: &Vec<PlannedTable>| {
            let first = layouts.iter().position(|layout| per_binade(layout) >= count);
            Some(layouts[first.or(layouts.len().checked_sub(1))?..].to_vec())
        };
        tables.iter().map(layouts_from_count).collect()
    };
    tables.iter().flatten().map(per_binade).sorted().dedup().filter_map(choice).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::{Method, Target};
    use crate::target::Area;
    use quorad_tables::{Interval, Kernel, Measure};

    fn ecp5() -> Options {
        Options { target: Target::Ecp5, ..Options::default() }
    }

    /// Asks for a relative error below 2^-bits.
    fn relative(kernel: Kernel, input_bits: u32, bits: u32) -> TableSpec {
        let (output_bits, measure) = (vec![bits + 2, bits + 3], Measure::Relative);
        let window = Interval::integers(-1, 1).scaled(-(bits as i32));
        TableSpec { kernel, input_bits, output_bits, measure, window }
    }

    fn area(options: &Options, spec: &TableSpec) -> Area {
        let (table, device) = (plan_table(options, spec).unwrap(), Device::for_options(options));
        assert!(table.fitted().is_some() && spec.window.strictly_contains(&table.relative_error()));
        device.area(&table_graph(&table, &device).nodes)
    }

    #[test]
    fn the_inverse_cube_of_a_binary32_root_takes_two_block_memories() {
        let area = area(&ecp5(), &relative(Kernel::power(-3), 23, 26));
        assert!(area.brams <= 2 && area.dsps <= 3, "{area:?}");
    }

    #[test]
    fn a_table_keeps_to_the_block_memories_and_the_family_that_are_asked_for() {
        let spec = relative(Kernel::LnRatio, 52, 44);
        assert_eq!(area(&Options { max_brams: Some(0), ..ecp5() }, &spec).brams, 0);
        let linear = Options { method: Method::Direct(Family::Linear), ..ecp5() };
        assert!(plan_table(&linear, &spec).is_none());
        let table = plan_table(&linear, &relative(Kernel::LnRatio, 23, 20)).unwrap();
        assert_eq!(table.family(), Family::Linear);
    }
}
