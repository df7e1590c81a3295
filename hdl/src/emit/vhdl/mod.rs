//! A netlist as the text of a VHDL-2008 entity.

mod architecture;
mod attributes;
mod entity;
mod expression;
mod identifiers;
mod syntax;
mod table;

pub use entity::{entity, vhdl_file};
pub use identifiers::check_entity_name;
pub use syntax::bit_string;
