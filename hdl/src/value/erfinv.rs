//! Encloses the inverse of the error function. No library has it, so the interval form of Newton's
//! method solves erf(y) = t.
//!
//! A step takes an interval Y and a point y of it to y - (erf(y) - t) / erf'(Y). By the mean value
//! theorem, that holds every solution in Y. If it lies inside Y, then Y has a solution.

use super::ends::{Bounds, IntervalEnd, exact_bounds, negated_bounds};
use super::interval::Enclosed::{self, Special, Within};
use crate::spec::Smooth::{Erf, Erfc, Exp};

/// The relative radius of the first interval.
const RADIUS: f64 = 1.0 / (1 << 24) as f64;
/// Below this, erfinv(t) exceeds t·√π/2 by less than [`RADIUS`] of itself, since the series of their
/// ratio is 1 + πt²/12 + ...
const SMALL: f64 = 1.0 / (1 << 16) as f64;
/// Each step doubles the correct bits, so these reach any precision that is used.
const MOST_STEPS: usize = 8;

impl<N: IntervalEnd> Enclosed<N> {
    /// Encloses erfinv, which rises from -∞ at -1 to ∞ at 1.
    pub fn erfinv(&self) -> Option<Self> {
        if let Special(special) = self {
            return Some(Special(if *special == 0.0 { *special } else { f64::NAN }));
        }
        let ([low, high], [least, most]) = (self.bounds(), [-1.0, 1.0].map(N::from));
        if low == high && least <= low && high <= most {
            return at_point(&low).map(Self::from_bounds);
        }
        if high <= least || low >= most {
            return Some(Special(f64::NAN));
        }
        (least <= low && high <= most).then_some(())?;
        let ([low, _], [_, high]) = (at_point(&low)?, at_point(&high)?);
        Some(Within([low, high]))
    }
}

/// Bounds erfinv(t), where t lies from -1 to 1.
fn at_point<N: IntervalEnd>(t: &N) -> Option<Bounds<N>> {
    match t.as_double() {
        Some(0.0) => return Some(exact_bounds(0.0)),
        Some(1.0) => return Some(exact_bounds(f64::INFINITY)),
        _ if *t < N::from(0.0) => return Some(negated_bounds(&at_point(&t.negated())?)),
        _ => {}
    }
    let (exactly, point) = (Enclosed::<N>::exactly, |end: &N| Within([end.clone(), end.clone()]));
    let half_root_pi = Within(N::pi()).sqrt()?.times(&exactly(0.5))?;
    let complement = exactly(1.0).plus(&point(t).negated());
    let step = |around: &Bounds<N>| {
        let (y, around) = (point(&around[0]), Within(around.clone()));
        // Near 1, only the complements keep their relative accuracy.
        let shortfall = match *t > N::from(0.5) {
            true => y.smooth(Erfc)?.plus(&complement.negated()),
            false => point(t).plus(&y.smooth(Erf)?.negated()),
        };
        let inverse_slope = around.times(&around)?.smooth(Exp)?.times(&half_root_pi)?;
        Some(y.plus(&shortfall.times(&inverse_slope)?).bounds())
    };
    let is_inside =
        |inner: &Bounds<N>, outer: &Bounds<N>| outer[0] < inner[0] && inner[1] < outer[1];
    let widened = |y: Enclosed<N>| y.times(&Within([1.0 - RADIUS, 1.0 + RADIUS].map(N::from)));
    let mut bounds = if *t < N::from(SMALL) {
        widened(point(t).times(&half_root_pi)?)?.bounds()
    } else {
        let first = widened(exactly(estimate(complement.bounds()[0].doubles()[0])?))?.bounds();
        step(&first).filter(|next| is_inside(next, &first))?
    };
    for _ in 0..MOST_STEPS {
        let Some(next) = step(&bounds).filter(|next| is_inside(next, &bounds)) else { break };
        bounds = next;
    }
    Some(bounds)
}

/// Estimates the y > 0 at which erfc(y) is `complement`. Since log(erfc(y)) is concave and below
/// -y², Newton's method on it converges from above.
fn estimate(complement: f64) -> Option<f64> {
    let target = libm::log(complement);
    let step = |y: f64, _| {
        let tail = libm::erfc(y);
        let slope = std::f64::consts::FRAC_2_SQRT_PI * libm::exp(-y * y) / tail;
        y + (libm::log(tail) - target) / slope
    };
    Some((0..MOST_STEPS).fold((-target).sqrt(), step)).filter(|y| y.is_normal())
}
