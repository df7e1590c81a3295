//! Decides which results are right for the elements of a row, as of softmax.
//!
//! A norm's value is known exactly, and that of softmax by an enclosure. As for a formula, a result
//! is right if it is right for every number in the enclosure, and wrong if it is right for none.
//! Otherwise the reference tries a higher precision, and after the highest it leaves it unjudged.

use super::{Expected, Reference};
use crate::Case;
use crate::function::Truth;
use crate::function::formula::SignedRadical;
use crate::function::row::{ROW_PRECISIONS, RowValue, row_values};
use itertools::{Itertools, izip};
use quorad_hdl::RowOp;

impl Reference {
    /// Returns the values that are surely right for each element of one row. Others may be right too.
    pub fn expect_row(&self, row: &[Case]) -> Vec<Expected<'_>> {
        let values = self.values_in_row(row, ROW_PRECISIONS[0]);
        values.iter().map(|value| common(&self.at_each_end(&row[0], value))).collect()
    }

    /// Works as [`Self::expect_row`] does, and also says whether each of `results` is right. That is
    /// `None` if the reference cannot tell.
    pub fn judge_row(&self, row: &[Case], results: &[u128]) -> Vec<(Expected<'_>, Option<bool>)> {
        let judge = |value: &RowValue, &y: &u128| {
            let ends = self.at_each_end(&row[0], value);
            (common(&ends), ends.iter().map(|end| end.allows(y)).all_equal_value().ok())
        };
        let values = self.values_in_row(row, ROW_PRECISIONS[0]);
        let mut verdicts = values.iter().zip(results).map(|(x, y)| judge(x, y)).collect_vec();
        for &bits in &ROW_PRECISIONS[1..] {
            if verdicts.iter().any(|(_, is_right)| is_right.is_none()) {
                let all = izip!(&mut verdicts, self.values_in_row(row, bits), results);
                let open = all.filter(|((_, is_right), ..)| is_right.is_none());
                open.for_each(|(verdict, value, y)| *verdict = judge(&value, y));
            }
        }
        verdicts
    }

    fn values_in_row(&self, row: &[Case], bits: u32) -> Vec<RowValue> {
        let (grid, op) = (&self.grids[0].operands[0], self.options.row_op());
        let elements = row.iter().map(|case| grid.decode(case.operands[0])).collect_vec();
        row_values(op.expect("it is a row unit"), self.options.epsilon().0, &elements, bits)
    }

    /// Returns the allowed results of an exact value, or those at each end of an enclosure. `case`
    /// is any of the row's.
    fn at_each_end(&self, case: &Case, value: &RowValue) -> Vec<Expected<'_>> {
        let grid = &self.grids[0].results[0];
        let cancels = self.options.row_op() == Some(RowOp::LayerNorm);
        let zero = |negative| self.in_format(Truth::Zero { negative }, case, grid);
        let rounded = |value @ &(negative, _): &SignedRadical| {
            let expected = self.of_radical(grid, value, case.mode);
            // LayerNorm's zero comes of a difference, and may have either sign.
            let may_vanish = cancels && expected.allows(grid.encode(negative, 0));
            if may_vanish { self.unsigned_zero(expected) } else { expected }
        };
        match *value {
            // In fixed point this gives 0.
            RowValue::Nan => vec![self.in_format(Truth::OutsideDomain, case, grid)],
            RowValue::Zero { negative } if cancels => vec![self.unsigned_zero(zero(negative))],
            // A masked element and a zero operand give a zero. `--abs-error` frees only its sign.
            RowValue::Zero { negative } => {
                let zero = Expected { band: None, ..zero(negative) };
                vec![if self.options.abs_error.is_some() { self.unsigned_zero(zero) } else { zero }]
            }
            RowValue::Exactly(ref exact) => vec![rounded(exact)],
            RowValue::Between(ref ends) => ends.iter().map(rounded).collect(),
        }
    }
}

/// The results that all of these allow. Its exact value is that of the last, since an enclosure's
/// lower end may be all but zero.
fn common<'a>(ends: &[Expected<'a>]) -> Expected<'a> {
    ends.iter().rev().copied().reduce(Expected::common).expect("a value has an end")
}
