//! Bounds the error of one segment's polynomial rigorously, in exact interval arithmetic.
//!
//! The error e of a line or a parabola is enclosed at evenly spaced samples. Between two that are
//! `d` apart, it leaves its chord by `-e''/2` times a number from 0 to `d^2/4`.
//!
//! Each higher degree would need twice as many samples. There, e's Taylor polynomial is written as
//! a sum of Chebyshev polynomials, each of which lies in [-1, 1]. That is tight, because the error
//! of a minimax polynomial is nearly one of them.

use itertools::Itertools;

use super::truncation::{result_truncation, square_truncation, truncation};
use crate::exact::{Dyadic, Interval, exact_lsb_weight};
use crate::kernel::{Binade, MAX_ORDER};
use crate::layout::Scheme;

/// The highest degree whose error is sampled.
pub const SAMPLED_DEGREE: usize = 2;

/// A segment is sampled `2^SAMPLE_BITS + 1` times. That overstates a parabola's error by 5%.
const SAMPLE_BITS: i32 = 4;

/// A Taylor polynomial is long enough once its remainder is this many bits below the widest sum.
const NEGLIGIBLE_BITS: u32 = 6;

/// The significant bits kept of the highest derivative's enclosure.
const REMAINDER_BITS: u32 = 32;

/// Encloses the polynomial with these coefficients, the constant first, for every member of `x`.
pub fn horner(terms: impl DoubleEndedIterator<Item = Interval>, x: &Interval) -> Interval {
    terms.rev().reduce(|inner, term| term + inner * x).unwrap_or_else(Interval::zero)
}

/// Encloses `p(x) - f(t)` for every fraction t in `fractions`, where x is t's offset from the
/// first. Each coefficient of p is any member of its term, and may change with x.
pub fn deviation(
    binade: &Binade,
    scheme: &Scheme,
    fractions: &Interval,
    terms: &[Interval],
) -> Interval {
    match scheme.degree() {
        ..=SAMPLED_DEGREE => by_samples(binade, fractions, terms, scheme.kernel_bits()),
        _ => by_chebyshev(binade, scheme, fractions, terms),
    }
}

/// [`deviation`], from samples and a bound on the curvature between them.
fn by_samples(binade: &Binade, fractions: &Interval, terms: &[Interval], bits: u32) -> Interval {
    let span = fractions.width();
    let spacing = span.scaled(-SAMPLE_BITS);
    let sample = |i: i64| {
        let x = &spacing * Dyadic::from(i);
        let exact = binade.value(&(&fractions.lo + &x), bits);
        horner(terms.iter().cloned(), &x.into()) - exact
    };
    let chords = (1..=1 << SAMPLE_BITS).map(sample).fold(sample(0), |all, next| all.hull(&next));

    // -e''/2 is the function's Taylor coefficient of order 2 less the polynomial's.
    let function = binade.taylor(SAMPLED_DEGREE, fractions, bits).rounded_out(REMAINDER_BITS);
    let curvature = function - terms.get(SAMPLED_DEGREE).cloned().unwrap_or_else(Interval::zero);
    chords + curvature * Interval::new(Dyadic::zero(), (&spacing * &spacing).scaled(-2))
}

/// [`deviation`], from the error's Chebyshev series in y, where x is `(1 + y) span / 2`.
fn by_chebyshev(
    binade: &Binade,
    scheme: &Scheme,
    fractions: &Interval,
    terms: &[Interval],
) -> Interval {
    let (span, middle) = (fractions.width(), Interval::point(fractions.midpoint()));
    let half = span.scaled(-1);
    // Expand the polynomial of the terms' midpoints about the middle, by repeated division.
    let mut polynomial = terms.iter().map(Interval::midpoint).collect_vec();
    for order in 0..scheme.degree() {
        for j in (order..scheme.degree()).rev() {
            polynomial[j] = &polynomial[j] + &half * &polynomial[j + 1];
        }
    }
    // Take the function's Taylor polynomial from it, up to an order whose remainder is negligible.
    // `radius` gathers that remainder and the widths of the enclosures.
    let negligible = exact_lsb_weight(scheme.steps[0].sum_bits + NEGLIGIBLE_BITS);
    let (mut powers_of_y, mut power, mut radius) = (Vec::new(), Dyadic::one(), Dyadic::zero());
    for order in 0.. {
        let remainder = Dyadic::from_f64(binade.largest(order)) * &power;
        if order > scheme.degree() && (remainder <= negligible || order == MAX_ORDER) {
            radius = radius + remainder;
            break;
        }
        let function = binade.taylor(order, &middle, scheme.kernel_bits());
        let coefficient = polynomial.get(order).cloned().unwrap_or_default();
        powers_of_y.push((coefficient - &function.lo) * &power);
        radius = radius + function.width() * &power;
        power = power * &half;
    }
    let series = chebyshev_series(powers_of_y);
    radius = series[2..].iter().fold(radius, |sum, coefficient| sum + coefficient.abs());
    // The first two Chebyshev polynomials make a line. The terms' own widths add a convex function
    // of x to that, or take one from it, so the extremes are at the segment's ends.
    let spreads = terms.iter().map(|term| term - Interval::point(term.midpoint())).collect_vec();
    let first = Interval::point(&series[0] - &series[1]) + &spreads[0];
    let last = Interval::point(&series[0] + &series[1]) + horner(spreads.into_iter(), &span.into());
    first.hull(&last).widened(&radius)
}

/// Converts a polynomial's coefficients of the powers of y to those of the Chebyshev polynomials.
/// It applies Horner's rule, with `y T(k) = (T(k + 1) + T(|k - 1|)) / 2`.
fn chebyshev_series(powers: Vec<Dyadic>) -> Vec<Dyadic> {
    powers.into_iter().rev().fold(Vec::new(), |inner: Vec<Dyadic>, coefficient| {
        let mut series = vec![Dyadic::zero(); inner.len() + 1];
        series[0] = coefficient;
        for (k, half) in inner.iter().map(|term| term.scaled(-1)).enumerate() {
            for at in [k + 1, k.abs_diff(1)] {
                series[at] = &series[at] + &half;
            }
        }
        series
    })
}

/// What the hardware adds to `c0`, as a polynomial whose coefficients hold every truncation.
pub fn truncated_terms(scheme: &Scheme, coefficients: &[i128], last_offset: u128) -> Vec<Interval> {
    let term = |(j, &units): (usize, &i128)| {
        let [offset, product] = truncation(scheme, j, coefficients, last_offset);
        let rest = match j {
            0 => square_truncation(scheme, coefficients) + result_truncation(scheme.last_sum()),
            _ => scheme.term(j, units).into(),
        };
        offset + product + rest
    };
    coefficients.iter().enumerate().map(term).collect()
}
