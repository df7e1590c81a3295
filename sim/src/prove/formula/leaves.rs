//! Recognizes the parts of a formula's syntax tree that are read as a whole: constants, and sums of two
//! inputs or of an input and a constant. The reference's evaluator encloses the constants.

use super::sum::WrittenTerm;
use crate::function::formula::{FormulaValue, PRECISIONS, enclose};
use crate::number::{Magnitude, Radical, Tolerance};
use quorad_hdl::syntax::{Infix, Tree};
use quorad_tables::{Dyadic, Interval};

/// Encloses a constant that is neither zero, infinite nor a NaN. Returns its sign and its magnitude.
pub fn constant(tree: &Tree) -> Option<(bool, Interval)> {
    let around = |number: &Radical| {
        // The last bit is set if the significand is not exact.
        let real = number.real(Tolerance::NONE);
        let point = Interval::point(Dyadic::new(real.significand, 0));
        point.widened(&Dyadic::new(real.significand & 1, 0)).scaled(real.exponent - 127)
    };
    // The evaluator needs an input, even if nothing reads it.
    match enclose(tree, &[(false, Magnitude::Zero)], PRECISIONS[2])? {
        FormulaValue::Special(_) => None,
        FormulaValue::Exactly((negative, number)) => Some((negative, around(&number))),
        FormulaValue::Between { ends: [(negative, end), _], width } => {
            let range = around(&end).widened(&Dyadic::pow2(width.try_into().ok()?));
            range.lo.is_positive().then_some((negative, range))
        }
    }
}

/// The terms of a sum of two inputs, or of an input and a constant.
pub fn addends(tree: &Tree) -> Option<[WrittenTerm; 2]> {
    let Tree::Binary(operator @ (Infix::Add | Infix::Subtract), terms) = tree else { return None };
    let addend = |term: &Tree, negated: bool| match *term {
        Tree::Input(at) => Some(WrittenTerm::Input(at, negated)),
        _ if term.is_constant() => constant(term).map(|(negative, size)| {
            WrittenTerm::Constant(if negative == negated { size } else { -size })
        }),
        _ => None,
    };
    Some([addend(&terms[0], false)?, addend(&terms[1], *operator == Infix::Subtract)?])
        .filter(|_| !tree.is_constant())
}

/// Adds to `found` each sum of `tree` that has [`addends`], unless it is there already.
pub fn find_sums<'t>(tree: &'t Tree, found: &mut Vec<&'t Tree>) {
    match addends(tree) {
        Some(_) if !found.contains(&tree) => found.push(tree),
        _ => tree.operands().iter().for_each(|operand| find_sums(operand, found)),
    }
}
