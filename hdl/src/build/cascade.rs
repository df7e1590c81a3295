//! Builds a sum of products on pipelined DSP blocks, each of which has an adder inside.
//!
//! The blocks form a *cascade*: each adds its product to the sum from the block before it. Each
//! product is a `Piece` small enough for one block. A bit of *weight* w is worth 2^w.

use super::adders::{Row, add_rows};
use super::circuit::Wire;
use super::tiling::Piece;
use crate::ir::{Op, ones};
use quorad_tables::Dyadic;

/// The most blocks in any cascade. Each adds a cycle, so more products are split among several
/// cascades in parallel.
pub const LONGEST_CASCADE: usize = 6;

/// Adds `products` to `sum`, whose lowest bit has the weight `cut`, on adders of `adder_bits`.
/// Columns below `cut` are dropped, and the sum wraps. No cascade has more than `longest` blocks.
pub fn cascade<'g>(
    sum: Wire<'g>,
    cut: i32,
    products: Vec<Piece<'g>>,
    adder_bits: u32,
    longest: usize,
) -> Wire<'g> {
    let (subtracted, added): (Vec<_>, Vec<_>) =
        products.into_iter().partition(|piece| piece.negative);
    let sum = add(sum, cut, added, adder_bits, longest);
    // Synthesis infers an adder in a DSP block but no subtractor, so use c - p = !(!c + p).
    if subtracted.is_empty() { sum } else { !add(!sum, cut, subtracted, adder_bits, longest) }
}

/// Returns `sum` plus the magnitudes of `products`. It splits the products evenly among cascades,
/// starts the first from `sum`, and adds the cascades' results in logic.
fn add<'g>(
    sum: Wire<'g>,
    cut: i32,
    mut products: Vec<Piece<'g>>,
    adder_bits: u32,
    longest: usize,
) -> Wire<'g> {
    products.sort_by_key(|piece| piece.weight);
    let Some(first) = products.first() else { return sum };
    // The first block's adder takes as many low bits of the sum as leave it room for a carry. The
    // other bits are added in logic.
    let (end, reach) = (cut + sum.width() as i32, first.weight + adder_bits as i32);
    let bits_in_dsp = if end <= reach { sum.width() } else { (reach - 1 - cut).max(0) as u32 };
    let in_logic = Row::new(sum.bits_from(bits_in_dsp), cut + bits_in_dsp as i32, false);

    let length = products.len().div_ceil(products.len().div_ceil(longest));
    let starts = std::iter::once(sum.resized(bits_in_dsp)).chain(std::iter::repeat(sum.resized(0)));
    let chains =
        products.chunks(length).zip(starts).map(|(pieces, start)| chain(start, cut..end, pieces));
    let rows = chains.filter_map(|bits| Row::new(bits, cut, false)).chain(in_logic).collect();
    add_rows(rows, end).map_or(sum.circuit.zeros(sum.width()), |row| row.columns(cut, end))
}

/// Adds the products to `start`, lowest first, and returns `columns` of the sum. The bits of the
/// sum that lie below a product are final, so they bypass its block.
fn chain<'g>(start: Wire<'g>, columns: std::ops::Range<i32>, products: &[Piece<'g>]) -> Wire<'g> {
    // Track the largest possible sum, so that each block's adder is no wider than it needs to be.
    let mut largest = Dyadic::new(ones(start.significant_width()), columns.start);
    let (mut sum, mut lsb) = (start, columns.start);
    for piece in products {
        largest = largest + piece.largest();
        let top = largest.floor_log2().map_or(piece.weight, |log| log + 1).min(columns.end);
        let addend = sum.window(piece.weight - lsb..top - lsb);
        let final_bits = sum.resized((piece.weight - lsb).max(0) as u32);
        sum = addend.plus_product([piece.bits, piece.factor], Op::DspMac).concat(final_bits);
        lsb = lsb.min(piece.weight);
    }
    sum.window(columns.start - lsb..columns.end - lsb)
}
