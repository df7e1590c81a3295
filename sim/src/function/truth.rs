//! Defines what the functions of this folder take and give. `Signed` is a decoded operand. `Truth`
//! is the mathematical result before rounding, with enough detail about special results to decide
//! their IEEE 754 flags.

use crate::number::{Magnitude, SmallRadical};

/// An operand: whether it is negative, and its magnitude.
pub type Signed = (bool, Magnitude);

/// A function's value in the real numbers, or the reason why it has none.
#[derive(Clone, Copy, Debug)]
pub enum Truth {
    /// The value is a quotient or a root that is not zero.
    Finite { negative: bool, exact: SmallRadical },
    /// The value is a zero, with the sign that IEEE 754 gives it.
    Zero { negative: bool },
    /// The limit is infinite, and so is an operand.
    Infinite { negative: bool },
    /// The limit is infinite although the operands are finite, as in 1 / 0.
    Pole { negative: bool },
    /// An operand is a NaN.
    Nan { signalling: bool },
    /// There is no limit, as in 0 / 0.
    Indeterminate,
    /// There is no real value, as in sqrt(-1).
    OutsideDomain,
}

impl Truth {
    /// Classifies a result `y` that is a zero, an infinity or a NaN by its cause, which decides the
    /// flags. No operand may be a signalling NaN.
    #[inline]
    pub fn of_special(operands: &[Signed], y: f64) -> Self {
        let negative = y.is_sign_negative();
        let has = |magnitude| operands.iter().any(|operand| operand.1 == magnitude);
        let has_nan = has(Magnitude::Nan { signalling: false });
        match y {
            _ if y.is_nan() && has_nan => Self::Nan { signalling: false },
            _ if y.is_nan() => Self::OutsideDomain,
            0.0 => Self::Zero { negative },
            _ if has(Magnitude::Infinite) || has_nan => Self::Infinite { negative },
            _ => Self::Pole { negative },
        }
    }
}
