//! Shifts by a variable amount.

use super::wire::Wire;

/// Shifts left until the top bit is set; returns the result and the distance. Zero stays zero.
pub fn normalize<'g>(value: Wire<'g>, name: &str) -> (Wire<'g>, Wire<'g>) {
    let width = value.width() as i32;
    let distance = leading_zeros(value.top(value.width().next_power_of_two())).1;
    distance.named(&format!("{name}_leading_zeros"));
    let shifted = (0..distance.width()).rev().fold(value, |value, level| {
        distance.bit(level).mux(value.window(-(1 << level)..width - (1 << level)), value)
    });
    (shifted, distance)
}

/// For a power-of-two width: whether any bit is set, and if so how many zeros lead.
fn leading_zeros(value: Wire<'_>) -> (Wire<'_>, Wire<'_>) {
    let half = value.width() / 2;
    if half == 0 {
        return (value, value.resized(0));
    }
    let (any_high, high) = leading_zeros(value.top(half));
    if value.resized(half).is_never() {
        return (any_high, high.resized(high.width() + 1));
    }
    let (any_low, low) = leading_zeros(value.resized(half));
    (any_high | any_low, (!any_high).concat(any_high.mux(high, low)))
}

/// Shifts right by any distance; returns the result and whether a set bit was lost.
pub fn shift_right<'g>(value: Wire<'g>, distance: Wire<'g>) -> (Wire<'g>, Wire<'g>) {
    let width = value.width();
    let levels = distance.width().min(u32::BITS - width.leading_zeros());
    // All ones in the low levels already shift everything out.
    let too_far = distance.slice(levels..distance.width()).any();
    let distance = distance.resized(levels) | too_far.repeated(levels);
    (0..levels).rev().fold((value, value.circuit.flag(false)), |(value, lost), level| {
        let (select, step) = (distance.bit(level), 1 << level);
        let shifted = value.window(step..width as i32 + step);
        (select.mux(shifted, value), lost | select & value.resized(step as u32).any())
    })
}
