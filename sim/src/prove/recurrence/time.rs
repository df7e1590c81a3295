//! Makes the claim that a loop finishes within its stated cycles. A loop that has finished stays so, as
//! `rests` shows, and so the claim need only look at three cycles.

use crate::prove::case::Looped;
use crate::prove::loops::UnrolledLoop;
use crate::prove::number::{Binary, SmtNumber};
use crate::prove::query::{Assignment, implies};
use crate::prove::shell::{ExactResult, Replay, ports};
use crate::prove::smt::{all_of, is_set};
use crate::prove::{Claim, ModelCase, Verdict};
use itertools::{Itertools, chain};
use quorad_hdl::{Bit, LoopCycles, Subnormals};
use std::collections::BTreeSet;

/// Makes the claim `time`. For a case of integers, `exact` is `None`.
pub fn claim(case: &ModelCase<'_>, looped: Looped<'_>, exact: Option<&ExactResult>) -> Claim {
    let Looped { model, route, cycles: LoopCycles { least, usual, worst }, .. } = looped;
    let mut unrolled = UnrolledLoop::new(model, case.graph, route);
    let mut registers = unrolled.first();
    // Entry k says that the loop has finished in fewer than k cycles.
    let mut finished = vec![Bit::Zero];
    for _ in 0..=worst {
        let frame = unrolled.frame(&registers);
        finished.push(frame.bit(model.finished));
        registers = unrolled.after_cycle(&registers, &frame, Bit::One);
    }
    let bits = [least, usual + 1, worst + 1].map(|cycles| finished[cycles as usize]);
    let roots = chain!(bits, [unrolled.needs_detour]).collect_vec();
    let [is_early, is_usual, is_in_time] = bits.map(is_set);
    let detours = is_set(unrolled.needs_detour);

    let mut premises = ports::inputs(case, &unrolled.graph, &roots, &BTreeSet::new());
    premises.extend(exact.map(|exact| exact.operands() + &exact.reduction()));
    let is_normal = exact.map_or("true".to_owned(), is_normal);
    let goal = format!(
        "(and (not {is_early}) {is_in_time} (=> {is_normal} (and {is_usual} (not {detours}))))"
    );
    let refute = |assignment: &Assignment| {
        let [a, b] = Replay::operands(assignment);
        Verdict::Refuted(format!("on a = {a:#x}, b = {b:#x} it does not take the stated time"))
    };
    let statement = match least == worst {
        true => format!("the loop finishes after {worst} cycles"),
        false => format!(
            "the loop finishes after {least} to {worst} cycles, and within {usual} with no subnormal number"
        ),
    };
    case.claim("time", &statement, Ok(implies([&premises, "true", &goal], refute)))
}

/// States that no operand is subnormal, and that the exact result is not below the normal range.
fn is_normal(exact: &ExactResult) -> String {
    let floats = exact.ports().into_iter().filter(|(_, format)| format.is_float());
    let operands = floats.map(|(port, _)| format!("(not (fp.isSubnormal {port}_value))"));
    let is_kept = exact.result_format.is_float() && exact.options.subnormals == Subnormals::Keep;
    let least =
        exact.result_format.exponents(Subnormals::Flush).low + i32::from(exact.is_inverse());
    let result = format!("(=> ordinary {})", Binary::whole(least).at_most(&exact.exponent()));
    all_of(operands.chain(is_kept.then_some(result)))
}
