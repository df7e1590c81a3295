//! Operations whose every result is beyond the result's format, as rsqrt is on `uq0.32`.

use crate::Format;
use crate::options::{Operation, Options};
use crate::unit::ending::{Ending, Grid};
use crate::unit::problem::is_inverse;

/// Whether no exact result but zero is below 1 in magnitude, while every number of the result's
/// format is. Every operation has results near 1, so no wider format always saturates.
pub fn saturates(options: &Options, op: Operation, format: Format) -> bool {
    let is_fraction =
        |format| matches!(format, Format::Fixed(f) if f.integer_bits == u32::from(f.signed));
    let is_integer = matches!(format, Format::Fixed(fixed) if fixed.fraction_bits == 0);
    is_fraction(options.result_format(format))
        && (is_inverse(op) && is_fraction(format) || op == Operation::Sqrt && is_integer)
}

/// Whether no operation on `format` has a result that depends on its significand.
pub fn always_saturates(options: &Options, format: Format) -> bool {
    options.ops.iter().all(|&op| saturates(options, op, format))
}

/// The ending of a format. Saturation hides the significand, so then a single bit of it will do.
pub fn ending(options: &Options, format: Format) -> Ending {
    let mut ending = Ending::new(options, format);
    if always_saturates(options, format) {
        (ending.bits, ending.grid) = (1, Grid::Faithful);
    }
    ending
}

/// `ending` with an integer bit for the results of `op`, if they need one. Costed without it, a saturating
/// operation's core is pruned away, and the largest table looks as cheap as the smallest.
pub fn with_room(ending: &Ending, op: Operation) -> Ending {
    let mut ending = ending.clone();
    let least = ending.result_exponents(op).0;
    if let (Format::Fixed(result), true) = (&mut ending.result, least > ending.top) {
        result.integer_bits += 1;
        result.fraction_bits -= 1;
        ending.top += 1;
    }
    ending
}
