//! Builds the hardware that evaluates a table from `quorad_tables`.
//!
//! `evaluate` builds one table, and `shared` builds several that take turns. Both read coefficients
//! through `memory`, and combine them in `interpolator` or in `multipartite`.

mod evaluate;
mod interpolator;
pub mod limits;
mod memory;
mod multipartite;
mod planned;
mod polynomial;
mod saving;
mod shared;
#[cfg(test)]
mod tests;

pub use evaluate::{operand_value, table_result};
pub use interpolator::{SchemeUse, interpolate};
pub use planned::PlannedTable;
pub use saving::{Saving, table_graph, table_logic};
pub use shared::{TableUse, shared_results};
