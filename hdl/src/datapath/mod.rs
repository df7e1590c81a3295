//! The arithmetic of a unit, written once as an untimed graph.
//!
//! `shell/` is the same for every unit. Between its unpacking and its rounding lies a
//! [`Datapath`](shell::Datapath), most often made of the operators of `operator/` on the numbers
//! of `real/`.
//!
//! `cores`, `formula`, `elementary`, `piecewise`, `instruction`, `integer` and `saturation` are
//! those datapaths. They take their significands from `method`, `recurrence` and `table`, and
//! `fold` makes a recurrence into a loop. `row` has the formulas that work on a whole row.
//! `merge_products`, `resource_budget` and `tabulate` rewrite a finished graph, and `side_by_side`
//! joins several.

pub mod analysis;
mod cores;
pub mod elementary;
pub mod fold;
pub mod formula;
pub mod instruction;
pub mod integer;
mod merge_products;
pub mod method;
pub mod operator;
pub mod piecewise;
pub mod real;
pub mod recurrence;
mod resource_budget;
pub mod row;
mod saturation;
pub mod shell;
mod side_by_side;
pub mod table;
mod tabulate;

pub use cores::{Cores, OpPlan, rounding_specs};
pub use resource_budget::ResourceBudget;
pub use saturation::{Saturated, always_saturates, saturates};
pub use side_by_side::SideBySide;
pub use tabulate::tabulations;
