//! Chooses a piecewise design, which computes a function of a short operand from a table with one
//! polynomial for each segment of operands.
//!
//! A *bypass range* is a run of operands whose results follow a simple rule and need no table. An
//! *outline* is what is left for the table once bypass ranges and a symmetry are chosen. For every
//! outline and degree, the planner finds how long the segments can be, and costs the likely
//! segmentations with generously wide coefficients. It then narrows the coefficients of the best
//! ones for as long as the cost does not rise.

use super::cost::graph_cost;
use super::search::{Costed, Ranking};
use crate::build::Circuit;
use crate::datapath::ResourceBudget;
use crate::datapath::piecewise::{
    BypassPolicy, BypassSearch, CoefficientBits, LongestSegments, Outline, PieceSegmentation,
    PiecewiseDesign, PiecewiseTable, Polynomials, Symmetry,
};
use crate::datapath::shell::rounding_mode;
use crate::spec::{Format, Options, Role, Rounding, Segments};
use crate::target::Device;
use crate::value::Results;
use itertools::{Itertools, iproduct};
use rayon::prelude::*;

/// The most segments in one table.
pub const MOST_SEGMENTS: usize = 1 << 17;
/// A segmentation is costed only if it stores at most this many times the words of the smallest one
/// of its degree, or at most [`FEW_WORDS`].
const LIKELY_RATIO: usize = 4;
/// About as many words as a block RAM holds.
const FEW_WORDS: usize = 1024;
/// How many segmentations into unequal segments are tried for each outline and degree.
const UNEQUAL_SEGMENTATIONS: usize = 2;
/// In a float this short, infinities and NaNs are too few to need bypass ranges.
const MOST_BITS_WITHOUT_BYPASS: u32 = 10;

type CostedDesign = Costed<PiecewiseDesign>;

struct PiecewisePlanner<'p> {
    options: &'p Options,
    results: &'p Results,
    budget: ResourceBudget,
}

/// Returns the cheapest design within `budget` for any of these sets of allowed results, with that
/// set. Returns `None` if every design needs more than [`MOST_SEGMENTS`] segments.
pub fn plan_piecewise(
    options: &Options,
    alternatives: Vec<Results>,
    budget: ResourceBudget,
) -> Option<(Results, PiecewiseDesign)> {
    let planned = |results: Results| {
        let (cost, design) = cheapest_design(options, &results, budget)?;
        Some((cost, (results, design)))
    };
    Ranking::new(alternatives, planned).cheapest()
}

/// Returns the cheapest design within `budget` that gives only the allowed `results`, and its cost.
fn cheapest_design(
    options: &Options,
    results: &Results,
    budget: ResourceBudget,
) -> Option<CostedDesign> {
    let planner = PiecewisePlanner { options, results, budget };
    let outlines = planner.outlines();
    let lengths = outlines.par_iter().flat_map(|(outline, kinds)| {
        kinds.par_iter().map(move |&kind| LongestSegments::new(outline, kind))
    });
    let lengths: Vec<_> = lengths.collect();

    // Keep the segmentations that store few words for their degree.
    let all = lengths.iter().flat_map(|longest| planner.segmentations(longest));
    let all = all.map(|segmentation| (segmentation, segmentation.words())).collect_vec();
    let fewest_words = all.iter().map(|(segmentation, words)| (segmentation.degree(), *words));
    let fewest_words = fewest_words.into_grouping_map().min();
    let likely = all.into_iter().filter(|(segmentation, words)| {
        *words <= FEW_WORDS.max(LIKELY_RATIO * fewest_words[&segmentation.degree()])
    });

    // Rank them with wide coefficients. Only the costs are kept, as the designs can be large.
    let wide_trial = |segmentation: PieceSegmentation| {
        planner.trial(segmentation, segmentation.ample_precision())
    };
    let ranked =
        Ranking::new(likely, |(segmentation, _)| Some((wide_trial(segmentation)?.0, segmentation)));
    // The finalists are the best of each degree, with equal and with unequal segments.
    let finalists =
        ranked.designs().unique_by(|segmentation| (segmentation.degree(), segmentation.is_equal));
    Ranking::new(finalists, |segmentation| {
        let trimmed = planner.trim(segmentation, wide_trial(segmentation)?);
        Some((trimmed.0, trimmed))
    })
    .cheapest()
}

/// Returns the policies to try for bypass ranges, from one that admits few to one that admits many.
fn bypass_policies(operand: Format) -> Vec<BypassPolicy> {
    let without_ends = |shortest| BypassPolicy { shortest, takes_ends: false };
    let with_ends = |shortest| BypassPolicy { shortest, takes_ends: true };
    let operands = 1 << operand.width();
    match operand {
        // A range must be just over two binades long, or just under one.
        Format::Float(float) => {
            let binade = 1 << float.fraction_bits;
            let none =
                (operand.width() <= MOST_BITS_WITHOUT_BYPASS).then(|| without_ends(operands));
            none.into_iter().chain([2 * binade + 2, binade.max(6) - 2].map(with_ends)).collect()
        }
        // No range is long enough for the first. The others ask for about 1/16 or 1/64 of all.
        Format::Fixed(_) => {
            let long_run = (operands / 16).max(4);
            vec![without_ends(2 * operands), without_ends(long_run), with_ends(long_run / 4 + 2)]
        }
    }
}

impl PiecewisePlanner<'_> {
    /// Returns an outline for each choice of bypass ranges and symmetry, with the kinds of
    /// polynomial that are worth trying on it. A *window* is the range of results allowed for one
    /// operand.
    fn outlines(&self) -> Vec<(Outline, Vec<Polynomials>)> {
        let Self { options, results, .. } = *self;
        let [operand, result] = results.formats();
        let pinned = options.table_family().map(|family| family.degree() as u32);
        let degrees = pinned.unwrap_or(0)..=pinned.unwrap_or(2);
        let float = match result {
            Format::Float(float) if !float.is_scale() => Some(float),
            _ => None,
        };
        // A float's polynomial may give the encoding or, unless it is a constant, the significand.
        let kinds = iproduct!(degrees, [None, float].into_iter().dedup())
            .filter(|&(degree, float)| degree > 0 || float.is_none());
        let kinds = kinds.map(|(degree, float)| Polynomials { degree, float }).collect_vec();
        let constants = kinds.iter().copied().filter(|kind| kind.degree == 0).collect_vec();

        // A table of constants can store correctly rounded results directly, so it is also tried on
        // the tight windows, which allow only those results.
        let tight = results.is_correct().then(|| results.tight_windows());
        let search = BypassSearch { results, windows: tight.as_ref().unwrap_or(&results.windows) };
        let tight = tight.iter().map(|windows| (windows, constants.clone()));
        let targets = [(&results.windows, kinds)].into_iter().chain(tight).collect_vec();

        let ranges = bypass_policies(operand).into_iter().map(|policy| search.ranges(policy));
        let ranges = ranges.dedup().collect_vec();
        let each = iproduct!(&ranges, Symmetry::candidates(operand, result), &targets);
        each.filter_map(|(ranges, symmetry, (windows, kinds))| {
            Some((
                Outline::new(&search, windows.to_vec(), ranges.clone(), symmetry)?,
                kinds.clone(),
            ))
        })
        .collect()
    }

    /// Returns the equal segmentation and the smallest unequal ones, as far as `--segments` and
    /// [`MOST_SEGMENTS`] allow them.
    fn segmentations<'l>(&self, longest: &'l LongestSegments) -> Vec<PieceSegmentation<'l>> {
        let unequal = longest.unequal().sorted_by_cached_key(|segmentation| segmentation.words());
        let all = [longest.equal()].into_iter().chain(unequal.take(UNEQUAL_SEGMENTATIONS));
        let is_allowed = |segmentation: &PieceSegmentation<'_>| match self.options.segments {
            Segments::Auto => true,
            pinned => segmentation.is_equal == (pinned == Segments::Equal),
        };
        all.filter(is_allowed).filter(|allowed| allowed.segments() <= MOST_SEGMENTS).collect()
    }

    /// Fits and builds one design, and returns it with its cost.
    fn trial(
        &self,
        segmentation: PieceSegmentation,
        bits: CoefficientBits,
    ) -> Option<CostedDesign> {
        let Self { options, results, budget } = *self;
        let table = PiecewiseTable::new(segmentation, bits)?;
        let design = PiecewiseDesign::new(results, segmentation.longest.outline, table);
        let circuit = Circuit::new(Device::for_options(options));
        let a = circuit.input(Role::A.name(), results.operand.width());
        let mode =
            rounding_mode(&circuit, options).filter(|_| options.rounding == Rounding::Dynamic);
        let mode = mode.unwrap_or(circuit.zeros(0));
        let [y, flags] = design.build(a, mode);
        circuit.output(Role::Y.name(), flags.concat(y));
        let device = circuit.device.clone();
        let graph = budget.fit(circuit.finish().pruned(), &device);
        Some((graph_cost(options, &graph), design))
    }

    /// Narrows the coefficients of `best` one bit at a time, first at the top and then at the
    /// bottom. Each coefficient is narrowed until the fit fails or the cost rises.
    fn trim(&self, segmentation: PieceSegmentation, mut best: CostedDesign) -> CostedDesign {
        let degree = segmentation.degree() as usize;
        let mut shorten = |shorter: &dyn Fn(&PiecewiseTable) -> Option<CoefficientBits>| {
            while let Some(next) =
                shorter(&best.1.table).and_then(|bits| self.trial(segmentation, bits))
            {
                if next.0 > best.0 {
                    break;
                }
                best = next;
            }
        };
        for power in (1..=degree).rev() {
            shorten(&|table| {
                let ([least, most], mut bits) = (table.range(power), table.precision);
                bits.limits[power - 1] = most.max(-least).checked_ilog2()? as i32 + bits.lsb(power);
                Some(bits)
            });
        }
        for power in (0..=degree).rev() {
            shorten(&|table| {
                // Each count is relative to the previous coefficient's. So the next count goes up
                // by one, which leaves the later coefficients' last bits where they were.
                let mut bits = table.precision;
                bits.fraction_bits[power] = bits.fraction_bits[power].checked_sub(1)?;
                if power < degree {
                    bits.fraction_bits[power + 1] += 1;
                }
                Some(bits)
            });
        }
        best
    }
}
