//! Makes the claim that a stage's core is given the right numbers. Each of its taps must have the
//! significand of the number that an input, a constant, an adder or an earlier stage holds, but for low
//! bits that are dropped. The stage's scale must then make up for the exponents.

use super::held::{Holdings, held_by, with_usual_ports};
use super::stage::{Stage, leading};
use super::stages::{Stages, Supplier};
use crate::prove::number::{Binary, SmtNumber};
use crate::prove::query::implies;
use crate::prove::shell::formats::Sort;
use crate::prove::shell::{Replay, ports};
use crate::prove::smt::all_of;
use crate::prove::{Claim, ModelCase};
use itertools::{Itertools, izip};
use quorad_hdl::{Bit, Factor, Function, Tap};
use quorad_tables::Dyadic;

/// The position of the lowest bit of a tap that can be set.
fn lowest(tap: &Tap) -> i32 {
    tap.lsb + tap.signal.iter().take_while(|&&bit| bit == Bit::Zero).count() as i32
}

/// The lowest bit that a tap's number can have once its leading bit is moved to 2^0. If its greatest
/// number is a power of two, that one has no other bit.
fn lowest_normalized(tap: &Tap) -> i32 {
    let below_top = (tap.range.magnitude() - Dyadic::pow2(tap.lsb)).max(tap.range.lo.clone());
    lowest(tap) - below_top.floor_log2().unwrap_or(0)
}

/// A bound on what a significand in [1, 2) loses on its way from `factor` to `tap`.
pub fn loss(stages: &Stages<'_>, factor: &Factor, tap: &Tap) -> Dyadic {
    let cut = |lsb: i32, finest: i32| if lsb > finest { Dyadic::pow2(lsb) } else { Dyadic::zero() };
    let (trimmed, finest) = match stages.supplier(factor) {
        Supplier::Input(_, format) => (Dyadic::zero(), -(format.normalized_fraction_bits() as i32)),
        Supplier::Constant(value) => (Dyadic::zero(), value.lsb().unwrap_or(0) - leading(value)),
        Supplier::Adder(adder) => (Dyadic::zero(), lowest_normalized(&adder.value.digits)),
        // A stage may drop some bits of its estimate before it passes that on.
        Supplier::Stage(_, Stage { value, estimate, exact, unit, .. }) => {
            let built = match unit {
                Some(_) => lowest(estimate) - leading(&exact.lo),
                None => lowest_normalized(estimate),
            };
            let (digits, kept) = (&value.digits, lowest_normalized(&value.digits));
            let lsb = digits.lsb - digits.range.lo.floor_log2().unwrap_or(0);
            (if kept > built { Dyadic::pow2(lsb) } else { Dyadic::zero() }, kept)
        }
    };
    // Two truncations in a row lose no more than the coarser one does.
    trimmed.max(cut(tap.lsb - leading(&tap.range.lo), finest))
}

pub fn claim(case: &ModelCase<'_>, stages: &Stages<'_>, stage: &Stage<'_>) -> Claim {
    let (graph, factors) = (&with_usual_ports(case, 0), &stage.value.operands);
    let wide = Sort::holding(&stages.formats, 0, stages.reach());
    let mut holdings = Holdings::new(graph, stages, factors, wide, 0);
    let mut goals = Vec::new();
    // Each operand is its tap times 2 to some power.
    let powers = izip!(0.., factors, &stage.operands).map(|(at, factor, tap)| {
        let held = holdings.held(factor);
        let [log, significand] =
            holdings.normalized(&format!("held{at}"), &held.digits, &held.range);
        let [tap_log, taken] =
            holdings.normalized(&format!("tap{at}"), &Binary::read(tap), &tap.range);
        let most = taken.plus(&Binary::constant(&loss(stages, factor, tap)));
        goals.extend([held.is_live, taken.at_most(&significand), significand.at_most(&most)]);
        held.scale.plus(&log).minus(&tap_log)
    });
    let (powers, scale) = (powers.collect_vec(), held_by(stage).scale);
    goals.push(match stage.model.core {
        None => scale.equals(&powers[0].plus(&powers[1])),
        Some(Function::Div | Function::Rem) => scale.equals(&powers[0].minus(&powers[1])),
        Some(Function::Recip) => scale.multiple(-1).equals(&powers[0]),
        Some(Function::Sqrt) => scale.multiple(2).equals(&powers[0]),
        Some(Function::Rsqrt) => scale.multiple(-2).equals(&powers[0]),
    });
    goals.push(stage.assumptions());

    let classes = holdings.classes(case.options);
    let Holdings { text, roots, free, obligations, .. } = holdings;
    let roots = [roots, stage.inputs(), stage.model.exponent.0.signal.clone()].concat();
    let model = ports::inputs(case, graph, &roots, &free);
    let premises = format!("{model}{classes}{text}(assert {})\n", stage.is_live());
    let goal = all_of(goals.into_iter().chain(obligations));
    let statement = "unless its result is special, the core gets its operands' significands, and \
                     the exponent goes with them";
    let script = implies([&premises, "true", &goal], Replay::refuter(case));
    stage.case(case).claim("operands", statement, Ok(script))
}
