//! The kinds of operand that find faults.

use super::{Random, hard};
use crate::reference::{Grid, Real};
use num_bigint::BigUint;
use quorad_hdl::{Mode, Operation};

/// Draws the ranks of one operation's operands.
pub struct Sampler<'a> {
    pub random: &'a mut Random,
    pub op: Operation,
    pub operand: &'a Grid,
    pub result: &'a Grid,
}

/// The ranks at which a format changes its nature; there are always as many.
pub fn landmarks(grid: &Grid) -> [u128; 12] {
    let (largest, normal) = (grid.largest(false), grid.smallest_normal());
    let power = |scale| grid.round(Real::dyadic(1, scale), Mode::Rtz, false).rank;
    let (one, two) = (power(0), power(1));
    if grid.is_float() {
        let past = |count: u128| (largest + count).min((largest + 1) | (normal - 1));
        [
            0,
            one,
            past(1),
            grid.nan(),
            past(2),
            1,
            largest,
            normal,
            normal - 1,
            two,
            one - 1,
            past(normal),
        ]
    } else {
        [
            0,
            one,
            largest,
            largest + 1,
            1,
            2,
            3,
            two,
            power(2),
            one - 1,
            largest - 1,
            largest / 2 + 1,
        ]
    }
}

impl Sampler<'_> {
    pub fn ranks(&mut self) -> (u128, u128) {
        match self.random.up_to(15) {
            3..=4 | 8..=14 if self.op.is_instruction() => self.factors(),
            0..=2 => (self.uniform(self.operand), self.uniform(self.operand)),
            3..=4 => {
                let result = self.uniform(self.result);
                self.giving(self.result.scaled(result))
            }
            5..=7 => (self.patterned(self.operand), self.patterned(self.operand)),
            8..=10 => self.hard(),
            11 => self.exact(),
            12..=13 => {
                let threshold = self.threshold();
                self.giving(threshold)
            }
            14 => {
                let rank = self.patterned(self.result);
                let (integer, scale) = self.result.scaled(rank);
                let boundary = 2 * integer + self.random.bits(1);
                self.giving((boundary, scale - 1))
            }
            _ => {
                let pair =
                    (self.random.pick(&landmarks(self.operand)), self.patterned(self.operand));
                if self.op.is_binary() && self.random.one_in(2) { (pair.1, pair.0) } else { pair }
            }
        }
    }

    /// Any finite rank, with every binade as likely as another.
    fn uniform(&mut self, grid: &Grid) -> u128 {
        if grid.is_float() || self.random.one_in(2) {
            self.random.bits(128) % (grid.largest(false) + 1)
        } else {
            self.random.short(grid.precision()).min(grid.largest(false))
        }
    }

    /// A few random leading bits and then nearly all zeros or ones. These are the edges of a
    /// table's segments and, with no leading bits, the hard cases of 1/x and 1/sqrt(x).
    fn patterned(&mut self, grid: &Grid) -> u128 {
        let rank = match self.random.up_to(7) {
            0 => self.random.short(grid.fraction_bits + 1),
            _ => self.uniform(grid),
        };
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

    /// A result at which overflow, underflow or rounding to zero begins.
    fn threshold(&mut self) -> (u128, i32) {
        let (largest, normal) = (self.result.largest(false), self.result.smallest_normal());
        let subnormal = self.random.short(self.result.fraction_bits);
        let rank = self.random.pick(&[0, 1, subnormal, normal - 1, normal - 1, largest, largest]);
        let (integer, scale) = self.result.scaled(rank.min(largest));
        (4 * integer + u128::from(self.random.up_to(4)), scale - 2)
    }

    /// Operands whose result is as near to `integer · 2^scale` as the format allows, or next to it.
    fn giving(&mut self, (integer, scale): (u128, i32)) -> (u128, u128) {
        let (y, one) = (BigUint::from(integer.max(1)), BigUint::from(1u8));
        let alone = |real| (self.nearest(real), 0);
        let (a, b) = match self.op {
            Operation::DIV => {
                let ranks = [self.patterned(self.operand), self.uniform(self.operand)];
                let divisor = self.operand.scaled(self.random.pick(&ranks)).0.max(1);
                let product = Real::ratio(&(y * divisor), &one, scale, false);
                self.scaled_alike(product, Real::dyadic(divisor, 0))
            }
            Operation::SQRT => alone(Real::ratio(&y.pow(2), &one, 2 * scale, false)),
            Operation::RSQRT => alone(Real::ratio(&one, &y.pow(2), -2 * scale, false)),
            _ => alone(Real::ratio(&one, &y, -scale, false)),
        };
        let nudge = self.random.pick(&[0, 0, 0, 1, -1, 2, -2]);
        (a.saturating_add_signed(nudge).min(self.operand.largest(false)), b)
    }

    /// Operands whose result is a number of the format, or halfway between two subnormals.
    fn exact(&mut self) -> (u128, u128) {
        let bits = self.operand.precision();
        let length = self.random.up_to(bits);
        let y = self.random.short(if self.op == Operation::DIV { length } else { bits / 2 }) | 1;
        if self.op == Operation::DIV {
            let b = self.random.bits(bits - length) | 1;
            let scale = self.random.pick(&[0, self.result.min_scale, self.result.min_scale - 1]);
            return self.scaled_alike(Real::dyadic(y * b, scale), Real::dyadic(b, 0));
        }
        let odd = i32::from(self.op == Operation::RECIP && self.random.one_in(2));
        (self.anywhere(if self.op == Operation::SQRT { y * y } else { 1 }, odd), 0)
    }

    /// Operands whose result is next to a rounding boundary.
    fn hard(&mut self) -> (u128, u128) {
        let (mut bits, precision) = (self.operand.precision(), self.result.precision());
        if !self.operand.is_float() {
            bits = self.operand.largest(false).ilog2() + 1;
            bits -= self.random.pick(&[0, 1]) * self.random.up_to(bits - 1);
        }
        // Half of the last place of a subnormal or fixed-point result weighs 2^half.
        let half = self.result.min_scale - 1;
        match self.op {
            Operation::DIV => {
                let (places, scale) = if !self.result.is_float() {
                    (half.unsigned_abs(), 0)
                } else if self.random.one_in(4) {
                    let places = self.random.up_to(precision);
                    (places, places as i32 + half)
                } else {
                    (precision + self.random.up_to(1), self.random.between(-2, 2))
                };
                let (a, b) = hard::quotient(self.random, bits, places);
                self.scaled_alike(Real::dyadic(a, scale), Real::dyadic(b, 0))
            }
            Operation::SQRT => {
                let extra = self.random.up_to(1);
                let fixed_root_bits = (bits as i32 + self.operand.min_scale) / 2 - half;
                let both_fixed = !self.operand.is_float() && !self.result.is_float();
                let root_bits = if both_fixed { fixed_root_bits.max(2) as u32 } else { precision };
                let (a, scale) = hard::square(self.random, bits, root_bits + extra);
                (self.anywhere(a, scale), 0)
            }
            // 1/(1 + ε) and 1/sqrt(1 + ε) miss a boundary by about ε².
            _ => {
                let offset = self.random.short((bits / 2).min(8));
                let above = (1 << (bits - 1)) + offset;
                let a = self.random.pick(&[above, (1 << bits) - 1 - offset]);
                let scale = self.random.bits(1) as i32;
                (self.anywhere(a, scale), 0)
            }
        }
    }

    /// The operands of a Newton step, whose product cancels its constant, or overlaps it, or is at
    /// the edge of overflow. Short significands make ties.
    fn factors(&mut self) -> (u128, u128) {
        let bits = self.operand.precision();
        let [a, b] = [(); 2].map(|()| match self.random.up_to(2) {
            0 => self.random.short(bits) | 1,
            1 => self.random.full(bits),
            _ => {
                let rank = self.patterned(self.operand);
                self.operand.scaled(rank).0.max(1)
            }
        });
        let (constant, halving) = if self.op == Operation::FRECPS { (2, 0) } else { (3, 1) };
        let (largest, top) = self.operand.scaled(self.operand.largest(false));
        let cofactor = |product: u128, scale| Real::ratio(&product.into(), &a.into(), scale, false);
        let (b, nudge) = match self.random.up_to(7) {
            0..=2 => (cofactor(constant, 0), self.random.short(bits - 1)),
            3 => (cofactor(largest, top + halving), self.random.short(2)),
            _ => {
                let exponent = self.random.between(-(bits as i32) - 6, 2 * bits as i32 + 6);
                (Real::dyadic(b, exponent - (a * b).ilog2() as i32), 0)
            }
        };
        let a = Real::dyadic(a, 0);
        let ((a_low, a_high), (b_low, b_high)) = (self.room(a), self.room(b));
        let high = a_high.min(-b_low);
        let power = self.random.between(a_low.max(-b_high).min(high), high);
        let a = self.nearest(Real { exponent: a.exponent + power, ..a });
        let b = self.nearest(Real { exponent: b.exponent - power, ..b });
        let b = if self.random.one_in(2) { b + nudge } else { b.saturating_sub(nudge) };
        (a, b.min(self.operand.largest(false)))
    }

    fn nearest(&self, real: Real) -> u128 {
        self.operand.round(real, Mode::Rne, false).rank.min(self.operand.largest(false))
    }

    /// The least and greatest powers of two that keep a number's bits in the operands' range.
    fn room(&self, real: Real) -> (i32, i32) {
        let (top, top_scale) = self.operand.scaled(self.operand.largest(false));
        let last_bit = real.exponent - 127 + real.significand.trailing_zeros() as i32;
        let highest = top_scale + top.ilog2() as i32 - real.exponent;
        let normal = self.operand.min_scale + self.operand.fraction_bits as i32 - real.exponent;
        let lowest = self.operand.min_scale - last_bit;
        (lowest.min(normal).min(highest), highest)
    }

    /// `integer · 2^scale`, times a random power of four.
    fn anywhere(&mut self, integer: u128, scale: i32) -> u128 {
        let (low, high) = self.room(Real::dyadic(integer, scale));
        let (low, high) = ((low + 1) >> 1, high >> 1);
        let power = self.random.between(low.min(high), high);
        self.nearest(Real::dyadic(integer, scale + 2 * power))
    }

    /// Two numbers, times the same random power of two.
    fn scaled_alike(&mut self, a: Real, b: Real) -> (u128, u128) {
        let ((a_low, a_high), (b_low, b_high)) = (self.room(a), self.room(b));
        let high = a_high.min(b_high);
        let power = self.random.between(a_low.max(b_low).min(high), high);
        let place = |real: Real| self.nearest(Real { exponent: real.exponent + power, ..real });
        (place(a), place(b))
    }
}
