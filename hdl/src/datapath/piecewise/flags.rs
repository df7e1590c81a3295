//! Builds the flags of a table that is not correctly rounded. Each flag depends on the operand alone.
//! It is raised on a few runs of operands, which comparators pick out, or else is read from a ROM.

use super::bypass::{MOST_RANGES, is_in_any, sides};
use super::sparse;
use crate::build::Wire;
use crate::value::Results;
use itertools::Itertools;
use std::ops::Range;

/// The flags' names, from bit 0 up.
const NAMES: [&str; 5] = ["is_inexact", "underflows", "overflows", "divides_by_zero", "is_invalid"];

/// Builds the flags of the operand `a`.
pub fn faithful_flags<'g>(results: &Results, a: Wire<'g>) -> Wire<'g> {
    let a = a.resized(results.operand.width());
    let flag = |(bit, name): (usize, &&str)| {
        let is_raised = |at: usize| results.windows[at].map(|_| results.flags[at] >> bit & 1 == 1);
        let runs = sides(results.operand).flat_map(|side| runs(side, is_raised)).collect_vec();
        if runs.len() <= MOST_RANGES {
            return is_in_any(runs.iter(), a, results.operand).named(name);
        }
        let rows = (0..results.windows.len()).map(|at| Some([is_raised(at)?.into()]));
        sparse::read(a, rows.collect(), [1], name)[0]
    };
    NAMES.iter().enumerate().map(flag).fold(a.circuit.zeros(0), |low, flag| flag.concat(low))
}

/// Returns the longest runs within `side` that have an operand that raises the flag, and none that
/// does not. `is_raised` gives `None` for an operand outside `--range`.
fn runs(side: Range<usize>, is_raised: impl Fn(usize) -> Option<bool>) -> Vec<Range<usize>> {
    let chunks = side.chunk_by(|&at| is_raised(at) != Some(false));
    let runs = chunks.into_iter().filter(|(may_be_raised, _)| *may_be_raised);
    let runs = runs.filter_map(|(_, run)| run.minmax().into_option().map(|(a, b)| a..b + 1));
    runs.filter(|run| run.clone().any(|at| is_raised(at).is_some())).collect()
}
