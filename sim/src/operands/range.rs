//! Moves a sample into the unit's `--range`, which restricts one operand, x: the divisor, or else
//! the first.
//!
//! Where it can, it scales x by a power of two, so that a case that is hard to round stays hard.
//! Otherwise it draws a new x. A `Span` is the set of a format's numbers that the range admits, and
//! a *rank* indexes a format's magnitudes from zero.

use crate::Case;
use crate::draw::Random;
use itertools::Itertools;
use quorad_hdl::{Format, Span};
use std::ops::RangeInclusive;

/// Returns `case` with x moved into `span`. Every eighth index gives one of the span's ends, or a
/// number near it. `format` is that of the first operand.
pub fn confined(case: Case, format: Format, span: &Span, index: u64, random: &mut Random) -> Case {
    let with_x = |case: Case, x: u128| case.with_x(case.x() & !span.format.mask() | x);
    if index % 8 == 2 {
        let runs = span.encodings().collect_vec();
        let turn = index as usize / 8;
        let (first, last) = runs[turn / 2 % runs.len()].clone().into_inner();
        let offset = if turn % 8 < 4 { 0 } else { random.short(8).min(last - first) };
        return with_x(case, if turn.is_multiple_of(2) { first + offset } else { last - offset });
    }
    if span.contains(case.x()) {
        return case;
    }
    let (sign, rank) = span.format.decode(case.x());
    let side = span.sides().find_or_first(|(negative, _)| *negative == sign);
    let (negative, ranks) = side.expect("a range holds a number");
    let encode = |rank| span.format.encode(negative, rank).expect("the span has this rank");
    let Some((rank, power)) = rescaled(span.format, rank, &ranks, random) else {
        let spread = ranks.end() - ranks.start();
        let offset = random.bits(128) % spread.saturating_add(1);
        return with_x(case, encode(ranks.start() + offset));
    };
    // The dividend is scaled by the same power of two, so that the quotient does not change.
    let dividend = scaled(format, case.operands[0], power).filter(|_| case.op.is_binary());
    let a = dividend.map_or(case.operands[0], |a| case.operands[0] & !format.mask() | a);
    with_x(case.with_operands(&[a]), encode(rank))
}

/// Scales the number at `rank` by a random power of two so that it lands in `ranks`. Returns the
/// new rank and the power's exponent. An even exponent is preferred, because it also keeps the
/// significand of a square root.
fn rescaled(
    format: Format,
    rank: u128,
    ranks: &RangeInclusive<u128>,
    random: &mut Random,
) -> Option<(u128, i32)> {
    // This returns early if the format cannot encode the rank.
    format.encode(false, rank)?;
    let (magnitude, exponent) =
        (format.magnitude(rank), |rank| format.magnitude(rank).floor_log2());
    let old_exponent = magnitude.floor_log2()?;
    let (low, high) =
        (exponent((*ranks.start()).max(1))? - old_exponent, exponent(*ranks.end())? - old_exponent);
    let power = random.between(low, high);
    [power & !1, (power + 1) & !1, power].into_iter().find_map(|power| {
        let rank = format.rank_of(&magnitude.scaled(power))?;
        ranks.contains(&rank).then_some((rank, power))
    })
}

/// Returns the encoding of a finite number times 2^power, if that neither overflows nor vanishes.
fn scaled(format: Format, bits: u128, power: i32) -> Option<u128> {
    let (negative, rank) = format.decode(bits);
    format.encode(negative, rank)?;
    let rank = format.rank_of(&format.magnitude(rank).scaled(power)).filter(|&rank| rank > 0)?;
    format.encode(negative, rank)
}
