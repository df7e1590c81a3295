//! Converts an angle in radians to quarter turns, modulo 4, by Payne and Hanek's method.
//!
//! The angle is the significand times 2^e · 2/π. The leading bits of that constant add only whole
//! turns to the product, and its trailing bits are too small to matter. So the exponent e chooses a
//! window of the constant's bits from a table, and only that window is multiplied.

use super::argument::Argument;
use crate::build::{Fixed, RoundedWords, Sum, shift_right, times_constant};
use crate::spec::Exponents;
use memoize::memoize;
use num_bigint::BigInt;
use num_integer::Integer;
use quorad_tables::{Constant, Dyadic, Interval};

/// This many low bits of the exponent shift the significand, so that there are fewer windows to
/// store.
const SHIFT_BITS: u32 = 3;
/// 2/π is taken to this many bits more than can matter.
const SPARE_BITS: i32 = 320;

/// Encloses 2/π, for a product that reads it down to the weight 2^-bits.
fn two_over_pi(bits: i32) -> Interval {
    Constant::TwoOverPi.within((bits.max(0) + SPARE_BITS) as u32)
}

/// Returns the angle in quarter turns with `bits` fraction bits, and its error. For a float it is
/// the angle of the magnitude, after an exponent below `floor` has been raised to `floor`.
pub fn quarter_turns<'g>(x: &Argument<'g>, floor: i32, bits: i32) -> (Fixed<'g>, Interval) {
    // The constant and the truncation may each cost half of the last place.
    let share = Dyadic::pow2(-bits - 1);
    let (sum, error) = match &x.fixed {
        Some(fixed) => times_constant(fixed, &two_over_pi(bits + fixed.end()), &share, Some(2)),
        None => windowed(x, floor, bits + 1),
    };
    // The sum wraps, so no column above its two integer bits is built.
    let turn = Interval::new(Dyadic::zero(), Dyadic::pow2(2) - Dyadic::pow2(sum.lsb().min(-bits)));
    let product = sum.modulo(&turn).truncated(Some(-bits), &share);
    let error = error + product.error();
    (product.build().part(-bits..2), error)
}

/// How many quarter turns are added to an angle whose exponent is raised to `floor`. That is at
/// most the whole of the raised angle.
pub fn raising(floor: i32) -> Interval {
    Interval::integers(0, 1).scaled(floor + 1) * Constant::TwoOverPi.enclosure()
}

/// Returns a float's significand times its window of 2/π, and the error, which is at most 2^-bits.
fn windowed<'g>(x: &Argument<'g>, floor: i32, bits: i32) -> (Sum<'g>, Interval) {
    let (circuit, significand) = (x.circuit(), x.significand());
    // A zero is treated as a tiny number at the floor. If the format's exponents all lie above the
    // floor, that number would be too large, so the significand is cleared instead.
    let vanishes = x.operand.class.zero & circuit.flag(x.exponents().low > floor);
    let floor = floor.max(x.exponents().low);
    let most_steps = (x.exponents().high - floor).max(0);
    let steps = x.exponent().plus(-floor).exact().field(0..(most_steps.max(1).ilog2() + 1) as i32);
    let steps = steps
        .gated_by(x.operand.reaches(floor))
        .described("steps", "the exponent, above its floor");

    let low = steps.resized(SHIFT_BITS.min(steps.width()));
    let high = steps.bits_from(low.width());
    // Shift left by `low`: pad for the longest shift, and then shift right by the complement of
    // `low`.
    let widest = significand.bits.gated_by(!vanishes).concat(circuit.zeros((1 << low.width()) - 1));
    let (shifted, _lost) = shift_right(widest, !low, "significand");
    let shifted = Fixed::unsigned(shifted, significand.lsb).named("shifted");

    // A window has the constant's bits from 2^lsb up to below 2^end. Lower bits add less than
    // 2^-bits to the product, and higher ones add whole turns.
    let (lsb, end) = (-bits - shifted.end(), 2 - shifted.lsb);
    let constant = two_over_pi(floor + most_steps - lsb);
    let windows =
        (0..=most_steps >> SHIFT_BITS).map(|at| constant.scaled(floor + (at << SHIFT_BITS)));
    let RoundedWords { words, width, error } = RoundedWords::new(windows, lsb, Some(end));
    let window = circuit.rom(high, words, width).described("window", "of 2/pi");
    (
        Sum::product(&shifted, &Fixed::unsigned(window, lsb)),
        (error * &shifted.range).rounded_out(16),
    )
}

/// A lower bound on the distance from any operand but zero to a whole number of quarter turns. A
/// float's exponent counts as at least `floor`.
pub fn closest_approach(x: &Argument<'_>, floor: i32) -> Dyadic {
    if let Some(fixed) = &x.fixed {
        let most = fixed.range.magnitude().units(fixed.lsb);
        let constant = two_over_pi(fixed.end() + most.bits() as i32);
        return distance(&constant.scaled(fixed.lsb), &1.into(), &most);
    }
    let Exponents { low, high } = x.exponents();
    let raised = Exponents { low: low.max(floor), high: high.max(floor) };
    closest_approach_of(x.operand.fraction().width() as i32, raised)
}

/// As [`closest_approach`], for the floats with this many fraction bits and these exponents. The
/// answer is kept, because the planner builds a unit many times and a wide exponent makes this slow.
#[memoize(SharedCache)]
pub fn closest_approach_of(bits: i32, exponents: Exponents) -> Dyadic {
    let [least, most] = [BigInt::from(1) << bits, (BigInt::from(2) << bits) - 1];
    let constant = two_over_pi(exponents.high + bits);
    let each = (exponents.low..=exponents.high).map(|e| {
        // Whole quarter turns do not change the distance, and nor do the constant's last bits.
        let (alpha, lsb) = (constant.scaled(e - bits), e.min(0) - 2 * bits - SPARE_BITS);
        let whole = alpha.lo.floor_to(0);
        let [lo, hi] = [alpha.lo.floor_to(lsb), alpha.hi.ceil_to(lsb)].map(|end| end - &whole);
        distance(&Interval::new(lo, hi), &least, &most)
    });
    each.min().expect("there is an exponent")
}

/// A lower bound on the distance from k α to an integer, for any k from `least` to `most`.
///
/// Of all k up to `most`, k α is nearest to an integer when k is the last denominator of a
/// convergent of α's continued fraction. That distance is a remainder of Euclid's algorithm.
fn distance(alpha: &Interval, least: &BigInt, most: &BigInt) -> Dyadic {
    let times = |k: &BigInt, value: &Dyadic| Dyadic::new(k.clone(), 0) * value;
    // If every multiple is below 1/2, the nearest integer is 0, and the least k comes closest.
    if times(most, &alpha.hi) < Dyadic::pow2(-1) {
        return times(least, &alpha.lo);
    }
    let lsb = alpha.lo.lsb().unwrap_or(0).min(0);
    let one = Dyadic::one().units(lsb);
    let (mut remainders, mut denominators) =
        ([one.clone(), alpha.lo.units(lsb) % one], [BigInt::ZERO, BigInt::from(1)]);
    loop {
        let (quotient, remainder) = remainders[0].div_rem(&remainders[1]);
        let next = &denominators[0] + quotient * &denominators[1];
        if next > *most {
            // The remainder is that of `alpha.lo`, so allow for the width of α's enclosure.
            return Dyadic::new(remainders[1].clone(), lsb) - times(most, &alpha.width());
        }
        (remainders, denominators) =
            ([remainders[1].clone(), remainder], [denominators[1].clone(), next]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_distance_is_that_of_the_nearest_multiple() {
        for (scale, most) in [(-3, 100), (0, 1000), (7, 3000), (40, 2047)] {
            let alpha = Constant::TwoOverPi.enclosure().scaled(scale);
            let multiples = (1..=most).map(|k| Dyadic::from(k) * &alpha.lo);
            let nearest = multiples.map(|at| (&at - at.floor_to(0)).min(at.ceil_to(0) - at)).min();
            let gap = nearest.unwrap() - distance(&alpha, &1.into(), &most.into());
            assert!(!gap.is_negative() && gap < Dyadic::pow2(-300), "2^{scale}: {gap}");
        }
    }
}
