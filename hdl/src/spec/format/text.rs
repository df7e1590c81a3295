//! Parses and prints the names of number formats, and checks the limits on their sizes. A name is
//! either a known one such as `binary32`, or gives the field widths, as `e5m2`, `sq4.12` and `u16`
//! do. An unknown name gets a hint at what was meant.

use super::{FixedPoint, Float, Format, Specials};
use crate::spec::{Error, suggestion};
use std::fmt;
use std::str::FromStr;

/// The formats that have names. The first name of each is the one that is printed.
const NAMED: &[(Format, &[&str])] = &[
    (Format::BINARY32, &["binary32", "f32", "fp32", "float32", "single", "float"]),
    (Format::BINARY16, &["binary16", "f16", "fp16", "float16", "half"]),
    (Format::BFLOAT16, &["bfloat16", "bf16", "bfloat"]),
    (Format::TF32, &["tf32", "tensorfloat32", "tfloat32"]),
    (Format::BINARY64, &["binary64", "f64", "fp64", "float64", "double"]),
    (Format::BINARY128, &["binary128", "f128", "fp128", "float128", "quad", "quadruple"]),
    (Format::E4M3FN, &["e4m3fn", "float8e4m3fn", "fp8e4m3fn", "f8e4m3fn"]),
    (Format::E3M2FN, &["e3m2fn", "float6e3m2fn", "fp6e3m2fn", "f6e3m2fn"]),
    (Format::E2M3FN, &["e2m3fn", "float6e2m3fn", "fp6e2m3fn", "f6e2m3fn"]),
    (Format::E2M1FN, &["e2m1fn", "float4e2m1fn", "fp4e2m1fn", "f4e2m1fn"]),
    (Format::E4M3FNUZ, &["e4m3fnuz", "float8e4m3fnuz", "fp8e4m3fnuz", "f8e4m3fnuz"]),
    (Format::E5M2FNUZ, &["e5m2fnuz", "float8e5m2fnuz", "fp8e5m2fnuz", "f8e5m2fnuz"]),
    (Format::E8M0, &["e8m0", "e8m0fnu", "float8e8m0fnu", "fp8e8m0fnu", "f8e8m0fnu", "ue8m0"]),
    (Format::Float(Float::ieee(5, 2)), &["e5m2", "float8e5m2", "fp8e5m2", "f8e5m2"]),
    // These are ml_dtypes' names. Elsewhere, `fp8_e4m3` usually means e4m3fn.
    (Format::Float(Float::ieee(4, 3)), &["e4m3", "float8e4m3"]),
    (Format::Float(Float::ieee(3, 4)), &["e3m4", "float8e3m4"]),
];

impl Format {
    /// Its name as a part of a signal's name, as in `sq4_12`.
    pub fn identifier(self) -> String {
        self.to_string().replace('.', "_")
    }

    /// Refuses a format outside the limits on sizes.
    pub fn validate(self) -> Result<(), Error> {
        let problem = match self {
            _ if NAMED.iter().any(|&(named, _)| named == self) => return Ok(()),
            Self::Float(float) => {
                let ieee = Float::ieee(
                    float.exponent_bits.clamp(2, 15),
                    float.fraction_bits.clamp(1, 112),
                );
                let nearest = Self::Float(ieee);
                if ieee != (Float { specials: Specials::Ieee, ..float }) {
                    format!(
                        "a float has 2 to 15 exponent bits and 1 to 112 fraction bits; the nearest is {nearest}"
                    )
                } else if !float.has_infinity() {
                    format!(
                        "only e4m3fn, e3m2fn, e2m3fn, e2m1fn, e4m3fnuz, e5m2fnuz and e8m0 have no \
                         infinities; use one, or {nearest}"
                    )
                } else {
                    return Ok(());
                }
            }
            Self::Fixed(FixedPoint { signed, integer_bits, is_integer: true, .. }) => {
                let nearest = Self::integer(signed, integer_bits.clamp(2, 128));
                if nearest == self {
                    return Ok(());
                }
                format!("an integer has 2 to 128 bits; the nearest is {nearest}")
            }
            Self::Fixed(FixedPoint { signed, integer_bits, fraction_bits, .. }) => {
                if !(2..=64).contains(&integer_bits.saturating_add(fraction_bits)) {
                    "fixed point has 2 to 64 bits in all, as in uq32.32 or sq1.15".to_owned()
                } else if signed && integer_bits == 0 {
                    format!("the sign needs one of the integer bits; use sq1.{}", fraction_bits - 1)
                } else {
                    return Ok(());
                }
            }
        };
        Err(Error::Invalid(format!("the format {self} is out of range: {problem}")))
    }
}

/// Reads a count of bits. One too large for a `u32` saturates, so that `validate` can name a size
/// that works.
fn count(digits: &str) -> Option<u32> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u32::MAX))
}

/// Reads two counts with a separator between them, as in `8m23` or `4.12`.
fn counts(text: &str, separator: char) -> Option<(u32, u32)> {
    let (first, second) = text.split_once(separator)?;
    Some((count(first)?, count(second)?))
}

/// Reads a name such as `u16` or `int32`.
fn integer(name: &str) -> Option<Format> {
    let prefixes = [("u", false), ("uint", false), ("s", true), ("i", true), ("int", true)];
    let read = |(prefix, signed)| Some(Format::integer(signed, count(name.strip_prefix(prefix)?)?));
    prefixes.into_iter().find_map(read)
}

/// Reads a name such as `e5m2`, `e4m3fn` or `sq4.12`.
fn by_sizes(name: &str) -> Option<Format> {
    if let Some(rest) = name.strip_prefix('e') {
        let sizes = rest.strip_suffix("fn");
        let (exponent_bits, fraction_bits) = counts(sizes.unwrap_or(rest), 'm')?;
        let specials = if sizes.is_some() { Specials::NoNan } else { Specials::Ieee };
        return Some(Format::float(exponent_bits, fraction_bits, specials));
    }
    let signed = name.strip_prefix("sq");
    let (integer_bits, fraction_bits) = counts(signed.or(name.strip_prefix("uq"))?, '.')?;
    let signed = signed.is_some();
    Some(Format::Fixed(FixedPoint { signed, integer_bits, fraction_bits, is_integer: false }))
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_ascii_lowercase();
        let alias = name.replace(['_', '-'], "");
        if let Some(&(format, _)) = NAMED.iter().find(|(_, names)| names.contains(&&*alias)) {
            return Ok(format);
        }
        if let Some(format) = by_sizes(&name).or_else(|| integer(&name)) {
            return format.validate().map(|()| format);
        }
        let hint = if ["fp8", "f8", "float8"].contains(&&*alias) {
            "; there are several of 8 bits: e4m3fn, e4m3 and e5m2".to_owned()
        } else if ["fp6", "f6", "float6", "fp4", "f4", "float4"].contains(&&*alias) {
            "; OCP's are e3m2fn and e2m3fn, of 6 bits, and e2m1fn, of 4".to_owned()
        } else if alias.ends_with("fnuz") || alias.ends_with("fnu") {
            "; quorad has no such format, and its e4m3fnuz, e5m2fnuz and e8m0 hold other numbers"
                .to_owned()
        } else if name.strip_prefix('q').is_some_and(|rest| counts(rest, '.').is_some()) {
            format!(
                "; say u{name} for unsigned, or s{name} for signed with the sign among the integer bits"
            )
        } else {
            suggestion(&name, NAMED.iter().flat_map(|(_, names)| names.iter().copied()))
        };
        Err(Error::Invalid(format!(
            "unknown format {text:?}{hint} (formats: binary16, binary32, binary64, binary128, \
             bfloat16, tf32, e4m3fn, e3m2fn, e2m3fn, e2m1fn, e4m3fnuz, e5m2fnuz, e8m0, eXmY, uqI.F, \
             sqI.F, uN, sN)"
        )))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((_, names)) = NAMED.iter().find(|(format, _)| format == self) {
            return f.pad(names[0]);
        }
        f.pad(&match *self {
            Self::Float(Float { exponent_bits, fraction_bits, specials }) => {
                let suffix = if specials == Specials::Ieee { "" } else { "fn" };
                format!("e{exponent_bits}m{fraction_bits}{suffix}")
            }
            Self::Fixed(FixedPoint { signed, integer_bits, fraction_bits, is_integer }) => {
                let sign = if signed { 's' } else { 'u' };
                match is_integer {
                    true => format!("{sign}{integer_bits}"),
                    false => format!("{sign}q{integer_bits}.{fraction_bits}"),
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn aliases_and_sizes_read_as_their_usual_name() {
        for (text, name) in [
            ("FP32", "binary32"),
            (" e8m23 ", "binary32"),
            ("float8_e4m3fn", "e4m3fn"),
            ("float4_e2m1fn", "e2m1fn"),
            ("float8_e4m3", "e4m3"),
            ("float8_e3m4", "e3m4"),
            ("float8_e5m2fnuz", "e5m2fnuz"),
            ("float8_e8m0fnu", "e8m0"),
            ("E4M3", "e4m3"),
            ("e8m10", "tf32"),
            ("UQ0.16", "uq0.16"),
            ("sq32.32", "sq32.32"),
            ("uint32", "u32"),
            ("INT8", "s8"),
            ("i128", "s128"),
        ] {
            assert_eq!(text.parse::<Format>().unwrap().to_string(), name);
        }
    }

    #[test]
    fn a_refusal_names_a_format_that_works() {
        for (text, hint) in [
            ("e99m9999", "nearest is binary128"),
            ("e1m99999999999", "nearest is e2m112"),
            ("e5m2fn", "or e5m2"),
            ("float8_e4m3b11fnuz", "no such format"),
            ("e5m0", "nearest is e5m1"),
            ("fp8_e4m3", "did you mean fp8e4m3fn"),
            ("fp6", "e3m2fn and e2m3fn"),
            ("sq0.16", "use sq1.15"),
            ("uq33.32", "uq32.32"),
            ("u129", "nearest is u128"),
            ("s1", "nearest is s2"),
            ("q1.15", "sq1.15"),
            ("binray32", "did you mean binary32"),
            ("fp8", "e4m3fn, e4m3 and e5m2"),
        ] {
            let message = text.parse::<Format>().unwrap_err().to_string();
            assert!(message.contains(hint), "{message}");
        }
    }
}
