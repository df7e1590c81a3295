//! Runs of operands whose results need no table.

use crate::build::{Fixed, Wire};
use crate::spec::{Format, Subnormals};
use crate::value::{Results, Window};
use itertools::Itertools;
use std::cmp::Reverse;
use std::ops::Range;

/// Each costs a comparator or two.
const MOST_STRETCHES: usize = 20;

/// The result's encoding is `addend`, plus the operand's times 2^shift if there is a shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub shift: Option<i32>,
    pub addend: i64,
}

/// Consecutive encodings of one sign.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    pub encodings: Range<usize>,
    pub rule: Rule,
    /// Under `correct`, an index into the endings.
    pub ending: usize,
}

fn shifted(a: usize, shift: Option<i32>) -> i64 {
    shift.map_or(0, |by| if by < 0 { a as i64 >> -by } else { (a as i64) << by })
}

impl Rule {
    pub fn build<'g>(self, a: Wire<'g>, width: u32) -> Wire<'g> {
        let addend = a.circuit.signed_constant(self.addend, width);
        let Some(by) = self.shift else { return addend };
        let shifted = a.window(-by..width as i32 - by);
        // Only the sign differs.
        if addend.resized(width - 1).is_never() { shifted ^ addend } else { shifted + addend }
    }
}

/// The encodings of each sign.
fn sides(format: Format) -> impl Iterator<Item = Range<usize>> {
    let length = 1 << (format.width() - u32::from(format.is_signed()));
    (0..=usize::from(format.is_signed())).map(move |side| side * length..(side + 1) * length)
}

/// No shift at all, then those that give x, x/2, 2x and so on.
fn shifts(operand: Format, result: Format) -> Vec<Option<i32>> {
    let lsb = |format: Format| format.exponents(Subnormals::Keep).low;
    let same_value = match (operand, result) {
        (Format::Float(a), Format::Float(y)) => y.fraction_bits as i32 - a.fraction_bits as i32,
        (Format::Fixed(_), Format::Fixed(_)) => lsb(operand) - lsb(result),
        _ => return vec![None],
    };
    let scales = [0, -1, 1, -2, 2, -3, 3].map(|scale| same_value + scale).into_iter();
    [None].into_iter().chain(scales.filter(|by| by.abs() < 32).map(Some)).collect()
}

struct Search<'r> {
    results: &'r Results,
    windows: &'r [Option<Window>],
}

impl Search<'_> {
    fn ending(&self, a: usize) -> usize {
        self.results.rounded.get(a).map_or(0, |own| own.1)
    }

    /// How many of `operands` in a row some of `addends` serve, which are narrowed to those.
    fn follow(
        &self,
        operands: impl Iterator<Item = usize>,
        (shift, ending): (Option<i32>, usize),
        addends: &mut Window,
    ) -> usize {
        let serves = |&a: &usize| {
            let Some(window) = self.windows[a] else { return true };
            let common = addends.meet(window.map(|code| code - shifted(a, shift)));
            common.filter(|_| self.ending(a) == ending).map(|own| *addends = own).is_some()
        };
        operands.take_while(serves).count()
    }

    /// The longest that holds `start`, among the operands `free`.
    fn longest(
        &self,
        start: usize,
        free: &Range<usize>,
        shifts: &[Option<i32>],
    ) -> Option<Stretch> {
        let (window, ending) = (self.windows[start]?, self.ending(start));
        let stretch = |&shift: &Option<i32>| {
            let mut addends = window.map(|code| code - shifted(start, shift));
            let end = start + self.follow(start..free.end, (shift, ending), &mut addends);
            let first =
                start - self.follow((free.start..start).rev(), (shift, ending), &mut addends);
            // An addend with more trailing zeros has a shorter adder.
            let round = (0..40).rev().map(|zeros| addends.high >> zeros << zeros);
            let addend = round.filter(|_| shift.is_some()).find(|&own| own >= addends.low);
            let addend = addend.unwrap_or(addends.nearest) & self.results.grid.format.mask() as i64;
            Stretch { encodings: first..end, rule: Rule { shift, addend }, ending }
        };
        shifts.iter().map(stretch).min_by_key(|own| Reverse(own.encodings.len()))
    }
}

impl Stretch {
    /// Those with `shortest` operands or more, and if `takes_ends` also those that hold an operand
    /// at either end of a sign, or one that is not finite.
    pub fn find(
        results: &Results,
        windows: &[Option<Window>],
        shortest: usize,
        takes_ends: bool,
    ) -> Vec<Self> {
        let (search, format) = (Search { results, windows }, results.operand);
        let shifts = shifts(format, results.grid.format);
        let mut found = Vec::new();
        for side in sides(format) {
            let finite = side.len().min(format.largest_rank(false) as usize + 1);
            let is_end =
                |own: &Range<usize>| own.start == side.start || own.end >= side.start + finite;
            let (mut free, mut start) = (side.clone(), side.start);
            while start < side.end {
                let Some(own) = search.longest(start, &free, &shifts) else {
                    start += 1;
                    continue;
                };
                let promised = windows[own.encodings.clone()].iter().flatten().count();
                let is_end = takes_ends && is_end(&own.encodings);
                // Any long stretch holds one of the operands that are tried.
                let stride = (start + shortest / 2).min(side.start + finite - 1);
                start = own.encodings.end;
                if promised >= shortest || is_end {
                    free.start = start;
                    found.push((Reverse((is_end, promised)), own));
                } else {
                    start = start.max(stride);
                }
            }
        }
        let best = found.into_iter().sorted_by_key(|own| own.0).take(MOST_STRETCHES);
        best.map(|own| own.1).sorted_by_key(|own| own.encodings.start).collect()
    }

    /// Of one operand.
    pub fn single(results: &Results, windows: &[Option<Window>], a: usize) -> Option<Self> {
        Search { results, windows }.longest(a, &(a..a + 1), &[None])
    }

    /// Whether `a` is in any of `stretches`.
    pub fn holds<'g>(stretches: &[&Self], a: Wire<'g>, format: Format) -> Wire<'g> {
        let (circuit, bits) = (a.circuit, format.width() - u32::from(format.is_signed()));
        let (sign, low) = (a.slice(bits..format.width()), Fixed::unsigned(a.resized(bits), 0));
        let within_side = |own: &&&Self| {
            let start = own.encodings.start % (1 << bits);
            (start as i32, (start + own.encodings.len()) as i32)
        };
        let twins = stretches.iter().sorted_by_key(within_side).chunk_by(within_side);
        twins.into_iter().fold(circuit.flag(false), |any, ((start, end), twins)| {
            let on_side = match twins.exactly_one() {
                Ok(only) if format.is_signed() && only.encodings.start >> bits == 0 => !sign,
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
}
