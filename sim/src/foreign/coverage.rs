//! Lists what a check of a user's module does not exercise, so that a pass is not taken for more
//! than it is. Only what the module has, or what its options promise, is listed.

use super::timing::ModuleTiming;
use super::wiring::{SIDEBAND, Wiring};
use crate::verify::{Simulator, Tally};
use itertools::Itertools;
use quorad_hdl::{Interface, Options, Role};

/// Returns a few words on each thing that the check behind `tally` left out.
pub fn unexercised(
    options: &Options,
    wiring: &Wiring,
    timing: ModuleTiming,
    simulator: Simulator,
    tally: &Tally,
) -> Vec<String> {
    let mut gaps = Vec::new();
    let mut add = |applies: bool, words: &str| gaps.extend(applies.then(|| words.to_owned()));
    let is_stream = matches!(options.interface, Interface::Stream | Interface::Axis);
    add(timing.holds, "operations that overlap, and operands that change before the result");
    match wiring.has(Role::OutReady) {
        true => add(
            !timing.has_backpressure,
            "backpressure: with a fixed latency, out_ready stays high",
        ),
        false => add(is_stream, "backpressure: no port is out_ready"),
    }
    match wiring.has(Role::Flush) {
        true if !timing.has_flush => add(true, "flush: it stays low, as there is no clock"),
        true => add(tally.flushes == 0, "flush: it is tried only once operations get through"),
        false => add(is_stream, "flush: no port is flush"),
    }
    for ((input, output), is_promised) in
        SIDEBAND.into_iter().zip([options.tag_bits > 0, options.tlast])
    {
        match wiring.has(input) {
            true => add(!wiring.has(output), &format!("{input}: no port is {output}")),
            false => add(is_promised, &format!("{input}: no port has it")),
        }
    }
    match wiring.has(Role::Ce) {
        true => add(true, "ce: it stays high"),
        false => add(options.clock_enable, "ce: no port has it"),
    }
    add(timing.has_reset, "a reset with operations in flight");
    let mut ties = wiring.ties.iter().map(|(bits, _)| bits);
    add(!wiring.ties.is_empty(), &format!("other values of {}", ties.join(", ")));
    add(simulator == Simulator::Verilator, "unknown bits, which only --simulator icarus finds");
    gaps
}
