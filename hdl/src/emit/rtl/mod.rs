//! Makes the choices that the Verilog and VHDL printers share: the signals' names, their order, the
//! numbers of their bits, which gates are inlined, and the attributes of tables and memories.

mod inline;
mod names;
mod numbering;
mod order;
mod rom_style;

pub use names::Scope;
pub use numbering::BitNumbering;
pub use order::{SourceItem, heading, source_items};
pub use rom_style::{Attributes, ram_style, rom_style};
