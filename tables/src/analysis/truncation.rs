//! Bounds the errors that truncations make when hardware evaluates one segment's polynomial. Each
//! step of Horner's rule truncates the offset x and its product, and the last sum is truncated to
//! the result. The bounds assume that the scheme is not fused, so only a lean step truncates its sum
//! in place of its product.

use crate::exact::{Dyadic, Interval, exact_lsb_weight};
use crate::layout::{LastSum, Scheme};

/// Encloses what is lost by truncating a number from `bits` fraction bits to `kept`.
fn lost(bits: u32, kept: u32) -> Interval {
    Interval::new(Dyadic::zero(), exact_lsb_weight(kept.min(bits)) - exact_lsb_weight(bits))
}

/// Returns the errors that step `j` makes by truncating its offset and its product, in that order.
/// They reach the result multiplied by `x^j`.
///
/// With `x' = x - dx` and an inner sum `s`, the step takes `x' s - dp = x s - dx s - dp`. A squarer
/// loses `x^2 - x'^2 = (x + x') dx`, which is at most `2 x dx`.
pub fn truncation(
    scheme: &Scheme,
    j: usize,
    coefficients: &[i128],
    last_offset: u128,
) -> [Interval; 2] {
    let (step, Some(next)) = (&scheme.steps[j], scheme.steps.get(j + 1)) else {
        return [Interval::zero(), Interval::zero()];
    };
    let inner = scheme.sum_range(j + 1, coefficients, last_offset);
    let [least, most] = inner.map(|units| Dyadic::new(units, -(next.sum_bits as i32)));
    let offset = lost(scheme.input_bits, step.offset_bits) * Interval::new(least, most);
    let losses = match scheme.square_bits {
        Some(_) if j == 1 => [offset.scaled(1), Interval::zero()],
        // A smaller product lowers a sum that adds it, and raises one that subtracts it.
        _ if step.is_lean && step.subtracts => [offset, scheme.lean_error(j)],
        _ if step.is_lean => [offset, -scheme.lean_error(j)],
        _ => [offset, lost(step.offset_bits + next.sum_bits, step.sum_bits)],
    };
    losses.map(|loss| if scheme.is_negative(j + 1) { loss } else { -loss })
}

/// The error of truncating a squarer's result and its product, which reaches the result as it is.
pub fn square_truncation(scheme: &Scheme, coefficients: &[i128]) -> Interval {
    let (Some(bits), [first, second, last]) = (scheme.square_bits, &scheme.steps[..]) else {
        return Interval::zero();
    };
    let c2 = Interval::point(scheme.term(2, coefficients[2]).abs());
    let loss = lost(2 * second.offset_bits, bits) * c2 + lost(bits + last.sum_bits, first.sum_bits);
    if scheme.is_negative(2) { loss } else { -loss }
}

/// The error of truncating the last sum to the result.
pub fn result_truncation(sum: LastSum) -> Interval {
    -lost(sum.tail_bits, sum.output_bits)
}
