//! The hardware of a table of segments.

use super::sparse;
use super::table::Table;
use crate::build::{Fixed, Sum, Wire};
use quorad_tables::{Dyadic, Interval};

fn interval([least, most]: [i64; 2], lsb: i32) -> Interval {
    Interval::new(Dyadic::new(least, lsb), Dyadic::new(most, lsb))
}

/// In two's complement, if any is negative.
fn bits_for([least, most]: [i64; 2]) -> u32 {
    let bits = |magnitude: i64| i64::BITS - magnitude.leading_zeros();
    if least < 0 { 1 + bits(most.max(!least)) } else { bits(most) }
}

impl Table {
    /// The segment's address, and the offset in it.
    fn build_address<'g>(&self, key: Wire<'g>) -> (Wire<'g>, Wire<'g>) {
        let (circuit, size) = (key.circuit, self.cut.size);
        let (piece, low) = (key.slice(size..key.width()), key.resized(size));
        if self.cut.is_equal {
            return (piece, low.resized(self.offset_bits));
        }
        let rows = self.pieces.iter().map(|own| own.map(|own| [own.base as i64, -1 << own.size]));
        let address_bits = self.segments.len().next_power_of_two().ilog2();
        let [base, indexes] = sparse::read(piece, rows.collect(), [address_bits, size], "piece");
        let reversed = circuit.wire((low & indexes).signal().into_iter().rev().collect());
        let address = (base | reversed.resized(address_bits)).named("segment");
        (address, (low & !indexes).resized(self.offset_bits).named("segment_offset"))
    }

    /// The encoding of the result.
    pub fn build<'g>(&self, key: Wire<'g>, width: u32) -> Wire<'g> {
        let (address, offset) = self.build_address(key);
        let (precision, float) = (&self.precision, self.kind.float);
        let value_bits = float.map_or(width, |own| own.fraction_bits + 2);
        // A column with nothing positive is stored negated, as a multiplier takes no sign.
        let degree = (1..=2).rfind(|&power| self.range(power) != [0, 0]).unwrap_or(0);
        let negated = [0, 1, 2].map(|own| own > 0 && own == degree && self.range(own)[1] == 0);
        let ranges = [0, 1, 2].map(|power| match (self.range(power), negated[power]) {
            ([least, _], true) => [0, -least],
            (range, false) => range,
        });
        let c0_bits = value_bits + precision.fraction_bits[0];
        let rows = self.segments.iter().map(|segment| {
            let (own, binade) = segment.map(|own| (own.coefficients, own.binade))?;
            let [c0, c1, c2] = [0, 1, 2].map(|at| if negated[at] { -own[at] } else { own[at] });
            Some([c0 & ((1 << c0_bits) - 1), c1, c2, binade])
        });
        let binade_bits = float.map_or(0, |own| own.exponent_bits + 1);
        let widths = [c0_bits, bits_for(ranges[1]), bits_for(ranges[2]), binade_bits];
        let [c0, c1, c2, binade] = sparse::read(address, rows.collect(), widths, "coefficients");

        let t = Fixed::unsigned(offset, 0);
        let coefficient = |bits, power| {
            let lsb = precision.lsb(power);
            Fixed { bits, lsb, range: interval(ranges[power], lsb) }
        };
        let times_t =
            |factor: &Fixed<'g>, power: usize| Sum::product(&t, factor).negated_if(negated[power]);
        let slope = match degree {
            0 => None,
            1 => Some(coefficient(c1, 1)),
            _ => {
                let (curve, lsb) = (times_t(&coefficient(c2, 2), 2), precision.lsb(1));
                let sum = (Sum::of(&coefficient(c1, 1)) + curve).exact().floor(lsb);
                Some(sum.assume_range(&interval(self.slopes, lsb)).described("slope", "c1 + t*c2"))
            }
        };
        let c0 = Fixed::unsigned(c0, precision.lsb(0));
        let value = match slope {
            Some(slope) => (Sum::of(&c0) + times_t(&slope, 1)).exact(),
            None => c0,
        };
        let value = value.field(0, value_bits as i32);
        value.described("interpolated", "c0 + t*slope, where t is the offset in the segment");
        let Some(float) = float else { return value };

        let (bits, carries) = (float.fraction_bits, value.msb());
        let fraction = carries.mux(value.slice(1..bits + 1), value.resized(bits)).named("fraction");
        let step = carries.concat(!carries & value.bit(bits)).resized(float.exponent_bits);
        let exponent = (binade.resized(float.exponent_bits) + step).named("exponent");
        binade.msb().concat(exponent).concat(fraction)
    }
}
