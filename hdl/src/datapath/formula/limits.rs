//! Checks that a unit can be built from operators, and analyses each of its formulas. A formula whose
//! error has no bound is refused with the part that is at fault, and options that work.

use super::bounding::{FormulaRequest, NoBound};
use super::composition::Composition;
use super::identities::rewritten;
use super::remedies::remedy;
use crate::datapath::table;
use crate::spec::{Conflict, Format, Operation, Options, Tree, require};
use itertools::{Itertools, iproduct};

/// The most effort of one formula, in products. It keeps generating within about a minute.
const MOST_EFFORT: u32 = 200;

/// The format of a port that holds only powers of two, if there is one. The datapaths of quotients,
/// roots and elementary functions need a fraction, so operators or a piecewise table serve such a unit.
pub fn scale_among_ports(options: &Options) -> Option<Format> {
    options.operand_formats().chain(options.result_formats()).find(|format| format.is_scale())
}

/// Refuses the options that no formula of operators can have.
pub fn check(options: &Options) -> Result<(), Conflict> {
    options.require_unchanged_by(
        "rem is only for integers, and can share a unit only with div and sqrt",
        |o| {
            o.ops.retain(|&op| op != Operation::REM);
        },
    )?;
    let subject = options.ops.iter().find(|op| op.function().is_none());
    let subject = match (subject, scale_among_ports(options)) {
        (Some(&Operation::FORMULA), _) => "a formula".to_owned(),
        (Some(op), _) => op.to_string(),
        (None, Some(scale)) => format!("a unit with a port of {scale}"),
        (None, None) => "a faithful unit with --flags".to_owned(),
    };
    options.require_unchanged_by(&format!("{subject} is always pipelined"), |o| {
        o.make_pipelined();
    })
}

/// Analyses each operation on each format.
pub fn compositions(options: &Options) -> Result<Vec<Composition>, Conflict> {
    let analyse = |(&format, &op)| -> Result<_, Conflict> {
        let request = FormulaRequest::new(options, op, format);
        check_size(request.plain_effort())?;
        let composition = request.bounded().map_err(|why| refusal(options, op, &why))?;
        check_size(composition.steps().map(|(_, vertex, _)| vertex.operator.effort()).sum())?;
        Ok(composition)
    };
    let compositions: Vec<_> =
        iproduct!(&options.formats, &options.ops).map(analyse).try_collect()?;
    if !compositions
        .iter()
        .flat_map(Composition::steps)
        .any(|(_, vertex, _)| vertex.operator.has_core())
    {
        table::limits::check_without_seed(options, options.ops[0])?;
    }
    Ok(compositions)
}

fn check_size(effort: f64) -> Result<(), Conflict> {
    let effort = effort.ceil() as u32;
    require!(
        effort <= MOST_EFFORT,
        "the formula is as large as {effort} products, and the most is {MOST_EFFORT}. A quotient or \
         a root counts as 3, and an exponential, a logarithm or a sine as 4. Split it into several \
         units"
    );
    Ok(())
}

/// Returns the smallest part of `tree` that has become `part`, or has it inside, once it is rewritten.
fn as_written<'t>(tree: &'t Tree, part: &Tree) -> Option<&'t Tree> {
    let inner = tree.operands().iter().find_map(|operand| as_written(operand, part));
    inner.or_else(|| rewritten(tree).contains(part).then_some(tree))
}

fn refusal(options: &Options, op: Operation, why: &NoBound) -> Conflict {
    let formula = options.formula_of(op).expect("the operation has a formula");
    let part = formula
        .results()
        .find_map(|result| as_written(&result.tree, &why.part))
        .unwrap_or(formula.tree());
    let (fix, note) = remedy(options, &formula, part);
    let (accuracy, part) = (options.accuracy, formula.spelled(part));
    Conflict {
        cause: format!("no {accuracy} result can be proved, because {part} {}{note}", why.cause),
        fixes: fix.into_iter().collect(),
    }
}
