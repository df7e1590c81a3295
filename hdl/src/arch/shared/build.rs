//! Builds a shared unit, in which all products take turns on one multiplier.
//!
//! It turns the plans into *cores*, each the logic of one function on one format up to its
//! rounding. It then finds a schedule that meets `--mhz`, `--latency` or `--cycles`, and builds
//! that schedule's hardware behind the unit's ports.

use super::clock::{Clocked, wanted_period};
use super::modulo::ModuloSchedule;
use super::netlist::SharedNetlist;
use super::subgraphs::SharedDatapath;
use super::timetables::timetables;
use crate::arch::handshake::surround;
use crate::arch::{Timed, cycles_of};
use crate::datapath::Cores;
use crate::spec::{Cycles, Options, Refusal, Speed};

/// A built unit may miss `--mhz`, because its schedule only estimates the selectors and the
/// control. It is then scheduled again for a shorter period, with this many tries in all.
const TIGHTENINGS: usize = 6;
/// Each try's period is this fraction of the previous try's.
const TIGHTENING: f64 = 0.9;

/// Schedules `plans`, one for each format, and returns the unit with its registers and ports. It
/// refuses a clock or a latency that cannot be met.
pub fn shared(options: &Options, plans: &[Cores]) -> Result<Timed, Refusal> {
    let datapath =
        &SharedDatapath::new(options, plans).expect("the planner has proved each function");
    let build = |Clocked { multiplier, mut modulo }| {
        options.cycles.iter().for_each(|pinned| pad_to(options, datapath, &mut modulo, pinned));
        let parts = SharedNetlist { options, datapath, modulo: &modulo, multiplier };
        let netlist = surround(options, modulo.longest_latency(), |inputs| parts.build(inputs));
        Timed::new(netlist, timetables(options, datapath, &modulo), &datapath.device)
    };
    let mut period_ns = wanted_period(options.speed, &datapath.device);
    // With no speed asked for, the period may stretch to suit the multiplier. With `--mhz` it may
    // not.
    let mhz = match options.speed {
        Speed::Natural => return Ok(build(Clocked::balanced(datapath, period_ns, true))),
        Speed::Latency(cycles) => return Clocked::with_latency(datapath, cycles).map(build),
        Speed::Mhz(mhz) => mhz,
    };
    let mut shortest = f64::INFINITY;
    for _ in 0..TIGHTENINGS {
        let timed = build(Clocked::balanced(datapath, period_ns, false));
        if timed.period_ns <= 1000.0 / mhz {
            return Ok(timed);
        }
        shortest = shortest.min(timed.period_ns);
        period_ns *= TIGHTENING;
    }
    Err(Refusal::Clock { asked: mhz, fastest: 1000.0 / shortest })
}

/// If the schedule breaks the counts that `--cycles` has `pinned`, this slows each core down to its
/// pinned latency, but not beyond the slowest core's. That shortens the worst waits: results leave
/// in order, so a quick operation may have to wait behind a slow one.
fn pad_to(
    options: &Options,
    datapath: &SharedDatapath,
    modulo: &mut ModuloSchedule,
    pinned: &Cycles,
) {
    if pinned.allows(&cycles_of(&timetables(options, datapath, modulo))) {
        return;
    }
    let longest = modulo.longest_latency();
    for (core, table) in datapath.cores.iter().zip(&mut modulo.reservations) {
        // Find the operation that is this core's function, or else one that the core also serves.
        let op = options.ops.iter().position(|&op| op == core.function.into());
        let op = op.or(options.functions().position(|f| options.core_of(f) == core.function));
        let counts = op.and_then(|op| pinned.operations.get(core.format * options.ops.len() + op));
        let most = counts.map_or(longest, |[usual, _]| usual.latency);
        table.latency = most.clamp(table.latency, longest);
    }
}
