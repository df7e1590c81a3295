//! Multipartite tables: an initial value, plus an offset from each of a few small tables.
//!
//! The fraction is cut into an index and several fields. Across one field the function is nearly
//! a line, whose slope depends on only a few leading bits. A line is symmetric about its middle,
//! so only half of each offset table is stored. With one field this is the bipartite method.
//!
//! For a kernel of several binades, such as sqrt, every address begins with the binade's index.

use super::column::ColumnLayout;
use super::last_sum::LastSum;
use super::segmentation::TableSegment;
use crate::exact::lsb_weight;
use crate::kernel::{Binade, Kernel};

/// One field of the fraction, and how much of the fraction picks its slope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OffsetField {
    /// How many fraction bits lie above the field.
    pub start: u32,
    pub width: u32,
    /// How many leading fraction bits select the slope.
    pub slope_bits: u32,
}

/// The shape of a multipartite table.
#[derive(Clone, Debug, PartialEq)]
pub struct Partition {
    pub kernel: Kernel,
    pub input_bits: u32,
    pub output_bits: u32,
    /// The leading fraction bits that, below the binade, address the initial values.
    pub index_bits: u32,
    /// The fraction bits of every stored number and of their sum.
    pub sum_bits: u32,
    /// The fields follow the index without a gap. Any bits below the last field are ignored.
    pub fields: Vec<OffsetField>,
}

/// A multipartite table.
///
/// A field's table is addressed by the binade, the slope bits, and the field's lower bits,
/// inverted if its top bit is clear. The word is inverted, to a negative number, in the half of
/// the field where the function is lower. Inverting negates a word plus half a unit; those halves
/// are folded into the initial values.
#[derive(Clone, Debug)]
pub struct MultipartiteLayout {
    pub partition: Partition,
    /// The initial values, then each field's offsets.
    pub columns: Vec<ColumnLayout>,
}

impl OffsetField {
    /// The fraction bits down to the field's last.
    pub fn end(self) -> u32 {
        self.start + self.width
    }

    /// How far the field alone can move the fraction.
    pub(crate) fn span(self) -> f64 {
        lsb_weight(self.start) - lsb_weight(self.end())
    }
}

impl Partition {
    /// The fraction bits that matter. A *cell* is the operands that share them and the binade.
    pub(crate) fn used_bits(&self) -> u32 {
        self.fields.last().map_or(self.index_bits, |field| field.end())
    }

    /// Returns the size of a memory that is addressed by `address_bits` and the binade.
    pub(crate) fn entries(&self, address_bits: u32) -> usize {
        1 << (address_bits + self.kernel.binade_bits())
    }

    pub(crate) fn last_sum(&self) -> LastSum {
        let (bits, output_bits) = (self.sum_bits, self.output_bits);
        LastSum { constant_bits: bits, tail_bits: bits, output_bits }
    }

    /// The binade and the fraction of the first operand with these leading bits.
    pub(crate) fn operand(&self, leading: usize, fraction_bits: u32) -> (&'static Binade, f64) {
        let segment = TableSegment { index_bits: fraction_bits, position: leading };
        (segment.binade(self.kernel), segment.start())
    }

    /// Returns the magnitude of the slope used for the operands whose slope bits are `group`. It is
    /// the mean of the slopes at the two ends of that group.
    fn slope(&self, field: OffsetField, group: usize) -> f64 {
        let (binade, start) = self.operand(group, field.slope_bits);
        let ends = [start, start + lsb_weight(field.slope_bits)];
        ends.map(|t| binade.estimate(1, t).abs()).iter().sum::<f64>() / 2.0
    }

    /// Returns the word at one address of a field's table. That is the slope times the distance
    /// from the middle of the field, in units of the sum's last bit.
    pub(crate) fn word(&self, field: OffsetField, address: usize) -> i64 {
        let (group, distance) = (address >> (field.width - 1), address % (1 << (field.width - 1)));
        let offset = self.slope(field, group) * (distance as f64 + 0.5) * lsb_weight(field.end());
        (offset / lsb_weight(self.sum_bits)) as i64
    }

    /// Returns the sum of a cell's signed offsets. `word(i, address)` reads the table of field `i`.
    /// `falls` says that the kernel is decreasing, which is too slow to work out for each cell.
    pub(crate) fn tail(&self, cell: usize, falls: bool, word: impl Fn(usize, usize) -> i64) -> i64 {
        let used = self.used_bits();
        let offset = |(i, field): (usize, &OffsetField)| {
            let (bits, half) = (cell >> (used - field.end()), 1 << (field.width - 1));
            let is_upper_half = bits & half != 0;
            // Only the upper half is stored. The lower half mirrors its address by inverting it,
            // and the half where the function is lower negates the word by one's complement.
            let distance = if is_upper_half { bits } else { !bits } & (half - 1);
            let word = word(i, (cell >> (used - field.slope_bits)) * half + distance);
            if is_upper_half == falls { !word } else { word }
        };
        self.fields.iter().enumerate().map(offset).sum()
    }
}
