//! Builds the untimed graph of a formula that is made of operators, such as `a*rsqrt(b)`. Each
//! format gets a proof with one part for each operator, and a conclusion about the whole formula.

use super::{Evidence, Proof, Untimed};
use crate::datapath::formula::{BuiltOperator, Composed, Composition};
use crate::datapath::shell::{Assembled, assemble};
use crate::plan::operator_planner;
use crate::spec::{Operation, Options, Refusal};
use itertools::Itertools;
use quorad_tables::Interval;

/// The proof's conclusion for a formula that needs no guard bits.
const UNGUARDED: &str = "The last operator has exact operands, and is within one last place. So \
    truncating gives one of the exact result's two neighbours, and an exact result is exact.";

impl Untimed {
    pub fn formula(options: &Options, composition: &Composition) -> Result<Self, Refusal> {
        let (op, planner) = (Operation::FORMULA, operator_planner(options));
        let datapath = Composed::new(options, composition, &planner);
        let Assembled { function, unpruned, proved: (nodes, faithful) } =
            assemble(options, &options.formats, &datapath).map_err(|why| {
                Refusal::unproved(options, op, options.formats[0], why.to_string())
            })?;
        let conclusion = faithful.map_or(UNGUARDED.to_owned(), |faithful| faithful.conclusion);
        let proofs = datapath.specs.formats.iter().map(|spec| {
            let part = |node: &BuiltOperator| {
                let [summary, conclusion] = in_words(node);
                let proof =
                    Proof::new((op, spec.format), Evidence::ExactArithmetic, summary, conclusion);
                let proof = proof.derived_as(&node.derived, &unpruned, options);
                Proof { value: Some(node.name.clone()), ..proof }
            };
            let parts = nodes.iter().map(part).collect_vec();
            let summary = parts.iter().map(|part| &part.summary).join("; ");
            let evidence =
                parts.iter().map(|part| part.evidence).fold(Evidence::ExactArithmetic, Ord::max);
            let proof = Proof::new((op, spec.format), evidence, summary, conclusion.clone());
            // The result as a whole is within one last place.
            Proof { parts, ..proof.within(&Interval::one(), spec, options.accuracy) }
        });
        let algorithms = nodes.iter().filter_map(|node| node.choice.1.as_deref());
        Ok(Self::new(function, proofs.collect()).with_algorithms(algorithms))
    }
}

/// Returns the datasheet's summary of one operator, and the conclusion of its proof.
fn in_words(
    BuiltOperator { name, call, choice: (spec, algorithm), derived, error }: &BuiltOperator,
) -> [String; 2] {
    let method = algorithm.as_ref().map(|algorithm| format!(", by {}", algorithm.summary()));
    let conclusion = format!(
        "It adds an error in `{}` units of 2^-{}. With the errors of its operands, {name} has a \
         relative error in `{error}`.",
        derived.error, spec.bits
    );
    [format!("{name} = {call}{}", method.unwrap_or_default()), conclusion]
}
