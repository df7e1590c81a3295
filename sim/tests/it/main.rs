//! Tests of the reference, the simulators and the generated units.

mod accuracy;
mod adapters;
mod advice;
mod budgets;
mod engines;
mod formulas;
mod ghdl;
mod handshake;
mod instructions;
mod iterative;
mod multiplier;
mod names;
mod pipelining;
mod portability;
mod proofs;
mod prove;
mod random_graphs;
mod reference;
mod rows;
mod script;
mod selection;
mod shared;
mod signature;
mod sizes;
mod synthesis;
mod text;
mod verifier;

use quorad_hdl::Options;

fn options(line: &str) -> Options {
    Options::from_command_line(line).unwrap_or_else(|error| panic!("{line}: {error}"))
}

fn unit(line: &str) -> quorad_hdl::Unit {
    quorad_hdl::generate(&options(line)).unwrap_or_else(|error| panic!("{line}: {error}"))
}

/// The `python3` beside this program has the Python packages that the tests need.
const NUMPY: quorad_sim::Tool =
    quorad_sim::Tool { names: &["numpy-config"], install: "scripts/setup" };
