//! Describes each operation for datasheets and tests: its formula, its special operands, and the
//! range of operands that is worth trying. `facts` looks these up for an operation.

use super::transcendental::definition;
use quorad_hdl::{EstimateOp, Function, Instruction, Operation, StepOp, Transcendental};

/// The description of one operation.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    /// The exact result, in terms of `a` and `b`.
    pub formula: &'static str,
    /// For a processor's instruction, this says whose specification it follows.
    pub specification: Option<&'static str>,
    /// Lists of operands, in decimal, at which the operation has its special values.
    pub special_operands: OperandLists,
    /// Whether negative operands are in its domain.
    pub takes_negatives: bool,
    /// The exponents `(low, high)` of a range of operands, 2^low to 2^high, that is enough to show
    /// the operation's errors in a float format.
    pub binades: (i32, i32),
}

/// Each inner list has the operands of one special case.
type OperandLists = &'static [&'static [&'static str]];

const QUOTIENT_OPERANDS: OperandLists =
    &[&["1", "0"], &["-1", "0"], &["0", "0"], &["1", "inf"], &["inf", "inf"], &["nan", "1"]];
const STEP_OPERANDS: OperandLists =
    &[&["1", "0"], &["inf", "0"], &["inf", "1"], &["inf", "-1"], &["1", "2"], &["nan", "1"]];
const ROOT_OPERANDS: OperandLists = &[&["0"], &["-0"], &["inf"], &["-inf"], &["-1"], &["nan"]];
const TRANSCENDENTAL_OPERANDS: OperandLists =
    &[&["0"], &["-0"], &["1"], &["-1"], &["inf"], &["-inf"], &["nan"]];

const RISC_V: &str =
    "Results and flags are those of the RISC-V vector extension 1.0, for one element.";
const ARM: &str = "Results and flags are those of AArch64, with `FPCR.DN` set and `FZ`, `FZ16` and `AH` \
    clear. Modes and flags have this unit's codes, not those of `FPCR` and `FPSR`, and `rmm` is an \
    addition.";

/// Describes an operation. An estimate is described as the function that it estimates.
pub fn facts(op: Operation) -> Facts {
    use {EstimateOp::*, Function::*, Instruction::*, Transcendental::*};
    let specification = match op {
        Operation::Instruction(Estimate(Vfrec7 | Vfrsqrt7)) => Some(RISC_V),
        _ => op.is_instruction().then_some(ARM),
    };
    let (formula, special_operands, binades) = match op {
        Operation::Function(Div | Rem) => ("a / b", QUOTIENT_OPERANDS, (0, 1)),
        Operation::Function(Recip) => ("1 / a", ROOT_OPERANDS, (0, 1)),
        Operation::Function(Sqrt) => ("sqrt(a)", ROOT_OPERANDS, (0, 2)),
        Operation::Function(Rsqrt) => ("1 / sqrt(a)", ROOT_OPERANDS, (0, 2)),
        Operation::Transcendental(function) => match definition(function) {
            Some(named) => (named.formula, TRANSCENDENTAL_OPERANDS, named.binades),
            None => ("the formula", TRANSCENDENTAL_OPERANDS, (-4, 4)),
        },
        Operation::Row(_) => ("the function of its row", TRANSCENDENTAL_OPERANDS, (-4, 4)),
        Operation::Instruction(Step(step)) => match step {
            StepOp::Frecps => ("2 - a·b", STEP_OPERANDS, (0, 1)),
            StepOp::Frsqrts => ("(3 - a·b) / 2", STEP_OPERANDS, (0, 1)),
        },
        Operation::Instruction(Estimate(estimate)) => {
            return Facts { specification, ..facts(estimate.function().into()) };
        }
    };
    let takes_negatives =
        !matches!(op, Operation::Function(Sqrt | Rsqrt) | Operation::Transcendental(Log2 | Log));
    Facts { formula, specification, special_operands, takes_negatives, binades }
}
