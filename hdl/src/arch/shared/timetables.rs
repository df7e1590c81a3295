//! Reads a shared unit's timetables from its schedule.

use super::collisions::Collisions;
use super::latch::shifting_cycles;
use super::modulo::{ModuloSchedule, START};
use super::subgraphs::{SharedDatapath, ancestors};
use crate::arch::Timetable;
use crate::ir::Named;
use crate::spec::{Function, Options};
use itertools::{Itertools, iproduct};

/// One for each format and operation.
pub fn timetables(
    options: &Options,
    datapath: &SharedDatapath,
    modulo: &ModuloSchedule,
) -> Vec<Timetable> {
    let collisions = Collisions::new(&modulo.reservations);
    let timetable = |((index, &format), function): (_, Function)| {
        let core = (options.core_of(function), options.cores_for(index));
        let at = datapath.subgraphs.iter().position(|own| (own.function, own.format) == core)?;
        let (core, reservations) = (&datapath.subgraphs[at], &modulo.reservations[at]);
        // Shifting and waiting overlap. Where all are alike and none is shifted, none waits.
        let shifting = shifting_cycles(options, format);
        let may_wait = shifting > 0 || datapath.subgraphs.len() > 1;
        let delay = if may_wait { shifting.max(collisions.longest_wait(at)) } else { 0 };

        let needs = core.steps.iter().map(|step| (ancestors(&datapath.graph, &step.signal), step));
        let needs = needs.collect_vec();
        let passes = reservations.passes.iter().filter_map(|(id, cycle)| {
            let (_, step) = needs.iter().find(|(nodes, _)| nodes.binary_search(id).is_ok())?;
            Some((*cycle, step.name.clone()))
        });
        let step = |Named { name, signal }: &Named| {
            let sources = signal.iter().filter_map(|bit| bit.source());
            (sources.map(|(id, _)| modulo.cycles[id]).fold(START, u32::max), name.clone())
        };
        Some(Timetable {
            op: function.into(),
            format,
            latency: reservations.latency,
            worst_latency: reservations.latency + delay,
            interval: reservations.interval,
            worst_interval: delay + collisions.longest_gap(at),
            passes: passes.sorted().collect(),
            steps: core.steps.iter().map(step).collect(),
        })
    };
    iproduct!(options.formats.iter().enumerate(), options.functions().collect_vec())
        .filter_map(timetable)
        .collect()
}
