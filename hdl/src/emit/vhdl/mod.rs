//! Prints a netlist as an entity, in VHDL-93 that is also valid VHDL-2008.

mod architecture;
mod entity;
mod expression;
mod identifiers;
mod syntax;
mod table;

pub use entity::{entity, vhdl_file};
pub use identifiers::check_entity_name;
pub use syntax::bit_string;
