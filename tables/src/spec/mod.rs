//! Defines the request for a table, the interval that its error must stay in, and the ways in which
//! fitting can fail.

mod request;
mod window;

pub use request::{
    Family, MAX_ENTRIES, MAX_INPUT_BITS, MAX_OUTPUT_BITS, Measure, Segments, TableError,
    TableRequest,
};
pub use window::{ErrorBounds, FitWindow};
