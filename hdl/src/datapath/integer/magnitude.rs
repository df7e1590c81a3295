//! Reads an integer or fixed-point operand in two's complement as a sign and an unsigned magnitude.
//! The operand is sign-extended from the selected format to the widest one, and negated if it is
//! negative.

use crate::build::{Wire, negated_if, one_of};
use crate::spec::{Format, Options};
use itertools::Itertools;
use std::ops::RangeInclusive;

/// The formats that an operand may have, each paired with its one-hot select wire.
pub type FormatLines<'g> = [(Wire<'g>, Format)];

/// Builds a multiplexer that gives the `value` for whichever of `formats` is selected.
pub fn by_format<'g>(formats: &FormatLines<'g>, value: impl Fn(Format) -> Wire<'g>) -> Wire<'g> {
    one_of(formats.iter().map(|&(asked, format)| (asked, value(format))))
}

/// Returns the bit of `bits` at which the selected format has its sign, or 0 if it is unsigned.
pub fn sign_bit<'g>(bits: Wire<'g>, formats: &FormatLines<'g>) -> Wire<'g> {
    by_format(formats, |of| bits.bit(of.width() - 1) & bits.circuit.flag(of.is_signed()))
}

/// Returns the *sides* of `--range` in every format. Each says whether its numbers are negative,
/// and which magnitudes they have. With no range there are no sides.
pub fn range_sides(options: &Options) -> impl Iterator<Item = (bool, RangeInclusive<u128>)> {
    options.formats.iter().filter_map(|&format| options.span(format)).flat_map(|span| span.sides())
}

/// An operand whose sign has been taken off.
#[derive(Clone, Copy)]
pub struct SignMagnitude<'g> {
    pub negative: Wire<'g>,
    /// The magnitude, which is as wide as the widest format.
    pub bits: Wire<'g>,
    /// The magnitude, less 1 if the operand is negative. It needs no adder, so it is ready sooner.
    pub complement: Wire<'g>,
    pub is_zero: Wire<'g>,
}

impl<'g> SignMagnitude<'g> {
    /// Reads the low bits of `port` in the selected format. The signals' names begin with `name`.
    pub fn read(name: &str, port: Wire<'g>, formats: &FormatLines<'g>) -> Self {
        let circuit = port.circuit;
        let width = formats.iter().map(|(_, format)| format.width()).fold(0, u32::max);
        let negative = sign_bit(port, formats).named(&format!("{name}_negative"));

        // Extend the sign. Between two formats' widths, the bits are the port's if the format that
        // is asked for reaches that far, and otherwise copies of the sign.
        let ends = formats.iter().map(|(_, format)| format.width()).chain([0]).sorted().dedup();
        let pieces = ends.tuple_windows().map(|(low, end)| {
            let is_within = by_format(formats, |format| circuit.flag(format.width() >= end));
            is_within.mux(port.slice(low..end), negative.repeated(end - low))
        });
        let value = pieces.fold(circuit.zeros(0), |low, high| high.concat(low));
        value.named(&format!("{name}_extended"));

        // In LUTs, negate as -v = ~(v - 1). The inversion comes last, so it can merge into the logic
        // that follows.
        let signs = negative.repeated(width);
        let bits = match circuit.device.has_gates {
            true => negated_if(value, negative),
            false => (value + signs) ^ signs,
        };
        bits.named(&format!("{name}_magnitude"));
        let is_zero = (!value.any()).named(&format!("{name}_is_zero"));
        Self { negative, bits, complement: value ^ signs, is_zero }
    }

    /// Drops the logic for the values that `--range` rules out, given its [`range_sides`].
    pub fn within(self, sides: &[(bool, RangeInclusive<u128>)]) -> Self {
        let Some(largest) = sides.iter().map(|side| *side.1.end()).max() else { return self };
        let circuit = self.bits.circuit;
        let sign = sides.iter().map(|side| side.0).all_equal_value().ok();
        Self {
            negative: sign.map_or(self.negative, |sign| circuit.flag(sign)),
            bits: self.bits.resized(largest.max(1).ilog2() + 1),
            is_zero: self.is_zero & circuit.flag(sides.iter().any(|side| *side.1.start() == 0)),
            ..self
        }
    }
}
