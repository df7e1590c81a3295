//! Puts the signs back on the quotient, root and remainder of two magnitudes. It follows RISC-V's
//! rules: a remainder has the dividend's sign, x / 0 is all ones with the remainder x, and the most
//! negative number divided by -1 is itself.
//!
//! For x / 0, the unsigned divider must already give the remainder x and a quotient of all ones, so
//! here the quotient is merely not negated. The most negative number divided by -1 needs no special
//! case, because the magnitude of that quotient has the right encoding.

use super::magnitude::{FormatLines, SignMagnitude, by_format, sign_bit};
use crate::build::{Wire, negated_if};
use crate::datapath::shell::Packed;

/// The signs and special cases that are needed to turn unsigned results into signed ones.
#[derive(Clone, Copy)]
pub struct Signs<'g> {
    /// The operation is `rem`.
    gives_remainder: Wire<'g>,
    /// The result on port `y` must be negated.
    negates_y: Wire<'g>,
    /// The remainder on port `r` must be negated.
    negates_r: Wire<'g>,
    pub by_zero: Wire<'g>,
    /// The operation is the root of a negative number, which gives 0.
    imaginary: Wire<'g>,
}

impl<'g> Signs<'g> {
    /// Derives the signs from the operands. For a root, `b` is ignored.
    pub fn new(
        a: SignMagnitude<'g>,
        b: SignMagnitude<'g>,
        is_rem: Wire<'g>,
        is_root: Wire<'g>,
    ) -> Self {
        let by_zero = (b.is_zero & !is_root).named("divide_by_zero");
        let negative_quotient = (a.negative ^ b.negative) & !by_zero;
        Self {
            gives_remainder: is_rem,
            negates_y: (is_rem.mux(a.negative, negative_quotient) & !is_root).named("negates_y"),
            negates_r: a.negative,
            by_zero,
            imaginary: (a.negative & is_root).named("imaginary"),
        }
    }

    /// Replaces each field by what `field` gives for its name and its wire.
    pub fn map<'h>(self, mut field: impl FnMut(&'static str, Wire<'g>) -> Wire<'h>) -> Signs<'h> {
        Signs {
            gives_remainder: field("gives_remainder", self.gives_remainder),
            negates_y: field("negates_y", self.negates_y),
            negates_r: field("negates_r", self.negates_r),
            by_zero: field("divide_by_zero", self.by_zero),
            imaginary: field("imaginary", self.imaginary),
        }
    }

    /// Makes the signed results and the flags from an unsigned quotient or root and its remainder.
    pub fn restore(
        self,
        [result, remainder]: [Wire<'g>; 2],
        formats: &FormatLines<'g>,
    ) -> Packed<'g> {
        let Self { gives_remainder, negates_y, negates_r, by_zero, imaginary } = self;
        let circuit = result.circuit;
        // The mask clears the bits above the selected format, and all bits for a negative radicand.
        let ones = by_format(formats, |format| circuit.flag(true).repeated(format.width()));
        let result_mask = ones.gated_by(!imaginary).named("shown_bits");
        let [result, remainder] = [result, remainder].map(|wire| wire.resized(result_mask.width()));
        let unsigned = gives_remainder.mux(remainder, result).named("result_magnitude");

        // A positive result overflows if its magnitude reaches the sign bit.
        let fills_sign = sign_bit(result, formats);
        let can_round = !gives_remainder & !by_zero & !imaginary;
        let overflow = (fills_sign & !negates_y & can_round).named("overflow");
        let inexact = (remainder.any() & can_round).named("inexact");
        Packed {
            y: (negated_if(unsigned, negates_y) & result_mask).named("result"),
            r: (negated_if(remainder, negates_r) & result_mask).named("result_remainder"),
            flags: circuit.concat(&[imaginary, by_zero, overflow, circuit.flag(false), inexact]),
        }
    }
}
