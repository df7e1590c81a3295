//! Builds a row unit, such as softmax. Its function is built and proved as a formula is. It is then cut
//! into steps, which are kept within `--max-dsps` and `--max-brams` and put into the frame.

use super::{Unit, Untimed};
use crate::arch::rows::row_unit;
use crate::datapath::ResourceBudget;
use crate::datapath::row::{composition, in_steps};
use crate::ir::{Extent, Op, RowFunction, RowStep};
use crate::spec::{Conflict, Options, Refusal, RowOp, counted, require};
use crate::target::Device;
use itertools::Itertools;

pub fn build_row_unit(options: &Options, op: RowOp) -> Result<Unit, Refusal> {
    // Only a limit of zero changes how the function is built.
    let unlimited = options.with(|o| {
        [o.max_dsps, o.max_brams] =
            [o.max_dsps, o.max_brams].map(|most| most.filter(|&most| most == 0));
    });
    let composition = composition(options, op).map_err(Refusal::Conflict)?;
    let untimed = Untimed::composed(&unlimited, vec![composition])?;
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

    // If there are too many RAMs, the tables get those that the buffers leave.
    let budget = ResourceBudget::of(options);
    let unit = within(ResourceBudget { brams: u32::MAX, ..budget })?;
    if unit.area.brams <= budget.brams {
        return Ok(unit);
    }
    let mut brams = budget.brams;
    loop {
        let unit = within(ResourceBudget { brams, ..budget })?;
        let buffers = unit.netlist.nodes.iter().filter(|node| matches!(node.op, Op::Ram { .. }));
        let buffers = device.area(&buffers.cloned().collect_vec()).brams;
        if unit.area.brams <= budget.brams {
            return Ok(unit);
        }
        check_buffers(options, buffers, budget.brams).map_err(Refusal::Conflict)?;
        brams = budget.brams - buffers;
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
