//! Digit recurrence as a method: it unrolls a recurrence on the significands, and tells the rounder
//! from the last residual where the exact result lies.

use super::algorithm::Algorithm;
use super::choices::MethodChoices;
use super::significand::{Power, SignificandOp};
use crate::bound::{Derivation, Unproved};
use crate::build::{Fixed, Wire};
use crate::datapath::real::Significand;
use crate::datapath::recurrence::{Invariant, Recurrence, Restoring, Srt, StepResult, unroll};
use crate::datapath::shell::{FinalRounding, RoundingSpec};
use quorad_tables::{Dyadic, Interval};
use std::sync::Arc;

/// Returns a candidate for each allowed radix. There is no recurrence for 1/sqrt(x).
pub fn offer(choices: &MethodChoices, power: Power) -> Vec<Arc<dyn Algorithm>> {
    let radices = choices.radices.iter().filter(|_| power != Power::Rsqrt);
    radices.map(|&radix| Arc::new(Radix(radix)) as _).collect()
}

/// Radix 2 is the restoring recurrence, and radix 4 is SRT.
#[derive(Debug)]
struct Radix(u32);

impl Radix {
    fn invariant(&self) -> Invariant {
        if self.0 == 2 { Restoring::INVARIANT } else { Srt::INVARIANT }
    }
}

impl Algorithm for Radix {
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
        let is_biased = self.0 == 2 && spec.rounding == FinalRounding::Midpoint && !power.is_root();
        // SRT's digits have two integer bits before the `places` fraction bits.
        let (steps, unread_bits) = match self.0 {
            2 => restoring(power, n, x, places - i32::from(is_biased), is_biased),
            _ if power.is_root() => (unroll(&Srt::root(x), spec.places() + 2), never),
            _ => (unroll(&Srt::quotient(n, x), spec.places() + 2), never),
        };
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
        let name = if self.0 == 2 { "restoring" } else { "SRT" };
        format!("{name} digit recurrence of radix {}", self.0)
    }

    fn conclusion(&self, spec: &RoundingSpec, error: &Interval) -> String {
        let ending = match spec.rounding {
            FinalRounding::Faithful => "So the result is one of the exact one's two neighbours.",
            FinalRounding::Midpoint if self.0 == 2 && error.hi.is_positive() => {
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
        self.0 == 2
    }

    fn stage_length(&self) -> f64 {
        if self.0 == 2 { Restoring::STAGE_LENGTH } else { Srt::STAGE_LENGTH }
    }
}

/// Unrolls restoring steps for n / x, or for the root of n, down to `places` fraction bits. Returns
/// each step's result, whose digits have two integer bits, and the low bits of n that no step has
/// brought down. With `is_biased`, half a last place times x is added to n.
fn restoring<'g>(
    power: Power,
    n: &Fixed<'g>,
    x: &Fixed<'g>,
    places: i32,
    is_biased: bool,
) -> (Vec<StepResult<'g>>, Wire<'g>) {
    let circuit = x.circuit();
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
    let mut steps = unroll(&recurrence, places as u32 + 1);
    // Give each step's digits two integer bits, and its residual the weight that it has in n.
    for StepResult { index, digits, residual } in &mut steps {
        *digits = circuit.concat(&[is_two, !is_two, digits.resized(*index - 1)]);
        *residual = residual.scaled(if power.is_root() { 1 - *index as i32 } else { x.lsb });
    }
    (steps, n.field(n.lsb.min(last_lsb)..last_lsb))
}
