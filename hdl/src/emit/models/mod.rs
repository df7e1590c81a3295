//! Prints a unit's bit-exact models in C and Python, and its FuseSoC core file. The models are
//! printed from the same program that the built-in evaluator runs.

mod c;
mod c_rows;
mod c_text;
mod exact;
mod fusesoc;
mod listing;
mod names;
mod python;
mod rows;

pub use c::c_model;
pub use fusesoc::fusesoc_core;
pub use names::{check_c_name, check_python_name};
pub use python::python_model;
