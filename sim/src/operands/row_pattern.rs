//! Draws the elements of one row: typical ones, and those on which a sum, a maximum or a mean goes
//! wrong. A *rank* indexes a format's magnitudes from zero.

use crate::draw::{Draw, Random, landmarks};
use crate::number::{ExactReal, Grid};
use itertools::Itertools;
use quorad_hdl::{Mode, Options, RowOp};

/// What the elements of a row are like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowPattern {
    /// They are spread like a bell at a random scale, often around a mean that is not zero.
    Bell,
    /// They come from every binade.
    Scattered,
    /// One is far larger than the rest, of which a sum keeps only the first few bits.
    OneHuge,
    AllEqual,
    /// They are a few ulps apart, so their mean is far larger than their spread.
    NearlyEqual,
    /// They are zeros, subnormals and the smallest normal numbers.
    AllTiny,
    /// They are near the largest number of either sign.
    AllHuge,
    /// Each is a new maximum.
    Rising,
    Falling,
    /// Some or all are minus infinity, or else the lowest number.
    Masked,
    /// A few are NaNs, infinities, zeros or other edge values.
    Special,
    /// They are zero or one magnitude of either sign, so that results are often exact.
    Ternary,
}

impl RowPattern {
    pub const ALL: [Self; 12] = [
        Self::Bell,
        Self::Scattered,
        Self::OneHuge,
        Self::AllEqual,
        Self::NearlyEqual,
        Self::AllTiny,
        Self::AllHuge,
        Self::Rising,
        Self::Falling,
        Self::Masked,
        Self::Special,
        Self::Ternary,
    ];
}

/// The state from which one row is drawn.
pub(super) struct RowDraw<'a> {
    grid: &'a Grid,
    random: &'a mut Random,
    is_softmax: bool,
    /// The typical size of the row's elements.
    scale: f64,
}

impl<'a> RowDraw<'a> {
    pub fn new(options: &Options, grid: &'a Grid, random: &'a mut Random) -> Self {
        let is_softmax = options.row_op() == Some(RowOp::Softmax);
        let (low, high) = (grid.min_scale, libm::ilogb(grid.double(grid.largest(false))));
        let exponent = match random.up_to(3) {
            0 => random.between(low, high),
            // Here the smaller results of softmax underflow.
            1 if is_softmax => random.between(2, 7),
            // Here the mean square is near epsilon.
            1 => (libm::ilogb(options.epsilon().0.nearest) / 2).max(low) + random.between(-6, 6),
            _ => random.between(-4, 4),
        };
        let scale = libm::scalbn(1.0 + fraction(random), exponent.clamp(low, high));
        Self { grid, random, is_softmax, scale }
    }

    /// Returns the encodings of a row.
    pub fn elements(&mut self, pattern: RowPattern, length: usize) -> Vec<u128> {
        let (grid, largest) = (self.grid, self.grid.largest(false));
        match pattern {
            RowPattern::Bell => self.bell(length),
            RowPattern::Scattered => self.ranks(length, |draw| draw.uniform(grid)),
            RowPattern::OneHuge => self.one_huge(length),
            RowPattern::AllEqual => {
                let any = self.ranks(1, |draw| draw.patterned(grid))[0];
                vec![self.random.pick(&[any, self.near(self.scale)]); length]
            }
            RowPattern::NearlyEqual => self.nearly_equal(length),
            RowPattern::AllTiny => {
                let bits = self.random.up_to(if grid.is_float() { grid.precision() } else { 2 });
                self.ranks(length, |draw| draw.random.short(bits + 1).min(largest))
            }
            RowPattern::AllHuge => {
                let bits = self.random.up_to(grid.precision());
                let row =
                    self.ranks(length, |draw| largest.saturating_sub(draw.random.short(bits)));
                let has_one_sign = self.random.one_in(2);
                let positive = |bits| grid.encode(false, grid.rank(bits).1);
                row.into_iter().map(|x| if has_one_sign { positive(x) } else { x }).collect()
            }
            RowPattern::Rising => self.ramp(length),
            RowPattern::Falling => self.ramp(length).into_iter().rev().collect(),
            RowPattern::Masked => self.masked(length),
            RowPattern::Special => {
                let (mut row, count) = (self.bell(length), self.random.pick(&[1, 1, 2, length]));
                let mark = self.random.pick(&landmarks(grid)[..7]);
                let marks = self.ranks(count, |draw| match draw.random.one_in(4) {
                    true => draw.random.pick(&landmarks(grid)),
                    false => mark,
                });
                marks.into_iter().for_each(|mark| row[self.position(length)] = mark);
                row
            }
            RowPattern::Ternary => {
                let rank = grid.rank(self.near(self.scale)).1;
                let odds = self.random.pick(&[1, 2, length as u32]);
                self.ranks(length, |draw| if draw.random.one_in(odds) { rank } else { 0 })
            }
        }
    }

    /// The encoding of the finite number that is nearest to `x`, or to its magnitude if the format
    /// has no sign.
    fn near(&self, x: f64) -> u128 {
        let negative = x < 0.0 && self.grid.has_negatives();
        let magnitude = x.is_normal().then(|| ExactReal::of_double(x.abs().to_bits(), 0));
        let rank = magnitude.map_or(0, |size| self.grid.round(size, Mode::Rne, negative).rank);
        self.grid.encode(negative, rank.min(self.grid.largest(negative)))
    }

    /// Draws ranks, and gives each a random sign.
    fn ranks(&mut self, length: usize, rank: impl Fn(&mut Draw<'_>) -> u128) -> Vec<u128> {
        let grid = self.grid;
        let draw = &mut Draw { random: self.random, operand: grid, divisor: grid, result: grid };
        let signed = |_| {
            let negative = grid.has_negatives() && draw.random.one_in(2);
            grid.encode(negative, rank(draw))
        };
        (0..length).map(signed).collect()
    }

    /// Draws a position in a row. The first and the last are common.
    fn position(&mut self, length: usize) -> usize {
        let any = self.random.up_to(length as u32 - 1) as usize;
        self.random.pick(&[0, length - 1, any, any])
    }

    /// Draws a number from -2 to 2, with the bell shape of a sum.
    fn deviate(&mut self) -> f64 {
        (0..4).map(|_| fraction(self.random) - 0.5).sum()
    }

    /// Draws zero, or a number that may be far larger than the row's spread.
    fn mean(&mut self) -> f64 {
        let size = libm::scalbn(self.scale, self.random.up_to(self.grid.precision()) as i32);
        if self.random.one_in(2) { 0.0 } else { self.deviate() * size }
    }

    fn bell(&mut self, length: usize) -> Vec<u128> {
        let mean = self.mean();
        let values = (0..length).map(|_| mean + self.deviate() * self.scale).collect_vec();
        values.into_iter().map(|x| self.near(x)).collect()
    }

    /// The other elements are often equal, so that their truncations add up.
    fn one_huge(&mut self, length: usize) -> Vec<u128> {
        let gap = 1.0 + 40.0 * fraction(self.random) * fraction(self.random);
        let (rest, huge) = match self.random.up_to(3) {
            0 => (self.scale, f64::MAX),
            _ if self.is_softmax => (self.scale - gap, self.scale),
            _ => (self.scale / libm::exp2(gap), self.scale),
        };
        let spread = self.random.pick(&[0.0, 0.125]);
        let values = (0..length).map(|_| rest * (1.0 + spread * self.deviate())).collect_vec();
        let mut row = values.into_iter().map(|x| self.near(x)).collect_vec();
        let is_negative = !self.is_softmax && self.random.one_in(2);
        row[self.position(length)] = self.near(if is_negative { -huge } else { huge });
        row
    }

    /// Either all elements differ a little from the first rank, or only a few do.
    fn nearly_equal(&mut self, length: usize) -> Vec<u128> {
        let grid = self.grid;
        let any = self.ranks(1, |draw| draw.patterned(grid))[0];
        let (negative, first) = grid.rank(self.random.pick(&[any, self.near(self.scale)]));
        let (reach, odds) = (self.random.pick(&[1, 2, 7]), self.random.pick(&[1, length as u32]));
        let element = |_| {
            let step =
                if self.random.one_in(odds) { self.random.between(-reach, reach) } else { 0 };
            let rank = first.saturating_add_signed(step.into()).min(grid.largest(negative));
            grid.encode(negative, rank)
        };
        (0..length).map(element).collect()
    }

    /// The elements rise in equal steps of their values, or of their ranks.
    fn ramp(&mut self, length: usize) -> Vec<u128> {
        if self.random.one_in(3) {
            let grid = self.grid;
            let ends = self.ranks(2, |draw| draw.uniform(grid));
            let [a, b] = [ends[0], ends[1]].map(|end| grid.rank(end).1);
            let rank = |at| a.min(b) + a.abs_diff(b) * at / length as u128;
            return (0..length as u128).map(|at| grid.encode(false, rank(at))).collect();
        }
        let step = self.scale / self.random.pick(&[1.0, 8.0, length as f64]);
        let below_zero = self.grid.has_negatives() && self.random.one_in(2);
        let first = self.mean().abs() - if below_zero { step * length as f64 / 2.0 } else { 0.0 };
        (0..length).map(|at| self.near(first + step * at as f64)).collect()
    }

    /// The mask covers the row's start, its end, random elements, all but one, or all.
    fn masked(&mut self, length: usize) -> Vec<u128> {
        let (grid, lowest) = (self.grid, self.grid.largest(true));
        // One infinity makes every result of a norm special, so a norm's mask is seldom an
        // infinity.
        let is_infinite = grid.has_infinity() && self.is_softmax != self.random.one_in(4);
        let mask = grid.encode(lowest != 0, lowest + u128::from(is_infinite));
        let (mut row, edge, way) = (self.bell(length), self.position(length), self.random.up_to(7));
        for (at, element) in row.iter_mut().enumerate() {
            let is_masked = match way {
                0 | 1 => at < edge,
                2 | 3 => at > edge,
                4 | 5 => self.random.one_in(2),
                _ => at != edge || way == 7,
            };
            *element = if is_masked { mask } else { *element };
        }
        row
    }
}

/// Draws from 0 to just below 1.
fn fraction(random: &mut Random) -> f64 {
    libm::scalbn((random.word() >> 11) as f64, -53)
}
