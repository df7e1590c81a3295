//! Builds any function of one short operand, given the results that each operand may have.
//!
//! Comparators pick out the *bypass ranges*, where the result is a constant or the shifted operand.
//! A *symmetry* may fold the other operands onto one sign, which gives the table's *key*. The keys
//! are cut into *pieces* by their leading bits, and each piece into equal *segments*. On each
//! segment a polynomial gives the result's encoding. Where results are correctly rounded, a few
//! more bits for each operand say what to add to that.
//!
//! `outline` finds what is left for the table, `table` cuts it into segments, and `fit` fits each.
//! `design` joins those parts, and `hardware` builds the table's logic. `flags` adds the flags of a
//! table that is not correctly rounded.

mod bypass;
mod correction;
mod design;
mod fit;
mod flags;
mod hardware;
pub mod limits;
mod outline;
mod sparse;
mod symmetry;
mod table;

pub use bypass::{BypassPolicy, BypassSearch};
pub use design::{Explanation, PiecewiseDesign};
pub use fit::{CoefficientBits, Polynomials};
pub use flags::faithful_flags;
pub use outline::Outline;
pub use symmetry::Symmetry;
pub use table::{LongestSegments, PieceSegmentation, PiecewiseTable};
