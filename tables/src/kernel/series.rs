//! Exponentials, logarithms and sines, as Taylor series about the middle of a binade.
//!
//! With x0 the middle, no coefficient of any of them is above 8 / x0^n, and no operand is further
//! than x0 / 3. So the terms past the last add up to less than 2^-80 in each of the first four
//! derivatives.

use super::smooth::Smooth;
use crate::exact::constants::{WORKING_BITS, ln_of_step, one, pi};
use crate::exact::{Dyadic, Interval};
use num_bigint::BigInt;
use num_integer::binomial;
use num_traits::Zero;

const TERMS: usize = 72;
const ORDERS: usize = 5;
/// Exact sums count units of 2^-SUM_BITS. Each term loses two at most.
const SUM_BITS: u32 = 96;
/// Covers the terms that are left out, and the units that are lost.
const RADIUS_BITS: i32 = 78;
/// A term below this is left out of a sum in doubles.
const NEGLIGIBLE: f64 = 1e-19;

/// The coefficients of the powers of x - x0, in working units.
pub(crate) struct Expansion {
    /// 2 x0
    halves: u32,
    coefficients: Vec<BigInt>,
}

impl Expansion {
    /// Of a function whose nth derivative at 1.5 is √2 · `rate`^n · `halves(n)` / 2.
    fn exponential(rate: BigInt, halves: impl Fn(usize) -> i32) -> Self {
        let root = (one() << (WORKING_BITS + 1)).sqrt();
        let sizes = (1..).scan(root, |size, n: u32| {
            let next = ((&*size * &rate) >> WORKING_BITS) / n;
            Some(std::mem::replace(size, next))
        });
        Self {
            halves: 3,
            coefficients: (0..TERMS).zip(sizes).map(|(n, size)| size * halves(n) / 2).collect(),
        }
    }

    /// 2^(x - 1)
    pub fn exp2() -> Self {
        Self::exponential(ln_of_step(1), |_| 2)
    }

    /// sin(π (x - 1) / 2)
    pub fn sine() -> Self {
        Self::exponential(pi() / 2, |n| if n % 4 < 2 { 1 } else { -1 })
    }

    /// ln(x), about 1.5 or if `odd` about 3.
    pub fn ln(odd: bool) -> Self {
        let halves = 3 << u32::from(odd);
        let powers =
            std::iter::successors(Some(2 * one() / halves), |power| Some(-2 * power / halves));
        let value = ln_of_step(2) + u32::from(odd) * ln_of_step(1);
        let later = powers.zip(1..TERMS).map(|(power, n)| power / n);
        Self { halves, coefficients: [value].into_iter().chain(later).collect() }
    }

    /// ln(x / 2)
    pub fn ln_of_half(odd: bool) -> Self {
        Self::ln(odd).plus(-ln_of_step(1))
    }

    pub fn plus(mut self, units: BigInt) -> Self {
        self.coefficients[0] += units;
        self
    }

    pub fn plus_one(self) -> Self {
        self.plus(one())
    }

    /// A natural logarithm, to base 2.
    pub fn in_bits(mut self) -> Self {
        let ln2 = ln_of_step(1);
        self.coefficients.iter_mut().for_each(|own| *own = (&*own << WORKING_BITS) / &ln2);
        self
    }

    /// Over x / zero - 1, where the function is 0. Each coefficient doubles the error of the last.
    pub fn over_distance_from(mut self, zero: u32) -> Self {
        let (mut last, twice) = (BigInt::zero(), self.halves as i32 - 2 * zero as i32);
        for own in &mut self.coefficients {
            last = 2 * (&*own * zero - last) / twice;
            own.clone_from(&last);
        }
        self
    }
}

/// A function whose first four derivatives each keep one sign on a binade.
pub(crate) struct Series {
    middle: Dyadic,
    /// For each order of Taylor coefficient, its own series, the highest power first.
    exact: [Vec<BigInt>; ORDERS],
    rough: [Vec<f64>; ORDERS],
    rough_middle: f64,
}

impl From<Expansion> for Series {
    fn from(Expansion { halves, coefficients }: Expansion) -> Self {
        let exact: [Vec<BigInt>; ORDERS] = std::array::from_fn(|order| {
            let terms = coefficients.iter().enumerate().skip(order).rev();
            let terms = terms.map(|(n, own)| own * binomial(n, order) / (one() >> SUM_BITS));
            terms.skip_while(Zero::is_zero).collect()
        });
        let reach = f64::from(halves) / 6.0;
        let rough = exact.each_ref().map(|terms| {
            let doubles =
                terms.iter().map(|own| Dyadic::new(own.clone(), -(SUM_BITS as i32)).to_f64());
            let powers = doubles.zip((0..terms.len() as i32).rev());
            powers
                .skip_while(|&(own, n)| own.abs() * reach.powi(n) < NEGLIGIBLE)
                .map(|own| own.0)
                .collect()
        });
        Self {
            middle: Dyadic::new(halves, -1),
            exact,
            rough,
            rough_middle: f64::from(halves) / 2.0,
        }
    }
}

impl Smooth for Series {
    fn taylor(&self, order: u32, x: &Interval) -> Interval {
        let at = |x: &Dyadic| {
            let offset = x - &self.middle;
            let lsb = offset.lsb().unwrap_or(0).min(0);
            let units = offset.units(lsb);
            let step = |sum: BigInt, own| ((sum * &units) >> lsb.unsigned_abs()) + own;
            Dyadic::new(
                self.exact[order as usize].iter().fold(BigInt::zero(), step),
                -(SUM_BITS as i32),
            )
        };
        let low = at(&x.lo);
        let high = if x.lo == x.hi { low.clone() } else { at(&x.hi) };
        let radius = Dyadic::pow2(-RADIUS_BITS);
        Interval::between(low, high) + Interval::new(-&radius, radius)
    }

    fn estimate(&self, order: u32, x: f64) -> f64 {
        // The terms shrink threefold, so all the roundings come to under five of the last.
        self.rough[order as usize].iter().fold(0.0, |sum, own| sum * (x - self.rough_middle) + own)
    }
}
