//! Estimates the size and the speed that one function would have in a shared unit, where all
//! products take turns on one multiplier.
//!
//! The planner compares many candidates by this estimate, so it does not build the whole unit. It
//! schedules the function's *core* (its logic up to the rounding) alone, and tries only the wanted
//! clock period. It then adds up the areas of the core, the operand latches, the rounder and the
//! multiplier.

use super::clock::wanted_period;
use super::frame::FrameTiming;
use super::latch::{LatchShape, OperandLatch};
use super::modulo::ModuloSchedule;
use super::products::product_of;
use super::subgraphs::{SharedDatapath, passes, product_columns};
use crate::bound::Unproved;
use crate::build::Circuit;
use crate::datapath::shell::{RoundingSpec, RoundingSpecs};
use crate::datapath::{Cores, OpPlan};
use crate::spec::Options;
use crate::target::Device;

/// A design with more block RAMs than this has its size multiplied by (RAMs / this)^3. A small
/// multiplier makes every step slow, so a vast table would otherwise win, although a shared unit is
/// meant to be small.
const MODEST_RAMS: f64 = 6.0;

pub struct Forecast {
    /// The area of the latches, the core, the rounder and the multiplier, in LUTs.
    pub size: f64,
    /// This is latency^2 * interval. Latency weighs so heavily because a processor waits for this
    /// unit, whereas a pipeline's latency is hidden by the operations that follow.
    pub time: f64,
}

impl Forecast {
    /// Estimates the unit that `plan` describes. It fails if the plan's error bound cannot be
    /// proved.
    pub fn new(options: &Options, spec: &RoundingSpec, plan: &OpPlan) -> Result<Self, Unproved> {
        let cores = Cores { specs: RoundingSpecs::of(spec), ops: vec![plan.clone()] };
        let datapath = SharedDatapath::new(options, &[cores])?;
        let SharedDatapath { device, graph, rounders, latches, .. } = &datapath;
        // Size the multiplier's selectors as if each of the unit's cores used it as often as this
        // one.
        let pass_count = passes(graph).count() * options.cores().count();
        let period_ns = wanted_period(options.speed, device);
        let frame = FrameTiming::forecast(options, &datapath, pass_count, period_ns);
        let modulo = ModuloSchedule::new(&datapath, frame, period_ns);
        let mut area = device.area(&graph.nodes);
        let operands = 1 + u32::from(plan.function.is_binary());
        let width = options.formats.iter().map(|format| format.width()).max().unwrap_or(0);
        area.luts += device.area(&rounders[0].nodes).luts
            + operands * latch_luts(&latches[0], width, device);
        if let Some(columns) = product_columns(graph) {
            // Cost at least the multiplier's width, since correct rounding multiplies the widest
            // format's result back, which needs that many columns even if this function needs fewer.
            let columns = columns.max(datapath.multiplier_size.width);
            let product = device.area(&product_of(&datapath, columns).nodes);
            area.dsps += product.dsps;
            // Each column also has a LUT of the adder that follows the product.
            area.luts += product.luts + columns;
        }
        let excess = (f64::from(area.brams) / MODEST_RAMS).max(1.0);
        let size = f64::from(device.lut_equivalent(area)) * excess.powi(3);
        // The one function has one schedule, whose `time` is latency * sqrt(interval).
        Ok(Self { size, time: modulo.reservations[0].time().powi(2) })
    }
}

/// The LUTs that load one operand from a port of `width` bits, and shift it if it is subnormal.
fn latch_luts(shape: &LatchShape, width: u32, device: &Device) -> u32 {
    let circuit = Circuit::new(device.clone());
    let latch = OperandLatch::new(&circuit, shape);
    // Only the area matters, so one dummy input stands for every select and control signal.
    let (bits, control) = (circuit.input("a", width), circuit.input("line", 1));
    let updates =
        [shape.loaded(bits, &vec![control; shape.formats.len()]), shape.shifted(latch.now)];
    for (name, [now, _next]) in
        latch.connect(updates, [control, latch.is_subnormal, control, control])
    {
        circuit.output(&name, now);
    }
    device.area(&circuit.finish().pruned().nodes).luts
}
