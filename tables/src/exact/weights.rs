//! Gives powers of two, such as the weight of a fixed-point number's last bit, as doubles or as
//! exact numbers.

use super::dyadic::Dyadic;

/// Returns `2^exponent`, for an exponent in the normal range, by writing a double's exponent field.
pub fn pow2(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// Returns `2^-bits`, which is the weight of the last of `bits` fraction bits.
pub fn lsb_weight(bits: u32) -> f64 {
    pow2(-(bits as i32))
}

/// [`lsb_weight`], as an exact number.
pub fn exact_lsb_weight(bits: u32) -> Dyadic {
    Dyadic::pow2(-(bits as i32))
}
