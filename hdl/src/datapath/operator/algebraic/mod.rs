//! The quotients and roots, a file each. They serve both a unit's own `--op` and the steps of a
//! formula. A file gives the special values, the exponent and the operation on significands.

mod context;
mod div;
mod recip;
mod rsqrt;
mod sqrt;

pub use context::{Algebraic, OperatorPlan, Posed};

use crate::spec::Function;

/// Returns what computes `function`. A remainder comes from the divider.
pub fn definition(function: Function) -> &'static dyn Algebraic {
    match function {
        Function::Div | Function::Rem => &div::Div,
        Function::Sqrt => &sqrt::Sqrt,
        Function::Recip => &recip::Recip,
        Function::Rsqrt => &rsqrt::Rsqrt,
    }
}
