//! The exact reference. It knows the mathematics and the number rules, and nothing of how a unit
//! is built.

mod expected;
mod grid;
mod instruction;
mod ordinary;
mod real;

pub use expected::{Expected, Measurement};
pub use grid::{Grid, Position, Rounded, Value};
pub use real::Real;

use crate::Case;
use quorad_hdl::{Accuracy, Mode, Operation, Options, Subnormals};
use real::{Exact, NARROW_BITS, Tolerance};

/// The bits of the `flags` port.
pub mod flag {
    pub const INVALID: u8 = 0x10;
    pub const DIVIDE_BY_ZERO: u8 = 0x08;
    pub const OVERFLOW: u8 = 0x04;
    pub const UNDERFLOW: u8 = 0x02;
    pub const INEXACT: u8 = 0x01;

    /// The names of those that are set.
    pub fn names(flags: u8) -> Vec<&'static str> {
        let names = ["invalid", "divide by zero", "overflow", "underflow", "inexact"];
        (0..names.len())
            .filter(|index| flags << index & INVALID != 0)
            .map(|index| names[index])
            .collect()
    }
}

/// What the units with these options must compute.
#[derive(Clone, Debug)]
pub struct Reference {
    /// For each of the unit's formats, the operands' grid and the result's.
    grids: Vec<(Grid, Grid)>,
    accuracy: Accuracy,
    flag_mask: u8,
    /// The highest precision of the formats, if the host's doubles serve for it.
    narrow: Option<u32>,
    tries_ordinary: bool,
}

impl Reference {
    pub fn new(options: &Options) -> Self {
        let grid = |format| Grid::new(format, options.subnormals == Subnormals::Flush);
        let pair = |&format| (grid(format), grid(options.result_format(format)));
        let grids: Vec<_> = options.formats.iter().map(pair).collect();
        let precision = grids.iter().map(|(a, y)| a.precision().max(y.precision())).max();
        let reference = Self {
            tries_ordinary: false,
            narrow: precision.filter(|&bits| bits <= NARROW_BITS),
            grids,
            accuracy: options.accuracy,
            flag_mask: if options.has_flags() { 0x1f } else { 0 },
        };
        Self { tries_ordinary: reference.has_ordinary_cases(), ..reference }
    }

    /// The grids of a case's operands and of its result.
    #[inline]
    pub fn grids(&self, case: &Case) -> &(Grid, Grid) {
        &self.grids[usize::from(case.format)]
    }

    /// A measured error is within this many ulps of the true one.
    pub fn resolution_ulp(&self) -> f64 {
        let precision = self.grids.iter().map(|(_, result)| result.precision()).max().unwrap_or(0);
        2f64.powi(precision as i32 - if self.narrow.is_some() { 50 } else { 127 })
    }

    // Inlined by force: passing so wide a result through memory stalls a sweep.
    #[inline(always)]
    pub fn expect(&self, case: &Case) -> Expected<'_> {
        let ordinary = if self.tries_ordinary { self.ordinary(case) } else { None };
        ordinary.unwrap_or_else(|| self.general(case))
    }

    #[inline]
    fn general(&self, case: &Case) -> Expected<'_> {
        use Value::{Finite, Infinite, Nan, Zero};
        const ONE: (bool, Value) = (false, Finite { integer: 1, scale: 0 });
        if case.op.is_instruction() {
            return self.instruction(case);
        }
        let (operand, grid) = self.grids(case);
        let a = operand.decode(case.a);
        let root = matches!(case.op, Operation::SQRT | Operation::RSQRT);
        let ((above_negative, above), (below_negative, below)) = match case.op {
            Operation::DIV => (a, operand.decode(case.b)),
            Operation::SQRT => (a, ONE),
            _ => (ONE, a),
        };
        let negative = above_negative != below_negative;
        let nan = if grid.is_float() { grid.nan() } else { grid.largest(false) };
        let infinity = grid.largest(negative) + 1;
        match (above, below) {
            (Nan { signalling: true }, _) | (_, Nan { signalling: true }) => {
                self.only(grid, false, nan, flag::INVALID)
            }
            (Nan { .. }, _) | (_, Nan { .. }) => self.only(grid, false, nan, 0),
            _ if root && negative && a.1 != Zero => {
                self.only(grid, false, if grid.is_float() { nan } else { 0 }, flag::INVALID)
            }
            (Zero, Zero) | (Infinite, Infinite) => self.only(grid, false, nan, flag::INVALID),
            (Infinite, _) => self.only(grid, negative, infinity, 0),
            (_, Zero) => self.only(grid, negative, infinity, flag::DIVIDE_BY_ZERO),
            (Zero, _) | (_, Infinite) => self.only(grid, negative, 0, 0),
            (
                Finite { integer: numerator, scale },
                Finite { integer: denominator, scale: less },
            ) => {
                let exact = Exact { numerator, denominator, scale: scale - less, root };
                self.rounded(grid, negative, &exact, case.mode)
            }
        }
    }

    #[inline]
    fn only<'a>(&self, grid: &'a Grid, negative: bool, rank: u128, flags: u8) -> Expected<'a> {
        self.between(grid, negative, (rank, rank), flags)
    }

    #[inline]
    fn between<'a>(
        &self,
        grid: &'a Grid,
        negative: bool,
        (low, high): (u128, u128),
        flags: u8,
    ) -> Expected<'a> {
        let saturated = if grid.is_float() { u128::MAX } else { grid.largest(negative) };
        let (low, high) = (low.min(saturated), high.min(saturated));
        Expected { grid, negative, low, high, flags: flags & self.flag_mask, exact: None }
    }

    #[inline(always)]
    fn rounded<'a>(
        &self,
        grid: &'a Grid,
        negative: bool,
        exact: &Exact,
        mode: Mode,
    ) -> Expected<'a> {
        let real = exact.real(Tolerance::NONE, self.narrow);
        let position = grid.locate(real);
        let round = |mode| grid.round_at(position, real, mode, negative);
        let (ranks, flags) = match self.accuracy {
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
        Expected { exact: Some((real, position)), ..self.between(grid, negative, ranks, flags) }
    }

    /// The ranks strictly within a relative `2^-bits` of the exact result. Below the normal range
    /// they reach one rank further, and past either end to whatever a rounding would give.
    fn within(
        &self,
        grid: &Grid,
        negative: bool,
        exact: &Exact,
        bits: u32,
        subnormal: bool,
    ) -> (u128, u128) {
        let edge = |sign, mode| {
            grid.round(exact.real(Tolerance { sign, bits }, self.narrow), mode, negative)
        };
        let (below, above) = (edge(-1, Mode::Rtz), edge(1, outward(negative)));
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
