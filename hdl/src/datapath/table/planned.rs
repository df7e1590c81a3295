//! Defines a table that may not have been fitted yet. Its *layout* gives its sizes and widths, and
//! *fitting* computes its contents. Fitting is slow, and a layout alone is enough to build and cost
//! a datapath.

use quorad_tables::{Table, TableLayout};
use std::ops::Deref;
use std::sync::Arc;

/// A table that is a seed, a result or an elementary function's kernel. The planner costs many
/// layouts, and fits only the best.
#[derive(Clone, Debug)]
pub enum PlannedTable {
    /// Its memories have no contents, and its error bound is a target that has not been proved.
    Unfitted(Arc<TableLayout>),
    Fitted(Arc<Table>),
}

impl Deref for PlannedTable {
    type Target = TableLayout;

    fn deref(&self) -> &TableLayout {
        match self {
            Self::Unfitted(layout) => layout,
            Self::Fitted(table) => table,
        }
    }
}

impl PlannedTable {
    pub fn unfitted(layout: TableLayout) -> Self {
        Self::Unfitted(Arc::new(layout))
    }

    /// Computes the contents for this layout, and proves their error. Returns `None` if that fails.
    pub fn fit(&self) -> Option<Self> {
        Some(Self::Fitted(Arc::new(quorad_tables::fit(self).ok()?)))
    }

    /// Returns the contents, if the table has been fitted.
    pub fn fitted(&self) -> Option<&Arc<Table>> {
        match self {
            Self::Unfitted(_) => None,
            Self::Fitted(table) => Some(table),
        }
    }
}
