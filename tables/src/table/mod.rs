//! Defines a fitted table, which is a layout with its contents and its proved error, and prints
//! reports about it.

mod align;
mod budget;
mod contents;
mod fitted;
mod listing;

pub use align::aligned;
pub use contents::FilledColumn;
pub use fitted::{Findings, Table};
pub use listing::TablePrecision;
