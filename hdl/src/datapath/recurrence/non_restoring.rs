//! Builds the non-restoring recurrence of radix 2, for quotients and square roots of unsigned
//! integers.
//!
//! It finds the same bits as the restoring recurrence, from the same trial differences t. But it
//! keeps a difference that is negative, and the next step makes up for that by adding:
//!
//! ```text
//!                    after a bit of 1           after a bit of 0
//! a quotient by x    t' = 2 t + next bit - x    t' = 2 t + next bit + x
//! a root             t' = 4 t + pair - (4q+1)   t' = 4 t + pair + (4q+3)
//! ```
//!
//! The new bit is 1 unless t' is negative. So a step is one adder, whose operand the last bit
//! inverts or not, and no multiplexer follows it. A pipeline with one step in each stage then has
//! only t in its registers, where a restoring one has t and the residual that t may replace.
//!
//! The residual w is t after a bit of 1, and otherwise t plus what the step subtracted. No step
//! reads it, so a unit has that adder only once, and only if its rounding needs the last residual.

use super::definition::{Invariant, Recurrence, StepResult};
use super::restoring::Restoring;
use crate::build::Wire;

/// The recurrence on given operands. Its state is q, t in two's complement, and x.
pub struct NonRestoring<'g> {
    /// The first q, t and x. x is the divisor, or has the radicand's next pairs at its top.
    start: [Wire<'g>; 3],
    /// A quotient's dividend, with one bit for each bit of the final q. A root has none.
    dividend: Option<Wire<'g>>,
}

impl<'g> NonRestoring<'g> {
    /// Takes the operands and the first state of a restoring recurrence that is to be unrolled.
    pub fn instead_of(restoring: Restoring<'g>) -> Self {
        let ([q, w, x], dividend) = (restoring.start, restoring.dividend());
        let width = if dividend.is_some() { x.width() } else { w.width() };
        Self { start: [q, w.resized(width + 1), x], dividend }
    }

    /// Finds one more bit of q, and returns the next state.
    fn next(&self, [q, t, x]: [Wire<'g>; 3]) -> [Wire<'g>; 3] {
        let (circuit, index, adds) = (t.circuit, q.width() + 1, t.msb());
        let (t, x) = if let Some(dividend) = self.dividend {
            // To add x is to subtract !x and a borrow, which an extra low column makes. So the sign
            // of t steers the step as it is, and no inverter delays it.
            let shifted = t.concat(dividend.top(index).bit(0)).resized(t.width());
            let subtrahend = x.resized(t.width()).inverted_if(adds);
            let subtrahend = subtrahend.named(&format!("subtrahend{index}"));
            ((shifted.concat(circuit.zeros(1)) - subtrahend.concat(adds)).top(t.width()), x)
        } else {
            // -(4 q + 1) is 4 !q + 3, so only q is inverted, and no carry is needed. The last bit of
            // q is what chose to subtract, so it comes out as a constant 0.
            let shifted = t.concat(x.top(2)).resized(t.width() + 1);
            let high =
                (!q.resized(t.width() - 1)).inverted_if(adds).named(&format!("addend{index}"));
            (shifted + high.concat(circuit.constant(3u8, 2)), x.moved_left(2))
        };
        let t = t.named(&format!("trial{index}"));
        [q.concat((!t.msb()).named(&format!("bit{index}"))), t, x]
    }
}

impl<'g> Recurrence<'g, 3> for NonRestoring<'g> {
    const STATE: [&'static str; 3] = ["digits", "trial", "x"];
    const INVARIANT: Invariant = Invariant {
        argument: "Each step finds a trial difference, and its bit is 1 unless that is negative. A \
                   negative difference is kept, and the next step adds to make up for it. So by \
                   induction the bits are those of the exact result, rounded down. Each w shown is \
                   what they leave of the operand, which no step has to compute.",
        ..Restoring::INVARIANT
    };

    fn init(&self) -> [Wire<'g>; 3] {
        self.start
    }

    fn step(&self, state: [Wire<'g>; 3], count: u32) -> [Wire<'g>; 3] {
        (0..count).fold(state, |state, _| self.next(state))
    }

    fn finish(&self, state @ [q, t, x]: [Wire<'g>; 3]) -> StepResult<'g> {
        // After a bit of 0, the 4 q + 1 that a root subtracted is 2 q + 1 of the new q.
        let subtracted = if self.dividend.is_some() { x } else { q.concat(q.circuit.flag(true)) };
        let width = t.width() - 1;
        let w = t.resized(width) + subtracted.resized(width).gated_by(t.msb());
        let w = w.named(&format!("w{}", q.width()));
        Restoring::unrolled_result(state, w, self.dividend)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::build::Circuit;
    use crate::datapath::recurrence::unroll;
    use crate::ir::value_of;
    use crate::spec::Target;
    use crate::target::Device;
    use itertools::iproduct;

    /// Returns the digits and the residual of each step, where the inputs are `n` and `x`.
    fn evaluate(circuit: &Circuit, steps: &[StepResult<'_>], n: u32, x: u32) -> Vec<[u32; 2]> {
        let values = circuit.snapshot().evaluate(|name| if name == "n" { n } else { x }.into());
        let read = |wire: Wire<'_>| value_of(&wire.signal(), &values).try_into().unwrap();
        steps.iter().map(|step| [step.digits, step.residual.bits].map(read)).collect()
    }

    #[test]
    fn every_step_has_the_exact_quotient_and_remainder() {
        let circuit = Circuit::new(Device::of(Target::Ecp5));
        let (n, x) = (circuit.input("n", 8), circuit.input("x", 4));
        let start = Restoring::quotient([circuit.flag(false), n.top(4), x], n.resized(4));
        let steps = unroll(&NonRestoring::instead_of(start), 5);
        for (n, x) in iproduct!(0..256, 1..16).filter(|(n, x)| n >> 4 < *x) {
            let exact = [4, 3, 2, 1, 0].map(|unread| [(n >> unread) / x, (n >> unread) % x]);
            assert_eq!(evaluate(&circuit, &steps, n, x), exact, "{n} / {x}");
        }
    }

    #[test]
    fn every_step_has_the_exact_root_and_remainder() {
        let circuit = Circuit::new(Device::of(Target::Ecp5));
        let start = Restoring::root(circuit.input("n", 10), false);
        // A table finds two bits, and the last two steps bring down zeros.
        let steps = unroll(&NonRestoring::instead_of(start), 7);
        for n in 0..1024u32 {
            let read = [10, 8, 6, 4, 2, 0].map(|unread| (n << 4) >> unread);
            let exact = read.map(|x| [x.isqrt(), x - x.isqrt().pow(2)]);
            assert_eq!(evaluate(&circuit, &steps, n, 0), exact, "{n}");
        }
    }
}
