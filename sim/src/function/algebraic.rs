//! Gives the exact values of a / b, 1 / a, sqrt(a) and 1 / sqrt(a), and the constants of Arm's
//! Newton steps.
//!
//! Each of the four functions is a fraction or the square root of one, so one table of special
//! cases serves them all. Only a division reads `b`, which is therefore decoded on demand.

use super::{Signed, Truth};
use crate::number::Magnitude::{Finite, Infinite, Nan, Zero};
use crate::number::SmallRadical;
use quorad_hdl::{Function, StepOp};

/// A normal number in the host's arithmetic: whether it is negative, and its magnitude.
pub type SignedDouble = (bool, f64);

/// Returns the exact value of a function at any operands.
#[inline(always)]
pub fn truth(function: Function, a: Signed, b: impl FnOnce() -> Signed) -> Truth {
    const ONE: Signed = (false, Finite { integer: 1, scale: 0 });
    let ((dividend_negative, dividend), (divisor_negative, divisor), root) = match function {
        Function::Div | Function::Rem => (a, b(), false),
        Function::Recip => (ONE, a, false),
        Function::Sqrt => (a, ONE, true),
        Function::Rsqrt => (ONE, a, true),
    };
    let negative = dividend_negative != divisor_negative;
    match (dividend, divisor) {
        (Nan { signalling: true }, _) | (_, Nan { signalling: true }) => {
            Truth::Nan { signalling: true }
        }
        (Nan { .. }, _) | (_, Nan { .. }) => Truth::Nan { signalling: false },
        // Of the negative operands, only -0 has a root.
        _ if root && negative && a.1 != Zero => Truth::OutsideDomain,
        (Zero, Zero) | (Infinite, Infinite) => Truth::Indeterminate,
        (Infinite, _) => Truth::Infinite { negative },
        (_, Zero) => Truth::Pole { negative },
        (Zero, _) | (_, Infinite) => Truth::Zero { negative },
        (
            Finite { integer: numerator, scale },
            Finite { integer: denominator, scale: divisor_scale },
        ) => {
            let exact = SmallRadical { numerator, denominator, scale: scale - divisor_scale, root };
            Truth::Finite { negative, exact }
        }
    }
}

/// Returns the value at normal operands, to within 3 of a double's last places. `None` leaves the
/// case to [`truth`].
#[inline(always)]
pub fn in_doubles(
    function: Function,
    (negative, a): SignedDouble,
    b: impl FnOnce() -> Option<SignedDouble>,
) -> Option<SignedDouble> {
    match function {
        Function::Div | Function::Rem => b().map(|(b_negative, b)| (negative != b_negative, a / b)),
        Function::Recip => Some((negative, 1.0 / a)),
        Function::Sqrt => (!negative).then(|| (false, a.sqrt())),
        Function::Rsqrt => (!negative).then(|| (false, (1.0 / a).sqrt())),
    }
}

/// Returns `(constant, halving)`, where the step computes `(constant - a·b) / 2^halving`.
pub fn step_constants(op: StepOp) -> (u8, i32) {
    match op {
        StepOp::Frecps => (2, 0),
        StepOp::Frsqrts => (3, 1),
    }
}
