//! The datapath of a formula that is made of operators, such as `a*rsqrt(b)`.
//!
//! Each operator takes the unrounded results of the operators before it. Its range and its error
//! follow from theirs. At the end a constant is added, so that 0 ≤ computed - exact < 1 ulp. The
//! unit's last stage can then simply truncate, and the result is faithful. Every operator keeps the
//! fewest guard bits with which that holds.

mod composition;
mod datapath;
pub mod limits;

pub use composition::Composition;
pub use datapath::{BuiltOperator, Composed, OperatorChoice, Precision};
