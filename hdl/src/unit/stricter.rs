//! Keeps a pipeline that is asked for less from being larger. The hardware of a *stricter* request,
//! one with a higher accuracy, a smaller `--abs-error` or no `--range`, meets the request too. So those
//! units are built as well, and the smallest is kept.

use super::{Evidence, Unit};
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

/// Builds one request, with no regard to stricter ones.
type Builder = fn(&Options) -> Result<Unit, Refusal>;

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

/// Returns the unit that `build` makes of `options`, or of a stricter request if that is smaller.
pub fn or_stricter(options: &Options, build: Builder) -> Result<Unit, Refusal> {
    let mut unit = smallest(options, build)?;
    let Options { accuracy, no_flags, abs_error, range, .. } = unit.options.clone();
    let request = Arc::new(Options { accuracy, no_flags, abs_error, range, ..options.clone() });
    if *request != *options {
        let note = format!(
            " This is the hardware of a stricter request ({}), because that is smaller.",
            options.flags_for(&request)
        );
        // An error within one ulp is within every relative error that the format can be asked for.
        let asked = options.accuracy.relative_error();
        unit.relative_error_bound = unit.relative_error_bound.or(asked);
        for proof in &mut unit.proofs {
            proof.relative_error_bound = proof.relative_error_bound.or(asked);
            proof.conclusion += &note;
            proof.stricter_request = Some(request.clone());
        }
    }
    Ok(unit)
}

/// Returns the smallest unit of this request and the stricter ones, with the options that built it.
fn smallest(options: &Options, build: Builder) -> Result<Unit, Refusal> {
    let mut best = build(options)?;
    if !has_stricter_requests(options) {
        return Ok(best);
    }
    if let Accuracy::Bits(asked) = options.accuracy {
        let with = |accuracy| options.with(|o| o.accuracy = accuracy);
        let more_bits = (asked + 1..).map(|bits| with(Accuracy::Bits(bits)));
        best = walk(best, more_bits, ACCURACY_PATIENCE, build);
        // A faithful unit ends differently, so it may be smaller wherever that walk has stopped.
        best = walk(best, [with(Accuracy::Faithful)].into_iter(), 1, build);
    }
    best = walk(best, correctly_rounded(options).into_iter(), 1, build);
    let abs_errors = options.abs_error.into_iter().flat_map(|bits| bits + 1..);
    let abs_errors = abs_errors.map(|bits| options.with(|o| o.abs_error = Some(bits)));
    best = walk(best, abs_errors, ABS_ERROR_PATIENCE, build);
    let without = [options.with(|o| o.abs_error = None), options.with(|o| o.range = None)];
    let without = without.iter().filter(|other| *other != options && other.check().is_ok());
    Ok(without.filter_map(|other| smallest(other, build).ok()).fold(best, Unit::or_smaller))
}

/// Builds ever stricter `requests` while one may still be smaller than `best`, and returns the smallest.
fn walk(
    mut best: Unit,
    requests: impl Iterator<Item = Options>,
    patience: usize,
    build: Builder,
) -> Unit {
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
