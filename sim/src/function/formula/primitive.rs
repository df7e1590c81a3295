//! Computes the few primitive functions from which `evaluate.rs` defines all others. Each is
//! evaluated at the ends of its operand's interval, and the result is widened by the evaluation's
//! error. `libm` does that at the precision of doubles, and `dashu-float` or `error_function.rs`
//! does it at higher precisions.

use super::error_function::{erf, erfc, erfcinv, erfcinv_in_doubles, erfinv, erfinv_in_doubles};
use super::interval::{BigFloat, BigInterval, Endpoint, GUARD_BITS, MOST_EXPONENT, Precise};
use super::number::Intermediate;
use super::pi::CONSTANTS;
use crate::number::DOUBLE_ERROR;
use dashu_float::ConstCache;

/// The sine of an angle above 2^this is not computed, because reducing the angle would need too
/// many bits of π. It is only enclosed between -2 and 2, which is a loose but safe bound.
const MOST_ANGLE_EXPONENT: isize = 4096;

/// A function that is worked out directly.
///
/// `Exp` serves operands above 1 in magnitude, `Sqrt` and `Log` those above 0, `Erfc` those above 1,
/// and `Erfcinv` those from 0 to about 1/2. `Sin` serves any operand. `Expm1`, `Log1p`, `Atan`,
/// `Erf` and `Erfinv` serve operands near zero, and are zero at zero.
#[derive(Clone, Copy, PartialEq)]
pub enum Primitive {
    Exp,
    Sqrt,
    Log,
    Erfc,
    Erfcinv,
    Expm1,
    Log1p,
    Atan,
    Erf,
    Erfinv,
    Sin,
}

/// Returns e^x. Near zero it is 1 plus a small rest, so that the 1 stays exact.
pub fn exp(x: &Intermediate) -> Option<Intermediate> {
    match x.is_beyond(1.0) {
        true => Primitive::Exp.of(x),
        false => Some(x.whole(1).plus(&Primitive::Expm1.of(x)?)),
    }
}

/// Returns the natural logarithm. Near 1 it uses log1p(x - 1), which keeps its relative accuracy.
pub fn log(x: &Intermediate) -> Option<Intermediate> {
    let (low, high) = x.doubles();
    match x {
        Intermediate::Special(0.0, _) => Some(x.special(f64::NEG_INFINITY)),
        _ if x.is_negative()? => Some(x.special(f64::NAN)),
        _ if low > 0.5 && high < 2.0 => Primitive::Log1p.of(&x.plus(&x.whole(-1))),
        _ => Primitive::Log.of(x),
    }
}

impl Primitive {
    /// Encloses the function's value at `x`. Returns `None` if that cannot be done, as when a
    /// function that serves operands near zero is given one that may reach ±1.5.
    pub fn of(self, x: &Intermediate) -> Option<Intermediate> {
        let interval = match x {
            Intermediate::Special(special, _) => return Some(x.special(self.in_doubles(*special))),
            Intermediate::Finite(number) => number.hull(),
        };
        // Four primitives have the series x + x^power / divisor + ..., where the later terms add up
        // to less than 2|x| times the magnitude of the second. If |x| < 2^tiny, the first two terms
        // are enough, and x keeps its exact part.
        let tiny = -(interval.bits as isize) / 2;
        let is_tiny = interval.top() <= tiny;
        let (power, divisor) = match self {
            Self::Expm1 if is_tiny => (2, 2),
            Self::Log1p if is_tiny => (2, -2),
            Self::Sin if is_tiny => (3, -6),
            Self::Atan if is_tiny => (3, -3),
            _ => return self.across(interval).map(Intermediate::within),
        };
        let second_term = x.whole_power(power)?.over(&x.whole(divisor))?;
        let Intermediate::Finite(second_term) = second_term else { return None };
        // `widened(n)` allows a relative error of 2^n, which covers the later terms.
        let sum = x.plus(&Intermediate::within(second_term.hull().widened(tiny + 1)));
        // If the sum's interval has lost its sign, as when x's interval ends at zero, the result is
        // x widened by a relative error. That keeps the sign of x.
        let has_sign = sum.is_negative().is_some();
        Some(if has_sign { sum } else { Intermediate::within(interval.widened(tiny)) })
    }

    /// Encloses the function's values across a whole interval.
    fn across(self, x: &BigInterval) -> Option<BigInterval> {
        let (low, high) = x.doubles();
        // Within ±1.5, which is less than π/2, the sine is monotonic.
        let is_small = low > -1.5 && high < 1.5;
        let is_point = x.low == x.high;
        Some(match self {
            Self::Sin if x.top() > MOST_ANGLE_EXPONENT => BigInterval::around_zero(1, x.bits),
            // A sine is not monotonic over a general interval. Its slope is at most 1, so its value
            // at the lower end is widened by the width of the interval.
            Self::Sin if !is_small && !is_point => {
                // In intervals, x - x reaches the width of x on either side of zero.
                let width_exponent = (x + &-x).top();
                &self.at(&x.low, x.bits)? + &BigInterval::around_zero(width_exponent, x.bits)
            }
            Self::Expm1 | Self::Log1p | Self::Atan | Self::Erf if !is_small => return None,
            Self::Erfinv | Self::Erfcinv if low < -0.75 || high > 0.75 => return None,
            _ if is_point => self.at(&x.low, x.bits)?,
            // The function is monotonic here, so its values at the two ends enclose the others.
            _ => self.at(&x.low, x.bits)?.hull(self.at(&x.high, x.bits)?),
        })
    }

    /// Encloses the value at one end of an interval, or the limit there.
    fn at(self, end: &Endpoint, bits: usize) -> Option<BigInterval> {
        let between = |low, high| Some(BigInterval { low, high, bits });
        // Beyond this limit, the value's exponent is too large or too small for an interval.
        // erfc(x) is about e^(-x²), so its limit is the square root of the others'.
        let limit = if self == Self::Erfc { MOST_EXPONENT.isqrt() } else { MOST_EXPONENT };
        let is_vast = end.top() > limit.ilog2() as isize;
        let float = match (self, end) {
            (Self::Exp, _) if is_vast && !end.is_negative() => {
                return between(Endpoint::power_of_two(MOST_EXPONENT), Endpoint::Infinity);
            }
            (Self::Exp | Self::Erfc, _) if is_vast => {
                return between(Endpoint::ZERO, Endpoint::power_of_two(-MOST_EXPONENT));
            }
            (Self::Log, _) if end.is_zero() => {
                return between(Endpoint::MinusInfinity, Endpoint::MinusInfinity);
            }
            (Self::Erfcinv, _) if end.is_zero() => {
                return between(Endpoint::Infinity, Endpoint::Infinity);
            }
            (_, Endpoint::At(float)) if !end.is_zero() => float,
            // Any other end is a zero or an infinity, which the function maps to itself.
            _ => return between(end.clone(), end.clone()),
        };
        // `libm` is used only at the precision of doubles, and only if its result is normal.
        // `error` is the base-2 logarithm of the relative error.
        let double = f64::try_from(float.clone()).ok().filter(|_| bits == 53);
        let value = double.map(|double| self.in_doubles(double)).filter(|value| value.is_normal());
        let (estimate, error) = match value {
            Some(value) => (Precise::try_from(value).ok()?, libm::ilogb(DOUBLE_ERROR) as isize),
            None => (self.precisely(float, bits + GUARD_BITS)?, -(bits as isize)),
        };
        Some(BigInterval::around(estimate, error, bits))
    }

    fn in_doubles(self, x: f64) -> f64 {
        match self {
            Self::Exp => libm::exp(x),
            Self::Sqrt => x.sqrt(),
            Self::Log => libm::log(x),
            Self::Erfinv => erfinv_in_doubles(x),
            Self::Erfcinv => erfcinv_in_doubles(x),
            Self::Erfc => libm::erfc(x),
            Self::Expm1 => libm::expm1(x),
            Self::Log1p => libm::log1p(x),
            Self::Atan => libm::atan(x),
            Self::Erf => libm::erf(x),
            Self::Sin => libm::sin(x),
        }
    }

    /// Returns the function's value at `x`, computed with `bits` of precision.
    fn precisely(self, x: &BigFloat, bits: usize) -> Option<Precise> {
        let is_tiny = Endpoint::At(x.clone()).top() < -(bits as isize);
        let x: Precise = x.clone().with_rounding().with_precision(bits).value();
        let (context, repr) = (x.context(), x.repr());
        let by_library = |cache: &mut ConstCache| match self {
            Self::Exp => context.exp(repr, Some(cache)),
            Self::Log => context.ln(repr, Some(cache)),
            Self::Expm1 => context.exp_m1(repr, Some(cache)),
            Self::Log1p => context.ln_1p(repr, Some(cache)),
            Self::Atan => context.atan(repr, Some(cache)),
            _ => context.sin(repr, Some(cache)),
        };
        match self {
            Self::Sqrt => Some(x.sqrt()),
            Self::Erfinv => erfinv(x),
            Self::Erfcinv => erfcinv(x),
            Self::Erf => Some(erf(x)),
            Self::Erfc => erfc(x),
            // These differ from so small an x by less than its last place.
            Self::Expm1 | Self::Log1p | Self::Atan | Self::Sin if is_tiny => Some(x),
            _ => Some(CONSTANTS.with_borrow_mut(by_library).ok()?.value()),
        }
    }
}
