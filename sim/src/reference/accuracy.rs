//! Decides which results and flags a unit's accuracy allows for a finite exact value: the one
//! rounding of `correct`, the two of `faithful`, those within `Nbits`, and the further *band* of
//! `--abs-error`.
//!
//! A *rank* is a magnitude's index among the magnitudes of a format, counted from zero.

use super::expected::Band;
use super::{Expected, Reference};
use crate::function::formula::SignedRadical;
use crate::number::flag::{self, AllowedFlags};
use crate::number::{Enclosure, ExactReal, Grid, Tolerance};
use quorad_hdl::{Accuracy, Mode};

/// The lowest and the highest allowed rank, and whether each stands for an overflow.
struct AllowedRanks {
    ranks: [u128; 2],
    overflows: [bool; 2],
}

impl Reference {
    /// Returns the results that the unit's accuracy allows for a finite value. `exact(tolerance)`
    /// gives the value's magnitude times `1 + sign · 2^-bits`.
    #[inline(always)]
    pub(super) fn rounded<'a>(
        &self,
        grid: &'a Grid,
        negative: bool,
        exact: impl Fn(Tolerance) -> ExactReal,
        mode: Mode,
    ) -> Expected<'a> {
        if negative && grid.is_scale() {
            return self.negative_scale(grid);
        }
        let magnitude = exact(Tolerance::NONE);
        let position = grid.locate(magnitude);
        let round = |mode| grid.round_at(position, magnitude, mode, negative);
        let ([low, high], flags) = match self.options.accuracy {
            Accuracy::Correct => {
                let rounded = round(mode);
                ([rounded.rank; 2], AllowedFlags::exactly(self.flags_of(grid, rounded.flags())))
            }
            Accuracy::Faithful => {
                let (low, high) = (round(Mode::Rtz), round(outward(negative)));
                let overflows = [low.overflow, high.overflow];
                self.with_flags(grid, AllowedRanks { ranks: [low.rank, high.rank], overflows })
            }
            Accuracy::Bits(bits) => {
                let subnormal = position.floor < grid.smallest_normal();
                self.with_flags(grid, within(grid, negative, exact, bits, subnormal))
            }
        };
        Expected {
            high: self.saturated(grid, negative, high),
            flags,
            exact: Some((magnitude, position)),
            ..self.only(grid, negative, low, 0)
        }
    }

    /// Returns the results that the accuracy and `--abs-error` allow for a value that is known exactly.
    pub(super) fn of_radical<'a>(
        &self,
        grid: &'a Grid,
        (negative, magnitude): &SignedRadical,
        mode: Mode,
    ) -> Expected<'a> {
        self.with_band(self.rounded(grid, *negative, |factor| magnitude.real(factor), mode))
    }

    /// Returns the ranks with their flags. Overflow and underflow must be raised if they are true of
    /// both ends, and may be if they are true of one.
    #[inline(always)]
    fn with_flags(&self, grid: &Grid, allowed: AllowedRanks) -> ([u128; 2], AllowedFlags) {
        if self.flag_mask == 0 {
            return (allowed.ranks, AllowedFlags::NONE);
        }
        let at_end = |end: usize| {
            let is_tiny = allowed.ranks[end] < grid.smallest_normal();
            let flags = (u8::from(allowed.overflows[end]) * flag::OVERFLOW)
                | (u8::from(is_tiny) * flag::UNDERFLOW);
            AllowedFlags::exactly(self.flags_of(grid, flags))
        };
        (allowed.ranks, at_end(0).either(at_end(1)))
    }

    /// Also allows what `--abs-error` does, around the exact result or around zero.
    #[inline(always)]
    pub(super) fn with_band<'a>(&self, expected: Expected<'a>) -> Expected<'a> {
        self.with_band_by(expected, |exact, tolerance| {
            exact.map_or(Enclosure::ZERO, Enclosure::of).plus(tolerance)
        })
    }

    /// Works as [`Self::with_band`] does, but `edge` adds the tolerance to the exact magnitude.
    #[inline(always)]
    pub(super) fn with_band_by<'a>(
        &self,
        mut expected: Expected<'a>,
        edge: impl Fn(Option<ExactReal>, Tolerance) -> Enclosure,
    ) -> Expected<'a> {
        if let Some(bits) = self.options.abs_error {
            let exact = expected.exact.map(|(magnitude, _)| magnitude);
            let edges = [-1, 1].map(|sign| edge(exact, Tolerance { sign, bits }));
            let (band, flags) = self.band(expected.grid, expected.negative, edges);
            (expected.band, expected.flags) = (band, expected.flags.either(flags));
        }
        expected
    }

    /// Returns the finite results that lie strictly between two edges, and the flags of the numbers
    /// there. An edge is positive if it has the sign `negative`.
    fn band(
        &self,
        grid: &Grid,
        negative: bool,
        edges: [Enclosure; 2],
    ) -> (Option<Band>, AllowedFlags) {
        let mut flags = [0; 2];
        // Each edge is rounded away from the other, and the band starts one rank inside that.
        let [inner, outer] = [0, 1].map(|end| {
            let (is_opposite, step) = (edges[end].is_negative(), if end == 0 { 1 } else { -1 });
            let Some(magnitude) = edges[end].magnitude() else { return step };
            let (sign, is_outward) = (negative != is_opposite, is_opposite == (end == 0));
            let mode = if is_outward { outward(sign) } else { Mode::Rtz };
            let rank = grid.locate(magnitude).round(mode, sign).min(grid.largest(sign) + 1);
            flags[end] = u8::from(rank > grid.largest(sign)) * flag::OVERFLOW;
            step + if is_opposite { -(rank as i128) } else { rank as i128 }
        });
        let is_tiny = inner <= grid.smallest_normal() as i128;
        let underflow = u8::from(is_tiny) * flag::UNDERFLOW;
        // Edges on both sides of zero have numbers between them that do not overflow.
        let required = if inner > 0 { flags[0] & flags[1] } else { 0 };
        let flags = AllowedFlags {
            required: self.flags_of(grid, required),
            possible: self.flags_of(grid, flags[0] | flags[1] | underflow),
        };
        let (low, high) = if negative { (-outer, -inner) } else { (inner, outer) };
        (Band { low, high }.limited(|negative| grid.largest(negative)), flags)
    }
}

/// Returns the ranks that are strictly within a relative `2^-bits` of the exact result. Below the
/// normal range they reach one rank further. Past either end of the format they reach whatever a
/// rounding would give.
fn within(
    grid: &Grid,
    negative: bool,
    exact: impl Fn(Tolerance) -> ExactReal,
    bits: u32,
    subnormal: bool,
) -> AllowedRanks {
    let edge = |sign, mode| grid.round(exact(Tolerance { sign, bits }), mode, negative);
    let (below, above) = (edge(-1, Mode::Rtz), edge(1, outward(negative)));
    // `below` and `above` are the limits rounded outward, so the allowed ranks normally start one
    // step inside each. `reaches` says that `above` itself is allowed.
    let low = if below.tiny { below.rank } else { grid.largest(negative).min(below.rank + 1) };
    let reaches =
        above.overflow || above.rank <= grid.smallest_normal() || subnormal && !grid.flush;
    let high = above.rank - u128::from(!reaches);
    AllowedRanks { ranks: [low, high], overflows: [below.overflow, above.overflow] }
}

/// The mode that rounds a number of this sign away from zero.
#[inline]
fn outward(negative: bool) -> Mode {
    if negative { Mode::Rdn } else { Mode::Rup }
}
