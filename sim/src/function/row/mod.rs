//! Computes the true values of softmax, RMSNorm and LayerNorm over one row.
//!
//! The elements are first written as integers on one scale, so that their sums and differences are
//! exact. A norm's value is then the root of a fraction, which `norm.rs` gives exactly.
//! `softmax.rs` encloses its values. NaNs and infinities give what they do in PyTorch.

mod norm;
mod softmax;
mod value;

pub use value::RowValue;

use super::Signed;
use crate::number::Magnitude;
use quorad_hdl::RowOp;
use quorad_hdl::syntax::Literal;
use value::ScaledRow;

/// The precisions to try in turn. The last can tell on which side of 1/n a softmax lies, in a row
/// whose elements differ by binary32's smallest number and cancel in several orders.
pub const ROW_PRECISIONS: [u32; 3] = [64, 384, 2048];

/// Returns the result of each element. An interval is about `2^-bits` of its value wide.
pub fn row_values(op: RowOp, epsilon: Literal, row: &[Signed], bits: u32) -> Vec<RowValue> {
    let values = match op {
        _ if row.iter().any(|(_, size)| matches!(size, Magnitude::Nan { .. })) => None,
        RowOp::Softmax => softmax::softmax(row, &ScaledRow::new(row), bits),
        RowOp::RmsNorm => norm::rms_norm(row, &ScaledRow::new(row), epsilon),
        RowOp::LayerNorm => norm::layer_norm(row, &ScaledRow::new(row), epsilon),
    };
    // `None` says that every result is a NaN.
    values.unwrap_or_else(|| vec![RowValue::Nan; row.len()])
}
