//! The rules that options must obey however the unit is built. What one method or architecture
//! cannot do is in a `limits.rs` beside its code, and `unit/validate.rs` asks them all.
//!
//! Each check returns a [`Conflict`] with the cause and with changed options that would avoid it.
//! `require!` takes those in brackets. `require_unchanged_by(cause, fix)` fails if `fix` would
//! change the options.

use super::declaration::Declaration;
use super::setting::Setting;
use crate::spec::{
    Accuracy, Adapter, Arch, ByPort, Conflict, Cycles, DECLARATIONS, Format, Interface, Language,
    Mode, Operation, Options, Rounding, Speed, require,
};
use itertools::Itertools;

/// The `fmt` port has at most 3 bits.
const MOST_FORMATS: usize = 8;
/// The largest latency that `--cycles` may give a pipeline. It is more than `--latency` allows,
/// because `--cycles` must be able to record a pipeline that `--mhz` made longer than that.
const MOST_PINNED_CYCLES: u32 = 1024;

/// Refuses a number outside the range that its option declares.
pub fn check_numbers(options: &Options) -> Result<(), Conflict> {
    for Declaration { key, value, range, .. } in DECLARATIONS.iter() {
        let (number, range) = match (value(options), range) {
            (Some(Setting::Count(count)), Some(range)) => (count.into(), range),
            (Some(Setting::Real(real)), Some(range)) => (real, range),
            _ => continue,
        };
        let [low, high] = [*range.start(), *range.end()].map(f64::from);
        let nearest = if number < low { low } else { high };
        require!(
            (low..=high).contains(&number),
            [options.with(|o| o.set(key, &nearest.to_string()).expect("a number in range"))],
            "--{key} {number} is out of range ({low} to {high})"
        );
    }
    Ok(())
}

/// Checks the lists of operations and formats. Later rules count on their not being empty.
pub fn check_lists(options: &Options) -> Result<(), Conflict> {
    let Options { ops, formats, b_format, out_format, formula, .. } = options;
    require!(!ops.is_empty(), "--op is empty: name one, as in --op div");
    require!(!formats.is_empty(), "--format is empty: name one, as in --format binary32");
    formats.iter().chain(b_format).chain(out_format).try_for_each(|format| format.validate())?;
    options.require_unchanged_by("an operation is repeated", |o| {
        o.ops = ops.iter().copied().unique().collect()
    })?;
    options.require_unchanged_by("a format is repeated", |o| {
        o.formats = formats.iter().copied().unique().collect()
    })?;
    let count = formats.len();
    require!(
        count <= MOST_FORMATS,
        "the number of formats, {count}, is out of range (1 to {MOST_FORMATS})"
    );
    require!(
        !ops.contains(&Operation::FORMULA) || ops.len() == 1 && formula.is_some(),
        "a formula cannot be one of the operations in --op. Give it alone, as in --function 'x*x'"
    );
    Ok(())
}

/// Refuses a timescale or an adapter unless the output is Verilog.
pub fn check_language(options: &Options) -> Result<(), Conflict> {
    let verilog = options.with(|o| o.language = Language::Verilog);
    let is_verilog = options.language == Language::Verilog;
    require!(
        is_verilog || options.timescale.is_none(),
        [options.with(|o| o.timescale = None), verilog],
        "--timescale is a Verilog directive, which VHDL does not have"
    );
    require!(
        is_verilog || options.adapter.is_none(),
        [verilog],
        "an adapter is written only in Verilog"
    );
    Ok(())
}

/// Allows `--b-format` only in a unit of one format whose operations all divide.
pub fn check_divisor_format(options: &Options) -> Result<(), Conflict> {
    let Some(b_format) = options.b_format else { return Ok(()) };
    let divider = options.with(|o| o.ops.retain(|op| op.is_binary()));
    let without_b_format = options.with(|o| o.b_format = None);
    let by_name = without_b_format.with(|o| {
        o.port_formats =
            Some(ByPort::with_entry(o.port_formats.take(), options.operand_name(1), b_format));
    });
    require!(
        options.has_main_operands(),
        [by_name],
        "--b-format is the format of a divisor, and any other input gets its format from \
         --port-format"
    );
    require!(
        !divider.ops.is_empty(),
        [without_b_format],
        "--b-format is the format of a divisor, and this unit does not divide"
    );
    require!(
        divider == *options,
        [divider, without_b_format],
        "--b-format is for a unit that only divides"
    );
    let single = options.with(|o| o.formats.truncate(1));
    require!(
        single == *options,
        [single, without_b_format],
        "--b-format cannot go with a list of several formats in --format"
    );
    Ok(())
}

/// Checks the switches that add a port or change what a result port holds.
pub fn check_switches(options: &Options) -> Result<(), Conflict> {
    options.require_unchanged_by("--flags and --no-flags are both given", |o| {
        o.no_flags &= !o.flags
    })?;
    // The non-blocking adapter gives `tlast` its AXI4-Stream name itself.
    if options.tlast && options.adapter != Some(Adapter::AmdNonblocking) {
        options.require_unchanged_by("--tlast adds a signal that only AXI4-Stream has", |o| {
            o.interface = Interface::Axis
        })?;
    }
    let gives_floats = options.result_formats().any(Format::is_float);
    options.require_unchanged_by(
        "--saturate is for float results: fixed point always saturates, and an integer never does",
        |o| o.saturate &= gives_floats,
    )
}

/// Allows `--nan-box`, which fills a port with ones above a narrower float, only where it applies.
pub fn check_nan_boxing(options: &Options) -> Result<(), Conflict> {
    let Options { ops, formats, b_format, out_format, range, .. } = options;
    // This refuses `--nan-box`, if it is given, unless it is possible.
    let only_if = |is_possible: bool, cause| {
        options.require_unchanged_by(cause, |o| o.nan_box &= is_possible)
    };
    // Integers may share the ports, as long as a float is what sets their width.
    let (integers, floats): (Vec<Format>, Vec<Format>) =
        formats.iter().partition(|&&format| options.is_integer_on(format));
    let widest = |formats: &[Format]| formats.iter().map(|format| format.width()).max();
    only_if(
        floats.iter().all(|format| format.has_infinity())
            && !floats.iter().map(|format| format.width()).all_equal()
            && widest(&integers) <= widest(&floats),
        "--nan-box needs several float formats that differ in width and have infinities, as in \
         --format binary32,binary64",
    )?;
    only_if(
        ops.iter().all(|op| op.function().is_some() || op.is_instruction()),
        "--nan-box is for a processor's div, sqrt, recip and rsqrt, and for instructions such as vfrec7",
    )?;
    only_if(
        out_format.is_none() && b_format.is_none() && range.is_none(),
        "a unit with --nan-box takes any number and gives one of the same format, so it cannot \
         have --out-format, --b-format or --range",
    )
}

/// Checks that `--cycles` has the form that the architecture needs, and agrees with `--latency`.
pub fn check_cycles(options: &Options) -> Result<(), Conflict> {
    let Some(cycles @ Cycles { worst, operations }) = &options.cycles else { return Ok(()) };
    let with_cycles = |cycles| options.with(|o| o.cycles = cycles);
    if options.arch != Arch::Pipelined {
        let (listed, count) = (operations.len(), options.kinds().count());
        require!(
            listed == 0 || listed == count,
            [with_cycles(Some(Cycles { worst: *worst, operations: Vec::new() }))],
            "--cycles lists {listed} operations, and the unit has {count}"
        );
        return Ok(());
    }
    let latency_only = Cycles::pipeline(worst.latency);
    require!(
        *cycles == latency_only,
        [with_cycles(Some(latency_only))],
        "a pipeline takes an operation in every cycle, so its --cycles is only a latency"
    );
    let differ = matches!(options.speed, Speed::Latency(latency) if latency != worst.latency);
    require!(!differ, [with_cycles(None)], "--latency and --cycles ask for different latencies");
    require!(
        worst.latency <= MOST_PINNED_CYCLES || options.row_op().is_some(),
        [with_cycles(Some(Cycles::pipeline(MOST_PINNED_CYCLES)))],
        "--cycles {worst} is out of range (0 to {MOST_PINNED_CYCLES})"
    );
    Ok(())
}

/// Checks that only correct results have a rounding mode and only others an `--abs-error`, and that
/// every result format has the bits that `--accuracy` asks for.
pub fn check_accuracy(options: &Options) -> Result<(), Conflict> {
    let Options { accuracy, rounding, .. } = *options;
    let with_accuracy = |accuracy| options.with(|o| o.accuracy = accuracy);
    require!(
        accuracy == Accuracy::Correct || rounding == Rounding::Static(Mode::Rne),
        [
            with_accuracy(Accuracy::Correct),
            options.with(|o| o.rounding = Rounding::Static(Mode::Rne))
        ],
        "--rounding {rounding} applies only to correctly rounded results, and the accuracy is \
         {accuracy}"
    );
    require!(
        accuracy != Accuracy::Correct || options.abs_error.is_none(),
        [with_accuracy(Accuracy::Faithful), options.with(|o| o.abs_error = None)],
        "--abs-error allows an error that a correctly rounded result may not have"
    );
    if let Some(scale) = options.result_formats().find(|format| format.is_scale()) {
        let cause = format!(
            "{scale} has no zero and no negative numbers, so its results cannot have an --abs-error"
        );
        options.require_unchanged_by(&cause, |o| o.abs_error = None)?;
        require!(
            !matches!(accuracy, Accuracy::Bits(_)),
            [with_accuracy(Accuracy::Faithful)],
            "{scale} has no fraction, so it cannot hold --accuracy {accuracy}"
        );
    }
    let Accuracy::Bits(bits) = accuracy else { return Ok(()) };
    require!(
        bits >= 1,
        [with_accuracy(Accuracy::Bits(1))],
        "--accuracy 0bits would allow any result"
    );
    for result in options.result_formats() {
        let most = match result {
            Format::Float(float) => float.fraction_bits,
            Format::Fixed(_) => result.width() - 1,
        };
        require!(
            bits <= most,
            [with_accuracy(Accuracy::Bits(most))],
            "{result} has too few bits for --accuracy {accuracy}"
        );
    }
    Ok(())
}
