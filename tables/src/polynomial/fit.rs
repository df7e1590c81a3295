//! Fills a polynomial layout with coefficients and proves its error. Each segment gets its minimax
//! polynomial, rounded to the layout's widths. The prover then chooses the constant `c0` and bounds
//! the error.

use std::iter::once_with;

use rayon::prelude::*;

use super::model::QUICK_EXHAUSTIVE_BITS;
use super::monotonic::Descent;
use super::prover::{Prover, SegmentFit};
use crate::analysis::minimax::Minimax;
use crate::layout::{PolynomialLayout, Scheme, Segmentation, TableDesign, TableSegment};
use crate::spec::{FitWindow, TableError, TableRequest};
use crate::table::{FilledColumn, Findings, Table};

/// Trying every operand is affordable up to this many input bits.
pub const EXHAUSTIVE_BITS: u32 = 24;

/// Returns the fitted table, or an error if some segment cannot meet the request at these widths.
pub fn fit(request: &TableRequest, layout: &PolynomialLayout) -> Result<Table, TableError> {
    let (kernel, scheme, window) = (request.kernel, &layout.scheme, &FitWindow::new(request));
    let prover = Prover { scheme, window, exhaustive_bits: QUICK_EXHAUSTIVE_BITS };
    let candidate = |segment: TableSegment| {
        if scheme.degree() == 0 {
            return prover.candidate(segment, vec![0]);
        }
        // Rounding can put a coefficient just outside its column's range. A neighbouring value that
        // fits keeps the column one bit narrower.
        let minimax = Minimax::new(kernel, scheme, segment);
        let confined = |nudge| {
            let mut coefficients = minimax.clone().rounded(scheme, nudge);
            let confine = |j: usize| {
                let (least, greatest) = layout.columns[j].capacity();
                coefficients[j].clamp(least, greatest)
            };
            let (c1, fits) =
                (confine(1), (2..=scheme.degree()).all(|j| confine(j) == coefficients[j]));
            coefficients[1] = c1;
            fits.then_some(coefficients)
        };
        let unconfined = once_with(|| minimax.clone().rounded(scheme, 0));
        // The highest coefficient is tried as rounded, and then one unit lower and higher. The last
        // resort is a choice that may widen a column.
        let mut choices = [0, -1, 1].into_iter().filter_map(confined).chain(unconfined);
        choices.find_map(|coefficients| prover.candidate(segment, coefficients))
    };
    let segments: Vec<TableSegment> = layout.segmentation.segments().collect();
    let fits: Option<_> = segments.into_par_iter().map(candidate).collect();
    finish(&prover, fits.ok_or_else(|| request.outside_window())?)
}

/// Fixes each `c0`, stores the coefficients and gathers the proofs.
pub fn finish(prover: &Prover, mut fits: Vec<SegmentFit>) -> Result<Table, TableError> {
    let (request, scheme) = (prover.window.request, prover.scheme);
    let descent = Descent::new(prover.window, scheme);
    if request.monotonic {
        descent.arrange(&mut fits).ok_or(TableError::NotMonotonic)?;
    }
    let exhaustive_bits = if request.monotonic { EXHAUSTIVE_BITS } else { QUICK_EXHAUSTIVE_BITS };
    let monotonic = descent.holds_between(&fits)
        && fits.par_iter().all(|fit| descent.holds_within(fit, exhaustive_bits));

    let segment_errors = fits.par_iter().map(|fit| prover.errors(fit)).collect();
    let contents = columns(scheme, fits.iter().map(|fit| &fit.coefficients), request.smallest);
    let design = TableDesign::Polynomial(PolynomialLayout {
        segmentation: Segmentation::of(fits.iter().map(|fit| fit.segment)),
        scheme: scheme.clone(),
        columns: contents.iter().map(|column| column.layout.clone()).collect(),
    });
    let findings = Findings { segment_errors, monotonic, uses_doubles: prover.is_exhaustive() };
    Table::new(request, design, contents, findings)
}

/// Stores each coefficient of all the segments in a column.
pub fn columns<'a>(
    scheme: &Scheme,
    entries: impl Iterator<Item = &'a Vec<i128>> + Clone,
    compress: bool,
) -> Vec<FilledColumn> {
    let values = |j: usize| entries.clone().map(|entry| entry[j]).collect::<Vec<_>>();
    (0..scheme.steps.len()).map(|j| FilledColumn::stored(&values(j), compress)).collect()
}
