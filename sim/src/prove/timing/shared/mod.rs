//! Makes the claims about a shared unit's machine, in which several operations are in flight. An operation
//! is taken into latches, waits there, and then *starts* on a fixed schedule.
//!
//! - `order` is the control's invariant. In every state that traffic can reach, an operation starts in time,
//!   and the control then has a known pattern. That says, among other things, that no other operation holds
//!   or can get the multiplier in its slots. Its result comes a fixed time later, and nothing else comes.
//! - `latch`: when an operation starts, the latches hold what they would if it were alone.
//! - `result`: from any state with that pattern and those latches, the result is the model's, with its tag.
//! - `pass-N`: the multiplier multiplies.

mod aiger;
mod order;
mod passes;
mod patterns;
mod schedule;

use super::design::{SAT, SAT_AND_SWEEPING, after_sweeping, defined};
use super::reading::UnitFile;
use crate::prove::{Claim, ModelCase};
use itertools::chain;
use quorad_hdl::Graph;
use schedule::{GuessedSchedule, mask_and_value, number};

/// The latches and the model normalize in different ways. These commands let ABC try hard to merge those
/// gates, by looking only at gates that are too shallow to be in the multiplier.
const NEAR_INPUTS: &str = "&get; &fraig -x -L 120 -C 5000; &fraig -x -L 200 -C 1000; &put";

/// Returns the claims about a shared unit, in which no operation starts sooner than `start` steps
/// after it is taken.
pub fn claims(
    file: &UnitFile<'_>,
    cases: &[ModelCase<'_>],
    start: u32,
    multiplier: Option<&Graph>,
) -> Vec<Claim> {
    let schedule = GuessedSchedule::new(file, cases, start);
    let schedule = schedule.as_ref().map_err(String::clone);
    let of_case = |(at, case): (usize, &ModelCase<'_>)| {
        let common =
            schedule.clone().map(|schedule| macros(schedule, at) + include_str!("alone.v"));
        let latch = file.about(
            case,
            ["latch", "an operation starts with the operands that it was taken with"],
            common.clone().map(|common| common + include_str!("latch.v")),
            &after_sweeping(SAT),
        );
        let pruned = case.graph.pruned();
        let model = file.model_verilog("model", &passes::with_multiplier(&pruned, multiplier));
        let result = file.about(
            case,
            ["result", "once it has started, it gives the model's result among any others"],
            common.and_then(|common| Ok(common + &model? + include_str!("result.v"))),
            &format!("{NEAR_INPUTS}; {}", after_sweeping(SAT_AND_SWEEPING)),
        );
        let passes = multiplier.map(|multiplier| passes::claims(case, &pruned, multiplier));
        chain!([latch, result], passes.unwrap_or_default())
    };
    let order = order::claim(file, cases, schedule.clone());
    chain!([order], cases.iter().enumerate().flat_map(of_case)).collect()
}

/// The macros that describe the start of the case with this index.
fn macros(schedule: &GuessedSchedule, case: usize) -> String {
    let start = &schedule.starts[case];
    let [mask, value] = mask_and_value(&start.pattern);
    let own = [
        ("MASK", mask),
        ("PATTERN", value),
        ("LATCHED", number(start.latched.iter().copied())),
        ("AFTER_START", start.steps_after.to_string()),
        ("LAST_START", start.latest.to_string()),
    ];
    schedule.macros() + &defined(own)
}
