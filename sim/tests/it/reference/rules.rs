//! The rules that MPFR does not know: fixed point, e4m3fn, flush, faithful and Nbits.

use super::{ALL, cases, the_outcome};
use crate::options;
use quorad_hdl::{Accuracy, Format, Mode, Operation};
use quorad_sim::reference::Reference;
use quorad_sim::text::{Notation, parse_case};

/// The value of an encoding, if it is finite.
fn value(bits: u128, format: Format) -> Option<f64> {
    let (bits, width) = (bits as i64, format.width());
    match format {
        Format::Fixed(fixed) => {
            let wrap = (i64::from(fixed.signed) * (bits >> (width - 1))) << width;
            Some((bits - wrap) as f64 / f64::from(1 << fixed.fraction_bits))
        }
        Format::Float(float) => {
            let one = 1 << float.fraction_bits;
            let (field, fraction) = (bits / one % (1 << float.exponent_bits), bits % one);
            let is_special = field == (1 << float.exponent_bits) - 1
                && (float.has_infinity() || width == 8 && fraction == one - 1);
            let significand = fraction as f64 / one as f64 + f64::from(u8::from(field > 0));
            let sign = if bits >> (width - 1) == 1 { -1.0 } else { 1.0 };
            (!is_special)
                .then(|| sign * significand * 2f64.powi(field.max(1) as i32 - float.bias()))
        }
    }
}

/// Every finite encoding, with its value.
pub fn numbers(format: Format) -> Vec<(u128, f64)> {
    (0..1 << format.width()).filter_map(|bits| Some((bits, value(bits, format)?))).collect()
}

/// With operands this narrow, a double is either the exact result or far from every boundary.
#[test]
fn results_in_range_follow_their_definitions() {
    let pairs = [
        ("e3m3", "e3m3"),
        ("sq3.3", "sq3.3"),
        ("uq2.4", "uq0.6"),
        ("sq4.2", "e4m3fn"),
        ("e4m3fn", "sq3.4"),
        ("e3m2fn", "e2m3fn"),
    ];
    let accuracies = ["correct --rounding dynamic", "faithful", "1bits", "3bits"];
    for ((format, result), accuracy) in itertools::iproduct!(pairs, accuracies) {
        let options = options(&format!(
            "{ALL} --format {format} --out-format {result} --accuracy {accuracy}"
        ));
        let (format, result) = (options.formats[0], options.out_format.unwrap());
        let numbers = numbers(result);
        let (normal, finest) = match result {
            Format::Float(float) => (2f64.powi(float.min_exponent()), value(1, result).unwrap()),
            Format::Fixed(_) => (f64::INFINITY, value(1, result).unwrap()),
        };
        let (reference, mut checked) = (Reference::new(&options), 0);
        for case in cases(&options, 6000) {
            let [a, b] = [case.operands[0], case.operands[1]]
                .map(|bits| value(bits, format).unwrap_or(f64::NAN));
            let (above, below) = match case.op {
                Operation::DIV => (a, b),
                Operation::SQRT => (a.sqrt(), 1.0),
                Operation::RECIP => (1.0, a),
                _ => (1.0, a.sqrt()),
            };
            let exact = above / below;
            let values = numbers.iter().map(|&(_, value)| value);
            let down = values.clone().filter(|&value| value <= exact).reduce(f64::max);
            let up = values.filter(|&value| value >= exact).reduce(f64::min);
            let (Some(down), Some(up), true) = (down, up, exact != 0.0) else { continue };
            let (inward, outward) = if exact < 0.0 { (up, down) } else { (down, up) };
            let expected = reference.expect(&case);
            for &(y, value) in &numbers {
                let error = (value - exact).abs();
                let is_nearest = error <= (exact - down).min(up - exact);
                let is_tie = down != up && exact - down == up - exact;
                let is_allowed = match (options.accuracy, case.mode) {
                    (Accuracy::Bits(bits), _) => {
                        let slack =
                            if value.abs().min(exact.abs()) < normal { finest } else { 0.0 };
                        // Multiplied through, so that no quotient is rounded.
                        (value * below - above).abs()
                            < above.abs() / f64::from(1 << bits) + slack * below.abs()
                    }
                    (Accuracy::Faithful, _) => value == down || value == up,
                    (_, Mode::Rne) => is_nearest && !(is_tie && y % 2 == 1),
                    (_, Mode::Rmm) => is_nearest && !(is_tie && value == inward),
                    (_, Mode::Rtz) => value == inward,
                    (_, Mode::Rdn) => value == down,
                    (_, Mode::Rup) => value == up,
                };
                let has_sign = value.is_sign_negative() == (exact < 0.0)
                    || value == 0.0 && normal.is_infinite();
                assert_eq!(
                    expected.allows(y),
                    is_allowed && has_sign,
                    "{} {case:x?} {y:x}",
                    options.command_line()
                );
                assert_eq!(
                    expected.ranges().iter().any(|range| range.contains(&y)),
                    expected.allows(y)
                );
                let measured = expected.measure(y).unwrap();
                assert_eq!(measured.nearest, is_nearest, "{case:x?} {y:x}");
                if down != up {
                    assert!(
                        (measured.error_ulp - error / (outward - inward).abs()).abs() < 1e-6,
                        "{case:x?} {y:x}"
                    );
                }
            }
            checked += 1;
        }
        assert!(checked > 1000, "{}", options.command_line());
    }
}

#[test]
fn results_at_and_past_the_ends_of_the_range() {
    let flush = "--format binary16 --subnormals flush";
    for (unit, operands, results, flags) in [
        ("--format e4m3fn", "div 7e 30", "7f", 0x05),
        ("--format e4m3fn", "div fe 30", "7f", 0x05),
        ("--format e4m3fn --rounding rtz", "div fe 30", "fe", 0x05),
        ("--format e4m3fn", "div b8 00", "7f", 0x08),
        ("--format e4m3fn", "sqrt ff", "7f", 0),
        ("--format e4m3fn", "div 78 38", "78", 0),
        ("--format uq16.0 --out-format e4m3fn", "div 1d0 1", "7e", 0x01),
        ("--format uq16.0 --out-format e4m3fn", "div 1d1 1", "7f", 0x05),
        ("--format e4m3fn --accuracy faithful", "div fe 37", "fe 7f", 0),
        ("--format e4m3fn --saturate", "div fe 30", "fe", 0x05),
        ("--format e4m3fn --saturate", "div b8 00", "fe", 0x08),
        ("--format e4m3fn --saturate", "div 00 00", "7f", 0x10),
        ("--format binary16 --saturate", "sqrt 7c00", "7bff", 0),
        ("--format binary16 --saturate", "recip fc00", "8000", 0),
        ("--format binary16 --saturate --accuracy 10bits", "div 7bff 3c00", "7bfe 7bff", 0),
        ("--format e4m3fnuz", "div ff 38", "80", 0x05),
        ("--format e4m3fnuz", "div c0 00", "80", 0x08),
        ("--format e4m3fnuz", "div 00 c0", "0", 0),
        ("--format e4m3fnuz", "div 81 7f", "0", 0x03),
        ("--format e4m3fnuz", "sqrt 80", "80", 0),
        ("--format e4m3fnuz --saturate", "div c0 00", "ff", 0x08),
        ("--format e8m0", "sqrt 80", "7f", 0x01),
        ("--format e8m0", "div fe 7e", "ff", 0x05),
        ("--format e8m0 --rounding rtz", "div fe 7e", "fe", 0x05),
        ("--format e8m0", "div 00 80", "0", 0x03),
        ("--format e8m0", "recip ff", "ff", 0),
        ("--format e5m2 --out-format e8m0", "div 80 3c", "ff", 0),
        ("--format e5m2 --out-format e8m0 --saturate", "div 80 3c", "0", 0),
        ("--format e5m2 --out-format e8m0 --saturate", "div bc 3c", "ff", 0x10),
        ("--format e5m2 --out-format e8m0 --saturate", "div bc 00", "ff", 0x10),
        ("--format e2m1fn", "div f 1", "f", 0x05),
        ("--format e2m1fn", "recip 8", "f", 0x08),
        ("--format e2m1fn", "div 7 2", "7", 0),
        ("--format e2m1fn", "sqrt a", "8", 0x10),
        ("--format e2m1fn", "div 0 0", "8", 0x10),
        ("--format binary16 --accuracy faithful", "div 7bff 3bff", "7bff 7c00", 0),
        ("--format binary16 --accuracy 10bits", "div 7bff 3c00", "7bfe 7bff 7c00", 0),
        (flush, "div 0001 3c00", "0", 0),
        (flush, "recip 8001", "fc00", 0x08),
        (flush, "sqrt 8001", "8000", 0),
        (flush, "div 8400 4000", "8000", 0x03),
        (flush, "div 07ff 4000", "0", 0x03),
        ("--out-format binary16 --subnormals flush", "div 387fffff 3f800000", "400", 0x01),
        (
            "--out-format binary16 --subnormals flush --accuracy faithful",
            "div 387fffff 3f800000",
            "0 400",
            0,
        ),
        (&format!("{flush} --accuracy faithful"), "div 07ff 4000", "0", 0),
        (&format!("{flush} --accuracy 9bits"), "div 0400 3c00", "0 400 401", 0),
        (&format!("{flush} --accuracy 9bits"), "div 0400 4000", "0", 0),
        ("--format sq4.4 --subnormals flush", "div 01 10", "1", 0),
        ("--format sq4.4", "div 70 01", "7f", 0),
        ("--format sq4.4", "div 70 ff", "80", 0),
        ("--format sq4.4", "div 80 f0", "7f", 0),
        ("--format sq4.4", "div ff 00", "80", 0),
        ("--format sq4.4", "div 00 00", "7f", 0),
        ("--format sq4.4", "rsqrt 00", "7f", 0),
        ("--format sq4.4", "rsqrt f0", "0", 0),
        ("--format sq4.4 --accuracy faithful", "div 70 01", "7f", 0),
        ("--format sq4.4 --out-format uq4.4", "recip f0", "0", 0),
        ("--format uq64.0", "div ffffffffffffffff 2", "8000000000000000", 0),
        ("--format binary16 --out-format sq4.4", "div fc00 3c00", "80", 0),
        ("--format binary16 --out-format sq4.4", "sqrt fc00", "0", 0),
        ("--format binary16 --out-format sq4.4", "sqrt fe00", "7f", 0),
        ("--format binary16 --out-format sq4.4", "div 7c00 fc00", "7f", 0),
        ("--format sq4.4 --out-format binary16", "div 00 f0", "8000", 0),
        ("--format sq4.4 --out-format binary16", "rsqrt 00", "7c00", 0x08),
        ("--format sq4.4 --out-format binary16", "sqrt ff", "7e00", 0x10),
    ] {
        let options = options(&format!("{ALL} {unit}"));
        let words: Vec<_> = operands.split(' ').collect();
        let case =
            parse_case(&words, &options, Notation::Hex, options.rounding.modes()[0]).unwrap();
        let reference = Reference::new(&options);
        let found: Vec<_> =
            reference.outcomes(&case).map(|outcome| format!("{:x}", outcome.results[0])).collect();
        assert_eq!(found.join(" "), results, "{unit}: {operands}");
        if found.len() == 1 {
            assert_eq!(the_outcome(&reference, &case).flags, flags, "{unit}: {operands}");
        }
    }
}
