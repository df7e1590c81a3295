//! Writes the self-checking test bench that goes with each unit, in Verilog or in VHDL.
//!
//! The two languages have a template each, and both drive and check the same things. Inside a bench
//! every signal has the usual name of its role, so no name from a formula can clash with the
//! bench's.

mod rows;
mod samples;
mod vectors;
mod verilog;
mod vhdl;

pub use samples::bench_vectors;
pub use verilog::testbench;
pub use vhdl::{GHDL, vhdl_testbench};
