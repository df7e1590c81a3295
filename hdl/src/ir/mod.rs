//! The netlist and its evaluators. Nothing here knows a device.

mod eval;
mod graph;
mod machine;
mod op;
mod prune;

pub use eval::{Code, Evaluator, Extraction, Layout, Port, Program, Step, WORD_BITS};
pub use graph::{Bit, Graph, Named, Node, NodeId, Run, Signal, runs, value_of, whole};
pub use machine::Machine;
pub use op::{Op, Rom, Storage};
