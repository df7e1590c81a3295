//! Makes the claim that an entire model (a unit's untimed graph) meets its specification. It serves
//! where the arithmetic core cannot be replaced by its contract, a proved bound on its error. z3
//! then bit-blasts the multipliers and tables too, which is feasible only for short numbers.

use super::exact::ExactResult;
use super::replay::Replay;
use super::{integers, ports};
use crate::prove::query::implies;
use crate::prove::{Claim, ModelCase};
use quorad_hdl::{Accuracy, Format, Function};
use std::collections::BTreeSet;

/// The most fraction bits that all operands may have together. The solver's time about doubles with
/// each bit.
const MOST_FRACTION_BITS: u32 = 16;

/// Returns a format of the unit that the specification in SMT-LIB does not cover, if there is one.
/// That knows only floats with both zeros.
pub fn unspecified_format(case: &ModelCase<'_>) -> Option<Format> {
    let mut formats = case.options.operand_formats().chain(case.options.result_formats());
    formats.find(|format| format.is_float() && !format.has_minus_zero())
}

/// Returns the quotient or root that a case computes, if the specification in SMT-LIB covers it. The
/// error names what it does not cover.
pub fn specified(case: &ModelCase<'_>) -> Result<Function, String> {
    if let Some(format) = unspecified_format(case) {
        return Err(format.to_string());
    }
    let options = case.options;
    let mut formats = options.operand_formats().chain(options.result_formats());
    let mixes_integers = !options.divides_integers() && formats.any(Format::is_integer);
    match case.op.function() {
        None if options.formula.is_some() => Err("a formula".to_owned()),
        None => Err(case.op.to_string()),
        Some(_) if options.abs_error.is_some() => Err("--abs-error".to_owned()),
        Some(_) if options.has_flags() && options.accuracy != Accuracy::Correct => {
            Err("--flags without correct rounding".to_owned())
        }
        Some(_) if mixes_integers || options.port_formats.is_some() => {
            Err(format!("{} in these formats", case.op))
        }
        Some(function) => Ok(function),
    }
}

/// The claim that the entire model meets the specification, which assumes no contract.
pub fn whole(case: &ModelCase<'_>) -> Claim {
    let options = case.options;
    let function = match specified(case) {
        Ok(function) => function,
        Err(subject) => {
            let why = format!("{subject} has no specification in SMT-LIB");
            return case.claim("shell", "the model meets its specification", Err(why));
        }
    };
    let claim = |script| case.claim("function", "the whole model meets the specification", script);
    let divisor = function.is_binary().then(|| options.divisor_format(case.format));
    let bits: u32 =
        divisor.iter().chain([&case.format]).map(|format| format.normalized_fraction_bits()).sum();
    if bits > MOST_FRACTION_BITS {
        let reason = "its method states no window at which to cut the core out";
        let why = format!("{reason}, and {bits} bits of significands are too many to take whole");
        return claim(Err(why));
    }
    let (model, goal) =
        (ports::all(case, case.graph, &[], &BTreeSet::new()), ports::are_right(case));
    let (premises, possible, goal) = if case.is_integer() {
        let definition = integers::definition(options, function == Function::Sqrt, case.format);
        (
            model + &integers::specification(options, function, case.format) + &definition,
            "true",
            goal,
        )
    } else {
        let exact = ExactResult::new(options, function, case.format, 0);
        let parts = [
            model,
            exact.operands(),
            exact.reduction(),
            exact.value(),
            exact.specification(),
            exact.definition(),
        ];
        // Q, the exact result of the significands, comes from a list if there is one, and the goal
        // then checks that list too. Otherwise Q is assumed to meet its definition.
        let (known, listed) = exact.listed().unwrap_or(("(is_exact x n Q)".into(), "true".into()));
        let premises = format!("{}(assert (=> ordinary {known}))\n", parts.concat());
        (premises, "ordinary", format!("(and {goal} {listed})"))
    };
    claim(Ok(implies([&premises, possible, &goal], Replay::refuter(case))))
}
