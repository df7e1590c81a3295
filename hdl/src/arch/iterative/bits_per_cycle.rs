//! Chooses how many result bits an iterative unit's loop computes in each cycle.
//!
//! It builds the candidates in order of preference, and takes the first that meets `--mhz` or
//! `--latency`. Under `--latency`, it then *pads* the loop with idle cycles to meet that exactly.

use super::netlist::StagedLoop;
use crate::arch::Timed;
use crate::spec::{Need, Optimize, Options, Refusal, Speed};
use itertools::Itertools;

/// Returns the bits per cycle, and the unit that has them.
pub fn iterative(options: &Options) -> Result<(u32, Timed), Refusal> {
    let choices = match (options.bits_per_cycle, options.speed, options.optimize) {
        (Some(bits), ..) => vec![bits],
        (None, Speed::Latency(_), _) => (1..=Options::MOST_BITS_PER_CYCLE).collect(),
        // Stop at 4 bits a cycle: more would save cycles, but slow the clock by as much.
        (None, _, Optimize::Latency) => vec![4, 2, 1],
        // One bit a cycle is the smallest loop, and has the fastest clock.
        (None, ..) => vec![1],
    };
    let attempts = choices.into_iter().map(|bits| Ok((bits, attempt(options, bits)?)));
    attempts.find_or_last(Result::is_ok).expect("there is a choice")
}

/// Builds the unit with `bits_per_cycle`, or refuses if it misses the clock or the latency.
fn attempt(options: &Options, bits_per_cycle: u32) -> Result<Timed, Refusal> {
    // Start with no padding, and let the loop choose its own period.
    let mut staged = StagedLoop::new(options, bits_per_cycle, 0, None);
    if let Speed::Latency(asked) = options.speed {
        // The slowest operation sets the fewest cycles that the unit can promise.
        let fewest = staged.timetables(options).iter().map(|table| table.latency).fold(0, u32::max);
        if fewest > asked {
            return Err(Refusal::Latency { asked, fewest, need: Need::Steps });
        }
        // If `--cycles` pins fewer cycles than `--latency` allows, the loop is padded only to
        // those.
        let pinned = options.cycles.iter().flat_map(|cycles| &cycles.operations);
        let latency = pinned.map(|[usual, _worst]| usual.latency).max().unwrap_or(asked).min(asked);
        // The padding's counter may slow the loop, and a longer cycle may save a stage outside it.
        // So a first padded loop only finds the period, and a second is padded to suit that.
        // The loop must last for what the stages before and after it leave of the latency.
        let loop_cycles = |earlier: &StagedLoop| latency.saturating_sub(earlier.overhead());
        let trial = StagedLoop::new(options, bits_per_cycle, loop_cycles(&staged), None);
        staged =
            StagedLoop::new(options, bits_per_cycle, loop_cycles(&trial), Some(trial.period_ns));
    }
    let timed = staged.timed(options);
    match options.speed {
        Speed::Mhz(asked) if timed.period_ns > 1000.0 / asked => {
            Err(Refusal::Clock { asked, fastest: 1000.0 / timed.period_ns })
        }
        _ => Ok(timed),
    }
}
