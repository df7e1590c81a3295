//! Builds a shared unit, in which all products take turns on one multiplier.
//!
//! It turns the plans into *cores*, each the logic of one function on one format up to its
//! rounding. It then finds a schedule that meets `--mhz`, `--latency` or `--cycles`, and builds
//! that schedule's hardware behind the unit's ports.

use super::clock::{Clocked, wanted_period};
use super::frame::Frame;
use super::modulo::ModuloSchedule;
use super::multiply_adder::MacTiming;
use super::netlist::SharedNetlist;
use super::subgraphs::SharedDatapath;
use super::timetables::timetables;
use crate::arch::handshake::surround;
use crate::arch::{PassCycles, Reuse, Timed, cycles_of, longest_path};
use crate::datapath::Cores;
use crate::spec::{Cycles, Options, Refusal, Speed};

/// A built unit may miss `--mhz`, because its schedule only estimates the selectors and the
/// control. It is then scheduled again for a shorter period, with this many tries in all.
const TIGHTENINGS: usize = 6;
/// Each try's period is this fraction of the previous try's.
const TIGHTENING: f64 = 0.9;

/// A shallow multiplier gets at most this many stages more than its default. Its selectors and its
/// adder are not cut, so further stages would gain nothing.
const EXTRA_STAGES: u32 = 2;

/// Schedules `plans`, one for each format, and returns the unit with its registers and ports. It
/// refuses a clock or a latency that cannot be met.
pub fn shared(options: &Options, plans: &[Cores]) -> Result<Timed, Refusal> {
    let datapath =
        &SharedDatapath::new(options, plans).expect("the planner has proved each function");
    let build = |Clocked { frame, mut modulo }| {
        options.cycles.iter().for_each(|pinned| pad_to(options, datapath, &mut modulo, pinned));
        let parts = SharedNetlist { options, datapath, modulo: &modulo, frame };
        let netlist = surround(options, modulo.longest_latency(), |inputs| parts.build(inputs));
        let period_ns = longest_path(&netlist, &datapath.device, modulo.frame.is_deep());
        let graph = parts.frame.multiplier.map(|multiplier| multiplier.graph);
        let reuse = Reuse::Multiplier { start: modulo.frame.start, graph };
        let timed =
            Timed::new(netlist, timetables(options, datapath, &modulo), reuse, &datapath.device);
        let MacTiming { stages, addend_delay, .. } = modulo.frame.mac;
        Timed { pass: Some(PassCycles { stages, addend_delay }), period_ns, ..timed }
    };
    let wanted_ns = wanted_period(options.speed, &datapath.device);
    let mhz = match options.speed {
        // With no speed asked for, the period may stretch to suit the multiplier.
        Speed::Natural => {
            let frame = Frame::shallow(datapath, datapath.multiplier_size.stages, wanted_ns);
            let period_ns = wanted_ns.max(frame.multiplier_ns());
            return Ok(build(Clocked::balanced(datapath, frame, period_ns)));
        }
        Speed::Latency(cycles) => return Clocked::with_latency(datapath, cycles).map(build),
        Speed::Mhz(mhz) => mhz,
    };
    let mut shortest = f64::INFINITY;
    for depth in depths(options, datapath, wanted_ns) {
        let periods = std::iter::successors(Some(wanted_ns), |ns| Some(ns * TIGHTENING));
        let mut last_ns = f64::INFINITY;
        for period_ns in periods.take(TIGHTENINGS) {
            let Some(frame) = depth.frame(options, datapath, period_ns) else { break };
            let timed = build(Clocked::balanced(datapath, frame, period_ns));
            if timed.period_ns <= 1000.0 / mhz {
                return Ok(timed);
            }
            shortest = shortest.min(timed.period_ns);
            // If a tighter schedule has not shortened a deep frame's longest path, that path cannot
            // be cut, and further tries would not help.
            if matches!(depth, Depth::Deep) && timed.period_ns == last_ns {
                break;
            }
            last_ns = timed.period_ns;
        }
    }
    Err(Refusal::Clock { asked: mhz, fastest: 1000.0 / shortest })
}

/// A kind of frame that is tried for `--mhz`.
#[derive(Clone, Copy)]
enum Depth {
    Shallow { stages: u32 },
    Deep,
}

impl Depth {
    fn frame(self, options: &Options, datapath: &SharedDatapath, period_ns: f64) -> Option<Frame> {
        match self {
            Self::Shallow { stages } => Some(Frame::shallow(datapath, stages, period_ns)),
            Self::Deep => Frame::deep(options, datapath, period_ns),
        }
    }
}

/// Returns the kinds of frame to try for a clock, those that take the fewest cycles first.
fn depths(options: &Options, datapath: &SharedDatapath, period_ns: f64) -> Vec<Depth> {
    if datapath.device.pipelined_dsp().is_some() {
        return vec![Depth::Deep];
    }
    let usual = datapath.multiplier_size.stages;
    let fits =
        |&stages: &u32| Frame::shallow(datapath, stages, period_ns).multiplier_ns() <= period_ns;
    let most = if options.multiplier.is_some() { usual } else { usual + EXTRA_STAGES };
    let more = (usual..=most).find(fits).filter(|&stages| stages > usual);
    let shallow = [usual].into_iter().chain(more).map(|stages| Depth::Shallow { stages });
    shallow.chain([Depth::Deep]).collect()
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
