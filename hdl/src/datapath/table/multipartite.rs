//! Builds the datapath of a multipartite table, which needs no multiplier. The operand's leading
//! bits look up an initial value. Each later field of bits looks up a signed offset, and all are
//! added. An offset is antisymmetric about the middle of its field, so only one half of it is
//! stored.

use super::memory::read;
use super::planned::PlannedTable;
use crate::build::{Fixed, Sum, Wire};
use quorad_tables::{Interval, OffsetField, Partition};

/// Builds the sum of the table's columns, which lies in `range`. `operand` is the fraction, and
/// above it, for a function of several binades, the index of the binade.
pub fn sum<'g>(
    table: &PlannedTable,
    partition: &Partition,
    operand: Wire<'g>,
    range: &Interval,
) -> Fixed<'g> {
    let (input_bits, lsb) = (partition.input_bits, -(partition.sum_bits as i32));
    // The first `bits` bits of the fraction, with the binade's bit above them if there is one.
    let leading = |bits: u32| operand.bits_from(input_bits - bits);
    let look_up = |i: usize, address| read(table, &table.columns()[i..=i], address).remove(0);
    let offset = |(i, field): (usize, &OffsetField)| {
        let bits = leading(field.end()).resized(field.width);
        let (in_upper_half, in_lower_half) = (bits.msb(), !bits.msb());
        // In the field's lower half, inverting the low bits mirrors them onto the upper half.
        let distance = bits.resized(field.width - 1).inverted_if(in_lower_half);
        let distance = distance.described(&format!("distance{}", i + 1), "from the field's middle");
        let word = look_up(i + 1, leading(field.slope_bits).concat(distance));
        let negative = if partition.kernel.is_decreasing() { in_upper_half } else { in_lower_half };
        let magnitude = Fixed { bits: word.field(lsb..word.end()), lsb, ..word };
        // Negate by one's complement, which needs no adder. That gives -magnitude - 2^lsb, so the
        // range reaches one unit further down than up.
        Sum::of(&magnitude.with_sign_bit(negative).named(&format!("signed_offset{}", i + 1)))
    };
    let initial = Sum::of(&look_up(0, leading(partition.index_bits)));
    let sum = partition.fields.iter().enumerate().map(offset).fold(initial, |a, b| a + b);
    sum.assume_range(range).exact().described("interpolated", "initial value + offsets")
}
