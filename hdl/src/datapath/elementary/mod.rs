//! Builds the elementary functions: exponentials, logarithms, sines and cosines. Each reduces its
//! operand to a small range, reads one table, and reconstructs its result from the table's value. A
//! unit's functions share their shifters and the interpolator that evaluates the tables.
//!
//! `exponential`, `logarithm` and `circular` each implement the trait in `reduced`, and
//! `reductions` lists them. `power` does so for a reciprocal or a root in the same unit. They read
//! an `argument`, and may use `radians` to reduce an angle and `ratio` to stay accurate near a
//! zero. `functions` prepares a unit for the planner, and `datapath` builds it with the planner's
//! tables. `call` builds one function as a step of a formula.
//!
//! For a wide result, `tang_exp` and `tang_log` take the place of the one table, and `rotation`
//! does so for a sine and a cosine together. They read exact constants, and sum a short `series`.

mod argument;
mod call;
mod circular;
mod datapath;
mod exponential;
mod functions;
pub mod limits;
mod logarithm;
mod power;
mod radians;
mod ratio;
mod reduced;
mod reductions;
mod rotation;
mod series;
mod tang_exp;
mod tang_log;
#[cfg(test)]
mod tests;

pub use argument::AccuracyTarget;
pub use call::{FunctionCall, FunctionValue, evaluate, sine_and_cosine};
pub use datapath::Interpolated;
pub use functions::Elementary;
pub use radians::closest_approach_of;
pub use reduced::TableSpec;
pub use reductions::kernel_of;
