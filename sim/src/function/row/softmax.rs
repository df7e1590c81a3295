//! Encloses softmax, in big integers.
//!
//! Each element's *weight* is e^(x - max). A largest element's weight is exactly 1, and any other
//! is enclosed. A result is rational only if all weights are 1 or 0, and is then given exactly.
//! Otherwise it is strictly inside its interval, so a result just below 1 is known not to be 1.

use super::value::{RowValue, ScaledRow};
use crate::function::Signed;
use crate::number::{Magnitude, Radical};
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

/// The series and the sum of the weights have this many more bits than the result.
const GUARD_BITS: u32 = 40;
/// The weight of an element that is 2^this or more below the maximum is not computed. It is
/// below 2^`VANISHING_SCALE`, and so far below the smallest number of any result's format.
const FAR_EXPONENT: i32 = 12;
const VANISHING_SCALE: i32 = -5900;
/// The series takes an argument below 2^-this.
const SERIES_BITS: i32 = 8;

/// A weight lies strictly between its two ends times `2^scale`, or equals both.
struct RowWeight {
    ends: [BigUint; 2],
    scale: i32,
}

/// Returns the result of each element, or `None` if every result is a NaN.
pub fn softmax(row: &[Signed], scaled: &ScaledRow, bits: u32) -> Option<Vec<RowValue>> {
    if row.contains(&(false, Magnitude::Infinite)) {
        return None;
    }
    // An element of minus infinity is masked, and has no weight.
    let elements = row.iter().zip(&scaled.integers);
    let unmasked = elements.map(|((_, size), x)| (*size != Magnitude::Infinite).then_some(x));
    let max = unmasked.clone().flatten().max()?;
    let weight = |x: &BigInt| RowWeight::new((max - x).magnitude(), scaled.scale, bits);
    let weights = Vec::from_iter(unmasked.map(|x| x.map(weight)));

    // The sum is in fixed point, and each term is rounded outward.
    let width = (bits + GUARD_BITS) as i32;
    let (mut least, mut most) = (BigUint::ZERO, BigUint::ZERO);
    for RowWeight { ends: [low, high], scale } in weights.iter().flatten() {
        least += shifted(low, scale + width);
        most += shifted(high, scale + width) + u8::from(low != high);
    }
    // This moves a quotient inward by far less than its distance from any other rounding boundary.
    let nudge = width + 256;
    let quotient = |numerator, denominator: &BigUint, scale| {
        (false, Radical { numerator, denominator: denominator.clone(), scale, degree: 1 })
    };
    let value = |weight: Option<RowWeight>| match weight {
        None => RowValue::Zero { negative: false },
        Some(_) if least == most => RowValue::Exactly(quotient(1u8.into(), &least, width)),
        Some(RowWeight { ends: [low, high], scale }) => RowValue::Between([
            quotient((low << nudge) + 1u8, &most, scale + width - nudge),
            quotient((high << nudge) - 1u8, &least, scale + width - nudge),
        ]),
    };
    Some(weights.into_iter().map(value).collect())
}

impl RowWeight {
    /// Encloses e^-t, where t is `distance · 2^scale`, to a relative `2^-bits`.
    fn new(distance: &BigUint, scale: i32, bits: u32) -> Self {
        let top = distance.bits() as i32 + scale;
        if distance.is_zero() {
            return Self { ends: [1u8, 1].map(BigUint::from), scale: 0 };
        } else if top > FAR_EXPONENT {
            return Self { ends: [0u8, 1].map(BigUint::from), scale: VANISHING_SCALE };
        }
        // Taylor's series gives e^r for r = t / 2^halvings. Each of its at most 2^9 terms is cut by
        // less than 2 of the last place.
        let (width, halvings) = ((bits + GUARD_BITS) as i32, (top + SERIES_BITS).max(0));
        let r = shifted(distance, scale - halvings + width);
        let (mut power, mut term, mut order) = (BigUint::ZERO, BigUint::from(1u8) << width, 0u32);
        while !term.is_zero() {
            (power, order) = (power + &term, order + 1);
            term = ((term * &r) >> width) / order;
        }
        // Each of at most 20 squarings doubles the relative error, which so stays below
        // 2^(11 + 20 - width).
        let mut exponent = -width;
        for _ in 0..halvings {
            let square = &power * &power;
            let excess = square.bits() as i32 - width - 1;
            (power, exponent) = (square >> excess, 2 * exponent + excess);
        }
        let estimate = (BigUint::from(1u8) << (2 * width + 1)) / power;
        let error = &estimate >> bits;
        Self { ends: [&estimate - &error, estimate + error], scale: -(2 * width + 1) - exponent }
    }
}

/// Returns `floor(integer · 2^places)`.
fn shifted(integer: &BigUint, places: i32) -> BigUint {
    if places < 0 { integer >> places.unsigned_abs() } else { integer << places }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Random;
    use quorad_tables::Dyadic;

    #[test]
    fn a_weight_holds_the_more_precise_one_and_agrees_with_doubles() {
        let mut random = Random::new(1, 0);
        for _ in 0..300 {
            let (distance, scale) = (random.full(24), random.between(-120, -15));
            let [rough, fine] = [64, 384].map(|bits| {
                let RowWeight { ends, scale } = RowWeight::new(&distance.into(), scale, bits);
                ends.map(|end| Dyadic::new(end, scale))
            });
            assert!(rough[0] < fine[0] && fine[1] < rough[1], "{distance} at {scale}");
            let double = libm::exp(-libm::scalbn(distance as f64, scale));
            assert!((rough[0].to_f64() / double - 1.0).abs() < 1e-15, "{distance} at {scale}");
        }
    }
}
