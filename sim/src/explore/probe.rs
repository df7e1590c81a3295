//! Chooses the operands on which every unit of an exploration is run. They serve to verify the
//! unit, and to draw how its error changes across a range of one operand, which is cut into bins.

use crate::function::facts;
use crate::number::{ExactReal, Grid};
use crate::operands::{Every, Random, Samples};
use crate::reference::Reference;
use crate::verify::{Plan, Tally, verify_cases};
use crate::{BatchEngine, Case, Engine, Error};
use itertools::Itertools;
use quorad_hdl::{Mode, Options, Role, Unit};

/// How many inputs verify each unit. That must stay quick beside building it.
const SAMPLES: u64 = 1 << 16;
/// A plot has this many bins, and each bin's extremes are taken over `CASES_PER_BIN` cases.
const BINS: usize = 64;
const CASES_PER_BIN: usize = 384;

/// The range 2^log2_low..2^log2_high over which errors are plotted, for the first operation and
/// format. Its bins have equal widths on a logarithmic scale.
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
    /// The cases in each bin of the profile.
    bins: Vec<Vec<Case>>,
    /// The inputs on which each unit is verified. That is all of them if there are few, and
    /// otherwise the usual samples and the cases of the bins.
    checked: Vec<Case>,
}

impl Probe {
    pub fn new(options: &Options) -> Self {
        let (op, mode) = (options.ops[0], options.modes()[0]);
        let first = Case::new(op, 0, mode, &[]);
        let reference = Reference::new(options);
        let profile = Profile::new(first, options, &reference);
        let bins = profile.cases(first, options, &reference);
        let mut checked = Vec::new();
        match Every::new(options).filter(|every| every.count() <= SAMPLES) {
            Some(every) => every.extend(0..every.count(), &mut checked),
            None => checked = [Samples::new(options, 1).take(SAMPLES), bins.concat()].concat(),
        }
        Self { profile, bins, checked }
    }

    /// Compares the unit with exact arithmetic. A wrong result is an error.
    pub fn check(&self, unit: &Unit) -> Result<Tally, Error> {
        let count = self.checked.len() as u64;
        let plan = Plan { threads: 1, ..Plan::samples(count) };
        let tally = verify_cases(unit, &plan, 0..count, |part, cases| {
            cases.extend(&self.checked[part.start as usize..part.end as usize]);
        })?;
        let failure = tally.examples().next().map(|failure| failure.describe(&unit.options));
        failure.map_or(Ok(tally), |failure| Err(Error::Protocol(failure)))
    }

    /// The lowest and highest signed error in each bin that has a result in range.
    pub fn errors(&self, unit: &Unit) -> Result<Vec<Option<[f32; 2]>>, Error> {
        let (reference, mut engine) = (Reference::new(&unit.options), BatchEngine::new(unit));
        let mut outcomes = Vec::new();
        let extremes = |cases: &Vec<Case>| {
            engine.run(cases, &mut outcomes)?;
            let errors = cases.iter().zip(&outcomes).filter_map(|(case, outcome)| {
                let seen = reference.expect(case).measure(outcome.results[0])?;
                // `error_ulp` has no sign, so this compares ranks, which number a format's
                // magnitudes in increasing order.
                let is_above = seen.rank > reference.grids(case).1.locate(seen.exact).floor;
                Some(if is_above { seen.error_ulp } else { -seen.error_ulp } as f32)
            });
            Ok(errors.minmax().into_option().map(<[f32; 2]>::from))
        };
        self.bins.iter().map(extremes).collect()
    }
}

impl Profile {
    /// Chooses the range. A float's errors repeat, so it gets only the few binades that show them
    /// all. Fixed point gets every binade whose results do not all saturate.
    fn new(first: Case, options: &Options, reference: &Reference) -> Self {
        let grid = reference.divisor(&first);
        let (mut log2_low, mut log2_high) = match grid.is_float() {
            true => facts(first.op).binades,
            false => (grid.min_scale, grid.min_scale + grid.largest(false).ilog2() as i32 + 1),
        };
        // The range is moved, and shortened if need be, to lie within `--range`.
        if let Some(promise) = options.promise(options.formats[0]) {
            let (low, high) = (promise.exponents.low, promise.exponents.high + 1);
            let binades = (log2_high - log2_low).min(high - low);
            log2_low = log2_low.clamp(low, high - binades);
            log2_high = log2_low + binades;
        }
        let operand = Role::Operand(first.x_position()).name_in(options).to_owned();
        let whole = Self { operand, log2_low, log2_high };
        // The range is then trimmed to the binades in which some result has an error to measure.
        let is_measurable = |case: &Case| {
            let expected = reference.expect(case);
            let outcome = expected.outcomes().next();
            outcome.is_some_and(|outcome| expected.measure(outcome.results[0]).is_some())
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
        let (grid, span) = (reference.divisor(&first), options.span(options.formats[0]));
        let edges = |grid| (0..=BINS).map(|bin| encoding_near(grid, self.edge(bin))).collect_vec();
        let (other_edges, swept_edges) = (edges(&reference.grids(&first).0), edges(grid));
        let mut random = Random::new(1, 0);
        // Draws an encoding of the swept operand from `bin`, or of another operand from a random
        // bin.
        let mut draw = |bin: Option<usize>| {
            let edges = if bin.is_some() { &swept_edges } else { &other_edges };
            let bin = bin.unwrap_or_else(|| random.up_to(BINS as u32 - 1) as usize);
            edges[bin] + random.bits(128) % (edges[bin + 1] - edges[bin]).max(1)
        };
        let mut case = |bin| {
            let positions = 0..options.operand_count(first.op);
            let operands = positions.map(|at| draw((at == first.x_position()).then_some(bin)));
            first.with_operands(&operands.collect_vec())
        };
        // This gives the swept operand a sign that puts it within `--range`, or else drops the
        // case.
        let in_range = |case: Case| {
            let Some(span) = span else { return Some(case) };
            let mut signed =
                [false, true].into_iter().filter_map(|sign| grid.format.encode(sign, case.x()));
            signed.find(|&x| span.contains(x)).map(|x| case.with_x(x))
        };
        (0..BINS)
            .map(|bin| (0..CASES_PER_BIN).filter_map(|_| in_range(case(bin))).collect())
            .collect()
    }
}

/// The encoding of the number at or below 2^log2, or of the nearest positive one.
pub fn encoding_near(grid: &Grid, log2: f64) -> u128 {
    if grid.format.is_integer() {
        return (log2.exp2() as u128).clamp(1, grid.largest(false));
    }
    // The significand gets 30 fraction bits, which is ample for the edge of a bin.
    let significand = ((log2 - log2.floor()).exp2() * f64::from(1 << 30)) as u128;
    let number = ExactReal::dyadic(significand, log2.floor() as i32 - 30);
    grid.round(number, Mode::Rtz, false).rank.max(1)
}
