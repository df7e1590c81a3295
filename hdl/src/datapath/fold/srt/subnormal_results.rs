//! Shifts a subnormal result into place inside the loop, in one more cycle after its last step. Every
//! other result then passes no shifter on its way out.

use super::job::Stepped;
use crate::bound::has_value;
use crate::build::{Fixed, Wire, one_of, shift_right, shortfall};
use crate::datapath::real::Class;
use crate::datapath::recurrence::{LastDigits, LoopRegisters};
use crate::datapath::shell::{Denormalized, FinalRounding, RoundingSpec, RoundingSpecs};
use crate::spec::Format;
use itertools::Itertools;

/// Whether the loop shifts subnormal results. It does if there are any, and no rounding can carry one
/// up to 2. Otherwise the rounder has a shifter of its own.
pub fn shifts_in_loop(specs: &RoundingSpecs) -> bool {
    let suits = |spec: &RoundingSpec| {
        let Format::Float(float) = spec.result else { return false };
        spec.rounding == FinalRounding::Guarded
            && !spec.carries_where(|range| range.low < float.min_exponent())
    };
    specs.formats.iter().all(suits) && specs.formats.iter().any(RoundingSpec::shifts)
}

/// Adds that cycle to the loop. `exponent` has the core's bias, and `asked` selects one of the formats
/// of `specs`. Returns the digits with what the shift has lost, what the rounder must know of the shift,
/// and a wire that is set until it is done.
pub fn denormalize<'g>(
    stepped: &Stepped<'g>,
    last: LastDigits<'g>,
    (class, exponent): (Class<'g>, &Fixed<'g>),
    (specs, asked): (&RoundingSpecs, &[Wire<'g>]),
    registers: &mut LoopRegisters,
) -> (LastDigits<'g>, Denormalized<'g>, Wire<'g>) {
    let (circuit, never) = (exponent.circuit(), exponent.circuit().flag(false));
    let least_normal = specs.formats.iter().map(|spec| 1 - spec.bias() + specs.core.bias());
    let limits = asked.iter().copied().zip(least_normal).collect_vec();
    let is_below = one_of(limits.iter().map(|&(asked, limit)| (asked, !exponent.at_least(limit))));
    let is_tiny = (is_below & !class.is_special()).named("is_tiny");

    // The distance is worked out while the steps run. If there are none, that takes a cycle.
    let fraction = last.q.field(last.q.lsb..0);
    let far = one_of(limits.iter().map(|&(asked, limit)| (asked, shortfall(exponent, limit))));
    let bits = far.width().min((fraction.width() + 1).ilog2() + 1);
    let saturated = far.saturated(bits);
    let distance = registers.variable("distance", circuit.zeros(bits));
    let has_distance = registers.variable("has_distance", never);
    registers.update("distance", saturated, !has_distance);
    registers.update("has_distance", !never, !has_distance);

    let (was_shifted, lost) =
        (registers.variable("was_shifted", never), registers.variable("lost", never));
    let waits = (is_tiny & !was_shifted).named("awaits_shift");
    let shifts = (waits & has_distance & stepped.has_ended).named("shifts");
    let (shifted, loses) = shift_right((!never).concat(fraction), distance, "q");
    registers.update_also(
        "q",
        stepped.recurrence.q_with(shifted.resized(fraction.width())),
        shifts,
    );
    registers.update("was_shifted", !never, shifts);
    registers.update("lost", loses, shifts);
    let is_stale = has_distance & !distance.equals(saturated);
    registers
        .equal_while_stepping
        .push(has_value(circuit.concat(&[was_shifted, lost, is_stale]), 0));

    // If a set bit was lost, what is left is below the exact result.
    let last =
        LastDigits { is_above: last.is_above & !lost, has_rest: last.has_rest | lost, ..last };
    (last, Denormalized { is_normal: !was_shifted, next: never }, waits)
}
