//! Digit recurrence as a method: it unrolls a recurrence on the significands, and tells the rounder
//! from the last residual where the exact result lies.

use super::algorithm::Algorithm;
use super::choices::MethodChoices;
use super::significand::{Power, SignificandOp};
use crate::bound::{Derivation, Induction, Progress, Tap, Unproved, taps};
use crate::build::Fixed;
use crate::datapath::real::Significand;
use crate::datapath::recurrence::{
    CarrySave, Invariant, LastDigits, NonRestoring, Recurrence, Restoring, Srt, StepResult, unroll,
};
use crate::datapath::shell::{FinalRounding, RoundingSpec};
use quorad_tables::{Dyadic, Interval};
use std::sync::Arc;

/// Returns a candidate for each recurrence of an allowed radix. There is none for 1/sqrt(x).
pub fn offer(choices: &MethodChoices, power: Power) -> Vec<Arc<dyn Algorithm>> {
    let is_allowed = |kind: &RecurrenceKind| {
        // Carry-save steps pay only where a carry is slow next to a gate, or in a loop.
        let suits_arch = match choices.is_iterative {
            true => kind.has_loop(),
            false => *kind != RecurrenceKind::CarrySave || choices.has_gates,
        };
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
    CarrySave,
}

impl RecurrenceKind {
    const ALL: [Self; 4] = [Self::Restoring, Self::NonRestoring, Self::Srt, Self::CarrySave];

    fn name(self) -> &'static str {
        match self {
            Self::Restoring => "restoring",
            Self::NonRestoring => "non-restoring",
            Self::Srt => "SRT",
            Self::CarrySave => "carry-save SRT",
        }
    }

    fn radix(self) -> u32 {
        match self {
            Self::Restoring | Self::NonRestoring => 2,
            Self::Srt | Self::CarrySave => 4,
        }
    }

    /// Whether an iterative unit can run it.
    fn has_loop(self) -> bool {
        matches!(self, Self::Restoring | Self::CarrySave)
    }

    /// Whether a result that is only faithful is the exact one rounded down. That of a loop must be, so
    /// that it does not depend on how many spare digits the last cycle finds.
    fn rounds_down(self) -> bool {
        self != Self::Srt
    }

    fn invariant(self) -> Invariant {
        match self {
            Self::Restoring => Restoring::INVARIANT,
            Self::NonRestoring => NonRestoring::INVARIANT,
            Self::Srt => Srt::INVARIANT,
            Self::CarrySave => CarrySave::INVARIANT,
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
    ) -> (Vec<StepResult<'g>>, Fixed<'g>) {
        let none = Fixed::unsigned(x.circuit().zeros(0), 0);
        match self {
            Self::Restoring => {
                radix_2(power, [n, x], places, is_biased, |start, bits| unroll(&start, bits))
            }
            Self::NonRestoring => radix_2(power, [n, x], places, is_biased, |start, bits| {
                unroll(&NonRestoring::instead_of(start), bits)
            }),
            Self::Srt if power.is_root() => (unroll(&Srt::root(x), places + 2), none),
            Self::Srt => (unroll(&Srt::quotient(n, x), places + 2), none),
            Self::CarrySave => {
                let steps = CarrySave::steps_for(places, power.is_root());
                let start = match power.is_root() {
                    true => CarrySave::root(x, steps),
                    false => CarrySave::quotient(n, x, steps),
                };
                (unroll(&start, places + 2), none)
            }
        }
    }

    /// Describes [`Self::steps`] to a prover. Their digits are too high by `bias`.
    fn induction(
        self,
        op: &SignificandOp<'_>,
        (steps, unread): (&[StepResult<'_>], &Fixed<'_>),
        bias: &Dyadic,
    ) -> Induction {
        let (x, leading) = (&op.x.stored, op.power.leading());
        let state = |StepResult { digits, progress, .. }: &StepResult<'_>| {
            let placed = progress.clone().at(2 - digits.width() as i32, op.power.is_root());
            let mut state = placed.with_unread(unread).scaled(leading, leading);
            state.digits.push(Tap::new(&Fixed::constant(x.circuit(), &-bias)));
            state
        };
        Induction { states: steps.iter().map(state).collect(), ..op.induction(self.radix() == 4) }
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
        let n = &op.dividend();
        // To round to nearest, radix 2 adds a bias to the dividend. With u the last place,
        // (n + x u / 2) / x rounds down to the nearest quotient. That saves the guard bit's step
        // and the rounding adder. It costs no adder, since the added bits lie below those of n.
        let is_biased =
            self.radix() == 2 && spec.rounding == FinalRounding::Midpoint && !power.is_root();
        let (steps, unread) =
            self.steps(power, [n, x], spec.places() - u32::from(is_biased), is_biased);
        let (invariant, leading) = (self.invariant(), power.leading());
        let bias = Interval::point(Dyadic::new(u8::from(is_biased), -places));
        let (exact, digits_bias) = (power.exact(), bias.scaled(leading));
        // In carry-save, a quotient's first digits are 3/2, which is no multiple of their last place.
        let shown = &steps[usize::from(*self == Self::CarrySave && !power.is_root())..];
        invariant.record(shown, power.is_root(), &exact, &digits_bias, 2 + leading, derivation);
        derivation.induction = Some(self.induction(op, (&steps, &unread), &digits_bias.lo));

        let StepResult { digits, residual, .. } = &steps[steps.len() - 1];
        let (is_above, has_rest) =
            (residual.is_negative(), residual.bits.concat(unread.bits).any());
        let (mut q, mut error) =
            (Fixed::unsigned(*digits, 2 - digits.width() as i32), (invariant.error)());
        if *self == Self::CarrySave && spec.rounding == FinalRounding::Faithful {
            q.bits = (q.bits - is_above.resized(digits.width())).named("q_rounded_down");
            error = Interval::integers(-1, 0);
        }
        // Radix 4 may have found more bits than are wanted. The error is the recurrence's own, plus
        // those and the bias. It is returned in units of the result's last place.
        let dropped = Interval::integers(1 - (1 << (-places - q.lsb).max(0)), 0);
        let error = ((error + dropped).scaled(q.lsb) + bias).scaled(spec.bits as i32);
        Ok((LastDigits { q, is_above, has_rest }.significand(spec), error))
    }

    fn summary(&self) -> String {
        format!("{} digit recurrence of radix {}", self.name(), self.radix())
    }

    fn conclusion(&self, spec: &RoundingSpec, error: &Interval) -> String {
        let ending = match spec.rounding {
            FinalRounding::Faithful if *self == Self::CarrySave => {
                "One last place is taken off if the residual is negative, which rounds the exact \
                 result down."
            }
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
        self.rounds_down()
    }

    fn stage_length(&self) -> f64 {
        match self {
            Self::Restoring | Self::NonRestoring => Restoring::STAGE_LENGTH,
            Self::Srt => Srt::STAGE_LENGTH,
            Self::CarrySave => 1.0,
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
) -> (Vec<StepResult<'g>>, Fixed<'g>) {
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
    for StepResult { index, digits, residual, progress } in &mut steps {
        *digits = circuit.concat(&[is_two, !is_two, digits.resized(*index - 1)]);
        *residual = residual.scaled(if power.is_root() { 1 - *index as i32 } else { x.lsb });
        let whole = progress.clone().scaled(0, if power.is_root() { 0 } else { x.lsb });
        *progress = Progress { digits: taps(&[Fixed::unsigned(*digits, 0)]), ..whole };
    }
    let lsb = n.lsb.min(last_lsb);
    (steps, n.part(lsb..last_lsb))
}
