//! Reads the specification of one result from the formula's syntax tree, and from nothing that the
//! generator made of it.
//!
//! The result's class and sign come from SMT-LIB's own operations, with 1 in place of each finite
//! magnitude. A sum counts as an input, and no other operation turns a zero, an infinity or a NaN into an
//! ordinary number. So an ordinary result has only ordinary parts, and its magnitude is the same
//! formula applied to the inputs' magnitudes.

use super::leaves::{addends, constant, find_sums};
use super::sum::WrittenSum;
use super::terms::{Subterm, Terms};
use crate::function::formula::inputs_of;
use crate::prove::ModelCase;
use crate::prove::shell::ports::OPERANDS;
use crate::prove::smt::any_of;
use quorad_hdl::syntax::{Builtin, Infix, Tree};
use quorad_hdl::{Formula, MOST_OPERANDS};
use quorad_tables::Interval;

/// A power is written out as products if its exponent is at most this.
const MOST_POWER: f64 = 64.0;

/// One result, as the text defines it.
pub struct Written {
    /// The positions of the inputs that it reads.
    pub inputs: Vec<usize>,
    /// The positions of its sums among those of the whole formula.
    pub sums: Vec<usize>,
    /// It is a polynomial in several inputs.
    is_fused: bool,
    /// The terms from which its magnitude is built, and the position of the magnitude itself among
    /// them.
    pub terms: Terms,
    pub magnitude: usize,
    /// The class of each part in SMT-LIB, and the position of the whole result's class among them.
    classes: Vec<String>,
    class: usize,
    /// For each product, the statement that it is zero times infinity.
    indeterminate: Vec<String>,
}

/// The term for the magnitude of the sum at this position.
pub fn sum_as_input(index: usize) -> Subterm {
    Subterm::Input(MOST_OPERANDS + index)
}

/// Whether a result is a polynomial in several inputs, which follows IEEE 754's rules for a fused operation.
fn is_fused(tree: &Tree) -> bool {
    tree.is_polynomial() && inputs_of(tree).len() > 1
}

impl Written {
    /// Reads each result, and the formula's sums. Fails if the claims do not cover some operator.
    pub fn all(
        case: &ModelCase<'_>,
        formula: &Formula,
    ) -> Result<(Vec<Self>, Vec<WrittenSum>), String> {
        let mut trees = Vec::new();
        formula.statements().iter().for_each(|statement| find_sums(&statement.tree, &mut trees));
        let sums = trees.iter().enumerate().map(|(index, &tree)| {
            let fused = formula.results().any(|it| it.tree.contains(tree) && is_fused(&it.tree));
            let sum = addends(tree).and_then(|terms| WrittenSum::new(case, index, terms, fused));
            sum.ok_or(format!("no claim covers {} in these formats", formula.spelled(tree)))
        });
        let results = formula.results().map(|result| Self::new(formula, &result.tree, &trees));
        Ok((results.collect::<Result<_, _>>()?, sums.collect::<Result<_, _>>()?))
    }

    fn new(formula: &Formula, tree: &Tree, all_sums: &[&Tree]) -> Result<Self, String> {
        let inputs = inputs_of(tree);
        let (sums, terms, magnitude, classes, class, indeterminate) = Default::default();
        let is_fused = is_fused(tree);
        let mut text =
            Self { inputs, sums, is_fused, terms, magnitude, classes, class, indeterminate };
        [text.class, text.magnitude] = text.part(tree, all_sums).map_err(|part| {
            let operator = match part {
                _ if part.is_constant() => "a constant that is zero or not finite",
                Tree::Call(function, _) => function.name(),
                Tree::Binary(Infix::Add | Infix::Subtract, _) => {
                    "a sum whose terms are not inputs or constants"
                }
                Tree::Binary(Infix::Power, _) => "a general power",
                Tree::Binary(operator, _) => operator.call_name().unwrap_or_default(),
                _ => "if",
            };
            format!("no claim covers {operator}, as in {}", formula.spelled(part))
        })?;
        Ok(text)
    }

    /// Defines `special`, the result's class.
    pub fn classes(&self) -> String {
        let parts = self.classes.iter().enumerate();
        let parts = parts.map(|(at, class)| format!("(define-fun part{at} () Class {class})\n"));
        format!("{}(define-fun special () Class part{})", parts.collect::<String>(), self.class)
    }

    /// States that a fused operation has zero times infinity, which is invalid even beside a quiet NaN.
    pub fn is_indeterminate(&self) -> String {
        any_of(self.indeterminate.iter().filter(|_| self.is_fused).cloned())
    }

    fn with_class(&mut self, class: String, magnitude: usize) -> [usize; 2] {
        self.classes.push(class);
        [self.classes.len() - 1, magnitude]
    }

    fn add(&mut self, class: String, magnitude: Subterm) -> [usize; 2] {
        let magnitude = self.terms.push(magnitude);
        self.with_class(class, magnitude)
    }

    fn product(&mut self, [a, x]: [usize; 2], [b, y]: [usize; 2]) -> [usize; 2] {
        let class = format!("(fp.mul RNE part{a} part{b})");
        self.indeterminate.push(format!(
            "(and (fp.isNaN {class}) (not (fp.isNaN part{a})) (not (fp.isNaN part{b})))"
        ));
        self.add(class, Subterm::Product(x, y))
    }

    fn quotient(&mut self, [a, x]: [usize; 2], [b, y]: [usize; 2]) -> [usize; 2] {
        self.add(format!("(fp.div RNE part{a} part{b})"), Subterm::Quotient(x, y))
    }

    fn inverse(&mut self, divisor: [usize; 2]) -> [usize; 2] {
        let one = self.add("one".into(), Subterm::Within(Interval::one()));
        self.quotient(one, divisor)
    }

    fn root(&mut self, [a, x]: [usize; 2]) -> [usize; 2] {
        self.add(format!("(fp.sqrt RNE part{a})"), Subterm::Root(x))
    }

    /// Raises to the power `halves / 2`, which is not zero. As in IEEE 754, a power that is not whole takes
    /// -0 and -∞ as positive.
    fn power(&mut self, mut base @ [a, x]: [usize; 2], halves: u32, negative: bool) -> [usize; 2] {
        let mut count = halves / 2;
        if halves % 2 == 1 {
            let unsigned = format!("(ite (fp.isNormal part{a}) part{a} (fp.abs part{a}))");
            base = self.with_class(unsigned, x);
            (base, count) = (self.root(base), halves);
        }
        let power = (1..count).fold(base, |power, _| self.product(power, base));
        if negative { self.inverse(power) } else { power }
    }

    /// Adds a part, and returns the positions of its class and its magnitude. The error is the part that
    /// is not covered.
    fn part<'t>(&mut self, tree: &'t Tree, sums: &[&Tree]) -> Result<[usize; 2], &'t Tree> {
        if tree.is_constant() {
            let (negative, magnitude) = constant(tree).ok_or(tree)?;
            let class = if negative { "(fp.neg one)" } else { "one" };
            return Ok(self.add(class.into(), Subterm::Within(magnitude)));
        }
        if let Some(index) = sums.iter().position(|&sum| sum == tree) {
            self.sums.push(index);
            return Ok(self.add(format!("sum{index}_class"), sum_as_input(index)));
        }
        Ok(match tree {
            &Tree::Input(at) => {
                self.add(format!("(class {}_wide)", OPERANDS[at]), Subterm::Input(at))
            }
            Tree::Negation(inner) | Tree::Call(Builtin::Abs, inner) => {
                let [a, x] = self.part(inner, sums)?;
                let operator = if matches!(tree, Tree::Negation(_)) { "neg" } else { "abs" };
                self.with_class(format!("(fp.{operator} part{a})"), x)
            }
            Tree::Call(function @ (Builtin::Sqrt | Builtin::Rsqrt), inner) => {
                let radicand = self.part(inner, sums)?;
                let root = self.root(radicand);
                if *function == Builtin::Rsqrt { self.inverse(root) } else { root }
            }
            Tree::Binary(operator @ (Infix::Multiply | Infix::Divide), operands) => {
                let (a, b) = (self.part(&operands[0], sums)?, self.part(&operands[1], sums)?);
                if *operator == Infix::Divide { self.quotient(a, b) } else { self.product(a, b) }
            }
            Tree::Binary(Infix::Power, operands) if operands[1].is_constant() => {
                let (negative, Interval { lo, hi }) = constant(&operands[1]).ok_or(tree)?;
                if lo != hi || lo.lsb() < Some(-1) || lo.to_f64() > MOST_POWER {
                    return Err(tree);
                }
                let base = self.part(&operands[0], sums)?;
                self.power(base, lo.scaled(1).to_f64() as u32, negative)
            }
            _ => return Err(tree),
        })
    }
}
