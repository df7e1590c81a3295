//! The exact reference. It knows the mathematics and the number rules, and nothing of how a unit
//! is built.
//!
//! `function/` gives an operation's true value. This folder puts that value in the result's format,
//! as an [`Expected`]: the set of outputs that the unit's accuracy allows. It counts a format's
//! magnitudes upward from zero, and calls a magnitude's place in that count its *rank*.

mod expected;
mod formula;
mod instruction;
mod integer;
mod ordinary;
mod transcendental;

pub use crate::number::flag;
pub use expected::Expected;
pub(crate) use expected::Measurement;

use crate::function::{Truth, algebraic};
use crate::number::{DOUBLE_ERROR, ExactReal, Grid, NARROW_BITS, Tolerance};
use crate::{Boxing, Case};
use quorad_hdl::{Accuracy, Function, Instruction, Mode, Operation, Options, Subnormals};

/// An interval around a formula's value is narrow enough to use if it is at most 2^this ulps wide.
const RESOLUTION_EXPONENT: i32 = -13;

/// What the units with these options must compute.
#[derive(Clone, Debug)]
pub struct Reference {
    /// The grid of the operands and that of the result, for each of the unit's formats.
    grids: Vec<(Grid, Grid)>,
    /// The divisor's grid, under `--b-format`.
    divisor: Option<Grid>,
    options: Options,
    /// The flags that the unit has ports for.
    flag_mask: u8,
    /// The highest precision of the formats, or `None` if it is too high to compute in doubles.
    narrow_precision: Option<u32>,
    /// Whether the fast path of `ordinary.rs` suits these options.
    tries_ordinary: bool,
    is_integer: bool,
    boxing: Option<Boxing>,
}

impl Reference {
    pub fn new(options: &Options) -> Self {
        let grid = |format| Grid::new(format, options.subnormals == Subnormals::Flush);
        let pair = |&format| (grid(format), grid(options.result_format(format)));
        let grids: Vec<_> = options.formats.iter().map(pair).collect();
        let divisor = options.b_format.map(grid);
        let every_grid = || grids.iter().flat_map(|(a, y)| [a, y]).chain(&divisor);
        let narrow_precision =
            every_grid().map(Grid::precision).max().filter(|&bits| bits <= NARROW_BITS);
        let suits_fast_path = options.accuracy == Accuracy::Correct && !options.nan_box;
        Self {
            tries_ordinary: suits_fast_path
                && narrow_precision.is_some()
                && every_grid().all(Grid::fits_doubles),
            is_integer: options.is_integer(),
            boxing: options.nan_box.then(|| Boxing::new(options)),
            narrow_precision,
            grids,
            divisor,
            options: options.clone(),
            flag_mask: if options.has_flags() { flag::ALL } else { 0 },
        }
    }

    /// Chooses whether tininess is detected before rounding or after it. IEEE 754 allows both.
    pub(crate) fn with_tininess(mut self, is_before: bool) -> Self {
        self.grids.iter_mut().for_each(|(_, result)| result.tiny_before_rounding = is_before);
        self
    }

    /// The grids of a case's operands and of its result.
    #[inline]
    pub(crate) fn grids(&self, case: &Case) -> &(Grid, Grid) {
        &self.grids[usize::from(case.format)]
    }

    /// The grid of a case's second operand.
    #[inline]
    pub(crate) fn divisor(&self, case: &Case) -> &Grid {
        self.divisor.as_ref().unwrap_or(&self.grids(case).0)
    }

    /// Returns the uncertainty of a measured error, in ulps. It comes from the limited precision
    /// with which the exact result is known.
    pub(crate) fn resolution_ulp(&self) -> f64 {
        let precision = self.grids.iter().map(|(_, result)| result.precision()).max().unwrap_or(0);
        let relative_error = match self.narrow_precision {
            _ if self.options.formula.is_some() => return 2f64.powi(RESOLUTION_EXPONENT),
            _ if self.options.is_transcendental() => DOUBLE_ERROR,
            // A narrow result is computed in doubles, and a wide one to 128 bits.
            Some(_) => 2f64.powi(-50),
            None => 2f64.powi(-127),
        };
        2f64.powi(precision as i32) * relative_error
    }

    /// Returns the outcomes that are right for a case.
    // Inlining is forced, because passing so wide a result through memory stalls a sweep.
    #[inline(always)]
    pub fn expect(&self, case: &Case) -> Expected<'_> {
        if self.tries_ordinary
            && let Some(expected) = self.ordinary(case)
        {
            return expected;
        }
        self.general(case)
    }

    /// Returns the right outcomes for any case, without the fast path.
    #[inline]
    fn general(&self, case: &Case) -> Expected<'_> {
        if self.is_integer {
            return self.integer(case);
        }
        let unboxed = self.boxing.as_ref().map(|boxing| boxing.meaning(case));
        let case = unboxed.as_ref().unwrap_or(case);
        match case.op {
            Operation::Function(function) => self.function(function, case),
            Operation::Transcendental(function) => self.transcendental(function, case),
            Operation::Instruction(Instruction::Estimate(op)) => self.estimate(op, case),
            Operation::Instruction(Instruction::Step(op)) => self.step(op, case),
        }
    }

    #[inline(always)]
    fn function(&self, function: Function, case: &Case) -> Expected<'_> {
        let a = self.grids(case).0.decode(case.operands[0]);
        let b = || self.divisor(case).decode(case.operands[1]);
        self.in_format(algebraic::truth(function, a, b), case)
    }

    /// Puts a function's true result in the result's format.
    #[inline(always)]
    fn in_format(&self, truth: Truth, case: &Case) -> Expected<'_> {
        let (operand, grid) = self.grids(case);
        // This gives the result where a NaN is due. A float format that has no NaN gives -0, and
        // fixed point gives the rank `in_fixed_point`.
        let nan = |in_fixed_point, flags| match (grid.is_float(), grid.has_nan()) {
            (true, true) => Expected::only(grid, false, grid.nan(), flags & self.flag_mask),
            (true, false) => self.only(grid, true, 0, flags),
            (false, _) => self.only(grid, false, in_fixed_point, flags),
        };
        let infinity =
            |negative, flags| self.only(grid, negative, grid.largest(negative) + 1, flags);
        let has_floats = || [operand, self.divisor(case), grid].into_iter().any(Grid::is_float);
        match truth {
            Truth::Finite { negative, exact } => self.rounded(
                grid,
                negative,
                |factor| exact.real(factor, self.narrow_precision),
                case.mode,
            ),
            Truth::Zero { negative } => self.only(grid, negative, 0, 0),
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

    /// Allows one number. A rank past the largest stands for an infinity, unless the unit
    /// saturates.
    #[inline]
    fn only<'a>(&self, grid: &'a Grid, negative: bool, rank: u128, flags: u8) -> Expected<'a> {
        let flags = if grid.is_float() { flags } else { flags & !flag::UNDERFLOW };
        Expected::only(grid, negative, self.saturated(grid, negative, rank), flags & self.flag_mask)
    }

    /// Clamps a rank to the largest finite one, if the unit saturates or the format has no NaN.
    #[inline]
    fn saturated(&self, grid: &Grid, negative: bool, rank: u128) -> u128 {
        let saturates = self.options.saturate || !grid.has_nan();
        if saturates { rank.min(grid.largest(negative)) } else { rank }
    }

    /// Returns the results that the unit's accuracy allows for a finite value. `exact(tolerance)`
    /// gives the value's magnitude times `1 + sign · 2^-bits`.
    #[inline(always)]
    fn rounded<'a>(
        &self,
        grid: &'a Grid,
        negative: bool,
        exact: impl Fn(Tolerance) -> ExactReal,
        mode: Mode,
    ) -> Expected<'a> {
        let magnitude = exact(Tolerance::NONE);
        let position = grid.locate(magnitude);
        let round = |mode| grid.round_at(position, magnitude, mode, negative);
        let ((low, high), flags) = match self.options.accuracy {
            Accuracy::Correct => {
                let rounded = round(mode);
                ((rounded.rank, rounded.rank), rounded.flags())
            }
            Accuracy::Faithful => ((round(Mode::Rtz).rank, round(outward(negative)).rank), 0),
            Accuracy::Bits(bits) => {
                let subnormal = position.floor < grid.smallest_normal();
                (self.within(grid, negative, exact, bits, subnormal), 0)
            }
        };
        let high = self.saturated(grid, negative, high);
        Expected {
            high,
            exact: Some((magnitude, position)),
            ..self.only(grid, negative, low, flags)
        }
    }

    /// Returns the lowest and the highest rank that are strictly within a relative `2^-bits` of the
    /// exact result. Below the normal range they reach one rank further. Past either end of the
    /// format they reach whatever a rounding would give.
    fn within(
        &self,
        grid: &Grid,
        negative: bool,
        exact: impl Fn(Tolerance) -> ExactReal,
        bits: u32,
        subnormal: bool,
    ) -> (u128, u128) {
        let edge = |sign, mode| grid.round(exact(Tolerance { sign, bits }), mode, negative);
        let (below, above) = (edge(-1, Mode::Rtz), edge(1, outward(negative)));
        // `below` and `above` are the limits rounded outward, so the allowed ranks normally start
        // one step inside each. `reaches` says that `above` itself is allowed.
        let low = if below.tiny { below.rank } else { grid.largest(negative).min(below.rank + 1) };
        let reaches =
            above.overflow || above.rank <= grid.smallest_normal() || subnormal && !grid.flush;
        (low, above.rank - u128::from(!reaches))
    }
}

/// The mode that rounds a number of this sign away from zero.
#[inline]
fn outward(negative: bool) -> Mode {
    if negative { Mode::Rdn } else { Mode::Rup }
}
