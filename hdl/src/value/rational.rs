//! Computes powers and logarithms of rational numbers exactly, in the cases where the result is
//! rational too. The symbolic evaluator tries these before it falls back on intervals. This
//! file also converts to and from such numbers.

use crate::spec::Literal;
use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use num_bigint::BigInt;
use quorad_tables::Dyadic;

/// A number with more bits than this is enclosed, and is not kept exactly.
pub const MOST_BITS: usize = 1 << 13;

/// Returns the bits of the numerator and the denominator together.
pub fn bits(number: &RBig) -> usize {
    number.numerator().bit_len() + number.denominator().bit_len()
}

pub fn ratio(numerator: i32, denominator: u32) -> RBig {
    RBig::from_parts(numerator.into(), denominator.into())
}

/// The number `digits · base^exponent`.
pub fn scientific(digits: IBig, base: u8, exponent: isize) -> RBig {
    RBig::from(digits) * RBig::from(base).pow(exponent)
}

/// The exact value of a decimal number in a formula.
pub fn literal_value(literal: &Literal) -> RBig {
    scientific(literal.digits.into(), 10, literal.exponent as isize)
}

/// The number `significand · 2^exponent`.
pub fn dyadic(significand: &IBig, exponent: isize) -> Dyadic {
    Dyadic::new(BigInt::from_signed_bytes_le(&significand.to_le_bytes()), exponent as i32)
}

/// Returns `base^exponent`, if it is rational and fits in [`MOST_BITS`]. The base must not be zero.
/// For an exponent p/q, it takes exact q-th roots of the numerator and the denominator.
pub fn power(base: &RBig, exponent: &RBig) -> Option<RBig> {
    let count = isize::try_from(exponent.numerator().clone()).ok()?;
    let degree = usize::try_from(exponent.denominator().clone()).ok()?;
    let root = |whole: &UBig| {
        let root = (degree <= whole.bit_len() || whole.is_one()).then(|| whole.nth_root(degree))?;
        (root.pow(degree) == *whole).then_some(root)
    };
    let root = match degree {
        1 => base.clone(),
        _ => {
            let numerator = UBig::try_from(base.numerator().clone()).ok()?;
            RBig::from_parts(root(&numerator)?.into(), root(base.denominator())?)
        }
    };
    (bits(&root).saturating_mul(count.unsigned_abs()) <= MOST_BITS).then(|| root.pow(count))
}

/// Returns n if the number is `base^n`.
pub fn logarithm(number: &RBig, base: u8) -> Option<isize> {
    let log = |whole: UBig| whole.ilog(&base.into()) as isize;
    let n = log(number.numerator().unsigned_abs()) - log(number.denominator().clone());
    (RBig::from(base).pow(n) == *number).then_some(n)
}
