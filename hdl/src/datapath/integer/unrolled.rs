//! Builds the direct path, a restoring recurrence on integer or fixed-point encodings, as
//! straight-line logic for a pipeline. It unrolls one array of steps for all the quotients and one
//! for all the roots, and selects between their outputs.

use super::direct::{DirectPath, Problem, split};
use crate::bound::{Derivation, Progress, Tap, Unproved};
use crate::build::{Fixed, Wire};
use crate::datapath::method::{Power, operand_taps};
use crate::datapath::recurrence::{Recurrence, Restoring, unroll};
use crate::datapath::shell::{Datapath, Derived, Packed, Shell};
use crate::spec::Function;
use itertools::Itertools;
use quorad_tables::Interval;

/// The datapath of a pipeline that takes the direct path.
pub struct Unrolled;

impl Datapath for Unrolled {
    /// One derivation for each format and function.
    type Proved = Vec<Derived>;

    fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, Vec<Derived>), Unproved> {
        let (circuit, options) = (shell.circuit, shell.options);
        let direct = DirectPath::new(shell);
        let has_both = !direct.problems.iter().map(|problem| problem.is_root).all_equal();
        let arrays = [(false, "div"), (true, "sqrt")].map(|(is_root, name)| {
            circuit
                .scoped(has_both.then_some(name), || array(&direct, is_root, options.is_integer()))
        });
        // If there are two arrays, select between their outputs.
        let outputs = arrays.iter().flatten().map(|(outputs, ..)| *outputs);
        let outputs = outputs.reduce(|quotient, root| {
            [(0, "digits"), (1, "remainder"), (2, "beyond")]
                .map(|(at, name)| direct.is_root.mux_extended(root[at], quotient[at]).named(name))
        });
        let packed = direct.finish(shell, outputs.expect("a unit has a function"), |_, wire| wire);

        // Each problem's proof is the record of its array's steps.
        let derived =
            direct.problems.iter().map(|problem @ &Problem { is_root, bits, lsb, .. }| {
                let ([digits, _, beyond], mut derivation, states) =
                    arrays[usize::from(is_root)].clone().expect("each problem has an array");
                derivation.induction = Some(direct.induction(problem, direct.divisor.bits, states));
                derivation.steps.iter().for_each(|step| circuit.mark(&step.tap.signal));
                let excess = digits.top(digits.width().saturating_sub(bits));
                Derived {
                    derivation,
                    error: (Restoring::INVARIANT.error)(),
                    core: Some(if is_root { Function::Sqrt } else { Function::Div }),
                    table: None,
                    carries: false,
                    exponent: (Tap::new(&Fixed::integer(circuit, lsb)), 0),
                    special: direct.is_special.signal(),
                    significand: None,
                    too_large: Some(beyond.concat(excess).signal()),
                }
            });
        Ok((packed, derived.collect()))
    }
}

/// Unrolls the steps that all the roots share, or all the quotients, if the unit has any. Returns
/// the three wires that [`DirectPath::finish`] takes, a record of the steps, and each state.
fn array<'g>(
    direct: &DirectPath<'g>,
    is_root: bool,
    is_integer: bool,
) -> Option<([Wire<'g>; 3], Derivation, Vec<Progress>)> {
    let mut problems = direct.problems.clone();
    problems.retain(|problem| problem.is_root == is_root);
    let count = problems.iter().map(|problem| problem.steps).max()?;
    let operand = DirectPath::chosen(&problems, |problem| problem.operand).named("operand");
    let (divisor, by_zero) = (direct.divisor.bits, direct.divisor.is_zero);
    // `w` is the first residual, and `rest` has the bits that the steps bring down.
    let [w, rest, beyond] = split(operand, count, (!is_root).then_some(divisor.width()));
    let [n, x] = [operand, divisor].map(|bits| Fixed::unsigned(bits, 0));
    let (recurrence, power, operands) = if is_root {
        // `false` says that the radicand is not normalized.
        (Restoring::root(rest, false), Power::Sqrt, operand_taps(&n, None))
    } else {
        let start = [operand.resized(0), w, divisor];
        (Restoring::quotient(start, rest), Power::Quotient, operand_taps(&x, Some(&n)))
    };
    let steps = unroll(&recurrence, count);
    let states = steps.iter().map(|step| step.progress.clone()).collect();
    // A quotient's first state is skipped, since it has no digits to record.
    let steps = &steps[usize::from(!is_root)..];
    let mut derivation = Derivation { operands, ..Derivation::default() };
    let (exact, no_bias) = (power.exact(), Interval::zero());
    Restoring::INVARIANT.record(steps, is_root, &exact, &no_bias, count as i32, &mut derivation);

    let (last_step, width) = (steps.last()?, operand.width());
    let (mut digits, mut remainder) = (last_step.digits, last_step.residual.bits);
    if is_integer && !is_root && divisor.width() < width {
        // x / 0 must give all ones and the remainder x. The array of a short divisor is too narrow
        // to hold x, so both are put in here.
        remainder = by_zero.mux(operand, remainder.resized(width));
        digits = digits.resized(width) | by_zero.repeated(width);
    }
    Some(([digits, remainder, beyond], derivation, states))
}
