//! Chooses each function's algorithm: builds the likely ones, and keeps the best that is proved.

mod cost;
mod planner;
mod seeds;
mod shapes;
mod table_sharing;

pub use table_sharing::plan_formats;
