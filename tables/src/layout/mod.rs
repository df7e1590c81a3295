//! Describes the shape of a table, which is its segments, widths and datapath, without any
//! contents. That is enough to build the hardware and estimate its cost before the table is fitted.
//!
//! A `table` is either `multipartite`, or a `polynomial` on each part of a `segmentation`, which a
//! `scheme` evaluates. Both store their numbers in `column`s, and end in a `last_sum`.

mod column;
mod last_sum;
mod multipartite;
mod polynomial;
mod scheme;
mod segmentation;
mod table;

pub use column::{ColumnLayout, Layer, bit_length, varying_bits};
pub use last_sum::LastSum;
pub use multipartite::{MultipartiteLayout, OffsetField, Partition};
pub use polynomial::PolynomialLayout;
pub use scheme::{Scheme, SchemeStep, cut};
pub use segmentation::{SegmentRun, Segmentation, TableSegment};
pub use table::{NamedColumn, TableDesign, TableLayout};
