//! Encloses a formula's value in ever tighter intervals, so that a caller can stop at the first
//! that decides the result. The first attempt uses doubles. The later ones use exact symbolic
//! arithmetic, with wide floats for whatever is irrational.

use super::ends::IntervalEnd;
use super::interval::Enclosed::{self, Special, Within};
use super::symbolic::Symbolic;
use crate::spec::Tree;
use itertools::iproduct;

/// The precision in bits of each attempt after the one in doubles. The last is enough for a formula
/// whose terms of size 1 cancel down to x^4 at the least binary32 number, which loses 4 · 149 bits.
pub const PRECISIONS: [usize; 2] = [128, 768];

/// Returns enclosures of a formula's value at `x`, from the quickest to the tightest. `forms` are
/// equal ways to write it, with the most stable last. Each enclosure is computed on demand. An attempt
/// is skipped if it cannot decide a step, as when a divisor may be zero.
pub fn enclosures(forms: &[Tree], x: f64) -> impl Iterator<Item = Enclosed<f64>> {
    let quick =
        forms.iter().filter_map(move |form| Enclosed::evaluate(form, &[Enclosed::exactly(x)]));
    let attempts = [symbolically::<{ PRECISIONS[0] }>, symbolically::<{ PRECISIONS[1] }>];
    let slow = iproduct!(attempts, forms.iter().rev());
    quick.chain(slow.filter_map(move |(attempt, form)| attempt(form, &[x])))
}

/// Evaluates the formula exactly, encloses that value with `BITS` bits, and rounds outward.
pub fn symbolically<const BITS: usize>(tree: &Tree, x: &[f64]) -> Option<Enclosed<f64>> {
    let mut symbolic = Symbolic::<BITS>::new();
    let exact = symbolic.evaluate(tree, x)?;
    Some(match symbolic.enclosure(&exact) {
        Special(special) => Special(special),
        Within([low, high]) => Within([low.doubles()[0], high.doubles()[1]]),
    })
}
