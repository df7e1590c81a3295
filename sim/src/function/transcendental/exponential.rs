//! Defines the exponentials 2^a and e^a for the reference: their values in doubles, and the
//! operands that test them. Near a = 0 the value is returned as an exact 1 plus `expm1`, so that a
//! tiny difference from 1 is not lost. `definition.rs` explains the fields of each record.

use super::definition::{Quick, RealFunction};
use crate::draw::Draw;
use std::f64::consts::LN_2;

/// Beyond these operands, every result overflows or underflows: e^128 is about 2^184.
const EXP2_TAIL: f64 = 192.0;
pub const EXP_TAIL: f64 = 128.0;

pub const EXP2: RealFunction = RealFunction {
    formula: "2^a",
    binades: (-4, 4),
    value: exp2,
    is_within_one: false,
    branches: &[(0.0, EXP2_TAIL), (-0.0, -EXP2_TAIL)],
    exact_case: |draw| halves(draw).floor(),
    hard_case: halves,
};

pub const EXP: RealFunction = RealFunction {
    formula: "e^a",
    binades: (-4, 4),
    value: exp,
    branches: &[(0.0, EXP_TAIL), (-0.0, -EXP_TAIL)],
    exact_case: |_| 0.0,
    hard_case: |draw| halves(draw) * LN_2,
    ..EXP2
};

/// Returns 2^x, which is exact at an integer x.
fn exp2(x: f64) -> Quick {
    let clamped = x.clamp(-EXP2_TAIL, EXP2_TAIL);
    match x.abs() {
        f64::INFINITY => Quick::Exact(x.max(0.0)),
        _ if f64::from(clamped as i32) == clamped => {
            Quick::Exact(libm::scalbn(1.0, clamped as i32))
        }
        ..0.25 => Quick::Near { anchor: 1.0, offset: libm::expm1(x * LN_2) },
        _ => Quick::about(libm::exp2(x)),
    }
}

fn exp(x: f64) -> Quick {
    match x.abs() {
        f64::INFINITY => Quick::Exact(x.max(0.0)),
        0.0 => Quick::Exact(1.0),
        ..0.25 => Quick::Near { anchor: 1.0, offset: libm::expm1(x) },
        _ => Quick::about(libm::exp(x.clamp(-EXP_TAIL, EXP_TAIL))),
    }
}

/// Draws the magnitude of a result's base-2 logarithm, as a multiple of 1/2. A third of the draws
/// are where results overflow, become subnormal or vanish. The rest are anywhere in or near the
/// results' range, and some of those have a large number added, so that a unit's exponent field
/// would wrap.
fn halves(draw: &mut Draw<'_>) -> f64 {
    if draw.random.one_in(3) {
        let overflow = libm::ilogb(draw.result.double(draw.result.largest(false))) + 1;
        let least = draw.result.min_scale;
        let normal = least + draw.result.fraction_bits as i32;
        return draw.random.pick(&[overflow, overflow, normal, least, least - 1]).abs().into();
    }
    // The 4 takes the draws a little past both ends of the range.
    let reach = draw.result.min_scale.unsigned_abs().max(draw.result.precision()) + 4;
    let wraps =
        if draw.random.one_in(4) { draw.random.short(3) << draw.random.up_to(16) } else { 0 };
    f64::from(draw.random.up_to(2 * reach)) / 2.0 + wraps as f64
}
