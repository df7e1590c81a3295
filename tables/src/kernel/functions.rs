//! The functions that quorad tabulates.

use std::fmt;

use num_bigint::BigUint;
use num_integer::Integer;

use super::power::PowerKernel;
use super::smooth::Smooth;
use crate::exact::{Dyadic, Interval};

/// A function of the significand `1.f`, which the roots double when the exponent is odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kernel {
    /// `1/x` on [1, 2), with results in (1/2, 1].
    Recip,
    /// `1/sqrt(x)` on [1, 4), with results in (1/2, 1].
    Rsqrt,
    /// `sqrt(x)` on [1, 4), with results in [1, 2).
    Sqrt,
}

impl Kernel {
    /// Whether the operand has the `odd` bit.
    pub fn has_parity(self) -> bool {
        self != Self::Recip
    }

    /// The function on the real operand.
    pub(crate) fn curve(self) -> &'static dyn Smooth {
        match self {
            Self::Recip => &PowerKernel { halves: -2 },
            Self::Rsqrt => &PowerKernel { halves: -1 },
            Self::Sqrt => &PowerKernel { halves: 1 },
        }
    }

    /// Whether a larger operand gives a smaller result.
    pub fn is_decreasing(self) -> bool {
        self.curve().estimate(1, 1.0) < 0.0
    }

    /// The closure of the set of results.
    pub fn range(self) -> Interval {
        let end = Dyadic::pow2(1 + i32::from(self.has_parity()));
        self.curve().taylor(0, &Interval::new(Dyadic::one(), end))
    }

    /// The exact result rounded down, in units of `2^-output_bits`, and whether that was inexact.
    pub fn floor(
        self,
        fraction: &BigUint,
        input_bits: u32,
        odd: bool,
        output_bits: u32,
    ) -> (BigUint, bool) {
        let pow2 = |k: u32| BigUint::from(1u8) << k;
        let operand = (pow2(input_bits) + fraction) << u8::from(odd && self.has_parity());
        let (quotient, remainder) = match self {
            Self::Recip => pow2(input_bits + output_bits).div_rem(&operand),
            Self::Rsqrt => pow2(input_bits + 2 * output_bits).div_rem(&operand),
            Self::Sqrt => (operand << (2 * output_bits)).div_rem(&pow2(input_bits)),
        };
        let inexact = remainder != BigUint::ZERO;
        if self == Self::Recip {
            return (quotient, inexact);
        }
        let root = quotient.sqrt();
        let inexact = inexact || &root * &root != quotient;
        (root, inexact)
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Recip => "1/x",
            Self::Rsqrt => "1/sqrt(x)",
            Self::Sqrt => "sqrt(x)",
        })
    }
}
