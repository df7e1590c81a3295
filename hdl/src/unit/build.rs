//! Builds the unit that some options describe. It checks the options, divides their limits on DSPs
//! and RAMs among the lanes, has the unit planned, and checks its proved accuracy.
//!
//! *Lanes* are copies of the datapath that work side by side. `--max-dsps` and `--max-brams` hold
//! for the whole unit, but the planner plans a single lane.

use super::Unit;
use super::pinned::build_pinned;
use super::stricter::{has_stricter_requests, or_stricter};
use crate::spec::{Options, Refusal};

/// As [`generate`](super::generate), but a refusal comes at once, with no advice.
pub fn build(options: &Options) -> Result<Unit, Refusal> {
    options.check().map_err(Refusal::Conflict)?;
    let options = &options.settled();
    // The lanes of a row unit work together, so it divides its limits by itself.
    let lanes = if options.row_op().is_some() { 1 } else { options.lanes };
    let with_ram_copies = |copies: u32| Options {
        max_dsps: options.max_dsps.map(|most| most / lanes),
        max_brams: options.max_brams.map(|most| most / copies),
        ..options.clone()
    };
    // The budget `paired` assumes that each pair of lanes shares its RAMs. If the finished unit has
    // too many, it is built again with the budget `apart`, in which each lane has its own.
    let (paired, apart) = (with_ram_copies(lanes.div_ceil(2)), with_ram_copies(lanes));
    let mut unit = build_with_lane_budget(&paired)?;
    if paired != apart && Some(unit.area.brams) > options.max_brams {
        unit = build_with_lane_budget(&apart)?;
    }
    // The unit records the user's options, whichever variation of them built it.
    unit.options = options.clone();
    unit.check_accuracy().map(|()| unit)
}

/// Builds a unit from options whose limits on DSPs and RAMs are those of one lane.
fn build_with_lane_budget(options: &Options) -> Result<Unit, Refusal> {
    let Some(cycles) = &options.cycles else { return or_stricter(options) };
    // A manifest pins the cycles of the unit that its options gave, and must give that unit again.
    let unpinned = Options { cycles: None, ..options.clone() };
    match has_stricter_requests(options).then(|| or_stricter(&unpinned)) {
        Some(Ok(unit)) if unit.cycles() == *cycles => Ok(unit),
        _ => build_pinned(options, cycles),
    }
}
