//! Builds a ROM of which only some words are ever read. The other words are don't-cares, which lets
//! it drop address bits, and columns of bits that are constant or repeat another.

use crate::build::Wire;
use crate::ir::Bit;
use itertools::Either::{Left, Right};
use itertools::Itertools;
use num_bigint::BigUint;

/// A word's fields, or `None` if the word is never read.
pub type SparseRow<const N: usize> = Option<[i64; N]>;

/// Merges each pair of rows whose addresses differ only in `bit`. Returns `None` if both rows of a
/// pair are read and they differ.
fn merged<const N: usize>(rows: &[SparseRow<N>], bit: usize) -> Option<Vec<SparseRow<N>>> {
    let pairs = rows.chunks(2 << bit).flat_map(|both| both.iter().zip(&both[1 << bit..]));
    pairs.map(|(a, b)| (a.is_none() || b.is_none() || a == b).then(|| a.or(*b))).collect()
}

/// Builds the ROM, and returns the low `widths` bits of each field at `address`. An address bit
/// that tells no rows apart is not read, and a column that is constant or repeats another is not
/// stored.
pub fn read<'g, const N: usize>(
    address: Wire<'g>,
    mut rows: Vec<SparseRow<N>>,
    widths: [u32; N],
    name: &str,
) -> [Wire<'g>; N] {
    let (circuit, mut address) = (address.circuit, address.signal());
    rows.resize(1 << address.len(), None);
    // Drop each address bit that tells no rows apart.
    for bit in (0..address.len()).rev() {
        if let Some(fewer) = merged(&rows, bit) {
            rows = fewer;
            address.remove(bit);
        }
    }
    // A column is one bit of one field, in every row that is read.
    let column =
        |(field, bit): (usize, u32)| rows.iter().flatten().map(move |row| row[field] >> bit & 1);
    // The source of each output bit is a constant (`Left`) or an index into `stored` (`Right`).
    let mut stored = Vec::new();
    let mut source = |wanted| match column(wanted).all_equal_value() {
        Ok(value) => Left(Bit::constant(value == 1)),
        Err(None) => Left(Bit::Zero),
        Err(Some(_)) => {
            let copy = stored.iter().position(|&earlier| column(earlier).eq(column(wanted)));
            Right(copy.unwrap_or_else(|| {
                stored.push(wanted);
                stored.len() - 1
            }))
        }
    };
    let sources: [Vec<_>; N] =
        std::array::from_fn(|field| (0..widths[field]).map(|bit| source((field, bit))).collect());
    // Pack a row's stored bits into the 32-bit digits of a big integer.
    let word = |row: &SparseRow<N>| {
        let row = row.unwrap_or([0; N]);
        let digit = |bits: &[(usize, u32)]| {
            bits.iter().rev().fold(0, |digit, &(f, b)| digit << 1 | (row[f] >> b & 1) as u32)
        };
        BigUint::new(stored.chunks(u32::BITS as usize).map(digit).collect())
    };
    let end = rows.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let memory = match stored.len() as u32 {
        0 => Vec::new(),
        width => {
            let words = rows[..end].iter().map(word).collect();
            circuit.rom(circuit.wire(address), words, width).named(name).signal()
        }
    };
    sources.map(|field| {
        circuit.wire(field.iter().map(|source| source.left_or_else(|at| memory[at])).collect())
    })
}
