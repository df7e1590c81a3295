//! Ranges, subtypes and literals.

use crate::emit::verilog::{Text, WIDEST_LITERAL};
use itertools::Itertools;
use num_bigint::BigUint;

/// A space at which no line is broken.
pub const TIE: char = '\u{a0}';
/// Wider constants are written in hexadecimal.
const WIDEST_BINARY: u32 = 6;

pub fn new_text() -> Text {
    Text::at_depth(0).commenting_with("--")
}

pub fn downto(high: u32, low: u32) -> String {
    format!("{high}{TIE}downto{TIE}{low}")
}

/// An `array` of bits from `high` down to `low`. One bit is always a `std_logic`.
pub fn subtype(array: &str, high: u32, low: u32) -> String {
    if high == low { "std_logic".to_owned() } else { format!("{array}({})", downto(high, low)) }
}

pub fn literal(value: &BigUint, width: u32) -> String {
    match width {
        1 => format!("'{value}'"),
        ..=WIDEST_BINARY => format!("\"{value:0digits$b}\"", digits = width as usize),
        _ if value.bits() < 4 => format!("{width}d\"{value}\""),
        _ => bit_string(value, width),
    }
}

/// An array's value, with every hexadecimal digit.
pub fn bit_string(value: &BigUint, width: u32) -> String {
    let piece = |low: u32| {
        let bits = WIDEST_LITERAL.min(width - low);
        let piece = (value >> low) % (BigUint::from(1u8) << bits);
        format!("{bits}x\"{piece:0digits$x}\"", digits = bits.div_ceil(4) as usize)
    };
    (0..width).step_by(WIDEST_LITERAL as usize).rev().map(piece).join(" & ")
}
