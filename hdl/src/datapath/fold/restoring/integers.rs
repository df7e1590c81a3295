//! Builds the loop of an iterative unit for integers and fixed point. It takes restoring steps for
//! a counted number of cycles. Each *problem* is one operation on one format, as a quotient or a
//! root of unsigned integers.
//!
//! Three registers serve quotients and roots alike: q for the digits, w for the remainder, and x. A
//! dividend leaves q at the top while its quotient enters at the bottom. x holds a divisor, or
//! shifts out a radicand two bits at a time.

use crate::bound::{Progress, has_value};
use crate::build::Wire;
use crate::datapath::integer::{DirectPath, Problem, split};
use crate::datapath::recurrence::{
    CYCLES_LEFT, LoopCycles, LoopRegisters, OperandPlaces, Phases, Restoring, fold,
};
use crate::datapath::shell::{Packed, Shell};
use itertools::Itertools;

/// Builds the loop. Returns the results, a wire that is set once they are finished, and its phases.
pub fn build<'g>(
    shell: &Shell<'g>,
    bits_per_cycle: u32,
    registers: &mut LoopRegisters,
) -> (Packed<'g>, Wire<'g>, Phases) {
    let (direct, circuit) = (DirectPath::new(shell), shell.circuit);
    let (problems, divisor) = (&direct.problems[..], direct.divisor.bits);
    // Size the registers for the longest problem. Each takes a whole number of cycles.
    let steps = |problem: &Problem<'_>| problem.steps.next_multiple_of(bits_per_cycle);
    let [quotient_bits, root_bits] = [false, true].map(|is_root| {
        problems.iter().filter(|problem| problem.is_root == is_root).map(steps).fold(0, u32::max)
    });
    // The remainder of an integer over 0 is the whole dividend, so there must be room for that.
    let dividend_bits = if shell.options.is_integer() { shell.operands[0].width() } else { 0 };
    let divisor_bits = if quotient_bits > 0 { divisor.width().max(dividend_bits) } else { 0 };
    let (w_bits, x_bits) = (divisor_bits.max(root_bits + 1), divisor_bits.max(2 * root_bits));
    let q_bits = quotient_bits.max(root_bits);

    // The first q, w and x of a problem, and whether its operand has set bits above those that they
    // hold.
    let start = |problem: &Problem<'g>| {
        let divisor_bits = (!problem.is_root).then_some(divisor_bits);
        let [w, rest, has_high_bits] = split(problem.operand, steps(problem), divisor_bits);
        match problem.is_root {
            true => [circuit.zeros(q_bits), w.resized(w_bits), rest.top(x_bits), has_high_bits],
            false => [rest.top(q_bits), w.resized(w_bits), divisor.resized(x_bits), has_high_bits],
        }
    };
    let [q, w, x, has_high_bits] =
        [0, 1, 2, 3].map(|at| DirectPath::chosen(problems, |problem| start(problem)[at]));
    let is_root = registers.hold("is_root", direct.is_root);
    let places = OperandPlaces::IntegerLoop { divisor_bits };
    let restoring = Restoring { start: [q, w, x], is_root, places };
    let cycles = |problem: &Problem<'_>| steps(problem) / bits_per_cycle;
    let counts = problems.iter().map(|problem| (problem.asked, cycles(problem))).collect_vec();
    let ([q, w, x], finished) =
        fold((&restoring, restoring.start), bits_per_cycle, &counts, registers);
    // Replace the update of x, so that it is enabled only for a root. The enable then keeps a
    // divisor in place, which saves the step's multiplexer.
    registers.update("x", x.moved_left(2 * bits_per_cycle), is_root & !finished);

    let packed =
        direct.finish(shell, [q, w, has_high_bits], |name, wire| registers.hold(name, wire));

    // Describe each state to a prover. Zeros lie between a dividend's bits and the digits.
    registers.record_step(&restoring, [q, w, x]);
    let [_, counter] = registers.values(circuit, CYCLES_LEFT);
    let induction = |problem: &Problem<'g>| {
        let state = |found: u32| {
            let left = steps(problem) - found;
            let (to_come, gap) = match problem.is_root {
                true => (x.top(2 * left), q.slice(found..q_bits)),
                false => (q.top(left), q.slice(found..q_bits - left)),
            };
            let begins_cycle = left.is_multiple_of(bits_per_cycle);
            let count = has_value(counter, i64::from(left / bits_per_cycle) - 1);
            Progress {
                equal: vec![has_value(gap, 0)],
                position: begins_cycle.then(|| vec![count]),
                ..Restoring::progress(q.resized(found), w, to_come)
            }
        };
        direct.induction(problem, x, (0..=steps(problem)).map(state).collect())
    };
    let phases = Phases {
        cycles: problems.iter().map(|problem| LoopCycles::always(cycles(problem))).collect(),
        inductions: problems.iter().map(induction).collect(),
        ..Phases::counted(finished, bits_per_cycle)
    };
    (packed, finished, phases)
}
