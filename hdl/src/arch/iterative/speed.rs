//! Fits an iterative unit to the speed that was asked for.
//!
//! Under `--mhz` the clock is given. Under `--latency` the loop is *padded* with idle cycles to meet
//! that exactly. With neither, the loop sets the clock, or a little more time in each cycle saves a
//! stage before or after it.

use super::netlist::StagedLoop;
use crate::arch::Timed;
use crate::datapath::fold::LoopShape;
use crate::spec::{Need, Optimize, Options, Refusal, Speed};

/// Builds the unit whose loop has this `shape`, or refuses if it misses the clock or the latency.
pub fn iterative(options: &Options, shape: LoopShape) -> Result<Timed, Refusal> {
    // Start with no padding, and let the loop choose its own period.
    let mut staged = StagedLoop::new(options, shape, 0, None);
    match options.speed {
        Speed::Latency(asked) => staged = padded(options, shape, &staged, asked)?,
        Speed::Natural if options.optimize == Optimize::Latency => {
            // A manifest's unit may have had a cut that is not the quickest.
            let time = |staged: &StagedLoop| match pinned_latency(options) == Some(staged.latency())
            {
                true => 0.0,
                false => f64::from(staged.latency()) * staged.period_ns,
            };
            let longer = std::iter::successors(Some(staged), StagedLoop::with_a_stage_less);
            staged = longer.min_by(|a, b| time(a).total_cmp(&time(b))).expect("there is the first");
        }
        Speed::Natural | Speed::Mhz(_) => {}
    }
    let timed = staged.timed(options);
    match options.speed {
        Speed::Mhz(asked) if timed.period_ns > 1000.0 / asked => {
            Err(Refusal::Clock { asked, fastest: 1000.0 / timed.period_ns })
        }
        _ => Ok(timed),
    }
}

/// Returns `staged` with a loop that lasts for what the stages around it leave of the latency.
fn padded(
    options: &Options,
    shape: LoopShape,
    staged: &StagedLoop,
    asked: u32,
) -> Result<StagedLoop, Refusal> {
    if staged.latency() > asked {
        return Err(Refusal::Latency { asked, fewest: staged.latency(), need: Need::Steps });
    }
    // If `--cycles` pins fewer cycles than `--latency` allows, the loop is padded only to those.
    let latency = pinned_latency(options).unwrap_or(asked).min(asked);
    // The padding's counter may slow the loop, and a longer cycle may save a stage outside it. So a
    // first padded loop only finds the period, and a second is padded to suit that.
    let loop_cycles = |earlier: &StagedLoop| latency.saturating_sub(earlier.overhead());
    let trial = StagedLoop::new(options, shape, loop_cycles(staged), None);
    Ok(StagedLoop::new(options, shape, loop_cycles(&trial), Some(trial.period_ns)))
}

/// The latency that `--cycles` gives the slowest operation on normal numbers.
fn pinned_latency(options: &Options) -> Option<u32> {
    let pinned = options.cycles.iter().flat_map(|cycles| &cycles.operations);
    pinned.map(|[usual, _worst]| usual.latency).max()
}
