//! Spends the cycles of a long `--latency` on a faster clock. A pipeline that already runs at about
//! the target's natural clock is built again for the fastest useful clock, with the same latency.
//! The new unit is kept if it is faster and not much larger.

use super::Unit;
use super::planned::build_as_planned;
use crate::spec::{Arch, Cycles, Options, Speed};
use crate::target::Device;

/// The rebuilt unit may be at most `MOST_GROWTH` times as large, and must be at least
/// `LEAST_SPEEDUP` times as fast.
const MOST_GROWTH: f32 = 2.0;
const LEAST_SPEEDUP: f64 = 1.05;

/// Returns `unit`, or a faster one of the same latency that has registers inside its multipliers
/// and carry chains.
pub fn with_spare_cycles_spent(unit: Unit) -> Unit {
    let (options, device) = (&unit.options, Device::for_options(&unit.options));
    let (Speed::Latency(latency), Arch::Pipelined) = (options.speed, options.arch) else {
        return unit;
    };
    let is_at_natural_clock = LEAST_SPEEDUP * unit.mhz >= 1000.0 / f64::from(device.natural_ns);
    if !is_at_natural_clock || unit.area.dsps > 0 && device.dsp_pipeline.is_none() {
        return unit;
    }
    let speed = Speed::Mhz(1000.0 / f64::from(device.shortest_useful_period()));
    let fast = Options { speed, cycles: Some(Cycles::pipeline(latency)), ..options.clone() };
    let is_better = |fast: &Unit| {
        fast.mhz >= LEAST_SPEEDUP * unit.mhz
            && fast.lut_equivalent() <= MOST_GROWTH * unit.lut_equivalent()
    };
    build_as_planned(&fast).ok().filter(is_better).unwrap_or(unit)
}
