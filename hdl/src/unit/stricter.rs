//! Guards against a pipeline that grows when the user asks for less. A *stricter* request has a
//! higher accuracy, a smaller `--abs-error` or no `--range`, and its hardware meets the user's
//! request too. So the units of such requests are built as well, and the smallest is kept.

use super::planned::{build_as_planned, cheapest, pipelines_of_parts};
use super::spare_cycles::with_spare_cycles_spent;
use super::{Evidence, Proof, Unit};
use crate::spec::{Accuracy, Arch, Options, Refusal};
use std::sync::Arc;

/// A unit grows with its accuracy, though not at every step. A walk toward higher accuracy ends at a
/// unit that is this much larger than the best so far, since no later one is likely to win.
const HOPELESS_RATIO: f64 = 1.06;
/// A piecewise table's size is more erratic, so it must also be this many LUTs larger.
const HOPELESS_TABLE_LUTS: f32 = 80.0;
/// A walk also ends after this many accuracies in a row that do not win, or this many absolute errors.
const ACCURACY_PATIENCE: usize = 6;
const ABS_ERROR_PATIENCE: usize = 2;
/// Correct rounding needs a remainder or a far larger table. It is not tried on operands of this many
/// bits or more, where that cost outweighs any chance saving.
const COSTLY_ROUNDING_BITS: u32 = 16;

/// Whether a stricter request's hardware may serve `options`. It may not in a unit that spends a lower
/// accuracy on fewer cycles, nor where the user has pinned the method.
pub fn has_stricter_requests(options: &Options) -> bool {
    let is_relaxed = matches!(options.accuracy, Accuracy::Bits(_))
        || options.abs_error.is_some()
        || options.range.is_some()
        || correctly_rounded(options).is_some();
    is_relaxed && options.arch == Arch::Pipelined && options.with_any_method() == *options
}

/// The same request with correct rounding, if that is stricter, has the same ports and may be smaller.
/// A unit with flags has none, since a faithful result never raises inexact.
fn correctly_rounded(options: &Options) -> Option<Options> {
    let is_short = options.operand_formats().all(|format| format.width() < COSTLY_ROUNDING_BITS);
    let is_laxer = options.accuracy != Accuracy::Correct && !options.has_flags();
    (is_short && is_laxer)
        .then(|| options.with(|o| (o.accuracy, o.no_flags) = (Accuracy::Correct, true)))
}

/// Returns the unit of `options`, or that of a stricter request if it is smaller. In a list, each part
/// may take a stricter request of its own, as it would in a unit alone.
pub fn or_stricter(options: &Options) -> Result<Unit, Refusal> {
    if !has_stricter_requests(options) {
        return build(options);
    }
    let mut unit = smallest(options)?;
    let request = as_strict_as(options, &unit.options);
    if request != *options {
        record_request(&mut unit.proofs, options, request);
        let asked = options.accuracy.relative_error();
        unit.relative_error_bound = unit.relative_error_bound.or(asked);
    }
    let of_parts = pipelines_of_parts(options, |part| {
        let request = as_strict_as(part, &smallest(part)?.options);
        let mut untimed = cheapest(&request)?;
        if request != *part {
            record_request(&mut untimed.proofs, options, as_strict_as(options, &request));
        }
        Ok(untimed)
    });
    Ok(of_parts.map(with_spare_cycles_spent).fold(unit, Unit::or_smaller))
}

/// Builds one request, with no regard to stricter ones.
fn build(options: &Options) -> Result<Unit, Refusal> {
    build_as_planned(options).map(with_spare_cycles_spent)
}

/// Returns `options` with the accuracy and the absolute error of `model`, and with no range if `model`
/// has none.
fn as_strict_as(options: &Options, model: &Options) -> Options {
    let Options { accuracy, no_flags, abs_error, .. } = *model;
    let range = options.range.clone().filter(|_| model.range.is_some());
    Options { accuracy, no_flags, abs_error, range, ..options.clone() }
}

/// Records in `proofs` that they were made for `request`, and so hold for the laxer `options`.
fn record_request(proofs: &mut [Proof], options: &Options, request: Options) {
    let note = format!(
        " This is the hardware of a stricter request ({}), because that is smaller.",
        options.flags_for(&request)
    );
    // An error within one ulp is within every relative error that the format can be asked for.
    let (asked, request) = (options.accuracy.relative_error(), Arc::new(request));
    for proof in proofs {
        proof.relative_error_bound = proof.relative_error_bound.or(asked);
        proof.conclusion += &note;
        proof.stricter_request = Some(request.clone());
    }
}

/// Returns the smallest unit of this request and the stricter ones, with the options that built it.
fn smallest(options: &Options) -> Result<Unit, Refusal> {
    let mut best = build(options)?;
    if !has_stricter_requests(options) {
        return Ok(best);
    }
    if let Accuracy::Bits(asked) = options.accuracy {
        let with = |accuracy| options.with(|o| o.accuracy = accuracy);
        let more_bits = (asked + 1..).map(|bits| with(Accuracy::Bits(bits)));
        best = walk(best, more_bits, ACCURACY_PATIENCE);
        // A faithful unit ends differently, so it may be smaller wherever that walk has stopped.
        best = walk(best, [with(Accuracy::Faithful)].into_iter(), 1);
    }
    best = walk(best, correctly_rounded(options).into_iter(), 1);
    let abs_errors = options.abs_error.into_iter().flat_map(|bits| bits + 1..);
    let abs_errors = abs_errors.map(|bits| options.with(|o| o.abs_error = Some(bits)));
    best = walk(best, abs_errors, ABS_ERROR_PATIENCE);
    let without = [options.with(|o| o.abs_error = None), options.with(|o| o.range = None)];
    let without = without.iter().filter(|other| *other != options && other.check().is_ok());
    Ok(without.filter_map(|other| smallest(other).ok()).fold(best, Unit::or_smaller))
}

/// Builds ever stricter `requests` while one may still be smaller than `best`, and returns the smallest.
fn walk(mut best: Unit, requests: impl Iterator<Item = Options>, patience: usize) -> Unit {
    let mut losers = 0;
    for unit in
        requests.map_while(|request| request.check().ok().and_then(|()| build(&request).ok()))
    {
        if unit.bulk() < best.bulk() {
            (best, losers) = (unit, 0);
            continue;
        }
        let is_table = unit.proofs.iter().any(|proof| proof.evidence == Evidence::EveryInput);
        let is_hopeless = unit.bulk() > HOPELESS_RATIO * best.bulk()
            && (!is_table || unit.lut_equivalent() > best.lut_equivalent() + HOPELESS_TABLE_LUTS);
        losers += 1;
        if is_hopeless || losers == patience {
            break;
        }
    }
    best
}
