//! Adds terms in floating point. Each is shifted right from the place of the largest, in one of
//! three ways.
//!
//! - Where the terms cannot cancel far, each keeps the bits inside one *window*, and loses the rest.
//! - Of two terms that may cancel, the smaller keeps a sticky bit for what it loses. It loses bits
//!   only where it is too small to cancel more than one.
//! - More terms that may cancel are sorted, and every long gap between two neighbours is shortened.
//!   The terms above a gap either cancel exactly, or dwarf those below it whatever its length.
//!
//! The last two ways give a sum that rounds as the exact one does.

use super::fixed::SignedTerm;
use crate::build::{Fixed, Sum, Wire, last_selected, shift_right};
use crate::datapath::analysis::Extended;
use crate::datapath::operator::contract::Context;
use crate::datapath::real::{Class, Number, Real};
use itertools::Itertools;
use quorad_tables::{Dyadic, Interval};

/// The part of the budget that the adder may spend. The rest is left for truncating the sum.
const ADDER_SHARE: f64 = 0.75;

/// A term as `significand * 2^exponent`, whose significand is in [1, 4) unless the term is zero.
#[derive(Clone)]
struct AlignedTerm<'g> {
    sign: Wire<'g>,
    zero: Wire<'g>,
    exponent: Wire<'g>,
    significand: Fixed<'g>,
}

impl<'g> AlignedTerm<'g> {
    /// The exponent, with a bit above it that puts a zero below every other term.
    fn rank(&self) -> Wire<'g> {
        (!self.zero).concat(self.exponent)
    }

    /// Returns the two in the order of their exponents, the larger first.
    fn ordered(a: &Self, b: &Self) -> [Self; 2] {
        let swaps = a.rank().less(b.rank()).named("swaps");
        let chosen = |kept: &Self, other: &Self, zero| Self {
            sign: swaps.mux(other.sign, kept.sign),
            zero,
            exponent: swaps.mux(other.exponent, kept.exponent),
            significand: Fixed::choose(swaps, &other.significand, &kept.significand),
        };
        [chosen(a, b, a.zero & b.zero), chosen(b, a, a.zero | b.zero)]
    }

    /// Shifts the significand right, and keeps `bits` fraction bits. With `keeps_sticky`, one more
    /// bit says whether that lost anything.
    fn shifted(&self, distance: Wire<'g>, bits: u32, keeps_sticky: bool) -> Fixed<'g> {
        let placed = self.significand.floor(-(bits as i32));
        // A zero is shifted right out.
        let levels = distance.width().max(placed.bits.width().ilog2() + 1);
        let (shifted, lost) =
            shift_right(placed.bits, self.zero.concat(distance.resized(levels)), "term");
        let sticky = (lost & !self.zero).resized(keeps_sticky.into());
        let term = Fixed::unsigned(shifted.concat(sticky), placed.lsb - i32::from(keeps_sticky));
        term.assume_range(&Interval::new(Dyadic::zero(), placed.range.hi))
    }
}

#[derive(Clone, Copy)]
enum Placement {
    /// Keeps this many fraction bits.
    Window(u32),
    Sticky(u32),
    /// Shortens each gap to at most this many bits.
    Gaps(u32),
}

#[derive(Clone)]
pub struct FloatingSum<'g> {
    summands: Vec<AlignedTerm<'g>>,
    /// The bias of the summands' exponents.
    bias: i32,
    has_one_sign: bool,
    /// The sum is at least this many times the largest term.
    least_ratio: Extended,
    placement: Placement,
    /// The part of the sum's allowed error that this placement makes.
    share: Extended,
}

impl<'g> FloatingSum<'g> {
    /// Plans the narrowest adder, or returns `None` if the sum must be exact.
    pub fn new(
        terms: &[SignedTerm<'g>],
        has_one_sign: bool,
        least_ratio: Extended,
        cx: &Context<'_, 'g>,
    ) -> Option<Self> {
        let part = if cx.site.demand.is_odd { 1.0 } else { ADDER_SHARE };
        let (bits, count) = (cx.budget(part).bits()?, terms.len() as u32);
        let (summands, bias) = summands(terms);
        let integer_bits = summands.iter().map(|x| x.significand.end() as u32).max()?;
        let longest = summands.iter().map(|x| x.significand.lsb.unsigned_abs()).max()?;
        let placement = match count {
            2 => Placement::Sticky(bits.max(longest + integer_bits)),
            _ => Placement::Gaps(longest + bits + integer_bits + carry_bits(count) + 2),
        };
        let share = Extended::pow2(-(bits as i32)) / &cx.site.demand.error.relative;
        let exact = Self { summands, bias, has_one_sign, least_ratio, placement, share };

        // A window errs as much as a relative error in the largest term would. That term loses
        // nothing if all its bits are inside.
        let tolerated = terms.iter().map(|term| term.demand.error.relative.clone()).min()?;
        let share = |bits: u32| {
            Extended::pow2(-(bits as i32)) * f64::from(count - u32::from(bits >= longest))
                / &tolerated
        };
        let window = (1..exact.width() as u32).find(|&bits| share(bits) <= &cx.allowance * part);
        Some(window.map_or(exact.clone(), |bits| Self {
            placement: Placement::Window(bits),
            share: share(bits),
            ..exact
        }))
    }

    /// The fraction bits of its adder.
    pub fn width(&self) -> i32 {
        match self.placement {
            Placement::Window(bits) => bits as i32,
            Placement::Sticky(bits) => bits as i32 + 1,
            Placement::Gaps(gap) => (gap as usize * self.summands.len()) as i32,
        }
    }

    pub fn build(&self, class: Class<'g>, cx: &mut Context<'_, 'g>) -> Number<'g> {
        cx.spent = &cx.spent + &self.share;
        cx.method = match self.placement {
            Placement::Window(bits) => format!("an adder of {bits} bits below the largest term"),
            Placement::Sticky(bits) => format!("an adder of {bits} bits and a sticky bit"),
            Placement::Gaps(gap) => format!("an adder of sorted terms, at most {gap} bits apart"),
        };
        let (bits, keeps_sticky) = match self.placement {
            Placement::Window(bits) => (bits, false),
            Placement::Sticky(bits) => (bits, true),
            Placement::Gaps(gap) => return self.with_short_gaps(class, gap).into(),
        };
        let placed = |summand: &AlignedTerm<'g>, largest: Wire<'g>| {
            let distance = (largest - summand.exponent).named("distance");
            (summand.sign, summand.shifted(distance, bits, keeps_sticky))
        };
        // Sorting two terms saves a shifter. More are each shifted from the largest exponent.
        let (largest, placed) = match &self.summands[..] {
            [a, b] => {
                let [larger, smaller] = AlignedTerm::ordered(a, b);
                let unshifted = (larger.sign, larger.significand.floor(-(bits as i32)));
                (larger.exponent, vec![unshifted, placed(&smaller, larger.exponent)])
            }
            all => {
                let rank = all.iter().map(AlignedTerm::rank).tree_reduce(Wire::larger);
                let largest = rank.expect("a sum has terms").resized(all[0].exponent.width());
                (largest, all.iter().map(|summand| placed(summand, largest)).collect())
            }
        };
        self.total(class, &placed, Fixed::unsigned(largest.named("largest_exponent"), 0)).into()
    }

    fn with_short_gaps(&self, class: Class<'g>, longest_gap: u32) -> Real<'g> {
        // Sort the terms, by exchanging neighbours in as many rounds as there are terms.
        let (mut sorted, count) = (self.summands.clone(), self.summands.len());
        for at in (0..count).flat_map(|round| (round % 2..count - 1).step_by(2)) {
            [sorted[at], sorted[at + 1]] = AlignedTerm::ordered(&sorted[at], &sorted[at + 1]);
        }

        // Place each term below the one before it, by their gap or by the longest one.
        let circuit = class.sign.circuit;
        let [zero, longest] = [0, longest_gap as i32].map(|n| Fixed::integer(circuit, n));
        let mut distances = vec![zero.clone()];
        for (upper, lower) in sorted.iter().tuple_windows() {
            let gap = Fixed::unsigned(upper.exponent - lower.exponent, 0);
            let gap = Fixed::choose(gap.at_least(longest_gap as i32), &longest, &gap);
            let gap = gap.assume_range(&Interval::integers(0, longest_gap as i32)).named("gap");
            distances.push((Sum::of(&distances[distances.len() - 1]) + Sum::of(&gap)).exact());
        }
        let placed = sorted.iter().zip(&distances).map(|(summand, distance)| {
            let bits = distance.range.hi.to_f64() as u32 + summand.significand.lsb.unsigned_abs();
            (summand.sign, summand.shifted(distance.field(0..distance.end()), bits, false))
        });
        let sum = self.total(class, &placed.collect_vec(), zero).with_leading_one(None);

        // The sum takes its scale from the last term that, with those after it, could reach the
        // sum's leading one.
        let reach = sorted[0].significand.end() + carry_bits(count as u32) as i32;
        let scales = sorted.iter().zip(&distances).map(|(summand, distance)| {
            let leading = (sum.true_exponent().plus(self.bias) + Sum::of(distance)).exact();
            let scale = Sum::of(&Fixed::unsigned(summand.exponent, 0)) + Sum::of(distance);
            (!leading.at_least(reach) & !summand.zero, scale.exact())
        });
        let scale =
            last_selected(scales, |reaches, lower, upper| Fixed::choose(reaches, &lower, &upper));
        let exponent = Sum::of(&sum.exponent) + Sum::of(&scale.expect("a sum has terms"));
        Real { exponent: exponent.exact().named("exponent"), ..sum }
    }

    /// Adds magnitudes that each have a sign, and returns their sum times 2^`exponent`.
    fn total(
        &self,
        class: Class<'g>,
        placed: &[(Wire<'g>, Fixed<'g>)],
        exponent: Fixed<'g>,
    ) -> Real<'g> {
        // Signs count from the first term's, so that it needs no negation.
        let (circuit, first_sign) = (class.sign.circuit, placed[0].0);
        let addend = |(sign, magnitude): &(Wire<'g>, Fixed<'g>)| {
            Sum::signed(magnitude, (*sign ^ first_sign) & circuit.flag(!self.has_one_sign))
        };
        let most =
            self.summands.iter().fold(Dyadic::zero(), |sum, x| sum + &x.significand.range.hi);
        let sum = placed.iter().map(addend).fold(Sum::zero(circuit), |sum, addend| sum + addend);
        let sum = sum.assume_range(&Interval::zero().widened(&most)).exact().named("sum");

        let sign = match (self.has_one_sign, first_sign.constant()) {
            // A zero's sign need not be that of the other terms.
            (true, None) => {
                self.summands.iter().fold(circuit.flag(false), |any, x| any | x.sign & !x.zero)
            }
            _ => first_sign ^ sum.is_negative(),
        };
        // The factor of 1/4 allows for the errors of the terms, and for terms beyond their ceilings.
        let ratio = if self.has_one_sign { Extended::pow2(0) } else { self.least_ratio.scaled(-2) };
        let (least, magnitude) =
            (ratio.floor_log2().map_or(Dyadic::zero(), Dyadic::pow2), sum.abs());
        let magnitude = magnitude.assume_range(&Interval::new(least, most));
        let with_sign = Class { sign: class.is_special().mux(class.sign, sign), ..class };
        Real {
            zero_sign: class.sign,
            ..Real::new(with_sign, (exponent, self.bias), magnitude.into())
        }
    }
}

/// How many bits a sum of `count` terms may have above the largest.
fn carry_bits(count: u32) -> u32 {
    count.next_power_of_two().ilog2()
}

/// Gives every term an unsigned exponent with one bias, and returns them with that bias.
fn summands<'g>(terms: &[SignedTerm<'g>]) -> (Vec<AlignedTerm<'g>>, i32) {
    let reals = terms.iter().map(|term| term.number.unnormalized()).collect_vec();
    let (exponents, bias) = Real::common_exponents(&reals);
    let summand = |((term, x), exponent): ((&SignedTerm<'g>, Real<'g>), Wire<'g>)| AlignedTerm {
        sign: term.sign,
        zero: x.class.zero,
        exponent,
        significand: x.significand.value,
    };
    (terms.iter().zip(reals).zip(exponents).map(summand).collect(), bias)
}
