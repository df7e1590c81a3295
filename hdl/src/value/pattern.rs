//! Matches a formula against a *pattern*, which is a formula whose inputs stand for any parts. The
//! operands of `+` and `*` may be in either order.

use crate::spec::{Formula, Infix, Tree};

pub struct Pattern(pub Formula);

/// A form of formula, and an equal one that may take its place.
pub struct RewriteRule {
    pub form: Pattern,
    /// Its inputs are numbered as those of `form` are.
    pub equal: Tree,
}

/// What each variable of a pattern stands for.
type Bindings<'t> = Vec<Option<&'t Tree>>;

impl Pattern {
    pub fn new(text: &str) -> Self {
        Self(text.parse().expect("a pattern is a formula"))
    }

    /// Returns the part that each variable stands for, if `tree` has this form.
    pub fn parts<'t>(&self, tree: &'t Tree) -> Option<Vec<&'t Tree>> {
        self.parts_where(tree, |_, _| true)
    }

    /// As [`Self::parts`], but `fits` must hold of each variable's name and its part.
    pub fn parts_where<'t>(
        &self,
        tree: &'t Tree,
        fits: impl Fn(&str, &Tree) -> bool,
    ) -> Option<Vec<&'t Tree>> {
        let names = self.0.variables();
        let ways = matches(self.0.tree(), tree, vec![None; names.len()]).into_iter();
        let mut ways = ways.filter_map(|bound| bound.into_iter().collect::<Option<Vec<_>>>());
        ways.find(|parts| names.iter().zip(parts).all(|(name, part)| fits(name, part)))
    }
}

impl RewriteRule {
    pub fn new(form: &str, equal: &str) -> Self {
        let [form, Pattern(equal)] = [form, equal].map(Pattern::new);
        let renumbered = |variable: usize| {
            let is_same = |name: &String| *name == equal.variables()[variable];
            Tree::Input(form.0.variables().iter().position(is_same).expect("the form has it"))
        };
        Self { equal: equal.tree().with_inputs(&renumbered), form }
    }
}

/// Returns every way to add to `bound` so that `tree` has the form `part`.
fn matches<'t>(part: &Tree, tree: &'t Tree, mut bound: Bindings<'t>) -> Vec<Bindings<'t>> {
    if let &Tree::Input(variable) = part {
        let agrees = *bound[variable].get_or_insert(tree) == tree;
        return Vec::from_iter(agrees.then_some(bound));
    }
    let commutes = match (part, tree) {
        (Tree::Binary(a, _), Tree::Binary(b, _)) if a == b => {
            matches!(a, Infix::Add | Infix::Multiply)
        }
        (Tree::Call(a, _), Tree::Call(b, _)) if a == b => false,
        (Tree::Negation(_), Tree::Negation(_)) => false,
        (Tree::Literal(a), Tree::Literal(b)) if b.is_double && a.nearest == b.nearest => false,
        _ => return Vec::new(),
    };
    let in_order = |operands: Vec<&'t Tree>| {
        part.operands().iter().zip(operands).fold(vec![bound.clone()], |ways, (part, tree)| {
            ways.into_iter().flat_map(|bound| matches(part, tree, bound)).collect()
        })
    };
    let swapped = commutes.then(|| in_order(tree.operands().iter().rev().collect()));
    [in_order(tree.operands().iter().collect()), swapped.unwrap_or_default()].concat()
}
