//! For every operand of a format, the results that a unit may give.

use super::enclose::enclose;
use super::grid::{DIVIDE_BY_ZERO, Grid, INVALID};
use super::interval::Value;
use crate::spec::Smooth::{Cos, Cospi, Sin, Sinpi};
use crate::spec::{Accuracy, Builtin, Format, Mode, Options, Tree};
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// A faithful result is the nearest if the value is within this many ulps of it. So tails end in
/// their limits, and a value that cannot be told from a number of the format gives that number.
const NEAR: f64 = 2.0 * Grid::RESOLUTION;
/// Operands are taken in order of size, this many at a time, so that a refusal comes soon.
const BATCH: usize = 1024;

/// Consecutive codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub low: i64,
    pub high: i64,
    /// The best of them.
    pub nearest: i64,
}

/// For each of a unit's modes, what to add to a code, and the flags.
pub type Ending = [(i64, u8); 5];

/// The formula could not be evaluated at this operand, which is the least in magnitude.
#[derive(Clone, Copy, Debug)]
pub struct Unsettled(pub f64);

/// Each list has an item for every encoding of the operand.
pub struct Results {
    pub operand: Format,
    pub grid: Grid,
    /// `None` outside `--range`. Under `correct`, these are the faithful results.
    pub windows: Vec<Option<Window>>,
    /// Within [`Grid::RESOLUTION`], where that is in range.
    pub values: Vec<f64>,
    /// Under `correct`: the code in the first mode, and an index into `endings`.
    pub rounded: Vec<(i64, usize)>,
    pub endings: Vec<Ending>,
    /// How many values rest on a tie.
    pub ties: usize,
}

struct Evaluated {
    window: Window,
    value: f64,
    /// The code and the flags in each mode.
    rounded: [(i64, u8); 5],
    is_tied: bool,
}

impl Window {
    pub fn only(code: i64) -> Self {
        Self { low: code, high: code, nearest: code }
    }

    pub fn meet(self, other: Self) -> Option<Self> {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        (low <= high).then(|| Self { low, high, nearest: self.nearest.clamp(low, high) })
    }

    /// Under a monotonic map.
    pub fn map(self, map: impl Fn(i64) -> i64) -> Self {
        let [a, b, nearest] = [self.low, self.high, self.nearest].map(map);
        Self { low: a.min(b), high: a.max(b), nearest }
    }
}

impl Results {
    pub fn new(options: &Options, tree: &Tree, format: Format) -> Result<Self, Unsettled> {
        let [operand, grid] =
            [format, options.result_format(format)].map(|own| Grid::new(own, options));
        let (count, span, modes) = (1 << format.width(), options.span(format), options.modes());
        let is_correct = options.accuracy == Accuracy::Correct;
        let mut results = Self {
            operand: format,
            grid,
            windows: vec![None; count],
            values: vec![f64::NAN; count],
            rounded: vec![(0, 0); if is_correct { count } else { 0 }],
            endings: Vec::new(),
            ties: 0,
        };
        let promised = (0..count as u64).filter(|&a| span.is_none_or(|own| own.contains(a.into())));
        let promised = promised.sorted_by_cached_key(|&a| format.decode(a.into()).1 as u32);
        let (mut indices, has_flags) = (FxHashMap::default(), options.has_flags());
        for batch in promised.collect_vec().chunks(BATCH) {
            let each =
                batch.par_iter().map(|&a| evaluate(options, tree, [&operand, &grid], a, &modes));
            for (&a, own) in batch.iter().zip(each.collect::<Vec<_>>()) {
                let (a, own) = (a as usize, own.ok_or(Unsettled(operand.decode(a)))?);
                (results.windows[a], results.values[a]) = (Some(own.window), own.value);
                results.ties += usize::from(own.is_tied);
                if is_correct {
                    let (first, next) = (own.rounded[0].0, indices.len());
                    let ending =
                        own.rounded.map(|(y, flags)| (y - first, flags * u8::from(has_flags)));
                    results.rounded[a] = (first, *indices.entry(ending).or_insert(next));
                    results.endings.extend((indices.len() > next).then_some(ending));
                }
            }
        }
        if let Accuracy::Bits(bits) = options.accuracy {
            results.widen(bits);
        }
        Ok(results)
    }

    pub fn is_correct(&self) -> bool {
        !self.rounded.is_empty()
    }

    /// The one result of each operand, under `correct`, in the first mode.
    pub fn tight_windows(&self) -> Vec<Option<Window>> {
        let tight = |(own, &(code, _)): (&Option<_>, _)| own.map(|_| Window::only(code));
        self.windows.iter().zip(&self.rounded).map(tight).collect()
    }

    /// Admits all within a relative 2^-bits, but nothing past the function's own extremes: a
    /// sigmoid stays at most 1.
    fn widen(&mut self, bits: u32) {
        let (grid, tolerance) = (self.grid, libm::scalbn(1.0, -(bits as i32)));
        let extreme = |sign: f64| self.values.iter().fold(0.0, |most, own| (sign * own).max(most));
        let extremes = [1.0, -1.0].map(|sign| grid.locate(extreme(sign)).0);
        for (window, &value) in self.windows.iter_mut().zip(&self.values) {
            let (negative, magnitude) = (value < 0.0, value.abs());
            let Some(window) = window.as_mut().filter(|_| value.is_finite()) else { continue };
            let least = if grid.flushes { grid.least_normal() } else { 1 };
            let most = grid.largest(negative).min(extremes[usize::from(negative)]);
            if !(least..=most).contains(&grid.locate(magnitude).0) {
                continue;
            }
            let doubt = 2.0 * Grid::RESOLUTION * grid.ulp(magnitude);
            let below = grid.locate((magnitude + doubt) * (1.0 - tolerance)).0;
            let above = grid.locate((magnitude - doubt) * (1.0 + tolerance)).0;
            // Fixed point may be one ulp further off.
            let further = i64::from(!grid.format.is_float());
            let (low, high) = ((below + 1 - further).max(least), (above + further).min(most));
            if low <= high {
                let wide = Window { low, high, nearest: low }.map(|rank| grid.code(negative, rank));
                (window.low, window.high) = (window.low.min(wide.low), window.high.max(wide.high));
            }
        }
    }
}

fn evaluate(
    options: &Options,
    tree: &Tree,
    [operand, grid]: [&Grid; 2],
    a: u64,
    modes: &[Mode],
) -> Option<Evaluated> {
    let (x, is_correct) = (operand.decode(a), options.accuracy == Accuracy::Correct);
    let special = |value, code, flags, is_tied| {
        Some(Evaluated { window: Window::only(code), value, rounded: [(code, flags); 5], is_tied })
    };
    if x.is_nan() {
        let flags = u8::from(operand.is_signalling(a)) * INVALID;
        return special(x, grid.nan().unwrap_or(grid.largest(false)), flags, false);
    }
    let settles = if is_correct { Grid::rounds_alike } else { Grid::is_narrow };
    let enclosure = enclose(tree, x, |bounds| settles(grid, bounds))?;
    let is_tied = enclosure.is_tied;
    match enclosure.value {
        Value::Special(y) if y.is_nan() => {
            // In fixed point, a sine of infinity is like 0 / 0, and anything else like sqrt(-1).
            let has_no_limit = options.formula.is_none()
                && matches!(tree, Tree::Call(Builtin::Smooth(Sin | Cos | Sinpi | Cospi), _));
            let in_fixed_point = if has_no_limit { grid.largest(false) } else { 0 };
            special(y, grid.nan().unwrap_or(in_fixed_point), INVALID, is_tied)
        }
        Value::Special(y) if y == 0.0 => special(y, grid.code(y.is_sign_negative(), 0), 0, is_tied),
        Value::Special(y) => {
            special(y, grid.infinity(y < 0.0), u8::from(x.is_finite()) * DIVIDE_BY_ZERO, is_tied)
        }
        Value::Within(bounds) => {
            let value = grid.representative(bounds);
            let mut rounded = [grid.round(value, modes[0]); 5];
            for at in 1..modes.len() {
                rounded[at] = grid.round(value, modes[at]);
            }
            Some(Evaluated { window: faithful(grid, value), value, rounded, is_tied })
        }
    }
}

/// The neighbours of a value, or the nearest alone at either end of the format's range.
fn faithful(grid: &Grid, value: f64) -> Window {
    let (negative, (floor, fraction)) = (value < 0.0, grid.locate(value.abs()));
    let nearest = grid.round(value, Mode::Rne).0;
    let is_flushed = grid.flushes && floor < grid.least_normal();
    if !(NEAR..=1.0 - NEAR).contains(&fraction) || is_flushed || floor >= grid.largest(negative) {
        return Window::only(nearest);
    }
    let [a, b] = [floor, floor + 1].map(|rank| grid.code(negative, rank));
    Window { low: a.min(b), high: a.max(b), nearest }
}
