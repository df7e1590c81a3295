//! Spells VHDL's ranges, subtypes and literals.

use crate::emit::verilog::WIDEST_LITERAL;
use crate::ir::ones;
use itertools::Itertools;
use num_bigint::BigUint;

/// A non-breaking space, which keeps words on one line. It becomes a plain space in the final text.
pub const TIE: char = '\u{a0}';
/// A constant wider than this is always written in hexadecimal, except for its top `width % 4`
/// bits.
const WIDEST_BINARY: u32 = 32;

pub fn downto(high: u32, low: u32) -> String {
    format!("{high}{TIE}downto{TIE}{low}")
}

/// An `array` of bits from `high` down to `low`. One bit is always a `std_logic`.
pub fn subtype(array: &str, high: u32, low: u32) -> String {
    if high == low { "std_logic".to_owned() } else { format!("{array}({})", downto(high, low)) }
}

pub fn literal(value: &BigUint, width: u32) -> String {
    if width == 1 { format!("'{value}'") } else { bit_string(value, width) }
}

/// Spells `value` as an array of `width` bits. In VHDL-93 a hexadecimal literal has four bits for
/// each digit, so any other width needs some binary digits.
pub fn bit_string(value: &BigUint, width: u32) -> String {
    let field = |low: u32, bits: u32| value >> low & ones(bits);
    // Binary reads better for four bits, and for a short constant that would need both bases.
    let is_binary = width == 4 || !width.is_multiple_of(4) && width <= WIDEST_BINARY;
    let hex_bits = if is_binary { 0 } else { width - width % 4 };
    let binary = (hex_bits < width).then(|| {
        let bits = width - hex_bits;
        format!("\"{:0digits$b}\"", field(hex_bits, bits), digits = bits as usize)
    });
    let hexadecimal = (0..hex_bits).step_by(WIDEST_LITERAL as usize).rev().map(|low| {
        let bits = WIDEST_LITERAL.min(hex_bits - low);
        format!("x\"{:0digits$x}\"", field(low, bits), digits = bits as usize / 4)
    });
    binary.into_iter().chain(hexadecimal).join(" & ")
}
