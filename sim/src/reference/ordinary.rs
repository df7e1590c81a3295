//! Provides a fast path for [`Reference::expect`] in the commonest case: a correctly rounded
//! quotient or root of narrow normal operands, whose result is normal and not close to a rounding
//! boundary. It computes in doubles and rounds the double's bits directly, which speeds up
//! exhaustive checks.
//!
//! A `Grid` describes a format, and a float's *rank* is its encoding without the sign.

use super::{Expected, Reference};
use crate::Case;
use crate::function::algebraic::in_doubles;
use crate::number::{ExactReal, Grid, Position, flag, is_clear};
use quorad_hdl::Operation;

/// Returns what must be added to the grid's biased exponent to give that of a double.
#[inline]
fn rebias(grid: &Grid) -> u64 {
    (1022 + grid.min_scale + grid.fraction_bits as i32) as u64
}

/// Whether a rank is that of a normal number below the largest, so that rounding up cannot
/// overflow.
#[inline]
fn is_normal(grid: &Grid, negative: bool, rank: u64) -> bool {
    rank >> grid.fraction_bits != 0 && rank < grid.largest(negative) as u64
}

/// Returns the sign and the magnitude of an encoding, if it is a normal number.
#[inline]
fn double(grid: &Grid, bits: u128) -> Option<(bool, f64)> {
    let (negative, rank) = grid.rank(bits);
    let encoding = ((rank as u64) << (52 - grid.fraction_bits)) + (rebias(grid) << 52);
    is_normal(grid, negative, rank as u64).then_some((negative, f64::from_bits(encoding)))
}

impl Reference {
    /// Returns the correctly rounded result, or `None` if the case needs the general path.
    #[inline(always)]
    pub(super) fn ordinary(&self, case: &Case) -> Option<Expected<'_>> {
        let (operands, grid) = (&self.grids(case).operands, &self.grids(case).results[0]);
        let Operation::Function(function) = case.op else { return None };
        let (a, b) =
            (double(&operands[0], case.operands[0])?, || double(&operands[1], case.operands[1]));
        let (negative, value) = in_doubles(function, a, b)?;
        let encoding = value.to_bits();
        let floor = encoding.checked_sub(rebias(grid) << 52)? >> (52 - grid.fraction_bits);
        if !is_normal(grid, negative, floor) || !is_clear(encoding, self.narrow_precision?) {
            return None;
        }
        // Shifting out the double's sign, its 11 exponent bits and the kept fraction bits leaves
        // the bits that rounding drops.
        let fraction = encoding << (12 + grid.fraction_bits);
        let position = Position { floor: floor.into(), fraction };
        let rank = position.round(case.mode, negative);
        let (flags, exact) = (flag::INEXACT & self.flag_mask, ExactReal::of_double(encoding, 0));
        Some(Expected {
            exact: Some((exact, position)),
            ..Expected::only(grid, negative, rank, flags)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::operands::Samples;
    use quorad_hdl::Options;

    #[test]
    fn the_short_way_agrees_with_the_general_one() {
        for formats in [
            "binary32",
            "e4m3fn",
            "e5m2fnuz",
            "half --out-format e8m0",
            "e8m39",
            "bf16 --out-format e3m9",
            "half --subnormals flush",
        ] {
            let unit = format!("--op div,sqrt,recip,rsqrt --rounding dynamic --format {formats}");
            let options = Options::from_command_line(&unit).unwrap();
            let (reference, mut count) = (Reference::new(&options), 0);
            assert!(reference.tries_ordinary);
            for case in Samples::new(&options, 1).take(20_000) {
                let Some(short) = reference.ordinary(&case) else { continue };
                assert_eq!(format!("{short:?}"), format!("{:?}", reference.general(&case, 0)));
                count += 1;
            }
            assert!(count > 1000, "{formats}: {count}");
        }
    }
}
