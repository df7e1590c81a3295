//! Finds which side of the last estimate the exact result is on, which is what correct rounding
//! needs. It computes the exact remainder, such as n - q x, and gives the rounder its sign and
//! whether it is zero. A result that need only be faithful has no remainder.

use super::refinement::Iterate;
use super::significand::{Residual, SignificandOp};
use crate::bound::{Derivation, Law, Value, Window};
use crate::build::Fixed;
use crate::datapath::real::{Significand, shown};
use crate::datapath::shell::{FinalRounding, RoundingSpec};
use quorad_tables::{Dyadic, Interval};

/// Turns `q` into a significand that knows on which side the exact result lies. The error of `q`
/// must be within the window, or allowed interval, that `spec` gives.
pub fn locate<'g>(
    op: &SignificandOp<'g>,
    mut q: Iterate<'g>,
    spec: &RoundingSpec,
    derivation: &mut Derivation,
) -> Significand<'g> {
    let circuit = q.estimate.stored.circuit();
    let (too_high, inexact) = match spec.rounding {
        FinalRounding::Faithful => (circuit.flag(false), circuit.flag(false)),
        FinalRounding::Guarded => {
            let remainder = negated_remainder(op, &q, derivation);
            let inexact = remainder.bits.any().described("not_exact", "the remainder is not zero");
            (inexact & !remainder.is_negative(), inexact)
        }
        FinalRounding::Midpoint => {
            q = midpoint_above(q, derivation);
            // No result is a midpoint, so the remainder is never zero and its sign is enough.
            (!negated_remainder(op, &q, derivation).is_negative(), circuit.flag(true))
        }
    };
    // An inverse is doubled, so that every significand is in [1, 2].
    let value = q.estimate.stored.scaled(-op.power.leading());
    let fraction = value.field(-(spec.bits as i32) - 1..0);
    Significand::carrying(value.field(1..2), fraction)
        .with_remainder(too_high.named("too_high"), inexact)
}

/// Adds half of its last place to the estimate, and moves the recorded window to match.
fn midpoint_above<'g>(mut q: Iterate<'g>, derivation: &mut Derivation) -> Iterate<'g> {
    let offset = Dyadic::pow2(q.estimate.stored.lsb - 1);
    let half = Value::constant(q.estimate.stored.circuit(), &offset);
    let law = Law::of(&q.estimate).plus("half a unit", half.bound());
    q.estimate = derivation.exact("midpoint", &q.estimate + &half, law);
    if let Some(Window { lsb, errors }) = &mut derivation.window {
        (*lsb, *errors) = (*lsb - 1, &*errors + half.bound().range);
    }
    if let Some(carried) = &mut q.carried {
        carried.offset = &carried.offset + offset;
    }
    q
}

/// Builds q x - n, q^2 - x or x q^2 - 1 exactly. That is small, so only its low bits are computed.
/// It is the remainder's negation, so that the multiplier's output needs no inverting.
fn negated_remainder<'g>(
    op: &SignificandOp<'g>,
    q: &Iterate<'g>,
    derivation: &mut Derivation,
) -> Fixed<'g> {
    let no_tolerance = Dyadic::zero();
    let Residual { term, small, inherited } = q.residual(op, &no_tolerance, derivation);
    let remainder = derivation.cancel("remainder", -term, -(small + inherited), &no_tolerance);
    assert!(remainder.cut.range.magnitude().is_zero(), "a remainder is exact");
    remainder.stored
}

/// Explains in words why the rounding is right, for an `error` in units of the last place.
pub fn conclusion(spec: &RoundingSpec, error: &Interval) -> String {
    let condition = match spec.rounding {
        FinalRounding::Faithful => {
            "That is strictly inside (-1, 1), so it is one of the exact result's two neighbours \
             at that precision, and an exact result is exact."
        }
        FinalRounding::Midpoint => {
            "That is strictly inside (-1.5, 0.5), so the nearest result is the estimate or the \
             next one up. No exact result is a midpoint, and the sign of the exact remainder at \
             the midpoint between the two decides."
        }
        FinalRounding::Guarded => {
            "That is strictly inside (-0.5, 0.5), and the estimate is a multiple of half a unit, \
             so no other result or midpoint lies between it and the exact result. The sign and \
             zeroness of the exact remainder then give the guard and sticky bits, for every mode."
        }
    };
    format!(
        "The last estimate's error is in {} units of the significand's last place, \
         2^-{}. {condition}",
        shown(error),
        spec.bits
    )
}
