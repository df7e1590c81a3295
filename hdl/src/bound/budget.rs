//! Says how much error a step of an iteration may leave, and decides how to spend that on the
//! step's truncations. The *slack* is what is left of the budget after the method's own error. It
//! is split between rounding the step's sum down and omitting that sum's lowest columns. The last
//! step's budget is its *window*, the interval of errors for which the final rounding is right.

use super::estimate::{Errors, Estimate};
use crate::build::Sum;
use quorad_tables::{Dyadic, Interval};

/// The part of the last step's slack that is spent. The rest keeps the error away from the ends of
/// its window.
const FINAL_SHARE: f64 = 0.98;
/// In a step before the last, the weight of the last kept bit is at most this fraction of the
/// slack. The rest goes to omitted bits.
const LAST_BIT_SHARE: f64 = 0.7;

/// How much error one step of an iteration may leave.
#[derive(Clone, Debug)]
pub enum ErrorBudget {
    /// Truncations may add the larger of `least` and `ratio` times the method's own error. With
    /// `low`, the result is kept below the exact value, so that its residual needs no sign bit.
    Intermediate { ratio: f64, least: Dyadic, low: bool },
    /// The last step must meet the window that rounding needs.
    Final(Window),
}

/// What the final rounding needs: the last estimate is a multiple of 2^lsb, and its error is
/// strictly inside `errors`.
#[derive(Clone, Debug)]
pub struct Window {
    pub lsb: i32,
    pub errors: Interval,
}

impl Window {
    /// Checks that an estimate meets the window, given that it is a multiple of 2^lsb and that its
    /// error is in `error`.
    pub(super) fn check(&self, lsb: i32, error: &Interval) -> Result<(), Unproved> {
        let is_met = lsb == self.lsb && self.errors.strictly_contains(error);
        is_met.then_some(()).ok_or(Unproved::OutsideWindow)
    }
}

/// Why a derivation does not give the accuracy that it must.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unproved {
    #[error("the method's own error leaves no room for rounding")]
    NoSlack,
    #[error("the last estimate's error may leave its window")]
    OutsideWindow,
    #[error("an estimate may be wrong by half, so the iteration need not converge")]
    Diverges,
    #[error("a correction has fewer fraction bits than the estimate that it corrects")]
    CoarseDigit,
    #[error("no algorithm that the options allow is accurate enough")]
    NoAlgorithm,
    #[error("a value may leave the range that its hardware has room for")]
    OutOfRange,
}

/// Refuses a derivation unless a value is known to stay in the range that its hardware holds.
pub fn fits(is_in_range: bool) -> Result<(), Unproved> {
    is_in_range.then_some(()).ok_or(Unproved::OutOfRange)
}

/// How a sum is to be built: with `bias` added, leaving out at most `tolerance`, and then rounded
/// down to a multiple of 2^lsb.
pub struct Quantization {
    pub lsb: i32,
    pub tolerance: Dyadic,
    pub bias: Dyadic,
}

impl ErrorBudget {
    /// How much truncations may add, when the method's own error is in `error`.
    pub fn slack(&self, error: &Interval) -> Result<Dyadic, Unproved> {
        match self {
            Self::Intermediate { ratio, least, .. } => {
                Ok(part(&error.magnitude(), *ratio).max(least.clone()))
            }
            Self::Final(Window { lsb, errors: window }) => {
                // The window must also hold the method's error, and a last place of rounding down.
                let slack = window.width() - Dyadic::pow2(*lsb) - error.width();
                // `unbiased` is the slack that remains if no bias is added. A bias costs an adder,
                // so the step goes without one if that leaves over a quarter of the slack.
                let unbiased = &error.lo - Dyadic::pow2(*lsb) - &window.lo;
                let skips_bias = unbiased.scaled(2) > slack && unbiased < slack;
                let spent = part(if skips_bias { &unbiased } else { &slack }, FINAL_SHARE);
                slack.is_positive().then_some(spent).ok_or(Unproved::NoSlack)
            }
        }
    }

    /// The cheapest way to build `sum`, whose exact value has an error in `error`. It splits the
    /// slack between the last bit kept and the bits never computed, and picks the bias.
    pub fn quantize(&self, sum: &Sum<'_>, error: &Interval) -> Result<Quantization, Unproved> {
        let slack = self.slack(error)?;
        let (lsb, tolerance) = match self {
            Self::Final(window) => (window.lsb, slack),
            Self::Intermediate { .. } => {
                let lsb = part(&slack, LAST_BIT_SHARE).floor_log2().ok_or(Unproved::NoSlack)?;
                // The sum keeps at least two fraction bits, however large the slack is.
                (lsb.min(-2), slack - Dyadic::pow2(lsb.min(-2)))
            }
        };
        let trial = sum.clone().truncated(Some(lsb), &tolerance);
        let (error, cut) = (error + trial.error(), trial.cut());
        // The bias moves the error into the window, or below zero. It is a multiple of 2^cut, the
        // weight of the lowest column that is added.
        let bias = match self {
            Self::Final(Window { errors: window, .. }) => {
                simplest(&(&window.lo - error.lo), &(&window.hi - error.hi), cut)
                    .ok_or(Unproved::OutsideWindow)?
            }
            Self::Intermediate { low: true, .. } if error.hi.is_positive() => {
                -error.hi.floor_to(cut) - Dyadic::pow2(cut)
            }
            Self::Intermediate { .. } => Dyadic::zero(),
        };
        Ok(Quantization { lsb, tolerance, bias })
    }

    /// Checks that `estimate` meets this budget. Before the last step, that only requires a
    /// relative error below 1/2.
    pub fn check(&self, estimate: &Estimate<'_>) -> Result<(), Unproved> {
        let Errors { absolute, relative, .. } = &estimate.errors;
        match self {
            Self::Final(window) => window.check(estimate.stored.lsb, absolute),
            Self::Intermediate { .. } => {
                (relative.magnitude() < Dyadic::pow2(-1)).then_some(()).ok_or(Unproved::Diverges)
            }
        }
    }
}

/// Returns about `fraction` times `amount`. Budgets are split this way; proofs never depend on it.
pub fn part(amount: &Dyadic, fraction: f64) -> Dyadic {
    // The fraction is cut to 16 bits, which keeps the product short.
    amount * Dyadic::from_f64(fraction).floor_to(-16)
}

/// The multiple of 2^finest strictly between `low` and `high` that has the fewest bits.
fn simplest(low: &Dyadic, high: &Dyadic, finest: i32) -> Option<Dyadic> {
    if low.is_negative() && high.is_positive() {
        return Some(Dyadic::zero());
    }
    let coarsest = low.abs().max(high.abs()).floor_log2()?;
    let just_above = |lsb| low.floor_to(lsb) + Dyadic::pow2(lsb);
    (finest..=coarsest).rev().map(just_above).find(|candidate| candidate < high)
}
