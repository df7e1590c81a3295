//! Builds sums of values and products, either exactly or truncated within a tolerance.
//!
//! A [`Sum`] only collects terms. Truncating it splits each product into *pieces* that fit the
//! multipliers. It then drops the smallest pieces and the lowest columns while the tolerance lasts,
//! and bounds what that loses. Building it adds the remaining pieces in the way that suits the
//! device. Columns are named by their *weight*: a bit of weight w is worth 2^w.

use super::adders::{Row, add_rows, add_rows_compactly};
use super::carry_save::add_in_carry_save;
use super::cascade::{LONGEST_CASCADE, cascade};
use super::circuit::{Circuit, Wire};
use super::fixed::{Fixed, on_grid, width_for};
use super::passes;
use super::tiling::{Piece, tile};
use itertools::iproduct;
use quorad_tables::{Dyadic, Interval};
use std::ops::Range;

/// A sum that has not been built yet.
#[derive(Clone)]
pub struct Sum<'g> {
    circuit: &'g Circuit,
    terms: Vec<Piece<'g>>,
    constant: Dyadic,
    /// The exact sum lies in this interval.
    range: Interval,
    /// The operand widths of the shared multiplier, or `None` if each product has its own.
    shared: Option<(u32, u32)>,
    /// Its rows are added in the order that takes the least logic, and not the least time.
    is_compact: bool,
    /// The most pipelined DSP blocks that add to each other in a row.
    longest_cascade: usize,
}

/// A sum whose dropped pieces and columns have been chosen, but which is not built yet.
pub struct Truncated<'g> {
    sum: Sum<'g>,
    /// The weight of the lowest column that is added.
    cut: i32,
    /// The weight of the lowest column that is kept after the final rounding.
    lsb: i32,
    /// The error that comes of leaving out small products and low columns.
    pub omitted: Interval,
}

impl<'g> Sum<'g> {
    pub fn zero(circuit: &'g Circuit) -> Self {
        let (constant, range) = (Dyadic::zero(), Interval::zero());
        let (shared, is_compact) = (circuit.device.shared, false);
        let (terms, longest_cascade) = (Vec::new(), LONGEST_CASCADE);
        Self { circuit, terms, constant, range, shared, is_compact, longest_cascade }
    }

    pub fn of(value: &Fixed<'g>) -> Self {
        let sum = Self::zero(value.circuit());
        if value.range.width().is_zero() {
            return sum.offset(&value.range.lo);
        }
        let (bits, constant) = value.offset_binary();
        let terms = vec![Piece::of(bits, value.lsb)];
        Self { terms, constant, range: value.range.clone(), ..sum }
    }

    pub fn product(x: &Fixed<'g>, y: &Fixed<'g>) -> Self {
        let terms = iproduct!(parts(x), parts(y)).map(|(p, q)| {
            let (long, short) = if p.bits.width() < q.bits.width() { (q, p) } else { (p, q) };
            let (weight, negative) = (p.weight + q.weight, p.negative != q.negative);
            Piece { bits: long.bits, factor: short.bits, weight, negative }
        });
        Self { terms: terms.collect(), range: &x.range * &y.range, ..Self::zero(x.circuit()) }
    }

    pub fn square(x: &Fixed<'g>) -> Self {
        Self { range: x.range.square(), ..Self::product(x, x) }
    }

    /// Gives its products multipliers of their own, even in a shared unit.
    pub fn unshared(self) -> Self {
        Self { shared: None, ..self }
    }

    /// Saves logic at some cost in time, unless the unit optimizes latency. That pays where a wide
    /// sum has many short rows, as a truncated product does.
    pub fn compact(self) -> Self {
        Self { is_compact: !self.circuit.device.optimizes_latency, ..self }
    }

    /// Limits each cascade of DSP blocks. Shorter ones take fewer cycles, and more adders in logic.
    pub fn in_cascades_of(self, longest_cascade: usize) -> Self {
        Self { longest_cascade, ..self }
    }

    /// The sum plus `constant`.
    pub fn offset(self, constant: &Dyadic) -> Self {
        let range = self.range + Interval::point(constant.clone());
        Self { constant: self.constant + constant, range, ..self }
    }

    /// One bit, as 0 or 1.
    pub fn flag(bit: Wire<'g>) -> Self {
        Self::of(&Fixed::flag(bit))
    }

    /// An unsigned `magnitude`, negated if `is_negative` is set. That inverts its bits, and adds one last
    /// place.
    pub fn signed(magnitude: &Fixed<'g>, is_negative: Wire<'g>) -> Self {
        match is_negative.constant() {
            Some(is_negative) => Self::of(magnitude).negated_if(is_negative),
            None => {
                Self::of(&magnitude.inverted_if(is_negative))
                    + Self::flag(is_negative).scaled(magnitude.lsb)
            }
        }
    }

    pub fn plus(self, integer: i32) -> Self {
        self.offset(&Dyadic::from(i64::from(integer)))
    }

    /// The sum times 2^k.
    pub fn scaled(mut self, k: i32) -> Self {
        self.terms.iter_mut().for_each(|term| term.weight += k);
        Self { constant: self.constant.scaled(k), range: self.range.scaled(k), ..self }
    }

    pub fn negated_if(self, negate: bool) -> Self {
        if negate { -self } else { self }
    }

    /// The caller has proved that the exact sum lies in `range`. Higher columns are never built,
    /// which is how a small remainder costs only the low bits of its product.
    pub fn assume_range(self, range: &Interval) -> Self {
        Self { range: self.range.intersect(range), ..self }
    }

    /// Builds only the columns that `range` needs, so the sum wraps. Unlike [`Self::assume_range`],
    /// this replaces the range that the terms give.
    pub fn modulo(self, range: &Interval) -> Self {
        Self { range: range.clone(), ..self }
    }

    /// Whether nothing in it is subtracted, so that no truncation can make it negative.
    pub fn only_adds(&self) -> bool {
        !self.constant.is_negative() && self.terms.iter().all(|term| !term.negative)
    }

    /// The weight of its lowest column.
    pub fn lsb(&self) -> i32 {
        self.terms.iter().map(|term| term.weight).chain(self.constant.lsb()).min().unwrap_or(0)
    }

    /// Builds the sum with nothing left out.
    pub fn exact(self) -> Fixed<'g> {
        self.truncated(None, &Dyadic::zero()).build()
    }

    /// Leaves out as much as `tolerance` allows, then rounds down to a multiple of 2^lsb. With no
    /// `lsb`, every column that is added is kept.
    pub fn truncated(self, lsb: Option<i32>, tolerance: &Dyadic) -> Truncated<'g> {
        let floor = self.lsb().min(lsb.unwrap_or(i32::MAX));
        let mut end = floor + width_for(&self.range, floor) as i32;
        // The error of the omissions may widen the sum by a column. If so, tile it again at that
        // width.
        loop {
            let truncated = self.clone().tiled(floor..end, lsb, tolerance);
            let needed = floor + width_for(&(&self.range + &truncated.omitted), floor) as i32;
            if needed <= end {
                return truncated;
            }
            end = needed;
        }
    }

    /// Splits each product into pieces within `columns`, dropping the smallest. It then spends the
    /// rest of `tolerance` on the `cut`, the weight below which no column is added.
    fn tiled(mut self, columns: Range<i32>, lsb: Option<i32>, tolerance: &Dyadic) -> Truncated<'g> {
        let (floor, end, ceiling) = (columns.start, columns.end, lsb.unwrap_or(i32::MAX));
        let (mut tolerance_left, mut omitted) = (tolerance.clone(), Interval::zero());
        for term in std::mem::take(&mut self.terms) {
            if !term.is_product() {
                self.terms.push(term);
                continue;
            }
            let tiling = match self.shared {
                Some(shape) => passes::tile(term, shape, end, tolerance_left.to_f64()),
                None => tile(term, &self.circuit.device, end, tolerance_left.to_f64()),
            };
            for piece in tiling.dropped {
                tolerance_left = tolerance_left - piece.largest();
                omitted = omitted + loss(&piece, piece.largest());
            }
            self.terms.extend(tiling.kept);
        }
        // This is the most that a piece loses if its columns below `cut` are dropped.
        let lost = |piece: &Piece<'_>, cut: i32| match piece.weight < cut {
            true => piece.largest().min(Dyadic::pow2(cut) - Dyadic::pow2(piece.weight)),
            false => Dyadic::zero(),
        };
        let total = |cut| self.terms.iter().fold(Dyadic::zero(), |sum, p| sum + lost(p, cut));
        // Take the highest cut that the tolerance allows. It must not lie above the result's lowest
        // bit or the constant's, and must leave at least one column.
        let highest = tolerance_left.floor_log2().map_or(floor, |log| log + 1).min(ceiling);
        let highest = highest.min(self.constant.lsb().unwrap_or(highest)).min(end - 1);
        let cut =
            (floor + 1..=highest).rev().find(|&cut| total(cut) <= tolerance_left).unwrap_or(floor);
        omitted = self.terms.iter().fold(omitted, |sum, p| sum + loss(p, lost(p, cut)));
        Truncated { sum: self, cut, lsb: lsb.unwrap_or(cut), omitted }
    }
}

impl<'g> Truncated<'g> {
    /// The error of the final rounding down, from a multiple of 2^cut to one of 2^lsb.
    pub fn rounding(&self) -> Interval {
        Interval::new(Dyadic::pow2(self.cut) - Dyadic::pow2(self.lsb), Dyadic::zero())
    }

    /// The error, which is the built value minus the exact sum.
    pub fn error(&self) -> Interval {
        &self.omitted + self.rounding()
    }

    /// The weight of the lowest column that is added.
    pub fn cut(&self) -> i32 {
        self.cut
    }

    /// Builds the sum, and rounds it down.
    pub fn build(self) -> Fixed<'g> {
        self.unrounded().floor(self.lsb)
    }

    /// The weight of the lowest column that is kept.
    pub fn lsb(&self) -> i32 {
        self.lsb
    }

    /// Builds the sum with every column that is added, before the final rounding.
    pub fn unrounded(&self) -> Fixed<'g> {
        let (cut, circuit) = (self.cut, self.sum.circuit);
        let range = on_grid(&(&self.sum.range + &self.omitted), cut);
        let width = width_for(&range, cut);
        let end = cut + width as i32;
        let constant = circuit.constant(self.sum.constant.units(cut), width);
        let pieces = self.sum.terms.iter().filter(|piece| piece.weight < end);
        // A shared multiplier or a pipelined DSP block has an adder of its own. In that case the
        // other rows are added first, and the products are accumulated onto their sum.
        let dsp = circuit.device.pipelined_dsp();
        let accumulates = self.sum.shared.is_some() || dsp.is_some();
        let (products, rows): (Vec<_>, Vec<_>) =
            pieces.partition(|piece| accumulates && piece.is_product());
        let rows =
            rows.iter().filter_map(|piece| Row::new(columns(piece, cut, end), cut, piece.negative));
        let add = match (circuit.device.has_gates, self.sum.is_compact) {
            (true, _) => add_in_carry_save,
            (false, true) => add_rows_compactly,
            (false, false) => add_rows,
        };
        let sum = add(rows.chain(Row::new(constant, cut, false)).collect(), end);
        let bits = sum.map_or(circuit.zeros(width), |row| row.columns(cut, end));
        let bits = match dsp.filter(|_| self.sum.shared.is_none()) {
            Some(dsp) => cascade(bits, cut, products, dsp.adder_bits, self.sum.longest_cascade),
            None => passes::accumulate(bits, cut, products),
        };
        Fixed { bits, lsb: cut, range }
    }
}

/// Splits a number into unsigned parts. A sign bit becomes a part that is subtracted.
fn parts<'g>(value: &Fixed<'g>) -> Vec<Piece<'g>> {
    if !value.is_signed() {
        return vec![Piece::of(value.bits, value.lsb)];
    }
    let low = Piece::of(value.bits.resized(value.bits.width() - 1), value.lsb);
    let sign = Piece { negative: true, ..Piece::of(value.bits.msb(), value.end() - 1) };
    if low.bits.width() == 0 { vec![sign] } else { vec![low, sign] }
}

/// The effect on a sum of losing up to `amount` of a piece.
fn loss(piece: &Piece<'_>, amount: Dyadic) -> Interval {
    Interval::between(Dyadic::zero(), if piece.negative { amount } else { -amount })
}

/// Builds a piece, and returns its bits of weights `cut..end`.
fn columns<'g>(piece: &Piece<'g>, cut: i32, end: i32) -> Wire<'g> {
    let window = cut - piece.weight..end - piece.weight;
    match piece.factor.width() {
        1 => piece.bits.window(window).gated_by(piece.factor),
        _ => piece.bits.times(piece.factor, window.end as u32).window(window),
    }
}

impl std::ops::Neg for Sum<'_> {
    type Output = Self;
    fn neg(mut self) -> Self {
        self.terms.iter_mut().for_each(|term| term.negative = !term.negative);
        Self { constant: -self.constant, range: -self.range, ..self }
    }
}

impl std::ops::Add for Sum<'_> {
    type Output = Self;
    fn add(mut self, other: Self) -> Self {
        self.terms.extend(other.terms);
        Self { constant: self.constant + other.constant, range: self.range + other.range, ..self }
    }
}

impl std::ops::Sub for Sum<'_> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

/// Returns `max(limit - exponent, 0)`, which is the distance of a denormalizing shift.
pub fn shortfall<'g>(exponent: &Fixed<'g>, limit: i32) -> Wire<'g> {
    let below = !exponent.at_least(limit);
    if below.is_never() {
        return below.resized(0);
    }
    let most = (Dyadic::new(limit, 0) - &exponent.range.lo).to_f64() as i32;
    let distance =
        (-Sum::of(exponent)).plus(limit).assume_range(&Interval::integers(0, most)).exact();
    distance.floor(0).bits.gated_by(below).described("shift", "how far the result is denormalized")
}
