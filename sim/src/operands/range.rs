//! Moves the operands of a sample into the unit's `--range`.
//!
//! Where it can, it scales an operand by a power of two, so that a case that is hard to round stays
//! hard. Otherwise it draws a new one. A `Span` is the set of a format's numbers that a range
//! admits, and a *rank* indexes a format's magnitudes from zero.

use crate::Case;
use crate::draw::Random;
use itertools::Itertools;
use quorad_hdl::{Format, Span};
use std::ops::RangeInclusive;

/// Returns `case` with each operand moved into its span. Every eighth index gives the spans' ends,
/// or numbers near them. `format` is that of the first operand.
pub fn confined(
    mut case: Case,
    format: Format,
    spans: &[Option<Span>],
    index: u64,
    random: &mut Random,
) -> Case {
    let given = spans.iter().enumerate().filter_map(|(at, span)| Some((at, span.as_ref()?)));
    for (nth, (at, span)) in given.enumerate() {
        let (x, power) = match index % 8 {
            // The turn of each later operand is shifted, so that all combinations of ends occur.
            2 => (near_end(span, (index / 8) as usize >> (2 * nth), random), None),
            _ => moved(case.operands[at], span, random),
        };
        // A dividend with no range is scaled as the divisor is, so that the quotient does not change.
        let power = power.filter(|_| case.op.is_binary() && at == 1 && spans[0].is_none());
        if let Some(a) = power.and_then(|power| scaled(format, case.operands[0], power)) {
            case.operands[0] = case.operands[0] & !format.mask() | a;
        }
        case.operands[at] = case.operands[at] & !span.format.mask() | x;
    }
    case
}

/// Returns one of the span's ends, or a number near it. Successive turns go through them all.
fn near_end(span: &Span, turn: usize, random: &mut Random) -> u128 {
    let runs = span.encodings().collect_vec();
    let (first, last) = runs[turn / 2 % runs.len()].clone().into_inner();
    let offset = if turn % 8 < 4 { 0 } else { random.short(8).min(last - first) };
    if turn.is_multiple_of(2) { first + offset } else { last - offset }
}

/// Returns an encoding in the span, which is that of `bits` if it can be. If it is the same number
/// times a power of two, this also returns the power's exponent.
pub fn moved(bits: u128, span: &Span, random: &mut Random) -> (u128, Option<i32>) {
    if span.contains(bits) {
        return (bits & span.format.mask(), None);
    }
    let (sign, rank) = span.format.decode(bits);
    let side = span.sides().find_or_first(|(negative, _)| *negative == sign);
    let (negative, ranks) = side.expect("a range holds a number");
    let (rank, power) = rescaled(span.format, rank, &ranks, random).unzip();
    let count = (ranks.end() - ranks.start()).saturating_add(1);
    let rank = rank.unwrap_or_else(|| ranks.start() + random.bits(128) % count);
    (span.format.encode(negative, rank).expect("the span has this rank"), power)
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
