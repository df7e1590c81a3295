//! Says what the options make of a row unit, such as softmax: its longest row, its epsilon, and the
//! other options that follow from it.

use crate::spec::{
    Accuracy, Error, Format, Formula, Interface, Literal, Operation, Options, RowOp, Subnormals,
    Tree,
};
use std::fmt;
use std::str::FromStr;

/// The longest row unless `--row` is given. It is rounded up to whole transfers.
const USUAL_ROW: u32 = 1024;
/// PyTorch's LayerNorm has this epsilon.
const USUAL_EPSILON: &str = "1e-5";

/// The value of `--epsilon`, which is an exact decimal number that is not negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Epsilon(pub Literal);

impl FromStr for Epsilon {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.parse().as_ref().map(Formula::tree) {
            Ok(&Tree::Literal(number))
                if !text.contains('=')
                    && (number.digits == 0 || (1e-45..=1e9).contains(&number.nearest)) =>
            {
                Ok(Self(number))
            }
            _ => Err(Error::Invalid(format!(
                "--epsilon takes 0, or a number from 1e-45 to 1e9 such as 1e-6, not {text:?}"
            ))),
        }
    }
}

impl fmt::Display for Epsilon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.decimal().fmt(f)
    }
}

impl Options {
    /// The most elements that `--row` may give.
    pub const LONGEST_ROW: u32 = 1 << 16;

    /// Its operation on whole rows, if it has one.
    pub fn row_op(&self) -> Option<RowOp> {
        self.ops.iter().find_map(|op| if let Operation::Row(op) = op { Some(*op) } else { None })
    }

    /// How many elements the longest row has.
    pub fn longest_row(&self) -> u32 {
        self.row.unwrap_or(USUAL_ROW.next_multiple_of(self.lanes.clamp(1, USUAL_ROW)))
    }

    /// What a norm adds to the mean square or to the variance.
    pub fn epsilon(&self) -> Epsilon {
        self.epsilon.unwrap_or_else(|| USUAL_EPSILON.parse().expect("it is a number"))
    }

    /// Returns the same options, with each default of a row unit written out. Other options come back
    /// unchanged.
    pub(super) fn with_row_defaults(&self) -> Self {
        let Some(op) = self.row_op() else { return self.clone() };
        let is_default = self.interface == Interface::Valid && !self.interface_is_given.0;
        Self {
            row: Some(self.longest_row()),
            epsilon: if op == RowOp::Softmax { self.epsilon } else { Some(self.epsilon()) },
            abs_error: self
                .abs_error
                .or(self.cancellation_bits().filter(|_| op == RowOp::LayerNorm)),
            interface: if is_default { Interface::Axis } else { self.interface },
            tlast: self.tlast || !self.tlast_is_given.0,
            ..self.clone()
        }
    }

    /// LayerNorm subtracts an inexact mean from floats, so a float result near zero has an absolute
    /// error. Returns its default bits, which make it a quarter of the error that a result of 1 may have.
    fn cancellation_bits(&self) -> Option<u32> {
        let format = *self.formats.first().filter(|format| format.is_float())?;
        let Format::Float(result) = self.result_format(format) else { return None };
        let bits = match self.accuracy {
            Accuracy::Bits(bits) => bits.min(result.fraction_bits),
            Accuracy::Correct | Accuracy::Faithful => result.fraction_bits,
        };
        // Flushing a result to zero must be within the error.
        let flushes = self.subnormals == Subnormals::Flush;
        let most = if flushes { (-result.min_exponent() - 1).max(1) as u32 } else { u32::MAX };
        Some(most.min(bits + 2))
    }
}
