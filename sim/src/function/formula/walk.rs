//! Lists the parts of a formula's syntax tree, and the inputs that occur in it.

use itertools::Itertools;
use quorad_hdl::syntax::Tree;

/// Returns the tree and every tree inside it.
pub fn subtrees(tree: &Tree) -> Vec<&Tree> {
    let (mut found, mut next) = (vec![tree], 0);
    while let Some(&tree) = found.get(next) {
        match tree {
            Tree::Input(_) | Tree::Pi | Tree::Literal(_) => {}
            Tree::Negation(inner) | Tree::Call(_, inner) => found.push(inner),
            Tree::Binary(_, operands) => found.extend(operands.iter()),
            Tree::If(_, operands) => found.extend(operands.iter()),
        }
        next += 1;
    }
    found
}

/// Returns the positions of the inputs that occur in the tree, each once.
pub fn inputs_of(tree: &Tree) -> Vec<usize> {
    let position = |tree: &Tree| if let Tree::Input(at) = tree { Some(*at) } else { None };
    subtrees(tree).into_iter().filter_map(position).sorted().dedup().collect()
}
