//! Reads a number such as `12.5e-3` without rounding it. Ranges, formulas and files of operands all
//! use this one reader, and each sets its own limits on the result. The file also has exact decimal
//! numbers, and reads sizes such as `24x17`.

use num_bigint::BigInt;
use num_traits::Signed;
use quorad_tables::Dyadic;
use std::fmt;

/// A number without a sign. In decimal its value is `digits · 10^scale · 10^exponent`, and in
/// hexadecimal it is `digits · 16^scale · 2^exponent`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numeral {
    /// The significant digits, with no zero at either end. Zero itself is `"0"`.
    pub digits: String,
    /// The place of the last of those digits: 0 for the units, and -1 just after the point.
    pub scale: i64,
    /// What follows the `e` or the `p`. One too large for an `i32` saturates.
    pub exponent: i64,
    /// How many digits were written, not counting zeros at the end of the fraction.
    pub length: usize,
}

impl Numeral {
    /// Reads digits with an optional point and an optional exponent. The radix is 10 or 16.
    pub fn parse(text: &str, radix: u32) -> Option<Self> {
        let marks = if radix == 10 { ['e', 'E'] } else { ['p', 'P'] };
        let (number, exponent) = text.split_once(marks).unwrap_or((text, "0"));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let magnitude = exponent.strip_prefix(['-', '+']).unwrap_or(exponent);
        let all = [whole, fraction].concat();
        let is_digits =
            |text: &str, radix| !text.is_empty() && text.chars().all(|c| c.is_digit(radix));
        if !is_digits(&all, radix) || !is_digits(magnitude, 10) {
            return None;
        }
        let magnitude = i64::from(magnitude.parse().unwrap_or(i32::MAX));
        let (digits, scale) = match all.trim_end_matches('0') {
            "" => ("0", 0),
            kept => (kept.trim_start_matches('0'), whole.len() as i64 - kept.len() as i64),
        };
        Some(Self {
            digits: digits.to_owned(),
            scale,
            exponent: if exponent.starts_with('-') { -magnitude } else { magnitude },
            length: whole.len() + fraction.trim_end_matches('0').len(),
        })
    }
}

/// The number `digits · 10^exponent`, where `digits` does not end in a zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decimal {
    pub digits: BigInt,
    pub exponent: i32,
}

impl Decimal {
    /// Its exact value, as a numerator and a denominator.
    pub fn ratio(&self) -> [Dyadic; 2] {
        let power = |exponent: i32| BigInt::from(10).pow(exponent.max(0) as u32);
        [&self.digits * power(self.exponent), power(-self.exponent)]
            .map(|term| Dyadic::new(term, 0))
    }
}

/// Prints the plain form, unless that needs more than 6 extra zeros or has over 40 digits.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.digits.is_negative() { "-" } else { "" };
        let digits = self.digits.magnitude().to_string();
        let (count, zeros) = (digits.len() as i32, |count: i32| "0".repeat(count as usize));
        let whole = count + self.exponent;
        match self.exponent {
            0..=6 if count <= 40 => write!(f, "{sign}{digits}{}", zeros(self.exponent)),
            ..0 if whole > 0 => {
                let (whole, fraction) = digits.split_at(whole as usize);
                write!(f, "{sign}{whole}.{fraction}")
            }
            ..0 if whole > -6 && count <= 40 => write!(f, "{sign}0.{}{digits}", zeros(-whole)),
            _ => {
                let point = if count > 1 { "." } else { "" };
                write!(f, "{sign}{}{point}{}e{}", &digits[..1], &digits[1..], whole - 1)
            }
        }
    }
}

/// Reads two numbers such as `24x17`.
pub fn dimensions(text: &str) -> Option<(u32, u32)> {
    let (first, second) = text.split_once(['x', 'X', '×'])?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_numeral_keeps_its_significant_digits_and_their_place() {
        for (text, radix, expected) in [
            ("012.50e-3", 10, ("125", -1, -3, 4)),
            ("1200", 10, ("12", 2, 0, 4)),
            (".00", 10, ("0", 0, 0, 0)),
            ("1.E+99999999999", 10, ("1", 0, i32::MAX.into(), 1)),
            ("1.e8p3", 16, ("1e8", -2, 3, 3)),
        ] {
            let Numeral { digits, scale, exponent, length } = Numeral::parse(text, radix).unwrap();
            assert_eq!((&*digits, scale, exponent, length), expected, "{text}");
        }
        for text in ["", ".", "e3", "1e", "1e+", "1.2.3", "-1", "1e2.5", "1_0", "1a"] {
            assert_eq!(Numeral::parse(text, 10), None, "{text}");
        }
    }
}
