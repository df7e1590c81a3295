//! Builds the loop of an iterative unit that divides floats or takes their roots. The register x
//! holds the divisor or the radicand, and w the remainder. To be small, the loop has no shifter and
//! does not compare its operands. It moves its registers by one bit a cycle instead, in three
//! phases:
//!
//! 1. It waits while x moves left: a subnormal divisor until it is normal, and a radicand once if
//!    its exponent is odd.
//! 2. It takes restoring steps until the result's leading one arrives. So a dividend that is
//!    subnormal, or only smaller than the divisor, just takes more steps.
//! 3. The digits move right while there are too many, or the result is below the normal range.
//!
//! Throughout, the exponent register holds the exponent of the place in `digits` where the leading
//! one belongs.

use super::format::{LoopFormat, Start};
use crate::bound::{Induction, has_value};
use crate::build::{Wire, last_selected, one_of};
use crate::datapath::recurrence::{CYCLES_LEFT, LoopRegisters, OperandPlaces, Phases, Restoring};
use crate::datapath::rounding_specs;
use crate::datapath::shell::{Packed, Shell};
use crate::spec::Function;
use itertools::{Itertools, iproduct};
use quorad_tables::Interval;

/// Builds the loop. Returns the results, a wire that is set once they are finished, and its phases.
pub fn build<'g>(
    shell: &Shell<'g>,
    bits_per_cycle: u32,
    registers: &mut LoopRegisters,
) -> (Packed<'g>, Wire<'g>, Phases) {
    let (circuit, options, asks) = (shell.circuit, shell.options, |function| shell.asks(function));
    let (never, specs) = (circuit.flag(false), rounding_specs(options, &options.formats).formats);
    let formats = specs.iter().map(|spec| LoopFormat { spec, bits_per_cycle }).collect_vec();
    let operands = specs.iter().flat_map(|spec| [spec.format, spec.divisor]);
    let precision = 1 + operands.map(|format| format.normalized_fraction_bits()).fold(0, u32::max);
    // The last cycle may find up to `bits_per_cycle - 1` digits too many.
    let digit_bits = formats.iter().map(LoopFormat::length).fold(0, u32::max) + bits_per_cycle - 1;
    let root_bits = if asks(Function::Sqrt).is_never() { 0 } else { digit_bits };

    // Select what the registers load, in the format that is asked for. x comes from the second port
    // for a division, and otherwise from the first.
    let a_port = shell.operands[0];
    let divisor_or_a = |&b: &Wire<'g>| asks(Function::Div).mux(b, a_port.resized(b.width()));
    let x_port = shell.operands.get(1).map_or(a_port, divisor_or_a).named("x_port");
    let is_root_or_recip = [Function::Sqrt, Function::Recip].map(asks);
    let starts = shell.formats.iter().zip(&formats).map(|(&asked, format)| {
        let start = || format.start(a_port, x_port, is_root_or_recip, precision);
        (asked, shell.in_format(format.spec.format, start))
    });
    let first = last_selected(starts, |asked, high, low| Start::choose(asked, &high, &low))
        .expect("a unit has a format");

    // Make the registers.
    let first_w = first.dividend.resized(precision.max(root_bits) + 1);
    let start = [circuit.zeros(digit_bits), first_w, first.x.resized(precision + 1)];
    let w = registers.variable("remainder", start[1]);
    let x = registers.variable("x", start[2]);
    let digits = registers.variable("digits", start[0]);
    // Its top bit is the last one that has left the digits on the right. Its low bit says whether
    // any earlier one was set.
    let shifted_out = registers.variable("shifted_out", circuit.zeros(2));
    let odd = registers.variable("odd", first.odd);
    // A special result has no leading one to wait for, so it starts as if one had been found.
    let had_leading_one =
        registers.variable("was_found", first.class.is_special_as("enters_special"));
    // Widen the exponent for all that the loop can add to it or subtract from it.
    let zeros = formats.iter().flat_map(LoopFormat::leading_zeros).fold(0, u32::max) as i32;
    let range = &first.exponent.range + Interval::integers(-(digit_bits as i32) - zeros - 1, zeros);
    let mut exponent = first.exponent.widened(&range.hull(&Interval::one()));
    exponent.bits = registers.variable("exponent", exponent.bits);
    let is_root = registers.hold("is_root", asks(Function::Sqrt));
    let asked = registers.hold("format", shell.format_bits());

    // Find which of the three phases this cycle is in.
    let by_format = |test: &dyn Fn(&LoopFormat<'_>) -> Wire<'g>| {
        one_of((0..).zip(&formats).map(|(at, format)| (asked.bit(at), test(format))))
    };
    // Whether there are at least `extra` more significant digits than the format needs.
    let has_digits = |format: &LoopFormat<'_>, extra: u32| {
        digits.slice(format.length() + extra - 1..format.length() + bits_per_cycle - 1).any()
    };
    let has_leading_one = had_leading_one | by_format(&|format| has_digits(format, 0));
    has_leading_one.described("found", "the leading one has arrived");
    let has_subnormals = formats.iter().any(|format| format.leading_zeros()[1] > 0);
    let is_subnormal = !x.bit(precision - 1) & circuit.flag(has_subnormals) & !is_root;
    let waits = (is_subnormal | odd & is_root).described("waits", "x must move left first");
    let runs = (!has_leading_one & !waits).named("runs");
    let is_tiny = (!exponent.at_least(1) & digits.any()).named("is_tiny");
    let must_move = by_format(&|format| {
        has_digits(format, 1) | is_tiny & circuit.flag(format.denormalized().is_some())
    });
    let moves_right = (has_leading_one & must_move).named("moves_right");

    // The recurrence runs in the second phase. x also moves in the first, and the digits move in
    // the third.
    let restoring = Restoring { start, is_root, places: OperandPlaces::FloatLoop };
    let [more_digits, ..] = registers.advance(&restoring, [digits, w, x], bits_per_cycle, runs);
    let [down, up] = [-i64::from(bits_per_cycle), 1]
        .map(|change| circuit.constant(change, exponent.bits.width()));
    let change = runs.mux(down, up);
    let next_x = (is_root & !odd).mux(x.moved_left(2 * bits_per_cycle), x.moved_left(1));
    registers.update("x", next_x, !has_leading_one & (is_root | waits));
    let next_digits = has_leading_one.mux(digits.window(1..1 + digit_bits as i32), more_digits);
    registers.update("digits", next_digits, runs | moves_right);
    registers.update("shifted_out", digits.bit(0).concat(shifted_out.any()), moves_right);
    registers.update("odd", never, !never);
    registers.update("was_found", has_leading_one, !never);
    let next_exponent = exponent.bits + change;
    let exponent_changes = runs | moves_right | !has_leading_one & is_subnormal;
    registers.update("exponent", next_exponent, exponent_changes);

    // A counter holds every operation until its usual number of cycles has passed, so normal
    // numbers always take equally long.
    let kinds = iproduct!(shell.formats.iter().zip(&formats), options.functions().collect_vec());
    let (selects, cycles): (Vec<_>, Vec<_>) = kinds
        .map(|((&asked, format), function)| (asked & asks(function), format.cycles(function)))
        .unzip();
    let usual = selects.into_iter().zip(cycles.iter().map(|cycles| cycles.usual)).collect_vec();
    let is_due = registers.countdown(CYCLES_LEFT, &usual);

    // Round and pack the finished registers in each format.
    //
    // A short root leaves some of its radicand unread, and is inexact if any of that is set.
    let bits_read = formats.iter().map(|format| 2 * format.length()).fold(x.width(), u32::min);
    let has_unread_bits = x.top(x.width() - bits_read).any() & is_root;
    let class = first.class.map(|name, wire| registers.hold(name, wire));
    let sticky = circuit.concat(&[w, has_unread_bits, shifted_out.bit(0)]).any().named("sticky");
    let mode = shell.mode.map(|mode| registers.hold("mode", mode));
    let packed = (0..).zip(&formats).map(|(at, format)| {
        let end = || format.end(class, &exponent, digits.concat(shifted_out.msb()), sticky, mode);
        (asked.bit(at), shell.in_format(format.spec.format, end))
    });
    let packed = Packed::one_of(&packed.collect_vec());
    let finished = is_due & has_leading_one & !moves_right;

    // Describe the phases to a prover. While the steps run, nothing has been shifted out.
    registers.record_step(&restoring, [digits, w, x]);
    let was_not_found = had_leading_one & !by_format(&|format| has_digits(format, 0));
    let at_rest = has_value(circuit.concat(&[shifted_out, was_not_found]), 0);
    let inductions =
        iproduct!(&formats, options.functions().collect_vec()).map(|(format, function)| {
            let state = ([digits, w, x], &exponent, &at_rest);
            Induction {
                bypass: first.class.signal(),
                ..format.induction(options.core_of(function), state)
            }
        });
    let [waits, runs] = [waits & !has_leading_one, runs].map(|phase| phase.signal()[0]);
    let phases = Phases {
        waits,
        runs,
        most_waits: zeros.max(1) as u32,
        steps_per_cycle: bits_per_cycle,
        most_moves: digit_bits + 1,
        cycles,
        inductions: inductions.collect(),
    };
    (packed, finished, phases)
}
