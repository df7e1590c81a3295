//! Finds a segment's minimax polynomial, and bounds the error of given coefficients. `exhaustive`
//! tries every operand, and `sampled` uses interval arithmetic with the bounds from `truncation`.

pub mod exhaustive;
pub mod minimax;
pub mod sampled;
pub mod truncation;
