//! Wraps netlists as rust-hdl blocks, so that rust-hdl can simulate them, record their waveforms
//! and export them.

mod fields;
mod graph_block;
mod module;
mod pin;
mod typed;

pub use graph_block::GraphBlock;
pub use module::exported_module;
pub use typed::{MultiplierBlock, UnitBlock};
