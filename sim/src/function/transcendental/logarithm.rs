//! Defines the logarithms log2(a) and log(a) for the reference: their values in doubles, which come
//! from `libm`, and the operands that test them. `definition.rs` explains the fields of each
//! record.

use super::definition::{Quick, RealFunction};
use crate::draw::Draw;
use std::f64::consts::SQRT_2;

pub const LOG2: RealFunction = RealFunction {
    formula: "log2(a)",
    binades: (-2, 2),
    value: log2,
    is_within_one: false,
    branches: &[(0.0, 1.0), (1.0, f64::MAX)],
    exact_case: power_of_two,
    hard_case,
};

pub const LOG: RealFunction = RealFunction {
    formula: "the natural logarithm of a",
    binades: (-2, 2),
    value: |x| from_libm(libm::log(x)),
    exact_case: |_| 1.0,
    ..LOG2
};

/// Wraps a logarithm that `libm` gave. One that is not a normal double is a zero, an infinity or a
/// NaN, and is exact.
fn from_libm(y: f64) -> Quick {
    if y.is_normal() { Quick::about(y) } else { Quick::Exact(y) }
}

/// Returns log2(x). It is exact at a power of two, for which `frexp` gives the fraction 0.5.
fn log2(x: f64) -> Quick {
    match libm::frexp(x) {
        (0.5, exponent) => Quick::Exact((exponent - 1).into()),
        _ => from_libm(libm::log2(x)),
    }
}

/// Draws a power of two that the operand's format holds.
fn power_of_two(draw: &mut Draw<'_>) -> f64 {
    let rank = draw.uniform(draw.operand).max(1);
    libm::scalbn(1.0, libm::ilogb(draw.operand.double(rank)))
}

/// Draws an operand near 1, where the result cancels, or one at which a unit's argument reduction
/// may move to the next binade.
fn hard_case(draw: &mut Draw<'_>) -> f64 {
    if draw.random.one_in(3) {
        return power_of_two(draw) * draw.random.pick(&[1.0, SQRT_2, 1.5]);
    }
    let bits = draw.operand.precision();
    let distance = libm::scalbn(draw.random.short(bits - 1) as f64, -(bits as i32));
    draw.random.pick(&[1.0 - distance, 1.0 + 2.0 * distance])
}
