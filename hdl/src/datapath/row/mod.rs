//! The functions of a whole row: softmax, RMSNorm and LayerNorm.
//!
//! Each is a short formula in `definitions`, and is analysed and built as any other formula is. It may
//! also use a few operators that look across the row.
//!
//! | file | operators |
//! |---|---|
//! | `element` | the row's length, its first and its greatest element, and an element that is read again |
//! | `gap` | how far a float is below the row's maximum |
//! | `sum` | the sum over the row, for which `accumulator` has the adders |
//! | `scale` | a number or a sum over a power of two that the row decides |
//!
//! That gives one graph for one lane, with links to the other lanes and transfers. `steps` cuts it at
//! those links into a [`RowFunction`](crate::ir::RowFunction).

mod accumulator;
mod definitions;
mod element;
mod gap;
pub mod limits;
mod scale;
mod steps;
mod sum;

pub use definitions::composition;
pub use steps::in_steps;
