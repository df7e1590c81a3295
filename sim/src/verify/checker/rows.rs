//! Judges the outcomes of a row unit, such as softmax, a row at a time. Each case is one element.

use super::{Checker, Failures};
use crate::packet::rows;
use crate::reference::Expected;
use crate::verify::failure::{Failure, Fault, RowFault};
use crate::verify::tally::Tally;
use crate::{Case, Outcome};
use itertools::Itertools;
use quorad_tables::Dyadic;

impl Checker {
    /// Returns a tally of the errors of some whole packets, and their failures in order.
    pub(super) fn judge_rows(&self, (cases, outcomes): (&[Case], &[Outcome])) -> (Tally, Failures) {
        let mut tally = Tally { checked: cases.len() as u64, ..Tally::default() };
        let (mut failures, mut error_sum, mut first) = (Vec::new(), 0.0, 0);
        for row in rows(cases, &self.contract.options) {
            let (length, outcomes) = (row.len(), &outcomes[first..][..row.len()]);
            let results = outcomes.iter().map(|outcome| outcome.results[0]).collect_vec();
            let verdicts = self.reference.judge_row(row, &results);
            for (position, (expected, is_right)) in verdicts.into_iter().enumerate() {
                let (case, outcome) = (row[position], outcomes[position]);
                let measurement = tally.measure(&case, 0, &expected, results[position]);
                let error_ulp = measurement.map_or(0.0, |measurement| measurement.error_ulp);
                error_sum += error_ulp;
                let is_wrong = is_right == Some(false);
                if is_wrong || error_ulp > self.limit_ulp {
                    let (allowed, above_bound) =
                        (extremes(&expected), (!is_wrong).then_some(error_ulp));
                    let fault = Fault::InRow(RowFault { position, length, allowed, above_bound });
                    failures.push((first + position, Failure { case, outcome, fault }));
                } else if is_right.is_none() {
                    tally.record_unjudged(case);
                }
            }
            tally.rows += 1;
            first += length;
        }
        (Tally { error_sum: Dyadic::from_f64(error_sum), ..tally }, failures)
    }
}

/// The lowest and the highest allowed result, by their values.
fn extremes(expected: &Expected<'_>) -> Option<[u128; 2]> {
    let place = |&y: &u128| match expected.grid.rank(y) {
        (true, rank) => -1 - rank as i128,
        (false, rank) => rank as i128,
    };
    expected.range_ends().minmax_by_key(place).into_option().map(Into::into)
}
