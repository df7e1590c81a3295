//! Rounds a number to a power of two, and encodes it as a scale, with its exception flags.
//!
//! A scale has nothing but an exponent field, whose last code is its NaN. A tiny result stops at the
//! least power of two, and a negative one is invalid. Zero is treated as infinity is at the other end
//! of the range: it gives the NaN, unless the unit saturates.

use super::packed::Packed;
use super::round::{Aligned, Direction};
use crate::build::{Sum, Wire};
use crate::datapath::real::Real;
use crate::spec::Float;

/// Rounds and encodes `result`, whose significand is normalized and never above the exact one, and
/// whose exponent has the format's bias.
pub fn pack_scale<'g>(
    result: &Real<'g>,
    mode: Option<Wire<'g>>,
    float: Float,
    saturates: bool,
) -> Packed<'g> {
    let Real { class, exponent, significand, .. } = result;
    debug_assert!(significand.over.is_never());
    let (circuit, width) = (result.circuit(), float.exponent_bits);
    let is_negative = class.is_below_zero().named("is_negative");
    let is_ordinary = (!class.is_special() & !class.sign).named("is_ordinary");

    // The one bit that is kept is the leading one. It is odd, so a tie always goes up.
    let direction = Direction::new(mode, circuit.flag(false));
    let candidate = Aligned::new(significand, 0, circuit.zeros(0));
    let adjustment = direction.adjust_if(is_ordinary, candidate);
    let steps_up = (adjustment.up | significand.is_two()).named("exponent_steps_up");
    let rounded = (Sum::of(exponent) + Sum::flag(steps_up)).exact().named("rounded");
    let tiny = (!rounded.at_least(0) & is_ordinary).named("tiny");
    let is_above = rounded.at_least(float.max_exponent() + float.bias() + 1);
    let overflow = (is_above & is_ordinary).named("overflow");

    // The least number has no bit set. The largest has all but the last, and the NaN has all.
    let is_lost = class.zero | class.infinite | overflow & !direction.toward_zero;
    let is_nan = (class.nan | is_negative | is_lost & circuit.flag(!saturates)).named("is_nan");
    let is_high = (is_nan | class.infinite | overflow).named("is_largest_or_nan");
    let field = rounded.field(0..width as i32).gated_by(is_ordinary & !tiny & !overflow);
    let y = field | is_high.repeated(width - 1).concat(is_nan);

    let inexact = (adjustment.inexact | overflow | tiny).named("result_inexact");
    let divides_by_zero = class.divide_by_zero & !is_negative;
    let flags = [class.invalid | is_negative, divides_by_zero, overflow, tiny, inexact];
    Packed::new(y.named("scale"), circuit.concat(&flags))
}
