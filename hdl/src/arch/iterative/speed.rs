//! Fits an iterative unit to the speed that was asked for.
//!
//! Under `--mhz` the clock is given. Under `--latency` the loop is *padded* with idle cycles to meet
//! that exactly. With neither, the loop sets the clock, or a little more time in each cycle saves a
//! stage before or after it.

use super::netlist::StagedLoop;
use crate::arch::Timed;
use crate::datapath::fold::LoopShape;
use crate::spec::{Need, Optimize, Options, Refusal, Speed};

/// Builds the units whose loop has this `shape`. There may be several, which differ in how many
/// stages lie before and after the loop. Refuses if the loop misses the clock or the latency.
pub fn iterative(options: &Options, shape: LoopShape) -> Result<Vec<Timed>, Refusal> {
    // Start with no padding, and let the loop choose its own period.
    let staged = StagedLoop::new(options, shape, 0, None);
    match options.speed {
        Speed::Latency(asked) => Ok(vec![padded(options, shape, &staged, asked)?.timed(options)]),
        Speed::Natural => {
            let cuts = std::iter::successors(Some(staged), StagedLoop::with_a_stage_less);
            // An FPGA's flip-flops come with its LUTs, so a stage less saves no area there.
            let may_pay = options.target.has_gates() || options.optimize == Optimize::Latency;
            let cuts = cuts.take(if may_pay { usize::MAX } else { 1 });
            Ok(cuts.map(|staged| staged.timed(options)).collect())
        }
        Speed::Mhz(asked) => match staged.timed(options) {
            timed if timed.period_ns <= 1000.0 / asked => Ok(vec![timed]),
            timed => Err(Refusal::Clock { asked, fastest: 1000.0 / timed.period_ns }),
        },
    }
}

/// Returns `staged` with idle cycles added to its loop, so that the whole unit takes the `asked`
/// latency.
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
    let pinned = options.cycles.iter().flat_map(|cycles| &cycles.operations);
    let latency = pinned.map(|[usual, _worst]| usual.latency).max().unwrap_or(asked).min(asked);
    // The padding's counter may slow the loop, and a longer cycle may save a stage outside it. So a
    // first padded loop only finds the period, and a second is padded to suit that.
    let loop_cycles = |earlier: &StagedLoop| latency.saturating_sub(earlier.overhead());
    let trial = StagedLoop::new(options, shape, loop_cycles(staged), None);
    Ok(StagedLoop::new(options, shape, loop_cycles(&trial), Some(trial.period_ns)))
}
