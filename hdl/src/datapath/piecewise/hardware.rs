//! Builds the hardware of a piecewise table. The *key*, which is the operand or its magnitude,
//! selects a *piece* by its leading bits, and one of that piece's equal *segments* by the next
//! bits. The rest is the offset, at which the interpolator evaluates the segment's polynomial. For
//! a float result, the polynomial may give only the significand, and the exponent is then put
//! beside it.

use super::sparse;
use super::table::{PiecewiseTable, hull};
use crate::build::{Fixed, Wire};
use crate::datapath::table::{SchemeUse, interpolate};
use quorad_tables::Interval;

/// The bits that hold a range of integers, in two's complement if any is negative.
fn bits_for([least, most]: [i64; 2]) -> u32 {
    let bits = |magnitude: i64| i64::BITS - magnitude.leading_zeros();
    if least < 0 { 1 + bits(most.max(!least)) } else { bits(most) }
}

impl PiecewiseTable {
    /// Returns the coefficients and the last offset of each segment that is not a constant. Only
    /// these segments need an offset at all.
    fn sloped(&self) -> impl Iterator<Item = (&[i64], u128)> {
        self.pieces.iter().flatten().flat_map(|piece| {
            let segments = &self.segments[piece.base..][..1 << (self.piece_size - piece.size)];
            let sloped = segments.iter().flatten().filter(|segment| !segment.is_flat());
            sloped.map(|segment| (&segment.coefficients[..], (1 << piece.size) - 1))
        })
    }

    /// Builds the segment's address, and the offset in it.
    fn build_address<'g>(&self, key: Wire<'g>) -> (Wire<'g>, Wire<'g>) {
        let (circuit, size) = (key.circuit, self.piece_size);
        let offset_bits = self.sloped().map(|(_, last)| last.count_ones()).fold(0, u32::max);
        let (piece, low) = (key.bits_from(size), key.resized(size));
        if self.is_equal {
            return (piece, low.resized(offset_bits));
        }
        // A piece's row has its base address, and a mask of the key bits that index its segments.
        // The segments are stored in bit-reversed order, so the reversed index is just ORed into
        // the base.
        let rows = self.pieces.iter().map(|piece| piece.map(|p| [p.base as i64, -1 << p.size]));
        let address_bits = self.segments.len().next_power_of_two().ilog2();
        let [base, index_mask] = sparse::read(piece, rows.collect(), [address_bits, size], "piece");
        let reversed = circuit.wire((low & index_mask).signal().into_iter().rev().collect());
        let address = (base | reversed.resized(address_bits)).named("segment");
        (address, (low & !index_mask).resized(offset_bits).named("segment_offset"))
    }

    /// Builds the encoding of the result, which has `width` bits.
    pub fn build<'g>(&self, key: Wire<'g>, width: u32) -> Wire<'g> {
        let (address, offset) = self.build_address(key);
        let (scheme, precision, float) = (&self.scheme, &self.precision, self.kind.float);
        // Read the segment's coefficients. A significand has two integer bits.
        let value_bits = float.map_or(width, |float| float.fraction_bits + 2);
        let c0_bits = value_bits + precision.fraction_bits[0];
        let rows = self.segments.iter().map(|segment| {
            let ([c0, c1, c2], binade) = segment.map(|s| (s.coefficients, s.binade))?;
            Some([c0 & ((1 << c0_bits) - 1), c1, c2, binade])
        });
        let binade_bits = float.map_or(0, |float| float.exponent_bits + 1);
        let widths = [c0_bits, bits_for(self.range(1)), bits_for(self.range(2)), binade_bits];
        let [c0, c1, c2, binade] = sparse::read(address, rows.collect(), widths, "coefficients");

        // Evaluate the polynomial. c0 is stored without the bits above the result, so the sum that
        // it starts may be anything.
        let mut coefficients = vec![Fixed::unsigned(c0, precision.lsb(0))];
        let mut sums = vec![Interval::of_units([i64::MIN, i64::MAX], 0)];
        for (j, bits) in (1..=scheme.degree()).zip([c1, c2]) {
            let lsb = precision.lsb(j);
            coefficients.push(Fixed { bits, lsb, range: Interval::of_units(self.range(j), lsb) });
            let ends = self.sloped().flat_map(|(segment, last)| scheme.sum_range(j, segment, last));
            sums.push(Interval::of_units(hull(ends.map(|end| end as i64)), lsb));
        }
        let (selected, offset) = (key.circuit.flag(true), Fixed::unsigned(offset, 0));
        let user = SchemeUse { scheme, selected, offset, scale: 0, sums };
        let value = interpolate(&[user], &coefficients).field(0..value_bits as i32);
        value.described("interpolated", "c0 + x*slope, where x is the offset in the segment");
        let Some(float) = float else { return value };

        // The significand has two integer bits. From 2 upward it is shifted right, and adds 2 to
        // the stored exponent. In [1, 2) it adds 1, and below 1 it is subnormal and adds nothing.
        let (bits, carries) = (float.fraction_bits, value.msb());
        let fraction = carries.mux(value.slice(1..bits + 1), value.resized(bits)).named("fraction");
        let step = carries.concat(!carries & value.bit(bits)).resized(float.exponent_bits);
        let exponent = (binade.resized(float.exponent_bits) + step).named("exponent");
        binade.msb().concat(exponent).concat(fraction)
    }
}
