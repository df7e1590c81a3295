//! The digit selection of SRT radix 4, for quotients and square roots alike.
//!
//! The digits are -2 to 2, so those still to come are worth at most ρ = 2/3 of the last. With y the
//! shifted residual, d the divisor or the root so far, and u the weight of a root's next digit (0
//! for a quotient), the digit k leaves the result within their reach exactly if
//!
//! ```text
//! (k - ρ) d + (k - ρ)² u / 2  ≤  y  ≤  (k + ρ) d + (k + ρ)² u / 2.
//! ```
//!
//! Neighbouring digits overlap, so the leading bits of |y| and of d are enough to choose.

use crate::exact::{Dyadic, Interval};

/// For each column of d, the least |y| that gives a digit of magnitude 1, and of 2.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    /// The fraction bits of d that name its column. A root of 2 is in the last.
    pub column_bits: u32,
    /// The fraction bits of |y| that are read.
    pub estimate_bits: u32,
    /// In units of the estimate's last bit.
    pub thresholds: Vec<[u32; 2]>,
}

impl Selection {
    /// A root's first estimate has this many fraction bits, and comes from one more of its operand.
    pub const FIRST_ROOT_BITS: u32 = 3;
    /// |y| is at most 8 d / 3 and a little, so below 8.
    pub const INTEGER_BITS: u32 = 3;

    /// The table that reads the fewest bits. Each threshold is the roundest number that will do.
    pub fn derive() -> Self {
        let sizes = (0..).flat_map(|total| (0..=total).map(move |bits| (bits, total - bits)));
        let mut tables = sizes.filter_map(|(column_bits, estimate_bits)| {
            let mut table = Self { column_bits, estimate_bits, thresholds: Vec::new() };
            for column in 0..1 << column_bits {
                let roundest = |k| {
                    let all = 1..1u32 << (Self::INTEGER_BITS + estimate_bits);
                    let valid = all.filter(|&threshold| table.separates(column, k, threshold));
                    valid.max_by_key(|threshold| threshold.trailing_zeros())
                };
                table.thresholds.push([roundest(1)?, roundest(2)?]);
            }
            Some(table)
        });
        tables.next().expect("the digits overlap, so some table is fine enough")
    }

    /// Proves that every digit chosen is allowed, or gives a column and a digit for which it is not.
    pub fn prove(&self) -> Result<(), (u32, u32)> {
        let mut entries = (0..1 << self.column_bits).flat_map(|column| [(column, 1), (column, 2)]);
        let fault = entries.find(|&(column, k)| {
            !self.separates(column, k, self.thresholds[column as usize][k as usize - 1])
        });
        fault.map_or(Ok(()), Err)
    }

    /// Throughout a column, is ±k allowed from `threshold` up, and ±(k - 1) from there down?
    fn separates(&self, column: u32, k: u32, threshold: u32) -> bool {
        let edge = |column: u32| Dyadic::one() + Dyadic::new(column, -(self.column_bits as i32));
        let u = Dyadic::pow2(-(Self::FIRST_ROOT_BITS as i32) - 2);
        // A root stays a whole last place, 4 u, below its column's end, which more than makes up for
        // the term in u. Only the root 2 does not, or one that is coarser than the columns.
        let reaches_end =
            column + 1 == 1 << self.column_bits || self.column_bits > Self::FIRST_ROOT_BITS;
        let u_above = if reaches_end { u.clone() } else { Dyadic::zero() };
        // Times 18, which clears the thirds.
        let [low, high] = [3 * k - 2, 3 * k - 1].map(|thirds| Dyadic::new(thirds, 0));
        let six = Dyadic::new(6, 0);
        let least = &six * &low * edge(column + 1) + &low * &low * u_above;
        let most = six * &high * edge(column) - &high * &high * u;
        let threshold = Dyadic::new(18 * threshold, -(self.estimate_bits as i32));
        least <= threshold && threshold <= most
    }

    /// For each x in [0, 4) that has one more fraction bit than a first estimate: an estimate, in its
    /// own last places, that is within ρ of them from the root of any number that begins so.
    pub fn first_roots() -> Vec<u32> {
        let bits = Self::FIRST_ROOT_BITS as i32;
        let estimate = |index: u32| {
            // Times 9, as the squares are of thirds.
            let x = Interval::new(
                Dyadic::new(9 * index, -bits - 1),
                Dyadic::new(9 * index + 9, -bits - 1),
            );
            let reach = |s: u32| {
                Interval::new(Dyadic::new(3 * s - 2, -bits), Dyadic::new(3 * s + 2, -bits))
            };
            (1 << bits..=2 << bits).find(|&s| reach(s).square().contains(&x))
        };
        let one = 2 << bits;
        (0..4 * one).map(|index| estimate(one.max(index)).expect("the estimates overlap")).collect()
    }
}
