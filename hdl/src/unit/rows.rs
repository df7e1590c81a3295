//! Builds a row unit, such as softmax. Its function is built and proved as a formula is. It is then cut
//! into steps, which are kept within `--max-dsps` and `--max-brams` and put into the frame.

use super::{Unit, Untimed};
use crate::arch::rows::row_unit;
use crate::datapath::ResourceBudget;
use crate::datapath::elementary::TableSpec;
use crate::datapath::formula::Composed;
use crate::datapath::operator::{Chooser, CoreChoice, Precision};
use crate::datapath::row::{composition, in_steps};
use crate::datapath::table::PlannedTable;
use crate::ir::{Extent, Op, RowFunction, RowStep};
use crate::plan::OperatorPlanner;
use crate::spec::{Conflict, Function, Optimize, Options, Refusal, RowOp, counted, require};
use crate::target::Device;
use itertools::{Itertools, iproduct};

pub fn build_row_unit(options: &Options, op: RowOp) -> Result<Unit, Refusal> {
    let compositions = &[composition(options, op)?];

    // The limits are applied to the steps, so only a limit of zero changes how the function is built.
    let unlimited = options.with(|o| {
        [o.max_dsps, o.max_brams] =
            [o.max_dsps, o.max_brams].map(|most| most.filter(|&most| most == 0));
    });
    // Plan for area by default, since a few more cycles hardly add to the wait for a whole row.
    let plan = unlimited.with(|o| {
        if o.optimize == Optimize::Balanced {
            o.optimize = Optimize::Area;
        }
    });
    // The planner's costs leave out the lanes and the buffers. So the unit is also planned without
    // DSPs or without RAMs for some of its parts, and the smallest finished unit is kept.
    let (no_dsps, no_rams) =
        (plan.with(|o| o.max_dsps = Some(0)), plan.with(|o| o.max_brams = Some(0)));
    let [usual, no_dsps, no_rams] = [&plan, &no_dsps, &no_rams].map(OperatorPlanner::new);
    let for_lanes =
        if op == RowOp::Softmax { vec![&usual, &no_dsps, &no_rams] } else { vec![&usual] };
    let units = iproduct!(for_lanes, [&usual, &no_rams]).map(|(for_lanes, for_row)| {
        let datapath = Composed { compositions, chooser: &RowPlanner { for_lanes, for_row } };
        in_frame(options, Untimed::composed(&unlimited, datapath)?)
    });
    let (units, mut refusals): (Vec<_>, Vec<_>) = units.partition_result();
    units.into_iter().reduce(Unit::or_smaller).ok_or_else(|| refusals.remove(0))
}

/// Plans the operators of a row unit with two planners. Softmax repeats its table of exponentials
/// in every lane, whereas one reciprocal or root serves the whole row, so the two may be best built
/// from different resources.
struct RowPlanner<'a> {
    for_lanes: &'a OperatorPlanner<'a>,
    for_row: &'a OperatorPlanner<'a>,
}

impl Chooser for RowPlanner<'_> {
    fn core(&self, function: Function, precision: Precision) -> Option<CoreChoice> {
        self.for_row.core(function, precision)
    }

    fn table(&self, spec: &TableSpec) -> Option<PlannedTable> {
        self.for_lanes.table(spec)
    }
}

/// Cuts the function into steps, and builds the unit within the limits of `options`.
fn in_frame(options: &Options, untimed: Untimed) -> Result<Unit, Refusal> {
    let (steps, device) = (in_steps(&untimed.function, options), Device::for_options(options));
    let within = |budget| {
        let rows = fitted(&steps, budget, &device);
        let function = rows.steps.last().expect("a step gives the result").graph.clone();
        let timed = row_unit(&rows, options)?;
        Ok(Unit {
            rows: Some(rows),
            ..Unit::new(options, Untimed { function, ..untimed.clone() }, timed)
        })
    };
    let most = ResourceBudget::of(options);
    let mut budget = ResourceBudget { brams: u32::MAX, ..most };
    loop {
        let unit = within(budget)?;
        if unit.area.brams <= most.brams {
            return Ok(unit);
        }
        // The tables get the RAMs that the buffers leave. That may lengthen the buffers.
        let buffers = unit.netlist.nodes.iter().filter(|node| matches!(node.op, Op::Ram { .. }));
        let buffers = device.area(&buffers.cloned().collect_vec()).brams;
        check_buffers(options, buffers, most.brams).map_err(Refusal::Conflict)?;
        budget.brams = most.brams - buffers;
    }
}

fn check_buffers(options: &Options, buffers: u32, most: u32) -> Result<(), Conflict> {
    require!(
        buffers <= most,
        [options.with(|o| o.max_brams = Some(buffers))],
        "the buffers for rows of {} take {}",
        options.longest_row(),
        counted(buffers, "block RAM")
    );
    Ok(())
}

/// Moves products and tables to logic until all lanes of all steps are within `budget`.
fn fitted(function: &RowFunction, budget: ResourceBudget, device: &Device) -> RowFunction {
    let copies = |step: &RowStep| if step.extent == Extent::Element { function.lanes } else { 1 };
    let graphs = function.steps.iter().map(|step| (&step.graph, copies(step))).collect_vec();
    let mut brams = budget.brams;
    let steps = function.steps.iter().zip(budget.split(&graphs, device)).map(|(step, share)| {
        let graph =
            ResourceBudget { brams: brams / copies(step), ..share }.fit(step.graph.clone(), device);
        brams -= device.area(&graph.nodes).brams * copies(step);
        RowStep { graph, ..step.clone() }
    });
    RowFunction { steps: steps.collect(), ..*function }
}
