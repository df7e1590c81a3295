//! Defines the trait of a digit recurrence, which finds a quotient or a root a digit at a time. A
//! recurrence is a first state, a step, and a way to read digits and a residual from a state.
//! [`unroll`] chains the steps into combinational logic.

use crate::bound::{Derivation, Progress, Quantity};
use crate::build::{Fixed, Wire};
use quorad_tables::Interval;

/// A digit recurrence on given operands. Its state is `N` wires, which only the recurrence itself
/// interprets. So a number may be spread over several of them, as it is in carry-save form.
pub trait Recurrence<'g, const N: usize> {
    /// The names of the state's wires. A loop gives them to its registers.
    const STATE: [&'static str; N];
    const INVARIANT: Invariant;

    /// The state before the first step.
    fn init(&self) -> [Wire<'g>; N];

    /// The state after `count` more steps. They are asked for together, so that they can overlap.
    fn step(&self, state: [Wire<'g>; N], count: u32) -> [Wire<'g>; N];

    /// Reads the digits and the residual from a state of unrolled steps, as plain binary numbers.
    fn finish(&self, state: [Wire<'g>; N]) -> StepResult<'g>;
}

/// What a recurrence has found after some number of steps.
#[derive(Clone)]
pub struct StepResult<'g> {
    /// The number by which the datasheet, a trace and the Verilog know the last of those steps.
    pub index: u32,
    /// The leading bits of the quotient or the root.
    pub digits: Wire<'g>,
    /// What those digits leave of the operand. It is zero if they are the exact result, and
    /// negative if they are above it.
    pub residual: Fixed<'g>,
    /// The same state for a prover, with the digits as a whole number.
    pub progress: Progress,
}

/// What is true of a recurrence after every step.
pub struct Invariant {
    /// The next residual, of a quotient and of a root, as the datasheet prints it.
    pub equations: [&'static str; 2],
    /// The bounds on the digits minus the exact result, in units of the digits' last place.
    pub error: fn() -> Interval,
    /// Why that bound holds, in the words of the datasheet.
    pub argument: &'static str,
}

impl Invariant {
    /// Adds each step's digits and residual to `derivation`. The digits stand for `exact + bias`,
    /// and their top bit has the weight 2^(end - 1).
    pub fn record(
        &self,
        steps: &[StepResult<'_>],
        is_root: bool,
        exact: &Quantity,
        bias: &Interval,
        end: i32,
        derivation: &mut Derivation,
    ) {
        let equation = self.equations[usize::from(is_root)];
        for StepResult { index, digits, residual, .. } in steps {
            let q = Fixed::unsigned(*digits, end - digits.width() as i32);
            let error = (self.error)().scaled(q.lsb) + bias;
            derivation.recurrence_step(*index, &q, exact, error, residual, equation);
        }
    }
}

/// Builds one step after another, until the digits have at least `bits` bits. Returns the digits
/// and residual of the first state, followed by those after each step.
pub fn unroll<'g, const N: usize>(
    recurrence: &impl Recurrence<'g, N>,
    bits: u32,
) -> Vec<StepResult<'g>> {
    let mut state = recurrence.init();
    let mut steps = vec![recurrence.finish(state)];
    while steps[steps.len() - 1].digits.width() < bits {
        state = recurrence.step(state, 1);
        steps.push(recurrence.finish(state));
    }
    steps
}
