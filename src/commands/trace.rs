//! `quorad trace` follows one operation through a unit. It prints each intermediate value, such as
//! the table's first estimate and each iteration's result, with its actual and its proved error. It
//! then prints the result from a cycle-by-cycle simulation. For a function that is a piecewise
//! table, `piece` says which entry was read.

mod piece;

use super::operand_args::ModeArgs;
use super::output::{Output, columns};
use super::unit_args::UnitArgs;
use crate::{Error, wording::strings};
use itertools::Itertools;
use quorad_hdl::{Evidence, Format, InnerValue, Trace, Traced};
use quorad_sim::reference::flag;
use quorad_sim::text::{Notation, decimal, hex, parse_case, parse_number};
use quorad_sim::{CycleEngine, Engine};
use quorad_tables::Dyadic;
use serde_json::{Value, json};
use std::ffi::OsString;

/// Show each intermediate value of one operation, with its accuracy and its cycle
#[derive(clap::Args)]
#[command(after_help = "\
The column `near` names the exact quantity that a value approximates. `bits` says how many of the
value's bits are correct for these operands, as -log2 of its error. `proved` says how many are
correct for any operands. Cycle 0 ends with the clock edge that takes the operation.

Examples:
  quorad trace --op sqrt --format binary32 0.125
  quorad trace --op div --format binary64 --method goldschmidt 1 3
  quorad trace --op div,sqrt --format binary16 --rounding dynamic --hex sqrt rup 4000")]
pub struct TraceArgs {
    /// Give the operands in the order of their ports. If the unit has several operations, formats
    /// or rounding modes, name those first
    #[arg(required = true, allow_negative_numbers = true, value_name = "OPERAND")]
    words: Vec<String>,
    /// Read the operands as bit patterns in hex
    #[arg(long)]
    hex: bool,
    #[command(flatten)]
    mode: ModeArgs,
    #[command(flatten)]
    unit: UnitArgs,
}

/// Keeps clap from taking operands such as `-inf` and `-1e-3` for flags. It gives them a
/// typographic minus sign, which clap leaves alone and the operand parser also reads.
pub fn shield_signs(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments = arguments.collect_vec();
    let is_trace =
        arguments.iter().skip(1).find(|word| *word != "--json").is_some_and(|word| word == "trace");
    let is_number = |word: &str| parse_number(word, Format::BINARY128, Notation::Decimal).is_ok();
    let mut was_function_flag = false;
    for argument in arguments.iter_mut().filter(|_| is_trace) {
        let word = argument.to_str().unwrap_or_default();
        let follows_function = std::mem::replace(&mut was_function_flag, word == "--function");
        // Leave alone the value of `--function`, and plain integers, which clap accepts as they
        // are.
        let is_operand = !follows_function && word.parse::<i64>().is_err() && is_number(word);
        if let Some(rest) = word.strip_prefix('-').filter(|_| is_operand) {
            *argument = format!("−{rest}").into();
        }
    }
    arguments
}

/// Traces and simulates the operation, and builds the text and the JSON report side by side.
pub fn run(args: TraceArgs, output: Output) -> Result<(), Error> {
    let options = &args.unit.request()?.hardware;
    if options.row_op().is_some() {
        return Err(Error::invalid(format!(
            "trace follows one operation, and {} works on whole rows: use `quorad sim --vcd FILE`, \
             which records every signal as a row goes through",
            options.ops[0]
        )));
    }
    let notation = if args.hex { Notation::Hex } else { Notation::Decimal };
    let words = args.words.iter().map(String::as_str).collect_vec();
    let case = parse_case(&words, options, notation, args.mode.of(options)?);
    let case = case.map_err(Error::invalid)?;
    let (unit, format) = (quorad_hdl::generate(options)?, options.formats[case.format as usize]);
    let encodings = case.numbers(options).map(|(bits, _)| bits).collect_vec();
    let traces = quorad_hdl::trace(&unit, case.op, format, &encodings);

    // The result, its flags and its cycle come from the timed netlist.
    let (mut engine, mut outcomes) = (CycleEngine::back_to_back(&unit), Vec::new());
    engine.run(&[case], &mut outcomes)?;
    let (outcome, timing) = (outcomes[0], engine.timings()[0]);
    let (cycle, result) = (timing.left - timing.entered, options.result_format(format));
    let operands = case.numbers(options).map(|(bits, format)| decimal(bits, format)).collect_vec();
    let proof = unit.proofs.iter().find(|proof| (proof.op, proof.format) == (case.op, format));
    let mut report = json!({
        "op": case.op.to_string(),
        "format": format.to_string(),
        "operands": operands,
        "method": proof.filter(|_| !case.op.is_instruction()).map(|proof| &proof.summary),
        "values": traces.iter().flat_map(|trace| &trace.values).map(value_json).collect_vec(),
        "y": decimal(outcome.results[0], result),
        "y_hex": hex(outcome.results[0], result),
        "flags": outcome.flags,
        "latency": cycle,
    });

    // The text has a heading, then how each operator found its value, and then the result.
    let mut lines = vec![match &options.formula {
        Some(formula) => {
            let values = formula.variables().iter().zip(&operands);
            let values = values.map(|(name, value)| format!("{name} = {value}")).join(", ");
            format!("{formula} at {values} in {format}")
        }
        None => format!("{}({}) in {format}", case.op, operands.join(", ")),
    }];
    // A unit that was proved by trying every input is a piecewise table.
    if let Some(piecewise) = proof.filter(|proof| proof.evidence == Evidence::EveryInput) {
        lines.push(format!("Method: {}.", piecewise.summary));
        if let Some(explanation) = piecewise.explain(case.operands[0]) {
            report["piece"] = piece::describe(explanation, [format, result], &mut lines);
        }
    }
    let subject = match (options.is_integer_on(format), case.op.is_binary()) {
        (true, true) => "Before it is truncated, the quotient's magnitude",
        (true, false) => "Before it is truncated, the root",
        (false, _) => "The result's magnitude",
    };
    lines.extend(traces.iter().flat_map(|trace| derivation(trace, subject)));
    let inner = proof.map(|proof| quorad_hdl::trace_inner(&unit, proof, &encodings));
    if let Some(inner) = inner.filter(|inner| !inner.is_empty()) {
        let row = |(value, text, cycle): &(&InnerValue, String, Option<u32>)| {
            let cycle = cycle.map_or("-".to_owned(), |cycle| cycle.to_string());
            vec![
                cycle,
                value.name.clone(),
                value.call.clone(),
                text.clone(),
                value.error.to_string(),
            ]
        };
        let header = strings(["cycle", "name", "formula", "value", "proved error"]);
        lines.push(columns([header].into_iter().chain(inner.iter().map(row)), 0..1) + "\n");
        let entry = |(value, text, cycle): &(&InnerValue, String, Option<u32>)| json!({ "name": value.name, "formula": value.call, "value": text, "cycle": cycle });
        report["inner"] = inner.iter().map(entry).collect();
    }
    let mut results = Vec::new();
    for (position, &bits) in outcome.results[..options.result_count()].iter().enumerate() {
        let (name, format) =
            (options.result_name(position), options.result_format_at(position, format));
        let (value, digits) = (decimal(bits, format), hex(bits, format));
        results.push(format!("{name} = {value} (0x{digits})"));
        if options.remainder {
            (report[name], report[format!("{name}_hex")]) =
                (value.as_str().into(), digits.as_str().into());
        }
        report["results"][name] = json!({ "value": value, "hex": digits });
    }
    results.extend(strings(flag::names(outcome.flags)));
    lines.push(format!("{}, in cycle {cycle}", results.join(", ")));
    output.print(&report, lines.join("\n"))
}

/// Returns the lines for one operator: what it computes from the significands, its method, and a
/// table of its intermediate values. `subject` is what the text calls its result, unless that is a
/// named value of a formula.
fn derivation(trace: &Trace, subject: &str) -> Vec<String> {
    let Trace { summary, core, n, x, scale, values, .. } = trace;
    if trace.is_special {
        let value = trace.value.as_deref().unwrap_or("the result");
        return vec![format!(
            "A special operand, such as a zero, an infinity or a NaN, decides {value} with no \
             arithmetic."
        )];
    }
    if trace.overflows {
        return vec!["The result is too large for its format, so it saturates.".to_owned()];
    }
    // Prints to the value's last bit, or to 2^-20 if that is finer.
    let printed = |value: &Dyadic| digits(value, value.lsb().unwrap_or(0).min(-20));
    let subject = match &trace.value {
        Some(value) => &format!("The magnitude of {value}"),
        None => subject,
    };
    // `n` is the significand of a dividend, and `x` that of the divisor or the only operand.
    let dividend = n.as_ref().map_or(String::new(), |n| format!("n = {} and ", printed(n)));
    let with = if trace.is_reduced { "and the table is read at" } else { "with" };
    let scaling = format!("{subject} is {core} * 2^{scale}, {with} {dividend}x = {}.", printed(x));
    let mut lines = vec![scaling, format!("Method: {summary}.\n")];
    if !values.is_empty() {
        let header = ["cycle", "name", "formula", "value", "near", "bits", "proved"];
        let rows = [strings(header)].into_iter().chain(values.iter().map(row));
        lines.push(columns(rows, 0..1) + "\n");
    }
    lines
}

/// Prints a value whose last bit is worth 2^lsb, with enough digits to tell it from its neighbours.
fn digits(value: &Dyadic, lsb: i32) -> String {
    value.decimal((f64::from(-lsb) * std::f64::consts::LOG10_2).max(0.0) as u32 + 2)
}

/// Returns -log2 of an error, rounded down to a tenth, or `None` if the error is zero.
fn correct_bits(error: &Dyadic) -> Option<f64> {
    // `0.0 - x` gives +0 for an error of 1, where `-x` would print as -0.
    (!error.is_zero()).then(|| ((0.0 - error.abs().to_f64().log2()) * 10.0).floor() / 10.0)
}

/// Returns one value's cells: its cycle, name, formula and value, the quantity that it
/// approximates, and its correct bits as seen and as proved. The last three are empty if it
/// approximates nothing.
fn row(traced: &Traced) -> Vec<String> {
    let bits = |error: &Dyadic| correct_bits(error).map_or("exact".into(), |n| format!("{n:.1}"));
    let [target, seen_bits, proved_bits] =
        traced.approximation.as_ref().map_or(<_>::default(), |approx| {
            [approx.of.to_owned(), bits(&approx.error), bits(&approx.bound.magnitude())]
        });
    // A small value that approximates nothing is printed in scientific notation.
    let is_small = traced.approximation.is_none() && traced.value.abs() < Dyadic::pow2(-2);
    let value = if is_small { traced.value.to_string() } else { digits(&traced.value, traced.lsb) };
    // Print only "table" for a value that is read from one, such as the seed `y0`. Its formula
    // describes the whole table and is too long for a row, but the datasheet has it.
    let formula = if ["y0", "table"].contains(&&*traced.name) { "table" } else { &traced.formula };
    let cycle = traced.cycle.map_or("-".to_owned(), |cycle| cycle.to_string());
    vec![cycle, traced.name.clone(), formula.to_owned(), value, target, seen_bits, proved_bits]
}

fn value_json(traced: &Traced) -> Value {
    let approx = traced.approximation.as_ref();
    json!({
        "name": traced.name,
        "formula": traced.formula,
        "value": traced.value.decimal(traced.lsb.min(0).unsigned_abs()),
        "cycle": traced.cycle,
        "near": approx.map(|approx| &approx.of),
        "error": approx.map(|approx| approx.error.to_f64()),
        "correct_bits": approx.and_then(|approx| correct_bits(&approx.error)),
        "proved_bits": approx.and_then(|approx| correct_bits(&approx.bound.magnitude())),
    })
}
