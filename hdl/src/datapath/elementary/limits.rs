//! Refuses formats that are too wide for the tables of the elementary functions. The refusal carries
//! changed options as advice.

use crate::datapath::piecewise::limits::{is_needed, shortened};
use crate::spec::{Conflict, Float, Format, Operation, Options};

/// Refuses operands and results that are wider than binary64, or than binary32 if only a piecewise
/// table can give `op`. The message names `op`.
pub fn check_formats(options: &Options, op: Operation) -> Result<(), Conflict> {
    let widest = if is_needed(options) { Format::BINARY32 } else { Format::BINARY64 };
    let cause = format!(
        "{op} is for floats with no more exponent or fraction bits than {widest}, and fixed point of \
         up to {} bits",
        widest.width()
    );
    options.require_unchanged_by(&cause, |o| narrow_formats(o, widest))
}

/// Makes the format of every port no wider than the float `widest`.
pub fn narrow_formats(options: &mut Options, widest: Format) {
    let formats = options.formats.iter_mut().chain(&mut options.out_format);
    let narrowed = |format| no_wider_than(widest, format);
    formats.for_each(|format| *format = narrowed(*format));
    options.port_formats = options.port_formats.take().map(|formats| formats.map(narrowed));
}

/// Returns the nearest format to `format` that is no wider than the float `widest`.
pub fn no_wider_than(widest: Format, format: Format) -> Format {
    match (format, widest) {
        (Format::Float(float), Format::Float(most))
            if float.exponent_bits > most.exponent_bits
                || float.fraction_bits > most.fraction_bits =>
        {
            let exponent_bits = float.exponent_bits.min(most.exponent_bits);
            Format::Float(Float::ieee(exponent_bits, float.fraction_bits.min(most.fraction_bits)))
        }
        (Format::Float(_), _) => format,
        (Format::Fixed(_), _) => shortened(format, widest.width()),
    }
}
