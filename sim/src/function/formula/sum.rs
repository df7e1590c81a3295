//! Computes the exact value of a sum of products of inputs and decimal constants, in big integers.
//! Such a formula can be rounded correctly at any width, so this also finds what IEEE 754 asks of
//! an addition and of a fused multiply-add at zeros and infinities.
//!
//! It gives up on any other formula, so a new operator needs no entry here.

use super::product::SignedRadical;
use super::walk::subtrees;
use crate::function::Signed;
use crate::number::{Magnitude, Radical};
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{One, Signed as _, ToPrimitive, Zero};
use quorad_hdl::syntax::{Infix, Tree};

/// The most bits of a step's integer, and the largest magnitude of its scale.
const MOST_BITS: u64 = 1 << 20;
/// The largest exponent of a power that counts as a product.
const MOST_FACTORS: u32 = 64;

/// The value of a term, or of a sum of terms.
#[derive(Clone)]
enum Summand {
    /// A zero, an infinity or a NaN.
    Special(f64),
    /// The number `integer · 2^scale / divisor`, which is not zero. The divisor is positive.
    Finite { integer: BigInt, scale: i32, divisor: BigInt },
}

/// Evaluates sums of products at some inputs.
pub struct ExactSum<'a> {
    pub inputs: &'a [Signed],
    /// Whether terms of opposite signs that cancel give -0, as they do in IEEE 754's rounding down.
    pub rounds_down: bool,
}

use Summand::{Finite, Special};

impl Summand {
    /// Returns a double that gives the same result when it meets a zero, an infinity or a NaN.
    fn stand_in(&self) -> f64 {
        match self {
            Special(special) => *special,
            Finite { integer, .. } if integer.is_negative() => -1.0,
            Finite { .. } => 1.0,
        }
    }

    fn negated(self) -> Self {
        match self {
            Special(special) => Special(-special),
            Finite { integer, scale, divisor } => Finite { integer: -integer, scale, divisor },
        }
    }

    /// Adds two values. Terms of opposite signs that cancel give +0.
    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (
                Finite { integer: a, scale: m, divisor: p },
                Finite { integer: b, scale: n, divisor: q },
            ) => {
                let (scale, divisor) = (m.min(n), p.lcm(&q));
                let integer =
                    (a << (m - scale)) * (&divisor / p) + (b << (n - scale)) * (&divisor / q);
                if integer.is_zero() { Special(0.0) } else { Finite { integer, scale, divisor } }
            }
            (finite @ Finite { .. }, Special(0.0)) | (Special(0.0), finite @ Finite { .. }) => {
                finite
            }
            (a, b) => Special(a.stand_in() + b.stand_in()),
        }
    }

    /// Multiplies two values. Returns `None` if the product is too long.
    fn times(&self, other: &Self) -> Option<Self> {
        let (
            Finite { integer: a, scale: m, divisor: p },
            Finite { integer: b, scale: n, divisor: q },
        ) = (self, other)
        else {
            return Some(Special(self.stand_in() * other.stand_in()));
        };
        let length =
            [a, b, p, q].map(BigInt::bits).iter().sum::<u64>().max((m + n).unsigned_abs().into());
        (length <= MOST_BITS).then(|| Finite { integer: a * b, scale: m + n, divisor: p * q })
    }
}

impl ExactSum<'_> {
    /// Returns the value, or as the error a zero, an infinity or a NaN. Returns `None` if the tree
    /// is no sum of products.
    pub fn value(&self, tree: &Tree) -> Option<Result<SignedRadical, f64>> {
        Some(match self.summand(tree)? {
            Special(special) => Err(special),
            Finite { integer, scale, divisor } => {
                let (sign, magnitude) = integer.into_parts();
                let inverse = Radical::dyadic(divisor.into_parts().1, 0).power(-1, 1);
                Ok((sign == Sign::Minus, Radical::dyadic(magnitude, scale).times(&inverse)))
            }
        })
    }

    /// Whether the tree is a sum of products in which some step multiplies zero by infinity.
    pub fn has_invalid_product(&self, tree: &Tree) -> bool {
        let is_invalid = |step: &Tree| {
            let factors = step.operands_of(Infix::Multiply)?;
            let [a, b] = [self.summand(factors[0])?, self.summand(factors[1])?];
            let (a, b) = (a.stand_in(), b.stand_in());
            Some((a * b).is_nan() && !a.is_nan() && !b.is_nan())
        };
        self.summand(tree).is_some()
            && subtrees(tree).into_iter().any(|step| is_invalid(step) == Some(true))
    }

    fn summand(&self, tree: &Tree) -> Option<Summand> {
        match tree {
            Tree::Input(position) => {
                let (negative, magnitude) = self.inputs[*position];
                let magnitude = match magnitude {
                    Magnitude::Zero => Special(0.0),
                    Magnitude::Infinite => Special(f64::INFINITY),
                    Magnitude::Nan { .. } => Special(f64::NAN),
                    Magnitude::Finite { integer, scale } => {
                        Finite { integer: integer.into(), scale, divisor: BigInt::one() }
                    }
                };
                Some(if negative { magnitude.negated() } else { magnitude })
            }
            Tree::Literal(literal) if literal.digits == 0 => Some(Special(0.0)),
            Tree::Literal(literal) => {
                // digits · 10^n is digits · 5^n · 2^n.
                let (scale, fives) =
                    (literal.exponent, |n: i32| BigInt::from(5).pow(n.max(0) as u32));
                Some(Finite {
                    integer: literal.digits * fives(scale),
                    scale,
                    divisor: fives(-scale),
                })
            }
            Tree::Negation(inner) => Some(self.summand(inner)?.negated()),
            Tree::Binary(operator, pair) => {
                let (a, b) = (self.summand(&pair[0])?, self.summand(&pair[1])?);
                let is_constant = || pair[1].is_constant();
                match (operator, b) {
                    (Infix::Add, b) => Some(self.sum(a, b)),
                    (Infix::Subtract, b) => Some(self.sum(a, b.negated())),
                    (Infix::Multiply, b) => a.times(&b),
                    (Infix::Divide, Finite { integer, scale, divisor }) if is_constant() => {
                        let (integer, divisor) = (divisor * integer.signum(), integer.abs());
                        a.times(&Finite { integer, scale: -scale, divisor })
                    }
                    (Infix::Power, Finite { integer, scale: scale @ 0..8, divisor })
                        if is_constant() && divisor.is_one() =>
                    {
                        let count = (integer << scale).to_u32().filter(|&n| n <= MOST_FACTORS)?;
                        (1..count).try_fold(a.clone(), |power, _| power.times(&a))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Adds two values. Negating both and their sum changes only the sign of a cancellation.
    fn sum(&self, a: Summand, b: Summand) -> Summand {
        if self.rounds_down { a.negated().plus(b.negated()).negated() } else { a.plus(b) }
    }
}
