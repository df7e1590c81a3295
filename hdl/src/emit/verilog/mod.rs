//! A netlist as the text of a Verilog-2005 module.

mod body;
mod inline;
mod names;
mod places;
mod source;
mod table;
mod text;

pub use body::module_body;
pub use names::{Scope, check_module_name};
pub use source::{NO_CONDITIONS, commented, source_file};
pub use text::{Text, concatenation, range};
