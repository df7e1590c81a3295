//! Gives the reference results of integer division, remainder and square root. It computes on signs
//! and magnitudes, so a quotient is truncated toward zero.
//!
//! The special cases follow RISC-V. A zero divisor gives a quotient of all ones and the dividend as
//! remainder. A signed overflow gives the dividend and a remainder of zero.

use super::{Expected, Reference};
use crate::Case;
use crate::number::{Grid, flag};
use quorad_hdl::Operation;

impl Reference {
    /// Returns the one value that is right for an integer operation's result, at position 0, or for
    /// its remainder.
    pub(super) fn integer(&self, case: &Case, position: usize) -> Expected<'_> {
        let [grid, divisor, ..] = &self.grids(case).operands;
        // For an integer format, `rank` returns the sign and the magnitude.
        let (a, b) = (grid.rank(case.operands[0]), divisor.rank(case.operands[1]));
        let (y, r, flags) = if case.op == Operation::SQRT { root(a) } else { divide(grid, a, b) };
        let (y, flags) =
            if case.op == Operation::REM { (r, flags & flag::DIVIDE_BY_ZERO) } else { (y, flags) };
        let (negative, rank) = grid.rank(if position == 0 { y } else { r });
        Expected::only(grid, negative, rank, flags & self.flag_mask)
    }
}

/// Returns the encodings of the quotient and the remainder, and the quotient's flags.
fn divide(
    grid: &Grid,
    (a_negative, a): (bool, u128),
    (b_negative, b): (bool, u128),
) -> (u128, u128, u8) {
    let dividend = grid.encode(a_negative, a);
    if b == 0 {
        return (grid.format.mask(), dividend, flag::DIVIDE_BY_ZERO);
    }
    let (negative, quotient, rest) = (a_negative != b_negative, a / b, a % b);
    if quotient > grid.largest(negative) {
        return (dividend, 0, flag::OVERFLOW);
    }
    (grid.encode(negative, quotient), grid.encode(a_negative, rest), inexact(rest))
}

/// Returns the root `y`, the remainder `a - y²`, and the root's flags.
fn root((negative, a): (bool, u128)) -> (u128, u128, u8) {
    if negative {
        return (0, 0, flag::INVALID);
    }
    let y = a.isqrt();
    (y, a - y * y, inexact(a - y * y))
}

fn inexact(remainder: u128) -> u8 {
    u8::from(remainder != 0) * flag::INEXACT
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Outcome;
    use crate::operands::Samples;
    use itertools::Itertools;
    use quorad_hdl::Options;

    /// Rust's wrapping division is the same as RISC-V's, except for a zero divisor.
    #[test]
    fn the_widest_signed_results_are_the_hosts() {
        let line = "--op div,rem,sqrt --format s128 --remainder --flags";
        let options = Options::from_command_line(line).unwrap();
        let (reference, mut seen) = (Reference::new(&options), 0);
        for case in Samples::new(&options, 1).take(20_000) {
            let (a, b) = (case.operands[0] as i128, case.operands[1] as i128);
            let (y, r, flags) = match case.op {
                Operation::SQRT if a < 0 => (0, 0, flag::INVALID),
                Operation::SQRT => {
                    (a.isqrt(), a - a.isqrt().pow(2), (a.isqrt().pow(2) != a).into())
                }
                Operation::DIV if b == 0 => (-1, a, flag::DIVIDE_BY_ZERO),
                Operation::DIV if a.checked_div(b).is_none() => (a, 0, flag::OVERFLOW),
                Operation::DIV => (a / b, a % b, (a % b != 0).into()),
                _ if b == 0 => (a, a, flag::DIVIDE_BY_ZERO),
                _ => (a.wrapping_rem(b), a.wrapping_rem(b), 0),
            };
            let outcome = Outcome::new(&[y as u128, r as u128], flags);
            assert_eq!(reference.outcomes(&case).collect_vec(), [outcome], "{case:x?}");
            seen |= flags;
        }
        assert_eq!(seen, 0x1f & !flag::UNDERFLOW);
    }
}
