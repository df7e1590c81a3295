//! How a netlist reads as source, in either language: its names, its order, and what is inlined.

mod inline;
mod keywords;
mod names;
mod order;
mod places;
mod rom_style;

pub use keywords::{VERILOG_KEYWORDS, VHDL_KEYWORDS};
pub use names::Scope;
pub use order::{Step, heading, steps};
pub use places::Places;
pub use rom_style::{Attributes, rom_style};
