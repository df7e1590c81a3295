//! Computes the value of a formula at given inputs. This evaluator shares only the syntax tree with
//! the generator and uses another method, so that it can catch the generator's mistakes.
//!
//! A number here is an exact part plus an interval for the rest (`number.rs`), which `extended.rs`
//! carries beyond the range of floats. `evaluate.rs` walks the tree, and defines every function of
//! the language from the few of `primitive.rs`. Two kinds of formula are computed exactly, and
//! faster: sums of products by `sum.rs`, and products, quotients and roots by `product.rs`.
//! `rough.rs` has an evaluator in doubles, which only helps to choose operands.

mod error_function;
mod evaluate;
mod extended;
mod interval;
mod number;
mod pi;
mod power;
mod primitive;
mod product;
mod rough;
mod sum;
mod walk;

pub use interval::{PRECISIONS, Precise};
pub use product::SignedRadical;
pub use rough::roughly;
pub use sum::ExactSum;
pub use walk::{ResultTree, inputs_of, subtrees};

use super::Signed;
use evaluate::evaluate;
use itertools::Itertools;
use number::Intermediate;
use quorad_hdl::syntax::Tree;

/// What is known of a formula's value.
pub enum FormulaValue {
    /// It is a zero, an infinity or a NaN.
    Special(f64),
    /// It is this number, with no error.
    Exactly(SignedRadical),
    /// It is in an interval that is less than `2^width` wide. The two numbers lie just inside the
    /// interval's lower and upper end.
    Between { ends: [SignedRadical; 2], width: isize },
}

/// Evaluates a formula with `bits` of precision. Returns `None` if that is too few to decide a
/// step, such as whether a divisor is zero.
pub fn enclose(tree: &Tree, inputs: &[Signed], bits: usize) -> Option<FormulaValue> {
    if let Some(sum) = (ExactSum { inputs, rounds_down: false }).value(tree) {
        return Some(sum.map_or_else(FormulaValue::Special, FormulaValue::Exactly));
    }
    if let Some(product) = product::exact_product(tree, inputs) {
        return Some(FormulaValue::Exactly(product));
    }
    let inputs = inputs.iter().map(|&input| Intermediate::of_operand(input, bits).into());
    Some(match evaluate(tree, &inputs.collect_vec())?.value {
        Intermediate::Special(special, _) => FormulaValue::Special(special),
        Intermediate::Finite(number) => match number.hull() {
            hull if hull.low != hull.high => FormulaValue::Between {
                ends: [hull.low.nudged(1), hull.high.nudged(-1)],
                // `hull - hull` is the interval ±(high - low), so its `top` bounds the width.
                width: (hull + &-hull).top(),
            },
            hull if hull.low.is_zero() => FormulaValue::Special(0.0),
            hull => FormulaValue::Exactly(hull.low.nudged(0)),
        },
    })
}
