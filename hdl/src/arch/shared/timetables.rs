//! Reads each operation's *timetable*, its latency, interval and uses of the multiplier, from a
//! shared unit's schedule.
//!
//! The usual latency and interval are those of the *core*, the logic that serves the operation. The
//! worst ones add the longest that the operation can stay in the operand latches, while a subnormal
//! is shifted or earlier operations block its start.

use super::modulo::ModuloSchedule;
use super::subgraphs::{SharedDatapath, ancestors};
use crate::arch::Timetable;
use crate::ir::{Named, drivers};
use crate::spec::Options;
use itertools::{Itertools, iproduct};

/// Returns one timetable for each format and operation.
pub fn timetables(
    options: &Options,
    datapath: &SharedDatapath,
    modulo: &ModuloSchedule,
) -> Vec<Timetable> {
    let latches = &datapath.latches[..1 + usize::from(options.ops.iter().any(|op| op.is_binary()))];
    let timetable = |(format, function)| {
        // Find the core that serves this operation. Several operations may use the same one.
        let wanted = (options.core_of(function), options.cores_for(format));
        let (at, core) =
            datapath.cores.iter().find_position(|core| (core.function, core.format) == wanted)?;
        let reservations = &modulo.reservations[at];

        // Shifting and waiting overlap. With one core and no shifting, an operation never waits.
        let shifts = latches.iter().zip(modulo.frame.cycles_per_shift);
        let shifting = shifts.map(|(latch, cycles)| latch.most_shifts(format) * cycles).max()?;
        let may_wait = shifting > 0 || datapath.cores.len() > 1;
        let delay = if may_wait { shifting.max(modulo.longest_wait(at)) } else { 0 };

        // Label each pass (use of the multiplier) with the first step of the proof that depends on
        // it.
        let step_ancestors =
            core.steps.iter().map(|step| ancestors(&datapath.graph, &step.signal)).collect_vec();
        let passes = reservations.passes.iter().filter_map(|pass| {
            let step =
                step_ancestors.iter().position(|nodes| nodes.binary_search(&pass.node).is_ok())?;
            Some((pass.cycle, core.steps[step].name.clone()))
        });
        // A step can be read once the last of its nodes can.
        let step = |Named { name, signal }: &Named| {
            (
                drivers(signal).map(|id| modulo.cycles[id]).fold(modulo.frame.start, u32::max),
                name.clone(),
            )
        };
        Some(Timetable {
            op: function.into(),
            format: options.formats[format],
            least_latency: reservations.latency,
            latency: reservations.latency,
            worst_latency: reservations.latency + delay,
            interval: reservations.interval,
            worst_interval: delay + modulo.longest_gap(at),
            bits_per_cycle: 0,
            passes: passes.sorted().collect(),
            steps: core.steps.iter().map(step).collect(),
        })
    };
    iproduct!(0..options.formats.len(), options.functions().collect_vec())
        .filter_map(timetable)
        .collect()
}
