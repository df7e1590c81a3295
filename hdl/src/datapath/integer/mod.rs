//! Divides integers and takes their roots, and does the same for fixed-point encodings read as
//! integers. The signs are taken off, unsigned logic works on the magnitudes, and the signs are put
//! back. That logic is either a restoring recurrence (`direct.rs`) or a unit of unsigned fixed
//! point (`unsigned_core.rs`).

mod direct;
pub mod limits;
mod magnitude;
mod mixed;
mod signs;
mod unrolled;
mod unsigned_core;

pub use direct::{DirectPath, Problem, split};
pub use magnitude::{FormatLines, SignMagnitude, by_format};
pub use mixed::WithIntegers;
pub use signs::Signs;
pub use unrolled::Unrolled;
pub use unsigned_core::{
    AroundCore, IntegerOperands, divisor_lines, format_lines, remainder, shows_remainder,
    unsigned_core,
};
