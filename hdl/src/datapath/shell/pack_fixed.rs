//! Rounds a result at a fixed-point format's last place, gives it its sign, and raises its flags. A
//! result that is out of range, infinite or a NaN saturates. The root of a negative number gives
//! zero, and so does any negative result in an unsigned format.

use super::packed::Packed;
use super::round::{Aligned, Direction};
use crate::build::Wire;
use crate::build::{Fixed, negated_if};
use crate::datapath::real::Class;
use crate::spec::FixedPoint;

/// Returns the encoding and flags of the magnitude `candidate`, with the sign and special cases of
/// `class`. `beyond` says that the magnitude is out of range, whatever `candidate` holds.
pub fn pack_fixed<'g>(
    class: Class<'g>,
    candidate: Aligned<'g>,
    beyond: Wire<'g>,
    direction: Direction<'g>,
    fixed: FixedPoint,
) -> Packed<'g> {
    let circuit = beyond.circuit;
    let value_bits = fixed.integer_bits + fixed.fraction_bits - u32::from(fixed.signed);
    let adjustment = direction.adjust(candidate);
    let magnitude = adjustment.apply(candidate.kept).named("magnitude");
    // This tests whether the magnitude has a set bit at position `from` or above.
    let spills = |from: u32| magnitude.slice(from.min(magnitude.width())..magnitude.width()).any();

    // One test serves both signs. It also catches the most negative number, which is in range, but
    // saturating gives that same number.
    let too_large = beyond | spills(value_bits);
    let negative = (class.sign & !class.nan).named("negative");
    let is_below_format = negative & circuit.flag(!fixed.signed);
    let gives_zero = (class.zero | class.imaginary | is_below_format).named("vanishes");
    let saturates = ((too_large | class.infinite | class.nan) & !gives_zero).named("saturates");
    let (value, limit) = match fixed.signed {
        true => (
            negated_if(magnitude.resized(value_bits + 1), negative),
            negative.concat((!negative).repeated(value_bits)),
        ),
        false => (magnitude.resized(value_bits), circuit.flag(true).repeated(value_bits)),
    };
    let y = saturates.mux(limit, value.gated_by(!gives_zero)).named("result");

    // The overflow flag needs the exact limit for negative results. That is a magnitude of
    // 2^value_bits in a signed format, and of zero in an unsigned one.
    let too_negative = match fixed.signed {
        true => spills(value_bits + 1) | spills(value_bits) & magnitude.resized(value_bits).any(),
        false => magnitude.any(),
    };
    let is_ordinary = !class.is_special();
    let overflow = (beyond | negative.mux(too_negative, too_large)) & is_ordinary;
    let inexact =
        (adjustment.inexact & is_ordinary | overflow.named("overflow")).named("result_inexact");
    let flags = [class.invalid, class.divide_by_zero, overflow, circuit.flag(false), inexact];
    Packed::new(y, circuit.concat(&flags))
}

/// Returns the encoding and flags of a `value` in two's complement that needs no more rounding.
pub fn saturated<'g>(class: Class<'g>, value: &Fixed<'g>, fixed: FixedPoint) -> Packed<'g> {
    let circuit = value.circuit();
    // At this scale the format ends just below 1, and starts at -1 or at 0.
    let end = (fixed.integer_bits - u32::from(fixed.signed)) as i32;
    let (scaled, least) = (value.scaled(-end), -i32::from(fixed.signed));
    let is_finite = !class.infinite & !class.nan;
    let [too_high, too_low] =
        [scaled.at_least(1), !scaled.at_least(least)].map(|is| is & is_finite);
    let [plus_infinity, minus_infinity] = [!class.sign, class.sign].map(|is| is & class.infinite);
    let is_largest = (too_high | plus_infinity | class.nan & !class.imaginary).named("saturates");
    let is_least = (too_low | minus_infinity).named("saturates_below");

    let digits = value.field(-(fixed.fraction_bits as i32)..fixed.integer_bits as i32);
    let sign = is_least.repeated(fixed.signed.into());
    let limit = sign.concat(is_largest.repeated(digits.width() - sign.width()));
    let y = (digits.gated_by(is_finite & !too_high & !too_low) | limit).named("result");
    let (overflow, never) = ((too_high | too_low).named("overflow"), circuit.flag(false));
    Packed::new(y, circuit.concat(&[class.invalid, class.divide_by_zero, overflow, never, never]))
}
