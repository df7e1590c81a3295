//! Warns when a slightly different request would give a much smaller unit.
//!
//! Finding that out means building the other unit. So it is tried only where a saving is likely: at
//! a fast clock, at a latency below 2, with a budget that is used up, or with unusually many RAMs.

use super::planned::ORDINARY_RAMS;
use super::{Unit, build};
use crate::arch::schedule::Timing;
use crate::spec::{Options, Speed};
use crate::target::{Area, Device};
use itertools::Itertools;

/// A warning needs the unit to cost at least this many times as much as another, and at least
/// `LEAST_SAVING` LUTs more.
const LEAST_RATIO: f32 = 1.5;
const LEAST_SAVING: f32 = 200.0;

/// Returns a warning that names the flags that would make `unit` far cheaper, if there are any.
pub fn cost_warning(unit: &Unit) -> Option<String> {
    let (options, device) = (&unit.options, Device::of(unit.options.target));
    // The cost is in LUT equivalents. It leaves out registers, since users expect a faster clock to
    // need more of them.
    let cost = |unit: &Unit| device.lut_equivalent(Area { ffs: 0, ..unit.area });
    let is_cheap = |other: &Unit| {
        cost(unit) >= LEAST_RATIO * cost(other) && cost(unit) >= cost(other) + LEAST_SAVING
    };
    let if_cheap = |changed: Options| build(&changed).ok().filter(is_cheap);
    let has_many_rams = unit.area.brams > ORDINARY_RAMS;
    let at_speed = |speed| Options { speed, cycles: None, ..options.clone() };

    // Try a slower clock or a longer latency.
    let mut cheaper = Vec::new();
    match options.speed {
        Speed::Mhz(mhz) if has_many_rams || mhz * f64::from(device.natural_ns) > 1000.0 => {
            if let Some(natural) = if_cheap(at_speed(Speed::Natural)) {
                // Two clocks are tried, to name a fast one that is still cheap: the limit set by
                // the cheap unit's slowest part, and that unit's own clock.
                let slowest_part = Timing::new(&natural.function, &device).shortest_period();
                let clocks = [1000.0 / slowest_part, natural.mhz].map(f64::floor).into_iter();
                let mut clocks = clocks.filter(|&clock| clock < mhz).dedup();
                cheaper.push(
                    clocks
                        .find_map(|clock| if_cheap(at_speed(Speed::Mhz(clock))))
                        .unwrap_or(natural),
                );
            }
        }
        // With fewer than 2 cycles, no table can be in a block RAM.
        Speed::Latency(0 | 1) if cost(unit) >= 2.0 * LEAST_SAVING => {
            cheaper.extend(if_cheap(at_speed(Speed::Latency(2))));
        }
        _ => {}
    }
    // One neighbouring request removes each limit that the unit has reached. Another leaves the
    // method to the planner.
    let unless_reached = |most: Option<u32>, used| most.filter(|&most| used < most);
    let without_limits = Options {
        max_dsps: unless_reached(options.max_dsps, unit.area.dsps),
        max_brams: unless_reached(options.max_brams, unit.area.brams),
        ..options.clone()
    };
    let others =
        [without_limits].into_iter().chain(has_many_rams.then(|| options.with_any_method()));
    cheaper.extend(others.filter(|other| other != options).filter_map(if_cheap));

    // Put what was found into words.
    let cells = |unit: &Unit| {
        let Area { luts, dsps, brams, .. } = unit.area;
        let logic = if device.has_gates { "gates" } else { "LUT" };
        format!("{luts} {logic}, {dsps} DSP and {brams} RAM")
    };
    let describe = |other: &Unit| {
        let (flags, times) = (options.flags_for(&other.options), cost(unit) / cost(other).max(1.0));
        format!("{times:.1} times as large as it is with {flags} ({})", cells(other))
    };
    let neighbours = cheaper.iter().map(describe).join(", and ");
    (!cheaper.is_empty())
        .then(|| format!("at an estimated {}, this unit is {neighbours}", cells(unit)))
}
