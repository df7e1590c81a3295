//! Bounds a table's error by running every operand through the integer datapath. The results are
//! compared with the function in doubles, and [`MARGIN`] is added to every bound.
//!
//! A result is `floor(constant + tail)`. The *constant* is a segment's `c0` or initial value, and
//! the *tail* is the sum of the other terms. The *window* is the interval of allowed errors.

use crate::exact::{Dyadic, Interval, lsb_weight, pow2};
use crate::kernel::Kernel;
use crate::layout::{LastSum, Partition};
use crate::spec::{ErrorBounds, FitWindow};

/// The most fraction bits of a tail here, so that it fits 64 bits.
pub const MAX_TAIL_BITS: u32 = 60;

/// For a finer result, [`MARGIN`] would be a noticeable part of an ulp.
const MAX_OUTPUT_BITS: u32 = 36;

/// Covers the kernel's error of `2^-50` in doubles, and two more roundings.
const MARGIN: f64 = 1.0 / (1u64 << 49) as f64;

/// The fraction bits of an operand that a double holds exactly, with bits to spare.
const MAX_EXACT_INPUT_BITS: u32 = 50;

/// Whether doubles are accurate enough to judge a kernel's results of `output_bits` fraction bits.
pub fn can_judge(kernel: Kernel, output_bits: u32) -> bool {
    output_bits <= MAX_OUTPUT_BITS && kernel.is_accurate_in_doubles()
}

/// The least, best and greatest constant that keep the error in the window, for all these pairs of
/// a tail and an exact result. The best centres the error.
pub fn feasible_constants(
    sum: LastSum,
    window: &FitWindow,
    operands: impl Iterator<Item = (i64, f64)>,
) -> Option<[i128; 3]> {
    let (scale, unit) = (pow2(sum.output_bits as i32), lsb_weight(sum.tail_bits));
    let (mut least, mut greatest) = (0, i128::MAX);
    let mut ideals = Extremes::NONE;
    for (tail, exact) in operands {
        let (lo, hi) = window.limits(exact, exact);
        // Aim well inside the margin that `errors` adds, so that its bound stays in the window.
        let (lo, hi) = (exact + lo + 4.0 * MARGIN, exact + hi - 4.0 * MARGIN);
        // Casts round toward zero, and results are positive.
        let [lo_units, hi_units] = [lo, hi].map(|end| i128::from((end * scale) as i64));
        let (low, high) = sum.constants(tail.into(), lo_units + 1, hi_units);
        (least, greatest) = (least.max(low), greatest.min(high));
        if least > greatest {
            return None;
        }
        ideals.add((lo + hi) / 2.0 - tail as f64 * unit);
    }
    // The best constant is midway between the operands' ideals, plus the mean loss of the
    // truncation.
    let ideal = (ideals.lo + ideals.hi + lsb_weight(sum.output_bits) - unit) / 2.0;
    let best = (ideal * pow2(sum.constant_bits as i32)).round() as i128;
    Some([least, best.clamp(least, greatest), greatest])
}

/// Encloses the errors of all these pairs of a tail and an exact result.
pub fn errors(
    sum: LastSum,
    constant: i128,
    operands: impl Iterator<Item = (i64, f64)>,
) -> ErrorBounds {
    let (mut absolute, mut relative) = (Extremes::NONE, Extremes::NONE);
    for (tail, exact) in operands {
        let result = sum.result(constant, tail.into()) as i64;
        let error = result as f64 * lsb_weight(sum.output_bits) - exact;
        absolute.add(error);
        relative.add(error / exact);
    }
    ErrorBounds { absolute: absolute.enclosure(), relative: relative.enclosure() }
}

/// Returns the tail and the exact result at both ends of each cell of a multipartite table's
/// `entry`. A *cell* is the operands that share all the bits read. It has one result and the
/// function is monotonic, so the absolute and the relative error both peak at its ends.
pub fn cell_ends(
    partition: &Partition,
    entry: usize,
    word: impl Fn(usize, usize) -> i64,
) -> impl Iterator<Item = (i64, f64)> {
    let Partition { input_bits, index_bits, .. } = *partition;
    let (used, falls) = (partition.used_bits(), partition.kernel.is_decreasing());
    // The offset of a cell's last operand, rounded up if that is too long for a double.
    let last = lsb_weight(used)
        - if input_bits <= MAX_EXACT_INPUT_BITS { lsb_weight(input_bits) } else { 0.0 };
    let cells = entry << (used - index_bits)..(entry + 1) << (used - index_bits);
    cells.flat_map(move |cell| {
        let (tail, (binade, start)) =
            (partition.tail(cell, falls, &word), partition.operand(cell, used));
        let ends = [start, start + last].into_iter().take(if last == 0.0 { 1 } else { 2 });
        ends.map(move |t| (tail, binade.estimate(0, t)))
    })
}

/// The least and greatest of some floats.
pub struct Extremes {
    pub lo: f64,
    pub hi: f64,
}

impl Extremes {
    pub const NONE: Self = Self { lo: f64::INFINITY, hi: f64::NEG_INFINITY };

    pub fn add(&mut self, value: f64) {
        (self.lo, self.hi) = (self.lo.min(value), self.hi.max(value));
    }

    /// Returns the interval between them, widened by [`MARGIN`].
    pub fn enclosure(self) -> Interval {
        let exact = Dyadic::from_f64;
        Interval::new(exact(self.lo), exact(self.hi)).widened(&exact(MARGIN))
    }
}
