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
use crate::build::{Fixed, Sum, Wire, shift_right};
use crate::datapath::analysis::Extended;
use crate::datapath::operator::contract::Context;
use crate::datapath::real::{Class, Number, Real};
use itertools::Itertools;
use quorad_tables::{Dyadic, Interval};

/// A term as `significand * 2^exponent`, whose significand is a fraction below 1. A zero has the
/// least exponent and a significand of zero.
#[derive(Clone, Copy)]
struct Summand<'g> {
    sign: Wire<'g>,
    exponent: Wire<'g>,
    significand: Wire<'g>,
}

impl<'g> Summand<'g> {
    /// Returns the two in the order of their exponents, the larger first.
    fn ordered(a: Self, b: Self) -> [Self; 2] {
        let swaps = a.exponent.less(b.exponent).named("swaps");
        let width = a.significand.width().max(b.significand.width());
        [(a, b), (b, a)].map(|(kept, other)| Self {
            sign: swaps.mux(other.sign, kept.sign),
            exponent: swaps.mux(other.exponent, kept.exponent),
            significand: swaps.mux(other.significand.top(width), kept.significand.top(width)),
        })
    }

    /// Returns its first `bits` fraction bits after a shift, and whether the shift lost a set bit.
    fn shifted(&self, distance: Wire<'g>, bits: u32) -> (Wire<'g>, Wire<'g>) {
        shift_right(self.significand.top(bits), distance, "term")
    }
}

#[derive(Clone, Copy)]
enum Placement {
    /// Keeps this many bits.
    Window(u32),
    Sticky(u32),
    /// Shortens each gap to at most this many bits.
    Gaps(u32),
}

pub struct FloatingSum<'g> {
    summands: Vec<Summand<'g>>,
    /// The bias of the summands' exponents.
    bias: i32,
    /// Every significand but a zero's is at least 2^-this.
    leading_zeros: u32,
    has_one_sign: bool,
    /// The sum is at least this many times the largest term.
    least_ratio: Extended,
    method: Placement,
    /// The part of the sum's allowed error that this method makes.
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
        // The other half of the budget is left for truncating the sum.
        let part = if cx.site.demand.is_odd { 1.0 } else { 0.5 };
        let (bits, count) = (cx.budget(part).bits()?, terms.len() as u32);
        let reals = terms.iter().map(|term| term.number.unnormalized()).collect_vec();
        let (summands, bias) = summands(terms, &reals);
        let leading_zeros = reals.iter().map(|x| x.significand.value.end() as u32).max()?;
        let longest = summands.iter().map(|summand| summand.significand.width()).max()?;

        let exact = match count {
            2 => Placement::Sticky(longest.max(bits) + leading_zeros),
            _ => Placement::Gaps(longest + bits + carry_bits(count) + 1),
        };
        let exact_share = Extended::pow2(-(bits as i32)) / &cx.site.demand.error.relative;

        // A window errs as much as a relative error in the largest term would.
        let tolerated = terms.iter().map(|term| term.demand.error.relative.clone()).min()?;
        let loss = Extended::pow2(leading_zeros as i32) * f64::from(count);
        let window = (&tolerated * &cx.allowance * part / &loss)
            .floor_log2()
            .map(|lsb| (Placement::Window(lsb.unsigned_abs()), loss.scaled(lsb) / &tolerated));
        let plan = |(method, share)| Self {
            summands: summands.clone(),
            bias,
            leading_zeros,
            has_one_sign,
            least_ratio: least_ratio.clone(),
            method,
            share,
        };
        window.into_iter().chain([(exact, exact_share)]).map(plan).min_by_key(Self::width)
    }

    /// The width of its adder.
    pub fn width(&self) -> i32 {
        match self.method {
            Placement::Window(bits) => bits as i32,
            Placement::Sticky(bits) => bits as i32 + 1,
            Placement::Gaps(gap) => (gap as usize * self.summands.len()) as i32,
        }
    }

    pub fn build(&self, class: Class<'g>, cx: &mut Context<'_, 'g>) -> Number<'g> {
        cx.spent = &cx.spent + &self.share;
        cx.method = match self.method {
            Placement::Window(bits) => {
                format!("an adder of {bits} bits from the largest term down")
            }
            Placement::Sticky(bits) => format!("an adder of {bits} bits and a sticky bit"),
            Placement::Gaps(gap) => format!("an adder of sorted terms, at most {gap} bits apart"),
        };
        let (bits, keeps_sticky) = match self.method {
            Placement::Window(bits) => (bits, false),
            Placement::Sticky(bits) => (bits, true),
            Placement::Gaps(gap) => return self.with_short_gaps(class, gap).into(),
        };
        // Sorting two terms saves a shifter. More are each shifted from the largest exponent.
        let (summands, largest) = match self.summands[..] {
            [a, b] => {
                let ordered = Summand::ordered(a, b);
                (ordered.to_vec(), ordered[0].exponent)
            }
            _ => {
                let exponents = self.summands.iter().map(|summand| summand.exponent);
                let largest = exponents.tree_reduce(|a, b| a.less(b).mux(b, a));
                (self.summands.clone(), largest.expect("a sum has terms"))
            }
        };
        let placed = summands.iter().map(|summand| {
            let distance = match summand.exponent.signal() == largest.signal() {
                true => largest.resized(0),
                false => (largest - summand.exponent).named("distance"),
            };
            let (shifted, lost) = summand.shifted(distance, bits);
            (summand.sign, shifted.concat(lost.resized(keeps_sticky.into())))
        });
        let exponent = Fixed::unsigned(largest.named("largest_exponent"), 0);
        self.total(class, &placed.collect_vec(), exponent).into()
    }

    fn with_short_gaps(&self, class: Class<'g>, longest_gap: u32) -> Real<'g> {
        // Sort the terms, by exchanging neighbours in as many rounds as there are terms.
        let (mut sorted, count) = (self.summands.clone(), self.summands.len());
        for at in (0..count).flat_map(|round| (round % 2..count - 1).step_by(2)) {
            [sorted[at], sorted[at + 1]] = Summand::ordered(sorted[at], sorted[at + 1]);
        }

        // Place each term below the one before it, by their gap or by the longest one.
        let circuit = class.sign.circuit;
        let [zero, longest] =
            [0, longest_gap].map(|n| Fixed::constant(circuit, &Dyadic::new(n, 0)));
        let mut distances = vec![zero.clone()];
        for (upper, lower) in sorted.iter().tuple_windows() {
            let gap = Fixed::unsigned(upper.exponent - lower.exponent, 0);
            let gap = Fixed::choose(gap.at_least(longest_gap as i32), &longest, &gap);
            let gap = gap.assume_range(&Interval::integers(0, longest_gap as i32)).named("gap");
            distances.push((Sum::of(&distances[distances.len() - 1]) + Sum::of(&gap)).exact());
        }
        let placed = sorted.iter().zip(&distances).map(|(summand, distance)| {
            let bits = distance.range.hi.to_f64() as u32 + summand.significand.width();
            (summand.sign, summand.shifted(distance.field(0..distance.end()), bits).0)
        });
        let sum = self.total(class, &placed.collect_vec(), zero).as_operand();

        // The sum takes its scale from the last term that lies no lower than its leading one.
        let leading = || sum.true_exponent().plus(self.bias);
        let scales = sorted.iter().zip(&distances).map(|(summand, distance)| {
            let is_above =
                (leading() + Sum::of(distance)).exact().at_least(carry_bits(count as u32) as i32);
            (
                !is_above,
                (Sum::of(&Fixed::unsigned(summand.exponent, 0)) + Sum::of(distance)).exact(),
            )
        });
        let scale = scales.reduce(|(_, upper), (is_reached, lower)| {
            (is_reached, Fixed::choose(is_reached, &lower, &upper))
        });
        let (_, scale) = scale.expect("a sum has terms");
        Real {
            exponent: (Sum::of(&sum.exponent) + Sum::of(&scale)).exact().named("exponent"),
            ..sum
        }
    }

    /// Adds fractions that each have a sign, and returns their sum times 2^`exponent`.
    fn total(
        &self,
        class: Class<'g>,
        placed: &[(Wire<'g>, Wire<'g>)],
        exponent: Fixed<'g>,
    ) -> Real<'g> {
        // Signs count from the first term's, so that it needs no negation.
        let (circuit, first_sign) = (class.sign.circuit, placed[0].0);
        let addend = |&(sign, bits): &(Wire<'g>, Wire<'g>)| {
            let magnitude = Fixed::unsigned(bits, -(bits.width() as i32));
            let subtracts = (sign ^ first_sign) & circuit.flag(!self.has_one_sign);
            if let Some(subtracts) = subtracts.constant() {
                return Sum::of(&magnitude).negated_if(subtracts);
            }
            let (lsb, range) = (magnitude.lsb, Interval::new(-Dyadic::one(), magnitude.range.hi));
            let bits = subtracts.concat(bits.inverted_if(subtracts));
            Sum::of(&Fixed { bits, lsb, range }) + Sum::flag(subtracts).scaled(lsb)
        };
        let count = placed.len() as i32;
        let limit = Interval::integers(-count, count).widened(&-Dyadic::pow2(-self.width() - 1));
        let sum = placed.iter().map(addend).fold(Sum::zero(circuit), |sum, addend| sum + addend);
        let sum = sum.assume_range(&limit).exact().named("sum");

        let sign = match self.has_one_sign {
            // A zero's sign need not be that of the other terms.
            true => {
                let signs = self.summands.iter().map(|x| x.sign & x.significand.top(2).any());
                let signs = first_sign.constant().map_or(signs.collect_vec(), |_| vec![first_sign]);
                circuit.concat(&signs).any()
            }
            false => first_sign ^ sum.is_negative(),
        };
        // The factor of 1/4 allows for the errors of the terms, and for terms beyond their ceilings.
        let ratio = if self.has_one_sign { Extended::pow2(0) } else { self.least_ratio.scaled(-2) };
        let least = ratio.floor_log2().map(|log| Dyadic::pow2(log - self.leading_zeros as i32));
        let magnitude = sum.abs();
        let least = least.filter(|least| *least <= magnitude.range.hi).unwrap_or_default();
        let magnitude = magnitude.assume_range(&Interval::new(least, magnitude.range.hi.clone()));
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
fn summands<'g>(terms: &[SignedTerm<'g>], reals: &[Real<'g>]) -> (Vec<Summand<'g>>, i32) {
    // This is the least bias at which no exponent is negative and none needs a constant taken off.
    let bias_of = |x: &Real<'g>| x.bias.max(-x.exponents().low) - x.significand.value.end();
    let bias = reals.iter().map(bias_of).fold(i32::MIN, i32::max);
    let exponent_of =
        |x: &Real<'g>| x.true_exponent().plus(bias + x.significand.value.end()).exact();
    let exponents = reals.iter().map(exponent_of).collect_vec();
    let end = exponents.iter().map(Fixed::end).fold(1, i32::max);
    let summand = |((term, x), exponent): ((&SignedTerm<'g>, &Real<'g>), Fixed<'g>)| Summand {
        sign: term.sign,
        exponent: exponent.field(0..end).gated_by(!x.class.zero),
        significand: x.significand.value.bits.gated_by(!x.class.zero),
    };
    (terms.iter().zip(reals).zip(exponents).map(summand).collect(), bias)
}
