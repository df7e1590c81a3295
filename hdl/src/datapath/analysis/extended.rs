//! Defines the extended real numbers, which are the ends of ranges and the sizes of errors. They
//! have an infinity of each sign, so that a value such as exp(exp(x)) can be said to have no bound.

use quorad_tables::{Dyadic, Interval};
use std::ops::{Add, Div, Mul, Neg};

/// A rounded number keeps this many significant bits, which is more than any format has.
const BITS: u32 = 128;
/// A magnitude beyond 2^±this is rounded outward to infinity or to zero.
pub(super) const MOST_EXPONENT: i32 = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extended {
    MinusInfinity,
    Finite(Dyadic),
    Infinity,
}

use Extended::{Finite, Infinity, MinusInfinity};

impl Extended {
    pub fn zero() -> Self {
        Finite(Dyadic::zero())
    }

    pub fn pow2(exponent: i32) -> Self {
        Finite(Dyadic::pow2(exponent))
    }

    pub fn finite(&self) -> Option<&Dyadic> {
        if let Finite(value) = self { Some(value) } else { None }
    }

    pub fn is_zero(&self) -> bool {
        *self == Self::zero()
    }

    pub fn is_negative(&self) -> bool {
        *self < Self::zero()
    }

    /// The exponent of its leading bit, unless it is zero or infinite.
    pub fn floor_log2(&self) -> Option<i32> {
        self.finite()?.floor_log2()
    }

    /// The number times 2^k.
    pub fn scaled(&self, k: i32) -> Self {
        self * Self::pow2(k)
    }

    /// A short number that is no larger.
    pub fn rounded_down(&self) -> Self {
        let (Finite(value), Some(exponent)) = (self, self.floor_log2()) else {
            return self.clone();
        };
        match (value.is_negative(), exponent) {
            (false, MOST_EXPONENT..) => Self::pow2(MOST_EXPONENT),
            (true, MOST_EXPONENT..) => MinusInfinity,
            (false, _) if exponent < -MOST_EXPONENT => Self::zero(),
            (true, _) if exponent < -MOST_EXPONENT => -Self::pow2(-MOST_EXPONENT),
            _ => Finite(value.floor_to(exponent + 1 - BITS as i32)),
        }
    }

    /// A short number that is no smaller.
    pub fn rounded_up(&self) -> Self {
        -(-self).rounded_down()
    }

    /// Bounds from below and from above on a function of a number that is not negative. `finite`
    /// encloses the function, whose values at 0 and at infinity are `limits`.
    pub(super) fn enclosed(
        &self,
        limits: [Self; 2],
        finite: impl FnOnce(&Dyadic) -> Interval,
    ) -> [Self; 2] {
        let [at_zero, at_infinity] = limits;
        match self {
            _ if self.is_zero() => [at_zero.clone(), at_zero],
            Finite(value) => {
                let Interval { lo, hi } = finite(value);
                [Finite(lo), Finite(hi)]
            }
            _ => [at_infinity.clone(), at_infinity],
        }
    }

    /// Bounds on the reciprocal of a number that is not negative.
    pub(super) fn reciprocals(&self) -> [Self; 2] {
        self.enclosed([Infinity, Self::zero()], |x| Interval::point(x.clone()).recip_to(BITS))
    }
}

impl From<Dyadic> for Extended {
    fn from(value: Dyadic) -> Self {
        Finite(value)
    }
}

impl From<f64> for Extended {
    fn from(value: f64) -> Self {
        Finite(Dyadic::from_f64(value))
    }
}

impl From<&Extended> for Extended {
    fn from(value: &Extended) -> Self {
        value.clone()
    }
}

impl Neg for &Extended {
    type Output = Extended;

    fn neg(self) -> Extended {
        match self {
            MinusInfinity => Infinity,
            Finite(value) => Finite(-value),
            Infinity => MinusInfinity,
        }
    }
}

impl Neg for Extended {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

/// The exact sum. It is never asked of two infinities of opposite sign.
fn sum(a: &Extended, b: Extended) -> Extended {
    match (a, b) {
        (Finite(a), Finite(b)) => Finite(a + b),
        (Finite(_), infinite) => infinite,
        (infinite, _) => infinite.clone(),
    }
}

/// The exact product of two numbers that are not negative. Zero times infinity is zero, so that an
/// error of zero stays zero whatever multiplies it.
fn product(a: &Extended, b: Extended) -> Extended {
    match (a, b) {
        (Finite(a), Finite(b)) => Finite(a * b),
        (a, b) if a.is_zero() || b.is_zero() => Extended::zero(),
        _ => Infinity,
    }
}

/// The quotient of two numbers that are not negative, rounded down.
fn quotient(a: &Extended, b: Extended) -> Extended {
    let [inverse, _] = b.reciprocals();
    product(a, inverse).rounded_down()
}

macro_rules! operators {
    ($($operator:ident $method:ident $function:ident;)+) => {$(
        impl<R: Into<Extended>> $operator<R> for &Extended {
            type Output = Extended;

            fn $method(self, other: R) -> Extended {
                $function(self, other.into())
            }
        }

        impl<R: Into<Extended>> $operator<R> for Extended {
            type Output = Self;

            fn $method(self, other: R) -> Self {
                $function(&self, other.into())
            }
        }
    )+};
}

operators! {
    Add add sum;
    Mul mul product;
    Div div quotient;
}
