//! Fits lookup tables to functions such as `1/x`, and proves bounds on their errors.
//!
//! [`layouts`] lists the [`TableLayout`]s that could meet a [`TableRequest`], quickly enough to
//! cost them all. [`fit()`] fills one in and proves its error, which makes a [`Table`].
//!
//! A folder imports only from those before it: `exact`, `kernel`, `spec`, `layout`, `analysis`,
//! `table`, `polynomial`, `multipartite`, `fit`, `selection`.

mod analysis;
mod exact;
mod fit;
mod kernel;
mod layout;
mod multipartite;
mod polynomial;
mod selection;
mod spec;
mod table;

pub use exact::{Constant, Dyadic, Interval, PointFunction};
pub use fit::{TableRefusal, direct_table, fit, layouts, squarer_layouts};
pub use kernel::{Kernel, KernelError, MAX_DEGREE, Series};
pub use layout::{
    Layer, NamedColumn, OffsetField, Partition, PolynomialLayout, Scheme, SchemeStep, SegmentRun,
    Segmentation, TableDesign, TableLayout,
};
pub use selection::{CarrySaveSelection, DigitSelection, SelectionColumn};
pub use spec::{Family, MAX_INPUT_BITS, MAX_OUTPUT_BITS, Measure, Segments, TableRequest};
pub use table::{Table, TablePrecision, aligned};
