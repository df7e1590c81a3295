//! Classifies failures, so that a report can group them. A failure's kind has a *symptom*, which is
//! what is wrong, and a *region*, which is where the operands or the exact result lie.
//!
//! Results are compared by *rank*, a magnitude's index in its format, so adjacent ranks are one ulp
//! apart.

use super::contract::Contract;
use super::failure::{Failure, Fault, RowFault};
use crate::number::{Grid, Magnitude, flag};
use crate::reference::{Expected, Reference};
use crate::{Breach, Case};
use quorad_hdl::{Mode, Options};
use std::fmt;

/// The region of the failures that have nothing to do with the operands.
pub const ANY_OPERANDS: &str = "any operands";

/// What a group of failures has in common. A report shows one example of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FailureKind {
    symptom: Symptom,
    /// Where it happens, as in "overflow".
    pub region: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Symptom {
    /// A few fixed words say what is wrong, as in "wrong sign".
    Named(&'static str),
    /// The result is right, and only these flags are wrong.
    Flags { missing: u8, raised: u8 },
}

impl FailureKind {
    /// Classifies a failure by its first wrong result, or by its first result if none is wrong.
    pub(super) fn of(failure: &Failure, contract: &Contract, reference: &Reference) -> Self {
        let (results, flags) = reference.expect_all(&failure.case);
        let outcome = contract.canonical_outcome(&failure.case, failure.outcome);
        let wrong = results.iter().zip(outcome.results).position(|(result, y)| !result.allows(y));
        // Where a result means nothing, or the design says so, the flags are what is wrong.
        let is_void = contract.excuses(&failure.case, outcome.flags) || contract.disowns(&outcome);
        let wrong = wrong.filter(|_| !is_void);
        let expected = &results[wrong.unwrap_or(0)];
        let is_undefined = || {
            let mut operands = failure.case.numbers(&contract.options);
            let x = operands.nth(failure.case.x_position());
            x.is_some_and(|(bits, format)| bits & format.mask() == 0)
                && expected.exact.is_none()
                && expected.low != 0
        };
        let symptom = match failure.fault {
            Fault::Wrong => match wrong {
                Some(1) if contract.options.remainder => Symptom::Named("wrong remainder"),
                // No integer is near to 1 / 0, or has its sign.
                Some(_) if !expected.grid.is_float() && is_undefined() => {
                    Symptom::Named("wrong result")
                }
                Some(at) => Symptom::Named(symptom(outcome.results[at], expected)),
                None => {
                    let right = flags.nearest(outcome.flags);
                    Symptom::Flags {
                        missing: right & !outcome.flags,
                        raised: outcome.flags & !right,
                    }
                }
            },
            Fault::LostPayload => Symptom::Named("lost NaN payload"),
            Fault::InRow(RowFault { above_bound: None, .. }) => Symptom::Named("wrong result"),
            Fault::AboveBound { .. } | Fault::InRow(_) => Symptom::Named("above the proved bound"),
            Fault::NotMonotonic { .. } => Symptom::Named("not monotonic"),
            Fault::Contradicted { .. } => Symptom::Named("contradicts the file"),
            Fault::Protocol(breach) => Symptom::Named(match breach {
                Breach::NoResult(_) | Breach::NotTaken(_) => "hang",
                Breach::Early | Breach::Late => "wrong latency",
                Breach::Unasked | Breach::Withdrawn => "broken handshake",
                Breach::Unknown(_) => "unknown output",
                Breach::Lost { .. } => "lost operation",
                Breach::Repeated(_) => "repeated result",
                Breach::WrongTag { .. } | Breach::WrongLast => "wrong tag",
                Breach::Survived(_) | Breach::HungByFlush(_) | Breach::SpoiledByFlush(_) => {
                    "broken flush"
                }
                Breach::Stale => "stale result",
                Breach::OutOfTurn => "result out of turn",
                Breach::Disturbed => "disturbed result",
                Breach::ReadsIgnored => "reads ignored bits",
            }),
        };
        let region = match failure.fault {
            Fault::Protocol(breach) if ignores_operands(breach) => ANY_OPERANDS,
            Fault::InRow(_) => "element of a row",
            _ => region(&failure.case, &contract.options, expected),
        };
        Self { symptom, region }
    }

    /// Says what is wrong, as in "missing underflow flag".
    pub fn symptom(&self) -> String {
        match self.symptom {
            Symptom::Named(name) => name.to_owned(),
            Symptom::Flags { missing, raised } => {
                let parts = [("missing", missing), ("false", raised)].map(|(how, flags)| {
                    let plural = if flags.count_ones() > 1 { "s" } else { "" };
                    let names = flag::names(flags).join(" and ");
                    (flags != 0).then(|| format!("{how} {names} flag{plural}"))
                });
                itertools::join(parts.into_iter().flatten(), ", ")
            }
        }
    }
}

impl fmt::Display for FailureKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.symptom(), self.region)
    }
}

/// Whether a breach comes of something other than the operands' values, which would only mislead.
fn ignores_operands(breach: Breach) -> bool {
    use Breach::*;
    breach.is_of_flush()
        || matches!(
            breach,
            Lost { .. } | WrongTag { .. } | WrongLast | OutOfTurn | Disturbed | ReadsIgnored
        )
}

/// Says how a result differs from the allowed ones.
fn symptom(y: u128, expected: &Expected<'_>) -> &'static str {
    let grid = expected.grid;
    let (negative, rank) = grid.rank(y);
    let (low, high) = (expected.low, expected.high);
    let is_finite = rank.max(low) <= grid.largest(negative) || !grid.is_float();
    let has_right_sign = negative == expected.negative;
    if grid.is_nan(y) && grid.is_nan(grid.encode(false, low)) {
        "wrong NaN"
    } else if !has_right_sign && (low..=high).contains(&rank) {
        "wrong sign"
    } else if has_right_sign && is_finite && rank.abs_diff(rank.clamp(low, high.max(low))) == 1 {
        "off by one ulp"
    } else {
        "wrong result"
    }
}

fn any_operand(case: &Case, options: &Options, test: fn(&Grid, u128) -> bool) -> bool {
    case.numbers(options).any(|(bits, format)| test(&Grid::new(format, false), bits))
}

pub(super) fn has_subnormal_operand(case: &Case, options: &Options) -> bool {
    any_operand(case, options, |grid, x| grid.is_subnormal(grid.rank(x).1))
}

/// Names where the operands or the exact result lie. The first description that applies is taken.
fn region(case: &Case, options: &Options, expected: &Expected<'_>) -> &'static str {
    let any = |test| any_operand(case, options, test);
    let grid = expected.grid;
    let position = expected.exact.map(|(_, position)| position);
    let is_tiny = position.is_some_and(|at| grid.is_float() && at.floor < grid.smallest_normal());
    if options.nan_box && any(|grid, x| x > grid.format.mask()) {
        "operand that is not NaN-boxed"
    } else if any(Grid::is_nan) {
        "NaN operand"
    } else if any(|grid, x| grid.is_float() && grid.decode(x).1 == Magnitude::Infinite) {
        "infinite operand"
    } else if any(|grid, x| grid.rank(x).1 == 0) {
        "zero operand"
    } else if position
        .is_some_and(|at| at.round(Mode::Rup, false) > grid.largest(expected.negative))
    {
        "overflow"
    } else if is_tiny && expected.low == grid.smallest_normal() {
        "result rounds up to the smallest normal"
    } else if is_tiny {
        "subnormal result"
    } else if has_subnormal_operand(case, options) {
        "subnormal operand"
    } else {
        match position {
            Some(at) if at.fraction == 0 => "exact result",
            Some(_) => "inexact result",
            None if any(|grid, x| grid.rank(x).0) => "negative operand",
            None => "positive operands",
        }
    }
}
