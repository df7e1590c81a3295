//! Raises a number to a power, with the special cases of IEEE 754's `pow`.
//!
//! A small whole power is a product. A multiple of 1/2 takes a square root first, and any other
//! power is exp(exponent · log(base)).

use super::number::Intermediate;
use super::primitive::{Primitive, exp, log};
use dashu_int::UBig;
use dashu_int::ops::BitTest;
use dashu_ratio::RBig;

/// Up to this exponent, a whole power is a product.
const MOST_FACTORS: usize = 4096;

/// Returns base^exponent, or `None` if the intervals are too wide to decide which case applies.
pub fn power(base: &Intermediate, exponent: &Intermediate) -> Option<Intermediate> {
    if exponent.is_zero() || base.as_rational().is_some_and(RBig::is_one) {
        return Some(base.whole(1));
    }
    if base.is_nan() || exponent.is_nan() {
        return Some(base.special(f64::NAN));
    }
    let whole = exponent.as_rational().filter(|exponent| exponent.is_int()).map(RBig::numerator);
    let count = whole.and_then(|whole| isize::try_from(whole).ok());
    if let Some(count) = count.filter(|count| count.unsigned_abs() <= MOST_FACTORS) {
        let product = base.whole_power(count.unsigned_abs())?;
        return if count < 0 { base.whole(1).over(&product) } else { Some(product) };
    }
    if !base.is_negative()? {
        return of_positive(base, exponent);
    }
    // The base is negative. An odd exponent negates the power of its magnitude, and a fractional
    // exponent gives a NaN unless the base is -0 or -∞.
    let magnitude = || power(&base.negated(), exponent);
    let (low, high) = exponent.doubles();
    match (whole, base, exponent) {
        (Some(whole), ..) if whole.bit(0) => Some(magnitude()?.negated()),
        (Some(_), ..) | (_, _, Intermediate::Special(..)) => magnitude(),
        // The exponent's interval holds a whole number, so the result may or may not be real.
        _ if exponent.as_rational().is_none() && high - low.floor() > 1.0 => None,
        (None, Intermediate::Special(..), _) => magnitude(),
        (None, Intermediate::Finite(_), _) => Some(base.special(f64::NAN)),
    }
}

/// Returns base^exponent for a base that is not negative.
fn of_positive(base: &Intermediate, exponent: &Intermediate) -> Option<Intermediate> {
    let by_logarithm = |base: &Intermediate| exp(&exponent.times(&log(base)?)?);
    // If the exponent is p/q and the base's exact part (its anchor) is r^q for a rational r, the
    // exact factor r^p is taken out first. So 4^0.5 is exactly 2.
    if let (Intermediate::Finite(number), Some(fraction)) = (base, exponent.as_rational())
        && !fraction.is_int()
        && let (anchor, _) = number.split()
        && let Some(root) = exact_root(&anchor, fraction.denominator())
    {
        let count = base.rational(fraction.numerator().clone().into());
        let remainder = by_logarithm(&base.over(&base.rational(anchor))?)?;
        return power(&base.rational(root), &count)?.times(&remainder);
    }
    match exponent.as_rational().filter(|fraction| *fraction.denominator() == UBig::from(2u8)) {
        Some(halves) => {
            power(&Primitive::Sqrt.of(base)?, &base.rational(halves.numerator().clone().into()))
        }
        None => by_logarithm(base),
    }
}

/// Returns the root of this degree, if it is rational and not zero.
fn exact_root(number: &RBig, degree: &UBig) -> Option<RBig> {
    let degree = usize::try_from(degree).ok().filter(|&degree| degree <= MOST_FACTORS)?;
    let (numerator, denominator) = (number.numerator(), number.denominator());
    let root = RBig::from_parts(numerator.nth_root(degree), denominator.nth_root(degree));
    (!number.is_zero() && root.pow(degree as isize) == *number).then_some(root)
}
