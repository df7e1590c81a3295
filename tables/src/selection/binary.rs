//! Derives the table that chooses a digit from a residual in plain binary, for quotients and square
//! roots alike.
//!
//! Let ρ be 2/3, y the shifted residual, d the divisor or the root so far, and u the weight of a
//! root's next digit (0 for a quotient). The digit k is allowed if and only if
//!
//! ```text
//! (k - ρ) d + (k - ρ)² u / 2  ≤  y  ≤  (k + ρ) d + (k + ρ)² u / 2.
//! ```
//!
//! The leading bits of d name a column of the table, and those of |y| are called the estimate.

use crate::exact::{Dyadic, Interval};

/// For each column of d, the least |y| that gives a digit of magnitude 1, and of 2.
#[derive(Clone, Debug)]
pub struct DigitSelection {
    /// How many fraction bits of d name its column. A root of exactly 2 is in the last column.
    pub column_bits: u32,
    /// How many fraction bits the estimate has.
    pub estimate_bits: u32,
    /// The two thresholds of each column, in units of the estimate's last bit.
    pub thresholds: Vec<[u32; 2]>,
}

impl DigitSelection {
    /// The first approximation of a square root has this many fraction bits. It is looked up from
    /// `ROOT_BITS + 1` fraction bits of the radicand.
    pub const ROOT_BITS: u32 = 3;
    /// |y| is at most a little more than 8 d / 3, so it is below 8.
    const INTEGER_BITS: u32 = 3;

    /// Finds the table that reads the fewest bits. Each threshold is the number with the most
    /// trailing zeros that [`Self::separates`] accepts, so the table is proved as it is found.
    pub fn derive() -> Self {
        let sizes = (0..).flat_map(|total| (0..=total).map(move |bits| (bits, total - bits)));
        let mut tables = sizes.filter_map(|(column_bits, estimate_bits)| {
            let mut table = Self { column_bits, estimate_bits, thresholds: Vec::new() };
            for column in 0..1 << column_bits {
                let roundest = |k| {
                    let all = 1..1u32 << table.estimate_width();
                    let valid = all.filter(|&threshold| table.separates(column, k, threshold));
                    valid.max_by_key(|threshold| threshold.trailing_zeros())
                };
                table.thresholds.push([roundest(1)?, roundest(2)?]);
            }
            Some(table)
        });
        tables.next().expect("the digits overlap, so some table is fine enough")
    }

    /// How many bits of |y| are read.
    pub fn estimate_width(&self) -> u32 {
        Self::INTEGER_BITS + self.estimate_bits
    }

    /// Whether, for every d of a column, the digit ±k is allowed from `threshold` up and ±(k - 1)
    /// from there down. The test is in exact arithmetic.
    pub fn separates(&self, column: u32, k: u32, threshold: u32) -> bool {
        let edge = |column: u32| Dyadic::one() + Dyadic::new(column, -(self.column_bits as i32));
        let u = Dyadic::pow2(-(Self::ROOT_BITS as i32) - 2);
        // The term in u is dropped from the lower bound where the root so far stays a whole ulp
        // (4 u) below its column's end, since that more than makes up for it. The root can reach
        // the end only if it is exactly 2, or if the columns are finer than its ulp.
        let reaches_end = column + 1 == 1 << self.column_bits || self.column_bits > Self::ROOT_BITS;
        let u_above = if reaches_end { u.clone() } else { Dyadic::zero() };
        // The threshold must be at least digit k's lower bound and at most digit k - 1's upper
        // bound. `low` is 3 (k - ρ) and `high` is 3 (k - 1 + ρ). Everything is multiplied by 18 to
        // clear the thirds.
        let [low, high] = [3 * k - 2, 3 * k - 1].map(|thirds| Dyadic::new(thirds, 0));
        let six = Dyadic::new(6, 0);
        let least = &six * &low * edge(column + 1) + &low * &low * u_above;
        let most = six * &high * edge(column) - &high * &high * u;
        let threshold = Dyadic::new(18 * threshold, -(self.estimate_bits as i32));
        least <= threshold && threshold <= most
    }

    /// The table of a root's first values, in units of their last place. It is indexed by the
    /// leading bits of a radicand in [0, 4). Each value is within ρ last places of the root of
    /// every radicand that begins with those bits.
    pub fn first_roots() -> Vec<u32> {
        let bits = Self::ROOT_BITS as i32;
        let estimate = |index: u32| {
            // Both sides are multiplied by 9, because the squares are of thirds.
            let x = Interval::of_units([9 * index, 9 * index + 9].map(i64::from), -bits - 1);
            let reach = |s: u32| Interval::of_units([3 * s - 2, 3 * s + 2].map(i64::from), -bits);
            (1 << bits..=2 << bits).find(|&s| reach(s).square().contains(&x))
        };
        let one = 2 << bits;
        (0..4 * one).map(|index| estimate(one.max(index)).expect("the estimates overlap")).collect()
    }
}
