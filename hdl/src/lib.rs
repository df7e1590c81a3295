//! The arithmetic units, scheduling and Verilog export of quorad.

mod advice;
pub mod arith;
pub mod block;
mod bound;
mod error;
pub mod format;
mod generate;
pub mod graph;
mod instruction;
pub mod interface;
mod models;
pub mod multiplier;
pub mod options;
mod pinned;
mod plan;
mod proof;
pub mod schedule;
pub mod shared;
pub mod target;
pub mod trace;
pub mod unit;
pub mod verilog;
pub mod words;

pub use advice::{explain, generate, remedy};
pub use block::UnitBlock;
pub use bound::ProofStep;
pub use error::{Conflict, Error, Refusal};
pub use format::Format;
pub use generate::{Unit, build};
pub use models::{check_c_name, check_python_name};
pub use options::Options;
pub use proof::{Evidence, Proof};
pub use target::{Area, Device};
pub use verilog::{check_module_name, export};
