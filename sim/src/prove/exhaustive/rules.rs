//! Writes `rules.h`, which tells the checker what a unit promises: its formats, its accuracy, its
//! rounding modes and its stated bounds.

use crate::function::formula::inputs_of;
use crate::function::transcendental::suits_doubles;
use crate::number::{Grid, flag};
use crate::prove::ModelCase;
use itertools::Itertools;
use minijinja::{Value, context};
use quorad_hdl::{
    Accuracy, Format, Formula, MOST_OPERANDS, Operation, Rounding, Subnormals, render,
};

/// The filter in doubles serves results of at most this many bits, and exponents of at most this many.
const FILTER_BITS: u32 = 32;
const FILTER_EXPONENT_BITS: u32 = 10;
/// An operand of at most this many bits is quickly checked without the filter. A formula of one
/// such operand may be read from a piecewise table.
const SHORT_BITS: u32 = 20;

/// Whether doubles may pass the results that are well inside their limits.
pub fn has_filter(case: &ModelCase<'_>) -> bool {
    case.result_formats().all(|format| match format {
        Format::Float(float) if float.exponent_bits > FILTER_EXPONENT_BITS => false,
        _ => format.width() <= FILTER_BITS && !format.is_scale(),
    })
}

/// An instruction's flags are part of its own definition, which is not checked.
pub fn checks_flags(case: &ModelCase<'_>) -> bool {
    case.options.has_flags() && !case.op.is_instruction()
}

/// Writes the header. Each result takes `words` of the model's outputs.
pub fn header(case: &ModelCase<'_>, formula: &Formula, words: usize, reads_mode: bool) -> String {
    let (options, proof) = (case.options, case.proof);
    let accuracy = match proof.relative_error_bound.filter(|_| case.op.is_instruction()) {
        Some(bound) => Accuracy::Bits(-bound.log2().ceil() as u32),
        None => options.accuracy,
    };
    let is_correct = accuracy == Accuracy::Correct;
    let mode_codes = match options.rounding {
        Rounding::Static(mode) => vec![mode as u8],
        // The port has three bits, and a code that names no mode rounds to nearest.
        _ if is_correct || reads_mode => (0..8).collect(),
        _ => vec![0],
    };
    let port = |name: &str, format| {
        let grid = Grid::new(format, options.subnormals == Subnormals::Flush);
        context! {
            name,
            width => format.width(),
            fraction_bits => grid.fraction_bits,
            min_scale => grid.min_scale,
            largest => [false, true].map(|negative| grid.largest(negative) as u64),
            traits => Value::from_iter([
                ("is_float", format.is_float()),
                ("is_integer", format.is_integer()),
                ("is_signed", format.is_signed()),
                ("has_infinity", grid.has_infinity()),
                ("has_nan", grid.has_nan()),
                ("has_minus_zero", format.has_minus_zero()),
                ("is_scale", format.is_scale()),
                ("flushes", grid.flush),
                ("saturates", options.saturate || !grid.has_nan()),
            ].into_iter().filter(|(_, is_so)| *is_so).map(|(name, _)| name)),
        }
    };
    let operand_formats = case.operand_formats().collect_vec();
    let operands = operand_formats.iter().enumerate();
    let operands = operands.map(|(at, &format)| port(options.operand_name(at), format));
    let results = case.result_formats().enumerate();
    let results = results.map(|(at, format)| port(options.result_name(at), format));
    let traits = formula.results().map(|result| {
        let read = inputs_of(&result.tree);
        let is_short = |&at: &usize| operand_formats[at].width() <= SHORT_BITS;
        let may_be_table =
            case.op == Operation::FORMULA && read.len() <= 1 && read.iter().all(is_short);
        context! {
            reads => read.iter().map(|at| 1 << at).sum::<u32>(),
            is_ieee_sum => is_correct && read.len() > 1 && result.tree.is_polynomial(),
            may_lose_sign => may_be_table && !is_correct,
        }
    });
    let formats = || case.operand_formats().chain(case.result_formats());
    let has_floats = formats().any(Format::is_float);
    let is_sine =
        [Operation::SIN, Operation::COS, Operation::SINPI, Operation::COSPI].contains(&case.op);
    // In other formats a sine is a formula like any other, and `verify` holds it to no such limit.

    let is_within_one = is_sine && formats().all(|format| suits_doubles(&Grid::new(format, false)));
    let values = context! {
        operands => Value::from_iter(operands),
        results => Value::from_iter(results),
        traits => Value::from_iter(traits),
        words,
        mode_codes,
        mode_word => MOST_OPERANDS,
        is_correct,
        bits => if let Accuracy::Bits(bits) = accuracy { bits } else { 0 },
        abs_error => options.abs_error.map_or(-1, i64::from),
        flag_mask => match (checks_flags(case), is_correct) {
            (false, _) => 0,
            (true, true) => flag::ALL,
            (true, false) => flag::ALL & !flag::INEXACT,
        },
        ulp_bound => double(proof.error_bound_ulp),
        relative_bound => double(proof.relative_error_bound.unwrap_or(f64::INFINITY)),
        has_filter => has_filter(case),
        is_sine,
        is_within_one,
        is_quotient => case.op == Operation::DIV,
        has_floats,
    };
    render(include_str!("rules.h.in"), values)
}

/// Writes a double in C, with enough digits to be read back exactly.
fn double(value: f64) -> String {
    if value.is_finite() { format!("{value:e}") } else { "INFINITY".to_owned() }
}
