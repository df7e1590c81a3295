//! Chooses a piecewise design: surveys every outline and degree, builds the likely cuts, and then
//! takes bits from the coefficients of the best for as long as that pays.

use super::cost::pipeline_cost;
use crate::arch::schedule::stage_period;
use crate::build::Circuit;
use crate::datapath::Allowance;
use crate::datapath::piecewise::{
    Cut, Design, Outline, Polynomials, Precision, Stretch, Survey, Symmetry, Table,
};
use crate::spec::{Family, Format, MODE_BITS, Options, Role, Rounding, Segments};
use crate::target::Device;
use crate::value::Results;
use itertools::{Itertools, iproduct};
use rayon::prelude::*;

/// In one table.
pub const MOST_SEGMENTS: usize = 1 << 17;
/// A cut is built only if it stores at most this many times the words of its degree's smallest,
const LIKELY_RATIO: usize = 4;
/// or no more than a block RAM's worth.
const FEW_WORDS: usize = 1024;
const UNEQUAL_CUTS: usize = 2;
/// In such a format, infinities and NaNs are too few to need stretches.
const MOST_PLAIN_FLOAT_BITS: u32 = 10;

#[derive(Clone, Copy)]
struct Shape<'p> {
    outline: &'p Outline,
    survey: &'p Survey,
    cut: Cut,
}

struct Planner<'p> {
    options: &'p Options,
    results: &'p Results,
    allowance: Allowance,
}

/// The cheapest design within `allowance`, unless each has more than [`MOST_SEGMENTS`].
pub fn plan_piecewise(
    options: &Options,
    results: &Results,
    allowance: Allowance,
) -> Option<Design> {
    let planner = Planner { options, results, allowance };
    let outlines = planner.outlines();
    let pairs =
        outlines.iter().flat_map(|(outline, kinds)| kinds.iter().map(move |&k| (outline, k)));

    let surveys: Vec<_> = pairs
        .collect_vec()
        .into_par_iter()
        .map(|(own, kind)| (own, Survey::new(&own.windows, kind)))
        .collect();

    let shapes = surveys.iter().flat_map(|(outline, survey)| {
        planner
            .cuts(survey)
            .into_iter()
            .map(move |cut| (Shape { outline, survey, cut }, words(survey, cut)))
    });
    let shapes =
        shapes.filter(|(own, _)| own.survey.entries(own.cut)[1] <= MOST_SEGMENTS).collect_vec();
    let fewest = shapes.iter().map(|(own, words)| (own.survey.kind.degree, *words));
    let fewest = fewest.into_grouping_map().min();
    let likely = shapes.into_par_iter().filter(|(own, words)| {
        *words <= FEW_WORDS.max(LIKELY_RATIO * fewest[&own.survey.kind.degree])
    });
    let ample = |shape: Shape<'_>| planner.trial(shape, shape.survey.ample_precision(shape.cut));
    // Only the costs are kept, as the designs together can be large.
    let costed: Vec<_> = likely.filter_map(|(shape, _)| Some((ample(shape)?.0, shape))).collect();
    let costed = costed.into_iter().sorted_by(|a, b| a.0.total_cmp(&b.0)).map(|own| own.1);
    let finalists =
        costed.unique_by(|own| (own.survey.kind.degree, own.cut.is_equal)).collect_vec();
    let trimmed = finalists.into_par_iter().filter_map(|own| Some(planner.trim(own, ample(own)?)));
    let best = trimmed.collect::<Vec<_>>().into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, design)| design)
}

/// Roughly what a cut stores. A piece's word is the shorter.
fn words(survey: &Survey, cut: Cut) -> usize {
    let [pieces, segments] = survey.entries(cut);
    segments + pieces / 2
}

impl Planner<'_> {
    /// Each with the polynomials that are worth trying on it.
    fn outlines(&self) -> Vec<(Outline, Vec<Polynomials>)> {
        let Self { options, results, .. } = *self;
        let (operand, result) = (results.operand, results.grid.format);
        let degrees = match options.table_family() {
            Some(Family::Table) => 0..=0,
            Some(Family::Linear) => 1..=1,
            Some(Family::Quadratic) => 2..=2,
            _ => 0..=2,
        };
        let float = if let Format::Float(float) = result { Some(float) } else { None };
        let kinds =
            iproduct!(degrees, [None, float]).filter(|&(degree, own)| degree > 0 || own.is_none());
        let kinds =
            kinds.unique().map(|(degree, float)| Polynomials { degree, float }).collect_vec();
        let constants = kinds.iter().copied().filter(|own| own.degree == 0).collect_vec();

        // A table of constants can hold correctly rounded results as they are.
        let tight = results.is_correct().then(|| results.tight_windows());
        let exact = tight.as_ref().unwrap_or(&results.windows);
        let tight = tight.iter().map(|own| (own, constants.clone()));
        let targets = [(&results.windows, kinds)].into_iter().chain(tight).collect_vec();

        // The fewest operands in a stretch, and whether those at the ends count however short.
        let rules = match operand {
            Format::Float(float) => {
                let binade = 1 << float.fraction_bits;
                let plain =
                    (operand.width() <= MOST_PLAIN_FLOAT_BITS).then_some((exact.len(), false));
                plain
                    .into_iter()
                    .chain([(2 * binade + 2, true), (binade.max(6) - 2, true)])
                    .collect()
            }
            Format::Fixed(_) => {
                let long = (exact.len() / 16).max(4);
                vec![(2 * exact.len(), false), (long, false), (long / 4 + 2, true)]
            }
        };
        let stretches =
            rules.into_iter().map(|(least, ends)| Stretch::find(results, exact, least, ends));
        let stretches = stretches.dedup().collect_vec();
        let each = iproduct!(&stretches, Symmetry::candidates(operand, result), &targets);
        each.filter_map(|(stretches, symmetry, (windows, kinds))| {
            Some((
                Outline::new(results, [windows, exact], stretches.clone(), symmetry)?,
                kinds.clone(),
            ))
        })
        .collect()
    }

    fn cuts(&self, survey: &Survey) -> Vec<Cut> {
        let unequal = survey.unequal_cuts().sorted_by_cached_key(|&cut| words(survey, cut));
        let cuts = [survey.equal_cut()].into_iter().chain(unequal.take(UNEQUAL_CUTS));
        let is_allowed = |cut: &Cut| match self.options.segments {
            Segments::Auto => true,
            pinned => cut.is_equal == (pinned == Segments::Equal),
        };
        cuts.filter(is_allowed).collect()
    }

    /// A design and its cost.
    fn trial(&self, shape: Shape<'_>, precision: Precision) -> Option<(f64, Design)> {
        let Self { options, results, allowance } = *self;
        let table = Table::new(&shape.outline.windows, shape.survey, shape.cut, precision)?;
        let design = Design::new(results, shape.outline, table);
        let circuit = Circuit::new(Device::for_options(options));
        let mode_bits = if options.rounding == Rounding::Dynamic { MODE_BITS } else { 0 };
        let a = circuit.input(Role::A.name(), results.operand.width());
        let mode = if mode_bits > 0 {
            circuit.input(Role::Rm.name(), mode_bits)
        } else {
            circuit.zeros(0)
        };
        let [y, flags] = design.build(a, mode);
        circuit.output(Role::Y.name(), flags.concat(y));
        let device = circuit.device.clone();
        let graph = allowance.fit(circuit.finish().pruned(), &device);
        Some((
            pipeline_cost(options, &graph, graph.memory_bits(), stage_period(options, 1.0)),
            design,
        ))
    }

    /// Takes one bit after another from either end of each coefficient.
    fn trim(&self, shape: Shape<'_>, mut best: (f64, Design)) -> (f64, Design) {
        let degree = shape.survey.kind.degree as usize;
        let mut shorten = |shorter: &dyn Fn(&Table) -> Option<Precision>| {
            while let Some(next) = shorter(&best.1.table).and_then(|own| self.trial(shape, own)) {
                if next.0 > best.0 {
                    break;
                }
                best = next;
            }
        };
        for power in (1..=degree).rev() {
            shorten(&|table| {
                let ([least, most], mut own) = (table.range(power), table.precision);
                own.limits[power - 1] = most.max(-least).checked_ilog2()? as i32 + own.lsb(power);
                Some(own)
            });
        }
        for power in (0..=degree).rev() {
            shorten(&|table| {
                // The later coefficients keep their last bits.
                let mut own = table.precision;
                own.fraction_bits[power] = own.fraction_bits[power].checked_sub(1)?;
                own.fraction_bits[..=degree]
                    .get_mut(power + 1)
                    .into_iter()
                    .for_each(|next| *next += 1);
                Some(own)
            });
        }
        best
    }
}
