//! Finds the exact value of a formula at one operand, and the results that a unit may give for it.
//!
//! The value is first enclosed in an interval of doubles. If that interval is too wide to decide
//! the result, the value is worked out again with exact rational arithmetic, identities and wider
//! floats.
//!
//! `enclose` makes those attempts, `allowed` turns an enclosure into results, and `tolerance` widens
//! those. The intervals are in `interval`, `smooth`, `erfinv` and `builtins`, and the exact arithmetic
//! is in `symbolic` and `identities`. `constant` evaluates a formula that has no input, and `closest`
//! finds how near a formula comes to zero at any operands. `rewrite` gives a formula forms that are
//! easier to enclose, by the matching in `pattern`.

mod allowed;
mod builtins;
mod closest;
mod constant;
mod doubles;
mod enclose;
mod ends;
mod erfinv;
mod grid;
mod identities;
mod interval;
mod pattern;
mod rational;
mod rewrite;
mod smooth;
mod symbolic;
mod tolerance;
mod wide;

pub use allowed::{AllowedCodes, Results, RoundingCorrection, Unsettled};
pub use closest::{ClosestApproach, OperandSet};
pub use constant::{ConstantValue, constant};
pub use enclose::PRECISIONS;
pub use grid::CodeGrid;
pub use pattern::{Pattern, RewriteRule};
pub use rational::{dyadic, literal_value};
