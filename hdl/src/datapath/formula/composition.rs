//! Analyses one operation's formula on one format: it lowers the formula to operators and shares out
//! the error. There are a few ways to lower it, and the cheapest that has a bound is kept.

use super::allocation::{Allocation, Obstacle, allocate};
use super::dataflow::{Approach, Dataflow, Vertex};
use super::identities::rewritten;
use super::lower::{Lowering, Unevaluated};
use super::result::ResultPort;
use crate::datapath::analysis::Demand;
use crate::datapath::operator::InputLeaf;
use crate::spec::{
    Accuracy, Builtin, Comparison, Format, Formula, Infix, Operation, Options, Statement, Tree,
};
use itertools::{Itertools, iproduct};
use std::rc::Rc;

/// A formula as operators, with the demand on each. The first vertices are the inputs.
pub struct Composition {
    pub format: Format,
    pub formula: Formula,
    pub vertices: Vec<Rc<Vertex>>,
    /// A vertex that no result needs has no allocation.
    pub allocations: Vec<Option<Allocation>>,
    /// The vertex of each statement, and the port of each result.
    pub statements: Vec<usize>,
    pub ports: Vec<ResultPort>,
}

/// Why a formula has no bound, and the part of it that is at fault.
pub struct NoBound {
    pub part: Tree,
    pub cause: String,
}

impl Composition {
    pub fn new(options: &Options, op: Operation, format: Format) -> Result<Self, NoBound> {
        let formula = options.formula_of(op).expect("the operation has a formula");
        let rewrite =
            |given: &Statement| Statement { tree: rewritten(&given.tree), ..given.clone() };
        let statements = formula.statements().iter().map(rewrite).collect_vec();
        let port = |(position, result): (usize, &Statement)| {
            ResultPort::new(options, op, &result.tree, options.result_format_at(position, format))
        };
        let ports = formula.results().enumerate().map(port).collect_vec();
        let precision = ports.iter().map(ResultPort::precision).fold(0, u32::max);

        let attempt = |statements: &[Statement], (expands, minds_zeros)| -> Result<Self, NoBound> {
            let dataflow = Dataflow::new(Approach { minds_zeros, expands, precision });
            let input = |position| InputLeaf {
                position,
                name: options.operand_name(position).to_owned(),
                format: options.operand_format(position, format),
                span: options.operand_span(op, position, format),
                subnormals: options.subnormals,
            };
            let inputs = (0..formula.inputs().len()).map(|at| dataflow.apply(input(at), &[]));
            let inputs = inputs.collect_vec();
            let lowering =
                Lowering::new(&inputs, statements, options.accuracy == Accuracy::Correct);
            let ids = statements.iter().map(|statement| Ok(lowering.statement(statement)?.id));
            let ids: Vec<_> = ids.try_collect().map_err(|Unevaluated(part)| NoBound {
                part,
                cause: "is a constant that is beyond 2^±16000, or cannot be told from zero".into(),
            })?;

            // Every input is read, if only for the flags.
            let results = ids.iter().zip(statements).filter(|(_, statement)| statement.is_result);
            let demands = results.zip(&ports).map(|((&id, _), port)| (id, port.demand()));
            let demands = demands.chain(inputs.iter().map(|x| (x.id, Demand::finiteness())));
            let vertices = dataflow.vertices();
            let allocations = allocate(&vertices, &demands.collect_vec(), precision)
                .map_err(|obstacle| explained(&obstacle, &vertices, options))?;
            let (formula, ports) = (formula.clone(), ports.clone());
            Ok(Self { format, formula, vertices, allocations, statements: ids, ports })
        };
        let cheapest = |statements: &[Statement]| {
            let attempts =
                iproduct!([false, true], [true, false]).map(|how| attempt(statements, how));
            let (bounded, faults): (Vec<_>, Vec<_>) = attempts.partition_result();
            let cheapest = bounded.into_iter().min_by(|a, b| a.cost().total_cmp(&b.cost()));
            // The third attempt tries hardest, so its fault is the one that no rewriting removes.
            cheapest.ok_or_else(|| faults.into_iter().nth(2).expect("every attempt has failed"))
        };
        cheapest(&statements).or_else(|fault| {
            let signs =
                (0..formula.inputs().len()).filter(|&input| bends_at_zero(&fault.part, input));
            let mut by_sign = signs.map(|input| cheapest(&split_by_sign(&statements, input)));
            by_sign.find_map(Result::ok).ok_or(fault)
        })
    }

    /// The vertices that are built, each with its allocation.
    pub fn steps(&self) -> impl Iterator<Item = (usize, &Vertex, &Allocation)> {
        let all = self.vertices.iter().zip(&self.allocations).enumerate();
        all.filter_map(|(id, (vertex, allocation))| Some((id, &**vertex, allocation.as_ref()?)))
    }

    /// The vertex of each result.
    pub fn results(&self) -> impl Iterator<Item = (&Statement, usize)> {
        let statements = self.formula.statements().iter().zip(self.statements.iter().copied());
        statements.filter(|(statement, _)| statement.is_result)
    }

    /// Says of each vertex whether it is a part of a fused sum.
    pub fn parts_of_fused_sums(&self) -> Vec<bool> {
        let mut is_part = vec![false; self.vertices.len()];
        self.results()
            .zip(&self.ports)
            .for_each(|((_, id), port)| is_part[id] |= port.is_fused_sum);
        for (id, vertex) in self.vertices.iter().enumerate().rev() {
            vertex.operands.iter().for_each(|&operand| is_part[operand] |= is_part[id]);
        }
        is_part
    }

    /// A rough measure of its size, in which each operator counts by the square of its bits.
    fn cost(&self) -> f64 {
        let cost = |(_, vertex, allocation): (_, &Vertex, &Allocation)| {
            let exact = vertex.values.digits.map(|digits| digits.count);
            let bits = allocation.demand.error.bits().or(exact).unwrap_or(0);
            vertex.operator.effort() * f64::from(bits).powi(2)
        };
        self.steps().map(cost).sum()
    }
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

fn explained(obstacle: &Obstacle, vertices: &[Rc<Vertex>], options: &Options) -> NoBound {
    let (id, cause) = match *obstacle {
        Obstacle::Magnifies(id) => (id, vertices[id].operator.hazard()),
        Obstacle::Unbounded(id) => (id, "can be too large or too small for any hardware to hold"),
        Obstacle::Inaccurate(id) if options.accuracy == Accuracy::Correct => (
            id,
            "is not exact. Only a sum of products of inputs, or one quotient or root of such \
             products, is correctly rounded at every width",
        ),
        Obstacle::Inaccurate(id) => (id, "cannot be built to so many bits"),
    };
    let part = vertices[id].origin.as_deref().cloned().unwrap_or(Tree::Input(id));
    NoBound { part, cause: cause.into() }
}
