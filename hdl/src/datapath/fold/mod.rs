//! Builds the datapath of an iterative unit: one loop of restoring division or root steps that
//! serves every operation and format. Integers and fixed point have one such loop, and floats
//! another. To *fold* a recurrence is to reuse the hardware of a few steps in every cycle.

mod floats;
mod format;
mod integers;

use super::integer::DirectPath;
use super::recurrence::{Loop, LoopRegisters, UsualAndWorst};
use super::shell::Shell;
use crate::build::Circuit;
use crate::spec::Options;
use crate::target::Device;

/// Builds a loop in which no operation finishes in fewer than `least_cycles`. Also returns the
/// cycles in the loop, for each format and within that for each function.
pub fn folded(
    options: &Options,
    bits_per_cycle: u32,
    least_cycles: u32,
) -> (Loop, Vec<UsualAndWorst>) {
    let (circuit, mut registers) =
        (Circuit::new(Device::for_options(options)), LoopRegisters::default());
    // The shell has the ports, and `packed` is the encoded result with its flags.
    let shell = Shell::new(&circuit, options, &options.formats);
    // The direct path works on the encodings themselves, which suits integers and fixed point.
    let build = if DirectPath::serves(options) { integers::build } else { floats::build };
    let (packed, mut finished, cycles) = build(&shell, bits_per_cycle, &mut registers);
    packed.output(options);
    if least_cycles > 0 {
        // One count serves every operation, so its condition is always true.
        finished = finished & registers.countdown("padding", &[(circuit.flag(true), least_cycles)]);
    }
    let finished = finished.named("finished").signal();
    let cycles = cycles.into_iter().map(|both| both.map(|count| count.max(least_cycles)));
    (registers.into_loop(circuit.finish(), finished), cycles.collect())
}
