//! Defines sin and cos, of radians and of half turns (sinpi, cospi), for the reference. Each record
//! gives the function's value in doubles, and ways to draw the operands that test it.
//!
//! In a record, `binades` holds the exponents of a range of operands that shows the function's
//! errors, and `branches` lists ranges in which its magnitude is monotonic. Near zero, a value is
//! an exact *anchor* (x or 1) plus a small offset from the Taylor series.

use super::definition::{Quick, RealFunction, SMALL};
use crate::draw::Draw;
use crate::function::formula::Precise;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};
use std::sync::LazyLock;

pub const SINPI: RealFunction = RealFunction {
    formula: "sin(π·a)",
    binades: (-5, 1),
    value: |x| of_half_turns(x.abs(), 0).times(x.signum()),
    is_within_one: true,
    branches: &[(0.0, 0.5), (0.5, 1.0), (1.0, 1.5), (1.5, 2.0)],
    exact_case: |draw| random_integer(draw) / 2.0,
    // The divisor 2, which is listed twice to double its odds, aims at the zeros and peaks. 4 aims
    // at the edges of octants, and 6 at the operands where the value is ±1/2.
    hard_case: |draw| random_integer(draw) / draw.random.pick(&[2.0, 2.0, 4.0, 6.0]),
};

pub const COSPI: RealFunction = RealFunction {
    formula: "cos(π·a)",
    binades: (-5, 1),
    value: |x| of_half_turns(x.abs(), 1),
    ..SINPI
};

pub const SIN: RealFunction = RealFunction {
    formula: "sin(a)",
    binades: (-3, 3),
    value: sin,
    is_within_one: true,
    branches: &[(0.0, FRAC_PI_2), (FRAC_PI_2, PI), (PI, 1.5 * PI), (1.5 * PI, 2.0 * PI)],
    exact_case: |_| 0.0,
    hard_case: |draw| match draw.random.up_to(3) {
        0 => random_integer(draw) * FRAC_PI_4,
        1 => random_integer(draw) * FRAC_PI_2,
        _ => worst_reduction(draw),
    },
};

pub const COS: RealFunction =
    RealFunction { formula: "cos(a)", binades: (-3, 3), value: cos, ..SIN };

fn sin(x: f64) -> Quick {
    match x.abs() {
        0.0 => Quick::Exact(x),
        ..SMALL => Quick::Near { anchor: x, offset: x * x * x * (x * x / 120.0 - 1.0 / 6.0) },
        f64::INFINITY => Quick::Indeterminate,
        _ => Quick::about(libm::sin(x)),
    }
}

fn cos(x: f64) -> Quick {
    match x.abs() {
        0.0 => Quick::Exact(1.0),
        ..SMALL => Quick::Near { anchor: 1.0, offset: x * x * (x * x / 24.0 - 0.5) },
        f64::INFINITY => Quick::Indeterminate,
        _ => Quick::about(libm::cos(x)),
    }
}

/// Evaluates sin(π·x + quadrants·π/2), for x ≥ 0. A result of zero is always +0.
fn of_half_turns(x: f64, quadrants: i64) -> Quick {
    if x.is_infinite() {
        return Quick::Indeterminate;
    }
    // An operand has at most 32 significant bits, so from 2^33 on it is an even integer and has the
    // same result as 2^33. Clamping it keeps `halves` within an i64.
    let x = x.min((1u64 << 33) as f64);
    // x is reduced exactly by its nearest multiple of 1/2, which leaves an angle within ±π/4.
    let halves = (2.0 * x + 0.5) as i64;
    let (angle, quadrant) = (PI * (x - halves as f64 / 2.0), halves + quadrants);
    let sign = if quadrant & 2 == 0 { 1.0 } else { -1.0 };
    match angle {
        _ if quadrant & 1 == 1 => cos(angle).times(sign),
        0.0 => Quick::Exact(0.0),
        _ => Quick::about(sign * libm::sin(angle)),
    }
}

/// Draws an integer that the caller multiplies by a fraction of a turn. It has up to 4 bits, or up
/// to about as many as the operand's format holds.
fn random_integer(draw: &mut Draw<'_>) -> f64 {
    // The limits on the length leave some bits to spare, because the caller scales the integer
    // down.
    let most = libm::ilogb(draw.operand.double(draw.operand.largest(false))) + 2;
    let bits = most.clamp(1, draw.operand.precision() as i32 + 2) as u32;
    let bits = draw.random.pick(&[bits.min(4), bits]);
    draw.random.short(bits) as f64
}

/// Draws a scale, and returns the operand m · 2^scale that is nearest to a multiple of π/2.
/// Argument reduction loses the most bits there.
fn worst_reduction(draw: &mut Draw<'_>) -> f64 {
    let (largest, top) = draw.operand.scaled(draw.operand.largest(false));
    let least = draw.operand.min_scale.max(-(draw.operand.precision() as i32));
    nearest_to_a_quadrant(largest, draw.random.between(least.min(top), top))
}

/// Finds the m · 2^scale, for m up to `most`, that is nearest to a multiple of π/2. That m is the
/// denominator of a convergent of 2^scale · 2/π (Kahan's method).
fn nearest_to_a_quadrant(most: u128, scale: i32) -> f64 {
    // 2/π has enough bits to leave `BITS` fraction bits at the largest scale, which is below 128.
    static PER_RADIAN: LazyLock<Precise> = LazyLock::new(|| 2 / Precise::pi(320));
    const BITS: isize = 120;
    let fraction = (PER_RADIAN.clone() << scale as isize).fract() << BITS;
    let fraction = u128::try_from(fraction.to_int().value()).expect("it has 120 bits");
    // Euclid's algorithm on `fraction / 2^BITS` gives the terms of the continued fraction.
    let (mut remainders, mut denominators) = ((1 << BITS, fraction), (0, 1));
    while let Some(term) = u128::checked_div(remainders.0, remainders.1) {
        let next = term.saturating_mul(denominators.1).saturating_add(denominators.0);
        if next > most {
            break;
        }
        remainders = (remainders.1, remainders.0 % remainders.1);
        denominators = (denominators.1, next);
    }
    libm::scalbn(denominators.1 as f64, scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Muller's book Elementary Functions gives this operand as the worst case for binary32.
    #[test]
    fn convergents_find_the_known_worst_reduction() {
        let all = (-23..=104).map(|scale| nearest_to_a_quadrant((1 << 24) - 1, scale));
        let distance = |x: &f64| libm::sin(2.0 * x).abs();
        let worst = all.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        assert_eq!(worst, Some(libm::scalbn(16_367_173.0, 72)));
    }
}
