//! π and logarithms, from their series in integers.

use super::dyadic::Dyadic;
use super::interval::Interval;
use num_bigint::BigInt;
use num_traits::Zero;

/// The working numbers count units of 2^-WORKING_BITS.
pub(crate) const WORKING_BITS: u32 = 448;
/// A series has under 2^10 terms, each off by a unit or two, so far fewer bits than these are lost.
const LOST_BITS: u32 = 64;

/// atanh(1 / n), or if `alternates` atan(1 / n).
fn inverse_tangent(n: u32, alternates: bool) -> BigInt {
    let powers = std::iter::successors(Some(one() / n), |power| Some(power / (n * n)));
    let terms = powers.take_while(|power| !power.is_zero()).zip(0u32..);
    terms
        .map(|(power, k)| if alternates && k % 2 == 1 { -power } else { power } / (2 * k + 1))
        .sum()
}

pub(crate) fn one() -> BigInt {
    BigInt::from(1) << WORKING_BITS
}

/// By Machin's formula.
pub(crate) fn pi() -> BigInt {
    16 * inverse_tangent(5, true) - 4 * inverse_tangent(239, true)
}

/// ln((n + 1) / n)
pub(crate) fn ln_of_step(n: u32) -> BigInt {
    2 * inverse_tangent(2 * n + 1, false)
}

/// A constant that a range reduction multiplies by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constant {
    Ln2,
    Log2E,
    TwoOverPi,
}

impl Constant {
    /// Less than 2^-380 wide.
    pub fn enclosure(self) -> Interval {
        let units = match self {
            Self::Ln2 => ln_of_step(1),
            Self::Log2E => (one() << WORKING_BITS) / ln_of_step(1),
            Self::TwoOverPi => (one() << (WORKING_BITS + 1)) / pi(),
        };
        let (lsb, radius) = (-(WORKING_BITS as i32), BigInt::from(1) << LOST_BITS);
        Interval::new(Dyadic::new(&units - &radius, lsb), Dyadic::new(units + radius, lsb))
    }
}
