//! Prints a number as its encoding in hex, or as the shortest decimal that reads back as it. The
//! decimal digits come from the standard library for binary32, binary64 and e8m0, and from
//! big-integer arithmetic for other formats.

use crate::number::{Grid, Magnitude};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;
use quorad_hdl::Format;

/// Prints an encoding in lower-case hex, without `0x`, and padded with zeros to the format's width.
pub fn hex(bits: u128, format: Format) -> String {
    format!("{bits:0digits$x}", digits = format.width().div_ceil(4) as usize)
}

/// Prints the shortest decimal that reads back as this number, and of those the closest. But a
/// number that seven digits give exactly is printed exactly: in a narrow format, 0.25 is not 0.3.
/// A scale gets the digits of a double, since its own shortest decimal could be off by half.
pub fn decimal(bits: u128, format: Format) -> String {
    let grid = Grid::new(format, false);
    // An integer is not decoded, because it may have 128 bits, which is too many for that.
    if format.is_integer() {
        let (negative, magnitude) = grid.rank(bits);
        return format!("{}{magnitude}", if negative { "-" } else { "" });
    }
    let (negative, value) = grid.decode(bits);
    let magnitude = match value {
        Magnitude::Nan { .. } => return "nan".to_owned(),
        Magnitude::Infinite => "inf".to_owned(),
        Magnitude::Zero => "0".to_owned(),
        Magnitude::Finite { integer, scale } => {
            let (digits, exponent) = exactly(integer, scale).unwrap_or_else(|| match format {
                Format::BINARY32 => by_host(f32::from_bits(bits as u32).abs()),
                Format::BINARY64 => by_host(f64::from_bits(bits as u64).abs()),
                Format::E8M0 => by_host(grid.double(grid.rank(bits).1)),
                _ => {
                    let starts_binade = integer == grid.smallest_normal() && scale > grid.min_scale;
                    shortest(integer, scale, starts_binade)
                }
            });
            // An exponent is used above 16 digits before the point, or 20 in fixed point.
            laid_out(digits.trim_end_matches('0'), exponent, if grid.is_float() { 16 } else { 20 })
        }
    };
    if negative { format!("-{magnitude}") } else { magnitude }
}

/// Returns the digits of `integer · 2^scale` and the first one's power of ten, if seven digits or
/// fewer give it exactly.
fn exactly(integer: u128, scale: i32) -> Option<(String, i32)> {
    // With an odd integer and a negative scale, integer · 2^scale = integer · 5^-scale · 10^scale.
    let scale = scale + integer.trailing_zeros() as i32;
    let factor = if scale < 0 { 5u128 } else { 2 }.checked_pow(scale.unsigned_abs())?;
    let digits = factor.checked_mul(integer >> integer.trailing_zeros())?;
    (digits < 10_000_000).then(|| (digits.to_string(), digits.ilog10() as i32 + scale.min(0)))
}

/// Asks the standard library, which finds the same digits as [`shortest`] but is faster.
fn by_host(value: impl std::fmt::LowerExp) -> (String, i32) {
    let text = format!("{value:e}");
    let (digits, exponent) = text.split_once('e').expect("the notation is scientific");
    (digits.replace('.', ""), exponent.parse().expect("the exponent is an integer"))
}

/// Returns the digits of `integer · 2^scale`, and the first one's power of ten, by Steele and
/// White's method. It stops as soon as truncating or rounding up the digits stays within half an
/// ulp of the number. `starts_binade` says that the ulp below the number is half of that above.
fn shortest(integer: u128, scale: i32, starts_binade: bool) -> (String, i32) {
    // This is the first digit's power, or one more: then the first digit is a harmless zero.
    let mut place =
        (f64::from(integer.ilog2() as i32 + 1 + scale) * std::f64::consts::LOG10_2).floor() as i32;
    let power = |base: u8, exponent: i32| BigUint::from(base).pow(exponent.max(0) as u32);
    // The number is rest / unit · 10^place, and a quarter of a step is quarter / unit · 10^place.
    let mut quarter = power(2, scale - 2) * power(10, -place);
    let unit = power(2, 2 - scale) * power(10, place);
    let mut rest = &quarter * (4 * integer);
    // A decimal exactly halfway to a neighbour reads back as this number only if `integer` is even.
    let within = |distance: &BigUint, reach: BigUint| {
        if integer.is_even() { *distance <= reach } else { *distance < reach }
    };
    let mut digits = 0u128;
    loop {
        let digit;
        (digit, rest) = rest.div_rem(&unit);
        digits = 10 * digits + digit.to_u128().expect("it is below ten");
        let to_next = &unit - &rest;
        let can_truncate = within(&rest, &quarter << u8::from(!starts_binade));
        let can_raise = within(&to_next, &quarter << 1u8);
        if digits > 0 && (can_truncate || can_raise) {
            let digits =
                (digits + u128::from(can_raise && (!can_truncate || to_next <= rest))).to_string();
            let exponent = place + digits.len() as i32 - 1;
            return (digits, exponent);
        }
        (rest, quarter, place) = (rest * 10u8, quarter * 10u8, place - 1);
    }
}

/// Places the decimal point. A number is written with an exponent if it is below 0.00001, or if it
/// has more than `plain_digits` digits before the point.
fn laid_out(digits: &str, exponent: i32, plain_digits: i32) -> String {
    let with_point = |whole: usize| match digits.split_at_checked(whole) {
        Some((whole, fraction)) if !fraction.is_empty() => format!("{whole}.{fraction}"),
        _ => format!("{digits:0<whole$}"),
    };
    match exponent {
        -5..0 => format!("0.{}{digits}", "0".repeat((-exponent - 1) as usize)),
        0.. if exponent < plain_digits => with_point(exponent as usize + 1),
        _ => format!("{}e{exponent}", with_point(1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::operands::Random;

    #[test]
    fn digits_are_those_of_the_standard_library() {
        let (grid, mut random) = (Grid::new(Format::BINARY64, false), Random::new(1, 0));
        for _ in 0..3000 {
            let cleared = random.pick(&[0, 0, 40, 52]);
            let rank = (random.bits(63) >> cleared << cleared).clamp(1, grid.largest(false));
            let (integer, scale) = grid.scaled(rank);
            let (digits, exponent) = shortest(integer, scale, integer == 1 << 52 && rank >> 52 > 1);
            let printed = (digits.trim_end_matches('0').to_owned(), exponent);
            assert_eq!(printed, by_host(f64::from_bits(rank as u64)));
        }
    }
}
