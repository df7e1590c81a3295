//! The exact reference. It knows the mathematics and the number rules, and nothing of how a unit
//! is built.
//!
//! `function/` gives an operation's true value. This folder puts that value in the result's format,
//! as an [`Expected`]: the set of values that the unit's accuracy allows. It counts a format's
//! magnitudes upward from zero, and calls a magnitude's place in that count its *rank*.

mod accuracy;
mod expected;
mod formula;
mod instruction;
mod integer;
mod ordinary;
mod row;
mod transcendental;

pub use crate::number::flag;
pub use expected::Expected;
pub(crate) use expected::Measurement;

use crate::function::formula::ResultTree;
use crate::function::transcendental::{definition, suits_doubles};
use crate::function::{Truth, algebraic};
use crate::number::{DOUBLE_ERROR, Grid, NARROW_BITS};
use crate::{Boxing, Case, Outcome};
use flag::AllowedFlags;
use itertools::Itertools;
use quorad_hdl::{
    Accuracy, Format, Function, Instruction, MOST_OPERANDS, MOST_RESULTS, Operation, Options,
    Subnormals,
};

/// An interval around a formula's value is narrow enough to use if it is at most 2^this ulps wide.
const RESOLUTION_EXPONENT: i32 = -13;

/// The grid of each operand and each result, in an operation on one of a unit's formats.
#[derive(Clone, Debug)]
pub(crate) struct PortGrids {
    pub operands: [Grid; MOST_OPERANDS],
    pub results: [Grid; MOST_RESULTS],
    /// The operations follow the rules of integer division.
    is_integer: bool,
    /// The operations that are evaluated as formulas in these formats, each with its results.
    formulas: Vec<(Operation, Vec<ResultTree>)>,
}

impl PortGrids {
    fn new(options: &Options, format: Format) -> Self {
        let grid = |format| Grid::new(format, options.subnormals == Subnormals::Flush);
        let operands = std::array::from_fn(|at| grid(options.operand_format(at, format)));
        let results = std::array::from_fn(|at| grid(options.result_format_at(at, format)));
        // A named function has a quicker definition of its own, where doubles can judge it.
        let is_narrow = suits_doubles(&operands[0]) && suits_doubles(&results[0]);
        let formula = |&op: &Operation| {
            let is_quick = definition(op.transcendental()?).is_some() && is_narrow;
            Some((op, ResultTree::all(&options.formula_of(op).filter(|_| !is_quick)?)))
        };
        let formulas = options.ops.iter().filter_map(formula).collect();
        Self { operands, results, is_integer: options.is_integer_on(format), formulas }
    }
}

/// What the units with these options must compute.
#[derive(Clone, Debug)]
pub struct Reference {
    /// There is one entry for each of the unit's formats.
    grids: Vec<PortGrids>,
    options: Options,
    /// The flags that the unit has ports for.
    flag_mask: u8,
    /// The highest precision of the formats, or `None` if it is too high to compute in doubles.
    narrow_precision: Option<u32>,
    /// Whether the fast path of `ordinary.rs` suits these options.
    tries_ordinary: bool,
    boxing: Option<Boxing>,
}

impl Reference {
    pub fn new(options: &Options) -> Self {
        let grids = options.formats.iter().map(|&format| PortGrids::new(options, format));
        let grids = grids.collect_vec();
        let every_grid =
            || grids.iter().flat_map(|ports| ports.operands.iter().chain(&ports.results));
        let narrow_precision =
            every_grid().map(Grid::precision).max().filter(|&bits| bits <= NARROW_BITS);
        let suits_fast_path = options.accuracy == Accuracy::Correct
            && !options.nan_box
            && !options.divides_integers();
        Self {
            tries_ordinary: suits_fast_path
                && narrow_precision.is_some()
                && every_grid().all(Grid::fits_doubles),
            boxing: options.nan_box.then(|| Boxing::new(options)),
            narrow_precision,
            grids,
            options: options.clone(),
            flag_mask: match options.accuracy {
                _ if !options.has_flags() => 0,
                Accuracy::Correct => flag::ALL,
                _ => flag::ALL & !flag::INEXACT,
            },
        }
    }

    /// Chooses whether tininess is detected before rounding or after it. IEEE 754 allows both.
    pub(crate) fn with_tininess(mut self, is_before: bool) -> Self {
        let results = self.grids.iter_mut().flat_map(|ports| &mut ports.results);
        results.for_each(|result| result.tiny_before_rounding = is_before);
        self
    }

    /// Leaves out the flags that are not in `mask`, which someone else's module may lack.
    pub(crate) fn with_only_flags(self, mask: u8) -> Self {
        Self { flag_mask: self.flag_mask & mask, ..self }
    }

    /// The grids of a case's operands and of its results.
    #[inline]
    pub(crate) fn grids(&self, case: &Case) -> &PortGrids {
        &self.grids[usize::from(case.format)]
    }

    /// The results of the formula by which a case is evaluated, if it is evaluated by one.
    #[inline]
    pub(crate) fn trees(&self, case: &Case) -> Option<&[ResultTree]> {
        let mut formulas = self.grids(case).formulas.iter();
        formulas.find(|(op, _)| *op == case.op).map(|(_, results)| &results[..])
    }

    /// Whether any operation is evaluated as a formula, which takes far longer than the others.
    pub(crate) fn has_formulas(&self) -> bool {
        self.grids.iter().any(|ports| !ports.formulas.is_empty())
    }

    /// Returns the uncertainty of a measured error, in ulps. It comes from the limited precision
    /// with which the exact result is known.
    pub(crate) fn resolution_ulp(&self) -> f64 {
        let precision =
            self.grids.iter().map(|ports| ports.results[0].precision()).fold(0, u32::max);
        let relative_error = match self.narrow_precision {
            _ if self.has_formulas() => return 2f64.powi(RESOLUTION_EXPONENT),
            _ if self.options.row_op().is_some() => 2f64.powi(-60),
            _ if self.options.is_transcendental() => DOUBLE_ERROR,
            // A narrow result is computed in doubles, and a wide one to 128 bits.
            Some(_) => 2f64.powi(-50),
            None => 2f64.powi(-127),
        };
        2f64.powi(precision as i32) * relative_error
    }

    /// Whether an outcome is right. Returns `None` if the reference cannot tell.
    pub fn allows(&self, case: &Case, outcome: Outcome) -> Option<bool> {
        let (results, flags) = self.expect_all(case);
        let is_listed = results.iter().zip(outcome.results).all(|(result, y)| result.allows(y));
        if is_listed && flags.allows(outcome.flags) {
            return Some(true);
        }
        self.reconsider(case, &outcome)
    }

    /// Lists the outcomes that are right, each with only the flags that it must raise. Under
    /// `--accuracy Nbits` there can be very many.
    pub fn outcomes(&self, case: &Case) -> impl Iterator<Item = Outcome> + use<> {
        let (results, flags) = self.expect_all(case);
        let values = results.iter().map(|result| result.ranges().into_iter().flatten());
        values.multi_cartesian_product().map(move |results| Outcome::new(&results, flags.required))
    }

    /// Returns what is right for each result of a case, and for the flags of them all.
    pub fn expect_all(&self, case: &Case) -> (Vec<Expected<'_>>, AllowedFlags) {
        let results = (0..self.options.result_count()).map(|at| self.expect_at(case, at));
        let results = results.collect_vec();
        let flags = results.iter().fold(AllowedFlags::NONE, |all, result| all.with(result.flags));
        (results, flags)
    }

    /// Returns what is right for a case's first result.
    pub fn expect(&self, case: &Case) -> Expected<'_> {
        self.expect_at(case, 0)
    }

    /// Returns what is right for the result at this position.
    // Inlining is forced, because passing so wide a result through memory stalls a sweep.
    #[inline(always)]
    pub fn expect_at(&self, case: &Case, position: usize) -> Expected<'_> {
        if self.tries_ordinary
            && let Some(expected) = self.ordinary(case)
        {
            return expected;
        }
        self.general(case, position)
    }

    /// Works as [`Self::expect_at`] does, without the fast path.
    #[inline]
    fn general(&self, case: &Case, position: usize) -> Expected<'_> {
        if self.grids(case).is_integer {
            return self.integer(case, position);
        }
        let unboxed = self.boxing.as_ref().map(|boxing| boxing.meaning(case));
        let case = unboxed.as_ref().unwrap_or(case);
        match case.op {
            Operation::Function(function) => self.function(function, case),
            Operation::Transcendental(function) => match definition(function) {
                Some(named) if self.trees(case).is_none() => {
                    self.transcendental(function, named, case)
                }
                _ => self.formula(case, position),
            },
            Operation::Instruction(Instruction::Estimate(op)) => self.estimate(op, case),
            Operation::Instruction(Instruction::Step(op)) => self.step(op, case),
            // An element that is given alone is a row of one.
            Operation::Row(_) => self.expect_row(&[*case])[0],
        }
    }

    #[inline(always)]
    fn function(&self, function: Function, case: &Case) -> Expected<'_> {
        let PortGrids { operands, results, .. } = self.grids(case);
        let operand = |at: usize| operands[at].decode(case.operands[at]);
        self.in_format(algebraic::truth(function, operand(0), || operand(1)), case, &results[0])
    }

    /// Puts a function's true result in the format of `grid`.
    #[inline(always)]
    fn in_format<'a>(&self, truth: Truth, case: &Case, grid: &'a Grid) -> Expected<'a> {
        // No integer stands for a NaN or an infinity, so any of those is invalid there.
        let lost = || u8::from(grid.format.is_integer()) * flag::INVALID;
        // This gives the result where a NaN is due. A float format that has no NaN gives -0, and
        // fixed point gives the rank `in_fixed_point`.
        let nan = |in_fixed_point, flags| match (grid.is_float(), grid.has_nan()) {
            (true, true) => Expected::only(grid, false, grid.nan_rank(), flags & self.flag_mask),
            (true, false) => self.only(grid, true, 0, flags),
            (false, _) => self.only(grid, false, in_fixed_point, flags | lost()),
        };
        let infinity =
            |negative, flags| self.only(grid, negative, grid.largest(negative) + 1, flags | lost());
        let has_floats = || self.grids(case).operands[..2].iter().chain([grid]).any(Grid::is_float);
        match truth {
            Truth::Finite { negative, exact } => {
                let real = |factor| exact.real(factor, self.narrow_precision);
                self.with_band(self.rounded(grid, negative, real, case.mode))
            }
            // A scale has no zero. It gives its NaN, or its least number if the unit saturates.
            Truth::Zero { .. } if grid.is_scale() && !self.options.saturate => nan(0, 0),
            Truth::Zero { .. } if grid.is_scale() => self.only(grid, false, grid.least(), 0),
            Truth::Infinite { negative: true } | Truth::Pole { negative: true }
                if grid.is_scale() =>
            {
                self.negative_scale(grid)
            }
            Truth::Zero { negative } => self.with_band(self.only(grid, negative, 0, 0)),
            Truth::Infinite { negative } => infinity(negative, 0),
            Truth::Pole { negative } => infinity(negative, flag::DIVIDE_BY_ZERO),
            Truth::Nan { signalling } => {
                nan(grid.largest(false), u8::from(signalling) * flag::INVALID)
            }
            // If every format is fixed point, 0 / 0 raises the divide-by-zero flag, as x / 0 does.
            Truth::Indeterminate if !has_floats() => nan(grid.largest(false), flag::DIVIDE_BY_ZERO),
            Truth::Indeterminate => nan(grid.largest(false), flag::INVALID),
            Truth::OutsideDomain => nan(0, flag::INVALID),
        }
    }

    /// A negative result is invalid in a scale, which has no sign.
    #[cold]
    fn negative_scale<'a>(&self, grid: &'a Grid) -> Expected<'a> {
        Expected::only(grid, false, grid.nan_rank(), flag::INVALID & self.flag_mask)
    }

    /// Allows one number. A rank past the largest stands for an infinity, unless the unit
    /// saturates.
    #[inline]
    fn only<'a>(&self, grid: &'a Grid, negative: bool, rank: u128, flags: u8) -> Expected<'a> {
        let rank = self.saturated(grid, negative, rank);
        Expected::only(grid, negative, rank, self.flags_of(grid, flags))
    }

    /// Turns the flags of a float into those that the unit shows for a result in `grid`. Fixed point
    /// never underflows, and an integer that does not fit raises invalid and nothing else.
    #[inline]
    fn flags_of(&self, grid: &Grid, flags: u8) -> u8 {
        const DOES_NOT_FIT: u8 = flag::INVALID | flag::DIVIDE_BY_ZERO | flag::OVERFLOW;
        let flags = match grid.format {
            Format::Float(_) => flags,
            format if format.is_integer() && flags & DOES_NOT_FIT != 0 => flag::INVALID,
            _ => flags & !flag::UNDERFLOW,
        };
        flags & self.flag_mask
    }

    /// Clamps a rank to the largest finite one, if the unit saturates or the format has no NaN. In a
    /// scale it also raises rank 0 to the least.
    #[inline]
    fn saturated(&self, grid: &Grid, negative: bool, rank: u128) -> u128 {
        let saturates = self.options.saturate || !grid.has_nan();
        if saturates { rank.min(grid.largest(negative)) } else { rank }.max(grid.least())
    }
}
