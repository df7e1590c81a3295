//! Parses a number from a user's text into the encoding of a format.
//!
//! A decimal or a hex float is read as an exact fraction and rounded once, to nearest even. An
//! integer format refuses a fraction instead. A bit pattern is taken as it is, and text that could
//! mean two numbers is refused with advice.

use super::{Notation, decimal, quoted};
use crate::number::{Grid, Radical, Tolerance};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};
use quorad_hdl::{Format, Mode, Numeral};

/// Every format's finite magnitudes, apart from zero, lie well between 10^-this and 10^this.
const DECADES: i64 = 5_100;

/// Returns the encoding of a number in a user's file. It refuses text that could mean two numbers.
pub fn operand(text: &str, format: Format, notation: Notation) -> Result<u128, String> {
    let bits = match notation {
        Notation::Decimal if text.contains(',') => {
            parse_number(&with_point(text)?, format, notation)
        }
        _ => parse_number(text, format, notation),
    };
    // Text of only 0s and 1s is refused as a likely binary word if it is as long as the format, or
    // is a decimal of 8 or more digits with a leading zero. Text that is exactly how its number
    // prints is accepted.
    let (digits, width) = (text.replace('_', ""), format.width() as usize);
    let is_padded = notation == Notation::Decimal && digits.len() >= 8 && digits.starts_with('0');
    let is_binary_word = digits.bytes().all(|digit| b"01".contains(&digit))
        && (digits.len() >= width || is_padded)
        && digits.contains('1')
        && !bits.as_ref().is_ok_and(|&bits| notation.print(bits, format) == text);
    if is_binary_word {
        return Err(format!(
            "{} looks like a binary word, as for $readmemb: write 0b before each and use --hex, or \
             end a decimal value with .0",
            quoted(text)
        ));
    }
    bits
}

/// Replaces a decimal comma by a point. `1,5` is 1.5, but `1,500` is refused, as it may be 1500.
fn with_point(cell: &str) -> Result<String, String> {
    let (whole, rest) = cell.split_once(',').unwrap_or((cell, ""));
    let whole = whole.trim_start_matches(['-', '+']);
    // The comma may separate thousands if it has 1 to 3 digits before it and exactly 3 after it.
    let is_group = rest.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    if is_group || cell.contains('.') || rest.contains(',') {
        return Err(format!(
            "the comma in {} is ambiguous: write a decimal point, and no separator of thousands",
            quoted(cell)
        ));
    }
    Ok(cell.replace(',', "."))
}

/// Whether a word was meant as a number, even if it is malformed or marks a missing value.
pub fn looks_numeric(word: &str, notation: Notation) -> bool {
    let hex_digits = word.chars().filter(|&c| c.is_ascii_hexdigit() || c == '_').count();
    let first = word.chars().find(|c| c.is_alphanumeric());
    // A word counts if it starts as a number does, parses as one, is hex but for one wrong
    // character, or is a usual mark of a missing value.
    first
        .is_some_and(|first| first.is_numeric() || word.starts_with(['+', '-', '−', '.', '#', '@']))
        || parse_number(word, Format::BINARY128, notation).is_ok()
        || hex_digits >= 3 && hex_digits + 1 >= word.len() && word.contains(char::is_numeric)
        || ["n/a", "na", "null", "none"].contains(&&*word.to_ascii_lowercase())
}

/// Returns the encoding of a number. `inf`, `nan` and hex floats such as `0x1.8p3` are read in both
/// notations.
pub fn parse_number(text: &str, format: Format, notation: Notation) -> Result<u128, String> {
    let spelt = normalized(text);
    let negative = spelt.starts_with('-');
    let body = spelt.strip_prefix(['-', '+']).unwrap_or(&spelt);
    let grid = Grid::new(format, false);
    let refuse = |cause: &str| Err(format!("{} {cause}", quoted(text)));
    let hex_float = body.strip_prefix("0x").filter(|digits| digits.contains(['.', 'p']));
    // First the text is read as an exact magnitude, unless it gives its encoding more directly.
    let magnitude = match (body, hex_float, notation) {
        ("inf" | "infinity" | "∞", ..) if grid.has_infinity() => {
            return Ok(grid.encode(negative, grid.largest(negative) + 1));
        }
        ("nan" | "qnan", ..) if grid.has_nan() => return Ok(grid.nan()),
        ("snan", ..) if grid.has_infinity() && grid.fraction_bits > 1 => {
            // The encoding after infinity's is a signalling NaN.
            return Ok(grid.largest(false) + 2);
        }
        ("inf" | "infinity" | "∞" | "nan" | "qnan" | "snan", ..) => {
            return refuse(&format!("does not exist in {format}, {}", range(&grid)));
        }
        (_, Some(digits), _) => scientific(digits, 16),
        (_, None, Notation::Hex) => return encoding(text, format.width()),
        (_, None, Notation::Decimal) => {
            if let Some(bits) = by_host(&spelt, format) {
                return Ok(bits);
            }
            scientific(body, 10)
        }
    };
    let Some(magnitude) = magnitude else {
        return refuse(if encoding(text, 128).is_ok() {
            "is not a decimal number: for bit patterns use --hex, and for a hex value end it with p0"
        } else if format.is_integer() {
            "is not a whole number such as 42 or 1e6"
        } else {
            "is not a number such as 1.5, -2e-3, 0x1.8p3, inf or nan"
        });
    };

    // Then the magnitude is fitted to the format.
    let outside = || refuse(&format!("is outside {format}, {}", range(&grid)));
    if magnitude.numerator.is_zero() {
        return if grid.is_scale() { outside() } else { Ok(grid.encode(negative, 0)) };
    }
    if !format.is_integer() {
        let rounded = grid.round(magnitude.real(Tolerance::NONE), Mode::Rne, negative);
        let fits = (!rounded.overflow || grid.has_infinity()) && rounded.rank >= grid.least();
        return if fits { Ok(grid.encode(negative, rounded.rank)) } else { outside() };
    }
    // An integer may have 128 bits, which is too many for the grid to round, so it is divided out.
    let [numerator, denominator] = magnitude.into_fraction();
    let (whole, remainder) = numerator.div_rem(&denominator);
    match whole.to_u128().filter(|&whole| whole <= grid.largest(negative)) {
        None => outside(),
        Some(whole) if remainder.is_zero() => Ok(grid.encode(negative, whole)),
        Some(whole) => refuse(&format!(
            "has a fraction, and {format} holds only whole numbers: write a whole number, such as \
             {}",
            decimal(grid.encode(negative, whole), format)
        )),
    }
}

/// Reads a bit pattern of at most `width` bits. It may be in hex, with or without `0x`, or in
/// binary with all of its bits after `0b`, or a Verilog literal.
pub fn encoding(text: &str, width: u32) -> Result<u128, String> {
    let spelt = normalized(text);
    // A Verilog literal is a size, a quote, perhaps an `s` for signed, a radix letter and digits.
    let sized = spelt.split_once('\'').filter(|(size, _)| size.bytes().all(|b| b.is_ascii_digit()));
    let literal = sized.and_then(|(_, rest)| rest.trim_start_matches('s').split_at_checked(1));
    let (radix, digits) = match (literal, spelt.split_at_checked(2)) {
        (Some(("b", digits)), _) => (2, digits),
        (Some(("o", digits)), _) => (8, digits),
        (Some(("d", digits)), _) => (10, digits),
        (Some(("h", digits)), _) | (_, Some(("0x", digits))) => (16, digits),
        // With fewer digits, `0b01` is hex.
        (_, Some(("0b", digits))) if digits.len() == width as usize => (2, digits),
        _ => (16, &*spelt),
    };
    if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) {
        return Err(format!("{} is not a bit pattern in hex, such as 3f800000", quoted(text)));
    }
    let most = u128::MAX >> (128 - width);
    let bits = u128::from_str_radix(digits, radix).ok().filter(|&bits| bits <= most);
    bits.ok_or_else(|| {
        format!("{} has more than {width} bits: the largest is {most:x}", quoted(text))
    })
}

/// Returns the text in lower case, without `_` between digits, and with a typographer's minus as a
/// plain one.
fn normalized(text: &str) -> String {
    let plain = |c: char| if matches!(c, '−' | '–') { '-' } else { c.to_ascii_lowercase() };
    text.trim().chars().filter(|&c| c != '_').map(plain).collect()
}

/// Describes the format's range, for an error message.
fn range(grid: &Grid) -> String {
    let end = |negative| decimal(grid.encode(negative, grid.largest(negative)), grid.format);
    format!("which holds {} to {}", end(true), end(false))
}

/// Reads the host's two formats with the standard library, which also rounds correctly but is
/// faster.
fn by_host(text: &str, format: Format) -> Option<u128> {
    match format {
        Format::BINARY32 => text.parse::<f32>().ok().map(|value| value.to_bits().into()),
        Format::BINARY64 => text.parse::<f64>().ok().map(|value| value.to_bits().into()),
        _ => None,
    }
}

/// Reads digits with an optional point and exponent. Returns `None` if they are malformed. The
/// result's numerator may be zero.
fn scientific(text: &str, radix: u32) -> Option<Radical> {
    let Numeral { digits, scale, exponent, .. } = Numeral::parse(text, radix)?;
    let integer = BigUint::parse_bytes(digits.as_bytes(), radix)?;
    let length = integer.bits() as i64;
    // The exponent is clamped to where every format overflows or underflows, which bounds the cost
    // and does not change the rounded result. A decimal digit is worth between 3 and 4 bits.
    Some(if radix == 16 {
        let scale = (exponent + 4 * scale).clamp(-4 * DECADES - length, 4 * DECADES);
        Radical::dyadic(integer, scale as i32)
    } else {
        let tens = (exponent + scale).clamp(-DECADES - length / 3, DECADES) as i32;
        // `dyadic(5, 1)` is 5 · 2, which is ten.
        let power = Radical::dyadic(5u8, 1).power(tens, 1);
        Radical { numerator: integer * power.numerator, ..power }
    })
}
