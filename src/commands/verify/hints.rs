//! Suggests what to change on the command line, where the failures of a user's module look as if it
//! was described wrongly and may not be at fault.

use itertools::Itertools;
use quorad_sim::reference::flag;
use quorad_sim::verify::{Contract, Failure, Fault, Tally};
use quorad_sim::{Breach, foreign::ForeignModule};

/// Returns the hints for a check, whose inputs came `from_file` or else were chosen by quorad.
pub fn hints(
    contract: &Contract,
    module: &ForeignModule,
    tally: &Tally,
    from_file: bool,
) -> Vec<String> {
    let examples = || tally.kinds().map(|(_, group)| &group.example.failure);
    let has_breach = |test: fn(Breach) -> bool| {
        examples().any(|failure| matches!(failure.fault, Fault::Protocol(breach) if test(breach)))
    };
    let mut hints = Vec::new();

    // A share of failures says little if fewer than 100 inputs were checked.
    let wrong = tally.kinds().filter(|(_, group)| has_wrong_outcome(&group.example.failure));
    let wrong: u64 = wrong.map(|(_, group)| group.count).sum();
    if !tally.stopped && tally.checked >= 100 && wrong > tally.checked / 2 {
        hints.push("most results are wrong: check --latency, --hold, --port and --code".into());
    } else if tally.stopped && tally.checked == 1 && !from_file {
        hints.push("no operation got through: check --port, and the polarity of the reset".into());
    }

    let hangs =
        examples().filter(|failure| matches!(failure.fault, Fault::Protocol(Breach::NoResult(_))));
    let expected = hangs.fold(0, |all, failure| all | contract.expected_flags(&failure.case));
    if let [name, ..] = flag::names(expected & !flag::INEXACT)[..]
        && !module.open_outputs().is_empty()
    {
        hints.push(format!(
            "{name} is expected there: out_valid must be a port that is high for such operations too"
        ));
    }

    let is_crowded = has_breach(|breach| {
        use Breach::*;
        matches!(
            breach,
            Lost { needs_refusal: false, .. } | Repeated(_) | Unasked | OutOfTurn | Disturbed
        )
    });
    if is_crowded && !module.timing.holds {
        hints.push(
            "if the module needs one operation at a time, or no in_valid while it is busy, use --hold"
                .into(),
        );
    }
    if has_breach(|breach| {
        matches!(breach, Breach::Lost { needs_refusal: true, .. } | Breach::Withdrawn)
    }) {
        hints.push("to check the rest without backpressure, hold out_ready high with --tie".into());
    }
    if has_breach(Breach::is_of_flush) {
        hints.push(
            "a flush must drop what is in flight and what is offered in its cycle; if this one \
             means something else, hold it low with --tie"
                .into(),
        );
    }

    // IEEE 754 fixes a float's result under every flag. Other formats have only conventions.
    let by_convention = examples().filter(|failure| {
        has_wrong_outcome(failure) && !failure.case.result_format(&contract.options, 0).is_float()
    });
    // A flag that the module should have raised, and did not, is a fault under any convention.
    let expected = by_convention.map(|failure| {
        contract.expected_flags(&failure.case) & (failure.outcome.flags | !contract.flags)
    });
    let expected = expected.fold(0, |all, flags| all | flags) & !flag::INEXACT;
    if expected & !contract.excusing_flags() != 0 {
        let all = expected | contract.excusing_flags();
        let short = flag::NAMED.iter().filter(|(mask, ..)| all & mask != 0).map(|(.., name)| name);
        hints.push(format!(
            "if its result means nothing where {} is expected, use --dont-care {}",
            flag::names(all).join(" or "),
            short.format(",")
        ));
    }
    hints
}

fn has_wrong_outcome(failure: &Failure) -> bool {
    match failure.fault {
        Fault::Wrong => true,
        Fault::Protocol(breach) => breach.explains_result(),
        _ => false,
    }
}
