//! Chooses how many steps a cycle takes.

use super::netlist::timed;
use crate::arch::Timed;
use crate::spec::{Need, Optimize, Options, Refusal, Speed};
use itertools::Itertools;

/// The paces that `--optimize latency` tries. Past the first, the clock falls as fast as the cycles.
const HURRIED: [u32; 3] = [4, 2, 1];

/// The pace, and the unit that has it.
pub fn iterative(options: &Options) -> Result<(u32, Timed), Refusal> {
    let paces = match (options.bits_per_cycle, options.speed, options.optimize) {
        (Some(pace), ..) => vec![pace],
        (None, Speed::Latency(_), _) => (1..=Options::MOST_BITS_PER_CYCLE).collect(),
        (None, _, Optimize::Latency) => HURRIED.into(),
        (None, ..) => vec![1],
    };
    let attempt = |pace| match (options.speed, timed(options, pace, None)) {
        (Speed::Mhz(asked), own) if own.period_ns > 1000.0 / asked => {
            Err(Refusal::Clock { asked, fastest: 1000.0 / own.period_ns })
        }
        (Speed::Latency(asked), own) => {
            let fewest = own.timetables.iter().map(|table| table.latency).fold(0, u32::max);
            // `--cycles` comes before `--latency`.
            let pinned = options.cycles.iter().flat_map(|cycles| &cycles.operations);
            let pinned = pinned.map(|[usual, _]| usual.latency).max().unwrap_or(asked);
            match fewest <= asked {
                true => Ok((pace, timed(options, pace, Some(asked.min(pinned))))),
                false => Err(Refusal::Latency { asked, fewest, need: Need::Steps }),
            }
        }
        (_, own) => Ok((pace, own)),
    };
    paces.into_iter().map(attempt).find_or_last(Result::is_ok).expect("there is a pace")
}
