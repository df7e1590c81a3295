//! The self-checking test bench that goes with each unit.

mod vectors;
mod verilog;
mod vhdl;

use crate::{Case, Outcome};
use quorad_hdl::Unit;
use vectors::Vectors;

/// The module `{name}_tb`, which runs `vectors` through the module `name` and prints PASS, or FAIL
/// with a non-zero exit status. Each case comes with its allowed outcomes, at least one; a result
/// between two of them is allowed too. Under `--abs-error` each sign has a range of its own.
pub fn testbench(unit: &Unit, name: &str, vectors: &[(Case, Vec<Outcome>)]) -> String {
    verilog::bench(unit, name, &Vectors::new(unit, vectors))
}

/// As [`testbench`], for the entity `name`.
pub fn vhdl_testbench(unit: &Unit, name: &str, vectors: &[(Case, Vec<Outcome>)]) -> String {
    vhdl::bench(unit, name, &Vectors::new(unit, vectors))
}

/// The simulator that a bench in VHDL tells its reader to run.
pub const GHDL: crate::Tool = crate::Tool { names: &["ghdl"], install: "apt-get install ghdl" };
