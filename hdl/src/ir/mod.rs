//! Defines the netlist, the passes that tidy and check it, and its evaluators. Nothing here knows a
//! device.
//!
//! A `graph` is a list of nodes, each an `op` whose inputs are `signal`s. `prune`, `invert` and
//! `naming` tidy it, and `validate` checks it. `eval` runs a graph that has no registers, and
//! `machine` one that has. A `row` function is a list of graphs that together work on a whole row.

mod eval;
mod graph;
mod invert;
mod machine;
mod naming;
mod op;
mod prune;
mod row;
mod signal;
mod validate;

pub use eval::{Code, Evaluator, Extraction, Layout, Port, Program, Step, WORD_BITS};
pub use graph::{Graph, Named, Naming, Node, SignalReader, memories};
pub use machine::Machine;
pub use op::{Link, Op, Rom, Storage};
pub use row::{Extent, RowEvaluator, RowFunction, RowSource, RowStep};
pub use signal::{Bit, NodeId, Run, Signal, drivers, ones, runs, substituted, value_of, whole};
pub use validate::Form;
