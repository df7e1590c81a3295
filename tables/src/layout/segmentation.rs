//! Describes how a polynomial table's domain is divided into segments. Each segment's length is a
//! power of two, so the leading bits of an operand find it. Segments of unequal lengths are grouped
//! into *runs* of one length.
//!
//! An operand is a fraction. For a kernel of several binades, such as sqrt, the index of its
//! binade stands above it.

use itertools::Itertools;

use super::column::bit_length;
use crate::exact::{Dyadic, Interval, exact_lsb_weight, lsb_weight};
use crate::kernel::{Binade, Kernel};

/// If an offset has more bits than this, its largest value is rounded up to the segment's length,
/// which keeps the exact numbers short.
const MAX_EXACT_SPAN_BITS: u32 = 24;

/// Neighbouring segments of one length.
#[derive(Clone, Copy, Debug)]
pub struct SegmentRun {
    /// The segments are `2^-index_bits` of a binade long.
    pub index_bits: u32,
    /// The first segment's position: the binade and the leading `index_bits` of the fraction.
    pub start: usize,
    /// The first segment's entry in the table.
    pub entry: usize,
    pub count: usize,
}

/// The segments of a table, in the order of their operands.
#[derive(Clone, Debug)]
pub struct Segmentation {
    pub runs: Vec<SegmentRun>,
}

/// The operands that share the binade and the leading `index_bits` of the fraction.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TableSegment {
    pub index_bits: u32,
    /// The value of those shared bits, with the binade's at the top.
    pub position: usize,
}

impl Segmentation {
    /// Divides each binade into `2^index_bits` segments of one length.
    pub(crate) fn equal(kernel: Kernel, index_bits: u32) -> Self {
        let count = 1 << (index_bits + kernel.binade_bits());
        Self { runs: vec![SegmentRun { index_bits, start: 0, entry: 0, count }] }
    }

    /// Groups all the segments, which are given in order, into runs.
    pub(crate) fn of(segments: impl Iterator<Item = TableSegment>) -> Self {
        let mut runs: Vec<SegmentRun> = Vec::new();
        for (entry, TableSegment { index_bits, position }) in segments.enumerate() {
            match runs.last_mut().filter(|run| run.index_bits == index_bits) {
                Some(run) => run.count += 1,
                None => runs.push(SegmentRun { index_bits, start: position, entry, count: 1 }),
            }
        }
        Self { runs }
    }

    pub(crate) fn len(&self) -> usize {
        self.runs.iter().map(|run| run.count).sum()
    }

    pub(crate) fn segments(&self) -> impl Iterator<Item = TableSegment> {
        self.runs.iter().flat_map(|&SegmentRun { index_bits, start, count, .. }| {
            (start..start + count).map(move |position| TableSegment { index_bits, position })
        })
    }

    /// The index bits of the longest segments and of the shortest.
    pub fn index_bits(&self) -> (u32, u32) {
        let each = self.runs.iter().map(|run| run.index_bits);
        each.minmax().into_option().expect("a table has segments")
    }

    /// Returns the bits of the constants that map an operand to its entry. Each run after the first
    /// needs its start, its first entry and its segments' length.
    pub(crate) fn bits(&self) -> u64 {
        let (fewest, most) = self.index_bits();
        let entry_and_length_bits =
            bit_length(self.len() as i128 - 1) + bit_length((most - fewest).into());
        let run_bits =
            |run: &SegmentRun| u64::from(bit_length(run.start as i128) + entry_and_length_bits);
        self.runs[1..].iter().map(run_bits).sum()
    }

    /// The entry for an operand, and its offset in the segment.
    pub(crate) fn locate(&self, binade: u32, fraction: u128, input_bits: u32) -> (usize, u128) {
        let within = |run: &SegmentRun| {
            let segment = TableSegment::holding(binade, fraction, input_bits, run.index_bits);
            let index = segment.position.checked_sub(run.start)?;
            Some((run.entry + index, fraction & segment.last_offset(input_bits)))
        };
        self.runs.iter().rev().find_map(within).expect("the first run starts at zero")
    }
}

impl TableSegment {
    /// The segment of an operand whose fraction has `input_bits` bits.
    pub fn holding(binade: u32, fraction: u128, input_bits: u32, index_bits: u32) -> Self {
        let index = (fraction >> (input_bits - index_bits)) as usize;
        Self { index_bits, position: (binade as usize) << index_bits | index }
    }

    /// The fraction of its first operand, exactly.
    pub fn start(self) -> f64 {
        (self.position & ((1 << self.index_bits) - 1)) as f64 * lsb_weight(self.index_bits)
    }

    pub fn binade(self, kernel: Kernel) -> &'static Binade {
        kernel.binade((self.position >> self.index_bits) as u32)
    }

    /// The offset of its last operand, in units of the operand's last bit.
    pub fn last_offset(self, input_bits: u32) -> u128 {
        (1 << (input_bits - self.index_bits)) - 1
    }

    /// The fractions from its first operand's to its last one's. For long operands the interval
    /// runs on to the start of the next segment.
    pub fn fractions(self, input_bits: u32) -> Interval {
        let start = Dyadic::from_f64(self.start());
        let next = &start + exact_lsb_weight(self.index_bits);
        let is_long = input_bits - self.index_bits > MAX_EXACT_SPAN_BITS;
        Interval::new(start, if is_long { next } else { next - exact_lsb_weight(input_bits) })
    }
}
