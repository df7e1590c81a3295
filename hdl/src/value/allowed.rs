//! Works out, for every operand of a short format, the results that a unit may give. A piecewise
//! table is fitted to these results, and the finished unit is then checked against them.
//!
//! The formula's value is enclosed in ever tighter intervals, until one decides how it rounds. A
//! result is held as a *code*, which is its encoding as an integer. A *rank* numbers the format's
//! magnitudes upward from zero. `grid.rs` converts between these and values.

use super::enclose::enclosures;
use super::grid::{CodeGrid, DIVIDE_BY_ZERO, INVALID};
use super::interval::Enclosed;
use super::rewrite::forms;
use crate::spec::Smooth::{Cos, Cospi, Sin, Sinpi};
use crate::spec::{Accuracy, Builtin, Format, Mode, Operation, Options, Tree};
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// If a value is within this many ulps of a number of the format, that number is the only faithful
/// result allowed. So a function that approaches a limit, as tanh approaches 1, gives exactly that
/// limit, and it does not matter on which side of the number such a value lies.
const NEAR: f64 = 2.0 * CodeGrid::RESOLUTION;
/// A faithful result is +0 if |value| < 2^this and the value's sign cannot be found. Zero is then
/// one of the value's two neighbours, on whichever side the value lies. The threshold is far below
/// the least binary32 number, 2^-149, and above the 2^-768 that the tightest enclosure resolves
/// near 1.
const UNSIGNED_ZERO_EXPONENT: i32 = -600;
/// Operands are evaluated in parallel batches of this many, from the smallest magnitude up. The
/// first batch with an undecided operand ends the work, so a request that must be refused fails
/// early.
const BATCH: usize = 1024;

/// The consecutive codes that one operand may give, which are called its *window*.
#[derive(Clone, Copy)]
pub struct AllowedCodes {
    pub low: i64,
    pub high: i64,
    /// The code that is nearest to the exact value.
    pub nearest: i64,
}

/// For each of a unit's rounding modes, in the order of `Options::modes`, what to add to the code
/// of the first of those modes, and which flags to raise.
pub type RoundingCorrection = [(i64, u8); 5];

/// No enclosure of the formula decided its result at an operand.
pub struct Unsettled {
    /// The least such operand in magnitude.
    pub operand: f64,
    /// The least and the greatest of the operands of smaller magnitude, whose results are all
    /// decided.
    pub settled: Option<(f64, f64)>,
}

/// The results that a unit may give for one formula on one format. Each list has an item
/// for every encoding of the operand.
#[derive(Clone)]
pub struct Results {
    pub operand: Format,
    /// The numbers of the result's format.
    pub grid: CodeGrid,
    /// The allowed codes, or `None` outside `--range`. Even under `--accuracy correct` a window
    /// holds the faithful results, and `rounded` says which is the correct one.
    pub windows: Vec<Option<AllowedCodes>>,
    /// The formula's values, each within [`CodeGrid::RESOLUTION`] ulps if the format can hold it.
    pub values: Vec<f64>,
    /// The correctly rounded code in the first mode that `Options::modes` lists, and an index into
    /// `corrections`, which gives the other modes. It is empty unless results are correctly
    /// rounded.
    pub rounded: Vec<(i64, usize)>,
    /// The distinct corrections that occur.
    pub corrections: Vec<RoundingCorrection>,
    /// The flags of each operand. It is empty unless the unit has flags and is not correctly rounded.
    pub flags: Vec<u8>,
    /// How many results are +0 because the sign of a value next to zero could not be found.
    pub unsigned_zeros: usize,
}

/// What is needed to find one operand's results.
struct OperandEvaluator<'o> {
    options: &'o Options,
    /// Equal ways to write the formula.
    forms: Vec<Tree>,
    is_constant: bool,
    has_flags: bool,
    /// The numbers of the operand's format, and of the result's.
    operand: CodeGrid,
    grid: CodeGrid,
    modes: Vec<Mode>,
}

/// One operand's share of [`Results`].
struct OperandResults {
    window: AllowedCodes,
    value: f64,
    /// The code and the flags in each mode.
    rounded: [(i64, u8); 5],
    is_unsigned_zero: bool,
}

impl AllowedCodes {
    pub fn only(code: i64) -> Self {
        Self { low: code, high: code, nearest: code }
    }

    /// Returns the intersection of two windows, or `None` if it is empty.
    pub fn meet(self, other: Self) -> Option<Self> {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        (low <= high).then(|| Self { low, high, nearest: self.nearest.clamp(low, high) })
    }

    /// Applies a map that is monotonic, in either direction, to the codes.
    pub fn map(self, map: impl Fn(i64) -> i64) -> Self {
        let [a, b, nearest] = [self.low, self.high, self.nearest].map(map);
        Self { low: a.min(b), high: a.max(b), nearest }
    }
}

impl Results {
    /// Evaluates the formula of `op` on `format`, at every operand that lies in `--range`. The windows
    /// hold the faithful results, until [`Self::with_each_tolerance`] widens them.
    pub fn new(options: &Options, op: Operation, format: Format) -> Result<Self, Unsettled> {
        let formula = options.formula_of(op).expect("a table's operation has a formula");
        let (span, modes) = (options.operand_span(op, 0, format), options.modes());
        let [operand, grid] = [options.operand_format(0, format), options.result_format(format)]
            .map(|format| CodeGrid::new(format, options));
        let (format, count) = (operand.format, 1 << operand.format.width());
        let is_correct = options.accuracy == Accuracy::Correct;
        let mut results = Self {
            operand: format,
            grid,
            windows: vec![None; count],
            values: vec![f64::NAN; count],
            rounded: vec![(0, 0); if is_correct { count } else { 0 }],
            corrections: Vec::new(),
            flags: vec![0; if options.has_flags() && !is_correct { count } else { 0 }],
            unsigned_zeros: 0,
        };
        let operands =
            (0..count as u64).filter(|&a| span.is_none_or(|span| span.contains(a.into())));
        // The sort key is the rank of the operand's magnitude.
        let operands = operands.sorted_by_cached_key(|&a| format.decode(a.into()).1 as u32);
        let (operands, forms) = (operands.collect_vec(), forms(formula.tree()));
        let (has_flags, is_constant) = (options.has_flags(), formula.tree().is_constant());
        let evaluation =
            OperandEvaluator { options, forms, is_constant, has_flags, operand, grid, modes };
        let unsettled = |a| {
            let x = operand.decode(a);
            let smaller = operands.iter().map(|&a| operand.decode(a)).filter(|v| v.abs() < x.abs());
            Unsettled { operand: x, settled: smaller.minmax().into_option() }
        };
        let mut correction_indices = FxHashMap::default();
        for batch in operands.chunks(BATCH) {
            let outcomes = batch.par_iter().map(|&a| evaluation.results_at(a));
            for (&a, evaluated) in batch.iter().zip(outcomes.collect::<Vec<_>>()) {
                let OperandResults { window, value, rounded, is_unsigned_zero } =
                    evaluated.ok_or_else(|| unsettled(a))?;
                let a = a as usize;
                (results.windows[a], results.values[a]) = (Some(window), value);
                results.unsigned_zeros += usize::from(is_unsigned_zero);
                if let Some(flags) = results.flags.get_mut(a) {
                    *flags = rounded[0].1;
                }
                if is_correct {
                    let first_code = rounded[0].0;
                    let correction = rounded.map(|(code, flags)| (code - first_code, flags));
                    let index = correction_indices.entry(correction).or_insert_with(|| {
                        results.corrections.push(correction);
                        results.corrections.len() - 1
                    });
                    results.rounded[a] = (first_code, *index);
                }
            }
        }
        Ok(results)
    }

    /// Returns the operand's format and the result's.
    pub fn formats(&self) -> [Format; 2] {
        [self.operand, self.grid.format]
    }

    /// Whether the results are correctly rounded.
    pub fn is_correct(&self) -> bool {
        !self.rounded.is_empty()
    }

    /// For correctly rounded results, returns windows that hold only the code in `rounded`.
    pub fn tight_windows(&self) -> Vec<Option<AllowedCodes>> {
        let pairs = self.windows.iter().zip(&self.rounded);
        pairs.map(|(window, &(code, _))| window.map(|_| AllowedCodes::only(code))).collect()
    }
}

impl OperandEvaluator<'_> {
    /// Returns the results, as codes of `grid`, for the operand whose encoding is `a`. It tries ever
    /// tighter enclosures of the value, until all the values in one have the same results, and returns
    /// `None` if none does.
    fn results_at(&self, a: u64) -> Option<OperandResults> {
        let Self { options, forms, operand, grid, modes, .. } = self;
        // A formula looks only at the inputs that occur in it, so a constant takes no NaN from its port.
        let x = if self.is_constant { 1.0 } else { operand.decode(a) };
        let is_correct = options.accuracy == Accuracy::Correct;
        let visible_flags = |flags: u8| flags * u8::from(self.has_flags);
        let only = |value, code, flags| OperandResults {
            window: AllowedCodes::only(code),
            value,
            rounded: [(code, visible_flags(flags)); 5],
            is_unsigned_zero: false,
        };
        // Fixed point has no NaN, so the caller gives the code that stands in for it.
        let nan = |in_fixed_point, flags| {
            only(f64::NAN, grid.nan().unwrap_or(in_fixed_point), grid.unrepresentable(flags))
        };
        if x.is_nan() && operand.is_signalling(a) {
            return Some(nan(grid.largest(false), INVALID));
        }
        // Gives the results for a value that is exactly a zero, an infinity or a NaN.
        let special = |y: f64| match y {
            _ if y.is_nan() && x.is_nan() => nan(grid.largest(false), 0),
            _ if y.is_nan() => {
                // In fixed point, the sine or cosine of an infinity gives the largest number,
                // as 0 / 0 does. Any other invalid operation gives 0, as sqrt(-1) does.
                let has_no_limit = options.formula.is_none()
                    && matches!(
                        forms[0],
                        Tree::Call(Builtin::Smooth(Sin | Cos | Sinpi | Cospi), _)
                    );
                nan(if has_no_limit { grid.largest(false) } else { 0 }, INVALID)
            }
            0.0 => only(y, grid.zero(y.is_sign_negative()), 0),
            _ if grid.excludes(y) => nan(0, INVALID),
            _ => only(
                y,
                grid.infinity(y < 0.0),
                grid.unrepresentable(u8::from(x.is_finite()) * DIVIDE_BY_ZERO),
            ),
        };
        let in_each_mode = |value: f64| {
            let round = |mode| {
                let (code, flags) = grid.round(value, mode);
                (code, visible_flags(if is_correct { flags } else { grid.faithful_flags(value) }))
            };
            let mut rounded = [round(modes[0]); 5];
            (1..modes.len()).for_each(|at| rounded[at] = round(modes[at]));
            rounded
        };
        let mut is_next_to_zero = false;
        for enclosure in enclosures(forms, x) {
            let bounds = match enclosure {
                Enclosed::Special(y) => return Some(special(y)),
                Enclosed::Within(bounds) => bounds,
            };
            is_next_to_zero |= bounds.iter().all(|&end| libm::ilogb(end) < UNSIGNED_ZERO_EXPONENT);
            if !grid.is_narrow(bounds) {
                continue;
            }
            // These three doubles cover every way in which a value within the bounds can round.
            let [value, others @ ..] = grid.witnesses(bounds);
            let rounded = in_each_mode(value);
            if !is_correct || others.into_iter().all(|other| in_each_mode(other) == rounded) {
                let window = faithful(grid, value);
                return Some(OperandResults { window, value, rounded, is_unsigned_zero: false });
            }
        }
        // Such a value underflows unless it is exactly zero, so its flags are not known. Nor is
        // the result in a scale, which has no zero to give.
        (is_next_to_zero && !is_correct && !self.has_flags && !grid.format.is_scale())
            .then(|| OperandResults { is_unsigned_zero: true, ..special(0.0) })
    }
}

/// Returns the window of a value's two neighbours in the format. Only the nearest result is allowed
/// if the value overflows, is flushed to zero, or is within [`NEAR`] ulps of a number of the
/// format, or if the neighbours' codes are not consecutive.
fn faithful(grid: &CodeGrid, value: f64) -> AllowedCodes {
    let (negative, (floor, fraction)) = (value < 0.0, grid.locate(value.abs()));
    let nearest = grid.round(value, Mode::Rne).0;
    let is_flushed = grid.flushes && floor < grid.least_normal();
    if !(NEAR..=1.0 - NEAR).contains(&fraction) || is_flushed || floor >= grid.largest(negative) {
        return AllowedCodes::only(nearest);
    }
    let [a, b] = [floor, floor + 1].map(|rank| grid.code(negative, rank));
    match a.abs_diff(b) {
        1 => AllowedCodes { low: a.min(b), high: a.max(b), nearest },
        _ => AllowedCodes::only(nearest),
    }
}
