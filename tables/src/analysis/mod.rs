//! Finds a segment's minimax polynomial, and bounds the error of given coefficients. `exhaustive`
//! tries every operand, and `deviation` uses interval arithmetic with the bounds from `truncation`.

pub mod deviation;
pub mod exhaustive;
pub mod minimax;
pub mod truncation;
