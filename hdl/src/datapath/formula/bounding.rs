//! Finds a way to bound the error of one operation's formula on one format. It lowers the formula to
//! operators in a few ways, shares out the error of each, and keeps the cheapest that has a bound.
//!
//! Ranges cannot show that exp(x) - 2 keeps clear of zero at every number x of a format. Where such a
//! part stands in the way, a search over the operands finds how near it comes.

use super::allocation::{Obstacle, Tolerances, allocate};
use super::composition::Composition;
use super::dataflow::{Approach, Dataflow, Subformula, Vertex};
use super::identities::rewritten;
use super::lower::{Lowering, Unevaluated};
use super::result::ResultPort;
use crate::datapath::analysis::Demand;
use crate::datapath::operator::InputLeaf;
use crate::spec::{
    Accuracy, Builtin, Comparison, Format, Formula, Infix, Operation, Options, Statement, Tree,
};
use crate::value::ClosestApproach;
use itertools::Itertools;
use std::rc::Rc;

/// Why a formula has no bound, and the part of it that is at fault.
pub struct NoBound {
    pub part: Tree,
    pub cause: String,
}

/// One operation on one format, before it is analysed.
pub struct FormulaRequest<'o> {
    options: &'o Options,
    format: Format,
    formula: Formula,
    /// The formula's statements, once the identities have been applied.
    statements: Vec<Statement>,
    inputs: Vec<InputLeaf>,
    ports: Vec<ResultPort>,
}

impl<'o> FormulaRequest<'o> {
    pub fn new(options: &'o Options, op: Operation, format: Format) -> Self {
        // A row's function has no text. Its ports are those of a conversion.
        let formula =
            options.formula_of(if options.row_op().is_some() { Operation::CONVERT } else { op });
        let formula = formula.expect("the operation has a formula");
        let rewrite =
            |given: &Statement| Statement { tree: rewritten(&given.tree), ..given.clone() };
        let input = |position| InputLeaf {
            position,
            name: options.operand_name(position).to_owned(),
            format: options.operand_format(position, format),
            span: options.operand_span(op, position, format),
            subnormals: options.subnormals,
        };
        let port = |(position, result): (usize, &Statement)| {
            ResultPort::new(options, op, format, position, &result.tree)
        };
        Self {
            options,
            format,
            statements: formula.statements().iter().map(rewrite).collect(),
            inputs: (0..formula.inputs().len()).map(input).collect(),
            ports: formula.results().enumerate().map(port).collect(),
            formula,
        }
    }

    /// Bounds the error by ranges if it can, and otherwise with a search over the operands.
    pub fn bounded(&self) -> Result<Composition, NoBound> {
        self.bounded_by_ranges()
            .or_else(|_| self.attempt(&self.statements, Approach::THOROUGH, true))
    }

    /// Bounds the error by the ranges of the values alone, which is quick. If that fails, it tries each
    /// sign of an input apart.
    pub fn bounded_by_ranges(&self) -> Result<Composition, NoBound> {
        self.cheapest(&self.statements).or_else(|fault| {
            let inputs = (0..self.inputs.len()).filter(|&input| bends_at_zero(&fault.part, input));
            let mut by_sign =
                inputs.map(|input| self.cheapest(&split_by_sign(&self.statements, input)));
            by_sign.find_map(Result::ok).ok_or(fault)
        })
    }

    /// Bounds the error of what `define` makes of the one input, in place of the formula's text, or else
    /// says why there is no bound. `define` must divide its result by the number that it is given, as
    /// [`ResultPort::take_raised`] explains.
    pub fn defined_by(
        mut self,
        define: impl for<'f> FnOnce(Subformula<'f>, &InputLeaf, f64) -> Subformula<'f>,
    ) -> Result<Composition, String> {
        let (divisor, precision) = (self.ports[0].take_raised(), self.ports[0].precision());
        let (dataflow, demand) =
            (Dataflow::new(Approach::PLAIN, precision), self.ports[0].demand());
        let result = define(self.inputs_of(&dataflow)[0], &self.inputs[0], divisor).id;
        let vertices = dataflow.vertices();
        let allocations = allocate(&vertices, &[(result, demand)], precision, &Tolerances::new());
        let allocations =
            allocations.map_err(|obstacle| explained(&obstacle, &vertices, false).cause)?;
        let Self { format, formula, ports, .. } = self;
        Ok(Composition {
            format,
            formula,
            vertices,
            allocations,
            statements: vec![result],
            ports,
            is_searched: false,
        })
    }

    /// The effort of the formula's operators, before any are added to bound its error.
    pub fn plain_effort(&self) -> f64 {
        let dataflow = Dataflow::new(Approach::PLAIN, 0);
        let inputs = self.inputs_of(&dataflow);
        let lowering = Lowering::new(&inputs, &self.statements, false);
        self.statements.iter().for_each(|statement| drop(lowering.statement(statement)));
        dataflow.vertices().iter().map(|vertex| vertex.operator.effort()).sum()
    }

    fn inputs_of<'f>(&self, dataflow: &'f Dataflow) -> Vec<Subformula<'f>> {
        self.inputs.iter().map(|input| dataflow.apply(input.clone(), &[])).collect()
    }

    fn cheapest(&self, statements: &[Statement]) -> Result<Composition, NoBound> {
        let attempts = Approach::ALL.map(|approach| self.attempt(statements, approach, false));
        let (bounded, mut faults): (Vec<_>, Vec<_>) = attempts.into_iter().partition_result();
        let cheapest = bounded.into_iter().min_by(|a, b| a.cost().total_cmp(&b.cost()));
        cheapest.ok_or_else(|| faults.pop().expect("every attempt has failed"))
    }

    /// Lowers the statements and shares out their error. If it `searches`, it bounds the tolerances
    /// of each vertex that stands in the way, and tries again.
    fn attempt(
        &self,
        statements: &[Statement],
        approach: Approach,
        searches: bool,
    ) -> Result<Composition, NoBound> {
        let precision = self.ports.iter().map(ResultPort::precision).fold(0, u32::max);
        let dataflow = Dataflow::new(approach, precision);
        let inputs = self.inputs_of(&dataflow);
        let is_correct = self.options.accuracy == Accuracy::Correct;
        let lowering = Lowering::new(&inputs, statements, is_correct);
        let ids = statements.iter().map(|statement| Ok(lowering.statement(statement)?.id));
        let ids: Vec<_> = ids.try_collect().map_err(|Unevaluated(part)| NoBound {
            part,
            cause: "is a constant that is beyond 2^±16000, or cannot be told from zero".into(),
        })?;

        // Every input is read, if only for the flags.
        let results = ids.iter().zip(statements).filter(|(_, statement)| statement.is_result);
        let demands = results.zip(&self.ports).map(|((&id, _), port)| (id, port.demand()));
        let demands =
            demands.chain(inputs.iter().map(|x| (x.id, Demand::finiteness()))).collect_vec();
        let (vertices, mut tolerances) = (dataflow.vertices(), Tolerances::new());
        let mut search =
            ClosestApproach::new(self.inputs.iter().map(InputLeaf::operands).collect());
        let allocations = loop {
            let obstacle = match allocate(&vertices, &demands, precision, &tolerances) {
                Ok(allocations) => break allocations,
                Err(obstacle) => obstacle,
            };
            let found = match obstacle {
                Obstacle::Magnifies(id) if searches && tolerances.keys().all(|key| key.0 != id) => {
                    searched(&vertices, id, &lowering, &mut search)
                }
                _ => None,
            };
            tolerances.extend(found.ok_or_else(|| explained(&obstacle, &vertices, is_correct))?);
        };
        let (format, formula, ports) = (self.format, self.formula.clone(), self.ports.clone());
        let is_searched = !tolerances.is_empty();
        Ok(Composition {
            format,
            formula,
            vertices,
            allocations,
            statements: ids,
            ports,
            is_searched,
        })
    }
}

/// Bounds the tolerance of each inexact operand of a vertex.
fn searched(
    vertices: &[Rc<Vertex>],
    id: usize,
    lowering: &Lowering,
    search: &mut ClosestApproach,
) -> Option<Tolerances> {
    let Vertex { operator, operands, .. } = &*vertices[id];
    let trees = operands.iter().map(|&operand| lowering.tree_of(operand)).collect_vec();
    let inexact = operands.iter().positions(|&x| vertices[x].values.exact_digits().is_none());
    let formulas = inexact.filter_map(|at| Some((at, operator.tolerance(at, &trees)?)));
    let bounds = formulas.map(|(at, formula)| Some(((id, at), search.of(&formula)?)));
    bounds.collect::<Option<Tolerances>>().filter(|found| !found.is_empty())
}

/// Whether `tree` has a `min`, a `max` or the like of this input, so that each sign of the input may
/// leave it a simpler formula.
fn bends_at_zero(tree: &Tree, input: usize) -> bool {
    let bends = matches!(
        tree,
        Tree::Binary(Infix::Min | Infix::Max, _)
            | Tree::Call(Builtin::Abs | Builtin::Relu, _)
            | Tree::If(..)
    );
    bends && tree.reads(input)
        || tree.operands().iter().any(|operand| bends_at_zero(operand, input))
}

/// Writes each result r as `if(x < 0, r, r)`, so that it is analysed for each sign of x in turn.
fn split_by_sign(statements: &[Statement], input: usize) -> Vec<Statement> {
    let split = |Statement { name, tree, is_result }: &Statement| {
        let operands = [Tree::Input(input), Tree::ZERO, tree.clone(), tree.clone()];
        let tree =
            if *is_result { Tree::If(Comparison::Less, operands.into()) } else { tree.clone() };
        Statement { name: name.clone(), tree, is_result: *is_result }
    };
    statements.iter().map(split).collect()
}

fn explained(obstacle: &Obstacle, vertices: &[Rc<Vertex>], is_correct: bool) -> NoBound {
    let (id, cause) = match *obstacle {
        Obstacle::Magnifies(id) => (id, vertices[id].operator.hazard()),
        Obstacle::Inaccurate(id) | Obstacle::Unbounded(id) if is_correct => (
            id,
            "is not exact. Only a sum of products, its square root, or its quotient by a product is \
             correctly rounded at every width",
        ),
        Obstacle::Unbounded(id) => (id, "can be too large or too small for any hardware to hold"),
        Obstacle::Inaccurate(id) => (id, "would need more bits of accuracy than quorad can build"),
    };
    let part = vertices[id].origin.as_deref().cloned().unwrap_or(Tree::Input(id));
    NoBound { part, cause: cause.into() }
}
