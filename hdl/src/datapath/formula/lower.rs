//! Turns a formula's syntax trees into a dataflow of operators.
//!
//! Constants are folded, a chain of additions becomes one sum, and each branch of an `if` learns
//! what the comparison says about its operand.

use super::dataflow::{Dataflow, Subformula};
use super::expansion::ExactTerms;
use crate::datapath::analysis::Extended::{Infinity, MinusInfinity};
use crate::datapath::analysis::ValueRange;
use crate::datapath::operator::{Condition, Select, SpecialCase};
use crate::spec::Smooth::{Acos, Acosh, Asin, Atanh, Log, Log1p, Log2, Log10};
use crate::spec::{Builtin, Comparison, Infix, Statement, Tree};
use crate::value::Pattern;
use itertools::Itertools;
use std::cell::RefCell;
use std::cmp::Ordering;
use std::rc::Rc;
use std::sync::LazyLock;

/// Forms that have a definition of their own, since their parts would cancel or overflow.
type Compound = (Pattern, for<'f> fn(Subformula<'f>) -> Subformula<'f>);
static COMPOUNDS: LazyLock<[Compound; 2]> = LazyLock::new(|| {
    [
        (Pattern::new("log(cosh(u))"), |u| u.log_of_cosh()),
        (Pattern::new("log(0-expm1(u))"), |u| u.log_of_one_minus_exp()),
    ]
});

/// A constant that could not be evaluated.
pub struct Unevaluated(pub Tree);

/// Inside `branch`, the vertex `tested` is replaced by `narrowed`, which has a narrower range.
#[derive(Clone, PartialEq)]
struct Assumption {
    tested: usize,
    narrowed: usize,
    branch: Rc<Tree>,
}

pub struct Lowering<'t, 'f> {
    dataflow: &'f Dataflow,
    inputs: &'t [Subformula<'f>],
    statements: &'t [Statement],
    /// The results are correctly rounded, so every step but the last must be exact.
    is_correct: bool,
    /// The parts that have been lowered, each with what was assumed.
    done: RefCell<Vec<(Tree, Vec<Assumption>, Subformula<'f>)>>,
}

type Lowered<'f> = Result<Subformula<'f>, Unevaluated>;

impl<'t, 'f> Lowering<'t, 'f> {
    pub fn new(
        inputs: &'t [Subformula<'f>],
        statements: &'t [Statement],
        is_correct: bool,
    ) -> Self {
        Self {
            dataflow: inputs[0].dataflow,
            inputs,
            statements,
            is_correct,
            done: RefCell::default(),
        }
    }

    pub fn statement(&self, statement: &Statement) -> Lowered<'f> {
        let Statement { tree, is_result, .. } = statement;
        match self.is_correct && *is_result && self.terms(tree).len() == 1 {
            true => self.for_rounding_to_odd(tree, &[]),
            false => self.part(tree, &[]),
        }
    }

    /// The part of the formula whose value a vertex has at every operand, if there is one.
    pub fn tree_of(&self, id: usize) -> Option<Tree> {
        let done = self.done.borrow();
        let found = done.iter().find(|(_, assumed, value)| assumed.is_empty() && value.id == id);
        found.map(|(tree, ..)| tree.clone())
    }

    fn part(&self, tree: &Tree, assumed: &[Assumption]) -> Lowered<'f> {
        // A part that is also needed outside a branch is built once, for every value.
        let is_free =
            matches!(tree, Tree::Input(_) | Tree::Negation(_) | Tree::Call(Builtin::Abs, _));
        let applies = |x: &&Assumption| is_free || !self.occurs_outside(tree, &x.branch);
        let inner = assumed.iter().filter(applies).cloned().collect_vec();
        let known = self
            .done
            .borrow()
            .iter()
            .find(|done| done.0 == *tree && done.1 == inner)
            .map(|done| done.2);
        let value = match known {
            Some(value) => value,
            None => {
                let outer = self.dataflow.origin.replace(Some(tree.clone().into()));
                let value = self.root(tree, &inner)?;
                self.dataflow.origin.replace(outer);
                self.done.borrow_mut().push((tree.clone(), inner, value));
                value
            }
        };
        let id =
            assumed.iter().fold(value.id, |id, x| if id == x.tested { x.narrowed } else { id });
        Ok(Subformula { id, ..value })
    }

    fn results(&self) -> impl Iterator<Item = &Tree> {
        self.statements.iter().filter(|statement| statement.is_result).map(|result| &result.tree)
    }

    fn occurs_outside(&self, part: &Tree, branch: &Tree) -> bool {
        fn occurs(part: &Tree, branch: &Tree, tree: &Tree) -> bool {
            tree != branch
                && (tree == part || tree.operands().iter().any(|x| occurs(part, branch, x)))
        }
        self.results().any(|result| occurs(part, branch, result))
    }

    /// Whether some other quotient has the same divisor, so that one reciprocal can serve both.
    fn shares_divisor(&self, dividend: &Tree, divisor: &Tree) -> bool {
        fn has_other(tree: &Tree, dividend: &Tree, divisor: &Tree) -> bool {
            matches!(tree, Tree::Binary(Infix::Divide, x) if x[1] == *divisor && x[0] != *dividend)
                || tree.operands().iter().any(|x| has_other(x, dividend, divisor))
        }
        !self.is_correct && self.results().any(|result| has_other(result, dividend, divisor))
    }

    /// Lowers `tree`, which is `a / b`.
    fn quotient(&self, tree: &Tree, [a, b]: [&Tree; 2], assumed: &[Assumption]) -> Lowered<'f> {
        let (dividend, divisor) = (self.part(a, assumed)?, self.part(b, assumed)?);
        // A divider can round to odd and a product cannot. So under correct rounding, only a result
        // that is then exact multiplies by the reciprocal of a scale.
        let may_multiply =
            !self.is_correct || dividend.is_exact() && self.results().any(|result| result == tree);
        Ok(match may_multiply.then(|| divisor.inverse_of_scale()).flatten() {
            Some(inverse) => dividend * inverse,
            None if self.shares_divisor(a, b) => dividend * (1.0 / divisor),
            None => dividend / divisor,
        })
    }

    fn constant(&self, tree: &Tree) -> Lowered<'f> {
        self.dataflow.evaluated(tree).ok_or_else(|| Unevaluated(tree.clone()))
    }

    fn root(&self, tree: &Tree, assumed: &[Assumption]) -> Lowered<'f> {
        let part = |tree| self.part(tree, assumed);
        let compound =
            COMPOUNDS.iter().find_map(|(form, define)| Some((form.parts(tree)?, define)));
        Ok(match (tree, compound) {
            (&Tree::Input(position), _) => self.inputs[position],
            (Tree::Pi | Tree::Literal(_), _) => self.constant(tree)?,
            _ if tree.is_constant() => self.constant(tree)?,
            (_, Some((parts, define))) => define(part(parts[0])?),
            (Tree::Negation(inner), _) => -part(inner)?,
            (Tree::Call(function, argument), _) => self.call(*function, argument, assumed)?,
            (Tree::If(comparison, operands), _) => {
                self.conditional(*comparison, operands, assumed)?
            }
            (Tree::Binary(operator, operands), _) => {
                let [a, b] = &**operands;
                match operator {
                    Infix::Add | Infix::Subtract => self.sum(tree, assumed)?,
                    Infix::Multiply => part(a)? * part(b)?,
                    Infix::Divide => self.quotient(tree, [a, b], assumed)?,
                    Infix::Power if a.is_constant() => {
                        let log = Tree::smooth(Log2, Tree::Call(Builtin::Abs, a.clone().into()));
                        part(a)?.pow_by_logarithm(part(b)?, self.constant(&log)?)
                    }
                    Infix::Power => part(a)?.pow(part(b)?),
                    Infix::Min => part(a)?.min(part(b)?),
                    Infix::Max => part(a)?.max(part(b)?),
                    Infix::Atan2 => part(a)?.atan2(part(b)?),
                    Infix::Hypot => part(a)?.hypot(part(b)?),
                }
            }
        })
    }

    /// The terms of a chain of additions, each with a flag that is set if it is subtracted. A sum
    /// that is subtracted stays one term, for the sign of its zero, and so does one with a name.
    fn terms<'a>(&self, tree: &'a Tree) -> Vec<(bool, &'a Tree)> {
        let of_operand = |operand: &'a Tree| {
            let is_named = self.statements.iter().any(|statement| statement.tree == *operand);
            if is_named || operand.is_constant() {
                vec![(false, operand)]
            } else {
                self.terms(operand)
            }
        };
        match tree {
            Tree::Binary(Infix::Add, x) => [of_operand(&x[0]), of_operand(&x[1])].concat(),
            Tree::Binary(Infix::Subtract, x) => [of_operand(&x[0]), vec![(true, &x[1])]].concat(),
            _ => vec![(false, tree)],
        }
    }

    fn sum(&self, tree: &Tree, assumed: &[Assumption]) -> Lowered<'f> {
        let term = |(negated, term)| Ok((negated, self.part(term, assumed)?));
        let terms: Vec<_> = self.terms(tree).into_iter().map(term).try_collect()?;
        let sum = self.dataflow.sum(&terms);
        let may_cancel = self.is_correct || !Subformula::have_one_sign(&terms);
        let is_exact = terms.iter().all(|(_, term)| term.is_exact());
        let has_twice = !terms.iter().map(|(_, term)| term.id).all_unique();
        let expanded = (may_cancel && (!is_exact || has_twice))
            .then(|| self.expanded(tree, self.is_correct, assumed));
        Ok(expanded.flatten().map_or(sum, |expanded| {
            let signed = terms.iter().map(|&(negated, x)| if negated { -x } else { x });
            expanded.but(SpecialCase::SumOf, &signed.collect_vec())
        }))
    }

    /// Applies `function`. If that depends on how far an inexact argument is from ±1, the distance is
    /// multiplied out first.
    fn call(&self, function: Builtin, argument: &Tree, assumed: &[Assumption]) -> Lowered<'f> {
        let x = self.part(argument, assumed)?;
        let distance = |text, terms: &dyn Fn() -> [Subformula<'f>; 2]| {
            (self.dataflow.approach.minds_zeros && !x.is_exact()).then_some(())?;
            let sum = Tree::of(text, std::slice::from_ref(argument));
            Some(self.expanded(&sum, false, assumed)?.but(SpecialCase::SumOf, &terms()))
        };
        let excess = || distance("x - 1", &|| [x, x.number(-1.0)]);
        let by_distance = match function {
            Builtin::Smooth(log @ (Log | Log2 | Log10)) => {
                excess().map(|excess| x.log_by_excess(log, excess))
            }
            Builtin::Smooth(Log1p) => {
                distance("x + 1", &|| [x, x.number(1.0)]).map(|sum| sum.log_by_excess(Log, x))
            }
            Builtin::Smooth(Acosh) => excess().map(Subformula::acosh_by_excess),
            Builtin::Smooth(Asin | Acos | Atanh) | Builtin::Erfinv => {
                distance("1 - abs(x)", &|| [x.number(1.0), -x.abs()])
                    .map(|complement| x.call_with_complement(function, |_| complement))
            }
            Builtin::Floor | Builtin::Ceil | Builtin::Trunc => {
                Some(self.for_rounding_to_odd(argument, assumed)?.call(function))
            }
            _ => None,
        };
        Ok(by_distance.unwrap_or_else(|| x.call(function)))
    }

    /// Lowers `tree` as quotients and roots of exact terms if it can, since those can be rounded to odd.
    fn for_rounding_to_odd(&self, tree: &Tree, assumed: &[Assumption]) -> Lowered<'f> {
        let value = self.part(tree, assumed)?;
        Ok(match tree {
            _ if value.is_exact() => value,
            Tree::Call(Builtin::Sqrt, x) => {
                self.for_rounding_to_odd(x, assumed)?.call(Builtin::Sqrt)
            }
            _ => {
                let expanded = self.expanded(tree, true, assumed);
                expanded.map_or(value, |expanded| expanded.but(SpecialCase::SumOf, &[value]))
            }
        })
    }

    /// Multiplies out `tree`, if the approach does that. The result is right where every term is finite.
    fn expanded(
        &self,
        tree: &Tree,
        is_rounded_to_odd: bool,
        assumed: &[Assumption],
    ) -> Option<Subformula<'f>> {
        self.dataflow.approach.expands.then_some(())?;
        ExactTerms::of(tree, self.inputs[0], is_rounded_to_odd, &|part| {
            self.part(part, assumed).ok()
        })
    }

    fn conditional(
        &self,
        comparison: Comparison,
        [p, q, r, s]: &[Tree; 4],
        assumed: &[Assumption],
    ) -> Lowered<'f> {
        let (left, right) = (self.part(p, assumed)?, self.part(q, assumed)?);
        let (of_left, of_right) = (&left.vertex().values, &right.vertex().values);
        let is_sure = !of_left.may_be_nan && !of_right.may_be_nan;
        if let Some(holds) = Select::decided(comparison, of_left, of_right).filter(|_| is_sure) {
            return self.part(if holds { r } else { s }, assumed);
        }

        // A comparison with a constant narrows the other operand, or the number whose magnitude
        // that is. `below` is the order of the two if the other operand is below the constant.
        let (tested, limit, below) = match p.is_constant() {
            true => (q, of_left.hull(), Ordering::Greater),
            false => (p, of_right.hull().filter(|_| q.is_constant()), Ordering::Less),
        };
        let branch = |branch: &Tree, holds: bool| {
            let Some(limit) = &limit else { return self.part(branch, assumed) };
            let is_taken = |order| comparison.holds(Some(order)) == holds;
            let bounds = ValueRange::new(
                if is_taken(below) { MinusInfinity } else { limit.lo.clone() },
                if is_taken(below.reverse()) { Infinity } else { limit.hi.clone() },
            );
            let (x, values) = match tested {
                Tree::Call(Builtin::Abs, inner) => {
                    let x = self.part(inner, assumed)?;
                    let magnitudes = ValueRange::new(bounds.lo.max(0.0.into()), bounds.hi);
                    (x, x.vertex().values.with_magnitudes(&magnitudes, magnitudes.lo.is_zero()))
                }
                _ => {
                    let x = self.part(tested, assumed)?;
                    (x, x.vertex().values.within(&bounds))
                }
            };
            let assumption = Assumption {
                tested: x.id,
                narrowed: x.assuming(values).id,
                branch: branch.clone().into(),
            };
            self.part(branch, &[assumed, &[assumption]].concat())
        };
        let choices = [branch(r, true)?, branch(s, false)?];

        // Sides that are not exact are compared by the sign of their difference.
        let is_exact = left.is_exact() && right.is_exact();
        let difference = Tree::binary(Infix::Subtract, p.clone(), q.clone());
        let difference = (!is_exact).then(|| self.expanded(&difference, false, assumed)).flatten();
        let [left, right] = difference.map_or([left, right], |difference| {
            [difference.but(SpecialCase::OrderOf, &[left, -right]), left.number(0.0)]
        });
        Ok(left.select(Condition::Holds(comparison), &[right], choices))
    }
}
