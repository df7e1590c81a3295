//! A quick, unproved look at the integer coefficients near a segment's minimax polynomial.

use itertools::Itertools;

use crate::analysis::exhaustive::Extremes;
use crate::exact::step;
use crate::kernel::Kernel;
use crate::layout::{Coefficients, Scheme, TableSegment};
use crate::spec::FitWindow;

/// The error is sampled at the ends of this many equal parts of the segment.
const INTERVALS: usize = 32;

/// How many units `c1` and `c2` may stray each way.
const REACH: [f64; 2] = [3.0, 8.0];

/// The coefficients that would keep the error of an exact datapath in the window if it were
/// wider by a share `tolerance`, those with the most margin first.
pub(super) fn screen(
    kernel: Kernel,
    window: &FitWindow,
    scheme: &Scheme,
    segment: TableSegment,
    tolerance: f64,
) -> Vec<Coefficients> {
    let (binade, start) = (segment.binade(kernel), segment.start());
    let span = step(segment.index_bits) - step(scheme.input_bits);
    let x = |i: usize| span * i as f64 / INTERVALS as f64;
    let f: [f64; INTERVALS + 1] = std::array::from_fn(|i| binade.estimate(0, start + x(i)));
    let [a, b, c, d] = [0, 1, 3, 4].map(|quarter| f[quarter * INTERVALS / 4]);

    // The signed weight of each coefficient's unit.
    let unit = |j: usize| match scheme.steps.get(j) {
        Some(s) => step(s.coefficient_bits) * if scheme.is_negative(j) { -1.0 } else { 1.0 },
        None => 0.0,
    };
    // Truncating the product and the result loses up to one ulp; a subtracted product gains first.
    let first = &scheme.steps[0];
    let gain = if first.subtracts { step(first.sum_bits) } else { 0.0 };
    let (lo, hi) = window.limits(a, d);
    let (lo, hi) = (lo + step(scheme.output_bits) - gain, hi - gain);
    let room = (hi - lo) * (1.0 + tolerance);

    // The integers near the minimax coefficient whose own error still fits the window.
    let near = |j: usize, ideal: f64, leverage: f64| {
        let reach = (room / leverage / unit(j).abs()).clamp(0.5, REACH[j - 1]);
        let ideal = ideal / unit(j);
        (ideal - reach).ceil().max(0.0) as i64..=(ideal + reach) as i64
    };
    let curvatures = match scheme.degree() {
        1 => 0..=0,
        _ => near(2, (a + d - b - c) / (0.375 * span * span), span * span / 4.0),
    };
    let mut found = Vec::new();
    for c2 in curvatures {
        let curvature = c2 as f64 * unit(2);
        for c1 in near(1, (d - a + c - b) / (1.5 * span) - curvature * span, span) {
            let mut rests = Extremes::NONE;
            for (i, value) in f.iter().enumerate() {
                rests.add(value - x(i) * (c1 as f64 * unit(1) + x(i) * curvature));
            }
            let (least, greatest) = (rests.hi + lo, rests.lo + hi);
            let c0 = ((least + greatest) / 2.0 / unit(0)).round();
            let margin = (c0 * unit(0) - least).min(greatest - c0 * unit(0));
            if margin >= -tolerance * (hi - lo) / 2.0 {
                found.push((margin, [c0 as i64, c1, c2]));
            }
        }
    }
    found.into_iter().sorted_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, found)| found).collect()
}
