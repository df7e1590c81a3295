//! Makes the claims that the model of a formula meets its specification. They cover products,
//! quotients and square roots of inputs, of constants, and of a `sum` of two of those.
//!
//! Each product, quotient or root is a `stage` of the model, whose core works on significands. A stage
//! *holds* the number q · 2^scale, where q is its core's estimate. The claims compose like this:
//!
//! - `adder`: each adder that a stage reads is near its sum.
//! - `cores`: each core keeps its contract, a bound on the error of q.
//! - `operands`: each core is given the numbers that inputs, adders and earlier stages hold, but for
//!   low bits that are dropped, and its scale is the one that goes with them.
//! - `errors`: so the exact result of the formula's `text` is near the number that the last stage holds.
//! - `rounding`: every exact result that is so near may give the model's output, and the special
//!   results are right.
//!
//! The generator's records say which stage reads which, and where their bits are. If one is false, some
//! claim fails.

mod adder;
mod cores;
mod errors;
mod held;
mod leaves;
mod operands;
mod rounding;
mod stage;
mod stages;
mod sum;
mod terms;
mod text;

use super::{Claim, ModelCase};
use errors::Nearness;
use itertools::{Itertools, chain};
use quorad_hdl::{Accuracy, Format, FormulaModel};
use stages::Stages;
use text::Written;

/// Returns the claims about a case that is built from operators, or one open claim that says why there
/// are none.
pub fn claims(case: &ModelCase<'_>, model: FormulaModel<'_>) -> Vec<Claim> {
    let open = |why| vec![case.claim("shell", "the model meets its specification", Err(why))];
    chain_of(case, model).unwrap_or_else(open)
}

fn chain_of(case: &ModelCase<'_>, model: FormulaModel<'_>) -> Result<Vec<Claim>, String> {
    let options = case.options;
    let formula = options.formula_of(case.op).ok_or("the operation is no formula")?;
    let (texts, sums) = Written::all(case, &formula)?;
    let unspecified = [
        (options.abs_error.is_some(), "--abs-error"),
        (!case.result_formats().all(Format::is_float), "a formula's result in fixed point"),
        (
            options.has_flags() && options.accuracy != Accuracy::Correct,
            "--flags without correct rounding",
        ),
        (options.has_flags() && texts.len() > 1, "a port of flags for several results"),
    ];
    if let Some((_, subject)) = unspecified.into_iter().find(|(applies, _)| *applies) {
        return Err(format!("{subject} has no specification in SMT-LIB"));
    }

    let stages = Stages::new(case, model, &sums)?;
    let of_stages = stages.all().flat_map(|stage| {
        chain!(cores::claims(case, stage), [operands::claim(case, &stages, stage)])
    });
    let of_adders = stages.inner_adders().map(|adder| adder::claim(case, &stages, adder));
    let mut claims = of_adders.chain(of_stages).collect_vec();
    for (position, text) in texts.iter().enumerate() {
        let factor = model.results.get(position).ok_or("a result has no record")?;
        // The claims about one of several results begin with its name.
        let prefix = match texts.len() {
            1 => String::new(),
            _ => format!("{}-", options.result_name(position)),
        };
        let nearness = Nearness::new(&stages, text, factor);
        claims.extend(nearness.claims(case, &prefix));
        claims.extend(rounding::claims(
            case,
            &stages,
            (position, &prefix),
            (text, &sums),
            &nearness,
        ));
    }
    Ok(claims)
}
