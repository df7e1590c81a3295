//! Digit recurrence as a method: it unrolls a recurrence on the significands, and tells the rounder
//! from the last residual where the exact result lies.

use super::algorithm::Algorithm;
use super::choices::MethodChoices;
use super::significand::{Power, SignificandOp};
use crate::bound::{Derivation, Unproved};
use crate::build::{Fixed, Wire};
use crate::datapath::real::Significand;
use crate::datapath::recurrence::{
    Invariant, NonRestoring, Recurrence, Restoring, Srt, StepResult, unroll,
};
use crate::datapath::shell::{FinalRounding, RoundingSpec};
use quorad_tables::{Dyadic, Interval};
use std::sync::Arc;

/// Returns a candidate for each recurrence of an allowed radix. There is none for 1/sqrt(x).
pub fn offer(choices: &MethodChoices, power: Power) -> Vec<Arc<dyn Algorithm>> {
    let is_allowed = |kind: &RecurrenceKind| {
        let suits_arch = !choices.is_iterative || kind.has_loop();
        power != Power::Rsqrt && suits_arch && choices.radices.contains(&kind.radix())
    };
    RecurrenceKind::ALL.into_iter().filter(is_allowed).map(|kind| Arc::new(kind) as _).collect()
}

/// The recurrences that a pipeline can unroll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RecurrenceKind {
    Restoring,
    NonRestoring,
    Srt,
}

impl RecurrenceKind {
    const ALL: [Self; 3] = [Self::Restoring, Self::NonRestoring, Self::Srt];

    fn name(self) -> &'static str {
        match self {
            Self::Restoring => "restoring",
            Self::NonRestoring => "non-restoring",
            Self::Srt => "SRT",
        }
    }

    fn radix(self) -> u32 {
        match self {
            Self::Restoring | Self::NonRestoring => 2,
            Self::Srt => 4,
        }
    }

    /// Whether an iterative unit can run it.
    fn has_loop(self) -> bool {
        self == Self::Restoring
    }

    fn invariant(self) -> Invariant {
        match self {
            Self::Restoring => Restoring::INVARIANT,
            Self::NonRestoring => NonRestoring::INVARIANT,
            Self::Srt => Srt::INVARIANT,
        }
    }

    /// Unrolls the steps for n / x, or for the root of n, down to at least `places` fraction bits.
    /// Returns each step's result, whose digits have two integer bits, and the low bits of n that
    /// no step has brought down. With `is_biased`, half a last place times x is added to n.
    fn steps<'g>(
        self,
        power: Power,
        [n, x]: [&Fixed<'g>; 2],
        places: u32,
        is_biased: bool,
    ) -> (Vec<StepResult<'g>>, Wire<'g>) {
        let none = x.circuit().flag(false);
        match self {
            Self::Restoring => {
                radix_2(power, [n, x], places, is_biased, |start, bits| unroll(&start, bits))
            }
            Self::NonRestoring => radix_2(power, [n, x], places, is_biased, |start, bits| {
                unroll(&NonRestoring::instead_of(start), bits)
            }),
            Self::Srt if power.is_root() => (unroll(&Srt::root(x), places + 2), none),
            Self::Srt => (unroll(&Srt::quotient(n, x), places + 2), none),
        }
    }
}

impl Algorithm for RecurrenceKind {
    fn build<'g>(
        &self,
        op: &SignificandOp<'g>,
        spec: &RoundingSpec,
        derivation: &mut Derivation,
    ) -> Result<(Significand<'g>, Interval), Unproved> {
        let (x, power, places) = (&op.x.stored, op.power, spec.places() as i32);
        let (never, two) = (x.circuit().flag(false), Fixed::constant(x.circuit(), &2.into()));
        // A reciprocal is found as 2 / x, so that every result is in [1, 2].
        let n = if power.is_inverse() { &two } else { &op.numerator.stored };
        // To round to nearest, radix 2 adds a bias to the dividend. With u the last place,
        // (n + x u / 2) / x rounds down to the nearest quotient. That saves the guard bit's step
        // and the rounding adder. It costs no adder, since the added bits lie below those of n.
        let is_biased =
            self.radix() == 2 && spec.rounding == FinalRounding::Midpoint && !power.is_root();
        let (steps, unread_bits) =
            self.steps(power, [n, x], spec.places() - u32::from(is_biased), is_biased);
        let (invariant, leading) = (self.invariant(), power.leading());
        let bias = Interval::point(Dyadic::new(u8::from(is_biased), -places));
        let (exact, digits_bias) = (power.exact(), bias.scaled(leading));
        invariant.record(&steps, power.is_root(), &exact, &digits_bias, 2 + leading, derivation);

        // Radix 4 may have found more bits than are wanted. If one of them is set, the bits above
        // it are below the exact result, whatever the residual's sign.
        let StepResult { digits, residual, .. } = &steps[steps.len() - 1];
        let q = Fixed::unsigned(*digits, 2 - digits.width() as i32);
        let spare = q.field(q.lsb..-places).any().named("spare_bit");
        let too_high = (residual.is_negative() & !spare).named("too_high");
        let (too_high, inexact) = match spec.rounding {
            FinalRounding::Faithful => (never, never),
            FinalRounding::Midpoint => (too_high, !never),
            FinalRounding::Guarded => {
                let inexact = residual.bits.concat(unread_bits).any() | spare;
                (too_high, inexact.described("not_exact", "the remainder is not zero"))
            }
        };
        // The error is the recurrence's own, plus the spare bits that are dropped and the bias. It
        // is returned in units of the result's last place.
        let fraction = q.field(-places..0).top(spec.bits + 1);
        let dropped = Interval::integers(1 - (1 << (-places - q.lsb).max(0)), 0);
        let error = (((invariant.error)() + dropped).scaled(q.lsb) + bias).scaled(spec.bits as i32);
        Ok((
            Significand::carrying(q.field(1..2), fraction).with_remainder(too_high, inexact),
            error,
        ))
    }

    fn summary(&self) -> String {
        format!("{} digit recurrence of radix {}", self.name(), self.radix())
    }

    fn conclusion(&self, spec: &RoundingSpec, error: &Interval) -> String {
        let ending = match spec.rounding {
            FinalRounding::Faithful => "So the result is one of the exact one's two neighbours.",
            FinalRounding::Midpoint if self.radix() == 2 && error.hi.is_positive() => {
                "The dividend has half a last place of x added, and no exact result is a midpoint, so \
                 that is the nearest."
            }
            _ => {
                "The digits reach down to a guard bit, and the exact residual says on which side of \
                 them the exact result lies. That decides the rounding."
            }
        };
        format!("{} {ending}", self.invariant().argument)
    }

    fn is_monotonic(&self) -> bool {
        self.radix() == 2
    }

    fn stage_length(&self) -> f64 {
        match self {
            Self::Restoring | Self::NonRestoring => Restoring::STAGE_LENGTH,
            Self::Srt => Srt::STAGE_LENGTH,
        }
    }
}

/// Does [`RecurrenceKind::steps`] for radix 2. `unrolled` takes the steps from the first state,
/// until the digits have a given number of bits.
fn radix_2<'g>(
    power: Power,
    [n, x]: [&Fixed<'g>; 2],
    places: u32,
    is_biased: bool,
    unrolled: impl Fn(Restoring<'g>, u32) -> Vec<StepResult<'g>>,
) -> (Vec<StepResult<'g>>, Wire<'g>) {
    let (circuit, places) = (x.circuit(), places as i32);
    // This is the weight of the last bit of n that a step brings down.
    let last_lsb = if power.is_root() { -2 * places } else { x.lsb - places };
    let mut is_two = circuit.flag(false);
    let recurrence = if power.is_root() {
        // `true` says that the radicand is normalized.
        Restoring::root(n.field(last_lsb..2), true)
    } else {
        // The first bit is always 1, so its step only subtracts.
        let divisor = x.field(x.lsb..1);
        let mut w = n.field(x.lsb..1) - divisor;
        if power.is_inverse() {
            // 2 / 1 would need a first digit of 2. Its residual wraps round to zero instead, so
            // that the fraction is right, and the operand itself tells that the result is 2.
            is_two = (!x.field(x.lsb..0).any()).named("x_is_one");
            w = w.resized(w.width() - 1);
        }
        let bias = x.scaled(-places - 1).field(last_lsb..x.lsb).gated_by(circuit.flag(is_biased));
        let start = [circuit.flag(true), w.named("w1"), divisor];
        Restoring::quotient(start, n.field(last_lsb..x.lsb) | bias)
    };
    let mut steps = unrolled(recurrence, places as u32 + 1);
    // Give each step's digits two integer bits, and its residual the weight that it has in n.
    for StepResult { index, digits, residual } in &mut steps {
        *digits = circuit.concat(&[is_two, !is_two, digits.resized(*index - 1)]);
        *residual = residual.scaled(if power.is_root() { 1 - *index as i32 } else { x.lsb });
    }
    (steps, n.field(n.lsb.min(last_lsb)..last_lsb))
}
