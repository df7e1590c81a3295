//! Checks the NaN-boxing of operands. A float that is narrower than its port must have all ones in
//! the bits above it. If it does not, it is read as a quiet NaN.

use crate::build::Wire;
use crate::spec::{Format, Options};

/// Returns `bits`, turned into a quiet NaN if they are not properly boxed for the selected format.
/// `asked` has a one-hot select wire for each of `formats`.
pub fn unboxed<'g>(
    port: &str,
    bits: Wire<'g>,
    (formats, asked): (&[Format], &[Wire<'g>]),
    options: &Options,
) -> Wire<'g> {
    formats.iter().zip(asked).fold(bits, |so_far, (&format, &asked)| match format {
        Format::Float(float) if options.box_bits(format) > 0 => {
            let is_bare = (asked & !bits.top(options.box_bits(format)).all())
                .named(&format!("{port}_is_bare_{format}"));
            // Setting the exponent and the quiet bit is enough, since no result shows a NaN's sign
            // or payload.
            let nan = is_bare.repeated(float.exponent_bits + 1);
            let nan = nan.concat(bits.circuit.zeros(float.fraction_bits - 1));
            (so_far | nan.resized(bits.width())).named(&format!("{port}_unboxed_{format}"))
        }
        _ => so_far,
    })
}
