//! Reads a function and its derivatives from its power series about the middle of a binade.
//!
//! The series' variable is u = t - 1/2, where t is the fraction. Enclosures hold for |u| ≤ 3/4,
//! which reaches past both ends of the binade. There the Taylor coefficient of order k of the
//! series' error is at most 4^k times that error's norm.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::series::{BITS, Series};
use crate::exact::{Dyadic, Interval, lsb_weight, pow2};

/// The highest degree of a table's polynomials. Their proofs read two orders of derivative more.
pub const MAX_DEGREE: usize = 10;

/// The largest |u| at which enclosures hold.
pub const REACH: f64 = 0.75;

/// A Taylor coefficient of order k is enclosed to within `2^(2k - RADIUS_BITS)`. Half of that is
/// for the series' error, and half for the terms that are left out and the rounding of their sum.
const RADIUS_BITS: u32 = 78;
/// An exact sum leaves out the last terms, at most 512, while each is below `2^-DROPPED_BITS`.
const DROPPED_BITS: u32 = 90;
/// A sum in doubles leaves out the last terms that stay below this within the binade.
const NEGLIGIBLE: f64 = 1e-19;
/// Around a turning point, an interval is halved until the function can move no more than this.
const MAX_DRIFT: f64 = 1e-21;

/// The series of each Taylor coefficient of one function, by its order.
pub struct Expansion(Vec<Derivative>);

/// A derivative over the factorial of its order, as a polynomial in u with the highest power first.
struct Derivative {
    /// The coefficients, in units of `2^-BITS`.
    exact: Vec<BigInt>,
    /// How many of the first terms of `exact` matter only outside the binade.
    outer_terms: usize,
    /// The coefficients as doubles, without the negligible ones.
    rough: Vec<f64>,
    /// A bound on the polynomial's magnitude for |u| up to [`REACH`].
    largest: f64,
    /// A bound on the error of summing `rough` in doubles, within the binade.
    error_in_binade: f64,
    /// The same bound, for |u| up to [`REACH`].
    error_in_reach: f64,
}

impl Derivative {
    /// Builds the derivative of `order` from its `coefficients`, which have the constant first.
    fn new(order: usize, coefficients: &[BigInt]) -> Self {
        let double = |units: &BigInt| units.to_f64().unwrap_or(f64::INFINITY) * lsb_weight(BITS);
        let rough = coefficients.iter().map(double).collect_vec();
        let sizes = |u: f64| rough.iter().enumerate().map(move |(n, c)| c.abs() * u.powi(n as i32));
        // Gives how many terms are needed at `u`, so that all the later ones are below `least`.
        let count = |u, least| sizes(u).rposition(|size| size >= least).map_or(0, |n| n + 1);
        let kept = count(0.5, NEGLIGIBLE);
        // Horner's rule rounds term n at most 2n + 1 times, after its coefficient was rounded once.
        let share = |n: usize| if n < kept { (2 * n + 2) as f64 * lsb_weight(53) } else { 1.0 };
        // The factor 1.01 covers the rounding of the bounds themselves, which are sums of doubles.
        let bound = |sum: f64| 1.01 * (sum + radius(order));
        let error = |u| bound(sizes(u).zip(0..).map(|(size, n)| size * share(n)).sum());
        let [inside, outside] = [0.5, REACH].map(|u| count(u, lsb_weight(DROPPED_BITS)));
        Self {
            exact: coefficients[..outside].iter().rev().cloned().collect(),
            outer_terms: outside - inside,
            rough: rough[..kept].iter().rev().copied().collect(),
            largest: bound(sizes(REACH).sum()),
            error_in_binade: error(0.5),
            error_in_reach: error(REACH),
        }
    }
}

/// Returns the half-width of the enclosure of a Taylor coefficient of `order` at one point.
fn radius(order: usize) -> f64 {
    pow2(2 * order as i32) * lsb_weight(RADIUS_BITS)
}

impl Expansion {
    /// Returns `None` if the series is not accurate enough.
    pub fn new(series: Series) -> Option<Self> {
        let mut coefficients = series.coefficients;
        let derivative = |order| {
            let derivative = Derivative::new(order, &coefficients);
            let later = coefficients.iter().enumerate().skip(1);
            coefficients = later.map(|(n, units)| units * n / (order + 1)).collect();
            derivative
        };
        // The series' error is doubled to cover its own rounding, and may use half of the radius.
        let is_accurate = 2.0 * series.error <= radius(0) / 2.0;
        is_accurate.then(|| Self((0..=MAX_DEGREE + 2).map(derivative).collect()))
    }

    /// The Taylor coefficient of an order at `t`, in doubles.
    pub fn estimate(&self, order: usize, t: f64) -> f64 {
        self.0[order].rough.iter().fold(0.0, |sum, term| sum * (t - 0.5) + term)
    }

    /// A bound on the error of [`Self::estimate`] at order 0, for a multiple of 2^-53 in [0, 1].
    pub fn estimate_error(&self) -> f64 {
        self.0[0].error_in_binade
    }

    /// Encloses the Taylor coefficient of `order` at `t`, by Horner's rule on integers.
    fn at_point(&self, order: usize, t: &Dyadic) -> Interval {
        let u = t - Dyadic::pow2(-1);
        let lsb = u.lsb().unwrap_or(0).min(0);
        let units = u.units(lsb);
        let horner_step = |sum: BigInt, term| ((sum * &units) >> lsb.unsigned_abs()) + term;
        let Derivative { exact, outer_terms, .. } = &self.0[order];
        let skipped = if u.abs() <= Dyadic::pow2(-1) { *outer_terms } else { 0 };
        let sum = exact[skipped..].iter().fold(BigInt::ZERO, horner_step);
        Interval::point(Dyadic::new(sum, -(BITS as i32))).widened(&Dyadic::from_f64(radius(order)))
    }

    /// Encloses the Taylor coefficient of an order for every member of `t`.
    ///
    /// Where the next order keeps its sign, the extremes are at the ends. The order after that
    /// bounds how far the next can move from its value in the middle.
    pub fn taylor(&self, order: usize, t: &Interval) -> Interval {
        if t.lo == t.hi {
            return self.at_point(order, &t.lo);
        }
        let (middle, width) = (t.midpoint(), t.width().to_f64());
        let slope = self.estimate(order + 1, middle.to_f64()).abs();
        let bend = (order + 2) as f64 * self.0[order + 2].largest;
        let slope_error = bend * (width / 2.0 + lsb_weight(52)) + self.0[order + 1].error_in_reach;
        // If the slope may change sign, `drift` bounds how far the function can pass its values at
        // the ends. The interval is halved until that is negligible.
        let drift =
            if slope > slope_error { 0.0 } else { (order + 1) as f64 * 2.0 * slope_error * width };
        if drift > MAX_DRIFT {
            let half = |end: &Dyadic| Interval::between(end.clone(), middle.clone());
            return self.taylor(order, &half(&t.lo)).hull(&self.taylor(order, &half(&t.hi)));
        }
        self.at_point(order, &t.lo)
            .hull(&self.at_point(order, &t.hi))
            .widened(&Dyadic::from_f64(drift))
    }
}
