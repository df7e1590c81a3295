//! Gives each step of a row's function its stages. A step begins as soon as all that it reads is ready.
//! The stages are counted as a row of one transfer goes through them.

use crate::arch::handshake::with_last_muxes;
use crate::arch::schedule::{Schedule, period_for};
use crate::ir::{Extent, RowFunction, RowStep};
use crate::spec::{Conflict, Cycles, Options, Refusal, Speed, require};
use crate::target::Device;
use itertools::Itertools;
use std::collections::HashMap;

/// The stages from the one in which a row's totals are written to the first of the next pass.
pub const BUFFER_STAGES: u32 = 5;
/// `--cycles` may add this many idle stages.
const MOST_IDLE_STAGES: u32 = 1024;
/// To meet `--cycles`, the period grows by this factor, up to this many times.
const SLOWER: (f64, i32) = (1.1, 50);

/// When the signals that a later pass reads go into their buffers.
pub struct Handover {
    /// The signals of elements and transfers, and the stage in which they are written.
    pub elements: (Vec<String>, u32),
    /// The same for the signals of the whole row.
    pub totals: (Vec<String>, u32),
}

pub struct RowTimetable {
    /// For each step, its first stage, and its own stages counted from there. The last step's
    /// results have no register.
    pub steps: Vec<(u32, Schedule)>,
    /// One after each pass but the last.
    pub handovers: Vec<Handover>,
    /// The stages in all, with the output register.
    pub stages: u32,
    /// The latency of the longest row.
    pub latency: u32,
    pub period_ns: f64,
}

impl RowTimetable {
    pub fn new(function: &RowFunction, options: &Options) -> Result<Self, Refusal> {
        let device = Device::for_options(options);
        let period_ns = period_for(options.speed, &device);
        let Some(pinned) = &options.cycles else {
            let timetable = Self::filled_to(period_ns, options.speed, function, &device, 0)?;
            let fastest = 1000.0 / timetable.period_ns;
            return match options.speed {
                Speed::Mhz(asked) if asked > fastest => Err(Refusal::Clock { asked, fastest }),
                _ => Ok(timetable),
            };
        };
        let (asked, mut fewest) = (pinned.worst.latency, 0);
        for period_ns in (0..SLOWER.1).map(|times| period_ns * SLOWER.0.powi(times)) {
            let with_idle =
                |idle| Self::filled_to(period_ns, Speed::Natural, function, &device, idle);
            fewest = with_idle(0)?.latency;
            if fewest <= asked {
                check_idle(fewest, asked, options).map_err(Refusal::Conflict)?;
                return with_idle(asked - fewest);
            }
        }
        Err(Refusal::Cycles { asked: pinned.clone(), quickest: Cycles::pipeline(fewest) })
    }

    /// Fills each step's stages to `period_ns`. The first pass begins after `idle` empty stages,
    /// which lengthen the unit to the latency that `--cycles` pins.
    fn filled_to(
        period_ns: f64,
        speed: Speed,
        function: &RowFunction,
        device: &Device,
        idle: u32,
    ) -> Result<Self, Refusal> {
        // Synthesis merges adders in a row into carry-save logic, which is half as large again. A row unit
        // can spare the cycles to keep them apart. Its lanes also share their tables, which therefore lie
        // further from the logic that addresses them.
        let apart = &Device {
            merge_ns: if device.has_gates { 0.0 } else { device.natural_ns },
            ram_address_ns: device.lut_ns,
            ..device.clone()
        };
        let (mut steps, mut handovers, mut begin) = (Vec::new(), Vec::new(), idle);
        let mut ready = HashMap::from([(RowFunction::OPERAND, idle)]);
        for (at, step) in function.steps.iter().enumerate() {
            while step.pass > handovers.len() as u32 {
                let handover = handover(function, &function.steps[at..], &ready, begin);
                begin = handover.totals.1 + BUFFER_STAGES;
                ready.values_mut().for_each(|stage| *stage = begin);
                handovers.push(handover);
            }
            // A scan is cleared in the stage before its own.
            let earliest = begin + u32::from(step.extent == Extent::Scan);
            let sources =
                step.sources.iter().filter_map(|source| ready.get(source.signal.as_str()));
            let first = sources.copied().fold(earliest, u32::max);
            let schedule = match step.extent {
                Extent::Scan => Schedule { latency: 1, ..Schedule::one_stage(&step.graph, device) },
                _ if at + 1 < function.steps.len() => {
                    Schedule::filled_to(period_ns, &step.graph, apart, speed)?
                }
                _ => {
                    Schedule::filled_to(period_ns, &with_last_muxes(&step.graph, 1), apart, speed)?
                        .without_output_register()
                }
            };
            ready.extend(
                step.graph.outputs.iter().map(|port| (&*port.name, first + schedule.latency)),
            );
            steps.push((first, schedule));
        }
        let stages = ready[RowFunction::RESULT] + 1;
        let latency = stages + function.waits() * (function.transfers - 1);
        let ram_ns =
            if device.ram_shapes.is_empty() { 0.0 } else { device.register_ns + device.ram_ns };
        let period_ns = steps.iter().map(|(_, step)| step.period_ns).fold(ram_ns.into(), f64::max);
        Ok(Self { steps, handovers, stages, latency, period_ns })
    }
}

/// Finds the signals that are `ready`, and that the `later` steps read.
fn handover(
    function: &RowFunction,
    later: &[RowStep],
    ready: &HashMap<&str, u32>,
    begin: u32,
) -> Handover {
    let read = later.iter().flat_map(|step| &step.sources).map(|source| source.signal.clone());
    let kept = read.unique().filter(|signal| ready.contains_key(signal.as_str()));
    let (totals, elements): (Vec<_>, Vec<_>) =
        kept.partition(|signal| function.extent_of(signal) == Extent::Row);
    let latest = |signals: &[String], least| {
        signals.iter().map(|signal| ready[signal.as_str()]).fold(least, u32::max)
    };
    let written = latest(&elements, begin);
    let totalled = latest(&totals, written);
    Handover { elements: (elements, written), totals: (totals, totalled) }
}

fn check_idle(natural: u32, asked: u32, options: &Options) -> Result<(), Conflict> {
    let most = natural + MOST_IDLE_STAGES;
    require!(
        asked <= most,
        [options.with(|o| o.cycles = Some(Cycles::pipeline(most)))],
        "--cycles {asked} is more than {MOST_IDLE_STAGES} above the {natural} that the unit needs"
    );
    Ok(())
}
