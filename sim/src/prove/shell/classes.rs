//! Writes the operands in SMT-LIB, and what their classes decide. An operation on 1 in place of each
//! finite magnitude that is not zero gives every special result, and the sign of every other.

use super::formats::{Sort, operand, precision, scale};
use indoc::formatdoc;
use itertools::Itertools;
use quorad_hdl::{Format, Options, Subnormals};

impl Sort {
    /// A sort in which the numbers of these formats are normal, as are their quotients, even times
    /// 2^±reach. It has more fraction bits than any of the formats, and at least `fraction_bits`.
    pub fn holding(formats: &[Format], fraction_bits: u32, reach: i32) -> Self {
        // The sum of the formats' largest exponents, each with a margin, bounds every exponent.
        let reaches = formats.iter().map(|&format| {
            let exponents = format.exponents(Subnormals::Keep);
            exponents.high.max(-exponents.low) + scale(format).abs() + 2
        });
        let precisions = formats.iter().map(|&format| precision(format) + 1);
        let exponent_bits = (reaches.sum::<i32>() + reach).ilog2() + 2;
        Self::with_at_least(exponent_bits, precisions.fold(fraction_bits, u32::max))
    }
}

/// Defines the sorts, each port's number in the sort `wide`, and the function `class` of such a number.
pub fn classes(options: &Options, wide: Sort, ports: &[(&str, Format)]) -> String {
    formatdoc! {"
        (define-sort Wide () {sort})
        (define-sort Exponent () (_ BitVec {exponent_bits}))
        ; With two integer bits.
        (define-sort Significand () (_ BitVec {width}))
        {operands}\
        ; The operation on 1 in place of each finite magnitude gives every special result and sign.
        (define-sort Class () (_ FloatingPoint 3 4))
        (define-fun one () Class (fp #b0 #b011 #b000))
        (define-fun class ((v Wide)) Class
          (let ((size (ite (fp.isZero v) (_ +zero 3 4) (ite (fp.isInfinite v) (_ +oo 3 4) one))))
            (ite (fp.isNaN v) (_ NaN 3 4) (ite (fp.isNegative v) (fp.neg size) size))))
        ",
        sort = wide.name(),
        exponent_bits = wide.exponent_bits,
        width = wide.fraction_bits + 2,
        operands = ports.iter().map(|&(port, format)| operand(port, format, options, wide)).join(""),
    }
}

/// Adds `ordinary`, `negative` and two flags to the `definitions` of `special`, which is the class of a
/// result of these ports. Invalid is also raised where `is_invalid` holds.
pub fn exceptions(ports: &[(&str, Format)], definitions: &str, is_invalid: &str) -> String {
    let any = |test: fn(&str) -> String| {
        format!("(or false false {})", ports.iter().map(|(port, _)| test(port)).format(" "))
    };
    formatdoc! {"
        {definitions}
        (define-fun ordinary () Bool (fp.isNormal special))
        (define-fun negative () Bool (fp.isNegative special))
        (define-fun undefined () Bool (and (fp.isNaN special) (not {nan})))
        (define-fun invalid () Bool (or undefined {signals} {is_invalid}))
        (define-fun pole () Bool (and (fp.isInfinite special) (not {infinite})))
        ",
        nan = any(|port| format!("(fp.isNaN {port}_wide)")),
        signals = any(|port| format!("{port}_signals")),
        infinite = any(|port| format!("(fp.isInfinite {port}_wide)")),
    }
}
