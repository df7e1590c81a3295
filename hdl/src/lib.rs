//! The arithmetic units, scheduling and Verilog export of quorad.
//!
//! A folder imports only from those before it: `spec`, `value`, `ir`, `target`, `build`, `bound`,
//! `datapath`, `arch`, `plan`, `unit`, `emit`.

mod arch;
mod bound;
mod build;
mod datapath;
mod emit;
mod ir;
mod plan;
mod spec;
mod target;
mod unit;
mod value;

pub use arch::handshake::{Place, Ports};
pub use arch::{PassCycles, Reuse, Timetable};
pub use bound::{
    Aspect, BinaryOp, Bound, Derivation, Expr, Induction, Progress, ProofStep, Scaling, StepSource,
    TableAddress, Tap, Truncation, Window,
};
pub use build::{Circuit, InnerGraph, Wire};
pub use datapath::elementary::kernel_of;
pub use datapath::formula::{Factor, FactorSource, InnerValue};
pub use datapath::piecewise::Explanation;
pub use datapath::recurrence::{LoopCycles, LoopModel, LoopRegister, Phases};
pub use datapath::table::{Saving, table_logic};
pub use emit::adapter::adapter_files;
pub use emit::models::{c_model, check_c_name, check_python_name, fusesoc_core, python_model};
pub use emit::rust_hdl::{GraphBlock, MultiplierBlock, UnitBlock};
pub use emit::verilog::{
    LICENSE_NOTICE, check_module_name, concatenation, padded_literal, range, source_file,
};
pub use emit::vhdl::{bit_string, check_entity_name, vhdl_file};
pub use emit::{
    Approximation, GappaScript, Premise, Trace, Traced, export, export_vhdl, gappa, gappa_script,
    multiplier_verilog, render, trace, trace_inner, verilog, verilog_as, vhdl,
};
pub use ir::{
    Bit, Evaluator, Extent, Form, Graph, Layout, Machine, Named, Naming, Node, NodeId, Op, Port,
    Program, Rom, RowEvaluator, RowFunction, RowSource, RowStep, Run, Signal, Storage, WORD_BITS,
    drivers, runs, substituted, value_of, whole,
};
pub use spec::{
    Accuracy, Adapter, Arch, ByPort, CellLibrary, Choice, CycleCounts, Cycles, DECLARATIONS,
    Epsilon, Error, EstimateOp, Family, Format, Formula, Function, HelpSection, Instruction,
    Interface, KEYS, Language, MOST_OPERANDS, MOST_RESULTS, Method, Mode, MultiplierSize, Numeral,
    OperandRange, Operation, Optimize, OptionValue, Options, RIVALS, Refusal, Reset, Role,
    Rounding, RowOp, Segments, Signature, Span, Specials, Speed, StepOp, Subnormals, Target,
    Terminal, Transcendental, canonical_key, counted, suggestion,
};
pub use target::{Area, Device};
pub use unit::{
    Evidence, FormulaModel, IntegerModel, Model, PipelinedMultiplier, Proof, ResultPlaces, Unit,
    build, cost_warning, explain, generate, remedy,
};

/// The syntax tree of a [`Formula`].
pub mod syntax {
    pub use crate::spec::{Builtin, Comparison, Infix, Literal, Smooth, Statement, Tree};
}
