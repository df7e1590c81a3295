//! Lists the parts of a formula's syntax tree, and the inputs that occur in it.

use quorad_hdl::syntax::Tree;
use quorad_hdl::{Formula, MOST_OPERANDS};

/// Returns the tree and every tree inside it.
pub fn subtrees(tree: &Tree) -> Vec<&Tree> {
    std::iter::once(tree).chain(tree.operands().iter().flat_map(subtrees)).collect()
}

/// Returns the positions of the inputs that occur in the tree.
pub fn inputs_of(tree: &Tree) -> Vec<usize> {
    (0..MOST_OPERANDS).filter(|&position| tree.reads(position)).collect()
}

/// One result of a formula.
#[derive(Clone, Debug)]
pub struct ResultTree {
    pub tree: Tree,
    /// The positions of the inputs that occur in the tree. The result looks at no others.
    pub inputs: Vec<usize>,
}

impl ResultTree {
    pub fn all(formula: &Formula) -> Vec<Self> {
        let trees = formula.results().map(|result| &result.tree);
        trees.map(|tree| Self { tree: tree.clone(), inputs: inputs_of(tree) }).collect()
    }
}
