//! Solves for one input of a formula, so that some part of the formula lands where hardware goes
//! wrong: a sum nearly vanishes, a comparison is nearly a tie, the argument of a logarithm is near 1
//! or that of a sine near a zero, or a result is near a wanted number.
//!
//! It bisects the input's encodings, and evaluates the formula in doubles. So it finds an input to
//! about 50 bits.

use crate::draw::Random;
use crate::function::formula::{inputs_of, roughly, subtrees};
use crate::number::{Grid, Magnitude};
use itertools::Itertools;
use quorad_hdl::syntax::{Builtin, Infix, Smooth, Tree};
use std::f64::consts::FRAC_PI_2;

/// A condition on a formula's inputs that makes a hard case.
#[derive(Clone, Copy)]
pub enum Coincidence<'t> {
    /// The two parts have the same magnitude.
    Alike(&'t Tree, &'t Tree),
    /// The part has this magnitude.
    At(&'t Tree, f64),
    /// The part is a multiple of this number.
    Multiple(&'t Tree, f64),
}

/// Returns about the value of an encoding.
pub fn double(grid: &Grid, bits: u128) -> f64 {
    let (negative, magnitude) = grid.decode(bits);
    let magnitude = match magnitude {
        Magnitude::Zero => 0.0,
        Magnitude::Finite { integer, scale } => libm::scalbn(integer as f64, scale),
        Magnitude::Infinite => f64::INFINITY,
        Magnitude::Nan { .. } => f64::NAN,
    };
    if negative { -magnitude } else { magnitude }
}

impl<'t> Coincidence<'t> {
    /// Lists those that the steps of a tree have.
    pub fn all(tree: &'t Tree) -> impl Iterator<Item = Self> {
        subtrees(tree).into_iter().filter(|step| !step.is_constant()).filter_map(Self::of_step)
    }

    fn of_step(step: &'t Tree) -> Option<Self> {
        use Smooth::*;
        Some(match (step, step.operands()) {
            (Tree::Binary(Infix::Multiply | Infix::Divide, _), _) => return None,
            (Tree::Binary(Infix::Power, _), [base, exponent]) => {
                (!exponent.is_constant()).then_some(Self::At(base, 1.0))?
            }
            (_, [p, q, ..]) => Self::Alike(p, q),
            (Tree::Call(builtin, _), [x]) => match builtin {
                Builtin::Smooth(Log | Log2 | Log10 | Log1p | Asin | Acos | Acosh | Atanh)
                | Builtin::Erfinv => Self::At(x, 1.0),
                Builtin::Smooth(Sin | Cos) | Builtin::Tan => Self::Multiple(x, FRAC_PI_2),
                Builtin::Smooth(Sinpi | Cospi | Exp2) => Self::Multiple(x, 0.5),
                Builtin::Floor | Builtin::Ceil | Builtin::Trunc => Self::Multiple(x, 1.0),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Picks one of the inputs that it depends on, if there are any.
    pub fn input(self, random: &mut Random) -> Option<usize> {
        let inputs = match self {
            Self::Alike(p, q) => [inputs_of(p), inputs_of(q)].concat(),
            Self::At(part, _) | Self::Multiple(part, _) => inputs_of(part),
        };
        (!inputs.is_empty()).then(|| random.pick(&inputs))
    }

    /// Returns a function of the inputs that passes through zero where the condition holds. It
    /// chooses the multiple that is next above the part's value at `inputs`.
    fn miss(self, inputs: &[f64]) -> impl Fn(&[f64]) -> f64 + use<'t> {
        let goal = match self {
            Self::Multiple(part, unit) => (roughly(part, inputs).abs() / unit).ceil() * unit,
            Self::At(_, magnitude) => magnitude,
            Self::Alike(..) => 0.0,
        };
        move |inputs| match self {
            Self::Alike(p, q) => roughly(p, inputs).abs() - roughly(q, inputs).abs(),
            Self::At(part, _) | Self::Multiple(part, _) => roughly(part, inputs).abs() - goal,
        }
    }

    /// Returns a rank of the input at `position` at which the condition nearly holds. The input has
    /// the sign `negative`, and the search lies between two neighbours among the ranks `probes`.
    pub fn solve(
        self,
        mut inputs: Vec<f64>,
        (position, grid, negative): (usize, &Grid, bool),
        probes: Vec<u128>,
        random: &mut Random,
    ) -> Option<u128> {
        let miss = self.miss(&inputs);
        let mut miss_at = |rank| {
            inputs[position] = double(grid, grid.encode(negative, rank));
            miss(&inputs)
        };
        let misses = probes.into_iter().sorted().map(|rank| (rank, miss_at(rank)));
        let pairs = misses.filter(|(_, miss)| !miss.is_nan()).tuple_windows();
        let brackets = pairs.filter(|(low, high)| (low.1 < 0.0) != (high.1 < 0.0)).collect_vec();
        let (mut low, mut high) = (!brackets.is_empty()).then(|| random.pick(&brackets))?;
        while high.0 - low.0 > 1 {
            let middle = low.0.midpoint(high.0);
            let middle = (middle, miss_at(middle));
            *if (middle.1 < 0.0) == (low.1 < 0.0) { &mut low } else { &mut high } = middle;
        }
        Some(if low.1.abs() < high.1.abs() { low.0 } else { high.0 })
    }
}
