//! Fills a layout with coefficients and proves its error.

use std::iter::once_with;

use rayon::prelude::*;

use super::minimax::Nodes;
use super::monotonic::Descent;
use super::prover::{Candidate, Prover};
use super::{Coefficients, Horner, Polynomial, Segment, Segmentation};
use crate::table::Fitted;
use crate::window::{Errors, Target};
use crate::{Column, Design, Request, TableError};

/// Trying every operand is quicker than the analysis up to this many input bits.
const QUICK_EXHAUSTIVE_BITS: u32 = 16;

/// And it is affordable, when needed, up to this many.
pub(super) const EXHAUSTIVE_BITS: u32 = 24;

pub(crate) fn fit(request: &Request, layout: &Polynomial) -> Result<Fitted, TableError> {
    let (function, horner, target) = (request.function, &layout.horner, &Target::new(request));
    let prover = Prover { function, horner, target, exhaustive_bits: QUICK_EXHAUSTIVE_BITS };
    let candidate = |segment: Segment| {
        if horner.degree() == 0 {
            return prover.candidate(segment, [0; 3]);
        }
        // Rounding can carry a coefficient just past its column, where a neighbour saves a bit.
        let nodes = Nodes::new(function, segment, horner.input_bits);
        let confined = |nudge| {
            let mut coefficients = nodes.rounded(horner, nudge);
            let (least, greatest) = layout.columns[1].capacity();
            coefficients[1] = coefficients[1].clamp(least, greatest);
            let (least, greatest) = layout.columns.get(2).map_or((0, 0), Column::capacity);
            (least..=greatest).contains(&coefficients[2]).then_some(coefficients)
        };
        let unconfined = once_with(|| nodes.rounded(horner, 0));
        let mut choices = [0, -1, 1].into_iter().filter_map(confined).chain(unconfined);
        choices.find_map(|coefficients| prover.candidate(segment, coefficients))
    };
    let segments: Vec<Segment> = layout.segmentation.segments().collect();
    let candidates = segments.into_par_iter().map(candidate).collect::<Option<_>>();
    let candidates = candidates.ok_or_else(|| request.missed())?;
    finish(request, &prover, candidates)
}

/// Settles each `c0`, stores the coefficients and gathers the proofs.
pub(super) fn finish(
    request: &Request,
    prover: &Prover,

    mut candidates: Vec<Candidate>,
) -> Result<Fitted, TableError> {
    let horner = prover.horner;
    let descent = Descent::new(request.function, prover.target, horner);
    if request.monotonic {
        descent.arrange(&mut candidates).ok_or(TableError::NotMonotonic)?;
    }
    let effort = if request.monotonic { EXHAUSTIVE_BITS } else { QUICK_EXHAUSTIVE_BITS };
    let monotonic = descent.holds_between(&candidates)
        && candidates.par_iter().all(|candidate| descent.holds_within(candidate, effort));

    let each: Vec<Errors> = candidates.par_iter().map(|c| prover.errors(c)).collect();
    let polynomial = Polynomial {
        segmentation: Segmentation::of(candidates.iter().map(|c| c.segment)),
        horner: horner.clone(),
        columns: columns(horner, candidates.iter().map(|c| &c.coefficients), request.smallest),
        errors: each.iter().map(|errors| errors.absolute.rounded_out(24)).collect(),
    };
    Fitted::new(request, Design::Polynomial(polynomial), each, monotonic, prover.is_exhaustive())
}

pub(super) fn columns<'a>(
    horner: &Horner,
    entries: impl Iterator<Item = &'a Coefficients> + Clone,
    compress: bool,
) -> Vec<Column> {
    let values = |j: usize| entries.clone().map(|entry| entry[j] as u64).collect::<Vec<_>>();
    (0..horner.steps.len()).map(|j| Column::stored(&values(j), compress)).collect()
}
