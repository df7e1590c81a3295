//! Lists the methods that compute a quotient or a root of significands. Each has a file.
//!
//! Each method has an `offer` function, which gives the planner its candidates. Building a
//! candidate also proves it. Most methods are a [`Refinement`] of a table's result, which
//! [`Seeded`] turns into an [`Algorithm`]. The others implement [`Algorithm`] themselves.
//!
//! `significand` states the problem, and `choices` what the user allows. `newton`, `goldschmidt`,
//! `third_order` and `expanded` are refinements. `direct` and `lookup` use a table alone, and
//! `recurrence` finds a digit at a time. `remainder` adds what correct rounding needs.

mod algorithm;
mod choices;
mod direct;
mod expanded;
mod goldschmidt;
pub mod limits;
mod lookup;
mod newton;
mod recurrence;
mod refinement;
mod remainder;
mod seeded;
mod significand;
mod third_order;

pub use algorithm::Algorithm;
pub use choices::MethodChoices;
pub use direct::Unrefined::{OneProduct, TableAlone};
pub use refinement::Refinement;
pub use seeded::Seeded;
pub use significand::{Power, SignificandOp, operand_taps};

use crate::datapath::shell::{ResultRange, RoundingSpec};
use std::sync::Arc;

/// Returns one of each form of refinement that may be chosen, with its default split of the error
/// budget.
pub fn refinements(choices: &MethodChoices, power: Power) -> Vec<Arc<dyn Refinement>> {
    let forms =
        [newton::offer, expanded::offer, third_order::offer, goldschmidt::offer, direct::offer];
    let forms = forms.into_iter().flat_map(|offer| offer(choices, power));
    forms.filter(|form| choices.iterations.is_none_or(|steps| steps == form.steps())).collect()
}

/// Returns the algorithms that may be chosen and that need no fitted table.
pub fn unseeded(
    choices: &MethodChoices,
    power: Power,
    spec: &RoundingSpec,
    result_range: ResultRange,
) -> Vec<Arc<dyn Algorithm>> {
    let lookup = lookup::offer(power, spec, result_range).filter(|_| choices.allows_lookup);
    lookup.into_iter().chain(recurrence::offer(choices, power)).collect()
}
