//! Provides interval arithmetic on multiprecision floats, for the evaluator of formulas.
//!
//! Every operation rounds its result outward, so the true value stays inside. Only rounding down is
//! implemented: an upper end is computed as the negated lower end of the negated result.

use crate::number::Radical;
use dashu_float::round::mode::{Down, HalfEven};
use dashu_float::{Context, FBig, Repr};
use dashu_int::ops::UnsignedAbs;
use dashu_ratio::RBig;
use num_bigint::BigUint;
use std::ops::{Add, Mul, Neg};

/// A float whose operations round down. To round up, the code negates, rounds down and negates
/// back.
pub type BigFloat = FBig<Down, 2>;

/// A float whose operations round to nearest, at the precision of the more precise operand.
pub type Precise = FBig<HalfEven, 2>;

/// The precisions to try in turn. The first is that of the host's doubles. The last can follow a
/// difference from the square of binary64's largest number down to its smallest.
pub const PRECISIONS: [usize; 4] = [53, 192, 1024, 4096];

/// A function is worked out with this many more bits than its interval has. They cover the
/// roundings of a series, and that of x² at the largest x.
pub const GUARD_BITS: usize = 64;

/// Bounds the exponents that are tracked. A result far above 2^this, or far below 2^-this, is
/// replaced by that power of two, by zero or by an infinity, whichever is still a valid bound.
pub const MOST_EXPONENT: isize = 1 << 40;

/// One end of an interval. The variants are listed in the order of their values.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Endpoint {
    MinusInfinity,
    At(BigFloat),
    Infinity,
}

/// A real number that is strictly between the two ends. If the ends are equal, it is that number.
#[derive(Clone)]
pub struct BigInterval {
    pub low: Endpoint,
    pub high: Endpoint,
    /// The precision to which operations round the ends.
    pub bits: usize,
}

impl Endpoint {
    pub const ZERO: Self = Self::At(BigFloat::ZERO);

    pub fn power_of_two(exponent: isize) -> Self {
        Self::At(BigFloat::from_parts(1.into(), exponent))
    }

    /// Returns the least e with |self| < 2^e. It is `isize::MIN` for zero and `isize::MAX` for an
    /// infinity.
    pub fn top(&self) -> isize {
        match self {
            Self::At(float) if float.repr().significand().is_zero() => isize::MIN,
            Self::At(float) => float.repr().exponent() + float.repr().digits() as isize,
            _ => isize::MAX,
        }
    }

    pub fn is_zero(&self) -> bool {
        self.top() == isize::MIN
    }

    pub fn is_negative(&self) -> bool {
        !self.is_zero() && *self < Self::ZERO
    }

    /// Takes a result that was rounded down, and rounds it further down if its exponent is too
    /// large or too small.
    fn clamped_down(float: BigFloat) -> Self {
        let end = Self::At(float);
        // The last four arms take a huge result of each sign, and then a tiny one.
        match (end.top(), end.is_negative()) {
            (isize::MIN, _) => Self::ZERO,
            (top, _) if top.abs() <= 2 * MOST_EXPONENT => end,
            (1.., false) => Self::power_of_two(MOST_EXPONENT),
            (1.., true) => Self::MinusInfinity,
            (_, false) => Self::ZERO,
            (_, true) => -&Self::power_of_two(-MOST_EXPONENT),
        }
    }

    fn sum_down(&self, other: &Self, bits: usize) -> Self {
        match (self, other) {
            (Self::At(a), Self::At(b)) => {
                let sum = Context::new(bits).add(a.repr(), b.repr());
                Self::clamped_down(sum.expect("both are finite").value())
            }
            (Self::At(_), infinite) | (infinite, _) => infinite.clone(),
        }
    }

    fn product_down(&self, other: &Self, bits: usize) -> Self {
        match (self, other) {
            _ if self.is_zero() || other.is_zero() => Self::ZERO,
            (Self::At(a), Self::At(b)) => {
                let product = Context::new(bits).mul(a.repr(), b.repr());
                Self::clamped_down(product.expect("both are finite").value())
            }
            _ if self.is_negative() == other.is_negative() => Self::Infinity,
            _ => Self::MinusInfinity,
        }
    }

    /// Returns 1 / self, rounded down, where `self` is an interval's upper end. An upper end of
    /// zero is approached from below, so it gives -∞.
    fn reciprocal_down(&self, bits: usize) -> Self {
        match self {
            _ if self.is_zero() => Self::MinusInfinity,
            Self::At(float) => quotient_down(&Repr::one(), float.repr(), bits),
            _ => Self::ZERO,
        }
    }

    /// Returns the sign and magnitude of this end, moved up (`side` = 1) or down (-1) by a relative
    /// 2^-256 at most, or not moved (0). The move is too small for any format to resolve, so the
    /// result rounds as the numbers just inside an open interval do.
    pub fn nudged(&self, side: i8) -> (bool, Radical) {
        /// Exponents are clamped to ±this. Every format overflows or underflows long before.
        const FAR: isize = 1 << 20;
        const NUDGE_BITS: isize = 256;
        match (self, self.top()) {
            (Self::At(float), top) if (-FAR..=FAR).contains(&top) => {
                let integer = (float.repr().significand() << NUDGE_BITS as usize) + side;
                let integer = BigUint::from_bytes_le(&integer.unsigned_abs().to_le_bytes());
                let scale = float.repr().exponent() - NUDGE_BITS;
                (self.is_negative(), Radical::dyadic(integer, scale as i32))
            }
            (_, top) => {
                let negative = if self.is_zero() { side < 0 } else { self.is_negative() };
                (negative, Radical::dyadic(1u8, top.clamp(-FAR, FAR) as i32))
            }
        }
    }

    /// Returns the end's value, or zero if that is below 2^-64. Returns `None` above 2^`most`.
    pub fn coarsely(&self, most: isize) -> Option<RBig> {
        match self {
            _ if self.top() < -64 => Some(RBig::ZERO),
            Self::At(float) if self.top() <= most => {
                let scale = RBig::from(2).pow(float.repr().exponent());
                Some(scale * RBig::from(float.repr().significand().clone()))
            }
            _ => None,
        }
    }

    /// Returns a double that is at most this end. Exponents beyond ±900 are clamped, which keeps
    /// the conversion within the range of normal doubles.
    fn double_down(&self) -> f64 {
        match (self, self.top(), self.is_negative()) {
            (Self::At(float), -900..=900, _) => {
                float.clone().with_precision(53).value().to_f64().value()
            }
            (_, 1.., true) => f64::NEG_INFINITY,
            (_, 1.., false) => libm::scalbn(1.0, 899),
            (_, _, true) => -libm::scalbn(1.0, -899),
            (_, _, false) => 0.0,
        }
    }
}

fn quotient_down(a: &Repr<2>, b: &Repr<2>, bits: usize) -> Endpoint {
    Endpoint::clamped_down(Context::new(bits).div(a, b).expect("the divisor is not zero").value())
}

impl Neg for &Endpoint {
    type Output = Endpoint;

    fn neg(self) -> Endpoint {
        match self {
            Endpoint::MinusInfinity => Endpoint::Infinity,
            Endpoint::At(_) if self.is_zero() => Endpoint::ZERO,
            Endpoint::At(float) => Endpoint::At(-float),
            Endpoint::Infinity => Endpoint::MinusInfinity,
        }
    }
}

impl BigInterval {
    /// Encloses a fraction, by dividing once in each direction.
    pub fn of_rational(number: &RBig, bits: usize) -> Self {
        let denominator = Repr::new(number.denominator().clone().into(), 0);
        let down = |numerator| quotient_down(&Repr::new(numerator, 0), &denominator, bits);
        Self { low: down(number.numerator().clone()), high: -&down(-number.numerator()), bits }
    }

    /// Encloses a number that is within a relative 2^error of `estimate`.
    pub fn around(estimate: Precise, error: isize, bits: usize) -> Self {
        let end = Endpoint::At(estimate.with_rounding());
        Self { low: end.clone(), high: end, bits }.widened(error)
    }

    /// Returns the interval from -2^exponent to 2^exponent.
    pub fn around_zero(exponent: isize, bits: usize) -> Self {
        let high = Endpoint::power_of_two(exponent);
        Self { low: -&high, high, bits }
    }

    /// Widens the interval by a relative 2^exponent on each side.
    pub fn widened(&self, exponent: isize) -> Self {
        let one = Self::of_rational(&RBig::ONE, self.bits);
        self * &(&one + &Self::around_zero(exponent, self.bits))
    }

    /// Returns the smallest interval that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high), ..other }
    }

    /// Returns whether the number is negative, or `None` if the interval does not show its sign.
    pub fn is_negative(&self) -> Option<bool> {
        let (reaches_below, reaches_above) = (self.low.is_negative(), self.high > Endpoint::ZERO);
        (reaches_below != reaches_above).then_some(reaches_below)
    }

    /// Returns an exponent such that the magnitude is below 2 to that power.
    pub fn top(&self) -> isize {
        self.low.top().max(self.high.top())
    }

    /// Returns 1 / self, or `None` if the interval may hold zero.
    pub fn reciprocal(&self) -> Option<Self> {
        let [low, high] = [&self.high, &-&self.low].map(|end| end.reciprocal_down(self.bits));
        self.is_negative().map(|_| Self { low, high: -&high, bits: self.bits })
    }

    /// Returns the two ends as doubles, rounded outward.
    pub fn doubles(&self) -> (f64, f64) {
        (self.low.double_down(), -(-&self.high).double_down())
    }

    /// Returns the least of the four products of an end of each interval, rounded down.
    fn least_product(&self, other: &Self) -> Endpoint {
        // When both signs are known, they determine which pair of ends that is.
        if let (Some(is_negative), Some(is_other_negative)) =
            (self.is_negative(), other.is_negative())
        {
            let a = if is_other_negative { &self.high } else { &self.low };
            let b = if is_negative { &other.high } else { &other.low };
            return a.product_down(b, self.bits);
        }
        let corners = itertools::iproduct!([&self.low, &self.high], [&other.low, &other.high]);
        corners.map(|(a, b)| a.product_down(b, self.bits)).min().expect("there are four corners")
    }
}

impl Neg for &BigInterval {
    type Output = BigInterval;

    fn neg(self) -> BigInterval {
        BigInterval { low: -&self.high, high: -&self.low, bits: self.bits }
    }
}

impl Add for &BigInterval {
    type Output = BigInterval;

    fn add(self, other: Self) -> BigInterval {
        let bits = self.bits;
        let high = -&(-&self.high).sum_down(&-&other.high, bits);
        BigInterval { low: self.low.sum_down(&other.low, bits), high, bits }
    }
}

impl Mul for &BigInterval {
    type Output = BigInterval;

    fn mul(self, other: Self) -> BigInterval {
        let high = -&(-self).least_product(other);
        BigInterval { low: self.least_product(other), high, bits: self.bits }
    }
}
