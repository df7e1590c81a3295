//! Checks the options that concern integers. An integer unit has only div, rem and sqrt, with
//! exact, truncated results. No other unit has a remainder, and no other quotient or root an
//! integer format.
//!
//! Each rule is a call of `require_unchanged_by`, which refuses the options if its closure would
//! change them, and suggests the changed options instead.

use crate::spec::{
    Accuracy, Arch, Conflict, FixedPoint, Format, Mode, Operation, Options, Rounding, require,
};

const OPERATIONS: [Operation; 3] = [Operation::DIV, Operation::REM, Operation::SQRT];

/// Returns the fixed-point format that holds an integer format's numbers, up to 64 integer bits.
fn as_fixed_point(format: Format) -> Format {
    let Format::Fixed(fixed) = format else { return format };
    let integer_bits = fixed.integer_bits.min(64);
    Format::Fixed(FixedPoint { is_integer: false, integer_bits, ..fixed })
}

fn as_integer(format: Format) -> Format {
    Format::integer(format.is_signed(), format.width())
}

/// Changes the format of every operand.
fn recast(options: &mut Options, change: fn(Format) -> Format) {
    let formats = options.formats.iter_mut().chain(&mut options.b_format);
    formats.for_each(|format| *format = change(*format));
}

pub fn check(options: &Options) -> Result<(), Conflict> {
    match (options.is_integer(), options.divides_integers()) {
        (true, _) => check_integers(options),
        (false, true) => check_both(options),
        (false, false) => check_other_numbers(options),
    }
}

/// Checks a unit of integers and other formats together. Its rounding and accuracy are the others'.
fn check_both(options: &Options) -> Result<(), Conflict> {
    let integers = options.with(|o| o.formats.retain(|format| format.is_integer()));
    require!(
        options.arch == Arch::Iterative,
        [options.with(|o| (o.arch, o.multiplier) = (Arch::Iterative, None)), integers],
        "only an iterative unit can take both integers and other formats"
    );
    options.require_unchanged_by("integers have div, rem and sqrt only", |o| {
        o.ops.retain(|op| OPERATIONS.contains(op));
        o.ops.extend(o.ops.is_empty().then_some(Operation::DIV));
    })?;
    if options.ops.contains(&Operation::REM) && !options.ops.contains(&Operation::DIV) {
        let cause =
            "only integers have rem, so a unit that also takes other formats needs div as well";
        options.require_unchanged_by(cause, |o| o.ops.insert(0, Operation::DIV))?;
    }
    check_integer_results(options)?;
    options.require_unchanged_by(
        "--remainder needs a unit with only integer formats, and any other gets a remainder from \
         the operation rem",
        |o| o.remainder = false,
    )
}

fn check_integers(options: &Options) -> Result<(), Conflict> {
    if !options.ops.iter().all(|op| OPERATIONS.contains(op)) {
        options.require_unchanged_by("integers have div, rem and sqrt only", |o| {
            recast(o, as_fixed_point)
        })?;
    }
    check_integer_results(options)?;
    // The default rounding is let through, and means truncation here.
    if options.rounding != Rounding::Static(Mode::Rne) {
        let cause = "an integer result is always truncated";
        options.require_unchanged_by(cause, |o| o.rounding = Rounding::Static(Mode::Rtz))?;
    }
    let is_signed = options.formats[0].is_signed();
    options.require_unchanged_by(
        "an integer needs an integer divisor, and an unsigned integer needs an unsigned one",
        |o| {
            o.b_format = o.b_format.map(|b| Format::integer(is_signed && b.is_signed(), b.width()));
        },
    )
}

fn check_integer_results(options: &Options) -> Result<(), Conflict> {
    options.require_unchanged_by("an integer result has the format of its operand", |o| {
        o.out_format = None
    })?;
    options.require_unchanged_by(
        "an integer result is always exact, so it has no lower --accuracy",
        |o| o.accuracy = Accuracy::Correct,
    )
}

fn check_other_numbers(options: &Options) -> Result<(), Conflict> {
    if options.is_transcendental() || options.row_op().is_some() {
        // Integers would be divided by other rules here than in a unit of their own.
        let has_integers = options.formats.iter().any(|format| format.is_integer());
        let is_of_integers =
            |op: &Operation| *op == Operation::REM || has_integers && OPERATIONS.contains(op);
        let cause = "div, rem and sqrt of integers cannot share a unit with any other operation";
        options.require_unchanged_by(cause, |o| o.ops.retain(|op| !is_of_integers(op)))?;
    } else {
        if options.ops.contains(&Operation::REM) {
            options.require_unchanged_by("rem is for integers", |o| recast(o, as_integer))?;
        }
        options.require_unchanged_by(
            "a quotient or a root takes an integer format only if --format is one too, but fixed \
             point with no fraction bits holds the same numbers",
            |o| {
                o.b_format = o.b_format.map(as_fixed_point);
                o.out_format = o.out_format.map(as_fixed_point);
            },
        )?;
    }
    options.require_unchanged_by("only an integer divider or root has a --remainder", |o| {
        o.remainder = false
    })
}
