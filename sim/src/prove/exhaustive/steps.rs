//! Writes `steps.h`, which lists the steps of a formula for the checker. Equal steps are listed once.
//! The list also has the first three derivatives of each result by the first operand, from which the
//! checker's filter makes a Taylor polynomial and bounds its remainder.

use super::functions::{Meaning, of_call, of_infix, tamed};
use itertools::Itertools;
use quorad_hdl::Formula;
use quorad_hdl::syntax::{Comparison, Infix, Tree};
use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::HashMap;

/// A position in the list.
type StepId = usize;

#[derive(Clone, PartialEq, Eq, Hash)]
struct ListedStep {
    /// The C initializer of all but the operands.
    fields: String,
    operands: Vec<StepId>,
    /// Its partial derivative by each operand. An `if` has none.
    slopes: Vec<&'static str>,
}

#[derive(Default)]
struct StepList {
    steps: Vec<ListedStep>,
    ids: HashMap<ListedStep, StepId>,
    /// The derivative of each step that has been asked for one. `None` stands for a constant's.
    derivatives: HashMap<StepId, Option<StepId>>,
}

/// Writes the header. Without a filter, the derivatives are left out and each is given as step 0.
pub fn header(formula: &Formula, has_filter: bool) -> String {
    let mut list = StepList::default();
    // The operands are the first steps.
    let inputs = (0..formula.inputs().len()).map(|at| list.leaf(format!("INPUT, .index = {at}")));
    let inputs = inputs.collect_vec();
    let one = list.tree(&Tree::ONE, &[]);
    list.derivatives.insert(inputs[0], Some(one));
    let rows = formula.results().map(|result| {
        let mut row = vec![list.tree(&tamed(&result.tree), &inputs)];
        for order in 0..3 {
            row.push(if has_filter { list.derivative_or_zero(row[order]) } else { 0 });
        }
        format!("    {{{}}},\n", row.iter().format(", "))
    });
    let rows = rows.collect::<String>();
    let steps = list.steps.iter().enumerate().map(|(id, ListedStep { fields, operands, .. })| {
        let (count, operands) =
            (operands.len(), operands.iter().map(|id| format!("{id}, ")).join(""));
        format!("    /* {id} */ {{{fields}, .count = {count}, .operands = {{{operands}}}}},\n")
    });
    format!(
        "/* The formula's steps. */\nstatic const Step STEPS[] = {{\n{}}};\n\n\
         /* The step of each result, and those of its first three derivatives. */\n\
         static const int RESULT_STEPS[][4] = {{\n{rows}}};\n",
        steps.format("")
    )
}

impl StepList {
    fn push(&mut self, step: ListedStep) -> StepId {
        *self.ids.entry(step).or_insert_with_key(|step| {
            self.steps.push(step.clone());
            self.steps.len() - 1
        })
    }

    fn leaf(&mut self, fields: String) -> StepId {
        self.push(ListedStep { fields, operands: Vec::new(), slopes: Vec::new() })
    }

    /// Lists a tree whose inputs are these steps.
    fn tree(&mut self, tree: &Tree, inputs: &[StepId]) -> StepId {
        let operands = tree.operands().iter().map(|part| self.tree(part, inputs)).collect_vec();
        let meaning = match tree {
            Tree::Input(position) => return inputs[*position],
            Tree::Pi => return self.leaf("PI".to_owned()),
            Tree::Literal(literal) => {
                let zeros = |count: i32| "0".repeat(count.max(0) as usize);
                let [above, below] = [literal.exponent, -literal.exponent].map(zeros);
                return self
                    .leaf(format!("NUMBER, .text = \"{}{above}/1{below}\"", literal.digits));
            }
            Tree::Negation(_) => Meaning::Step("NEGATE".to_owned(), vec!["-1"]),
            Tree::Call(builtin, _) => of_call(*builtin),
            Tree::Binary(infix, _) => of_infix(*infix),
            Tree::If(comparison, _) => {
                Meaning::Step(format!("IF, .index = {}", orders(*comparison)), Vec::new())
            }
        };
        self.apply(meaning, operands)
    }

    fn apply(&mut self, meaning: Meaning, operands: Vec<StepId>) -> StepId {
        match meaning {
            Meaning::Step(fields, slopes) => self.push(ListedStep { fields, operands, slopes }),
            Meaning::Alias(text) => self.text(text, &operands),
        }
    }

    /// Lists a formula in `u` and `v`, which stand for these steps.
    fn text(&mut self, text: &str, operands: &[StepId]) -> StepId {
        let formula: Formula = text.parse().expect("the definitions are valid");
        let inputs = formula.variables().iter().map(|name| operands[usize::from(name == "v")]);
        self.tree(formula.tree(), &inputs.collect_vec())
    }

    fn derivative_or_zero(&mut self, id: StepId) -> StepId {
        self.derivative(id).unwrap_or_else(|| self.tree(&Tree::ZERO, &[]))
    }

    /// Lists a step's derivative, by the chain rule. It holds wherever no comparison changes.
    fn derivative(&mut self, id: StepId) -> Option<StepId> {
        if let Some(&known) = self.derivatives.get(&id) {
            return known;
        }
        let step = self.steps[id].clone();
        let one = self.tree(&Tree::ONE, &[]);
        let mut sum = None;
        if let [p, q, r, s] = step.operands[..]
            && self.derivative(r).or(self.derivative(s)).is_some()
        {
            let operands = vec![p, q, self.derivative_or_zero(r), self.derivative_or_zero(s)];
            sum = Some(self.push(ListedStep { operands, ..step.clone() }));
        }
        for (&operand, slope) in step.operands.iter().zip(&step.slopes) {
            let Some(inner) = self.derivative(operand) else { continue };
            let term = match self.text(slope, &step.operands) {
                outer if inner == one => outer,
                outer if outer == one => inner,
                outer => self.apply(of_infix(Infix::Multiply), vec![outer, inner]),
            };
            sum = Some(sum.map_or(term, |sum| self.apply(of_infix(Infix::Add), vec![sum, term])));
        }
        self.derivatives.insert(id, sum);
        sum
    }
}

/// A mask of the orders in which a comparison holds: less, equal, greater and unordered.
fn orders(comparison: Comparison) -> u32 {
    let orders = [Some(Less), Some(Equal), Some(Greater), None].into_iter();
    orders.positions(|order| comparison.holds(order)).map(|at| 1 << at).sum()
}
