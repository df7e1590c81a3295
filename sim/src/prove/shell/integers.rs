//! Writes the specification of integer division, remainder and square root in SMT-LIB, on
//! bit-vectors that are too wide to wrap. As in RISC-V, x / 0 is all ones with remainder x, and a signed
//! overflow gives the dividend with remainder 0.
//!
//! The outputs are stated in terms of two free variables: `whole`, the magnitude of the quotient or the
//! root rounded down, and `rest`, the magnitude of its remainder. Each claim says what it knows of them.
//!
//! From the top bit down, the flags are invalid, divide by zero, overflow, underflow and inexact.

use super::formats::extended;
use crate::prove::number::Binary;
use crate::prove::smt::{constant, slice, slice_is};
use indoc::formatdoc;
use quorad_hdl::{Format, Function, Options};

/// The width of the sort `Whole`. Three more bits leave room for a sign, and for the square of any root.
fn room(options: &Options, format: Format) -> u32 {
    format.width().max(options.divisor_format(format).width()) + 3
}

/// The numbers `whole` and `rest`.
pub fn magnitudes(options: &Options, format: Format) -> [Binary; 2] {
    ["whole", "rest"].map(|name| Binary::unsigned(name, room(options, format), 0))
}

/// The magnitudes of `a`, and of `b` if the operation reads that.
pub fn operand_sizes(options: &Options, format: Format) -> [Binary; 2] {
    ["(size a_value)", "(size b_value)"]
        .map(|term| Binary::unsigned(term, room(options, format), 0))
}

/// Defines `ordinary`, `y_wanted`, `r_wanted` and `flags_wanted`. Neither `whole` nor `rest` is above the
/// first operand's magnitude.
pub fn specification(options: &Options, function: Function, format: Format) -> String {
    let (width, room) = (format.width(), room(options, format));
    let value = |port, format: Format| extended(port, format, room - format.width());
    let parts = match function {
        Function::Sqrt => formatdoc! {"
            (define-fun ordinary () Bool (bvsge a_value zero))
            (define-fun result () Whole (ite ordinary whole zero))
            (define-fun left () Whole (ite ordinary rest zero))
            (define-fun flags_wanted () (_ BitVec 5) (ite ordinary (ite (= rest zero) #b00000 #b00001) #b10000))
        "},
        _ => formatdoc! {"
            (define-fun b_value () Whole {b})
            (define-fun ordinary () Bool (distinct b_value zero))
            (define-fun quotient () Whole (ite ordinary (with_sign (bvxor a_value b_value) whole) (bvnot zero)))
            (define-fun left () Whole (ite ordinary (with_sign a_value rest) a_value))
            (define-fun result () Whole (ite {is_rem} left quotient))
            (define-fun flags_wanted () (_ BitVec 5)
              (ite (not ordinary) #b01000 (ite {is_rem} #b00000
                (ite (bvsgt quotient {largest}) #b00100 (ite (= rest zero) #b00000 #b00001)))))
            ",
            b = value("b", options.divisor_format(format)),
            is_rem = function == Function::Rem,
            largest = constant(format.mask() >> u32::from(format.is_signed()), room),
        },
    };
    formatdoc! {"
        (define-sort Whole () (_ BitVec {room}))
        (define-fun zero () Whole {zero})
        (define-fun with_sign ((of Whole) (v Whole)) Whole (ite (bvslt of zero) (bvneg v) v))
        (define-fun size ((v Whole)) Whole (with_sign v v))
        (define-fun a_value () Whole {a})
        (declare-const whole Whole)
        (declare-const rest Whole)
        (assert (and (bvule whole (size a_value)) (bvule rest (size a_value))))
        {parts}\
        (define-fun y_wanted () (_ BitVec {width}) {y})
        (define-fun r_wanted () (_ BitVec {width}) {r})
        ",
        zero = constant(0, room),
        a = value("a", format),
        y = slice("result", 0, width),
        r = slice("left", 0, width),
    }
}

/// Asserts that `whole` and `rest` are what their names say. A root is defined by 0 <= a - root² <= 2 root.
pub fn definition(options: &Options, is_root: bool, format: Format) -> String {
    let facts = match is_root {
        true => "(= a_value (bvadd (bvmul whole whole) rest))".to_owned(),
        false => {
            let of_sizes = |operator| format!("({operator} (size a_value) (size b_value))");
            format!("(= whole {}) (= rest {})", of_sizes("bvudiv"), of_sizes("bvurem"))
        }
    };
    format!("{}(assert (=> ordinary (and true {facts})))\n", limits(options, is_root, format))
}

/// Asserts some limits that follow from that definition, and need no product. A root has half the bits.
/// A remainder is below the divisor, and a divisor of 2 or more at least halves the dividend.
pub fn limits(options: &Options, is_root: bool, format: Format) -> String {
    let (half, room) = (format.width().div_ceil(2), room(options, format));
    let limit = match is_root {
        true => format!(
            "(and {} (bvule rest (bvadd whole whole)))",
            slice_is("whole", half, room - half, 0)
        ),
        false => format!(
            "(and (bvult rest (size b_value))\n  (or (= (size b_value) {}) (bvule (bvadd whole whole) (size a_value))))",
            constant(1, room)
        ),
    };
    format!("(assert (=> ordinary {limit}))\n")
}

/// Asserts what `whole` and `rest` are where no arithmetic is needed to tell.
pub fn easy_facts(is_root: bool) -> String {
    let is_small =
        if is_root { "(= a_value zero)" } else { "(bvult (size a_value) (size b_value))" };
    format!("(assert (=> {is_small} (and (= whole zero) (= rest (size a_value)))))\n")
}
