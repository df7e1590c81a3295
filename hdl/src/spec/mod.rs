//! Defines what a user can ask for: operations, formats, formulas, options and devices. It also
//! derives a unit's list of ports from those, and lists the reasons for which a request may be
//! refused.

mod error;
mod format;
mod formula;
pub mod keywords;
mod numeral;
mod operation;
mod options;
mod refusal;
mod signature;
mod spelling;
mod target;

pub use error::Error;
pub use format::{
    Exponents, FixedPoint, Float, Format, Promise, Span, SpanPart, Specials, Subnormals,
};
pub use formula::{
    Builtin, Comparison, Formula, Infix, Literal, MOST_OPERANDS, MOST_RESULTS, Smooth, Statement,
    Tree,
};
pub use numeral::{Decimal, Numeral, dimensions};
pub use operation::{EstimateOp, Function, Instruction, Operation, RowOp, StepOp, Transcendental};
pub use options::*;
pub use refusal::{Need, Refusal};
pub use signature::{MODE_BITS, Role, Signature, Terminal};
pub use spelling::{Choice, counted, suggestion, unknown_name};
pub use target::{CellLibrary, SHORTEST_CHAIN, Target};
