//! Defines `Fixed`, a wire that is read as a fixed-point number, with the range it is proved to lie
//! in.
//!
//! The range decides how many bits the number has, and whether it is signed. Weights are given as
//! exponents, so a bit of weight w is worth 2^w.

use super::circuit::{Circuit, Wire};
use super::wire::negated_if;
use crate::ir::ones;
use crate::spec::{FixedPoint, Format, Span};
use itertools::Itertools;
use num_bigint::BigInt;
use quorad_tables::{Dyadic, Interval};
use std::ops::Range;

/// The number `bits * 2^lsb`, in two's complement if its range has negative values.
#[derive(Clone)]
pub struct Fixed<'g> {
    pub bits: Wire<'g>,
    pub lsb: i32,
    /// The range is proved for every operand that is not a zero, an infinity or a NaN.
    pub range: Interval,
}

impl<'g> Fixed<'g> {
    /// An unsigned number of which nothing more is known.
    pub fn unsigned(bits: Wire<'g>, lsb: i32) -> Self {
        let largest = Dyadic::new(ones(bits.width()), lsb);
        Self { bits, lsb, range: Interval::new(Dyadic::zero(), largest) }
    }

    /// One bit, as 0 or 1.
    pub fn flag(bit: Wire<'g>) -> Self {
        if bit.is_never() {
            Self::constant(bit.circuit, &Dyadic::zero())
        } else {
            Self::unsigned(bit, 0)
        }
    }

    pub fn constant(circuit: &'g Circuit, value: &Dyadic) -> Self {
        let (lsb, range) = (value.lsb().unwrap_or(0), Interval::point(value.clone()));
        Self { bits: circuit.constant(value.units(lsb), width_for(&range, lsb)), lsb, range }
    }

    pub fn integer(circuit: &'g Circuit, value: i32) -> Self {
        Self::constant(circuit, &Dyadic::new(value, 0))
    }

    /// The number that the low bits of `bits` encode in `format`.
    pub fn in_format(bits: Wire<'g>, format: FixedPoint) -> Self {
        let (lsb, format) = (-(format.fraction_bits as i32), Format::Fixed(format));
        let range = Span::new(format, None, None, true).values().expect("it has numbers");
        Self { bits: bits.resized(format.width()), lsb, range }
    }

    pub fn circuit(&self) -> &'g Circuit {
        self.bits.circuit
    }

    pub fn is_signed(&self) -> bool {
        self.range.lo.is_negative()
    }

    /// The weight just above the top bit.
    pub fn end(&self) -> i32 {
        self.lsb + self.bits.width() as i32
    }

    /// The same number, which the caller has proved to lie in `range`. It loses any top bits
    /// that it then does not need.
    pub fn assume_range(&self, range: &Interval) -> Self {
        let range = on_grid(&self.range.intersect(range), self.lsb);
        Self { bits: self.bits.resized(width_for(&range, self.lsb)), lsb: self.lsb, range }
    }

    /// The same number, extended to enough bits to hold any value in `range` too.
    pub fn widened(&self, range: &Interval) -> Self {
        self.recast(self.lsb, self.range.hull(range))
    }

    /// Its bits from weight `lsb` upwards, as a number that has just enough of them for `range`.
    fn recast(&self, lsb: i32, range: Interval) -> Self {
        Self { bits: self.field(lsb..lsb + width_for(&range, lsb) as i32), lsb, range }
    }

    /// The number times 2^k, on the same wires.
    pub fn scaled(&self, k: i32) -> Self {
        Self { bits: self.bits, lsb: self.lsb + k, range: self.range.scaled(k) }
    }

    /// The bits that are worth 2^w for each w in the range, extended as the number's sign demands.
    /// So `field(-4..0)` is the first four fraction bits.
    pub fn field(&self, Range { start: lsb, end }: Range<i32>) -> Wire<'g> {
        let reach = (end - self.lsb).max(0) as u32;
        let bits = if self.is_signed() { self.bits.sign_extended(reach) } else { self.bits };
        bits.window(lsb - self.lsb..end - self.lsb)
    }

    /// That [`Self::field`], as an unsigned number in which each bit keeps its weight.
    pub fn part(&self, weights: Range<i32>) -> Self {
        Self::unsigned(self.field(weights.clone()), weights.start)
    }

    /// The number as unsigned bits, and the constant that must be added to them. Inverting a sign
    /// bit adds its weight, which the constant takes off again. That saves extending the sign.
    pub(super) fn offset_binary(&self) -> (Wire<'g>, Dyadic) {
        if !self.is_signed() {
            return (self.bits, Dyadic::zero());
        }
        let low = self.bits.resized(self.bits.width() - 1);
        ((!self.bits.msb()).concat(low), -Dyadic::pow2(self.end() - 1))
    }

    /// The number rounded down to a multiple of 2^lsb.
    pub fn floor(&self, lsb: i32) -> Self {
        self.recast(lsb, Interval::new(self.range.lo.floor_to(lsb), self.range.hi.floor_to(lsb)))
    }

    /// `high` if `select` is set, else `low`.
    pub fn choose(select: Wire<'g>, high: &Self, low: &Self) -> Self {
        let (lsb, range) = (high.lsb.min(low.lsb), high.range.hull(&low.range));
        let end = lsb + width_for(&range, lsb) as i32;
        Self { bits: select.mux(high.field(lsb..end), low.field(lsb..end)), lsb, range }
    }

    /// The number if `condition` is set, else zero.
    pub fn gated_by(&self, condition: Wire<'g>) -> Self {
        match condition.constant() {
            Some(true) => self.clone(),
            _ => Self {
                bits: self.bits.gated_by(condition),
                lsb: self.lsb,
                range: self.range.hull(&Interval::zero()),
            },
        }
    }

    /// Puts `sign` above an unsigned number, and inverts its bits if that is set. The result is then
    /// its negation, less one last place.
    pub fn with_sign_bit(&self, sign: Wire<'g>) -> Self {
        let bits = sign.concat(self.bits.inverted_if(sign));
        Self { bits, lsb: self.lsb, range: self.range.hull(&self.inverted_range()) }
    }

    /// As [`Self::with_sign_bit`], but a constant `condition` leaves only the values that can occur.
    pub fn inverted_if(&self, condition: Wire<'g>) -> Self {
        let both = self.with_sign_bit(condition);
        match condition.constant() {
            Some(true) => both.assume_range(&self.inverted_range()),
            Some(false) => self.clone(),
            None => both,
        }
    }

    fn inverted_range(&self) -> Interval {
        -&self.range - Interval::point(Dyadic::pow2(self.lsb))
    }

    /// Inverts the bits of an unsigned integer, which subtracts it from the number that has all those
    /// bits set. Returns the difference, and that number.
    pub fn complement(&self) -> (Self, i32) {
        let all_ones = (1 << self.bits.width()) - 1;
        let range = Interval::integers(all_ones, all_ones) - &self.range;
        (Self::unsigned(!self.bits, 0).assume_range(&range), all_ones)
    }

    /// The number in two's complement, negated if `condition` is set.
    pub fn negated_if(&self, condition: Wire<'g>) -> Self {
        let wide = self.widened(&-&self.range);
        Self { bits: negated_if(wide.bits, condition), ..wide }
    }

    pub fn abs(&self) -> Self {
        if !self.is_signed() {
            return self.clone();
        }
        let least = (-&self.range.hi).max(Dyadic::zero());
        let magnitude = Self::unsigned(negated_if(self.bits, self.is_negative()), self.lsb);
        magnitude.assume_range(&Interval::new(least, self.range.magnitude()))
    }

    pub fn named(self, name: &str) -> Self {
        self.described(name, "")
    }

    pub fn described(self, name: &str, note: &str) -> Self {
        self.bits.described(name, note);
        self
    }

    pub fn is_negative(&self) -> Wire<'g> {
        if self.is_signed() { self.bits.msb() } else { self.circuit().flag(false) }
    }

    /// `self >= limit`, in a few gates and without a carry chain.
    pub fn at_least(&self, limit: i32) -> Wire<'g> {
        let limit = Dyadic::from(i64::from(limit)).ceil_to(self.lsb);
        if limit <= self.range.lo || limit > self.range.hi {
            return self.circuit().flag(limit <= self.range.lo);
        }
        let width = self.bits.width() - u32::from(self.is_signed());
        let limit_units = limit.units(self.lsb);
        let limit_bits = (0..width).map(|at| limit_units.bit(at.into()));
        // Compare from the lowest bit up, one run of equal bits of the limit at a time. `reached`
        // says that the bits so far are at least the limit's. A run of ones needs all its bits set
        // and `reached`. In a run of zeros, any set bit is enough.
        let (mut reached, mut low) = (self.circuit().flag(true), 0);
        for (length, is_ones) in limit_bits.dedup_with_count() {
            let run = self.bits.slice(low..low + length as u32);
            reached = if is_ones { run.all() & reached } else { run.any() | reached };
            low += run.width();
        }
        let positive = !self.is_negative();
        if limit.is_negative() { positive | reached } else { positive & reached }
    }
}

/// Shrinks `range` until its ends are multiples of 2^lsb. It must contain at least one.
pub(super) fn on_grid(range: &Interval, lsb: i32) -> Interval {
    Interval::between(range.lo.ceil_to(lsb), range.hi.floor_to(lsb))
}

/// The fewest bits, at least one, that hold every multiple of 2^lsb in `range`.
pub(super) fn width_for(range: &Interval, lsb: i32) -> u32 {
    let above = range.hi.units(lsb).max(BigInt::ZERO).bits() as u32;
    if !range.lo.is_negative() {
        return above.max(1);
    }
    let below: BigInt = -range.lo.units(lsb) - 1;
    1 + above.max(below.bits() as u32)
}
