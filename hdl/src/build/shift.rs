//! Builds shifters for a variable distance: one that shifts left or normalizes, one that shifts right
//! and keeps a sticky bit, and one that scales a number down. Each has one level of multiplexers for
//! each bit of the distance.

use super::circuit::Wire;
use super::fixed::Fixed;

/// Shifts left until the top bit is set; returns the result and the distance. Zero stays zero.
pub fn normalize<'g>(value: Wire<'g>, name: &str) -> (Wire<'g>, Wire<'g>) {
    normalize_within(value, value.width() - 1, name)
}

/// Like [`normalize`], but smaller, for a value that is zero or has at most `most` leading zeros.
pub fn normalize_within<'g>(value: Wire<'g>, most: u32, name: &str) -> (Wire<'g>, Wire<'g>) {
    let distance = count_leading_zeros(value, most, name);
    (shift_left(value, distance, name), distance)
}

/// Counts the leading zeros of a value that has at most `most` of them. Zero gives `most`.
pub fn count_leading_zeros<'g>(value: Wire<'g>, most: u32, name: &str) -> Wire<'g> {
    let searched = value.top(most + 1).top((most + 1).next_power_of_two());
    leading_zeros(searched, name, value.width() as i32).1.named(&format!("{name}_leading_zeros"))
}

/// Shifts left within the value's own width. The shifter's stages are named after `name`.
pub fn shift_left<'g>(value: Wire<'g>, distance: Wire<'g>, name: &str) -> Wire<'g> {
    (0..distance.width()).rev().fold(value, |value, level| {
        let step = 1 << level;
        after_step(distance.bit(level).mux(value.moved_left(step as u32), value), name, step)
    })
}

/// Names a level of a shifter. The last level is the result, which the caller names.
fn after_step<'g>(value: Wire<'g>, name: &str, step: i32) -> Wire<'g> {
    if step == 1 { value } else { value.named(&format!("{name}_after_shift{step}")) }
}

/// Returns whether any bit of `value` is set and, if so, its count of leading zeros. The width must
/// be a power of two, and the count is made from those of the two halves. `name` and `end` serve
/// only to name signals: `value` is the bits of `name` just below bit `end`.
fn leading_zeros<'g>(value: Wire<'g>, name: &str, end: i32) -> (Wire<'g>, Wire<'g>) {
    let half = value.width() / 2;
    if half == 0 {
        return (value, value.resized(0));
    }
    // This counts within one half, and also returns that half's bit positions as text for names.
    let of_half = |bits, end: i32| {
        let (any, zeros) = leading_zeros(bits, name, end);
        let span = || format!("{}to{}", end - 1, (end - half as i32).max(0));
        if half > 2 {
            let low_bits = zeros.resized(zeros.width() - 1);
            low_bits.named(&format!("{name}_zeros_in_{}_mod{}", span(), half / 2));
        }
        (any, zeros, span())
    };
    let (any_high, high, span) = of_half(value.top(half), end);
    any_high.named(&format!("{name}_any_in_{span}"));
    // If the low half is only padding, any set bit is in the high half.
    if value.resized(half).is_never() {
        return (any_high, high.resized(high.width() + 1));
    }
    let (any_low, low, _) = of_half(value.resized(half), end - half as i32);
    (any_high | any_low, (!any_high).concat(any_high.mux(high, low)))
}

/// Shifts right by any distance; returns the result and whether a set bit was lost. The shifter's
/// stages are named after `name` in the generated source.
pub fn shift_right<'g>(value: Wire<'g>, distance: Wire<'g>, name: &str) -> (Wire<'g>, Wire<'g>) {
    let width = value.width();
    let levels = distance.width().min(u32::BITS - width.leading_zeros());
    // Saturate the distance to `levels` bits, since all ones there already shift everything out.
    let distance = distance.saturated(levels).named(&format!("{name}_shift_distance"));
    (0..levels).rev().fold((value, value.circuit.flag(false)), |(value, lost), level| {
        let (select, step) = (distance.bit(level), 1 << level);
        let shifted =
            after_step(select.mux(value.window(step..width as i32 + step), value), name, step);
        (shifted, lost | select & value.resized(step as u32).any())
    })
}

/// Returns `value / 2^distance`, rounded down to a multiple of 2^lsb, or an unsigned value's zero if it
/// `vanishes`. The short steps come first, since they keep a short value narrow.
pub fn shifted_right<'g>(
    value: &Fixed<'g>,
    (distance, vanishes): (&Fixed<'g>, Wire<'g>),
    lsb: i32,
    name: &str,
) -> Fixed<'g> {
    let cut = |x: &Fixed<'g>| x.floor(lsb.max(x.lsb));
    // A longer distance takes all the steps, which together shift everything out.
    let empties = |&end: &i32| (1 << end) - (1 << distance.lsb) >= value.end() - lsb;
    let end = (distance.lsb..distance.end()).find(empties);
    let too_far = end.map(|end| distance.field(end..distance.end()).any() | vanishes);
    let value = if end.is_some() { cut(value) } else { cut(value).gated_by(!vanishes) };
    (distance.lsb..end.unwrap_or(distance.end())).fold(value, |value, level| {
        let select = distance.field(level..level + 1);
        let select =
            too_far.map_or(select, |too_far| select | too_far.named(&format!("{name}_is_lost")));
        let select = select.named(&format!("{name}_shifts{}", 1 << level));
        let shifted = Fixed::choose(select, &cut(&value.scaled(-(1 << level))), &value);
        shifted.named(&format!("{name}_after_shift{}", 1 << level))
    })
}
