//! From a request to layouts, and from a layout to a table, in any family.

mod families;
mod refusal;

pub use families::{direct_table, fit, layouts, squarer_layouts};
pub use refusal::TableRefusal;
