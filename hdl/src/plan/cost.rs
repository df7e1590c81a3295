//! Gives a design one cost, by which the planner compares it with others. The design's size and
//! time are estimated from the target's models, and `--optimize` says how the two are weighed.

use crate::arch::schedule::{Pipeline, Schedule, Timing, period_for, stage_period};
use crate::arch::shared::Forecast;
use crate::bound::Unproved;
use crate::datapath::shell::{RoundingSpec, RoundingSpecs, assemble};
use crate::datapath::{Cores, OpPlan};
use crate::ir::Graph;
use crate::spec::{Arch, Optimize, Options, Speed};
use crate::target::{Area, Device};

/// Returns the cost of a unit that has only the quotient or root of `plan`. Lower is better.
pub fn cost_of(options: &Options, spec: &RoundingSpec, plan: &OpPlan) -> Result<f64, Unproved> {
    let table_bits = plan.algorithm.table_bits();
    if options.arch == Arch::Shared {
        let Forecast { size, time } = Forecast::new(options, spec, plan)?;
        return Ok(weigh(options.optimize, size, time, table_bits));
    }
    let core = Cores { specs: RoundingSpecs::of(spec), ops: vec![plan.clone()] };
    let graph = assemble(options, &[spec.format], &core)?.function;
    let period_ns = stage_period(options, plan.algorithm.stage_length());
    Ok(pipeline_cost(options, &graph, table_bits, period_ns))
}

/// Returns the cost of `graph` as a pipeline with stages of the default length. Only the graph's
/// own memories count as table bits.
pub fn graph_cost(options: &Options, graph: &Graph) -> f64 {
    pipeline_cost(options, graph, graph.memory_bits(), stage_period(options, 1.0))
}

/// Returns the cost of the untimed `graph` as a pipeline with stages of up to `period_ns`. The
/// cycles and registers are estimated by placing each node in the earliest stage possible.
pub fn pipeline_cost(options: &Options, graph: &Graph, table_bits: u64, period_ns: f64) -> f64 {
    let device = Device::for_options(options);
    let timing = Timing::new(graph, &device);
    let stages = timing.earliest(period_ns);
    let cycles = 1 + stages.iter().copied().max().unwrap_or(0);
    let schedule = Schedule { stages, latency: cycles, period_ns };
    // The final schedule needs about 3/4 of the registers of the earliest one.
    let mut ffs = Pipeline { graph, schedule: &schedule }.register_bits() * 3 / 4;
    let mut time = f64::from(cycles);
    match options.speed {
        // The registers grow in proportion to a latency that is pinned.
        Speed::Latency(fixed) => ffs = ffs * fixed / cycles,
        // A design with a part too slow for the clock gets a huge cost, so it is the last resort.
        Speed::Mhz(mhz) if timing.shortest_period() > 1000.0 / mhz => {
            return 1e30 * timing.shortest_period();
        }
        Speed::Mhz(_) | Speed::Natural => {
            time *= timing.shortest_period().max(period_ns) / period_for(options.speed, &device)
        }
    }
    if options.optimize == Optimize::Latency && !matches!(options.speed, Speed::Latency(_)) {
        // Slack in the stages allows a faster clock, so it earns a discount of under one cycle.
        let used = timing.tightest_period(cycles, 1.0) / period_ns;
        let spare = f64::from(cycles) * (1.0 - used).max(0.0);
        time -= spare / (1.0 + spare);
    }
    let area = Area { ffs, ..device.area(&graph.nodes) };
    weigh(options.optimize, device.lut_equivalent(area).into(), time, table_bits)
}

/// Combines `size` in LUTs, `time` in cycles and `table_bits` into one cost. Lower is better.
pub fn weigh(optimize: Optimize, size: f64, time: f64, table_bits: u64) -> f64 {
    match optimize {
        Optimize::Balanced => size * time.sqrt(),
        Optimize::Latency => size.powf(0.2) * time,
        Optimize::Area => size * time.powf(0.05),
        // The 64 keeps the cost of a design with no table bits above zero, so its logic counts.
        Optimize::Table => (table_bits + 64) as f64 * (size * time).powf(0.25),
    }
}
