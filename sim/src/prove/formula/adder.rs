//! Makes the claim that an adder inside a formula is as near to its sum as the datasheet states. The solver
//! takes the whole adder, from the ports on.

use super::held::{Holdings, held_by_adder, with_usual_ports};
use super::stage::leading;
use super::stages::{Adder, Stages};
use crate::prove::number::{Binary, SmtNumber};
use crate::prove::query::implies;
use crate::prove::shell::formats::{Sort, precision};
use crate::prove::shell::{Replay, ports};
use crate::prove::smt::all_of;
use crate::prove::{Claim, ModelCase};
use quorad_tables::{Dyadic, Interval};

/// The error is multiplied by only this many fraction bits of the adder's significand, and keeps as many.
const FACTOR_BITS: i32 = 9;

pub fn claim(
    case: &ModelCase<'_>,
    stages: &Stages<'_>,
    adder @ Adder { value, sum, error, .. }: &Adder<'_>,
) -> Claim {
    let (graph, held) = (&with_usual_ports(case, 0), held_by_adder(adder));
    let finest = error.floor_log2().map_or(0, |log| log - FACTOR_BITS);
    // A constant that is not exact needs more bits, because an input can cancel its leading ones.
    let is_exact = sum.constants().all(|value| value.width().is_zero());
    let cancelled = if is_exact { 0 } else { precision(sum.format()) as i32 + FACTOR_BITS };
    let bits = (cancelled - finest).max(leading(&held.range.hi) - value.digits.lsb) + 2;
    let wide = Sort::holding(&stages.formats, bits as u32, sum.reach());

    let mut holdings = Holdings::new(graph, stages, &[], wide, 0);
    holdings.add_sum(sum);
    let [log, significand] = holdings.normalized("held", &held.digits, &held.range);
    let distance = significand.floor(-FACTOR_BITS).times(&Binary::constant(error)).floor(finest);
    let (range, scale) = (Interval::new(Dyadic::pow2(-1), 3.into()), held.scale.plus(&log));
    let (name, negative) = (&sum.name, format!("(fp.isNegative {}_class)", sum.name));
    for (end, digits) in
        [("least", significand.minus(&distance)), ("most", significand.plus(&distance))]
    {
        holdings.float(end, (&digits, &range), &scale, &negative, sum.format());
    }
    let between = |low, high| format!("(and (fp.leq {low} {name}_down) (fp.leq {name}_up {high}))");
    let is_near =
        format!("(ite {negative} {} {})", between("most", "least"), between("least", "most"));

    let premises = format!(
        "{}{}{}{}(assert {})\n",
        ports::inputs(case, graph, &adder.bits(), &holdings.free),
        holdings.classes(case.options),
        holdings.text,
        sum.limits(wide),
        held.is_live,
    );
    let goal = all_of(
        [is_near, held.digits.is_within(&held.range)].into_iter().chain(holdings.obligations),
    );
    let statement = format!("{} is within {error} of itself from {}", value.name, value.call);
    let script = implies([&premises, "true", &goal], Replay::refuter(case));
    case.claim(&format!("{}-adder", value.name), &statement, Ok(script))
}
