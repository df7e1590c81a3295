//! Builds the untimed graph of a unit whose operations are formulas of operators, such as
//! `a*rsqrt(b)`. Each operation on each format gets a proof that lists every inner value, with a part
//! for each operator whose error was derived step by step.

use super::proof::{Evidence, Proof};
use super::untimed::Untimed;
use crate::datapath::formula::{BuiltFormula, Composed, InnerValue, limits};
use crate::datapath::shell::{Assembled, assemble};
use crate::plan::OperatorPlanner;
use crate::spec::{Accuracy, Options, Refusal, counted};
use itertools::Itertools;

const SEARCH_NOTE: &str = " A part of the formula has a zero or a jump that no operand lies on. A search over all \
    the operands bounded how near they come to it, in doubles with a margin of 2^-48 on each library function.";

impl Untimed {
    pub fn formula(options: &Options) -> Result<Self, Refusal> {
        let compositions = &limits::compositions(options).map_err(Refusal::Conflict)?;
        Self::composed(options, Composed { compositions, chooser: &OperatorPlanner::new(options) })
    }

    /// Builds and proves a datapath of operators.
    pub fn composed(options: &Options, datapath: Composed) -> Result<Self, Refusal> {
        let Assembled { function, unpruned, proved } =
            assemble(options, &options.formats, &datapath)
                .map_err(|why| Refusal::unproved_unit(options, why.to_string()))?;

        let is_raised =
            datapath.compositions.iter().flat_map(|each| &each.ports).any(|port| port.is_raised());
        let proof = |&BuiltFormula {
                         op,
                         format,
                         ref values,
                         ref results,
                         error_ulp,
                         is_searched,
                     }: &BuiltFormula| {
            let part = |value: &InnerValue| {
                let InnerValue { name, call, method, error, derived, .. } = value;
                let summary = format!("{name} = {call}, by {method}");
                let conclusion = format!(
                    "Including the errors of its operands, the later steps count on an error of at \
                     most {error} in {name}."
                );
                let proof =
                    Proof::new((op, format), Evidence::ExactArithmetic, summary, conclusion);
                let proof = proof.derived_as(derived.as_ref()?, &unpruned, options);
                Some(Proof { value: Some(name.clone()), ..proof })
            };
            let parts = values.iter().filter_map(part).collect_vec();
            let (of_search, note) = match is_searched {
                true => (Evidence::TableInDoubles, SEARCH_NOTE),
                false => (Evidence::ExactArithmetic, ""),
            };
            let evidence = parts.iter().map(|part| part.evidence).fold(of_search, Ord::max);
            let summary = format!("{}, and one rounding", counted(values.len() as u32, "operator"));
            Proof {
                error_bound_ulp: match options.accuracy {
                    Accuracy::Correct => options.rounding.error_bound_ulp(),
                    Accuracy::Faithful | Accuracy::Bits(_) => error_ulp,
                },
                relative_error_bound: options.accuracy.relative_error(),
                parts,
                inner: Some((values.clone(), unpruned.clone())),
                results: results.clone(),
                ..Proof::new(
                    (op, format),
                    evidence,
                    summary,
                    conclusion(options.accuracy, is_raised).to_owned() + note,
                )
            }
        };
        let algorithms = proved
            .iter()
            .flat_map(|built| &built.values)
            .filter_map(|value| value.algorithm.as_deref());
        let untimed =
            Self::new(function, proved.iter().map(proof).collect()).with_algorithms(algorithms);
        // A recurrence's short stages would not suit the multipliers around it.
        Ok(Self { stage_length: 1.0, ..untimed })
    }
}

fn conclusion(accuracy: Accuracy, is_raised: bool) -> &'static str {
    match accuracy {
        Accuracy::Correct => {
            "Each result's value is exact, or is rounded to odd at least two bits below its last \
             place. So it rounds as the exact result does, in every mode."
        }
        Accuracy::Faithful if is_raised => {
            "The result's value is the exact result over 1 - u, where u is half the least relative size \
             of a last place. It errs by less than u (1 - 2u) of itself, so it lies above the exact result \
             by less than a last place. Truncating it gives one of the exact result's two neighbours, and \
             an exact result is exact."
        }
        Accuracy::Faithful => {
            "Each result is finished in one of two ways. If its error is below half of its last \
             place, or below half of any allowed absolute error, it is rounded to nearest. \
             Otherwise its last operator keeps it so near to the exact result that it can be \
             truncated. Both ways give one of the exact result's two neighbours, or stay within \
             that absolute error. An exact result is exact."
        }
        Accuracy::Bits(_) => {
            "Each result's value errs by so little that its last rounding keeps it within the \
             accuracy that was asked for."
        }
    }
}
