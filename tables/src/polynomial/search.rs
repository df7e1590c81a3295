//! Searches for a polynomial table with fewer stored bits than the *plain* layout, which is the one
//! that the error model proposed. It varies the coefficients' widths, the segments' lengths and the
//! integer coefficients together.
//!
//! Widths are ranked by the *screen*, a quick unproved test in doubles. The best few are then
//! proved on the truncated datapath itself, and the winner's datapath is narrowed for as long as
//! the table does not grow. The *window* is the interval of allowed errors.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use super::fit::{EXHAUSTIVE_BITS, columns, finish};
use super::monotonic::Descent;
use super::prover::{Prover, SegmentFit};
use super::screen::screen;
use crate::analysis::exhaustive::MAX_TAIL_BITS;
use crate::exact::lsb_weight;
use crate::layout::{PolynomialLayout, Scheme, Segmentation, TableSegment};
use crate::spec::{FitWindow, Segments, TableRequest};
use crate::table::Table;

/// How many choices of widths are tried on the datapath.
const FINALISTS: usize = 4;

/// How many choices of coefficients are tried for each segment.
const TRIALS: usize = 6;

/// A table with more segments than this is not searched, as that would take minutes.
const MAX_SEGMENTS: usize = 4096;

/// With at most this many input bits, widths are ranked by the proof and not by the screen. So few
/// operands often miss the peaks of the error, which the screen assumes are reached.
const UNSCREENED_BITS: u32 = 14;

/// Each truncation starts at `2^-NOISE_BITS` of the window.
const NOISE_BITS: u32 = 7;

/// A segment may be up to `2^MAX_MERGED_BITS` times as long as one of the plain layout.
const MAX_MERGED_BITS: u32 = 3;

/// The screen widens the window by the share `SCREEN_TOLERANCE + SPARSE_TOLERANCE / sqrt(n)` for a
/// segment of n operands, because a few operands may all miss the error's peaks.
const SCREEN_TOLERANCE: f64 = 0.04;
const SPARSE_TOLERANCE: f64 = 4.0;

/// A narrower datapath is first tried on one in this many segments, those with the least margin.
const TIGHTEST_ONE_IN: usize = 8;

/// The bits by which each truncation is narrowed, in turn.
const NARROWINGS: [u32; 3] = [4, 2, 1];

/// The widths of this many coefficients are searched, as each multiplies the time by four. Later
/// coefficients keep their plain widths.
const SEARCHED_WIDTHS: usize = 3;

/// The state that all the steps of one search share.
struct SizeSearch<'a> {
    request: &'a TableRequest,
    window: FitWindow<'a>,
    /// The plain layout with the fewest segments.
    plain: &'a PolynomialLayout,
    /// The index bits that a segment may have.
    depths: RangeInclusive<u32>,
}

/// The smallest table found near the `plain` layout. It need not be smaller than that.
pub fn search(request: &TableRequest, plain: &PolynomialLayout) -> Option<Table> {
    // A direct table has no widths to trade, and doubles cannot screen a very precise one.
    let is_too_precise = plain.scheme.steps[0].sum_bits > MAX_TAIL_BITS;
    if plain.scheme.degree() == 0 || is_too_precise || plain.segmentation.len() > MAX_SEGMENTS {
        return None;
    }
    let depth = plain.segmentation.index_bits().0;
    let deepest = (depth + 1).min(request.max_index_bits()).min(request.input_bits - 1);
    let depths = depth.saturating_sub(MAX_MERGED_BITS)..=deepest;
    let search = SizeSearch { request, window: FitWindow::new(request), plain, depths };
    let finalists = search.ranked_widths().into_iter().take(FINALISTS).collect_vec();
    let proved = finalists.into_par_iter().filter_map(|widths| {
        let scheme = search.datapath(&widths);
        search.fit_domain(&scheme, |_| true).map(|fits| (scheme, fits))
    });
    let (scheme, fits) = proved.min_by_key(|(scheme, fits)| search.proved_bits(scheme, fits))?;
    search.narrowed(scheme, fits)
}

impl SizeSearch<'_> {
    fn prover<'a>(&'a self, scheme: &'a Scheme) -> Prover<'a> {
        Prover { scheme, window: &self.window, exhaustive_bits: EXHAUSTIVE_BITS }
    }

    /// Returns a datapath so wide that its truncations hardly count. `widths` has each
    /// coefficient's fraction bits.
    fn datapath(&self, widths: &[u32]) -> Scheme {
        let mut scheme = self.plain.scheme.clone();
        let accuracy = self.request.window.width().floor_log2().map_or(0, |log| -log);
        let fine_bits = ((accuracy + 1).max(0) as u32 + NOISE_BITS).min(MAX_TAIL_BITS);
        // The mean offset is 2^-offset_zeros in the longest segment. It scales down the errors of
        // an inner step, so each needs that many bits fewer than the one outside it.
        let offset_zeros = *self.depths.start() + 1;
        for (j, step) in scheme.steps.iter_mut().enumerate() {
            step.coefficient_bits = widths[j];
            step.sum_bits = widths[j];
        }
        scheme.steps[0].sum_bits = widths[0].max(scheme.output_bits);
        scheme.steps[0].offset_bits = fine_bits.min(scheme.input_bits);
        // One unit of an inner sum must weigh less than one step of the offset.
        let mut bits = fine_bits + if self.request.monotonic { 2 } else { 0 };
        let (degree, outer_bits) = (scheme.degree(), scheme.steps[0].offset_bits);
        for step in scheme.steps.iter_mut().take(degree).skip(1) {
            bits = bits.saturating_sub(offset_zeros);
            (step.sum_bits, step.offset_bits) = (step.sum_bits.max(bits), bits.min(outer_bits));
        }
        scheme
    }

    /// Returns the stored bits of a table with these segments and coefficients, with its segment
    /// map.
    fn bits(&self, scheme: &Scheme, entries: &[(TableSegment, Vec<i128>)]) -> u64 {
        let columns = columns(scheme, entries.iter().map(|entry| &entry.1), self.request.smallest);
        let map = Segmentation::of(entries.iter().map(|entry| entry.0)).bits();
        map + columns.iter().map(|column| column.layout.bits()).sum::<u64>()
    }

    /// Like [`Self::bits`], for segments that have been proved.
    fn proved_bits(&self, scheme: &Scheme, fits: &[SegmentFit]) -> u64 {
        let entries = fits.iter().map(|fit| (fit.segment, fit.coefficients.clone()));
        self.bits(scheme, &entries.collect_vec())
    }

    /// Returns the feasible widths that a local search visits, with the smallest estimated table
    /// first. It starts at the plain widths, and moves to the best neighbour until none is better.
    fn ranked_widths(&self) -> Vec<Vec<u32>> {
        let estimate = |widths: &[u32]| {
            let scheme = self.datapath(widths);
            if scheme.input_bits <= UNSCREENED_BITS {
                return Some(self.proved_bits(&scheme, &self.fit_domain(&scheme, |_| true)?));
            }
            let best = |segment, _: Option<&_>| {
                Some((segment, screen(&self.window, &scheme, segment, 0.0).into_iter().next()?))
            };
            Some(self.bits(&scheme, &self.cover(best)?))
        };
        // A neighbour has from two bits fewer to one bit more in each searched coefficient.
        let mut centre = self.plain.scheme.steps.iter().map(|s| s.coefficient_bits).collect_vec();
        let mut sizes = BTreeMap::new();
        loop {
            let neighbours = |(j, &bits): (usize, &u32)| match j < SEARCHED_WIDTHS {
                true => bits.saturating_sub(2)..=bits + 1,
                false => bits..=bits,
            };
            let all = centre.iter().enumerate().map(neighbours).multi_cartesian_product();
            let new = all.filter(|widths| !sizes.contains_key(widths)).collect_vec();
            sizes.par_extend(new.into_par_iter().map(|widths| (widths.clone(), estimate(&widths))));
            let feasible = sizes.iter().filter_map(|(widths, &size)| Some((size?, widths)));
            let ranked_widths = feasible.sorted().map(|(_, widths)| widths.clone()).collect_vec();
            match ranked_widths.first() {
                Some(best) if *best != centre => centre.clone_from(best),
                _ => return ranked_widths,
            }
        }
    }

    /// The coefficients that pass the screen and then the proof, for one segment.
    fn proved_fits(
        &self,
        prover: &Prover,
        segment: TableSegment,
    ) -> impl Iterator<Item = SegmentFit> {
        let tolerance = SCREEN_TOLERANCE
            + SPARSE_TOLERANCE * lsb_weight((prover.scheme.input_bits - segment.index_bits) / 2);
        let screened = screen(&self.window, prover.scheme, segment, tolerance).into_iter();
        screened
            .take(TRIALS)
            .filter_map(move |coefficients| prover.candidate(segment, coefficients))
    }

    /// Returns proved coefficients for the whole domain, in as few of the `allowed` segments as it
    /// can.
    fn fit_domain(
        &self,
        scheme: &Scheme,
        allowed: impl Fn(&TableSegment) -> bool,
    ) -> Option<Vec<SegmentFit>> {
        let (prover, monotonic) = (self.prover(scheme), self.request.monotonic);
        let descent = Descent::new(&self.window, scheme);
        // Each segment carries the lowest result that its predecessor may end on.
        let accept = |segment: TableSegment, next: Option<&(SegmentFit, i128)>| {
            allowed(&segment).then(|| self.proved_fits(&prover, segment))?.find_map(|candidate| {
                let floor = if monotonic {
                    descent.lowest_start(&candidate, next.map(|n| n.1))?
                } else {
                    0
                };
                Some((candidate, floor))
            })
        };
        Some(self.cover(accept)?.into_iter().map(|(candidate, _)| candidate).collect())
    }

    /// Covers the domain with the longest segments for which `accept` gives a value, and returns
    /// those values in order. It works backward, and passes `accept` the value of the following
    /// segment.
    fn cover<T>(&self, accept: impl Fn(TableSegment, Option<&T>) -> Option<T>) -> Option<Vec<T>> {
        // Each binade is walked from its last operand to its first. When a segment fails, it and
        // all the remaining ones are halved.
        let walk = |depths: RangeInclusive<u32>| {
            let mut accepted = Vec::new();
            for binade in self.request.kernel.binades().iter().rev() {
                let (mut index_bits, mut remaining) = (*depths.start(), 1 << depths.start());
                while remaining > 0 {
                    let position = ((binade.index as usize) << index_bits) + remaining - 1;
                    match accept(TableSegment { index_bits, position }, accepted.last()) {
                        Some(entry) => {
                            accepted.push(entry);
                            remaining -= 1;
                        }
                        None if index_bits == *depths.end() => return None,
                        None => (index_bits, remaining) = (index_bits + 1, 2 * remaining),
                    }
                }
            }
            accepted.reverse();
            Some(accepted)
        };
        match self.request.segments {
            Segments::Equal => self.depths.clone().find_map(|depth| walk(depth..=depth)),
            _ => walk(self.depths.clone()),
        }
    }

    /// Narrows each truncated value of the datapath, as long as the same segments still pass the
    /// proof and the table does not grow. Returns the finished table.
    fn narrowed(&self, mut scheme: Scheme, mut fits: Vec<SegmentFit>) -> Option<Table> {
        let segments: HashSet<TableSegment> = fits.iter().map(|c| c.segment).collect();
        let size = self.proved_bits(&scheme, &fits);
        // The segments with the fewest feasible `c0` are the first to fail.
        let tightest = fits.iter().sorted_by_key(|c| c.greatest - c.least).map(|c| c.segment);
        let tightest = tightest.take(segments.len() / TIGHTEST_ONE_IN).collect_vec();
        let survives = |scheme: &Scheme| {
            let prover = self.prover(scheme);
            tightest.par_iter().all(|&segment| self.proved_fits(&prover, segment).next().is_some())
        };
        // From the innermost step outward, its sum is cut and then its offset. The first sum stays.
        let truncations = iproduct!((0..scheme.degree()).rev(), [true, false]);
        for ((j, is_sum), by) in iproduct!(truncations.filter(|&cut| cut != (0, true)), NARROWINGS)
        {
            let mut narrower = scheme.clone();
            let step = &mut narrower.steps[j];
            let least = if is_sum { step.coefficient_bits } else { 0 };
            let bits = if is_sum { &mut step.sum_bits } else { &mut step.offset_bits };
            let Some(fewer) = bits.checked_sub(by).filter(|&bits| bits >= least) else { continue };
            *bits = fewer;
            if !survives(&narrower) {
                continue;
            }
            let refitted = self.fit_domain(&narrower, |segment| segments.contains(segment));
            if let Some(refitted) =
                refitted.filter(|fits| self.proved_bits(&narrower, fits) <= size)
            {
                (scheme, fits) = (narrower, refitted);
            }
        }
        finish(&self.prover(&scheme), fits).ok()
    }
}
