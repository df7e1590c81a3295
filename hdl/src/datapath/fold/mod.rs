//! Builds the datapath of an iterative unit: one loop of restoring division or root steps that
//! serves every operation and format. Integers and fixed point have one such loop, and floats
//! another.

mod floats;
mod format;
mod integers;

use super::integer::Direct;
use super::recurrence::{Loop, LoopRegisters};
use super::shell::Shell;
use crate::build::Circuit;
use crate::spec::Options;
use crate::target::Device;

/// Builds a loop in which no operation finishes in fewer than `least_cycles`. Also returns the
/// usual and the worst number of cycles in the loop, for each format and within that for each
/// function.
pub fn folded(options: &Options, bits_per_cycle: u32, least_cycles: u32) -> (Loop, Vec<[u32; 2]>) {
    let (circuit, mut registers) =
        (Circuit::new(Device::for_options(options)), LoopRegisters::default());
    let shell = Shell::new(&circuit, options, &options.formats);
    let build = if Direct::serves(options) { integers::build } else { floats::build };
    let (packed, mut finished, cycles) = build(&shell, bits_per_cycle, &mut registers);
    packed.output(options);
    if least_cycles > 0 {
        finished = finished & registers.countdown("padding", &[(circuit.flag(true), least_cycles)]);
    }
    let finished = finished.named("finished").signal();
    let cycles = cycles.into_iter().map(|both| both.map(|count| count.max(least_cycles)));
    (registers.into_loop(circuit.finish(), finished), cycles.collect())
}
