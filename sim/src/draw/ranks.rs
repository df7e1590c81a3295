//! Draws numbers of a format for tests, and finds the format's number nearest to a given value.
//!
//! Numbers are handled as ranks. A *rank* is a magnitude's index among the format's magnitudes,
//! counted from zero, and a `Grid` converts between ranks, values and encodings.

use super::Random;
use crate::number::{ExactReal, Grid};
use quorad_hdl::Mode;

/// A random stream, and the formats of one operation.
pub struct Draw<'a> {
    pub random: &'a mut Random,
    pub operand: &'a Grid,
    /// The second operand's format.
    pub divisor: &'a Grid,
    pub result: &'a Grid,
}

/// Returns a format's twelve *landmarks*, which are the ranks of its edge values. They include
/// zero, one, the largest number, and a float's infinity, NaNs and ends of the subnormals.
pub fn landmarks(grid: &Grid) -> [u128; 12] {
    let (max, normal) = (grid.largest(false), grid.smallest_normal());
    let power = |scale| grid.round(ExactReal::dyadic(1, scale), Mode::Rtz, false).rank;
    let (one, two) = (power(0), power(1));
    if grid.is_float() {
        // This gives the rank `count` above the largest finite one, but no more than the last rank.
        let past = |count: u128| (max + count).min((max + 1) | (normal - 1));
        let (infinity, quiet_nan, first_nan, last_nan) =
            (past(1), grid.nan_rank(), past(2), past(normal));
        [0, one, infinity, quiet_nan, first_nan, 1, max, normal, normal - 1, two, one - 1, last_nan]
    } else {
        [0, one, max, max + 1, 1, 2, 3, two, power(2), one - 1, max - 1, max / 2 + 1]
    }
}

/// Returns `Some` if the sample with this index should consist of landmarks. Every eighth of the
/// first 65,536 samples does, and these go through all combinations, starting with equal operands.
/// The returned function takes an operand's position and its landmarks, and picks one.
pub fn in_turn(index: u64) -> Option<impl Fn(usize, &[u128]) -> u128> {
    let turn = index as usize / 8;
    (index.is_multiple_of(8) && index < 1 << 16).then_some(move |position, marks: &[u128]| {
        let ahead = if position == 0 { 0 } else { turn / marks.len().pow(position as u32) };
        marks[(turn + ahead) % marks.len()]
    })
}

impl Draw<'_> {
    /// Returns the same stream, with the divisor's format in place of the operand's.
    pub fn of_divisor(&mut self) -> Draw<'_> {
        Draw { random: self.random, operand: self.divisor, ..*self }
    }

    /// Draws any finite rank, with every binade as likely as another.
    pub fn uniform(&mut self, grid: &Grid) -> u128 {
        if grid.is_float() || self.random.one_in(2) {
            self.random.bits(128) % (grid.largest(false) + 1)
        } else {
            self.random.short(grid.precision()).min(grid.largest(false))
        }
    }

    /// Draws a rank with a few random leading bits and then nearly all zeros or all ones. Such
    /// numbers lie at the edges of a lookup table's segments. With no leading bits they lie next to
    /// a power of two, which is hard for 1/x and 1/sqrt(x).
    pub fn patterned(&mut self, grid: &Grid) -> u128 {
        let rank = match self.random.up_to(7) {
            0 => self.random.short(grid.fraction_bits + 1),
            _ => self.uniform(grid),
        };
        // Up to 20 leading bits are kept, and the `tail` of bits after them is replaced.
        let fraction_bits = grid.scaled(rank).0.checked_ilog2().unwrap_or(0);
        let leading =
            if self.random.one_in(3) { 0 } else { self.random.up_to(fraction_bits.min(20)) };
        let tail = fraction_bits - leading;
        let reach = if self.random.one_in(2) { tail.min(2) } else { tail };
        let (edge, offset) = (rank >> tail << tail, self.random.short(reach));
        let rank =
            if self.random.one_in(2) { edge + offset } else { edge + (1 << tail) - 1 - offset };
        rank.min(grid.largest(false))
    }

    /// Draws a result at which overflow, underflow or rounding to zero begins, as
    /// `integer · 2^scale`.
    pub fn threshold(&mut self) -> (u128, i32) {
        let (largest, normal) = (self.result.largest(false), self.result.smallest_normal());
        let subnormal = self.random.short(self.result.fraction_bits);
        let rank = self.random.pick(&[0, 1, subnormal, normal - 1, normal - 1, largest, largest]);
        let (integer, scale) = self.result.scaled(rank.min(largest));
        // Up to one ulp is added, in quarters, to cover the rounding boundaries above that number.
        (4 * integer + u128::from(self.random.up_to(4)), scale - 2)
    }

    /// Draws a length for the operand's significand. A float's has its full length, and a
    /// fixed-point number's may be shorter.
    pub fn significand_bits(&mut self) -> u32 {
        if self.operand.is_float() {
            return self.operand.precision();
        }
        let bits = self.operand.largest(false).ilog2() + 1;
        bits - self.random.pick(&[0, 1]) * self.random.up_to(bits - 1)
    }

    /// Returns the operand's finite rank that is nearest to a number.
    pub fn nearest(&self, number: ExactReal) -> u128 {
        self.operand.round(number, Mode::Rne, false).rank.min(self.operand.largest(false))
    }

    /// Returns the operand's finite rank that is nearest to a double, which must be normal or zero.
    pub fn nearest_to(&self, x: f64) -> u128 {
        if x == 0.0 { 0 } else { self.nearest(ExactReal::of_double(x.to_bits(), 0)) }
    }

    /// Returns the least and the greatest k for which `number · 2^k` fits the operand's format: it
    /// does not overflow, and it loses no bits by being subnormal.
    pub fn room(&self, number: ExactReal) -> (i32, i32) {
        let (top, top_scale) = self.operand.scaled(self.operand.largest(false));
        let last_bit = number.exponent - 127 + number.significand.trailing_zeros() as i32;
        let highest = top_scale + top.ilog2() as i32 - number.exponent;
        // From k = `normal` up the number is normal, and from k = `lowest` up its last bit is kept.
        let normal = self.operand.min_scale + self.operand.fraction_bits as i32 - number.exponent;
        let lowest = self.operand.min_scale - last_bit;
        (lowest.min(normal).min(highest), highest)
    }

    /// Draws the rank of `integer · 2^scale` times a random power of four.
    pub fn anywhere(&mut self, integer: u128, scale: i32) -> u128 {
        let (low, high) = self.room(ExactReal::dyadic(integer, scale));
        let (low, high) = ((low + 1) >> 1, high >> 1);
        let power = self.random.between(low.min(high), high);
        self.nearest(ExactReal::dyadic(integer, scale + 2 * power))
    }

    /// Draws the ranks of a dividend and a divisor, both times the same random power of two.
    pub fn scaled_alike(&mut self, a: ExactReal, b: ExactReal) -> (u128, u128) {
        let ((a_low, a_high), (b_low, b_high)) = (self.room(a), self.of_divisor().room(b));
        let high = a_high.min(b_high);
        let power = self.random.between(a_low.max(b_low).min(high), high);
        let scaled = |number: ExactReal| ExactReal { exponent: number.exponent + power, ..number };
        (self.nearest(scaled(a)), self.of_divisor().nearest(scaled(b)))
    }
}
