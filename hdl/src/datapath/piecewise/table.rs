//! Cuts a table's keys into pieces and segments, and lays the segments out in a memory.
//!
//! A *key* is the operand or its magnitude, and its *window* is the range of results that it may
//! give, or `None` if it is never read. The key's leading bits select a *piece*. Each piece is cut
//! into equal *segments*, as long as one polynomial can fit. Every `size` here is a log2.

use super::fit::{CoefficientBits, FittedSegment, Fitter, Polynomials};
use super::outline::Outline;
use crate::value::AllowedCodes;
use itertools::Itertools;
use quorad_tables::Scheme;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// A segment or a piece has at most 2^MOST_SIZE keys.
const MOST_SIZE: u32 = 14;

/// How long the segments can be in each part of the keys, if their coefficients have ample bits.
pub struct LongestSegments<'o> {
    pub outline: &'o Outline,
    pub kind: Polynomials,
    key_bits: u32,
    /// The longest aligned blocks that fit, in order. Those that nothing reads are left out.
    blocks: Vec<FittingBlock>,
}

/// A run of 2^size keys that one polynomial fits.
struct FittingBlock {
    start: usize,
    size: u32,
    /// Whether that polynomial is a constant.
    is_flat: bool,
}

/// A division of the keys into pieces of 2^size. If `is_equal`, each piece is one segment, and no
/// table of pieces is needed.
#[derive(Clone, Copy)]
pub struct PieceSegmentation<'l> {
    pub longest: &'l LongestSegments<'l>,
    size: u32,
    pub is_equal: bool,
}

/// A piece's segments have 2^size keys each. They are stored from `base` in bit-reversed order, so
/// an index of any length starts at the address's lowest bit. That needs no shifter and no adder.
#[derive(Clone, Copy, Debug)]
pub struct TablePiece {
    pub size: u32,
    pub base: usize,
}

/// The fitted segments of one function, and the pieces that find them.
#[derive(Clone, Debug)]
pub struct PiecewiseTable {
    pub kind: Polynomials,
    pub precision: CoefficientBits,
    /// A piece has 2^piece_size keys.
    pub piece_size: u32,
    /// Whether each piece is one segment.
    pub is_equal: bool,
    pub pieces: Vec<Option<TablePiece>>,
    pub segments: Vec<Option<FittedSegment>>,
    /// How the segments are evaluated. It omits a highest coefficient that is always zero.
    pub scheme: Scheme,
}

/// Reverses the low `bits` bits of `index`.
fn reversed(index: usize, bits: u32) -> usize {
    index.reverse_bits().checked_shr(usize::BITS - bits).unwrap_or(0)
}

fn is_read(windows: &[Option<AllowedCodes>]) -> bool {
    windows.iter().any(Option::is_some)
}

impl<'o> LongestSegments<'o> {
    /// Finds the blocks, by halving each one until a polynomial fits it.
    pub fn new(outline: &'o Outline, kind: Polynomials) -> Self {
        let windows = &outline.windows;
        let (key_bits, mut fitter) = (windows.len().ilog2(), Fitter::new(kind));
        let size = key_bits.min(MOST_SIZE);
        let mut pending =
            (0..windows.len()).step_by(1 << size).rev().map(|at| (at, size)).collect_vec();
        let mut blocks = Vec::new();
        while let Some((start, size)) = pending.pop() {
            let block = &windows[start..start + (1 << size)];
            if !is_read(block) {
                continue;
            }
            match fitter.fit(block, &CoefficientBits::ample(kind.degree, size)) {
                Some(fit) => blocks.push(FittingBlock { start, size, is_flat: fit.is_flat() }),
                // The halving always ends, because a constant fits a single key.
                None => pending.extend([(start + (1 << (size - 1)), size - 1), (start, size - 1)]),
            }
        }
        Self { outline, kind, key_bits, blocks }
    }

    /// The segmentation into the longest equal segments.
    pub fn equal(&self) -> PieceSegmentation<'_> {
        let size = self.blocks.iter().map(|block| block.size).min().unwrap_or(0);
        PieceSegmentation { longest: self, size, is_equal: true }
    }

    /// Every segmentation into pieces whose segments may differ.
    pub fn unequal(&self) -> impl Iterator<Item = PieceSegmentation<'_>> {
        let most = self.key_bits.min(MOST_SIZE);
        let sizes = (self.equal().size + 1).min(most)..=most;
        sizes.map(|size| PieceSegmentation { longest: self, size, is_equal: false })
    }
}

impl PieceSegmentation<'_> {
    pub fn degree(self) -> u32 {
        self.longest.kind.degree
    }

    /// For each piece, the size of its shortest block, and whether all are flat.
    fn pieces(self) -> Vec<Option<(u32, bool)>> {
        let mut pieces = vec![None; 1 << (self.longest.key_bits - self.size)];
        for &FittingBlock { start, size, is_flat } in &self.longest.blocks {
            for piece in &mut pieces[start >> self.size..=(start + (1 << size) - 1) >> self.size] {
                let (least, all_flat) = piece.unwrap_or((self.size, true));
                *piece = Some((least.min(size), all_flat && is_flat));
            }
        }
        pieces
    }

    /// About how many segments it stores.
    pub fn segments(self) -> usize {
        self.pieces().into_iter().flatten().map(|(size, _)| 1 << (self.size - size)).sum()
    }

    /// About how many words it stores. A piece's word is shorter than a segment's, and counts half.
    pub fn words(self) -> usize {
        self.segments() + if self.is_equal { 0 } else { self.pieces().iter().flatten().count() / 2 }
    }

    /// Coefficient bits that are ample for its longest segment with a slope.
    pub fn ample_precision(self) -> CoefficientBits {
        let sloped = self.pieces().into_iter().flatten().filter(|&(_, is_flat)| !is_flat);
        CoefficientBits::ample(self.degree(), sloped.max().map_or(0, |(size, _)| size))
    }
}

impl PiecewiseTable {
    /// Fits each piece with the longest segments that `precision` allows, and lays them out.
    /// Returns `None` if the segments must be equal, and one of them does not fit.
    pub fn new(segmentation: PieceSegmentation<'_>, precision: CoefficientBits) -> Option<Self> {
        let PieceSegmentation { longest, size: piece_size, is_equal } = segmentation;
        let windows = &longest.outline.windows;
        // Each item of `fitted` is a piece's index, the size of its segments, and those segments.
        let (mut fitter, mut fitted) = (Fitter::new(longest.kind), Vec::new());
        for (at, limit) in segmentation.pieces().into_iter().enumerate() {
            let piece = &windows[at << piece_size..(at + 1) << piece_size];
            let Some((limit, _)) = limit.filter(|_| is_read(piece)) else { continue };
            let mut sizes = (if is_equal { piece_size } else { 0 }..=limit).rev();
            fitted.push(sizes.find_map(|size| {
                let fit = |keys| {
                    if is_read(keys) { fitter.fit(keys, &precision).map(Some) } else { Some(None) }
                };
                Some((at, size, piece.chunks(1 << size).map(fit).collect::<Option<Vec<_>>>()?))
            })?);
        }
        let count = windows.len() >> piece_size;
        let mut table = Self {
            kind: longest.kind,
            precision,
            piece_size,
            is_equal,
            pieces: vec![None; count],
            segments: vec![None; if is_equal { count } else { 0 }],
            scheme: precision.scheme(0),
        };
        // Store the pieces with the most segments first, so that each base is a multiple of its
        // piece's count. Pieces with identical segments share them.
        fitted.sort_by_key(|(_, _, segments)| Reverse(segments.len()));
        let mut bases = FxHashMap::default();
        for (at, size, segments) in &fitted {
            let base = if is_equal {
                table.segments[*at] = segments[0];
                *at
            } else {
                *bases.entry(segments).or_insert_with(|| table.append(segments))
            };
            table.pieces[*at] = Some(TablePiece { size: *size, base });
        }
        // Leave out the highest coefficients if they are zero in every segment.
        let degree = (1..=2).rfind(|&power| table.range(power) != [0, 0]).unwrap_or(0);
        table.scheme = precision.scheme(degree);
        // If the highest coefficient is never positive, store its negation and subtract the
        // product, so that the multiplier needs no sign bit for it.
        if degree > 0 && table.range(degree)[1] == 0 {
            table.scheme.steps[degree - 1].subtracts = true;
            let segments = table.segments.iter_mut().flatten();
            segments.for_each(|segment| segment.coefficients[degree] *= -1);
        }
        Some(table)
    }

    /// Stores a piece's segments in bit-reversed order, and returns their base address.
    fn append(&mut self, segments: &[Option<FittedSegment>]) -> usize {
        let (base, bits) = (self.segments.len(), segments.len().ilog2());
        self.segments.extend((0..segments.len()).map(|at| segments[reversed(at, bits)]));
        base
    }

    /// Returns the address of a key's segment, that segment, and the key's offset in it.
    pub fn locate(&self, key: usize) -> Option<(usize, FittedSegment, usize)> {
        let TablePiece { size, base } = self.pieces[key >> self.piece_size]?;
        let index = (key % (1 << self.piece_size)) >> size;
        let address = base + reversed(index, self.piece_size - size);
        Some((address, self.segments[address]?, key % (1 << size)))
    }

    /// The result's encoding that the hardware gives for a key that has a window.
    pub fn code(&self, key: usize) -> Option<i64> {
        let (_, FittedSegment { coefficients, binade }, offset) = self.locate(key)?;
        let value = self.scheme.evaluate(&coefficients, offset as u128) as i64;
        let Some(float) = self.kind.float else { return Some(value) };
        // A significand of 2 or more is in the next binade, where each encoding is worth two units.
        let two = 2 << float.fraction_bits;
        Some((binade << float.fraction_bits) + if value < two { value } else { (value + two) / 2 })
    }

    /// The least and the greatest value of the coefficient of `power`, widened to include zero.
    pub fn range(&self, power: usize) -> [i64; 2] {
        hull(self.segments.iter().flatten().map(|segment| segment.coefficients[power]))
    }
}

/// The least and the greatest of some numbers and zero.
pub(super) fn hull(numbers: impl Iterator<Item = i64>) -> [i64; 2] {
    numbers.fold([0, 0], |[least, most], number| [least.min(number), most.max(number)])
}
