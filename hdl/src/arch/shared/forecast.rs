//! What one function would cost in a shared unit, roughly, for the planner.

use super::clock::wanted_period;
use super::modulo::ModuloSchedule;
use super::multiply_adder::MacTiming;
use super::subgraphs::SharedDatapath;
use crate::bound::Unproved;
use crate::datapath::float::RoundingSpec;
use crate::datapath::{FormatPlan, OpPlan};
use crate::spec::Options;
use crate::target::Device;

/// A small multiplier makes every step slow, so that a vast table would seem a bargain. Whoever
/// shares a multiplier wants a small unit: past this many block RAMs, size counts steeply.
const MODEST_RAMS: f64 = 6.0;

pub struct Forecast {
    /// Of the core, the rounder and the multiplier, in LUTs.
    pub size: f64,
    /// Its latency and its interval as one figure, squared: a pipeline's latency is hidden by the
    /// operations behind it, but a processor waits for this unit.
    pub time: f64,
}

impl Forecast {
    pub fn new(options: &Options, spec: &RoundingSpec, plan: &OpPlan) -> Result<Self, Unproved> {
        let (device, size) = (
            Device::for_options(options),
            options.shared_multiplier().expect("the unit is shared"),
        );
        let datapath = SharedDatapath::new(
            options,
            &[FormatPlan { spec: spec.clone(), ops: vec![plan.clone()] }],
        )?;
        let mac_timing =
            MacTiming::new(&device, size, datapath.pass_count() * options.cores().count());
        let modulo =
            ModuloSchedule::new(&datapath, options, mac_timing, wanted_period(options, &device));
        let (mut area, rounder) = (device.area(&datapath.graph.nodes), &datapath.rounders[0]);
        area.luts += device.area(&rounder.nodes).luts;
        if datapath.pass_count() > 0 {
            let (width, height) = device.multiplier.unwrap_or((1, 1));
            let tiles = (size.width / width).max(1) * (size.height / height).max(1);
            let hard =
                device.multiplier.map_or(0, |_| tiles.min(datapath.multiplier_allowance.dsps));
            area.dsps += hard;
            area.luts += hard * (width + height) + (tiles - hard) * 2 * width * height;
        }
        let excess = (f64::from(area.brams) / MODEST_RAMS).max(1.0);
        let size = f64::from(device.worth(area)) * excess.powi(3);
        Ok(Self { size, time: modulo.reservations[0].time().powi(2) })
    }
}
