//! Computes the exact value of a formula that only multiplies, divides and takes roots and powers.
//! Every step's value is kept as a `Radical`, which is a root of a fraction.
//!
//! Intervals cannot show that `sqrt(2) * sqrt(8)` is exactly 4, which is then the only faithful
//! result. This method can, and it is far quicker. It gives up on any other operator, and on zeros,
//! infinities and NaNs, so a new operator needs no entry here.

use crate::function::Signed;
use crate::number::{Magnitude, Radical};
use num_integer::Integer;
use num_traits::ToPrimitive;
use quorad_hdl::syntax::{Builtin, Infix, Tree};

/// Whether a number is negative, and its magnitude.
pub type SignedRadical = (bool, Radical);

/// The most bits that a step's numerator and denominator may have together. This limit and the next
/// two keep each step quick.
const MOST_BITS: u64 = 1 << 13;
/// The largest magnitude of a step's binary exponent.
const MOST_SCALE: i32 = 1 << 22;
/// The largest degree of a root, and the largest numerator or denominator of an exponent.
const MOST_TERM: u32 = 32;

/// Returns the formula's exact value, or `None` if it is not of this kind or exceeds a limit.
pub fn exact_product(tree: &Tree, inputs: &[Signed]) -> Option<SignedRadical> {
    let value = |tree| exact_product(tree, inputs);
    let (negative, magnitude) = match tree {
        Tree::Input(position) => match inputs[*position] {
            (negative, Magnitude::Finite { integer, scale }) => {
                (negative, Radical::dyadic(integer, scale))
            }
            _ => return None,
        },
        Tree::Literal(literal) if literal.digits != 0 => {
            let tens = Radical::dyadic(10u8, 0).power(literal.exponent, 1);
            (false, tens.times(&Radical::dyadic(literal.digits, 0)))
        }
        Tree::Negation(inner) => {
            value(inner).map(|(negative, magnitude)| (!negative, magnitude))?
        }
        Tree::Call(Builtin::Abs, inner) => (false, value(inner)?.1),
        Tree::Call(Builtin::Sqrt, inner) => power(value(inner)?, (1, 2))?,
        Tree::Call(Builtin::Cbrt, inner) => {
            value(inner).map(|(negative, magnitude)| (negative, magnitude.power(1, 3)))?
        }
        Tree::Call(Builtin::Rsqrt, inner) => power(value(inner)?, (-1, 2))?,
        Tree::Binary(operator, pair) => match (operator, value(&pair[0])?, value(&pair[1])?) {
            (Infix::Multiply, a, b) => (a.0 != b.0, a.1.times(&b.1)),
            (Infix::Divide, a, b) => (a.0 != b.0, a.1.times(&b.1.power(-1, 1))),
            (Infix::Power, base, exponent) => power(base, small_fraction(exponent)?)?,
            _ => return None,
        },
        _ => return None,
    };
    let Radical { numerator, denominator, scale, degree } = &magnitude;
    let is_short = numerator.bits() + denominator.bits() <= MOST_BITS;
    (is_short && scale.abs() <= MOST_SCALE && *degree <= MOST_TERM).then_some((negative, magnitude))
}

/// Raises a number to the power `count / degree`. A negative base has only whole powers.
fn power((negative, base): SignedRadical, (count, degree): (i32, u32)) -> Option<SignedRadical> {
    (!negative || degree == 1).then(|| (negative && count % 2 != 0, base.power(count, degree)))
}

/// Returns the numerator and the denominator in lowest terms, if both are small.
fn small_fraction((negative, number): SignedRadical) -> Option<(i32, u32)> {
    // The limit on the scale keeps the two terms short.
    let terms = (number.degree == 1 && number.scale.abs() < 256).then(|| number.into_fraction())?;
    let common = terms[0].gcd(&terms[1]);
    let [count, degree] = terms.map(|term| (term / &common).to_u32().filter(|&n| n <= MOST_TERM));
    Some((if negative { -1 } else { 1 } * count? as i32, degree?))
}
