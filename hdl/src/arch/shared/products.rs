//! Builds the untimed graph of a shared unit's multiplier, within the unit's budget of DSP blocks. A
//! *pass* is one use of that multiplier, and a *cascade* is a row of DSP blocks in which each adds to
//! the one before.

use super::subgraphs::{SharedDatapath, passes, product_columns};
use crate::arch::{multiply_add_graph, product_graph};
use crate::build::LONGEST_CASCADE;
use crate::ir::{Bit, Graph, Signal};
use crate::target::Device;
use itertools::{Itertools, iproduct};

/// A forecast takes a deep multiplier to have cascades of this many DSP blocks.
const USUAL_CASCADE: usize = 3;

/// Returns the graph that `build` makes for a device. It uses only the DSP blocks that are left once
/// the seeds (the first estimates, from tables) have theirs.
fn within_budget(
    datapath: &SharedDatapath,
    device: &Device,
    build: impl Fn(&Device) -> Graph,
) -> Graph {
    let budget = datapath.multiplier_budget;
    let multiplier = device.multiplier.filter(|_| budget.dsps > 0);
    budget.fit(build(&Device { multiplier, ..device.clone() }), device)
}

/// Returns the graph of a shallow multiplier's low `columns`.
pub fn product_of(datapath: &SharedDatapath, columns: u32) -> Graph {
    let shape = datapath.multiplier_size.shape().into();
    within_budget(datapath, &datapath.multiplier_device, |device| {
        product_graph(device, shape, columns)
    })
}

/// The device model of a deep multiplier, whose logic is cut to fit the clock.
pub fn deep_device(datapath: &SharedDatapath) -> Device {
    Device { period_ns: datapath.device.period_ns, ..datapath.multiplier_device.clone() }
}

/// Returns the ways to build a deep multiply-adder. They differ in the length of their cascades, and
/// in whether DSP blocks count as scarce, which puts more of the product in logic. Columns that only
/// an addend reaches either follow the product's, or are built with them, which takes more blocks.
pub fn deep_graphs(datapath: &SharedDatapath) -> Vec<Graph> {
    let scarce = deep_device(datapath);
    let plentiful = Device { dsp_worth: datapath.plain_dsp_worth, ..scarce.clone() };
    let longest = if scarce.pipelined_dsp().is_some() { LONGEST_CASCADE } else { 1 };
    let columns = [product_columns(&datapath.graph), sum_columns(datapath)];
    let ways = iproduct!([&scarce, &plentiful], columns.iter().flatten().dedup(), 1..=longest);
    ways.filter_map(|(device, &columns, cascade)| deep_graph(datapath, device, columns, cascade))
        .collect()
}

/// Returns the one of [`deep_graphs`] that stands for them all in a forecast.
pub fn usual_deep_graph(datapath: &SharedDatapath) -> Option<Graph> {
    deep_graph(datapath, &deep_device(datapath), product_columns(&datapath.graph)?, USUAL_CASCADE)
}

/// The widest result of any pass, or `None` if there is no pass.
pub fn sum_columns(datapath: &SharedDatapath) -> Option<u32> {
    passes(&datapath.graph).map(|pass| pass.width).max()
}

/// Returns the graph of a deep multiply-adder whose operands are just wide enough for every pass.
fn deep_graph(
    datapath: &SharedDatapath,
    device: &Device,
    product_columns: u32,
    cascade: usize,
) -> Option<Graph> {
    let widths = [0, 1, 2].map(|operand| {
        let used = |bits: &Signal| bits.iter().rposition(|&bit| bit != Bit::Zero);
        let tops = passes(&datapath.graph).filter_map(|pass| used(&pass.inputs[operand]));
        tops.max().map_or(0, |top| top as u32 + 1)
    });
    let columns = [product_columns, sum_columns(datapath)?];
    Some(within_budget(datapath, device, |tiled| {
        multiply_add_graph(tiled, widths, columns, cascade)
    }))
}
