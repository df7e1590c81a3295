//! Derives the thresholds that choose a digit from a residual in carry-save form.
//!
//! Let u be the weight of the next digit, and let the exact result be e u above the digits so far.
//! The digit k is allowed if k - 2/3 ≤ e ≤ k + 2/3. The shifted residual y grows with e:
//!
//! ```text
//! y = e d                for a quotient by d
//! y = e s - e² u / 2     for a root whose exact value is s
//! ```
//!
//! Both d and s are known, to a few bits, from the leading bits of the operand, which name a
//! *column*. So a column's four thresholds are looked up once, and serve every step.
//!
//! Hardware compares each threshold with an *estimate* of y, which is the sum of the leading bits of
//! its two words. Each word loses less than one last place, so the estimate is too low by less than
//! two. Every test here is in exact arithmetic, with square roots rounded outward.

use crate::exact::{Dyadic, Interval};
use itertools::{Itertools, izip};
use std::cmp::Reverse;

/// In a root's first step, u is 2 to this power.
const FIRST_STEP_WEIGHT: i32 = -(CarrySaveSelection::FIRST_ROOT_BITS as i32) - 2;

/// The thresholds of quotients and of roots.
#[derive(Clone, Debug)]
pub struct CarrySaveSelection {
    /// How many fraction bits the estimate and the thresholds have.
    pub estimate_bits: u32,
    /// These columns are equal parts of the divisor's range, [1, 2).
    pub quotients: Vec<SelectionColumn>,
    /// These columns are equal parts of the radicand's range, [1, 4).
    pub roots: Vec<SelectionColumn>,
}

/// The operands that begin with the same bits, and their thresholds.
#[derive(Clone, Debug)]
pub struct SelectionColumn {
    /// The divisors or the radicands. Only a divisor may be the upper end.
    pub operands: Interval,
    /// The digits with which a root starts. A quotient has none.
    pub first_root: Option<Dyadic>,
    /// The least estimate, in its own last places, that gives each of [`Self::DIGITS`].
    pub thresholds: [i32; 4],
}

impl CarrySaveSelection {
    /// A root starts from digits with this many fraction bits.
    pub const FIRST_ROOT_BITS: u32 = 2;

    /// Finds the shortest estimate that can choose a digit, and then the fewest columns. Each
    /// threshold is one that [`SelectionColumn::separates`] accepts, so the table is proved as it is
    /// found.
    pub fn derive() -> Self {
        /// More columns than this would cost more than a longer estimate.
        const MOST_COLUMN_BITS: u32 = 4;
        let fewest_columns = |is_root: bool, estimate_bits| {
            (0..=MOST_COLUMN_BITS).find_map(|bits| {
                let indices = 1 << bits..2 << (bits + u32::from(is_root));
                let operands = indices.map(|at| Interval::of_units([at, at + 1], -(bits as i32)));
                operands.map(|all| SelectionColumn::derive(all, is_root, estimate_bits)).collect()
            })
        };
        let mut tables = (0..).filter_map(|estimate_bits| {
            let [quotients, roots] = [false, true].map(|of| fewest_columns(of, estimate_bits));
            Some(Self { estimate_bits, quotients: quotients?, roots: roots? })
        });
        tables.next().expect("the digits overlap, so some estimate is long enough")
    }
}

impl SelectionColumn {
    /// Each threshold parts one of these digits from the one below it.
    pub const DIGITS: [i32; 4] = [-1, 0, 1, 2];
    /// Each comparison subtracts its threshold with this many integer bits, the sign among them. The
    /// two outer ones are read only for residuals of their own sign, so they need fewer.
    pub const COMPARED_BITS: [u32; 4] = [3, 4, 4, 3];

    /// Chooses thresholds with as many trailing zeros as they can have, and a root's first digits.
    fn derive(operands: Interval, is_root: bool, estimate_bits: u32) -> Option<Self> {
        let bits = CarrySaveSelection::FIRST_ROOT_BITS as i32;
        let first_roots = (1 << bits..=2 << bits).map(|units| Dyadic::new(units, -bits));
        let first_roots = if is_root { first_roots.map(Some).collect() } else { vec![None] };
        let limit = 4i32 << estimate_bits;
        let roundest = (-limit..limit).sorted_by_key(|units| Reverse(units.trailing_zeros()));
        let roundest = roundest.collect_vec();
        first_roots.into_iter().find_map(|first_root| {
            let mut column = Self { operands: operands.clone(), first_root, thresholds: [0; 4] };
            for (at, digit) in Self::DIGITS.into_iter().enumerate() {
                let separates = |&&units: &&i32| column.separates(digit, units, estimate_bits);
                column.thresholds[at] = *roundest.iter().find(separates)?;
            }
            (column.starts_in_reach() && column.never_wraps(estimate_bits)).then_some(column)
        })
    }

    /// Whether `digit` is not too high wherever the estimate reaches `threshold`, and the digit below
    /// it is not too low wherever the estimate does not.
    pub fn separates(&self, digit: i32, threshold: i32, estimate_bits: u32) -> bool {
        // An estimate that reaches the threshold has y ≥ `least`. Any other is a whole last place
        // lower, so it has y < `most`.
        let [least, most] = [threshold, threshold + 1]
            .map(|units| Dyadic::new(18 * units, -(estimate_bits as i32)));
        let (lowest, highest) = (3 * digit - 2, 3 * digit - 1);
        let holds_later = self.residuals(lowest).hi <= least && most <= self.residuals(highest).lo;
        let Some((q, y)) = self.first_root.as_ref().zip(self.first_residuals()) else {
            return holds_later;
        };
        // A root's first step has the largest u. But its digits q are known, and y = e q + e² u / 2.
        // A bound does not matter if the whole column is on one side of it.
        let at = |thirds: i32| {
            Dyadic::new(6 * thirds, 0) * q + Dyadic::new(thirds * thirds, FIRST_STEP_WEIGHT)
        };
        holds_later
            && (at(lowest) <= least || y.hi <= least || at(lowest) <= y.lo)
            && (most <= at(highest) || most <= y.lo || y.hi <= at(highest))
    }

    /// Encloses 18 y in a root's first step, where y = (x - q²) / 2u.
    fn first_residuals(&self) -> Option<Interval> {
        let square = Interval::point(self.first_root.clone()?).square();
        Some((&self.operands - square).scaled(-FIRST_STEP_WEIGHT) * Interval::integers(9, 9))
    }

    /// Encloses 18 y where e is so many `thirds`, in every step but a root's first. The factor clears
    /// the thirds.
    fn residuals(&self, thirds: i32) -> Interval {
        let factor = Interval::integers(6 * thirds, 6 * thirds);
        if self.first_root.is_none() {
            return &self.operands * factor;
        }
        let square_term = Interval::integers(0, thirds * thirds).scaled(FIRST_STEP_WEIGHT - 2);
        self.operands.sqrt() * factor - square_term
    }

    /// Whether a root's first digits are within 2/3 of their last place of every root of the column.
    fn starts_in_reach(&self) -> bool {
        self.first_root.iter().all(|first_root| {
            let reach = Dyadic::new(2, -(CarrySaveSelection::FIRST_ROOT_BITS as i32));
            let thrice = Interval::point(Dyadic::from(3) * first_root).widened(&reach);
            thrice.square().contains(&(&self.operands * Interval::integers(9, 9)))
        })
    }

    /// Whether each comparison's difference fits [`Self::COMPARED_BITS`] wherever it is read.
    fn never_wraps(&self, estimate_bits: u32) -> bool {
        // |e| is at most 8/3. Everything here is multiplied by 18, as the residuals are.
        let last_places = |units: i32| Dyadic::new(18 * units, -(estimate_bits as i32));
        let y = self.residuals(-8).hull(&self.residuals(8));
        let y = self.first_residuals().map_or(y.clone(), |first| first.hull(&y));
        let (all, thresholds) = (y.widened(&last_places(2)), self.thresholds.map(last_places));
        let negative = Interval::new(all.lo.clone(), thresholds[1].clone());
        let positive = Interval::new(thresholds[2].clone(), all.hi.clone());
        let estimates = [negative, all.clone(), all, positive];
        izip!(estimates, thresholds, Self::COMPARED_BITS).all(|(estimates, threshold, bits)| {
            let room = Interval::integers(-9, 9).scaled(bits as i32);
            room.strictly_contains(&(estimates - Interval::point(threshold)))
        })
    }
}
