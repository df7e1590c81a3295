//! Maps each operation to its range reduction, which brings the operand into the domain of one
//! table. The function that the table holds is called its *kernel*.

use super::circular::Circular;
use super::exponential::Exponential;
use super::logarithm::Logarithm;
use super::reduced::Reducible;
use crate::datapath::method::Power;
use crate::spec::{Function, Operation, Transcendental};
use quorad_tables::Kernel;

/// The function that `op` reads from a table, once its operand is reduced.
pub fn kernel_of(op: Operation) -> Option<Kernel> {
    reducible(op).map(|function| function.kernel())
}

/// Returns `None` for an operation that has no reduction to a table.
pub fn reducible(op: Operation) -> Option<&'static dyn Reducible> {
    use Transcendental::{Cos, Cospi, Exp, Exp2, Log, Log2, Sin, Sinpi};
    Some(match op {
        Operation::Function(Function::Recip) => &Power::Recip,
        Operation::Function(Function::Rsqrt) => &Power::Rsqrt,
        Operation::Function(Function::Sqrt) => &Power::Sqrt,
        Operation::Function(Function::Div | Function::Rem)
        | Operation::Instruction(_)
        | Operation::Row(_) => {
            return None;
        }
        Operation::Transcendental(function) => match function {
            Exp2 => &Exponential { is_natural: false },
            Exp => &Exponential { is_natural: true },
            Log2 => &Logarithm { is_natural: false },
            Log => &Logarithm { is_natural: true },
            Sinpi => &Circular { is_cosine: false, in_radians: false },
            Cospi => &Circular { is_cosine: true, in_radians: false },
            Sin => &Circular { is_cosine: false, in_radians: true },
            Cos => &Circular { is_cosine: true, in_radians: true },
            // The others are built as piecewise tables, or from operators.
            _ => return None,
        },
    })
}
