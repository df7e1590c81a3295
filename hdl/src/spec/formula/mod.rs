//! Holds the formula of `--function TEXT`, as its text and the syntax trees of its statements. Each
//! input and each result of the formula becomes a port of the unit.

mod names;
mod parse;
mod print;
#[cfg(test)]
mod tests;
mod tree;

pub use names::{MOST_OPERANDS, MOST_RESULTS};
pub use tree::{Builtin, Comparison, Infix, Literal, Smooth, Statement, Tree};

use super::{Choice, Error, Operation};
use parse::Parsed;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

/// A parsed formula, which is cheap to clone. Its text is one line, and has only letters, digits,
/// single spaces and `_.,+-*/^();=<>!`, with no `/*`, `*/`, `//` or `--`. So it can safely be put
/// between quotes, in a comment or on a command line. In HTML it must be escaped.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula(Arc<Parsed>);

impl Formula {
    /// Returns the formula on the ports `a`, `b` and `c` that a named operation is short for.
    pub fn of(op: Operation) -> Option<Self> {
        static SHORTHANDS: LazyLock<Vec<(Operation, Formula)>> = LazyLock::new(|| {
            let parsed = |text: String| text.parse().expect("a shorthand is a formula");
            Operation::all().filter_map(|op| Some((op, parsed(written_out(op)?)))).collect()
        });
        SHORTHANDS.iter().find(|(known, _)| *known == op).map(|(_, formula)| formula.clone())
    }

    /// Every statement, in the order of the text. A lone expression is one statement, named `y`.
    pub fn statements(&self) -> &[Statement] {
        &self.0.statements
    }

    /// The statements that are result ports, in the order of those ports.
    pub fn results(&self) -> impl Iterator<Item = &Statement> + Clone {
        self.statements().iter().filter(|statement| statement.is_result)
    }

    /// The tree of the first result.
    pub fn tree(&self) -> &Tree {
        &self.results().next().expect("the last statement is a result").tree
    }

    /// Returns the names of its operand ports, in the order in which the inputs first appear. A lone
    /// expression in `x` alone, or with no input, has the one port `a`, as a named function has.
    pub fn inputs(&self) -> &[String] {
        &self.0.inputs
    }

    /// What the text calls each of [`Self::inputs`].
    pub fn variables(&self) -> &[String] {
        &self.0.variables
    }

    /// Whether its text is one expression, which gives its result no name.
    pub fn is_lone_expression(&self) -> bool {
        self.0.is_lone_expression
    }

    /// Writes a tree over this formula's inputs as text. Wherever a part of the tree, short of the
    /// whole, is the value of an intermediate name, that name is written.
    pub fn spelled(&self, tree: &Tree) -> String {
        print::spelled(tree, self.variables(), self.statements())
    }

    /// Returns the formula whose one result is this part of it.
    pub fn part(&self, tree: &Tree) -> Option<Self> {
        print::spelled(tree, self.variables(), &[]).parse().ok()
    }
}

/// The text of the formula that a named operation is short for.
fn written_out(op: Operation) -> Option<String> {
    let text = match op {
        Operation::REM | Operation::FORMULA | Operation::Instruction(_) | Operation::Row(_) => {
            return None;
        }
        Operation::DIV => "a/b",
        Operation::RECIP => "1/a",
        Operation::ADD => "a+b",
        Operation::SUB => "a-b",
        Operation::MUL => "a*b",
        Operation::FMA => "a*b+c",
        Operation::CONVERT => "a",
        _ if op.operand_count() == 2 => &format!("{op}(a, b)"),
        _ => &format!("{op}(a)"),
    };
    Some(text.to_owned())
}

impl FromStr for Formula {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse::parse(text).map(|parsed| Self(parsed.into()))
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.text)
    }
}

impl Tree {
    /// The formula `text`, with `parts` in place of its inputs in the order of their first appearance.
    pub fn of(text: &str, parts: &[Self]) -> Self {
        let formula: Formula = text.parse().expect("the generator writes valid formulas");
        formula.tree().with_inputs(&|position| parts[position].clone())
    }
}
