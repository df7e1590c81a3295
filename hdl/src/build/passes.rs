//! Builds a sum of products as *passes*, which are successive uses of a shared unit's one
//! multiplier.
//!
//! `tile` splits a product into *pieces* that each fit the multiplier. `accumulate` chains them, so
//! that each pass multiplies one piece's factors and adds the result of the pass before it. A bit
//! of *weight* w is worth 2^w.

use super::circuit::Wire;
use super::tiling::{self, Piece, Tiling};
use crate::ir::Op;
use crate::target::Device;
use itertools::Itertools;

/// A pass costs a cycle, which is counted as this many LUTs for each bit of its longer operand. So
/// a piece of only one or two rows is built in logic instead.
const PASS_WORTH: f32 = 4.0;

/// Splits `product`, modulo 2^end, into the cheapest pieces for a multiplier whose operand widths
/// are `shape`. The pieces that it drops add up to at most `tolerance`.
pub fn tile(product: Piece<'_>, shape: (u32, u32), end: i32, tolerance: f64) -> Tiling<'_> {
    // First drop the low bits of each factor that contribute under an eighth of the tolerance, but
    // keep at least two bits. This pays even if the multiplier has room for them, because each bit
    // widens the multiplexer that feeds the multiplier.
    let (x, y) = (product.bits, product.factor);
    let negligible = |factor: Wire<'_>, other: Wire<'_>| {
        let bits = (tolerance / 8.0).log2() - f64::from(product.weight + other.width() as i32);
        (bits.max(0.0) as u32).min(factor.width().saturating_sub(2))
    };
    let (x_cut, y_cut) = (negligible(x, y), negligible(y, x));
    let (x_high, y_high) = (x.bits_from(x_cut), y.bits_from(y_cut));
    // x·y = x_low·y + x_high·y_low·2^x_cut + x_high·y_high·2^(x_cut + y_cut). The first two terms
    // are dropped. The last argument of `part` is the exponent of a term's power of two.
    let dropped =
        [product.part(x.resized(x_cut), y, 0), product.part(x_high, y.resized(y_cut), x_cut)];
    let tolerance_left =
        dropped.iter().fold(tolerance, |left, piece| left - piece.largest().to_f64());

    // Reuse the ordinary tiler, on a pretended device whose DSP block is one pass.
    let device = Device {
        multiplier: Some(shape),
        least_factor: 2,
        least_product: 0,
        dsp_worth: PASS_WORTH * x_high.width().max(y_high.width()).min(shape.0) as f32,
        ..x.circuit.device
    };
    let mut tiling =
        tiling::tile(product.part(x_high, y_high, x_cut + y_cut), &device, end, tolerance_left);
    tiling.dropped.extend(dropped);
    tiling
}

/// Returns `sum` plus `products`, wrapping. The sum's lowest bit has the weight `cut`, and each
/// product loses its columns below that. The lowest products go first, so that the sum's low bits
/// are final early and bypass the later passes.
pub fn accumulate<'g>(sum: Wire<'g>, cut: i32, products: Vec<Piece<'g>>) -> Wire<'g> {
    products.into_iter().sorted_by_key(|piece| piece.weight).fold(sum, |sum, piece| {
        // The product's lowest bit lines up with bit `low` of the sum. If `low` is positive, the
        // sum's bits below it bypass this pass. If it is negative, `window` extends the sum with
        // zeros below, and the second `window` drops those columns again.
        let (low, width) = (piece.weight - cut, sum.width() as i32);
        // The multiplier can only add, so subtract by c - p = !(!c + p).
        let invert_if_negative = |value: Wire<'g>| if piece.negative { !value } else { value };
        let result = pass([piece.bits, piece.factor], invert_if_negative(sum).window(low..width));
        let bypassed_count = low.max(0);
        invert_if_negative(result.window(bypassed_count - low..width - low))
            .concat(sum.resized(bypassed_count as u32))
    })
}

/// Builds one pass, `x * y + addend`, wrapping at the addend's width. Columns that the sum cannot
/// reach are not built.
fn pass<'g>(factors: [Wire<'g>; 2], addend: Wire<'g>) -> Wire<'g> {
    let product_bits = factors[0].width() + factors[1].width();
    let sum_bits =
        product_bits.max(addend.significant_width()) + u32::from(addend.significant_width() > 0);
    let width = sum_bits.min(addend.width());
    addend.resized(width).plus_product(factors, Op::SharedMac).resized(addend.width())
}
