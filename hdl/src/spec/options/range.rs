//! Reads and prints `--range LO:HI` and `--range LO:<HI`. With these the user promises that the
//! operand, or a quotient's divisor, lies in an interval, so that the unit can leave out logic.
//!
//! The bounds are kept as exact decimals, for printing. They are also rounded to long binary
//! numbers, from which the encodings in range are found.

use crate::spec::{Decimal, Error, Format, Numeral, Span};
use num_bigint::BigInt;
use quorad_tables::Dyadic;
use std::fmt;
use std::str::FromStr;

const MOST_DIGITS: usize = 100;
/// 10 to this power is beyond the range of every format.
const MOST_EXPONENT: i64 = 5000;
/// A bound is rounded to this many bits. That is more than any format has, so no operand lies
/// between the bound and its rounded form.
const BINARY_DIGITS: u32 = 160;

/// The numbers x with LO <= x <= HI, or with LO <= x < HI.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OperandRange {
    /// LO and HI, exactly. `None` means that there is no bound on that side.
    bounds: [Option<Decimal>; 2],
    /// Whether HI itself is in range.
    is_closed: bool,
    /// The bounds in binary. Each is rounded in the direction that keeps the same operands in range.
    binary: [Option<Dyadic>; 2],
}

/// Reads one finite bound, or returns `None` if it is malformed or past the limits.
fn decimal(text: &str) -> Option<Decimal> {
    let numeral = Numeral::parse(text.strip_prefix(['-', '+']).unwrap_or(text), 10)?;
    let exponent = if numeral.digits == "0" { 0 } else { numeral.exponent + numeral.scale };
    let leading_exponent = exponent + numeral.digits.len() as i64 - 1;
    if numeral.length > MOST_DIGITS || leading_exponent.abs() > MOST_EXPONENT {
        return None;
    }
    let digits: BigInt = numeral.digits.parse().ok()?;
    let digits = if text.starts_with('-') { -digits } else { digits };
    Some(Decimal { digits, exponent: exponent as i32 })
}

impl FromStr for OperandRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bound = |text: &str, infinities: &[&str]| match &*text.trim().to_ascii_lowercase() {
            word if infinities.contains(&word) => Some(None),
            number => decimal(number).map(Some),
        };
        let parsed = text.split_once(':').and_then(|(low, high)| {
            let open = high.trim_start().strip_prefix('<');
            let bounds = [bound(low, &["-inf"])?, bound(open.unwrap_or(high), &["inf", "+inf"])?];
            Some((bounds, open.is_none()))
        });
        let Some((bounds, is_closed)) = parsed else {
            return Err(Error::Invalid(format!(
                "the range {text:?} is not LO:HI or LO:<HI, where each is a decimal number of up to \
                 {MOST_DIGITS} digits with an exponent within ±{MOST_EXPONENT}, or LO is -inf, or \
                 HI is inf: use --range 1:2 or --range -0.5:inf"
            )));
        };
        if let [Some(low), Some(high)] = &bounds {
            // This compares a / b with c / d, whose denominators are positive.
            let ([a, b], [c, d]) = (low.ratio(), high.ratio());
            if a * d > c * b || low == high && !is_closed {
                return Err(Error::Invalid(format!(
                    "the range {text:?} is empty: use --range {high}:{low}"
                )));
            }
        }
        Ok(Self::new(bounds, is_closed))
    }
}

impl fmt::Display for OperandRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([low, high], mark) = (self.ends(), if self.is_closed { "" } else { "<" });
        f.pad(&format!("{low}:{mark}{high}"))
    }
}

impl OperandRange {
    fn new(bounds: [Option<Decimal>; 2], is_closed: bool) -> Self {
        // An operand is compared by `>= LO`, and by `< HI` or `<= HI`. Only for the last of those
        // does rounding down keep the answer the same.
        let binary = [(&bounds[0], false), (&bounds[1], is_closed)].map(|(bound, rounds_down)| {
            let [numerator, denominator] = bound.as_ref()?.ratio();
            Some(match rounds_down {
                true => -(-numerator).div_ceil(&denominator, BINARY_DIGITS),
                false => numerator.div_ceil(&denominator, BINARY_DIGITS),
            })
        });
        Self { bounds, is_closed, binary }
    }

    /// The same range, with its upper end left out.
    #[must_use]
    pub fn half_open(self) -> Self {
        Self::new(self.bounds, false)
    }

    /// LO and HI, as text.
    fn ends(&self) -> [String; 2] {
        [(&self.bounds[0], "-inf"), (&self.bounds[1], "inf")]
            .map(|(bound, infinity)| bound.as_ref().map_or(infinity.to_owned(), Decimal::to_string))
    }

    /// The range as a statement about `x`, as in `1 <= x < 2`.
    pub fn inequality(&self, x: &str) -> String {
        let ([low, high], relation) = (self.ends(), if self.is_closed { "<=" } else { "<" });
        format!("{low} <= {x} {relation} {high}")
    }

    /// The numbers of `format` that lie in it.
    pub(crate) fn span(&self, format: Format) -> Span {
        let [low, high] = &self.binary;
        Span::new(format, low.as_ref(), high.as_ref(), self.is_closed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::Options;
    use itertools::iproduct;

    #[test]
    fn a_range_is_written_in_one_way_that_reads_back() {
        for (text, written) in [
            ("1.0:+2.50", "1:2.5"),
            ("-0:.001", "0:0.001"),
            ("-INF: < 2", "-inf:<2"),
            ("1:+inf", "1:inf"),
            (" -12E2 : 1e7", "-1200:1e7"),
            ("0.0125e-30:125e38", "1.25e-32:1.25e40"),
        ] {
            let range: OperandRange = text.parse().unwrap();
            assert_eq!(range.to_string(), written);
            assert_eq!(written.parse::<OperandRange>().unwrap(), range);
        }
    }

    #[test]
    fn a_span_has_exactly_the_numbers_in_range() {
        let bounds = "-inf -1e9 -8 -1.3 -1 -1e-9 0 1e-9 0.1 1 7.9 448 1e9 inf".split(' ');
        let formats = ["e4m3fn", "e4m3fnuz", "e8m0", "e2m3fn", "e3m2", "sq4.4", "uq3.5", "s6"];
        for (format, low, high, mark) in iproduct!(formats, bounds.clone(), bounds, ["", "<"]) {
            let format: Format = format.parse().unwrap();
            let [least, most] = [low, high].map(|bound| bound.parse::<f64>().unwrap());
            let is_wanted = |x: f64| least <= x && (x < most || x == most && mark.is_empty());
            let Ok(range) = format!("{low}:{mark}{high}").parse() else {
                assert!(least > most || least == most && (mark == "<" || least.is_infinite()));
                continue;
            };
            let span = OperandRange::span(&range, format);
            let value = |bits| {
                let (negative, rank) = format.decode(bits);
                let magnitude = match format.encode(negative, rank) {
                    Some(_) => format.magnitude(rank).to_f64(),
                    // This is the infinity of e3m2, the only one of these formats that has one.
                    None if rank == 0b1_1100 && format.width() == 6 => f64::INFINITY,
                    None => f64::NAN,
                };
                if negative { -magnitude } else { magnitude }
            };
            // A range that holds nothing but an infinity is refused.
            if (0..=format.mask()).map(value).any(|x| x.is_finite() && is_wanted(x)) {
                for bits in 0..=format.mask() {
                    let is_in = is_wanted(value(bits));
                    assert_eq!(span.contains(bits), is_in, "{format} {low}:{mark}{high} {bits:x}");
                }
            }
        }
    }

    #[test]
    fn a_bound_is_read_past_the_digits_of_a_double() {
        let line = format!("--format binary128 --range 1.{}1:2", "0".repeat(90));
        let span = Options::from_command_line(&line).unwrap().span(Format::BINARY128).unwrap();
        let least = Dyadic::one() + Dyadic::pow2(-112);
        assert_eq!(span.values().unwrap().lo, least);
    }
}
