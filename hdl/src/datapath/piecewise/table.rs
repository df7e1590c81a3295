//! Cuts the keys into pieces and segments, and lays the segments out in a memory.

use super::fit::{Fitter, Polynomials, Precision, Segment};
use crate::value::Window;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// A segment or a piece has at most 2^N keys.
const MOST_SIZE: u32 = 14;

/// How long the segments can be, with ample precision.
pub struct Survey {
    pub kind: Polynomials,
    key_bits: u32,
    /// The longest aligned blocks that fit, in order. Those that nothing reads are left out.
    blocks: Vec<Block>,
}

#[derive(Clone, Copy)]
struct Block {
    start: usize,
    size: u32,
    is_flat: bool,
}

/// Pieces of 2^size keys. If `is_equal`, each is one segment, and no table of pieces is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    pub size: u32,
    pub is_equal: bool,
}

/// Its segments have 2^size keys each. They are stored from `base` in bit-reversed order, so that a
/// longer index only fills more of the address: that takes no shifter and no adder.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub size: u32,
    pub base: usize,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub kind: Polynomials,
    pub precision: Precision,
    pub cut: Cut,
    pub pieces: Vec<Option<Piece>>,
    pub segments: Vec<Option<Segment>>,
    /// Of the longest segment that is not flat.
    pub offset_bits: u32,
    /// The least and the greatest value of `c1 + t*c2`.
    pub slopes: [i64; 2],
}

fn reversed(index: usize, bits: u32) -> usize {
    index.reverse_bits().checked_shr(usize::BITS - bits).unwrap_or(0)
}

fn is_read(windows: &[Option<Window>]) -> bool {
    windows.iter().any(Option::is_some)
}

impl Survey {
    pub fn new(windows: &[Option<Window>], kind: Polynomials) -> Self {
        let (key_bits, mut fitter) = (windows.len().ilog2(), Fitter::new(kind));
        let size = key_bits.min(MOST_SIZE);
        let mut open =
            (0..windows.len()).step_by(1 << size).rev().map(|at| (at, size)).collect_vec();
        let mut blocks = Vec::new();
        while let Some((start, size)) = open.pop() {
            let own = &windows[start..start + (1 << size)];
            if !is_read(own) {
                continue;
            }
            match fitter.fit(own, &Precision::ample(kind.degree, size)) {
                Some(segment) => blocks.push(Block { start, size, is_flat: segment.is_flat() }),
                // One key alone is flat.
                None => open.extend([(start + (1 << (size - 1)), size - 1), (start, size - 1)]),
            }
        }
        Self { kind, key_bits, blocks }
    }

    /// For each piece, the size of its shortest block, and whether all are flat.
    fn pieces(&self, cut: Cut) -> Vec<Option<(u32, bool)>> {
        let mut pieces = vec![None; 1 << (self.key_bits - cut.size)];
        for &Block { start, size, is_flat } in &self.blocks {
            for piece in &mut pieces[start >> cut.size..=(start + (1 << size) - 1) >> cut.size] {
                let (least, all_flat) = piece.unwrap_or((cut.size, true));
                *piece = Some((least.min(size), all_flat && is_flat));
            }
        }
        pieces
    }

    pub fn equal_cut(&self) -> Cut {
        Cut { size: self.blocks.iter().map(|own| own.size).min().unwrap_or(0), is_equal: true }
    }

    /// Every cut into pieces whose segments may differ.
    pub fn unequal_cuts(&self) -> impl Iterator<Item = Cut> + use<> {
        let most = self.key_bits.min(MOST_SIZE);
        ((self.equal_cut().size + 1).min(most)..=most).map(|size| Cut { size, is_equal: false })
    }

    /// About how many pieces and segments a cut stores.
    pub fn entries(&self, cut: Cut) -> [usize; 2] {
        let pieces = self.pieces(cut).into_iter().flatten().collect_vec();
        let segments = pieces.iter().map(|&(size, _)| 1 << (cut.size - size)).sum();
        [if cut.is_equal { 0 } else { pieces.len() }, segments]
    }

    pub fn ample_precision(&self, cut: Cut) -> Precision {
        let sloped = self.pieces(cut).into_iter().flatten().filter(|&(_, is_flat)| !is_flat);
        Precision::ample(self.kind.degree, sloped.map(|own| own.0).max().unwrap_or(0))
    }
}

impl Table {
    /// `None` if the cut is equal, and some segment does not fit.
    pub fn new(
        windows: &[Option<Window>],
        survey: &Survey,
        cut: Cut,
        precision: Precision,
    ) -> Option<Self> {
        let (mut fitter, mut fitted) = (Fitter::new(survey.kind), Vec::new());
        for (at, longest) in survey.pieces(cut).into_iter().enumerate() {
            let own = &windows[at << cut.size..(at + 1) << cut.size];
            let Some((longest, _)) = longest.filter(|_| is_read(own)) else { continue };
            let mut sizes = (if cut.is_equal { cut.size } else { 0 }..=longest).rev();
            fitted.push(sizes.find_map(|size| {
                let fit = |own| {
                    if is_read(own) { fitter.fit(own, &precision).map(Some) } else { Some(None) }
                };
                Some((at, size, own.chunks(1 << size).map(fit).collect::<Option<Vec<_>>>()?))
            })?);
        }
        let count = windows.len() >> cut.size;
        let mut table = Self {
            kind: survey.kind,
            precision,
            cut,
            pieces: vec![None; count],
            segments: vec![None; if cut.is_equal { count } else { 0 }],
            offset_bits: 0,
            slopes: [0, 0],
        };
        // The longest lists go first, so that each is aligned.
        fitted.sort_by_key(|(_, _, segments)| Reverse(segments.len()));
        let mut bases = FxHashMap::default();
        for (at, size, segments) in &fitted {
            let base = if cut.is_equal {
                table.segments[*at] = segments[0];
                *at
            } else {
                *bases.entry(segments).or_insert_with(|| table.append(segments))
            };
            table.pieces[*at] = Some(Piece { size: *size, base });
            for segment in segments.iter().flatten().filter(|own| !own.is_flat()) {
                let [a, b] = [0, (1 << size) - 1].map(|t| segment.slope(&precision, t));
                table.slopes = [table.slopes[0].min(a.min(b)), table.slopes[1].max(a.max(b))];
                table.offset_bits = table.offset_bits.max(*size);
            }
        }
        Some(table)
    }

    fn append(&mut self, segments: &[Option<Segment>]) -> usize {
        let (base, bits) = (self.segments.len(), segments.len().ilog2());
        self.segments.extend((0..segments.len()).map(|at| segments[reversed(at, bits)]));
        base
    }

    /// A key's address, its segment, and its offset in that.
    pub fn locate(&self, key: usize) -> Option<(usize, Segment, i64)> {
        let Piece { size, base } = self.pieces[key >> self.cut.size]?;
        let address = base + reversed((key % (1 << self.cut.size)) >> size, self.cut.size - size);
        Some((address, self.segments[address]?, key as i64 % (1 << size)))
    }

    /// What the hardware gives for a key that has a window.
    pub fn code(&self, key: usize) -> Option<i64> {
        self.locate(key).map(|(_, segment, t)| segment.code(self.kind, &self.precision, t))
    }

    /// The least and the greatest of a coefficient.
    pub fn range(&self, power: usize) -> [i64; 2] {
        let all = self.segments.iter().flatten().map(|own| own.coefficients[power]);
        all.fold([0, 0], |[least, most], own| [least.min(own), most.max(own)])
    }
}
