//! Gives the series of the arctangent and of the error functions, which no expression in the other
//! functions can. Their Taylor coefficients come from recurrences, with their errors, and the terms
//! that are left out are bounded by Cauchy's estimate: a function that is at most M on a disk of
//! radius R has Taylor coefficients of at most M / R^n.
//!
//! As everywhere, the operand in binade b is x = 2^b (3/2 + u). The half-plane Re x > 0 holds the
//! disk |u| < 3/2. Below, erfcx(z) is exp(z²) erfc(z), which is also the integral of
//! (2/√π) exp(-s² - 2zs) over s > 0. So |erfcx(z)| ≤ erfcx(Re z).

use itertools::{Itertools, izip};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::series::{BITS, Series};
use crate::exact::{Constant, Dyadic, Interval, lsb_weight, pow2};

/// How many terms are kept of the arctangent, of a tail's series, and of erfinv about zero.
const ATAN_TERMS: i32 = 800;
const TAIL_TERMS: usize = 248;
const ERFINV_TERMS: usize = 416;

/// The bits that the recurrences keep, where they lose hardly any.
const WORKING_BITS: u32 = BITS + 32;

/// The bits to which each of Newton's steps finds a value of erfinv. Three steps come near from
/// any start, and each later one doubles the correct bits.
const NEWTON_BITS: [u32; 8] = [24, 24, 24, 24, 48, 96, BITS, BITS];

/// The sum of `ratio^n` from n = `first` on.
fn geometric_tail(ratio: f64, first: usize) -> f64 {
    ratio.powi(first as i32) / (1.0 - ratio)
}

fn integer(value: usize) -> Interval {
    Interval::point((value as i64).into())
}

/// 2/√π, which is the slope of erf at zero.
fn erf_slope() -> Series {
    Series::from(Constant::Pi).pow(-1, 2) * 2
}

/// atan(t) / t, for t = x - 1.
pub fn atan_ratio() -> Series {
    // atan(1/2 + u) - atan(1/2) is the imaginary part of ln(1 + w u), where w = (2 + 4i) / 5.
    let (mut re, mut im, mut fives) = (BigInt::from(-1), BigInt::ZERO, BigInt::from(1));
    let coefficient = |n: i32| {
        (re, im, fives) = (&im * 4 - &re * 2, &re * -4 - &im * 2, &fives * 5);
        let divisor = Interval::point(Dyadic::new(&fives * n, 0));
        Interval::point(Dyadic::new(im.clone(), 0)) * divisor.recip_to(WORKING_BITS)
    };
    let coefficients = [Interval::zero()].into_iter().chain((1..ATAN_TERMS).map(coefficient));
    let tail = geometric_tail(0.8f64.sqrt(), ATAN_TERMS as usize) / f64::from(ATAN_TERMS);
    Series::from_taylor(0, coefficients, tail).secant(1)
}

/// erf(z) / z.
pub fn erf_ratio(z: Series) -> Series {
    erf_slope().summed(&(z.clone() * z), 0.0, |k| (1 - 2 * k, k * (2 * k + 1)))
}

/// erfinv(z) / z, for z = (x - 1) / 2.
pub fn erfinv_ratio() -> Series {
    // As a function of s = z √π / 2, y = erfinv(z) is odd, and its slope g has g' = 2 y g².
    let one = Dyadic::one();
    let equation = InverseEquation { step: one.clone(), is_logarithmic: false, bits: WORKING_BITS };
    let coefficients = equation.solved(&Dyadic::zero(), &one.into(), ERFINV_TERMS);
    let s = (Series::operand(0) - 1) / (erf_slope() * 2);
    let square = s.clone() * s;
    let odd = coefficients.into_iter().skip(1).step_by(2).map(Series::enclosing);
    let sum = odd.rev().fold(Series::from(0), |inner, term| inner * square.clone() + term);
    // The coefficients in z are positive, and erfinv(15/16) < 3/2. The norm of z is 3/4.
    (sum / erf_slope()).with_error(2.0 * geometric_tail(0.8, ERFINV_TERMS))
}

/// Encloses the first `count` ratios `r(n) = -c(n) / c(n - 1)` of erfcx's Taylor coefficients at
/// `z` > 0, where c(-1) is -1/√π.
///
/// The equation f' = 2 z f - 2/√π gives the continued fraction r(n) = 2 / (2z + (n + 1) r(n + 1)).
/// The integral shows that every ratio is positive, so each lies between 0 and 1/z.
fn erfcx_ratios(z: &Dyadic, count: usize, bits: u32) -> Vec<Interval> {
    // Start so deep that the steps, each of which narrows the interval, gain the bits.
    let (near, mut depth, mut gained) = (z.to_f64(), count, 0.0);
    while gained < f64::from(bits + 4) {
        depth += 1;
        let root = (near * near + 2.0 * depth as f64).sqrt();
        gained += ((root + near) / (root - near)).log2();
    }
    let z = Interval::point(z.clone());
    let mut ratio = z.recip().hull(&Interval::zero());
    let ratios = (0..depth).rev().filter_map(|n| {
        ratio = (&z + &ratio * integer(n + 1).scaled(-1)).recip_to(bits + 16);
        (n < count).then(|| ratio.clone())
    });
    ratios.collect_vec().into_iter().rev().collect()
}

/// erfcx(x - 1) on one binade.
pub fn erfc_tail(binade: u32) -> Series {
    let middle = Dyadic::new(3, binade as i32 - 1) - Dyadic::one();
    let mut coefficient = -Constant::Pi.enclosure().sqrt().recip().scaled(-(binade as i32));
    let coefficients = erfcx_ratios(&middle, TAIL_TERMS, BITS).into_iter().map(|ratio| {
        coefficient = -(&coefficient * ratio).scaled(binade as i32).rounded_out(WORKING_BITS);
        coefficient.clone()
    });
    // Where Re x > 0, the function is at most erfcx(-1) < 6.
    Series::from_taylor(binade, coefficients, 6.0 * geometric_tail(2.0 / 3.0, TAIL_TERMS))
}

/// The y for which erfc(y) = 2^-x, on one binade.
///
/// It inverts w(y) = -ln erfc(y) at w = x ln 2, so its slope in w is g = erfcx(y) √π / 2. Where
/// Re y ≥ 0, g has a positive real part, so w is one to one. Since w grows without bound and has no
/// positive real part on the imaginary axis, it takes every value with Re w > 0. So y is analytic
/// there, and |g| ≤ √π / 2 < 1.
pub fn erfinv_tail(binade: u32) -> Series {
    let step = Constant::Ln2.enclosure().lo.floor_to(-(WORKING_BITS as i32)).scaled(binade as i32);
    let middle = &step * Dyadic::new(3, -1);
    let slope_at = |y: &Dyadic, bits| erfcx_ratios(y, 1, bits).remove(0).scaled(-1);
    let factor = erf_slope();
    // Encloses w(y) less its value in the middle of the binade, given the slope at y.
    let residual = |y: &Dyadic, slope: &Interval| {
        let logarithm = (Series::enclosing(slope.clone()) * factor.clone()).ln().constant_term();
        Interval::point(y * y - &middle) - logarithm
    };
    let newton_step = |y: Dyadic, bits: u32| {
        let slope = Interval::point(slope_at(&y, bits).lo);
        (&y - residual(&y, &slope).midpoint() * slope.lo).floor_to(-(bits as i32))
    };
    let y = NEWTON_BITS.into_iter().fold(Dyadic::from_f64(middle.to_f64().sqrt()), newton_step);
    // The equation has solutions that grow like exp(w), so the longer the binade, the more bits its
    // recurrence loses.
    let bits = WORKING_BITS + (4 << binade);
    let slope = slope_at(&y, bits);
    let coefficients =
        InverseEquation { step, is_logarithmic: true, bits }.solved(&y, &slope, TAIL_TERMS);
    // That expands y about a slightly wrong w, and in a slightly wrong step. On the disk |u| ≤ 4/3,
    // y moves by less than w does, and a norm is at most 4 times a bound on that disk.
    let shift = residual(&y, &slope).magnitude().to_f64() + lsb_weight(BITS);
    // On the disk |u| < 3/2, y stays within 3/2 steps of its value in the middle.
    let tail = 1.5 * pow2(binade as i32) * geometric_tail(2.0 / 3.0, TAIL_TERMS);
    Series::from_taylor(binade, coefficients, 4.0 * shift + tail)
}

/// The equations y' = g and g' = 2 y g², which erfinv meets. If the variable is the logarithm of
/// erfc(y), negated, the second is g' = 2 y g² - g.
struct InverseEquation {
    /// The variable moves by this much for each unit of the series' own.
    step: Dyadic,
    is_logarithmic: bool,
    /// The fraction bits of the recurrence.
    bits: u32,
}

/// A number as a centre and a radius, both in units of its last bit. Long sums of products are much
/// quicker in this form than in intervals.
struct Ball {
    centre: BigInt,
    radius: f64,
    /// A bound on the number's magnitude, not in units.
    size: f64,
}

impl InverseEquation {
    fn ball(&self, centre: BigInt, radius: f64) -> Ball {
        let units = centre.to_f64().map_or(f64::INFINITY, f64::abs) + radius;
        Ball { centre, radius, size: units * lsb_weight(self.bits) }
    }

    fn enclosing(&self, value: &Interval) -> Ball {
        let width = value.width().scaled(self.bits as i32).to_f64();
        self.ball(value.lo.units(-(self.bits as i32)), width + 1.0)
    }

    /// The last coefficient of the product of two series that are equally long.
    fn convolution(&self, first: &[Ball], second: &[Ball]) -> Ball {
        let pairs = izip!(first, second.iter().rev());
        let centre: BigInt = pairs.clone().map(|(a, b)| &a.centre * &b.centre).sum();
        let radius: f64 = pairs.map(|(a, b)| a.size * b.radius + b.size * a.radius).sum();
        self.ball(centre >> self.bits, radius + 1.0)
    }

    /// The coefficient of order `n` of a function, given its slope's of the order before.
    fn integral(&self, slope: &Ball, n: usize) -> Ball {
        let centre = (Dyadic::new(slope.centre.clone(), 0) * &self.step).units(0) / n;
        self.ball(centre, slope.radius * self.step.to_f64() / n as f64 + 2.0)
    }

    /// Encloses the first `count` Taylor coefficients of y, given its value and its slope.
    fn solved(&self, value: &Dyadic, slope: &Interval, count: usize) -> Vec<Interval> {
        let mut y = vec![self.enclosing(&value.clone().into())];
        let (mut g, mut y_g) = (vec![self.enclosing(slope)], Vec::new());
        for n in 1..count {
            y_g.push(self.convolution(&y, &g));
            let (y_g_g, last) = (self.convolution(&y_g, &g), &g[n - 1]);
            let (mut centre, mut radius) = (y_g_g.centre * 2, y_g_g.radius * 2.0);
            if self.is_logarithmic {
                (centre, radius) = (centre - &last.centre, radius + last.radius);
            }
            y.push(self.integral(last, n));
            g.push(self.integral(&self.ball(centre, radius), n));
        }
        // Doubling a radius covers the rounding of the doubles that added it up.
        let interval = |Ball { centre, radius, .. }| {
            let units = Interval::point(Dyadic::new(centre, 0));
            units.widened(&Dyadic::from_f64(2.0 * radius)).scaled(-(self.bits as i32))
        };
        y.into_iter().map(interval).collect()
    }
}
