//! Detects functions whose every result lies beyond the range of the result's format, as rsqrt's
//! does on `uq0.32`. Such a function needs no arithmetic. For an exponential or a logarithm,
//! `Saturated` is the datapath that outputs the constant.

use super::method::Power;
use super::operator::definition;
use super::shell::{Datapath, Packed, Shell};
use crate::bound::Unproved;
use crate::spec::{Format, Function, Operation, Options, Span, Transcendental};
use itertools::iproduct;
use quorad_tables::Dyadic;

/// Returns whether every nonzero result saturates. That is so if all of them have a magnitude of at
/// least 1, and the result's format holds only numbers below 1. No wider format need be considered,
/// since every function has results near 1.
pub fn saturates(options: &Options, function: Function, format: Format) -> bool {
    let is_at_least_one = match definition(function).significand_function() {
        Power::Recip | Power::Rsqrt => is_fraction(format),
        Power::Sqrt => matches!(format, Format::Fixed(fixed) if fixed.fraction_bits == 0),
        Power::Quotient => false,
    };
    // A unit with flags is excluded, since the flags of a result near -1 depend on its significand.
    is_fraction(options.result_format(format)) && is_at_least_one && !options.has_flags()
}

/// Returns whether [`saturates`] holds for every function of the unit on `format`.
pub fn always_saturates(options: &Options, format: Format) -> bool {
    options.functions().all(|function| saturates(options, function, format))
}

/// Whether every number of `format` is below 1.
fn is_fraction(format: Format) -> bool {
    matches!(format, Format::Fixed(fixed) if fixed.integer_bits == u32::from(fixed.signed))
}

/// The datapath of exponentials and logarithms whose results are constant. It holds the result's
/// encoding and format for each operand format and operation.
pub struct Saturated(Vec<(u128, Format)>);

impl Saturated {
    /// Returns `None` if any result depends on its operand.
    pub fn new(options: &Options) -> Option<Self> {
        let kinds = iproduct!(&options.formats, &options.ops);
        kinds
            .map(|(&format, &op)| only_result(options, op, format))
            .collect::<Option<_>>()
            .map(Self)
    }
}

impl Datapath for Saturated {
    type Proved = ();

    fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, ()), Unproved> {
        let result = |at: usize| {
            let (encoding, format) = self.0[at];
            Packed::new(shell.circuit.constant(encoding, format.width()), shell.circuit.zeros(0))
        };
        Ok((shell.select(result), ()))
    }
}

/// Returns the constant result of `op` and its format, if there is one. A logarithm of operands up
/// to 1 is always 0 in an unsigned format. An exponential of operands from 0 up is always the
/// largest number of a format that lies below 1.
fn only_result(options: &Options, op: Operation, format: Format) -> Option<(u128, Format)> {
    use Transcendental::{Exp, Exp2, Log, Log2};
    let result = options.result_format(format);
    // Without `--range`, a fixed-point operand spans its whole format. A float may then be a NaN,
    // so its result is not constant.
    let whole_format = || (!format.is_float()).then(|| Span::new(format, None, None, true));
    let span = options.span(format).or_else(whole_format).filter(|_| !options.has_flags())?;
    let operands = span.values().filter(|_| !span.has_infinity())?;
    match op.transcendental()? {
        Log | Log2 if !result.is_signed() && operands.hi <= Dyadic::one() => Some((0, result)),
        Exp | Exp2 if is_fraction(result) && !operands.lo.is_negative() => {
            Some((result.largest_rank(false), result))
        }
        _ => None,
    }
}
