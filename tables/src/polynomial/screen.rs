//! Lists integer coefficients that are likely to keep one segment's error in its *window*, the
//! allowed interval. It works in doubles and proves nothing, so it is quick enough for a search.
//!
//! Coefficients are chosen from the highest down, each among the integers near its minimax value.
//! `c0` then centres the error, which is sampled at evenly spaced points.

use itertools::Itertools;

use crate::analysis::exhaustive::Extremes;
use crate::analysis::minimax::chebyshev_nodes;
use crate::exact::{lsb_weight, pow2};
use crate::layout::{Scheme, TableSegment};
use crate::spec::FitWindow;

/// The error is sampled at the ends of this many equal parts of the segment.
const INTERVALS: usize = 32;

/// How many units `c1` and `c2` may stray each way. A later coefficient is rounded to nearest.
const REACH: [f64; 2] = [3.0, 8.0];

/// Returns the lists of coefficients whose error fits the window, once that is widened by the share
/// `tolerance`. Inner truncations are ignored. The lists with the most margin come first.
pub fn screen(
    window: &FitWindow,
    scheme: &Scheme,
    segment: TableSegment,
    tolerance: f64,
) -> Vec<Vec<i128>> {
    let (binade, start) = (segment.binade(window.request.kernel), segment.start());
    let span = lsb_weight(segment.index_bits) - lsb_weight(scheme.input_bits);
    // A point is an offset x and the function's value there.
    let point = |share: f64| (span * share, binade.estimate(0, start + span * share));
    let samples: [_; INTERVALS + 1] = std::array::from_fn(|i| point(i as f64 / INTERVALS as f64));
    let last_node = scheme.degree().max(2) + 1;
    let nodes = chebyshev_nodes(last_node).map(point).collect_vec();

    // `units` has the signed weight of each coefficient's last bit. `residual` gives f(x) minus the
    // polynomial, in which the coefficients that are not yet chosen are zero.
    let sign = |j| if scheme.is_negative(j) { -1.0 } else { 1.0 };
    let units = scheme.steps.iter().zip(0..).map(|(s, j)| sign(j) * lsb_weight(s.coefficient_bits));
    let units = units.collect_vec();
    let residual = |coefficients: &[i128], (x, value): (f64, f64)| {
        let terms = coefficients.iter().zip(&units).rev();
        value - terms.fold(0.0, |inner, (&c, unit)| c as i64 as f64 * unit + x * inner)
    };
    // Truncating the product and the result loses up to one ulp; a subtracted product gains first.
    let first = &scheme.steps[0];
    let gain = if first.subtracts { lsb_weight(first.sum_bits) } else { 0.0 };
    let (lo, hi) = window.limits(samples[0].1, samples[INTERVALS].1);
    let (lo, hi) = (lo + lsb_weight(scheme.output_bits) - gain, hi - gain);
    let room = (hi - lo) * (1.0 + tolerance);

    // Each choice of the higher coefficients leaves a Chebyshev term of degree j to cancel. The
    // integers near the one that does so are kept, if their own error still fits the window.
    let choose_coefficient = |choices: Vec<Vec<i128>>, j: usize| {
        // A change of 1 in coefficient j spreads the error by this, after the lower ones are
        // refitted.
        let leverage = span.powi(j as i32) / pow2(2 * j as i32 - 2);
        let reach =
            (room / leverage / units[j].abs()).clamp(0.5, *REACH.get(j - 1).unwrap_or(&0.5));
        // These weights of a discrete Chebyshev transform give coefficient j from the values at the
        // nodes.
        let weights = nodes.iter().enumerate().map(|(i, (x, _))| {
            let share = if i % last_node == 0 { 2.0 } else { 4.0 } / last_node as f64;
            share * chebyshev(j, 2.0 * x / span - 1.0) / leverage / units[j]
        });
        let weights = weights.collect_vec();
        let with_next_coefficient = |higher: Vec<i128>| {
            let residuals = nodes.iter().map(|&node| residual(&higher, node) - nodes[0].1);
            let ideal: f64 =
                residuals.zip(&weights).map(|(residual, weight)| residual * weight).sum();
            let least = if scheme.steps[j].is_signed { f64::MIN } else { 0.0 };
            let integers = (ideal - reach).ceil().max(least) as i64..=(ideal + reach) as i64;
            integers.map(move |c| [&higher[..j], &[c.into()], &higher[j + 1..]].concat())
        };
        choices.into_iter().flat_map(with_next_coefficient).collect()
    };
    let choices = (1..units.len()).rev().fold(vec![vec![0; units.len()]], choose_coefficient);
    // Chooses `c0`, and returns the margin that is left to the nearer end of the window.
    let centred = |mut coefficients: Vec<i128>| {
        let mut residuals = Extremes::NONE;
        samples.iter().for_each(|&sample| residuals.add(residual(&coefficients, sample)));
        let (least, greatest) = (residuals.hi + lo, residuals.lo + hi);
        let c0 = ((least + greatest) / 2.0 / units[0]).round();
        let margin = (c0 * units[0] - least).min(greatest - c0 * units[0]);
        coefficients[0] = (c0 as i64).into();
        (margin >= -tolerance * (hi - lo) / 2.0).then_some((margin, coefficients))
    };
    let ranked = choices.into_iter().filter_map(centred).sorted_by(|a, b| b.0.total_cmp(&a.0));
    ranked.map(|(_, coefficients)| coefficients).collect()
}

/// The Chebyshev polynomial of a degree above 0, at `y` in [-1, 1].
fn chebyshev(degree: usize, y: f64) -> f64 {
    (1..degree).fold((1.0, y), |(before, last), _| (last, 2.0 * y * last - before)).1
}
