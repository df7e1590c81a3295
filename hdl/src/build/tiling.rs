//! Cuts a product into pieces that each fit one multiplier or one row of AND gates.
//!
//! It tries several ways to cover the product with blocks of the multiplier's shape. In each, the
//! smallest blocks are dropped while the tolerance lasts, and every other block goes to a
//! multiplier or to logic, whichever costs less. The cheapest covering wins. The *tolerance* is the
//! most that the dropped blocks may add up to, and a bit of *weight* w is worth 2^w.

use super::circuit::Wire;
use crate::ir::ones;
use crate::target::Device;
use itertools::iproduct;
use quorad_tables::Dyadic;
use std::ops::Range;

/// The unsigned number `bits * factor * 2^weight`, added or subtracted.
#[derive(Clone, Copy)]
pub struct Piece<'g> {
    pub bits: Wire<'g>,
    /// A factor of one bit is built as a row of AND gates, and a wider one on a multiplier. A plain
    /// value has the constant factor 1, whose gates fold away.
    pub factor: Wire<'g>,
    pub weight: i32,
    pub negative: bool,
}

impl<'g> Piece<'g> {
    /// The plain value `bits * 2^weight`, added.
    pub fn of(bits: Wire<'g>, weight: i32) -> Self {
        Self { bits, factor: bits.circuit.flag(true), weight, negative: false }
    }

    /// Returns the piece `bits * factor`, with this piece's sign and a weight that is `shift`
    /// higher.
    pub fn part(&self, bits: Wire<'g>, factor: Wire<'g>, shift: u32) -> Self {
        Self { bits, factor, weight: self.weight + shift as i32, ..*self }
    }

    /// Does it need a multiplier?
    pub fn is_product(&self) -> bool {
        self.factor.width() > 1
    }

    /// Its largest possible magnitude.
    pub fn largest(&self) -> Dyadic {
        Dyadic::new(ones(self.bits.width()) * ones(self.factor.width()), self.weight)
    }
}

/// The pieces of one product: those to build, and those small enough to leave out.
#[derive(Default)]
pub struct Tiling<'g> {
    pub kept: Vec<Piece<'g>>,
    pub dropped: Vec<Piece<'g>>,
}

/// The product of a range of bits of each operand. Weights here count from the product's lowest
/// bit.
struct Block {
    x: Range<u32>,
    y: Range<u32>,
    /// It lies above the diagonal of a square, so it also stands for its mirror image.
    doubled: bool,
}

/// What becomes of a block.
#[derive(Clone)]
enum Fate {
    Dropped,
    Logic,
    Multiplier,
}

impl Block {
    fn weight(&self) -> i32 {
        (self.x.start + self.y.start + u32::from(self.doubled)) as i32
    }

    fn largest(&self) -> f64 {
        let largest = |bits: &Range<u32>| 2f64.powi(bits.len() as i32) - 1.0;
        largest(&self.x) * largest(&self.y) * 2f64.powi(self.weight())
    }

    /// The LUTs that build its bits in `columns` as rows. Each bit costs 2, for an AND gate and an
    /// adder cell, and each row costs 4 more.
    fn cost_in_logic(&self, columns: &Range<i32>) -> f32 {
        let (rows, length) = (self.x.len().min(self.y.len()), self.x.len().max(self.y.len()));
        let row = |row: usize| match overlap(self.weight() + row as i32, length, columns) {
            0.0 => 0.0,
            bits => 2.0 * bits + 4.0,
        };
        (0..rows).map(row).sum()
    }

    /// Its cost in LUTs on a multiplier, with one adder cell for each of its bits in `columns`.
    /// This is infinite if it cannot go on one.
    fn cost_on_multiplier(&self, columns: &Range<i32>, device: &Device) -> f32 {
        // Synthesis leaves a product in logic if a factor or the result has too few bits.
        let reach = (columns.end - self.weight()) as usize;
        let narrowest = self.x.len().min(self.y.len()).min(reach);
        let product = (self.x.len() + self.y.len()).min(reach);
        let is_small =
            narrowest < device.least_factor as usize || product < device.least_product as usize;
        if device.multiplier.is_none() || is_small {
            return f32::INFINITY;
        }
        device.dsp_worth + overlap(self.weight(), product, columns)
    }
}

/// How many of the `length` columns from `low` upwards lie in `columns`.
fn overlap(low: i32, length: usize, columns: &Range<i32>) -> f32 {
    ((low + length as i32).min(columns.end) - low.max(columns.start)).max(0) as f32
}

/// `0..length` in chunks of `size`, with the short one at the bottom or at the top.
fn chunks(length: u32, size: u32, from_top: bool) -> impl Iterator<Item = Range<u32>> + Clone {
    (0..length.div_ceil(size)).map(move |index| {
        let (near, far) = (index * size, length.min((index + 1) * size));
        if from_top { length - far..length - near } else { near..far }
    })
}

/// Returns the ways to cover the columns below `end` of a product of factors of these `widths`,
/// with multipliers of one `shape`.
fn coverings(widths: (u32, u32), shape: (u32, u32), end: i32, square: bool) -> Vec<Vec<Block>> {
    // This gives the bits of one factor that reach below `end`, given the other's lowest bit.
    let useful =
        |width: u32, other_low: u32| (end - other_low as i32).clamp(0, width as i32) as u32;
    // One operand is cut into strips, and along each strip the other is cut into chunks. Try each
    // operand for the strips (`swap`), the multiplier either way round (`turn`), and the short
    // strip and the short chunk at either end.
    let both = [true, false];
    let mut coverings = Vec::new();
    for (swap, turn, strips_from_top, from_top) in iproduct!(both, both, both, both) {
        if turn && shape.0 == shape.1 {
            continue;
        }
        let (across, along) = if swap { (widths.1, widths.0) } else { widths };
        let (thick, long) = if turn { shape } else { (shape.1, shape.0) };
        let blocks = chunks(useful(across, 0), thick, strips_from_top).flat_map(|strip| {
            chunks(useful(along, strip.start), long, from_top).map(move |chunk| {
                let (x, y) = if swap { (chunk, strip.clone()) } else { (strip.clone(), chunk) };
                Block { x, y, doubled: false }
            })
        });
        coverings.push(blocks.collect());
    }
    // A square is symmetric, so it can also be covered by the blocks on and above its diagonal.
    for from_top in both.into_iter().filter(|_| square) {
        let parts = chunks(useful(widths.0, 0), shape.1, from_top);
        let upper = iproduct!(parts.clone(), parts).filter(|(x, y)| x.start >= y.start);
        let blocks = upper.map(|(x, y)| Block { doubled: x != y, x, y });
        coverings.push(blocks.filter(|block| block.weight() < end).collect());
    }
    coverings
}

/// Sorts the blocks from the smallest up, and decides whether each is dropped, built in logic or
/// put on a multiplier. Returns the total cost in LUTs, and those decisions.
fn assign(blocks: &mut [Block], end: i32, tolerance: f64, device: &Device) -> (f32, Vec<Fate>) {
    blocks.sort_by(|a, b| a.largest().total_cmp(&b.largest()));
    let (mut left, mut dropped) = (tolerance, 0);
    // A tenth of the tolerance is kept for dropping low columns of the other blocks.
    while dropped < blocks.len() && blocks[dropped].largest() <= left - 0.1 * tolerance {
        left -= blocks[dropped].largest();
        dropped += 1;
    }
    // Estimate the low columns that will be dropped later, from each block's share of the tolerance
    // that is left. Those columns are not costed. Counting 4 more shares than there are blocks
    // makes the estimate cautious.
    let share = left / (4 + blocks.len() - dropped) as f64;
    let columns = (if share >= 1.0 { share.log2() as i32 } else { 0 })..end;
    let mut fates = vec![Fate::Dropped; dropped];
    let mut cost = 0.0;
    for block in &blocks[dropped..] {
        let logic = block.cost_in_logic(&columns);
        let multiplier = block.cost_on_multiplier(&columns, device);
        cost += logic.min(multiplier);
        fates.push(if logic <= multiplier { Fate::Logic } else { Fate::Multiplier });
    }
    (cost, fates)
}

/// The cheapest tiling of `product`, modulo 2^end, that drops at most `tolerance`.
pub fn tile<'g>(product: Piece<'g>, device: &Device, end: i32, tolerance: f64) -> Tiling<'g> {
    let (x, y) = (product.bits, product.factor);
    // From here on, weights count from the product's lowest bit.
    let (end, tolerance) = (end - product.weight, tolerance * 2f64.powi(-product.weight));
    let widths = (x.width(), y.width());
    let whole = widths.0.max(widths.1);
    let shape = device.multiplier.unwrap_or((whole, whole));
    let is_square = x.signal() == y.signal();
    let assigned = coverings(widths, shape, end, is_square).into_iter();
    let assigned = assigned.map(|mut blocks| (assign(&mut blocks, end, tolerance, device), blocks));
    let cheapest = assigned.min_by(|((a, _), _), ((b, _), _)| a.total_cmp(b));
    let ((_, fates), blocks) = cheapest.expect("there is a covering");
    let mut tiling = Tiling::default();
    for (block, fate) in blocks.into_iter().zip(fates) {
        let shift = block.weight() as u32;
        let piece = product.part(x.slice(block.x), y.slice(block.y), shift);
        match fate {
            Fate::Dropped => tiling.dropped.push(piece),
            Fate::Logic => tiling.kept.extend(rows(piece)),
            Fate::Multiplier => tiling.kept.push(piece),
        }
    }
    tiling
}

/// A product as one gated row for each bit of its shorter operand.
fn rows(product: Piece<'_>) -> impl Iterator<Item = Piece<'_>> {
    let mut factors = [product.factor, product.bits];
    factors.sort_by_key(|factor| factor.width());
    let [short, long] = factors;
    let is_square = short.signal() == long.signal();
    (0..short.width()).map(move |index| {
        if !is_square {
            return product.part(long, short.bit(index), index);
        }
        // A square needs half as many gates, because x^2 is the sum over i of
        // x_i * 4^i * (1 + 4 * (x >> (i + 1))).
        let folded = long.bits_from(index + 1).concat(long.circuit.constant(1, 2));
        product.part(folded, short.bit(index), 2 * index)
    })
}
