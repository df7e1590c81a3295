//! Rounds a number and encodes it in the result's format, with its exception flags.
//!
//! A subnormal or fixed-point result is first shifted right. For a float, overflows and special
//! values are then put into the encoding, and the rounding increment is added last. The
//! [`RoundingSpec`] says which cases can occur, and the logic for the others is left out.

use super::pack_fixed::pack_fixed;
use super::pack_scale::pack_scale;
use super::packed::Packed;
use super::round::{Aligned, Direction};
use super::spec::{FinalRounding, RoundingSpec};
use crate::build::{Wire, shift_right, shortfall};
use crate::datapath::real::{Real, Significand};
use crate::spec::{FixedPoint, Float, Format, Specials, Subnormals};
use quorad_tables::Dyadic;

/// Rounds and encodes `result`. `mode` is a code as on the `rm` port, or `None` for a result that
/// is not correctly rounded. A float's significand must be normalized, and its exponent must have
/// the format's bias.
pub fn pack<'g>(result: &Real<'g>, mode: Option<Wire<'g>>, spec: &RoundingSpec) -> Packed<'g> {
    let Real { class, exponent, significand, .. } = result;
    let fixed = match spec.result {
        Format::Float(float) => return pack_float(result, None, mode, float, spec),
        Format::Fixed(fixed) => fixed,
    };
    let direction = Direction::new(mode, class.sign);
    if !significand.is_normalized() {
        let (candidate, beyond) = truncated_in_place(result, fixed);
        return pack_fixed(class.named(), candidate, beyond, direction, fixed);
    }
    let mut candidate =
        Aligned::new(significand, spec.packed_bits(), shortfall(exponent, spec.top));
    if spec.promise.is_some() && !spec.carries_where(|range| range.high >= spec.top) {
        // Under `--range`, rounding may be unable to carry into the top bit. That bit is then
        // dropped, along with the saturation logic that would read it.
        candidate.kept = candidate.kept.resized(spec.packed_bits() + 1);
    }
    let beyond = exponent.at_least(spec.top + 1);
    let operands = if spec.divisor.is_float() { spec.divisor } else { spec.format };
    pack_fixed(class.of_operands(operands), candidate, beyond, direction, fixed)
}

/// Truncates a significand that is not normalized to a fixed-point `format`. It needs no
/// normalizer, and no shifter either unless the exponent varies. Also returns a wire that is set if
/// the exponent alone puts the result out of range.
fn truncated_in_place<'g>(result: &Real<'g>, format: FixedPoint) -> (Aligned<'g>, Wire<'g>) {
    let (value, lsb) = (&result.significand.value, -(format.fraction_bits as i32));
    // `room` is the largest exponent at which the result can be in range. Where the exponent
    // varies, the significand is at least 1/2.
    let room = format.integer_bits as i32 + i32::from(value.range.lo < Dyadic::one()) - 1;
    let top = result.exponents().high.min(room).max(0);
    // Place the significand as the exponent `top` would, and shift it right for any lower one.
    let highest = value.scaled(top);
    let highest = highest.field(lsb..highest.end().max(lsb + 1));
    let distance = shortfall(&result.exponent, top + result.bias);
    let (kept, never) =
        (shift_right(highest, distance, "magnitude").0, result.circuit().flag(false));
    let candidate = Aligned::truncated(kept.named("aligned"), never, never);
    (candidate, result.exponent.at_least(top + result.bias + 1))
}

/// Two extra bits of a significand that has already been shifted right to a subnormal's exponent.
#[derive(Clone, Copy)]
pub struct Denormalized<'g> {
    /// The integer bit, which is set only if the significand was not shifted at all.
    pub is_normal: Wire<'g>,
    /// The bit below the guard bit.
    pub next: Wire<'g>,
}

/// Returns the encodings, without a sign, of an infinite result, a NaN and the largest finite
/// number, in that order.
///
/// Infinity is the code after the largest number, which is the NaN of a format with no infinity. If
/// the format `saturates`, it is the largest number itself. A code may reach into the sign bit, which
/// the packer then sets apart from it.
fn special_encodings(float: Float, saturates: bool) -> [u128; 3] {
    [float.largest() + u128::from(!saturates), float.nan(), float.largest()]
}

/// As [`pack`], for a float. `shifted` is given if a subnormal result has already been shifted into
/// place, so that no shifter is needed.
pub fn pack_float<'g>(
    result: &Real<'g>,
    shifted: Option<Denormalized<'g>>,
    mode: Option<Wire<'g>>,
    float: Float,
    spec: &RoundingSpec,
) -> Packed<'g> {
    if float.is_scale() {
        return pack_scale(result, mode, float, spec.saturates);
    }
    let Real { class, exponent, significand, .. } = result;
    let (direction, two) = (Direction::new(mode, class.sign), significand.is_two());
    let (circuit, m) = (exponent.circuit(), float.fraction_bits);
    let width = float.exponent_bits + m;
    let [infinity, nan, largest] =
        special_encodings(float, spec.saturates).map(|code| circuit.constant(code, width));
    let (never, is_ordinary) = (circuit.flag(false), !class.is_special());
    let unshifted = Aligned::new(significand, m, circuit.zeros(0));

    // Step 1: find whether the result is too small or too large for a normal number.
    //
    // Tininess is detected after rounding with an unbounded exponent. So a result just below the
    // normal range is not tiny if that rounding carries it up to the smallest normal number.
    let below = !shifted.map_or(exponent.at_least(1), |shifted| shifted.is_normal);
    below.described("below_normal", "the exponent is too small");
    let rounds_to_normal = circuit.scoped(Some("unbounded"), || match shifted {
        _ if !spec.carries_where(|range| range.low < float.min_exponent()) => never,
        Some(Denormalized { next, .. }) => {
            let last_bits = Significand::one_point((!never).concat(next));
            let last_bits = last_bits.with_remainder(significand.over, significand.inexact);
            significand.fraction().all()
                & direction.adjust(Aligned::new(&last_bits, 1, circuit.zeros(0))).up
        }
        None if spec.is_never_above => {
            let carries = unshifted.kept.resized(m).all() & direction.adjust(unshifted).up;
            (carries | two) & exponent.at_least(0)
        }
        None => {
            let rounded = direction.adjust(unshifted).apply(unshifted.kept).named("rounded");
            rounded.msb() & exponent.at_least(0)
        }
    });
    let tiny = (below & !rounds_to_normal & is_ordinary).named("tiny");
    let above = exponent.at_least(float.max_exponent() + float.bias() + 1) & is_ordinary;
    above.described("above_normal", "the exponent is too large");

    // Step 2: align the significand, and choose the exponent field.
    let mut field = exponent.field(0..float.exponent_bits as i32);
    // A faithful result has no rounding adder. When latency is optimized, a significand of 2 then
    // selects between two exponents, instead of being added to one.
    let selects_exponent =
        spec.optimizes_latency && spec.rounding == FinalRounding::Faithful && float.has_infinity();
    // These are the bits to round, whether the result is flushed to zero, and whether the exponent
    // field must go up by one.
    let (candidate, flushed, carry) = if spec.shifts() {
        let candidate = shifted
            .map_or_else(|| Aligned::new(significand, m, shortfall(exponent, 1)), |_| unshifted);
        field = field.gated_by(!below);
        // A 2 shifted by one place is the smallest normal number.
        let promoted = candidate.kept.bit(m) & two;
        (candidate, never, below.mux(promoted, two))
    } else {
        (unshifted, tiny, if selects_exponent { never } else { two })
    };
    debug_assert!(flushed.is_never() || spec.subnormals == Subnormals::Flush);

    // Step 3: put in the special results. That is done before the rounding adder, in parallel with
    // the remainder, which arrives late.
    let in_range = (is_ordinary & !above & !flushed).named("in_range");
    let overflowed = |condition: Wire<'g>| {
        if spec.saturates {
            return largest.gated_by(condition);
        }
        largest.gated_by(condition & direction.toward_zero)
            | infinity.gated_by(condition & !direction.toward_zero)
    };
    let encoded = |field: Wire<'g>, fraction: Wire<'g>, name: &str| {
        field.concat(fraction).gated_by(in_range).named(name)
            | overflowed(above)
            | infinity.gated_by(class.infinite)
            | nan.gated_by(class.nan)
    };
    let fraction = candidate.kept.resized(m);
    let unrounded = if selects_exponent && !spec.shifts() {
        // Both exponents are encoded in advance, and the late `two` selects one.
        let next = (field + circuit.constant(1u8, field.width())).named("next_exponent");
        let [next, same] = [(next, "next_if_in_range"), (field, "if_in_range")]
            .map(|(field, name)| encoded(field, circuit.zeros(m), name));
        two.mux(next, same) | fraction.gated_by(in_range).resized(width)
    } else {
        encoded(field, fraction, "if_in_range")
    };
    unrounded.described("unrounded", "exponent and fraction, or a special result");

    // Step 4: round. The first two ways below let a carry reach the exponent. The other three serve
    // where no carry can, and so change only the fraction.
    let adjustment = direction.adjust_if(in_range, candidate);
    let may_carry = spec.shifts() || spec.carries_where(|_| true);
    let selects_neighbour =
        spec.optimizes_latency && circuit.device.has_gates && !adjustment.up.is_never();
    let mut magnitude = if may_carry && selects_neighbour {
        // A prefix adder would pass the late `up` through all its levels, so it selects instead.
        let raised = field.resized(field.width() + 1) + carry.resized(field.width() + 1);
        let adjustment = circuit.scoped(Some("neighbour"), || direction.adjust(candidate));
        let rounded = adjustment.select(raised.concat(fraction));
        let special = encoded(circuit.zeros(field.width()), circuit.zeros(m), "if_special");
        rounded.gated_by(in_range) | special.resized(width + 1)
    } else if may_carry {
        // One adder works on the exponent and the fraction together. It adds `carry` to the
        // exponent, and `up - down` to the last bit.
        let (carry, down) = ((carry & in_range).named("exponent_steps_up"), adjustment.down);
        let addend =
            [(down & !carry).repeated(float.exponent_bits), down ^ carry, down.repeated(m)];
        unrounded.resized(width + 1).add_with_carry(circuit.concat(&addend), adjustment.up)
    } else if significand.over.is_never() && !adjustment.up.is_never() && fraction.is_inverted() {
        // A recurrence's bits are inverted borrows. As v + 1 = -!v, a subtractor can round them
        // with no inverters. Special results are selected last, so that they can use a register's
        // reset input and need no LUT.
        let up = direction.adjust(candidate).up;
        let rounded = (circuit.zeros(m + 1) - !fraction.concat(up)).top(m);
        let special = encoded(field, circuit.zeros(m), "if_special").resized(m);
        unrounded.top(float.exponent_bits).concat(in_range.mux(rounded.named("fraction"), special))
    } else if spec.optimizes_latency && spec.rounding == FinalRounding::Midpoint {
        // Both neighbouring results are computed in advance, and the remainder's sign selects one.
        let lower = unrounded.resized(m);
        let if_low = Significand { over: never, ..significand.clone() };
        let if_low = Aligned::new(&if_low, m, circuit.zeros(0));
        let upper = direction.adjust_if(in_range, if_low).apply(lower).named("next_fraction");
        unrounded.top(float.exponent_bits).concat(significand.over.mux(lower, upper))
    } else {
        unrounded.top(float.exponent_bits).concat(adjustment.apply(unrounded.resized(m)))
    };
    magnitude.named("rounded");

    // Step 5: check for an overflow by rounding or by a carry. A faithful result is exempt, since a
    // 2 at the top exponent already encodes infinity, unless the format saturates or has a NaN in
    // that place.
    let checks_overflow = spec.saturates || spec.rounding != FinalRounding::Faithful;
    let overflows_late = !float.has_infinity() && float.has_nan()
        || checks_overflow && spec.carries_where(|range| range.high >= float.max_exponent());
    let mut overflow = above;
    if overflows_late {
        let is_too_large = largest.resized(magnitude.width()).less(magnitude);
        let late_overflow = (is_too_large & in_range).named("rounded_out_of_range");
        magnitude = magnitude.resized(width).gated_by(!late_overflow) | overflowed(late_overflow);
        overflow = above | late_overflow;
    }

    // Step 6: raise the flags, and add the sign and the ones of `--nan-box`.
    let becomes_nan = match !float.has_infinity() && !spec.saturates {
        true => class.nan | class.infinite | overflow & !direction.toward_zero,
        false => class.nan,
    };
    let inexact =
        (adjustment.inexact | overflow.named("overflow") | flushed).named("result_inexact");
    let underflow = (tiny & inexact).named("underflow");
    let flags = [class.invalid, class.divide_by_zero, overflow, underflow, inexact];
    let sign = match float.specials {
        Specials::Ieee | Specials::NanAtTop | Specials::Scale => class.sign & !becomes_nan,
        Specials::NoNan => class.sign | class.nan,
        Specials::NanAtMinusZero => class.sign & magnitude.resized(width).any() | becomes_nan,
    };
    let y = sign.named("result_sign").concat(magnitude.resized(width).named("result_magnitude"));
    Packed::new(circuit.flag(true).repeated(spec.box_bits).concat(y), circuit.concat(&flags))
}
