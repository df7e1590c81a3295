//! Chooses the operands on which every unit of an exploration is run. They serve to verify the
//! unit, and to draw how its error changes across a range of one operand, which is cut into bins.
//! For a row unit, the operands of all bins are shuffled into rows.

use crate::function::facts;
use crate::number::{ExactReal, Grid};
use crate::operands::{Every, Random, RowSamples, Samples, moved};
use crate::packet::{packet, rows};
use crate::reference::{Expected, Reference};
use crate::verify::{Plan, Tally, verify_cases};
use crate::{BatchEngine, Case, Engine, Error};
use itertools::{Itertools, izip};
use quorad_hdl::{Mode, Options, Span, Unit};

/// How many inputs verify each unit. That must stay quick beside building it.
const SAMPLES: u64 = 1 << 16;
/// A plot has this many bins, and each bin's extremes are taken over `CASES_PER_BIN` cases.
const BINS: usize = 64;
const CASES_PER_BIN: usize = 384;
/// A formula or a row is so much slower to evaluate that it gets this many times fewer of both.
const FORMULA_THINNING: usize = 8;
/// A row unit's errors are plotted on rows of about this many elements.
const PLOTTED_ROW: usize = 32;

/// The range 2^log2_low..2^log2_high over which errors are plotted, for the first operation,
/// format and result. Its bins have equal widths on a logarithmic scale.
#[derive(Clone, Debug)]
pub struct Profile {
    /// The port that sweeps the range. That is the divisor, or else the first operand.
    pub operand: String,
    pub log2_low: i32,
    pub log2_high: i32,
}

/// The operands that all units of an exploration share.
pub struct Probe {
    pub profile: Profile,
    /// The cases of the profile, and the bin of each.
    plotted: Vec<Case>,
    bins: Vec<usize>,
    /// The inputs on which each unit is verified. That is all of them if there are few, and
    /// otherwise the usual samples and the cases of the bins.
    checked: Vec<Case>,
}

impl Probe {
    pub fn new(options: &Options) -> Self {
        let (_, op) = options.kinds().next().expect("a unit does something on each format");
        let mode = options.modes()[0];
        let first = Case::new(op, 0, mode, &[]);
        let reference = Reference::new(options);
        let profile = Profile::new(first, options, &reference);
        let binned = profile.cases(first, options, &reference).into_iter().enumerate();
        let binned = binned.flat_map(|(bin, cases)| cases.into_iter().map(move |case| (bin, case)));
        let (bins, plotted): (_, Vec<_>) = match options.row_op() {
            Some(_) => in_rows(binned.collect(), options),
            None => binned.unzip(),
        };
        let (mut checked, count) = (Vec::new(), SAMPLES / thinning(options, &reference) as u64);
        match Every::new(options).filter(|every| every.count() <= SAMPLES) {
            Some(every) => every.extend(0..every.count(), &mut checked),
            None if options.row_op().is_some() => {
                checked = [RowSamples::new(options, 1).take(count), plotted.clone()].concat();
            }
            None => checked = [Samples::new(options, 1).take(count), plotted.clone()].concat(),
        }
        Self { profile, plotted, bins, checked }
    }

    /// Compares the unit with exact arithmetic. A wrong result is an error.
    pub fn check(&self, unit: &Unit) -> Result<Tally, Error> {
        let count = self.checked.len() as u64;
        let plan = Plan { threads: 1, ..Plan::samples(count) };
        // For a row unit, each edge of a block moves up to the start of the next packet, so that no
        // packet is cut.
        let edge = |index: u64| {
            let is_start = |&at: &usize| at == 0 || self.checked[at - 1].is_last;
            let (index, end) = (index as usize, self.checked.len());
            if unit.rows.is_some() { (index..end).find(is_start).unwrap_or(end) } else { index }
        };
        let tally = verify_cases(unit, &plan, 0..count, |part, cases| {
            cases.extend(&self.checked[edge(part.start)..edge(part.end)]);
        })?;
        let failure = tally.examples().next().map(|failure| failure.describe(&unit.options));
        failure.map_or(Ok(tally), |failure| Err(Error::Protocol(failure)))
    }

    /// The lowest and highest signed error in each bin that has a result in range.
    pub fn errors(&self, unit: &Unit) -> Result<Vec<Option<[f32; 2]>>, Error> {
        let (reference, mut outcomes) = (Reference::new(&unit.options), Vec::new());
        BatchEngine::new(unit).run(&self.plotted, &mut outcomes)?;
        let expected: Box<dyn Iterator<Item = Expected<'_>>> = match unit.rows {
            Some(_) => Box::new(
                rows(&self.plotted, &unit.options).flat_map(|row| reference.expect_row(row)),
            ),
            None => Box::new(self.plotted.iter().map(|case| reference.expect(case))),
        };
        let mut extremes = vec![None; BINS];
        for (&bin, expected, outcome) in izip!(&self.bins, expected, outcomes) {
            let y = outcome.results[0];
            // LayerNorm's results near zero have only an absolute error.
            let is_relative = unit.rows.is_none() || expected.absolute_error(y).is_none();
            let Some(seen) = expected.measure(y).filter(|_| is_relative) else { continue };
            // `error_ulp` has no sign, so this compares ranks, which number a format's magnitudes
            // in increasing order.
            let is_above = seen.rank > expected.grid.locate(seen.exact).floor;
            let error = if is_above { seen.error_ulp } else { -seen.error_ulp } as f32;
            let [low, high] = extremes[bin].get_or_insert([error; 2]);
            (*low, *high) = (error.min(*low), error.max(*high));
        }
        Ok(extremes)
    }
}

impl Profile {
    /// Chooses the range. A float's errors repeat, so it gets only the few binades that show them
    /// all. Fixed point gets every binade whose results do not all saturate.
    fn new(first: Case, options: &Options, reference: &Reference) -> Self {
        let grid = &reference.grids(&first).operands[first.x_position()];
        let (mut log2_low, mut log2_high) = match grid.is_float() {
            true => facts(first.op).binades,
            false => (grid.min_scale, grid.min_scale + grid.largest(false).ilog2() as i32 + 1),
        };
        // The range is moved, and shortened if need be, to lie within `--range`.
        if let Some((low, high)) = first.spans(options)[first.x_position()].and_then(binades) {
            let binades = (log2_high - log2_low).min(high - low);
            log2_low = log2_low.clamp(low, high - binades);
            log2_high = log2_low + binades;
        }
        let operand = options.operand_name(first.x_position()).to_owned();
        let whole = Self { operand, log2_low, log2_high };
        // The range is then trimmed to the binades in which some result has an error to measure.
        let is_measurable = |case: &Case| {
            let expected = reference.expect(case);
            expected
                .ranges()
                .first()
                .is_some_and(|range| expected.measure(*range.start()).is_some())
        };
        let bins = whole.cases(first, options, reference);
        let useful = bins.iter().positions(|cases| cases.iter().any(is_measurable));
        let (from, to) = useful.minmax().into_option().unwrap_or((0, BINS - 1));
        Self {
            log2_low: whole.edge(from).floor() as i32,
            log2_high: whole.edge(to + 1).ceil() as i32,
            ..whole
        }
    }

    /// The logarithm of the operand at which a bin starts.
    pub fn edge(&self, bin: usize) -> f64 {
        let span = f64::from(self.log2_high - self.log2_low);
        f64::from(self.log2_low) + span * bin as f64 / BINS as f64
    }

    /// The cases of each bin. The swept operand lies in the bin, and any other anywhere in the
    /// range.
    fn cases(&self, first: Case, options: &Options, reference: &Reference) -> Vec<Vec<Case>> {
        let (grids, spans) = (&reference.grids(&first).operands, first.spans(options));
        let edges = |grid| (0..=BINS).map(|bin| rank_near(grid, self.edge(bin))).collect_vec();
        let (edges, mut random) = (grids.each_ref().map(edges), Random::new(1, 0));
        // Draws the swept operand from `bin`, or another operand from a random bin.
        let mut operand = |at: usize, bin: usize| {
            let is_swept = at == first.x_position();
            let bin = if is_swept { bin } else { random.up_to(BINS as u32 - 1) as usize };
            let (low, high) = (edges[at][bin], edges[at][bin + 1]);
            let rank = low + random.bits(128) % (high - low).max(1);
            // The operand gets a sign that puts it within its `--range`. If neither does, the swept
            // operand's case is dropped, and any other operand is moved.
            let Some(span) = &spans[at] else { return Some(grids[at].encode(false, rank)) };
            let mut signed =
                [false, true].into_iter().filter_map(|sign| span.format.encode(sign, rank));
            signed
                .find(|&x| span.contains(x))
                .or_else(|| (!is_swept).then(|| moved(rank, span, &mut random).0))
        };
        let mut case = |bin| {
            let operands: Option<Vec<_>> = (0..spans.len()).map(|at| operand(at, bin)).collect();
            Some(first.with_operands(&operands?))
        };
        let count = CASES_PER_BIN / thinning(options, reference);
        (0..BINS).map(|bin| (0..count).filter_map(|_| case(bin)).collect()).collect()
    }
}

/// Shuffles the cases of all bins into rows. Returns the bin of each element, and the elements.
fn in_rows(mut binned: Vec<(usize, Case)>, options: &Options) -> (Vec<usize>, Vec<Case>) {
    let (mut random, lanes) = (Random::new(1, 1), options.lanes as usize);
    binned.sort_by_cached_key(|_| random.word());
    binned.truncate(binned.len() / lanes * lanes);
    let rows =
        binned.chunks(PLOTTED_ROW.min(options.longest_row() as usize).next_multiple_of(lanes));
    let elements =
        rows.flat_map(|row| packet(options, row.iter().map(|(_, case)| case.operands[0])));
    (binned.iter().map(|&(bin, _)| bin).collect(), elements.collect())
}

fn thinning(options: &Options, reference: &Reference) -> usize {
    if reference.has_formulas() || options.row_op().is_some() { FORMULA_THINNING } else { 1 }
}

/// Returns exponents between whose powers of two a span's magnitudes lie, unless all are zero.
fn binades(span: Span) -> Option<(i32, i32)> {
    let ends = span.sides().flat_map(|(_, ranks)| [*ranks.start(), *ranks.end()]);
    let (least, most) = ends.minmax().into_option()?;
    let exponent = |rank| span.format.magnitude(rank).floor_log2();
    Some((exponent(least.max(1))?, exponent(most)? + 1))
}

/// The rank of the number at or below 2^log2, or of the nearest positive one.
pub fn rank_near(grid: &Grid, log2: f64) -> u128 {
    if grid.format.is_integer() {
        return (log2.exp2() as u128).clamp(1, grid.largest(false));
    }
    // The significand gets 30 fraction bits, which is ample for the edge of a bin.
    let significand = ((log2 - log2.floor()).exp2() * f64::from(1 << 30)) as u128;
    let number = ExactReal::dyadic(significand, log2.floor() as i32 - 30);
    grid.round(number, Mode::Rtz, false).rank.max(1)
}
