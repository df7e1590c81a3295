//! Bit-exact software models, printed from the same program that the built-in evaluator runs, and
//! the FuseSoC core file.

mod c;
mod fusesoc;
mod listing;
mod names;
mod python;

pub use c::c_model;
pub use fusesoc::fusesoc_core;
pub use names::{check_c_name, check_python_name};
pub use python::python_model;
