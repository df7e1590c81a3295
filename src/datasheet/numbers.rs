//! The datasheet's account of the results: accuracy and special values.

use super::{list, table};
use crate::Unit;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Accuracy, Format, Operation, Options, Rounding, Subnormals};
use quorad_sim::Case;
use quorad_sim::reference::{Reference, flag};
use quorad_sim::text::{Notation, decimal, parse_number};

pub fn accuracy(options: &Options) -> String {
    match (options.accuracy, options.rounding) {
        _ if options.ops[0].is_instruction() => "bit for bit".to_owned(),
        (Accuracy::Correct, Rounding::Dynamic) => {
            "correctly rounded in the mode on `rm`".to_owned()
        }
        (Accuracy::Correct, mode) => format!("correctly rounded ({mode})"),
        (Accuracy::Faithful, _) => "faithful".to_owned(),
        (Accuracy::Bits(1), _) => "accurate to 1 bit".to_owned(),
        (Accuracy::Bits(bits), _) => format!("accurate to {bits} bits"),
    }
}

fn formula(op: Operation) -> &'static str {
    match op {
        Operation::DIV => "is a / b",
        Operation::SQRT => "is sqrt(a)",
        Operation::RECIP => "is 1 / a",
        Operation::RSQRT => "is 1 / sqrt(a)",
        Operation::VFREC7 | Operation::FRECPE => "estimates 1 / a",
        Operation::VFRSQRT7 | Operation::FRSQRTE => "estimates 1 / sqrt(a)",
        Operation::FRECPS => "is 2 - a·b",
        Operation::FRSQRTS => "is (3 - a·b) / 2",
    }
}

fn instruction(op: Operation) -> &'static str {
    match op {
        Operation::VFREC7 | Operation::VFRSQRT7 => {
            "Results and flags are those of the RISC-V vector extension 1.0, for one element."
        }
        _ => {
            "Results and flags are those of AArch64, with `FPCR.DN` set and `FZ`, `FZ16` and `AH` clear. \
             Modes and flags have this unit's codes, not those of `FPCR` and `FPSR`, and `rmm` is an addition."
        }
    }
}

pub fn results(unit: &Unit) -> String {
    let options = &unit.hardware.options;
    let results = options.formats.iter().map(|&format| options.result_format(format)).collect_vec();
    let is_float = |format: &Format| matches!(format, Format::Float(_));
    let has_float = options.formats.iter().chain(&results).any(is_float);
    let formulas = options.ops.iter().map(|&op| format!("`{op}` {}", formula(op))).join("; ") + ".";
    let promise = match options.accuracy {
        _ if options.ops[0].is_instruction() => instruction(options.ops[0]),
        Accuracy::Correct => "Each result is the exact one, rounded once.",
        Accuracy::Faithful => {
            "Each result is one of the two neighbours of the exact one, and an exact result is exact."
        }
        Accuracy::Bits(bits) => &format!(
            "The relative error is below 2^-{bits}. A subnormal or fixed-point result may be one ulp further off."
        ),
    };
    let encodings = results.iter().map(|&result| match result {
        Format::E4M3FN => "In e4m3fn every NaN result, and whatever would be an infinity, is `7f`.",
        Format::Float(_) => {
            "Every NaN result of an IEEE format is the positive quiet NaN with an empty payload."
        }
        Format::Fixed(_) => "Fixed-point results saturate.",
    });
    let encodings = encodings.unique().join(" ");
    let rules = list([
        Some(&*formulas),
        Some(promise),
        has_float.then_some(match options.subnormals {
            Subnormals::Keep => "Subnormal operands and results are kept.",
            Subnormals::Flush => "A subnormal operand reads as zero of its sign, and a result that is tiny after rounding becomes one.",
        }),
        (options.has_flags() && !options.ops[0].is_instruction()).then_some("Tininess is detected after rounding."),
        Some(&*encodings),
    ]);
    let cases = table(["operation", "a", "b", "y", "flags"], special_cases(options));
    format!(
        "{rules}\n\nWhat these rules give for special operands of {}:\n\n{cases}",
        options.formats[0]
    )
}

/// The special operands that the first format has, with the reference's results.
fn special_cases(options: &Options) -> Vec<[String; 5]> {
    let (format, mode) = (options.formats[0], options.rounding.modes()[0]);
    let reference = Reference::new(options);
    let read = |text| parse_number(text, format, Notation::Decimal).ok();
    let unary = ["0", "-0", "inf", "-inf", "-1", "nan"].map(|a| (a, "0"));
    let binary = [("1", "0"), ("-1", "0"), ("0", "0"), ("1", "inf"), ("inf", "inf"), ("nan", "1")];
    let step = [("1", "0"), ("inf", "0"), ("inf", "1"), ("inf", "-1"), ("1", "2"), ("nan", "1")];
    let row = |(&op, index): (&Operation, usize)| {
        let (a, b) = match op {
            Operation::DIV => binary[index],
            _ if op.is_binary() => step[index],
            _ => unary[index],
        };
        let case = Case { op, format: 0, mode, a: read(a)?, b: read(b)? };
        let outcome = reference.expect(&case).outcomes().exactly_one().ok()?;
        let b = if op.is_binary() { decimal(case.b, format) } else { String::new() };
        let y = decimal(outcome.y, options.result_format(format));
        Some([op.to_string(), decimal(case.a, format), b, y, flag::names(outcome.flags).join(", ")])
    };
    iproduct!(&options.ops, 0..unary.len()).filter_map(row).unique().collect()
}
