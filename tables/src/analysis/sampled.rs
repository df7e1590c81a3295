//! Bounds the error of one segment's polynomial rigorously, in exact interval arithmetic.
//!
//! The error e is enclosed at evenly spaced samples. Between two that are `d` apart, it leaves its
//! chord by `-e''/2` times a number from 0 to `d^2/4`. Taylor's theorem about the middle of the
//! segment bounds `e''`, so that the function's terms and the polynomial's cancel before any
//! interval is wide.

use num_integer::binomial;

use super::truncation::{result_truncation, square_truncation, truncation};
use crate::exact::{Dyadic, Interval};
use crate::kernel::Binade;
use crate::layout::Scheme;

/// A segment is sampled `2^(degree + SAMPLE_BITS) + 1` times, and a line's as often as a
/// parabola's. That overstates a parabola's error by 5%, and a higher degree's by about 20%.
const SAMPLE_BITS: i32 = 2;

/// The significant bits kept of the highest derivative's enclosure.
const REMAINDER_BITS: u32 = 32;

/// Encloses the polynomial with these coefficients, the constant first, for every member of `x`.
pub fn horner(terms: impl DoubleEndedIterator<Item = Interval>, x: &Interval) -> Interval {
    terms.rev().reduce(|inner, term| term + inner * x).unwrap_or_else(Interval::zero)
}

/// Encloses `p(x) - f(t)` for every fraction t in `fractions`, where x is t's offset from the
/// first. Each coefficient of p is any member of its term, and may change with x.
pub fn deviation(binade: &Binade, fractions: &Interval, terms: &[Interval], bits: u32) -> Interval {
    let top_order = (terms.len() - 1).max(2);
    let (span, sample_bits) = (fractions.width(), top_order as i32 + SAMPLE_BITS);
    let spacing = span.scaled(-sample_bits);
    let sample = |i: i64| {
        let x = &spacing * Dyadic::from(i);
        let exact = binade.value(&(&fractions.lo + &x), bits);
        horner(terms.iter().cloned(), &x.into()) - exact
    };
    let chords = (1..=1 << sample_bits).map(sample).fold(sample(0), |all, next| all.hull(&next));

    // `taylor` gives the coefficients of -e''/2 about the segment's middle. The highest is enclosed
    // over the whole segment, so it is also the remainder term.
    let times = |term: &Interval, n, k| term * Interval::point((binomial(n, k) as i64).into());
    let taylor = |order: usize| {
        let polynomial = (order..terms.len()).map(|j| times(&terms[j], j, order));
        let function = match order == top_order {
            true => binade.taylor(order, fractions, bits).rounded_out(REMAINDER_BITS),
            false => binade.taylor(order, &fractions.midpoint().into(), bits),
        };
        times(&(function - horner(polynomial, &span.scaled(-1).into())), order, 2)
    };
    let curvature =
        horner((2..=top_order).map(taylor), &Interval::zero().widened(&span.scaled(-1)));
    chords + curvature * Interval::new(Dyadic::zero(), (&spacing * &spacing).scaled(-2))
}

/// What the hardware adds to `c0`, as a polynomial whose coefficients hold every truncation.
pub fn truncated_terms(scheme: &Scheme, coefficients: &[i64], last_offset: u128) -> Vec<Interval> {
    let term = |(j, &units): (usize, &i64)| {
        let [offset, product] = truncation(scheme, j, coefficients, last_offset);
        let rest = match j {
            0 => square_truncation(scheme, coefficients) + result_truncation(scheme.last_sum()),
            _ => scheme.term(j, units).into(),
        };
        offset + product + rest
    };
    coefficients.iter().enumerate().map(term).collect()
}
