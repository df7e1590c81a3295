//! Writes the SMT-LIB that reads an operand of any format as one of SMT-LIB's floats.
//!
//! SMT-LIB knows only IEEE-style formats. So fixed point is read as an integer, and a float
//! that has no infinities gets a longer exponent. So does a float whose exponent is too short
//! for z3. All three scale the value by a power of two. Each operand is then converted to the sort
//! `Wide`, in which even a subnormal is normal.

use crate::prove::number::Binary;
use crate::prove::smt::{constant, slice, slice_is};
use indoc::formatdoc;
use quorad_hdl::{Format, Options, Subnormals};

/// One of SMT-LIB's floating-point sorts.
#[derive(Clone, Copy)]
pub struct Sort {
    pub exponent_bits: u32,
    pub fraction_bits: u32,
}

impl Sort {
    /// The sort that holds a float format's numbers. If the format's top exponent holds numbers
    /// too, the sort has at least one more exponent bit.
    pub fn of(format: Format) -> Option<Self> {
        let Format::Float(float) = format else { return None };
        let exponent_bits = float.exponent_bits + u32::from(!float.has_infinity());
        Some(Self::with_at_least(exponent_bits, float.fraction_bits))
    }

    /// A sort whose exponent can also count the significand's bits, with its guard bits. z3 holds the
    /// length of a shift in the exponent's width, and so converts wrongly in a sort such as e2m5.
    pub fn with_at_least(exponent_bits: u32, fraction_bits: u32) -> Self {
        Self { exponent_bits: exponent_bits.max((fraction_bits + 3).ilog2() + 2), fraction_bits }
    }

    pub fn name(self) -> String {
        format!("(_ FloatingPoint {})", self.indices())
    }

    /// The widths of the exponent and of the significand, as in `(_ to_fp 8 24)`.
    pub fn indices(self) -> String {
        format!("{} {}", self.exponent_bits, self.fraction_bits + 1)
    }

    pub fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    /// The constant 2^exponent, which must be in the sort's normal range.
    pub fn power(self, exponent: i32) -> String {
        let field = constant(exponent + self.bias(), self.exponent_bits);
        format!("(fp #b0 {field} {})", constant(0u8, self.fraction_bits))
    }

    /// The number with this encoding.
    pub fn decoded(self, bits: &str) -> String {
        format!("((_ to_fp {}) {bits})", self.indices())
    }
}

/// SMT-LIB sees a format's numbers times 2^scale. That makes integers of fixed point, and undoes
/// the larger bias of a longer exponent.
pub fn scale(format: Format) -> i32 {
    match format {
        Format::Float(float) => float.bias() - Sort::of(format).map_or(0, Sort::bias),
        Format::Fixed(fixed) => fixed.fraction_bits as i32,
    }
}

/// The largest count of significant bits that a number of this format can have.
pub fn precision(format: Format) -> u32 {
    Sort::of(format).map_or(format.width(), |sort| sort.fraction_bits + 1)
}

/// Re-encodes the float in the low bits of `port` for [`Sort::of`], by adding bits above its exponent.
/// Those are ones in an infinity or a NaN, and otherwise zeros. The caller must handle the NaN of a
/// format with no infinities, such as e4m3fn.
pub fn widened(port: &str, format: Format) -> String {
    let top = format.width() - 1;
    match (format, Sort::of(format)) {
        (Format::Float(float), Some(sort)) if sort.exponent_bits > float.exponent_bits => {
            let is_special = match float.has_infinity() {
                true => slice_is(port, float.fraction_bits, float.exponent_bits, -1),
                false => "false".to_owned(),
            };
            let [ones, zeros] =
                [-1, 0].map(|bits| constant(bits, sort.exponent_bits - float.exponent_bits));
            let (sign, rest) = (slice(port, top, 1), slice(port, 0, top));
            format!("(concat {sign} (concat (ite {is_special} {ones} {zeros}) {rest}))")
        }
        _ => slice(port, 0, top + 1),
    }
}

/// The fixed-point number in the low bits of `port`, with `extra` bits above it that keep its
/// value.
pub fn extended(port: &str, format: Format, extra: u32) -> String {
    let extension = if format.is_signed() { "sign_extend" } else { "zero_extend" };
    format!("((_ {extension} {extra}) {})", slice(port, 0, format.width()))
}

/// The magnitude of the fixed-point number in the low bits of `port`.
pub fn magnitude(port: &str, format: Format) -> Binary {
    Binary::signed(&extended(port, format, 1), format.width() + 1, -scale(format)).abs()
}

/// Defines `{port}_wide`, the operand in the sort `Wide`, and `{port}_signals`, which says that it
/// is a signalling NaN. An operand with a broken NaN box reads as a quiet NaN.
pub fn operand(port: &str, format: Format, options: &Options, wide: Sort) -> String {
    let to_wide = wide.indices();
    let (Format::Float(float), Some(sort)) = (format, Sort::of(format)) else {
        let bits = extended(port, format, 1);
        return formatdoc! {"
            (define-fun {port}_wide () Wide ((_ to_fp {to_wide}) RNE {bits}))
            (define-fun {port}_signals () Bool false)
        "};
    };
    let (indices, top) = (sort.indices(), format.width() - 1);
    let mut value = sort.decoded(&widened(port, format));
    // A NaN signals if the top bit of its fraction is clear.
    let mut signals = format!("(= {} #b0)", slice(port, float.fraction_bits - 1, 1));
    if !float.has_infinity() && float.has_nan() {
        let is_nan = slice_is(port, 0, top, -1);
        (value, signals) =
            (format!("(ite {is_nan} (_ NaN {indices}) {value})"), "false".to_owned());
    }
    if let count @ 1.. = options.box_bits(format) {
        let is_boxed = slice_is(port, format.width(), count, -1);
        value = format!("(ite {is_boxed} {value} (_ NaN {indices}))");
        signals = format!("(and {is_boxed} {signals})");
    }
    if options.subnormals == Subnormals::Flush {
        let zero = format!("(ite (fp.isNegative v) (_ -zero {indices}) (_ +zero {indices}))");
        value = format!("(let ((v {value})) (ite (fp.isSubnormal v) {zero} v))");
    }
    formatdoc! {"
        (define-fun {port}_value () {sort} {value})
        (define-fun {port}_wide () Wide ((_ to_fp {to_wide}) RNE {port}_value))
        (define-fun {port}_signals () Bool (and (fp.isNaN {port}_value) {signals}))
        ",
        sort = sort.name(),
    }
}

/// Defines the parts of `{port}_wide`. If finite and not zero, it is ±significand · 2^exponent.
pub fn parts(port: &str, format: Format, wide: Sort) -> String {
    let Sort { exponent_bits, fraction_bits } = wide;
    formatdoc! {"
        (declare-const {port}_sign (_ BitVec 1))
        (declare-const {port}_field Exponent)
        (declare-const {port}_fraction (_ BitVec {fraction_bits}))
        (assert (= (fp {port}_sign {port}_field {port}_fraction) {port}_wide))
        (define-fun {port}_exponent () Exponent (bvsub {port}_field {bias}))
        (define-fun {port}_significand () Significand (concat #b01 {port}_fraction))
        ",
        bias = constant(wide.bias() + scale(format), exponent_bits),
    }
}
