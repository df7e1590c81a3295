//! Checks that a formula can be built from operators, such as products, quotients and roots. Such a
//! unit must be a pipeline on floats, and cannot be correctly rounded. Where it can, a refusal
//! carries the nearest options that would pass.

use super::composition::Composition;
use crate::datapath::operator::OPERATORS;
use crate::spec::{Accuracy, Arch, Conflict, Format, Options, require};
use itertools::Itertools;

/// The most operators in a formula. Each doubling of their number costs every operator a guard bit,
/// and binary128 has room for no more.
const MOST_OPERATORS: usize = 16;

/// Returns the formula's tree of operators, or the first rule that the options break.
pub fn check(options: &Options) -> Result<Composition, Conflict> {
    let formula = options.formula.as_ref().expect("the unit is a formula");
    let kind = "a formula of several inputs";
    let composition = Composition::new(formula.tree()).ok_or_else(|| Conflict {
        cause: format!(
            "{kind} is made only of inputs and {}, as in --function 'a*rsqrt(b)'",
            OPERATORS.iter().map(|operator| operator.spelling().1).join(", ")
        ),
        fixes: Vec::new(),
    })?;
    require!(
        composition.operator_count() <= MOST_OPERATORS,
        "{kind} has at most {MOST_OPERATORS} operators. Split it into several units"
    );
    options.require_unchanged_by(&format!("{kind} takes and gives floats"), |o| {
        o.formats.retain(|format| format.is_float());
        o.formats.extend(o.formats.is_empty().then_some(Format::BINARY32));
        o.out_format.take_if(|format| !format.is_float());
    })?;
    require!(
        options.accuracy != Accuracy::Correct,
        [options.with(|o| o.accuracy = Accuracy::Faithful)],
        "{kind} is not correctly rounded"
    );
    options.require_unchanged_by(&format!("{kind} is always pipelined"), |o| {
        (o.arch, o.multiplier, o.bits_per_cycle) = (Arch::Pipelined, None, None);
    })?;
    Ok(composition)
}
