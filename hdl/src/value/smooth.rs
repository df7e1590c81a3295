//! Encloses the values that a transcendental function takes on an interval. Where the function is
//! monotonic, they lie between its values at the two ends. Elsewhere its slope bounds them.

use super::doubles::approximate;
use super::ends::{Bounds, IntervalEnd, exact_bounds};
use super::interval::Enclosed::{self, Special, Within};
use crate::spec::Smooth::{self, *};

const INFINITY: f64 = f64::INFINITY;

/// The ends of a function's domain, which belong to it.
fn domain(function: Smooth) -> [f64; 2] {
    match function {
        Log | Log2 | Log10 => [0.0, INFINITY],
        Log1p => [-1.0, INFINITY],
        Asin | Acos | Atanh => [-1.0, 1.0],
        Acosh => [1.0, INFINITY],
        _ => [-INFINITY, INFINITY],
    }
}

/// For a periodic function, returns an argument up to which it is monotonic from zero. For `sin`
/// and `cos` that is a little short of π/2 and π.
fn first_turn(function: Smooth) -> Option<f64> {
    match function {
        Sin => Some(1.5),
        Cos => Some(3.0),
        Sinpi => Some(0.5),
        Cospi => Some(1.0),
        _ => None,
    }
}

/// Returns the function's value at `t`, if that is exactly a double, an infinity or a NaN.
fn exact(function: Smooth, t: f64) -> Option<f64> {
    let is_trivial = t == 0.0 || !t.is_finite();
    let is_exact = match function {
        Softplus | Acos if t == 0.0 => false,
        Atan if t.is_infinite() => false,
        _ if is_trivial => true,
        // Below 1000, the power of two is a normal double.
        Exp2 if t.fract() == 0.0 && t.abs() < 1000.0 => return Some(libm::scalbn(1.0, t as i32)),
        Log2 if libm::frexp(t).0 == 0.5 => return Some(libm::ilogb(t).into()),
        Log | Log10 | Acos | Acosh => t == 1.0,
        Log1p => t == -1.0,
        Atanh => t.abs() == 1.0,
        Sinpi | Cospi => t % 0.5 == 0.0,
        _ => false,
    };
    is_exact.then(|| approximate(function, t))
}

/// Bounds the function at one point of its domain. The bounds are then tightened by known
/// inequalities, such as tanh(t) < 1, which rounded arithmetic cannot show for large t.
fn at_point<N: IntervalEnd>(function: Smooth, t: &N) -> Option<Bounds<N>> {
    if let Some(value) = t.as_double().and_then(|t| exact(function, t)) {
        return Some(exact_bounds(value));
    }
    let ([low, high], positive) = (t.apply(function)?, *t > N::from(0.0));
    // This is the function's range on t's side of zero.
    let [least, most] = match (function, positive) {
        (Exp | Exp2, true) | (Cosh, _) => [1.0, INFINITY],
        (Exp | Exp2, false) | (Tanh | Erf | Erfc, true) => [0.0, 1.0],
        (Expm1 | Tanh | Erf, false) => [-1.0, 0.0],
        (Erfc, false) => [1.0, 2.0],
        (Sin | Cos | Sinpi | Cospi, _) => [-1.0, 1.0],
        (Log | Log2 | Log10, _) => [-INFINITY, INFINITY],
        (Softplus | Acos | Acosh, _) | (_, true) => [0.0, INFINITY],
        (_, false) => [-INFINITY, 0.0],
    };
    let (low, high) = (N::from(least).larger(low), N::from(most).smaller(high));
    // For some functions it is also known whether f(t) > t or f(t) < t.
    let exceeds_argument = match function {
        Expm1 | Softplus => true,
        Log1p => false,
        Sinh | Asin | Atanh => positive,
        Sin | Atan | Tanh | Asinh => !positive,
        _ => return Some([low, high]),
    };
    let t = t.clone();
    Some(if exceeds_argument { [t.larger(low), high] } else { [low, t.smaller(high)] })
}

/// Encloses a function that may not be monotonic between `low` and `high`, but whose slope there is
/// below 4 in magnitude. The result is f(low) ± 4 · width.
fn by_slope<N: IntervalEnd>(function: Smooth, low: &N, high: &N) -> Option<Enclosed<N>> {
    let start = Within([low.clone(), low.clone()]);
    let [_, width] = Within([low.clone(), high.clone()]).plus(&start.negated()).bounds();
    // Over a wide interval, a sine or a cosine just gets an open interval around [-1, 1].
    if width > N::from(1.0) && function != Cosh {
        return Some(Within([-1.5, 1.5].map(N::from)));
    }
    let [_, reach] = width.product(&N::from(4.0));
    Some(Enclosed::from_bounds(at_point(function, low)?).plus(&Within([reach.negated(), reach])))
}

impl<N: IntervalEnd> Enclosed<N> {
    /// Encloses the function's values over this interval, or gives a NaN if that is wholly outside
    /// the domain. Returns `None` if it is partly outside, or if no bound can be found there.
    pub fn smooth(&self, function: Smooth) -> Option<Self> {
        if let Some(value) = self.point().and_then(|t| exact(function, t)) {
            return Some(Self::exactly(value));
        }
        let is_even = matches!(function, Cos | Cospi | Cosh);
        let [low, high] = &if is_even { self.abs().bounds() } else { self.bounds() };
        let [least, most] = &domain(function).map(N::from);
        if low == high && least <= low && high <= most {
            return at_point(function, low).map(Self::from_bounds);
        }
        if high <= least || low >= most {
            return Some(Special(f64::NAN));
        }
        // An even function turns at zero. The slope of `cosh` is known to be small only up to ±1.
        let straddles_turn = is_even && *low < N::from(0.0);
        let reaches_past = |turn: f64| *low < N::from(-turn) || *high > N::from(turn);
        if low < least || high > most || function == Cosh && straddles_turn && reaches_past(1.0) {
            return None;
        }
        if straddles_turn || first_turn(function).is_some_and(reaches_past) {
            return by_slope(function, low, high);
        }
        let falls = matches!(function, Acos | Erfc | Cos | Cospi);
        let [first, last] = if falls { [high, low] } else { [low, high] };
        let ([low, _], [_, high]) = (at_point(function, first)?, at_point(function, last)?);
        Some(Self::from_bounds([low, high]))
    }
}
