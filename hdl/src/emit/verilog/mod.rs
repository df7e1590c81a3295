//! Prints a netlist as the text of a Verilog-2005 module.

mod body;
mod module_name;
mod source;
mod table;
mod text;

pub use body::module_body;
pub use module_name::check_module_name;
pub use source::{LICENSE_NOTICE, commented, source_file};
pub use text::{Text, WIDEST_LITERAL, concatenation, padded_literal, range};
