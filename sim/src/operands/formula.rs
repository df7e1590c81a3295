//! Draws test operands for a formula.
//!
//! Each input is drawn in one of several styles, within its range. In half of the cases one input is
//! then solved for, so that a step of the formula nearly cancels, or a result lands near an edge of
//! its format. A *rank* indexes a format's magnitudes from zero.

use super::aim::{WantedResult, nudged};
use super::range::moved;
use super::solve::{Coincidence, double};
use crate::draw::{Draw, Random, landmarks};
use crate::function::Signed;
use crate::function::formula::{FormulaValue, PRECISIONS, ResultTree, enclose};
use crate::number::{ExactReal, Grid, Magnitude, Radical, Tolerance};
use crate::reference::PortGrids;
use itertools::Itertools;
use quorad_hdl::Span;
use quorad_hdl::syntax::Tree;

/// How many random ranks of an input are tried, to find two between which a solution lies.
const PROBES: usize = 8;

/// A formula, with the formats of its ports and the range of each input.
pub struct FormulaSampler<'a> {
    pub results: &'a [ResultTree],
    pub grids: &'a PortGrids,
    pub spans: &'a [Option<Span>],
}

impl FormulaSampler<'_> {
    /// Returns the encoding of each input. Half of the cases have only positive inputs where their
    /// ranges allow, so that a formula with roots in it does not mostly give NaNs.
    pub fn operands(&self, random: &mut Random) -> Vec<u128> {
        // Kinds 0 to 3 draw every input in the style of that number, and the others pick a style
        // for each input.
        let (has_signs, kind) = (random.one_in(2), random.up_to(7));
        let least_precision = self.grids.operands.iter().map(Grid::precision).fold(128, u32::min);
        let base = random.short(least_precision / 4) | 1;
        let mut operands = Vec::new();
        for (at, grid) in self.grids.operands[..self.spans.len()].iter().enumerate() {
            let style = if kind < 4 { kind } else { random.up_to(6) };
            let rank = self.rank(at, style, base, random);
            let negative = has_signs && grid.has_negatives() && random.one_in(2);
            operands.push(self.in_range(at, grid.encode_operand(negative, rank), random));
        }
        let result = random.up_to(self.results.len() as u32 - 1) as usize;
        let coincidences = Coincidence::all(&self.results[result].tree).collect_vec();
        let solution = match random.up_to(7) {
            0..4 => None,
            4..7 if !coincidences.is_empty() => {
                self.solved(random.pick(&coincidences), &operands, random)
            }
            _ => self.aimed(result, &operands, random),
        };
        if let Some((at, negative, rank)) = solution {
            // The input lands on the solution, beside it, or as far off as half of its bits.
            let draw = &mut self.draw(at, result, random);
            let reach = draw.random.pick(&[0, 0, 0, draw.operand.precision() / 2]);
            let offset = draw.random.short(reach) as i128 * draw.random.pick(&[1, -1]);
            let rank = nudged(rank.saturating_add_signed(offset), draw);
            operands[at] =
                self.in_range(at, self.grids.operands[at].encode(negative, rank), random);
        }
        operands
    }

    fn draw<'a>(&'a self, input: usize, result: usize, random: &'a mut Random) -> Draw<'a> {
        let operand = &self.grids.operands[input];
        Draw { random, operand, divisor: operand, result: &self.grids.results[result] }
    }

    fn in_range(&self, input: usize, bits: u128, random: &mut Random) -> u128 {
        self.spans[input].map_or(bits, |span| moved(bits, &span, random).0)
    }

    /// Draws the rank of an input in a style from 0 to 6.
    fn rank(&self, input: usize, style: u32, base: u128, random: &mut Random) -> u128 {
        let (grid, draw) = (&self.grids.operands[input], &mut self.draw(input, 0, random));
        let small_exponent = draw.random.between(-8, 8);
        match style {
            0 => draw.uniform(grid),
            // Products, quotients and roots of the powers of one short number are often exact.
            1 => {
                let power = base.pow(draw.random.up_to(4));
                let anywhere = draw.anywhere(power, small_exponent);
                draw.random
                    .pick(&[anywhere, draw.nearest(ExactReal::dyadic(power, small_exponent))])
            }
            // These draws stay near 1, because most functions overflow or level off elsewhere. An
            // input that cannot be as large as 2^8 stays near its own largest numbers.
            2 | 3 => {
                let ends = self.spans[input].iter().flat_map(Span::sides);
                let largest = ends.map(|(_, ranks)| *ranks.end()).max();
                let (integer, scale) = grid.scaled(largest.unwrap_or(grid.largest(false)).max(1));
                let exponent = small_exponent + (scale + integer.ilog2() as i32 - 8).min(0);
                let significand = draw.random.full(u128::BITS);
                draw.nearest(ExactReal { exponent, significand })
            }
            4 => draw.patterned(grid),
            5 => draw.random.short(grid.fraction_bits).min(grid.largest(false)),
            _ => draw.random.pick(&landmarks(grid)),
        }
    }

    /// Solves for one input, and returns its position, its sign and its rank.
    fn solved(
        &self,
        coincidence: Coincidence<'_>,
        operands: &[u128],
        random: &mut Random,
    ) -> Option<(usize, bool, u128)> {
        let at = coincidence.input(random)?;
        let grid = &self.grids.operands[at];
        // Either sign is tried, since only one of them may make a sum cancel.
        let (was_negative, rank) = grid.rank(operands[at]);
        let sides = match self.spans[at] {
            Some(span) => span.sides().collect_vec(),
            None => [false, true].map(|negative| (negative, 0..=grid.largest(negative))).into(),
        };
        let wanted = was_negative != random.one_in(2);
        let sides = sides.into_iter().filter(|(_, ranks)| ranks.start() < ranks.end());
        let (negative, ranks) = sides.into_iter().find_or_first(|side| side.0 == wanted)?;
        let (first, last) = ranks.into_inner();
        let drawn = (0..PROBES).map(|probe| self.rank(at, probe as u32 % 4, 1, random));
        let probes = drawn.chain([first, rank, last]).map(|rank| rank.clamp(first, last)).collect();
        let inputs = operands.iter().zip(&self.grids.operands);
        let inputs = inputs.map(|(&bits, grid)| double(grid, bits)).collect();
        Some((at, negative, coincidence.solve(inputs, (at, grid, negative), probes, random)?))
    }

    /// Works as [`Self::solved`] does, to bring a result near a threshold or a rounding boundary.
    fn aimed(
        &self,
        result: usize,
        operands: &[u128],
        random: &mut Random,
    ) -> Option<(usize, bool, u128)> {
        let ResultTree { tree, inputs: read } = &self.results[result];
        let at = (!read.is_empty()).then(|| random.pick(read))?;
        let wanted = random.pick(&[WantedResult::Threshold, WantedResult::Patterned]);
        let draw = &mut self.draw(at, result, random);
        let (integer, scale) = wanted.drawn(draw);
        // A result that is a power of the input is solved for exactly, in any format.
        let inputs = operands.iter().zip(&self.grids.operands);
        let inputs = inputs.map(|(&bits, grid)| grid.decode(bits)).collect_vec();
        let negative = inputs[at].0;
        match solve_power(tree, inputs, at, &Radical::dyadic(integer, scale)) {
            Some(x) => Some((at, negative, draw.nearest(x))),
            None => {
                let magnitude = libm::scalbn(integer as f64, scale).min(f64::MAX);
                self.solved(Coincidence::At(tree, magnitude), operands, random)
            }
        }
    }
}

/// Returns the magnitude of the input at `position` that makes the result's magnitude `wanted`,
/// if the formula is exactly known and proportional to a power p of that input. Multiplying the
/// input by 4 raises the result's exponent by 2p, which reveals p. Returns `None` unless 1/2 ≤ |p| ≤
/// 4.
fn solve_power(
    tree: &Tree,
    mut inputs: Vec<Signed>,
    position: usize,
    wanted: &Radical,
) -> Option<ExactReal> {
    let Magnitude::Finite { integer, scale } = inputs[position].1 else { return None };
    let mut result_at = |scale| {
        inputs[position].1 = Magnitude::Finite { integer, scale };
        let Some(FormulaValue::Exactly((_, y))) = enclose(tree, &inputs, PRECISIONS[0]) else {
            return None;
        };
        Some((y.real(Tolerance::NONE), y))
    };
    let ((first, y), (second, _)) = (result_at(scale)?, result_at(scale + 2)?);
    let twice_power = second.exponent - first.exponent;
    ((1..=8).contains(&twice_power.abs()) && first.significand == second.significand).then(|| {
        let factor = wanted
            .times(&y.power(-1, 1))
            .power(2 * twice_power.signum(), twice_power.unsigned_abs());
        factor.times(&Radical::dyadic(integer, scale)).real(Tolerance::NONE)
    })
}
