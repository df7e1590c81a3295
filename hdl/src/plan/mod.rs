//! The planner chooses each function's algorithm and tables. It builds the likely candidates,
//! estimates the cost of each, and keeps the cheapest one whose error bound can be proved.

mod cost;
mod elementary;
mod loops;
mod operators;
mod piecewise;
mod planner;
mod search;
mod seeds;
mod shapes;
mod table_sharing;
mod whole_table;

pub use cost::{pipeline_cost, weigh};
pub use elementary::plan_tables;
pub use loops::plan_loop;
pub use operators::OperatorPlanner;
pub use piecewise::{MOST_SEGMENTS, plan_piecewise};
pub use search::Ranking;
pub use table_sharing::{plan_cores, plan_formats};
pub use whole_table::whole_table;
