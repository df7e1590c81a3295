//! The operators on unrounded numbers, a file each. A file gives the operator's special values, its
//! exponent, its operation on significands, and what it does to the errors of its operands.

mod context;
mod div;
mod product;
mod recip;
mod rsqrt;
mod sign;
mod sqrt;

pub use context::{Operator, OperatorPlan};

use crate::spec::Function;

/// Every operator that a formula can be built from. The first that matches a subformula builds it.
pub const OPERATORS: &[&dyn Operator] = &[
    &product::Product,
    &recip::Recip,
    &div::Div,
    &sqrt::Sqrt,
    &rsqrt::Rsqrt,
    &sign::Sign::Negated,
    &sign::Sign::Absolute,
];

/// Returns the operator that computes `function`. A remainder comes from the divider.
pub fn definition(function: Function) -> &'static dyn Operator {
    let core = if function == Function::Rem { Function::Div } else { function };
    *OPERATORS.iter().find(|operator| operator.core() == Some(core)).expect("each has an operator")
}
