//! Computes RMSNorm and LayerNorm exactly. Each result is the square root of a fraction.

use super::value::{RowValue, ScaledRow};
use crate::function::Signed;
use crate::number::{Magnitude, Radical};
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed as _, Zero};
use quorad_hdl::syntax::Literal;

/// Returns x / sqrt(mean(x²) + ε) for each element, or `None` if every result is a NaN.
pub fn rms_norm(row: &[Signed], scaled: &ScaledRow, epsilon: Literal) -> Option<Vec<RowValue>> {
    if row.iter().any(is_infinite) {
        let value = |element @ &(negative, _): &Signed| match is_infinite(element) {
            true => RowValue::Nan,
            false => RowValue::Zero { negative },
        };
        return Some(row.iter().map(value).collect());
    }
    let values = normalized(&scaled.integers, (1, scaled.scale), epsilon)?;
    // A zero keeps its sign, which its integer does not have.
    let signed = |(value, &(negative, _)): (RowValue, &Signed)| match value {
        RowValue::Zero { .. } => RowValue::Zero { negative },
        value => value,
    };
    Some(values.into_iter().zip(row).map(signed).collect())
}

/// Returns (x - mean) / sqrt(variance + ε) for each element, or `None` if every result is a NaN.
pub fn layer_norm(row: &[Signed], scaled: &ScaledRow, epsilon: Literal) -> Option<Vec<RowValue>> {
    if row.iter().any(is_infinite) {
        return None;
    }
    // This is the RMSNorm of the deviations from the mean, which are whole in units of 1/n.
    let (count, sum) = (row.len(), scaled.integers.iter().sum::<BigInt>());
    let deviations = Vec::from_iter(scaled.integers.iter().map(|x| x * count - &sum));
    normalized(&deviations, (count, scaled.scale), epsilon)
}

fn is_infinite(&(_, magnitude): &Signed) -> bool {
    magnitude == Magnitude::Infinite
}

/// Returns the RMSNorm of the numbers `integer / divisor · 2^scale`, or `None` if it is 0 / 0.
fn normalized(
    integers: &[BigInt],
    (divisor, scale): (usize, i32),
    epsilon: Literal,
) -> Option<Vec<RowValue>> {
    // In the square of the integers' unit, ε is p / q. So y² = n q x² / (q Σx² + n p).
    let tens = Radical::dyadic(10u8, 0).power(epsilon.exponent, 1);
    let units = Radical::dyadic(BigUint::from(epsilon.digits) * divisor * divisor, -2 * scale);
    let [p, q] = tens.times(&units).into_fraction();
    let square = |integer: &BigInt| integer.magnitude() * integer.magnitude();
    let denominator = integers.iter().map(square).sum::<BigUint>() * &q + p * integers.len();
    let factor = q * integers.len();
    let value = |x: &BigInt| {
        let (numerator, denominator) = (square(x) * &factor, denominator.clone());
        match x.is_zero() {
            true => RowValue::Zero { negative: false },
            false => {
                let magnitude = Radical { numerator, denominator, scale: 0, degree: 2 };
                RowValue::Exactly((x.is_negative(), magnitude))
            }
        }
    };
    (!denominator.is_zero()).then(|| integers.iter().map(value).collect())
}
