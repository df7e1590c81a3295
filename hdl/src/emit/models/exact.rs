//! Spells the exact function of each operation for the Python model, so that `quorad.torch` can
//! differentiate it without parsing or running the user's formula.
//!
//! The notation is prefix: each word is a port, a number, or an operator whose operands follow it.

use crate::spec::{Formula, Infix, Instruction, Operation, Options, RowOp, StepOp, Tree};

/// Returns the words of each of an operation's results, in the order of their ports.
pub fn exact_results(options: &Options, op: Operation) -> Vec<Vec<String>> {
    if let Operation::Row(row_op) = op {
        let epsilon = (row_op != RowOp::Softmax).then(|| options.epsilon().to_string());
        return vec![[op.to_string(), "a".to_owned()].into_iter().chain(epsilon).collect()];
    }
    let parsed = |text: &str| text.parse::<Formula>().expect("it is a formula");
    let remainder =
        parsed(if op == Operation::SQRT { "a - floor(sqrt(a))^2" } else { "a - b*trunc(a/b)" });
    let formula = match op {
        Operation::REM => remainder.clone(),
        Operation::Instruction(Instruction::Step(StepOp::Frecps)) => parsed("2 - a*b"),
        Operation::Instruction(Instruction::Step(StepOp::Frsqrts)) => parsed("(3 - a*b)/2"),
        _ => options.formula_of(op.estimated().unwrap_or(op)).expect("any other has a formula"),
    };
    let formulas = [formula].into_iter().chain(options.remainder.then_some(remainder));
    let spelled = |formula: Formula| -> Vec<_> {
        formula.results().map(|result| words(&result.tree, formula.inputs())).collect()
    };
    formulas.flat_map(spelled).collect()
}

fn words(tree: &Tree, inputs: &[String]) -> Vec<String> {
    let root = match tree {
        Tree::Input(position) => inputs[*position].clone(),
        Tree::Pi => std::f64::consts::PI.to_string(),
        Tree::Literal(literal) => format!("{:?}", literal.nearest),
        Tree::Negation(_) => "~".to_owned(),
        Tree::Binary(Infix::Add, _) => "+".to_owned(),
        Tree::Binary(Infix::Subtract, _) => "-".to_owned(),
        Tree::Binary(Infix::Multiply, _) => "*".to_owned(),
        Tree::Binary(Infix::Divide, _) => "/".to_owned(),
        Tree::Binary(infix, _) => infix.call_name().expect("any other is a call").to_owned(),
        Tree::Call(builtin, _) => builtin.name().to_owned(),
        Tree::If(comparison, _) => comparison.symbol().to_owned(),
    };
    let operands = tree.operands().iter().flat_map(|operand| words(operand, inputs));
    [root].into_iter().chain(operands).collect()
}
