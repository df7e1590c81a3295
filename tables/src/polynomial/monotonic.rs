//! Makes a polynomial table monotonic, and proves that it is. Inside a segment, bounds on the
//! truncations show that no step goes the wrong way, or else every operand is tried. Between
//! segments, each constant coefficient `c0` is moved within the range that its error allows.

use itertools::Itertools;

use super::prover::SegmentFit;
use crate::layout::{Scheme, cut};
use crate::spec::FitWindow;

/// The most fraction bits of a sum or an offset in the bounds, so that their products fit 128 bits.
const BOUNDED_BITS: u32 = 60;

/// A table's results, negated if the kernel increases, so that monotonic means never rising. A
/// segment's *level* is its `c0` with the same sign.
pub struct Descent<'a> {
    scheme: &'a Scheme,
    /// It is 1 if the kernel decreases, and -1 if it increases.
    sign: i128,
    /// The exact results at the two ends of the domain.
    top: i128,
    bottom: i128,
}

impl<'a> Descent<'a> {
    pub fn new(window: &FitWindow, scheme: &'a Scheme) -> Self {
        let (least, greatest) = window.ends().into_inner();
        match window.request.kernel.is_decreasing() {
            true => Self { scheme, sign: 1, top: greatest, bottom: least },
            false => Self { scheme, sign: -1, top: -least, bottom: -greatest },
        }
    }

    /// The signed result for a signed `c0`: it never falls as `level` rises.
    fn signed_result(&self, fit: &SegmentFit, level: i128, offset: u128) -> i128 {
        let tail = self.scheme.tail(&fit.coefficients, offset);
        self.sign * self.scheme.last_sum().result(self.sign * level, tail)
    }

    fn first_result(&self, fit: &SegmentFit, level: i128) -> i128 {
        self.signed_result(fit, level, 0)
    }

    fn last_result(&self, fit: &SegmentFit, level: i128) -> i128 {
        self.signed_result(fit, level, fit.segment.last_offset(self.scheme.input_bits))
    }

    fn level(&self, fit: &SegmentFit) -> i128 {
        self.sign * fit.coefficients[0]
    }

    /// Returns the lowest and the highest level that keep the segment's error within its limits.
    fn levels(&self, fit: &SegmentFit) -> (i128, i128) {
        let (a, b) = (self.sign * fit.least, self.sign * fit.greatest);
        (a.min(b), a.max(b))
    }

    /// Returns the lowest level at which a segment ends no lower than `floor`. If there is none, it
    /// returns its highest level plus one.
    fn lowest_level(&self, fit: &SegmentFit, floor: i128) -> i128 {
        let (lo, hi) = self.levels(fit);
        first_where(lo, hi, |level| self.last_result(fit, level) >= floor)
    }

    /// The lowest first result that a segment can have if it must end no lower than `floor`, the
    /// lowest first result of the next segment. `None` if no level makes it monotonic.
    pub fn lowest_start(&self, fit: &SegmentFit, floor: Option<i128>) -> Option<i128> {
        let level = self.lowest_level(fit, floor.unwrap_or(self.bottom));
        let start = self.first_result(fit, level);
        let possible = level <= self.levels(fit).1 && start <= self.top;
        // The 0 means that only bounds are used, since trying operands would slow the search.
        (possible && self.holds_within(fit, 0)).then_some(start)
    }

    /// Moves each `c0` as little as it can so that no step between segments goes the wrong way, or
    /// returns `None` if that is impossible. A backward pass finds each segment's lowest workable
    /// level, and a forward pass then keeps each segment below its predecessor.
    pub fn arrange(&self, fits: &mut [SegmentFit]) -> Option<()> {
        let mut floor = self.bottom;
        let mut lowest = Vec::with_capacity(fits.len());
        for fit in fits.iter().rev() {
            let level = self.lowest_level(fit, floor);
            floor = self.first_result(fit, level);
            lowest.push(level);
        }
        let mut ceiling = self.top;
        for (fit, &lo) in fits.iter_mut().zip(lowest.iter().rev()) {
            let (least, greatest) = self.levels(fit);
            let starts_too_high = |level| self.first_result(fit, level) > ceiling;
            let hi = first_where(least, greatest, starts_too_high) - 1;
            if hi < lo {
                return None;
            }
            let level = self.level(fit).clamp(lo, hi);
            ceiling = self.last_result(fit, level);
            fit.coefficients[0] = self.sign * level;
        }
        Some(())
    }

    /// Whether every step between segments, and at both ends, goes the right way.
    pub fn holds_between(&self, fits: &[SegmentFit]) -> bool {
        let ends = |c| [self.first_result(c, self.level(c)), self.last_result(c, self.level(c))];
        let results = [self.top].into_iter().chain(fits.iter().flat_map(ends));
        results.chain([self.bottom]).tuple_windows().all(|(a, b)| a >= b)
    }

    /// Whether every step inside a segment goes the right way. Where the bounds leave that open,
    /// operands of up to `exhaustive_bits` are tried one by one. Neither way shows it of a lean
    /// scheme, whose exact results depend on the hardware.
    pub fn holds_within(&self, fit: &SegmentFit, exhaustive_bits: u32) -> bool {
        let last_offset = fit.segment.last_offset(self.scheme.input_bits);
        let result = |offset| self.signed_result(fit, self.level(fit), offset);
        if self.scheme.is_lean() {
            return false;
        }
        let mut steps = self.scheme.steps.iter();
        let is_wide = steps.any(|step| step.sum_bits.max(step.offset_bits) > BOUNDED_BITS);
        let is_bounded = match self.scheme.square_bits {
            _ if is_wide || self.scheme.is_signed() => false,
            Some(bits) => self.slope_outruns_square(fit, bits, last_offset),
            None => self.product_never_falls(fit, last_offset),
        };
        is_bounded
            || self.scheme.input_bits <= exhaustive_bits
                && (0..=last_offset).map(result).tuple_windows().all(|(a, b)| a >= b)
    }

    /// Whether a quadratic with a squarer is provably monotonic in this segment. The square changes
    /// only when `x` steps. At each step, `x * c1` must gain at least as much as `square * c2`
    /// takes away, with each truncation at its worst.
    fn slope_outruns_square(&self, fit: &SegmentFit, bits: u32, last_offset: u128) -> bool {
        let [first, second, last] = &self.scheme.steps[..] else { return true };
        let [c1, c2] = [1, 2].map(|j| fit.coefficients[j]);
        let least_gain = cut(c1, first.offset_bits + second.sum_bits, first.sum_bits);
        let square_step = 2 * self.scheme.offset(1, last_offset);
        let square_step = rounded_up(square_step, 2 * second.offset_bits, bits);
        let most_loss = rounded_up(square_step * c2, bits + last.sum_bits, first.sum_bits);
        !second.subtracts || second.offset_bits <= first.offset_bits && most_loss <= least_gain
    }

    /// Whether bounds show that the outer product `x * inner` of Horner's rule never falls in this
    /// segment.
    ///
    /// It gains `inner` when `x` steps, and loses at most `x` times the drop of `inner`, which
    /// happens only at such a step. Each inner product moves by at most its own inner sum, plus its
    /// offset times the movement of that sum.
    fn product_never_falls(&self, fit: &SegmentFit, last_offset: u128) -> bool {
        let (scheme, steps, inner) = (self.scheme, &self.scheme.steps, 1..self.scheme.degree());
        if !inner.clone().any(|j| steps[j].subtracts) {
            return true;
        }
        let sums = |j| scheme.sum_range(j, &fit.coefficients, last_offset);
        let drop = inner.clone().rev().fold(0, |movement, j| {
            let movement = sums(j + 1)[1] + scheme.offset(j, last_offset) * movement;
            rounded_up(movement, steps[j].offset_bits + steps[j + 1].sum_bits, steps[j].sum_bits)
        });
        (1..scheme.degree()).all(|j| steps[j].offset_bits <= steps[0].offset_bits)
            && scheme.offset(0, last_offset) * drop <= sums(1)[0]
    }
}

/// A number of `bits` fraction bits, rounded up to `kept`.
fn rounded_up(units: i128, bits: u32, kept: u32) -> i128 {
    -cut(-units, bits, kept)
}

/// The first of `lo..=hi` for which `test` holds, or `hi + 1`. Once true, it must stay true.
fn first_where(mut lo: i128, hi: i128, test: impl Fn(i128) -> bool) -> i128 {
    let mut end = hi + 1;
    while lo < end {
        let middle = lo + (end - lo) / 2;
        if test(middle) { end = middle } else { lo = middle + 1 }
    }
    lo
}
