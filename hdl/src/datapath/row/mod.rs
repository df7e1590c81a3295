//! The functions of a whole row: softmax, RMSNorm and LayerNorm.
//!
//! Each is a short formula in `definitions`, and is analysed and built as any other formula is. It may
//! also use a few operators that look across the row.
//!
//! | file | operators |
//! |---|---|
//! | `element` | the row's first and its greatest element, and an element that is read again |
//! | `length` | the row's length, and its reciprocal |
//! | `gap` | how far a float is below the row's maximum |
//! | `sum`, `squares` | a sum over the row in fixed point, and the sum of its floats' squares |
//! | `scale` | a number or a sum over a power of two that the row decides |
//!
//! The sums share the adders of `accumulator`, and the shifters of `alignment`.
//!
//! Building them gives one graph for one lane, with links to the other lanes and transfers. `steps`
//! cuts it at those links into a [`RowFunction`](crate::ir::RowFunction).

mod accumulator;
mod alignment;
mod definitions;
mod element;
mod gap;
mod length;
pub mod limits;
mod scale;
mod squares;
mod steps;
mod sum;

pub use definitions::composition;
pub use steps::in_steps;
