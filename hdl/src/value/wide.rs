//! Implements [`IntervalEnd`] on floats of any chosen precision, for values that doubles cannot
//! decide.
//!
//! Sums, products, quotients and roots are rounded down and up by `dashu-float`. A transcendental
//! function is computed with guard bits and then widened by an ulp each way. For very large and
//! very small arguments, this file uses limits and leading terms instead of calling the library.

use super::ends::{Bounds, IntervalEnd, negated_bounds};
use super::rational;
use crate::spec::Smooth::{self, *};
use dashu_float::round::mode::{Down, HalfEven, Up};
use dashu_float::{ConstCache, Context, FBig, Repr};
use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;
use dashu_ratio::RBig;
use std::cell::RefCell;
use std::collections::VecDeque;

/// A binary float of any length.
type WideFloat = Repr<2>;
/// A float with a precision, to which its operators round to nearest.
type Nearest = FBig<HalfEven, 2>;

/// Exponents are limited to about ± this, so that they cannot overflow an `isize`. Exponentials of
/// arguments from 2^40 up would reach the limit, so they are bounded without being computed.
const MOST_EXPONENT: isize = 1 << 40;
/// The largest exponent of an angle. Reducing an angle needs about that many bits of π.
const MOST_ANGLE_EXPONENT: isize = 1 << 12;
/// The extra bits of a function that takes several steps, each rounded.
const GUARD_BITS: usize = 64;
/// How many estimates each thread keeps.
const MOST_RECENT: usize = 16;

/// A function, its argument and a precision, with the estimate that they gave.
type Estimated = ((Smooth, WideFloat, usize), Nearest);

thread_local! {
    /// The library keeps the digits of π and ln(2) here.
    static CONSTANTS: RefCell<ConstCache> = const { RefCell::new(ConstCache::new()) };
    /// The latest estimates, the last used first. A part of a formula may be the same at every operand.
    static RECENT: RefCell<VecDeque<Estimated>> = const { RefCell::new(VecDeque::new()) };
}

/// A float whose operations round to `BITS` bits.
#[derive(Clone, PartialEq, PartialOrd)]
pub struct Wide<const BITS: usize>(WideFloat);

fn pow2(exponent: isize) -> WideFloat {
    Repr::new(IBig::ONE, exponent)
}

/// Returns the e for which 2^(e-1) ≤ |number| < 2^e. Zero gives `isize::MIN`, and an infinity gives
/// `isize::MAX`.
fn top_exponent(number: &WideFloat) -> isize {
    match number.significand().is_zero() {
        true if number.is_infinite() => isize::MAX,
        true => isize::MIN,
        false => number.exponent() + number.digits() as isize,
    }
}

fn is_negative(number: &WideFloat) -> bool {
    *number < Repr::zero() && !number.is_neg_zero()
}

/// Returns the doubles at or below and at or above a number.
fn doubles_around(number: &WideFloat) -> Bounds<f64> {
    let bounds = match top_exponent(number) {
        isize::MIN => [0.0; 2],
        isize::MAX => [f64::INFINITY; 2],
        // Near the ends of the doubles' range, loose bounds avoid overflow and subnormals.
        exponent if exponent > 1000 => [libm::scalbn(1.0, 1000), f64::INFINITY],
        exponent if exponent < -1000 => [0.0, libm::scalbn(1.0, -1000)],
        _ => {
            // A significand is odd, so any shift loses a set bit.
            let lost = number.digits().saturating_sub(f64::MANTISSA_DIGITS as usize);
            let kept = u64::try_from(number.significand().unsigned_abs() >> lost);
            let (kept, scale) = (kept.expect("53 bits"), number.exponent() + lost as isize);
            [kept, kept + u64::from(lost > 0)].map(|end| libm::scalbn(end as f64, scale as i32))
        }
    };
    if is_negative(number) { negated_bounds(&bounds) } else { bounds }
}

/// Rounds a number to `bits` bits. Arithmetic on the result rounds to nearest at that precision.
fn with_bits(bits: usize, number: &WideFloat) -> Nearest {
    Nearest::from_repr(number.clone(), Context::new(0)).with_precision(bits).value()
}

fn pi(bits: usize) -> Nearest {
    CONSTANTS.with_borrow_mut(|cache| cache.pi(bits).value())
}

/// Works as [`approximate`] does, but reuses a recent estimate if there is one.
fn recall_or_approximate(function: Smooth, t: &WideFloat, bits: usize) -> Option<Nearest> {
    let call = (function, t.clone(), bits);
    RECENT.with_borrow_mut(|recent| {
        let known = recent.iter().position(|(earlier, _)| *earlier == call);
        let known = known.and_then(|at| recent.remove(at)).map(|(_, estimate)| estimate);
        let estimate = known.or_else(|| approximate(function, t, bits))?;
        recent.push_front((call, estimate.clone()));
        recent.truncate(MOST_RECENT);
        Some(estimate)
    })
}

/// Returns the function's value to `bits` bits, of which the last few may be wrong.
///
/// For a tiny or a large argument, the first term of a series or the function's limit is accurate
/// enough, and the library would be slow.
fn approximate(function: Smooth, t: &WideFloat, bits: usize) -> Option<Nearest> {
    let (one, exponent, negative) =
        (with_bits(bits, &Repr::one()), top_exponent(t), is_negative(t));
    let sign = if negative { -one.clone() } else { one.clone() };
    // A tiny t has |t| < 2^-bits, and a huge one has |t| ≥ 2^bits.
    let (is_tiny, is_huge) = (exponent < -(bits as isize), exponent > bits as isize);
    // A large t has |t| > bits, so that exp(-|t|) < 2^-bits.
    let is_large = exponent > bits.ilog2() as isize + 1;
    Some(match function {
        Expm1 | Log1p | Sin | Asin | Atan | Sinh | Tanh | Asinh | Atanh if is_tiny => {
            with_bits(bits, t)
        }
        Exp | Exp2 | Cos | Cospi | Cosh | Erfc if is_tiny => one,
        Sinpi if is_tiny => pi(bits) * with_bits(bits, t),
        Erf if is_tiny => (with_bits(bits, t) << 1) / pi(bits).sqrt(),
        Acos if is_tiny => pi(bits) >> 1,
        Softplus if is_tiny => compute(Log, &pow2(1), bits)?,
        Tanh | Erf if is_large => sign,
        Expm1 if is_large && negative => sign,
        Erfc if is_large && negative => one << 1,
        Softplus if is_large && negative => compute(Exp, t, bits)?,
        Softplus if is_large => with_bits(bits, t),
        Atan if is_huge => (pi(bits) >> 1) * sign,
        Log1p if is_huge => compute(Log, t, bits)?,
        Asinh | Acosh if is_huge => {
            let doubled = (with_bits(bits, t) * &sign) << 1;
            compute(Log, doubled.repr(), bits)? * sign
        }
        Sin | Cos | Sinpi | Cospi if exponent > MOST_ANGLE_EXPONENT => return None,
        _ => compute(function, t, bits)?,
    })
}

/// Computes a function to `bits` bits, by one or a few calls of the library. Returns `None` if a
/// call fails.
fn compute(function: Smooth, t: &WideFloat, bits: usize) -> Option<Nearest> {
    let ln = |number: &WideFloat| compute(Log, number, bits);
    let library_function = match function {
        Exp2 => return compute(Exp, (ln(&pow2(1))? * with_bits(bits, t)).repr(), bits),
        Log2 => return Some(ln(t)? / ln(&pow2(1))?),
        Log10 => return Some(ln(t)? / ln(&Repr::new(10.into(), 0))?),
        Softplus => return approximate(Log1p, compute(Exp, t, bits)?.repr(), bits),
        Erf | Erfc => return error_function(function, t, bits),
        Exp => Context::exp,
        Expm1 => Context::exp_m1,
        Log => Context::ln,
        Log1p => Context::ln_1p,
        Sin => Context::sin,
        Cos => Context::cos,
        Sinpi => Context::sin_pi,
        Cospi => Context::cos_pi,
        Asin => Context::asin,
        Acos => Context::acos,
        Atan => Context::atan,
        Sinh => Context::sinh,
        Cosh => Context::cosh,
        Tanh => Context::tanh,
        Asinh => Context::asinh,
        Acosh => Context::acosh,
        Atanh => Context::atanh,
    };
    let context = Context::<HalfEven>::new(bits);
    Some(
        CONSTANTS.with_borrow_mut(|cache| library_function(&context, t, Some(cache))).ok()?.value(),
    )
}

/// Computes erf(t) or erfc(t) by a series, since the library has neither.
fn error_function(function: Smooth, t: &WideFloat, bits: usize) -> Option<Nearest> {
    let (complement, t_squared) = (function == Erfc, doubles_around(t)[0].powi(2));
    // The asymptotic series below is accurate enough only if exp(-t²) < 2^-bits.
    let is_tail = t_squared > bits as f64;
    // 1 - erf(t) cancels t² log2(e) bits.
    let bits = bits + if complement && !is_tail { (1.5 * t_squared) as usize } else { 0 };
    let (one, signed) = (with_bits(bits, &Repr::one()), with_bits(bits, t));
    let square = signed.sqr();
    let gauss = compute(Exp, (-square.clone()).repr(), bits)? / pi(bits).sqrt();
    // For large |t|, erfc(t) = gauss / t · Σ (2n-1)!! / (-2t²)^n. That series diverges, but a
    // partial sum errs by less than the next term, and the smallest term is about exp(-t²). For
    // smaller |t|, erf(t) = 2t · gauss · Σ (2t²)^n / (2n+1)!!.
    let (twice_square, mut term, mut sum) = (square << 1, one.clone(), one.clone());
    for n in 1u32.. {
        term = if is_tail {
            -term * (2 * n - 1) / &twice_square
        } else {
            term * &twice_square / (2 * n + 1)
        };
        sum += &term;
        if top_exponent(term.repr()) < top_exponent(sum.repr()) - bits as isize {
            break;
        }
    }
    if !is_tail {
        let erf = (signed * gauss * sum) << 1;
        return Some(if complement { one - erf } else { erf });
    }
    let tail = gauss * sum / signed;
    Some(match (complement, is_negative(t)) {
        (true, false) => tail,
        (true, true) => (one << 1) + tail,
        (false, false) => one - tail,
        (false, true) => -one - tail,
    })
}

impl<const BITS: usize> Wide<BITS> {
    /// Returns bounds on a fraction.
    pub fn rational(number: &RBig) -> Bounds<Self> {
        let (numerator, denominator) = number.clone().into_parts();
        Self(Repr::new(numerator, 0)).quotient(&Self(Repr::new(denominator.into(), 0)))
    }

    /// Returns m and e of the number m · 2^e, if its magnitude lies within 2^±`most_exponent`.
    pub fn parts(&self, most_exponent: isize) -> Option<(&IBig, isize)> {
        let is_in_range = (-most_exponent..=most_exponent).contains(&top_exponent(&self.0));
        is_in_range.then(|| (self.0.significand(), self.0.exponent()))
    }

    /// Returns the number as a fraction, unless that would be too long.
    pub fn as_rational(&self) -> Option<RBig> {
        let (significand, exponent) = self.parts(rational::MOST_BITS as isize)?;
        Some(rational::scientific(significand.clone(), 2, exponent))
    }

    /// Returns bounds one ulp to each side of `estimate`, where an ulp is that of `BITS` bits. The
    /// estimate must be within a quarter of an ulp of the true value.
    fn bounds_around(estimate: Nearest) -> Bounds<Self> {
        let exponent = top_exponent(estimate.repr());
        if exponent == isize::MIN {
            return [Repr::zero(), Repr::zero()].map(Self);
        }
        let (estimate, ulp) = (Self(estimate.into_repr()), Self(pow2(exponent - BITS as isize)));
        let ([low, _], [_, high]) = (estimate.sum(&ulp.negated()), estimate.sum(&ulp));
        [low, high]
    }

    /// Returns bounds on any positive value that is too large for [`MOST_EXPONENT`].
    fn overflow() -> Bounds<Self> {
        [pow2(MOST_EXPONENT - 1), Repr::infinity()].map(Self)
    }

    /// Returns bounds on any positive value that is too small for [`MOST_EXPONENT`].
    fn underflow() -> Bounds<Self> {
        [Repr::zero(), pow2(1 - MOST_EXPONENT)].map(Self)
    }

    /// Replaces bounds whose exponent is past the limit by those of an overflow or an underflow. It
    /// also makes a lower bound of zero +0.
    fn limit_exponents(low: WideFloat, high: WideFloat) -> Bounds<Self> {
        match top_exponent(&low) {
            isize::MIN => {
                let high = if top_exponent(&high) == isize::MIN { Repr::zero() } else { high };
                [Repr::zero(), high].map(Self)
            }
            exponent if exponent.abs() > MOST_EXPONENT + 2 => {
                let magnitude = if exponent > 0 { Self::overflow() } else { Self::underflow() };
                if is_negative(&low) { negated_bounds(&magnitude) } else { magnitude }
            }
            _ => [low, high].map(Self),
        }
    }
}

impl<const BITS: usize> From<f64> for Wide<BITS> {
    fn from(value: f64) -> Self {
        // Adding +0 turns -0 into +0.
        Self(Repr::try_from(value + 0.0).expect("it is not a NaN"))
    }
}

// Performs an operation twice, rounding down and then up, and returns the two results as bounds.
macro_rules! directed {
    ($operation:ident($($operand:expr),+)) => {{
        const FINITE: &str = "the operands are finite, and their exponents are confined";
        let down = Context::<Down>::new(BITS).$operation($(&$operand.0),+).expect(FINITE);
        let up = Context::<Up>::new(BITS).$operation($(&$operand.0),+).expect(FINITE);
        Self::limit_exponents(down.value().into_repr(), up.value().into_repr())
    }};
}

impl<const BITS: usize> IntervalEnd for Wide<BITS> {
    fn doubles(&self) -> Bounds<f64> {
        doubles_around(&self.0)
    }

    fn negated(&self) -> Self {
        Self(match top_exponent(&self.0) {
            isize::MIN => Repr::zero(),
            isize::MAX if is_negative(&self.0) => Repr::infinity(),
            isize::MAX => Repr::neg_infinity(),
            _ => -self.0.clone(),
        })
    }

    fn floor(&self) -> Self {
        if self.0.significand().is_zero() || self.0.exponent() >= 0 {
            return self.clone();
        }
        // The shift rounds down. One as long as the significand already leaves 0 or -1.
        let places = self.0.exponent().unsigned_abs().min(self.0.digits());
        Self(Repr::new(self.0.significand() >> places, 0))
    }

    fn pi() -> Bounds<Self> {
        Self::bounds_around(pi(BITS + GUARD_BITS))
    }

    fn sum(&self, other: &Self) -> Bounds<Self> {
        directed!(add(self, other))
    }

    fn product(&self, other: &Self) -> Bounds<Self> {
        directed!(mul(self, other))
    }

    fn quotient(&self, divisor: &Self) -> Bounds<Self> {
        directed!(div(self, divisor))
    }

    fn square_root(&self) -> Bounds<Self> {
        directed!(sqrt(self))
    }

    fn apply(&self, function: Smooth) -> Option<Bounds<Self>> {
        // A vast argument takes the result's exponent past the limit, so the result is only known
        // to overflow or underflow. erfc(t) is about exp(-t²), so its threshold is the square root
        // of the others'.
        let most = MOST_EXPONENT.ilog2() as isize;
        let is_vast = top_exponent(&self.0) > if function == Erfc { most / 2 } else { most };
        let negative = is_negative(&self.0);
        Some(match (function, negative) {
            (Exp | Exp2 | Expm1 | Sinh, false) | (Cosh, _) if is_vast => Self::overflow(),
            (Sinh, true) if is_vast => negated_bounds(&Self::overflow()),
            (Exp | Exp2 | Softplus, true) | (Erfc, false) if is_vast => Self::underflow(),
            _ => Self::bounds_around(recall_or_approximate(function, &self.0, BITS + GUARD_BITS)?),
        })
    }
}
