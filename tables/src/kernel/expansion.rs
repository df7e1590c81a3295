//! Reads a function and its derivatives from its power series about the middle of a binade.
//!
//! The series' variable is u = t - 1/2, where t is the fraction. Enclosures hold for |u| ≤ 3/4,
//! which reaches past both ends of the binade. There the Taylor coefficient of order k of the
//! series' error is at most 4^k times that error's norm.
//!
//! A Taylor coefficient of order k is enclosed to within `2^(2k - bits)`, for the `bits` that the
//! caller asks for. Half of that is for the series' error, and half for the terms that are left out
//! and the rounding of their sum.

use std::sync::OnceLock;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::series::{BITS, Series};
use crate::exact::{Dyadic, Interval, lsb_weight, pow2};

/// The highest degree of a table's polynomials.
pub const MAX_DEGREE: usize = 12;

/// The highest order of Taylor coefficient that a proof may read.
pub const MAX_ORDER: usize = 32;

/// The largest |u| at which enclosures hold.
pub const REACH: f64 = 0.75;

/// The bits of an enclosure that serve most tables, and the most that can be asked for.
pub const COARSE_BITS: u32 = 78;
pub const FINE_BITS: u32 = 124;

/// A sum in doubles leaves out the last terms that stay below this within the binade.
const NEGLIGIBLE: f64 = 1e-19;
/// Around a turning point, an interval is halved until the function can move no more than this.
const MAX_DRIFT: f64 = 1e-21;
/// Peaks are looked for at the ends of this many equal parts of the binade.
const PEAK_PARTS: u32 = 32;
/// A peak counts if it passes the values at both ends by this share of the largest magnitude.
const PEAK_SHARE: f64 = 0.03;

/// The series of each Taylor coefficient of one function.
pub struct Expansion {
    series: Series,
    /// By their order. Each is worked out on first use.
    derivatives: Vec<OnceLock<Derivative>>,
}

/// A derivative over the factorial of its order, as a polynomial in u with the constant first.
struct Derivative {
    /// The coefficients, in units of `2^-BITS`.
    exact: Vec<BigInt>,
    /// The coefficients as doubles, without the negligible ones.
    rough: Vec<f64>,
    in_binade: TermSizes,
    in_reach: TermSizes,
    peaks: Vec<f64>,
}

/// What the sizes of a [`Derivative`]'s terms show, for |u| up to some limit.
struct TermSizes {
    /// For each term, the total size of that term and all the later ones.
    tails: Vec<f64>,
    /// A bound on the polynomial's magnitude.
    largest: f64,
    /// A bound on the error of summing the rough coefficients in doubles.
    estimate_error: f64,
}

/// Returns the half-width of the enclosure of a Taylor coefficient of `order` at one point.
fn radius(order: usize, bits: u32) -> f64 {
    pow2(2 * order as i32) * lsb_weight(bits)
}

/// Sums a polynomial in u at the fraction `t`.
fn sum_in_doubles(coefficients: &[f64], t: f64) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, term| sum * (t - 0.5) + term)
}

/// The largest magnitude of each term, for |u| up to `limit`.
fn term_sizes(coefficients: &[f64], limit: f64) -> Vec<f64> {
    coefficients.iter().zip(0..).map(|(c, n)| c.abs() * limit.powi(n)).collect()
}

/// Returns the fractions at which a polynomial in u is clearly above or below both its ends.
fn peaks(coefficients: &[f64]) -> Vec<f64> {
    let fractions = (0..=PEAK_PARTS).map(|part| f64::from(part) / f64::from(PEAK_PARTS));
    let samples = fractions.map(|t| (t, sum_in_doubles(coefficients, t))).collect_vec();
    let margin = PEAK_SHARE * samples.iter().fold(0.0, |most, (_, value)| value.abs().max(most));
    let peak = |sign: f64| {
        let &(t, top) = samples.iter().max_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1)))?;
        let ends = [samples[0].1, samples[PEAK_PARTS as usize].1];
        ends.iter().all(|end| sign * (top - end) > margin).then_some(t)
    };
    [1.0, -1.0].into_iter().filter_map(peak).collect()
}

impl TermSizes {
    /// A sum in doubles takes the first `kept` terms.
    fn new(order: usize, mut sizes: Vec<f64>, kept: usize) -> Self {
        // Horner's rule rounds term n at most 2n + 1 times, after its coefficient was rounded once.
        let share = |n: usize| if n < kept { (2 * n + 2) as f64 * lsb_weight(53) } else { 1.0 };
        // The factor 1.01 covers the rounding of the bounds themselves, which are sums of doubles.
        let bound = |sum: f64| 1.01 * (sum + radius(order, COARSE_BITS));
        let largest = bound(sizes.iter().sum());
        let estimate_error = bound(sizes.iter().zip(0..).map(|(size, n)| size * share(n)).sum());
        for n in (1..sizes.len()).rev() {
            sizes[n - 1] += sizes[n];
        }
        Self { tails: sizes, largest, estimate_error }
    }
}

impl Derivative {
    fn new(order: usize, series: &Series) -> Self {
        // The coefficient of u^n is multiplied by the binomial coefficient of n over the order.
        let mut binomial = BigInt::from(1);
        let differentiated = |(n, units): (usize, &BigInt)| {
            let term = units * &binomial;
            binomial = &binomial * (n + 1) / (n + 1 - order);
            term
        };
        let exact = series.coefficients.iter().enumerate().skip(order).map(differentiated);
        let exact = exact.collect_vec();
        let double = |units: &BigInt| units.to_f64().unwrap_or(f64::INFINITY) * lsb_weight(BITS);
        let mut rough = exact.iter().map(double).collect_vec();
        let sizes = [0.5, REACH].map(|limit| term_sizes(&rough, limit));
        let kept = sizes[0].iter().rposition(|&size| size >= NEGLIGIBLE).map_or(0, |n| n + 1);
        let [in_binade, in_reach] = sizes.map(|sizes| TermSizes::new(order, sizes, kept));
        rough.truncate(kept);
        Self { exact, peaks: peaks(&rough), rough, in_binade, in_reach }
    }
}

impl Expansion {
    /// Returns `None` if the series is not accurate enough.
    pub fn new(series: Series) -> Option<Self> {
        // The series' error is doubled to cover its own rounding, and may use half of the radius.
        let is_accurate = 2.0 * series.error <= radius(0, FINE_BITS) / 2.0;
        let derivatives = (0..=MAX_ORDER).map(|_| OnceLock::new()).collect();
        is_accurate.then_some(Self { series, derivatives })
    }

    fn derivative(&self, order: usize) -> &Derivative {
        self.derivatives[order].get_or_init(|| Derivative::new(order, &self.series))
    }

    /// The Taylor coefficient of an order at `t`, in doubles.
    pub fn estimate(&self, order: usize, t: f64) -> f64 {
        sum_in_doubles(&self.derivative(order).rough, t)
    }

    /// A bound on the error of [`Self::estimate`] at order 0, for a multiple of 2^-53 in [0, 1].
    pub fn estimate_error(&self) -> f64 {
        self.derivative(0).in_binade.estimate_error
    }

    /// A bound on the Taylor coefficient's magnitude in the binade.
    pub fn largest(&self, order: usize) -> f64 {
        self.derivative(order).in_binade.largest
    }

    /// Roughly where the Taylor coefficient is greatest or least, if that is clearly not at an end.
    pub fn peaks(&self, order: usize) -> &[f64] {
        &self.derivative(order).peaks
    }

    /// Encloses the Taylor coefficient of `order` at `t`, by Horner's rule on integers.
    fn at_point(&self, order: usize, t: &Dyadic, bits: u32) -> Interval {
        let u = t - Dyadic::pow2(-1);
        let lsb = u.lsb().unwrap_or(0).min(0);
        let units = u.units(lsb);
        let horner_step = |sum: BigInt, term| ((sum * &units) >> lsb.unsigned_abs()) + term;
        let Derivative { exact, in_binade, in_reach, .. } = self.derivative(order);
        let sizes = if u.abs() <= Dyadic::pow2(-1) { in_binade } else { in_reach };
        // The terms that are left out add up to at most a quarter of the radius.
        let count = sizes.tails.partition_point(|&tail| tail > lsb_weight(bits + 2));
        let sum = exact[..count].iter().rev().fold(BigInt::ZERO, horner_step);
        let radius = Dyadic::from_f64(radius(order, bits));
        Interval::point(Dyadic::new(sum, -(BITS as i32))).widened(&radius)
    }

    /// Encloses the Taylor coefficient of an order for every member of `t`. `bits` is at most
    /// [`FINE_BITS`].
    ///
    /// Where the next order keeps its sign, the extremes are at the ends. The order after that
    /// bounds how far the next can move from its value in the middle.
    pub fn taylor(&self, order: usize, t: &Interval, bits: u32) -> Interval {
        if t.lo == t.hi {
            return self.at_point(order, &t.lo, bits);
        }
        let (middle, width) = (t.midpoint(), t.width().to_f64());
        let slope = self.estimate(order + 1, middle.to_f64()).abs();
        let bend = (order + 2) as f64 * self.derivative(order + 2).in_reach.largest;
        let rounding = self.derivative(order + 1).in_reach.estimate_error;
        let slope_error = bend * (width / 2.0 + lsb_weight(52)) + rounding;
        // If the slope may change sign, `drift` bounds how far the function can pass its values at
        // the ends. The interval is halved until that is negligible, or until doubles cannot tell
        // the slopes of its halves apart.
        let drift =
            if slope > slope_error { 0.0 } else { (order + 1) as f64 * 2.0 * slope_error * width };
        if drift > MAX_DRIFT && bend * width > rounding {
            let half = |end: &Dyadic| {
                self.taylor(order, &Interval::between(end.clone(), middle.clone()), bits)
            };
            return half(&t.lo).hull(&half(&t.hi));
        }
        self.at_point(order, &t.lo, bits)
            .hull(&self.at_point(order, &t.hi, bits))
            .widened(&Dyadic::from_f64(drift))
    }
}
