//! `--function EXPR`: a formula in `x`.

mod parse;
mod tree;

pub use tree::{Builtin, Operator, Smooth, Tree};

use super::error::Error;
use itertools::Itertools;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// Its text has only letters, digits, single spaces and `.,+-*/^()`, and no `/*`, `*/`, `//` or
/// `--`. So it is harmless between quotes, in a comment and among flags.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    text: Arc<str>,
    tree: Arc<Tree>,
}

impl Formula {
    pub fn tree(&self) -> &Tree {
        &self.tree
    }
}

impl FromStr for Formula {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let tree = Arc::new(parse::parse(text)?);
        // The second pass is for runs of three and more.
        let text = text.split_whitespace().join(" ").replace("--", "- -").replace("--", "- -");
        Ok(Self { text: text.into(), tree })
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
