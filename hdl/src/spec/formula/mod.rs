//! Holds the formula of `--function EXPR`, as its text and its syntax tree. Each named input of the
//! formula becomes a port of the unit.

mod parse;
mod tree;

pub use parse::MOST_OPERANDS;
pub use tree::{Builtin, Infix, Smooth, Tree};

use super::Error;
use itertools::Itertools;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// A parsed formula. Its text has only letters, digits, single spaces and `_.,+-*/^()`, and no
/// `/*`, `*/`, `//` or `--`. So it can safely be put between quotes, in a comment or on a command
/// line.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    text: String,
    tree: Arc<Tree>,
    /// The inputs' names in the text.
    variables: Vec<String>,
    /// The names of the inputs' ports.
    inputs: Vec<String>,
}

impl Formula {
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Returns the names of its operand ports, in the order in which the inputs first appear. If
    /// the only input is `x`, or there is none, the one port is `a`, as it is for a named function.
    pub fn inputs(&self) -> &[String] {
        &self.inputs
    }

    /// What the text calls each of [`Self::inputs`].
    pub fn variables(&self) -> &[String] {
        &self.variables
    }
}

impl FromStr for Formula {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (tree, names) = parse::parse(text)?;
        let variables = if names.is_empty() { vec!["x".to_owned()] } else { names };
        let inputs = if variables == ["x"] { vec!["a".to_owned()] } else { variables.clone() };
        // `--` would start a VHDL comment, so it is split. A run of three or more needs the second
        // pass.
        let text = text.split_whitespace().join(" ").replace("--", "- -").replace("--", "- -");
        Ok(Self { text, tree: tree.into(), variables, inputs })
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
