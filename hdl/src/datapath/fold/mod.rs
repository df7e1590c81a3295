//! Builds the datapath of an iterative unit: one loop of division or root steps that serves every
//! operation and format. To *fold* a recurrence is to reuse the hardware of a few steps in every cycle.
//!
//! `restoring` has the loops of radix 2, and `srt` the loop of radix 4.

mod restoring;
mod srt;

pub use srt::can_detour;

use super::integer::DirectPath;
use super::recurrence::{Loop, LoopRegisters};
use super::shell::Shell;
use crate::build::Circuit;
use crate::spec::Options;
use crate::target::Device;
use itertools::Itertools;

/// What the planner chooses of a loop.
#[derive(Clone, Copy, Debug)]
pub struct LoopShape {
    pub radix: u32,
    pub bits_per_cycle: u32,
    /// Subnormal operands are normalized on a way of their own, which normal ones do not wait for.
    pub has_detour: bool,
}

/// Builds a loop in which no operation finishes in fewer than `least_cycles`.
pub fn folded(options: &Options, shape: LoopShape, least_cycles: u32) -> Loop {
    let (circuit, mut registers) =
        (Circuit::new(Device::for_options(options)), LoopRegisters::default());
    // The shell has the ports, and `packed` is the encoded result with its flags.
    let (shell, parts) = (Shell::new(&circuit, options, &options.formats), options.parts());
    let parts = parts.iter().map(|part| shell.of_part(part)).collect_vec();
    let LoopShape { radix, bits_per_cycle, has_detour } = shape;
    let (packed, mut finished, mut phases) = match radix {
        4 => srt::build(&shell, &parts, bits_per_cycle / 2, has_detour, &mut registers),
        // The direct path works on the encodings themselves, which suits integers and fixed point.
        _ if DirectPath::serves(options) => {
            restoring::integers::build(&shell, bits_per_cycle, &mut registers)
        }
        _ => restoring::floats::build(&shell, bits_per_cycle, &mut registers),
    };
    packed.output(options);
    if least_cycles > 0 {
        // One count serves every operation, so its condition is always true.
        finished = finished & registers.countdown("padding", &[(circuit.flag(true), least_cycles)]);
    }
    let finished = finished.named("finished").signal();
    phases.cycles.iter_mut().for_each(|cycles| *cycles = cycles.at_least(least_cycles));
    let detour = has_detour.then(|| srt::detour(options));
    registers.into_loop(circuit.finish(), finished, detour, phases)
}
