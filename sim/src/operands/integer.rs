//! Draws test operands for integer division and square root. They cover the ends of the format,
//! every pair of bit lengths, and operands next to a multiple or a square, where the result
//! changes.

use crate::Case;
use crate::draw::{Random, in_turn};
use crate::number::Grid;
use quorad_hdl::{Format, Options};

/// Draws the operands of the case with this index, which is of this `kind`. The bits that the unit
/// ignores are left as zeros.
pub fn case(options: &Options, kind: Case, index: u64, random: &mut Random) -> Case {
    let (op, formats) = (kind.op, kind.formats(options));
    let formats = [formats[0], formats[1]];
    // Some indices go through the combinations of edge values in order, and the rest are random.
    let operands = if let Some(choose) = in_turn(index) {
        [0, 1].map(|at| choose(at, &landmarks(formats[at])))
    } else {
        let grids = formats.map(|format| Grid::new(format, false));
        // Negative operands of a root are made rare, because they test little.
        let odds = if op.is_binary() { 2 } else { 16 };
        let signs = formats.map(|format| format.is_signed() && random.one_in(odds));
        let largest = [0, 1].map(|at| grids[at].largest(signs[at]));
        let magnitudes = match op.is_binary() {
            true => dividend_and_divisor(random, largest, index / 8),
            false => [radicand(random, largest[0]), 0],
        };
        [0, 1].map(|at| grids[at].encode(signs[at], magnitudes[at]))
    };
    kind.with_operands(&operands)
}

/// The encodings of 0, ±1, ±2, 3, and of both ends of a signed format and their neighbours.
fn landmarks(format: Format) -> [u128; 9] {
    let ones = format.mask();
    let top = ones / 2 + 1;
    [0, 1, ones, top, top - 1, top + 1, ones - 1, 2, 3]
}

/// Draws two magnitudes. Successive values of `turn` go through every pair of lengths.
fn dividend_and_divisor(random: &mut Random, largest: [u128; 2], turn: u64) -> [u128; 2] {
    let [a, b] = largest.map(|largest| magnitude(random, largest));
    match random.up_to(7) {
        0..=1 => {
            let counts = largest.map(|largest| u64::from(length(largest)) + 1);
            let lengths = [turn % counts[0], turn / counts[0] % counts[1]];
            [0, 1].map(|at| of_length(random, lengths[at] as u32).min(largest[at]))
        }
        2..=3 => [a, b],
        // The quotient is about to change, or has just changed.
        _ => {
            let b = b.max(1);
            let multiple = magnitude(random, largest[0] / b) * b;
            let dividends = [multiple.saturating_sub(1), multiple, multiple.saturating_add(b - 1)];
            [random.pick(&dividends).min(largest[0]), b]
        }
    }
}

/// Draws any magnitude, or one that is at or next to a perfect square.
fn radicand(random: &mut Random, largest: u128) -> u128 {
    if random.one_in(2) {
        return magnitude(random, largest);
    }
    let y = magnitude(random, largest.isqrt());
    random.pick(&[(y * y).saturating_sub(1), y * y, y * y + 1, y * y + 2 * y]).min(largest)
}

/// Draws a number of at most `largest`. It may be as long as that, of any length, near a power of
/// two, or at the edge of a table's segment, where a few leading bits are followed by nearly all
/// zeros or all ones.
fn magnitude(random: &mut Random, largest: u128) -> u128 {
    let longest = length(largest);
    let bits = if random.one_in(4) { longest } else { random.up_to(longest) };
    let any = of_length(random, bits);
    let leading = match random.up_to(3) {
        0..=1 => return any.min(largest),
        2 => 1,
        _ => 1 + random.up_to(19),
    };
    let (tail, offset) = (bits.saturating_sub(leading), random.short(2));
    let edge = any >> tail << tail;
    let ends = [edge.saturating_add(offset), (edge | ((1 << tail) - 1)).saturating_sub(offset)];
    random.pick(&ends).min(largest)
}

fn length(value: u128) -> u32 {
    u128::BITS - value.leading_zeros()
}

fn of_length(random: &mut Random, length: u32) -> u128 {
    if length == 0 { 0 } else { random.full(length) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::operands::Samples;
    use itertools::Itertools;

    #[test]
    fn samples_have_every_pair_of_lengths_and_both_sides_of_a_multiple() {
        let options = Options::from_command_line("--op div --format u32").unwrap();
        let cases = Samples::new(&options, 1).take(50_000);
        assert_eq!(
            cases.iter().map(|c| [c.operands[0], c.operands[1]].map(length)).unique().count(),
            33 * 33
        );
        let wide =
            cases.iter().filter(|c| c.operands[1] > 1000 && c.operands[0] / c.operands[1] > 1000);
        assert!(wide.clone().filter(|c| c.operands[0] % c.operands[1] == 0).count() > 200);
        assert!(wide.filter(|c| c.operands[0] % c.operands[1] == c.operands[1] - 1).count() > 200);
    }
}
