//! Refuses options that the elementary functions cannot meet: an `--abs-error` where it does not
//! apply, and formats that are too wide for their tables. Each refusal carries changed options as
//! advice.

use crate::datapath::piecewise::limits::shortened;
use crate::spec::{Accuracy, Conflict, Float, Format, Operation, Options, require};

/// Refuses `--abs-error` if no function can use it, or if results must be correctly rounded.
pub fn check_abs_error(options: &Options) -> Result<(), Conflict> {
    if options.abs_error.is_none() {
        return Ok(());
    }
    let without = options.with(|o| o.abs_error = None);
    let applies = options.ops.iter().any(|op| op.may_err_absolutely());
    require!(applies, [without], "--abs-error is for logarithms, sines and cosines");
    require!(
        options.accuracy != Accuracy::Correct,
        [options.with(|o| o.accuracy = Accuracy::Faithful), without],
        "a correctly rounded result has no --abs-error"
    );
    Ok(())
}

/// Refuses operands and results that are wider than binary32. The message names `op`.
pub fn check_formats(options: &Options, op: Operation) -> Result<(), Conflict> {
    let cause = format!(
        "{op} is for floats with no more exponent or fraction bits than binary32, and fixed point of \
         up to 32 bits"
    );
    options.require_unchanged_by(&cause, |o| {
        let formats = o.formats.iter_mut().chain(&mut o.out_format);
        formats.for_each(|format| *format = within_binary32(*format));
    })
}

/// Returns the nearest format that is narrow enough. Binary32 has 8 exponent and 23 fraction bits.
fn within_binary32(format: Format) -> Format {
    match format {
        Format::Float(float) if float.exponent_bits > 8 || float.fraction_bits > 23 => {
            Format::Float(Float::ieee(float.exponent_bits.min(8), float.fraction_bits.min(23)))
        }
        Format::Float(_) => format,
        Format::Fixed(_) => shortened(format, 32),
    }
}
