//! Functions whose every result is beyond the result's format, as rsqrt's is on `uq0.32`.

use super::function::definition;
use super::method::Power;
use crate::spec::{Format, Function, Options};

/// Whether no exact result but zero is below 1 in magnitude, while every number of the result's
/// format is. Every function has results near 1, so no wider format always saturates.
pub fn saturates(options: &Options, function: Function, format: Format) -> bool {
    let is_fraction =
        |format| matches!(format, Format::Fixed(f) if f.integer_bits == u32::from(f.signed));
    let is_at_least_one = match definition(function).power() {
        Power::Recip | Power::Rsqrt => is_fraction(format),
        Power::Sqrt => matches!(format, Format::Fixed(fixed) if fixed.fraction_bits == 0),
        Power::Quotient => false,
    };
    // The flags of a result near -1 depend on its significand.
    is_fraction(options.result_format(format)) && is_at_least_one && !options.has_flags()
}

/// Whether no function on `format` has a result that depends on its significand.
pub fn always_saturates(options: &Options, format: Format) -> bool {
    options.functions().all(|function| saturates(options, function, format))
}
