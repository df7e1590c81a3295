//! States in SMT-LIB what `y` and `flags` must be, given the exact result. All rounding is done by
//! SMT-LIB's own conversions, so none of quorad's is trusted.
//!
//! The definitions build on those of `exact.rs`. There, `ordinary` says that the result is finite
//! and not zero, `exact` is then its value, and `special` is the result otherwise.

use super::exact::ExactResult;
use super::formats::{Sort, extended, widened};
use crate::prove::smt::{constant, slice_is};
use indoc::formatdoc;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Accuracy, Format, Mode, Rounding, Subnormals};

impl ExactResult {
    /// Defines `y_is_right`, and `flags_wanted` for a correct result.
    pub fn specification(&self) -> String {
        let result = self.result_format;
        let encoding = self.float_encoding().unwrap_or_else(|| self.fixed_encoding());
        formatdoc! {"
            ; The result, in {result}.
            (define-fun mode () RoundingMode {mode})
            (define-fun outward () RoundingMode (ite negative RTN RTP))
            {encoding}\
            (define-fun y_is_right () Bool (ite ordinary {allowed} y_is_special))
            (define-fun bit ((set Bool)) (_ BitVec 1) (ite set #b1 #b0))
            (define-fun flags_wanted () (_ BitVec 5)
              (concat (concat (bit raises_invalid) (bit raises_divide_by_zero))
                (ite ordinary (concat (bit overflow) (concat (bit underflow) (bit inexact))) #b000)))
            ",
            mode = mode(self.options.rounding),
            allowed = self.allowed(),
        }
    }

    /// States that `y` is an ordinary result that the accuracy allows.
    fn allowed(&self) -> String {
        let sides = ["RTZ", "outward"];
        let values = match self.options.accuracy {
            Accuracy::Correct => return "(y_is_rounded mode exact)".to_owned(),
            Accuracy::Faithful => vec!["exact".to_owned()],
            // `y` may be a rounding of either neighbour of the exact result that has N fraction
            // bits. Both are strictly within a relative 2^-N of it.
            Accuracy::Bits(fraction_bits) => {
                let (short, wide) = (Sort { fraction_bits, ..self.wide }, self.wide.indices());
                let rounded = |side| format!("((_ to_fp {}) {side} exact)", short.indices());
                sides.map(|side| format!("((_ to_fp {wide}) RNE {})", rounded(side))).into()
            }
        };
        let each = iproduct!(sides, &values).map(|(side, v)| format!("(y_is_rounded {side} {v})"));
        format!("(or {})", each.format(" "))
    }

    /// Defines `y_is_rounded`, `y_is_special` and each flag's condition for a floating-point
    /// result. Returns `None` for fixed point.
    fn float_encoding(&self) -> Option<String> {
        let format @ Format::Float(float) = self.result_format else { return None };
        let sort = Sort::of(format)?;
        let (indices, width) = (sort.indices(), format.width());
        let unbounded = Sort { exponent_bits: self.wide.exponent_bits, ..sort };
        let largest = constant(float.largest(), 1 + sort.exponent_bits + sort.fraction_bits);
        // The encoding of a NaN result: the canonical quiet NaN, or -0 in a format that has no NaN.
        let nan = match float.has_nan() {
            true => (float.largest() + 1) | 1 << (float.fraction_bits - 1),
            false => 1 << (width - 1),
        };
        let nan = slice_is("y", 0, width, nan);
        let infinity = match self.options.saturates(format) {
            true => "(= y_value (signed largest))",
            false if !float.has_infinity() => "y_is_nan",
            false => "(= y_value v)",
        };
        let mut rounded = "(rounded m v)".to_owned();
        if sort.exponent_bits > float.exponent_bits {
            // The sort has a wider range than the format, so it would not overflow where the format
            // does. Rounding a huge number instead tells whether this mode overflows to infinity.
            let far = self.wide.power(self.wide.bias());
            let is_infinite =
                format!("(fp.isInfinite (rounded m (ite negative (fp.neg {far}) {far})))");
            rounded = format!(
                "(ite (overflows m v) (signed (ite {is_infinite} infinity largest)) {rounded})"
            );
        }
        let flushes = self.options.subnormals == Subnormals::Flush;
        Some(formatdoc! {"
            (define-sort Result () {sort})
            (define-fun y_value () Result {y})
            (define-fun y_is_nan () Bool {nan})
            (define-fun zero () Result (_ +zero {indices}))
            (define-fun largest () Result {largest})
            (define-fun infinity () Result (_ +oo {indices}))
            (define-fun signed ((size Result)) Result (ite negative (fp.neg size) size))
            (define-fun y_is ((v Result)) Bool (ite (fp.isInfinite v) {infinity} (= y_value v)))
            (define-fun rounded ((m RoundingMode) (v Wide)) Result ((_ to_fp {indices}) m v))
            ; Overflow and tininess are judged after rounding with an unbounded exponent.
            (define-fun size ((m RoundingMode) (v Wide)) {unbounded} (fp.abs ((_ to_fp {free}) m v)))
            (define-fun overflows ((m RoundingMode) (v Wide)) Bool
              (fp.gt (size m v) ((_ to_fp {free}) RNE largest)))
            (define-fun is_tiny ((m RoundingMode) (v Wide)) Bool (fp.lt (size m v) {normal}))
            (define-fun is_flushed ((m RoundingMode) (v Wide)) Bool (and {flushes} (is_tiny m v)))
            (define-fun y_is_rounded ((m RoundingMode) (v Wide)) Bool
              (y_is (ite (is_flushed m v) (signed zero) {rounded})))
            (define-fun y_is_special () Bool
              (ite (fp.isNaN special) y_is_nan (y_is (signed (ite (fp.isZero special) zero infinity)))))
            (define-fun raises_invalid () Bool invalid)
            (define-fun raises_divide_by_zero () Bool pole)
            (define-fun overflow () Bool (overflows mode exact))
            (define-fun inexact () Bool
              (or overflow (is_flushed mode exact) (distinct (rounded RTN exact) (rounded RTP exact))))
            (define-fun underflow () Bool (and (is_tiny mode exact) inexact))
            ",
            sort = sort.name(),
            y = sort.decoded(&widened("y", format)),
            largest = sort.decoded(&largest),
            unbounded = unbounded.name(),
            free = unbounded.indices(),
            normal = unbounded.power(1 - sort.bias()),
        })
    }

    /// Defines `y_is_rounded`, `y_is_special` and each flag's condition for a fixed-point result,
    /// which saturates.
    fn fixed_encoding(&self) -> String {
        let format = self.result_format;
        let (width, is_signed) = (format.width(), format.is_signed());
        // Two more bits hold a sign and the magnitude 2^width, to which `rounded` limits its
        // result.
        let (room, end) = (width + 2, 1i128 << (width - u32::from(is_signed)));
        let has_nans = self.ports().iter().any(|(_, format)| format.is_float());
        formatdoc! {"
            (define-sort Result () (_ BitVec {room}))
            (define-fun y_value () Result {y})
            (define-fun zero () Result {zero})
            (define-fun least () Result {least})
            (define-fun largest () Result {largest})
            (define-fun clamped ((v Result)) Result (ite (bvslt v least) least (ite (bvsgt v largest) largest v)))
            ; Every magnitude from this on is out of range, and fp.to_sbv is defined up to it.
            (define-fun limit () Wide {limit})
            (define-fun rounded ((m RoundingMode) (v Wide)) Result
              ((_ fp.to_sbv {room}) m (ite (fp.lt (fp.abs v) limit) v (ite negative (fp.neg limit) limit))))
            (define-fun y_is_rounded ((m RoundingMode) (v Wide)) Bool (= y_value (clamped (rounded m v))))
            (define-fun y_is_special () Bool
              (= y_value (ite (or (fp.isZero special) (and undefined {is_root})) zero (ite negative least largest))))
            ; Where there are no NaNs, 0 / 0 is a division by zero like any other.
            (define-fun indeterminate () Bool (and undefined {is_plain_quotient}))
            (define-fun raises_invalid () Bool (and invalid (not indeterminate)))
            (define-fun raises_divide_by_zero () Bool (or pole indeterminate))
            (define-fun overflow () Bool (distinct (rounded mode exact) (clamped (rounded mode exact))))
            (define-fun inexact () Bool (or overflow (distinct (rounded RTN exact) (rounded RTP exact))))
            (define-fun underflow () Bool false)
            ",
            y = extended("y", format, 2),
            zero = constant(0, room),
            least = constant(if is_signed { -end } else { 0 }, room),
            largest = constant(end - 1, room),
            limit = self.wide.power(width as i32),
            is_root = self.is_root(),
            is_plain_quotient = !self.is_root() && !has_nans,
        }
    }
}

/// The term for the rounding mode: a constant, or a choice by the port `rm` that defaults to RNE.
fn mode(rounding: Rounding) -> String {
    let name = |mode| match mode {
        Mode::Rne => "RNE",
        Mode::Rtz => "RTZ",
        Mode::Rdn => "RTN",
        Mode::Rup => "RTP",
        Mode::Rmm => "RNA",
    };
    if let Rounding::Static(only) = rounding {
        return name(only).to_owned();
    }
    let choices = [Mode::Rmm, Mode::Rup, Mode::Rdn, Mode::Rtz];
    choices.into_iter().fold("RNE".to_owned(), |others, mode| {
        format!("(ite (= rm #b{:03b}) {} {others})", mode as u8, name(mode))
    })
}
