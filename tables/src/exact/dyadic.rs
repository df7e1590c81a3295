//! Implements exact binary fractions, which are the numbers of fixed-point hardware and of its
//! proofs. Each is a big integer times a power of two. Quotients and square roots cannot be exact,
//! so they are rounded in a stated direction.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

/// An integer times a power of two. Sums, differences and products are exact.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Dyadic {
    /// Odd, or zero with a zero exponent, so that equal values have equal fields.
    mantissa: BigInt,
    exponent: i32,
}

impl Dyadic {
    /// `mantissa * 2^exponent`.
    pub fn new(mantissa: impl Into<BigInt>, exponent: i32) -> Self {
        let mantissa: BigInt = mantissa.into();
        match mantissa.trailing_zeros() {
            None => Self::zero(),
            Some(0) => Self { mantissa, exponent },
            Some(zeros) => Self { mantissa: mantissa >> zeros, exponent: exponent + zeros as i32 },
        }
    }

    pub fn zero() -> Self {
        Self::default()
    }

    pub fn one() -> Self {
        Self::pow2(0)
    }

    pub fn pow2(exponent: i32) -> Self {
        Self { mantissa: 1.into(), exponent }
    }

    /// The exact value of a float.
    ///
    /// # Panics
    /// If `value` is not finite.
    pub fn from_f64(value: f64) -> Self {
        assert!(value.is_finite(), "{value} has no exact value");
        let (mantissa, exponent, sign) = num_traits::Float::integer_decode(value);
        Self::new(mantissa as i64 * i64::from(sign), exponent.into())
    }

    /// A nearby float, for estimates and reports.
    pub fn to_f64(&self) -> f64 {
        let (leading, exponent) = self.scientific();
        // The power is applied in two halves, as on its own it might overflow or underflow.
        leading * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2)
    }

    /// The value as about `leading * 2^exponent`, with `1 <= |leading| <= 2` unless it is zero.
    fn scientific(&self) -> (f64, i32) {
        let Some(exponent) = self.floor_log2() else { return (0.0, 0) };
        // The leading 64 bits are more than a double can hold.
        let top = self.units(exponent - 63).to_f64().expect("65 bits fit a float");
        (top * 2f64.powi(-63), exponent)
    }

    /// The value times `2^k`.
    pub fn scaled(&self, k: i32) -> Self {
        Self::new(self.mantissa.clone(), self.exponent + k)
    }

    pub fn abs(&self) -> Self {
        Self { mantissa: self.mantissa.abs(), exponent: self.exponent }
    }

    pub fn is_zero(&self) -> bool {
        self.mantissa.is_zero()
    }

    pub fn is_negative(&self) -> bool {
        self.mantissa.is_negative()
    }

    pub fn is_positive(&self) -> bool {
        self.mantissa.is_positive()
    }

    /// `floor(self / 2^lsb)`.
    pub fn units(&self, lsb: i32) -> BigInt {
        let shift = self.exponent.abs_diff(lsb);
        if self.exponent >= lsb { &self.mantissa << shift } else { &self.mantissa >> shift }
    }

    /// The largest multiple of `2^lsb` that is not above the value.
    pub fn floor_to(&self, lsb: i32) -> Self {
        if self.exponent >= lsb { self.clone() } else { Self::new(self.units(lsb), lsb) }
    }

    /// The smallest multiple of `2^lsb` that is not below the value.
    pub fn ceil_to(&self, lsb: i32) -> Self {
        // The mantissa is odd, so any bit that falls off makes the floor inexact.
        let on_grid = self.exponent >= lsb || self.is_zero();
        if on_grid { self.clone() } else { Self::new(self.units(lsb) + 1, lsb) }
    }

    /// Returns the exponent of the magnitude's highest set bit, or `None` for zero.
    pub fn floor_log2(&self) -> Option<i32> {
        (!self.is_zero()).then(|| self.mantissa.bits() as i32 - 1 + self.exponent)
    }

    /// Returns the exponent of the lowest set bit, or `None` for zero.
    pub fn lsb(&self) -> Option<i32> {
        (!self.is_zero()).then_some(self.exponent)
    }

    /// `self / divisor`, rounded down to at least `bits` significant bits.
    ///
    /// # Panics
    /// If `divisor` is zero.
    pub fn div_floor(&self, divisor: &Self, bits: u32) -> Self {
        let (quotient, _, exponent) = self.divided(divisor, bits);
        Self::new(quotient, exponent)
    }

    /// `self / divisor`, rounded up to at least `bits` significant bits.
    pub fn div_ceil(&self, divisor: &Self, bits: u32) -> Self {
        let (quotient, is_inexact, exponent) = self.divided(divisor, bits);
        Self::new(quotient + u8::from(is_inexact), exponent)
    }

    /// Both [`Self::div_floor`] and [`Self::div_ceil`], from one division.
    pub(super) fn div_bounds(&self, divisor: &Self, bits: u32) -> (Self, Self) {
        let (quotient, is_inexact, exponent) = self.divided(divisor, bits);
        let above = &quotient + u8::from(is_inexact);
        (Self::new(quotient, exponent), Self::new(above, exponent))
    }

    /// Returns a quotient's mantissa rounded down, whether that was inexact, and its exponent.
    fn divided(&self, divisor: &Self, bits: u32) -> (BigInt, bool, i32) {
        let shift =
            (u64::from(bits) + divisor.mantissa.bits()).saturating_sub(self.mantissa.bits());
        let (quotient, remainder) = (&self.mantissa << shift).div_mod_floor(&divisor.mantissa);
        (quotient, !remainder.is_zero(), self.exponent - divisor.exponent - shift as i32)
    }

    /// The square root rounded down and rounded up, each to at least `bits` significant bits.
    ///
    /// # Panics
    /// If the value is negative.
    pub fn sqrt_bounds(&self, bits: u32) -> (Self, Self) {
        assert!(!self.is_negative(), "{self} has no square root");
        let Some(top) = self.floor_log2() else { return (Self::zero(), Self::zero()) };
        let lsb = (top.div_euclid(2) - bits as i32).min(self.exponent.div_euclid(2));
        let radicand = self.units(2 * lsb);
        let root = radicand.sqrt();
        let inexact = &root * &root != radicand;
        (Self::new(root.clone(), lsb), Self::new(root + u8::from(inexact), lsb))
    }

    /// In decimal, to the nearest of `places` digits after the point, without trailing zeros.
    pub fn decimal(&self, places: u32) -> String {
        let shifted = self.abs() * Self::new(BigInt::from(10).pow(places), 0) + Self::pow2(-1);
        let digits = format!("{:0>1$}", shifted.units(0).to_string(), places as usize + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places as usize);
        let sign = if self.is_negative() { "-" } else { "" };
        format!("{sign}{whole}.{fraction}").trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}

impl From<i64> for Dyadic {
    fn from(value: i64) -> Self {
        Self::new(value, 0)
    }
}

impl Ord for Dyadic {
    /// Compares signs and then exponents first, which usually spares aligning the mantissas.
    fn cmp(&self, other: &Self) -> Ordering {
        self.mantissa.sign().cmp(&other.mantissa.sign()).then_with(|| {
            let by_size = self.floor_log2().cmp(&other.floor_log2());
            let by_size = if self.is_negative() { by_size.reverse() } else { by_size };
            by_size.then_with(|| match self.exponent.cmp(&other.exponent) {
                Ordering::Less => self.mantissa.cmp(&other.units(self.exponent)),
                Ordering::Equal => self.mantissa.cmp(&other.mantissa),
                Ordering::Greater => self.units(other.exponent).cmp(&other.mantissa),
            })
        })
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;
    fn add(self, other: &Dyadic) -> Dyadic {
        let (fine, coarse) =
            if self.exponent <= other.exponent { (self, other) } else { (other, self) };
        Dyadic::new(coarse.units(fine.exponent) + &fine.mantissa, fine.exponent)
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;
    fn sub(self, other: &Dyadic) -> Dyadic {
        match self.exponent <= other.exponent {
            true => Dyadic::new(&self.mantissa - other.units(self.exponent), self.exponent),
            false => Dyadic::new(self.units(other.exponent) - &other.mantissa, other.exponent),
        }
    }
}

impl Mul for &Dyadic {
    type Output = Dyadic;
    fn mul(self, other: &Dyadic) -> Dyadic {
        Dyadic::new(&self.mantissa * &other.mantissa, self.exponent + other.exponent)
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;
    fn neg(self) -> Dyadic {
        Dyadic { mantissa: -&self.mantissa, exponent: self.exponent }
    }
}

owned_operators!(Dyadic);

/// Three significant digits and a power of two, as in `1.53*2^-27`; small integers in full.
impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (leading, exponent) = self.scientific();
        let sign = if self.is_negative() { "-" } else { "" };
        f.pad(&if self.exponent >= 0 && exponent < 10 {
            self.units(0).to_string()
        } else if self.mantissa.bits() == 1 {
            format!("{sign}2^{exponent}")
        } else {
            format!("{leading:.2}*2^{exponent}")
        })
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}*2^{}", self.mantissa, self.exponent)
    }
}
