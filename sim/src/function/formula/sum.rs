//! Computes the exact value of a sum of products of inputs and dyadic constants, in big integers.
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
    /// The number `integer · 2^scale`, which is not zero.
    Finite(BigInt, i32),
}

/// Evaluates sums of products at some inputs.
pub struct ExactSum<'a> {
    pub inputs: &'a [Signed],
    /// Whether terms of opposite signs that cancel give -0, as they do in IEEE 754's rounding down.
    pub rounds_down: bool,
}

impl Summand {
    /// Returns a double that gives the same result when it meets a zero, an infinity or a NaN.
    fn stand_in(&self) -> f64 {
        match self {
            Self::Special(special) => *special,
            Self::Finite(integer, _) if integer.is_negative() => -1.0,
            Self::Finite(..) => 1.0,
        }
    }

    fn negated(self) -> Self {
        match self {
            Self::Special(special) => Self::Special(-special),
            Self::Finite(integer, scale) => Self::Finite(-integer, scale),
        }
    }

    /// Adds two values. Terms of opposite signs that cancel give +0.
    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Finite(a, a_scale), Self::Finite(b, b_scale)) => {
                let scale = a_scale.min(b_scale);
                let sum = (a << (a_scale - scale)) + (b << (b_scale - scale));
                if sum.is_zero() { Self::Special(0.0) } else { Self::Finite(sum, scale) }
            }
            (finite @ Self::Finite(..), Self::Special(0.0))
            | (Self::Special(0.0), finite @ Self::Finite(..)) => finite,
            (a, b) => Self::Special(a.stand_in() + b.stand_in()),
        }
    }

    /// Multiplies two values. Returns `None` if the product is too long.
    fn times(&self, other: &Self) -> Option<Self> {
        let (Self::Finite(a, a_scale), Self::Finite(b, b_scale)) = (self, other) else {
            return Some(Self::Special(self.stand_in() * other.stand_in()));
        };
        let scale = a_scale + b_scale;
        let length = (a.bits() + b.bits()).max(scale.unsigned_abs().into());
        (length <= MOST_BITS).then(|| Self::Finite(a * b, scale))
    }
}

impl ExactSum<'_> {
    /// Returns the value, or as the error a zero, an infinity or a NaN. Returns `None` if the tree
    /// is no sum of products.
    pub fn value(&self, tree: &Tree) -> Option<Result<SignedRadical, f64>> {
        Some(match self.summand(tree)? {
            Summand::Special(special) => Err(special),
            Summand::Finite(integer, scale) => {
                let (sign, magnitude) = integer.into_parts();
                Ok((sign == Sign::Minus, Radical::dyadic(magnitude, scale)))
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
                    Magnitude::Zero => Summand::Special(0.0),
                    Magnitude::Infinite => Summand::Special(f64::INFINITY),
                    Magnitude::Nan { .. } => Summand::Special(f64::NAN),
                    Magnitude::Finite { integer, scale } => Summand::Finite(integer.into(), scale),
                };
                Some(if negative { magnitude.negated() } else { magnitude })
            }
            Tree::Literal(literal) if literal.digits == 0 => Some(Summand::Special(0.0)),
            Tree::Literal(literal) => {
                // digits · 10^n is digits · 5^n · 2^n, and is dyadic if the first two give an
                // integer.
                let fives = |count: i32| BigInt::from(5).pow(count.max(0) as u32);
                let (integer, rest) =
                    (literal.digits * fives(literal.exponent)).div_rem(&fives(-literal.exponent));
                rest.is_zero().then_some(Summand::Finite(integer, literal.exponent))
            }
            Tree::Negation(inner) => Some(self.summand(inner)?.negated()),
            Tree::Binary(operator, pair) => {
                let (a, b) = (self.summand(&pair[0])?, self.summand(&pair[1])?);
                let is_constant = || pair[1].is_constant();
                match (operator, b) {
                    (Infix::Add, b) => Some(self.sum(a, b)),
                    (Infix::Subtract, b) => Some(self.sum(a, b.negated())),
                    (Infix::Multiply, b) => a.times(&b),
                    // A division by a constant power of two is a product.
                    (Infix::Divide, Summand::Finite(b, scale)) if is_constant() => {
                        let zeros = b.trailing_zeros()? as i32;
                        let unit = Some(b >> zeros).filter(|unit| unit.magnitude().is_one())?;
                        a.times(&Summand::Finite(unit, -scale - zeros))
                    }
                    (Infix::Power, Summand::Finite(b, scale @ 0..8)) if is_constant() => {
                        let count = (b << scale).to_u32().filter(|&n| n <= MOST_FACTORS)?;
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
