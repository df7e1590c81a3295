//! Lists the parts of a formula's syntax tree, and the inputs that occur in it.

use quorad_hdl::MOST_OPERANDS;
use quorad_hdl::syntax::Tree;

/// Returns the tree and every tree inside it.
pub fn subtrees(tree: &Tree) -> Vec<&Tree> {
    std::iter::once(tree).chain(tree.operands().iter().flat_map(subtrees)).collect()
}

/// Returns the positions of the inputs that occur in the tree.
pub fn inputs_of(tree: &Tree) -> Vec<usize> {
    (0..MOST_OPERANDS).filter(|&position| tree.reads(position)).collect()
}
