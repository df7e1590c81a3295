//! Finds and builds *bypass ranges*: runs of operands whose results are a constant, or a constant
//! plus the shifted operand, and so need no table. An operand's *window* is the set of result
//! encodings that it may give, or `None` if any will do. The search grows each range for as long as
//! one rule stays inside every window.
//!
//! Signal names and JSON reports call such a range a *stretch*.

use crate::build::{Fixed, Wire};
use crate::spec::Format;
use crate::value::{AllowedCodes, Results};
use itertools::Itertools;
use std::cmp::Reverse;
use std::ops::Range;

/// At most this many ranges are kept, because each costs a comparator or two.
pub const MOST_RANGES: usize = 20;

/// The result's encoding is `addend`, plus the operand's times 2^shift if there is a shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BypassRule {
    pub shift: Option<i32>,
    pub addend: i64,
}

/// Consecutive encodings of one sign, whose results all follow one rule.
#[derive(Clone, Debug, PartialEq)]
pub struct BypassRange {
    pub encodings: Range<usize>,
    pub rule: BypassRule,
    /// For correctly rounded results, the index of its rounding correction.
    pub correction: usize,
}

/// Returns `a` times 2^shift, rounded down, or 0 if there is no shift.
fn shifted(a: usize, shift: Option<i32>) -> i64 {
    shift.map_or(0, |by| if by < 0 { a as i64 >> -by } else { (a as i64) << by })
}

impl BypassRule {
    /// Builds the result's encoding, of `width` bits, from the operand's encoding `a`.
    pub fn build<'g>(self, a: Wire<'g>, width: u32) -> Wire<'g> {
        let addend = a.circuit.constant(self.addend, width);
        let Some(by) = self.shift else { return addend };
        let shifted = a.window(-by..width as i32 - by);
        // An addend with at most its top bit set only flips that bit, which needs no adder.
        if addend.resized(width - 1).is_never() { shifted ^ addend } else { shifted + addend }
    }
}

/// The encodings of each sign.
pub fn sides(format: Format) -> impl Iterator<Item = Range<usize>> {
    let length = 1 << (format.width() - u32::from(format.is_signed()));
    (0..=usize::from(format.is_signed())).map(move |side| side * length..(side + 1) * length)
}

/// The shifts that a rule may have: `None` for a constant, then those that in fixed point give x,
/// x/2, 2x and so on.
fn shifts(operand: Format, result: Format) -> Vec<Option<i32>> {
    let same_value = match (operand, result) {
        (Format::Float(a), Format::Float(y)) => y.fraction_bits as i32 - a.fraction_bits as i32,
        (Format::Fixed(a), Format::Fixed(y)) => y.fraction_bits as i32 - a.fraction_bits as i32,
        _ => return vec![None],
    };
    let scales = [0, -1, 1, -2, 2, -3, 3].map(|scale| same_value + scale).into_iter();
    // No format is wider than 32 bits, so a longer shift would leave nothing.
    [None].into_iter().chain(scales.filter(|by| by.abs() < 32).map(Some)).collect()
}

/// Which runs of operands are worth their comparators.
pub struct BypassPolicy {
    /// The fewest operands that a range must have.
    pub shortest: usize,
    /// Whether a shorter range counts too, if it holds the first or last operand of a sign, or one
    /// that is not finite.
    pub takes_ends: bool,
}

/// Searches one function's results for bypass ranges.
pub struct BypassSearch<'r> {
    pub results: &'r Results,
    /// The windows that a rule must stay inside. For correctly rounded results each is one code.
    pub windows: &'r [Option<AllowedCodes>],
}

impl BypassSearch<'_> {
    /// The index of the rounding correction that `a` needs, or 0 if results are only faithful.
    fn correction(&self, a: usize) -> usize {
        self.results.rounded.get(a).map_or(0, |&(_, index)| index)
    }

    /// The longest range that contains `start` and lies within `free`, over all the `shifts`.
    fn longest(
        &self,
        start: usize,
        free: &Range<usize>,
        shifts: &[Option<i32>],
    ) -> Option<BypassRange> {
        let (window, correction) = (self.windows[start]?, self.correction(start));
        let with_shift = |&shift: &Option<i32>| {
            let mut addends = window.map(|code| code - shifted(start, shift));
            // Tests whether any of `addends` serves `a` too, and if so keeps only those that do.
            let mut serves = |&a: &usize| {
                let Some(window) = self.windows[a] else { return true };
                let common = addends.meet(window.map(|code| code - shifted(a, shift)));
                let common = common.filter(|_| self.correction(a) == correction);
                addends = common.unwrap_or(addends);
                common.is_some()
            };
            let end = start + (start..free.end).take_while(&mut serves).count();
            let first = start - (free.start..start).rev().take_while(serves).count();
            // Of the addends that serve, take the one with the most trailing zeros, which has the
            // shortest adder. A constant rule has no adder, and takes the nearest value.
            // A code has at most 32 bits, so the search starts above them.
            let round = (0..40).rev().map(|zeros| addends.high >> zeros << zeros);
            let addend = round.filter(|_| shift.is_some()).find(|&addend| addend >= addends.low);
            let addend = addend.unwrap_or(addends.nearest) & self.results.grid.format.mask() as i64;
            BypassRange { encodings: first..end, rule: BypassRule { shift, addend }, correction }
        };
        shifts.iter().map(with_shift).min_by_key(|range| Reverse(range.encodings.len()))
    }

    /// Returns the best ranges that `policy` admits, in the order of their encodings.
    pub fn ranges(&self, policy: BypassPolicy) -> Vec<BypassRange> {
        let format = self.results.operand;
        let shifts = shifts(format, self.results.grid.format);
        let mut ranges = Vec::new();
        for side in sides(format) {
            let finite = side.len().min(format.largest_rank(false) as usize + 1);
            let is_end =
                |run: &Range<usize>| run.start == side.start || run.end >= side.start + finite;
            let (mut free, mut start) = (side.clone(), side.start);
            while start < side.end {
                let Some(range) = self.longest(start, &free, &shifts) else {
                    start += 1;
                    continue;
                };
                let with_window = self.windows[range.encodings.clone()].iter().flatten().count();
                let is_end = policy.takes_ends && is_end(&range.encodings);
                // After a range that is too short, skip ahead by half of `shortest`. That cannot
                // jump over a whole range that is long enough.
                let stride = (start + policy.shortest / 2).min(side.start + finite - 1);
                start = range.encodings.end;
                if with_window >= policy.shortest || is_end {
                    free.start = start;
                    ranges.push((Reverse((is_end, with_window)), range));
                } else {
                    start = start.max(stride);
                }
            }
        }
        // Prefer the ranges at the ends, and then the longest.
        let best = ranges.into_iter().sorted_by_key(|(priority, _)| *priority).take(MOST_RANGES);
        best.map(|(_, range)| range).sorted_by_key(|range| range.encodings.start).collect()
    }

    /// The range that holds the operand `a` alone.
    pub fn single(&self, a: usize) -> Option<BypassRange> {
        self.longest(a, &(a..a + 1), &[None])
    }
}

/// Builds the comparators that say whether `a` is in any of these runs of encodings, each of one sign.
pub fn is_in_any<'r, 'g>(
    runs: impl Iterator<Item = &'r Range<usize>>,
    a: Wire<'g>,
    format: Format,
) -> Wire<'g> {
    let (circuit, bits) = (a.circuit, format.width() - u32::from(format.is_signed()));
    let (sign, low) = (a.slice(bits..format.width()), Fixed::unsigned(a.resized(bits), 0));
    let within_side = |run: &&Range<usize>| {
        let start = run.start % (1 << bits);
        (start as i32, (start + run.len()) as i32)
    };
    // Two ranges that differ only in the sign bit are twins, and share their comparators.
    let twins = runs.sorted_by_key(within_side).chunk_by(within_side);
    twins.into_iter().fold(circuit.flag(false), |any, ((start, end), twins)| {
        let on_side = match twins.exactly_one() {
            Ok(only) if format.is_signed() && only.start >> bits == 0 => !sign,
            Ok(_) if format.is_signed() => sign,
            _ => circuit.flag(true),
        };
        let inside = match end - start {
            1 => low.bits.is(start as u64),
            _ => low.at_least(start) & !low.at_least(end),
        };
        any | on_side & inside
    })
}
