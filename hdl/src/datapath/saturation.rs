//! Functions whose every result is beyond the result's format, as rsqrt's is on `uq0.32`.

use super::function::definition;
use super::method::Power;
use crate::spec::{Format, Function, Operation, Options, Span, Transcendental};
use quorad_tables::Dyadic;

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

/// The one result of a logarithm that is never positive, in an unsigned format, or of an exponential
/// that is never below 1, in a format that ends there.
pub fn saturated_result(options: &Options, op: Operation, format: Format) -> Option<u128> {
    use Transcendental::{Exp, Exp2, Log, Log2};
    let result @ Format::Fixed(fixed) = options.result_format(format) else { return None };
    // Without a range, a float may be a NaN.
    let whole = || (!format.is_float()).then(|| Span::new(format, None, None, true));
    let span = options.span(format).or_else(whole).filter(|_| !options.has_flags())?;
    let operands = span.values().filter(|_| !span.has_infinity())?;
    let is_fraction = fixed.integer_bits == u32::from(fixed.signed);
    match op.transcendental()? {
        Log | Log2 if !fixed.signed && operands.hi <= Dyadic::one() => Some(0),
        Exp | Exp2 if is_fraction && !operands.lo.is_negative() => Some(result.largest_rank(false)),
        _ => None,
    }
}
