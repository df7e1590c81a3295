//! The carry-save thresholds, checked again in floating point and by another route: a step is taken, and
//! the digits must still be within reach of the exact result.

use itertools::iproduct;
use quorad_tables::{CarrySaveSelection, SelectionColumn};

/// The furthest that one step can leave the digits from the result, in units of the new last place.
fn worst_error(column: &SelectionColumn, estimate_bits: u32) -> f64 {
    let [low, high] = [&column.operands.lo, &column.operands.hi].map(|end| end.to_f64());
    let last_place = 0.5f64.powi(estimate_bits as i32);
    // Each case has the shifted residual, and how many of the next digit's weight the result is away.
    let mut cases = Vec::new();
    for (part, step) in iproduct!(0..=64, -800..=800) {
        let (x, e) = (low + (high - low) * f64::from(part) / 64.0, f64::from(step) / 300.0);
        let Some(first_root) = &column.first_root else {
            cases.push((e * x, e));
            continue;
        };
        let residual = |q: f64, u: f64| ((x - q * q) / (2.0 * u), (x.sqrt() - q) / u);
        cases.extend([64.0, 256.0, 65536.0].map(|u| residual(x.sqrt() - e / u, 1.0 / u)));
        cases.push(residual(first_root.to_f64(), 1.0 / 16.0));
    }
    // The estimate is any multiple of its last place that is too low by less than two of them.
    let errors = iproduct!(cases, [0.0, 1.0]).map(|((y, e), lost)| {
        let estimate = (y / last_place).floor() - lost;
        let reached = column.thresholds.iter().filter(|&&threshold| estimate >= threshold.into());
        (e - (reached.count() as f64 - 2.0)).abs()
    });
    errors.fold(0.0, f64::max)
}

#[test]
fn every_digit_keeps_the_result_in_reach() {
    let CarrySaveSelection { estimate_bits, quotients, roots } = CarrySaveSelection::derive();
    assert_eq!((estimate_bits, quotients.len(), roots.len()), (3, 8, 24));
    for column in quotients.iter().chain(&roots) {
        assert!(worst_error(column, estimate_bits) <= 2.0 / 3.0 + 1e-6, "{column:?}");
    }
}

#[test]
fn a_quotient_s_threshold_is_proved_only_if_it_works() {
    let CarrySaveSelection { estimate_bits, quotients, .. } = CarrySaveSelection::derive();
    for (column, at, change) in iproduct!(&quotients, 0..4, [-2, -1, 1, 2]) {
        let mut moved = column.clone();
        moved.thresholds[at] += change;
        let is_proved =
            column.separates(SelectionColumn::DIGITS[at], moved.thresholds[at], estimate_bits);
        assert_eq!(is_proved, worst_error(&moved, estimate_bits) <= 2.0 / 3.0 + 1e-6, "{moved:?}");
    }
}
