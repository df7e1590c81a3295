//! Writes the files that describe a unit: its Verilog or VHDL, adapters, software models, Gappa
//! scripts, and traces of one operation's inner values. Each emitter reads a unit and changes
//! nothing.
//!
//! `rtl` makes the choices that `verilog` and `vhdl` share, and `export` puts a `header` above
//! their text. Files of mostly fixed text go through `template`.

pub mod adapter;
mod export;
mod gappa;
mod header;
pub mod models;
mod rtl;
pub mod rust_hdl;
mod template;
mod trace;
pub mod verilog;
pub mod vhdl;

pub use export::{export, export_vhdl, multiplier_verilog, verilog, verilog_as, vhdl};
pub use gappa::{GappaScript, Premise, gappa, gappa_script};
pub use header::header;
pub use template::render;
pub use trace::{Approximation, Trace, Traced, trace, trace_inner};
