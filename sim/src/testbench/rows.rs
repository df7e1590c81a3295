//! Chooses the packets of a row unit's exported test bench, and lists the extremes of what each
//! element may give.

use super::vectors::AllowedOutcomes;
use crate::operands::{RowPattern, RowSamples};
use crate::packet::rows;
use crate::reference::{Expected, Reference};
use crate::{BatchEngine, Engine, Outcome};
use itertools::{Itertools, chain, izip};
use quorad_hdl::Unit;

/// No row of a bench has more elements than this, so that its file stays small.
const MOST_ELEMENTS: u32 = 4096;
/// The short rows have up to this many transfers.
const SHORT_TRANSFERS: u32 = 4;

/// Returns a vector for each element. Short rows of every pattern come first. Then come a row of the
/// full length, rows of one transfer that wait behind it, a packet that is too long, and the row
/// after that.
pub fn row_vectors(unit: &Unit) -> Vec<AllowedOutcomes> {
    let (options, lanes) = (&unit.options, unit.options.lanes);
    let full = options.longest_row().min(MOST_ELEMENTS) / lanes;
    let short = (1..=SHORT_TRANSFERS.min(full)).cycle();
    let packets = chain!(
        RowPattern::ALL.into_iter().zip(short),
        [(RowPattern::Bell, full)],
        RowPattern::ALL.map(|pattern| (pattern, 1)),
        [(RowPattern::Rising, full + 1), (RowPattern::Bell, SHORT_TRANSFERS.min(full))],
    );
    // The random seed is fixed at 1, so that a unit always gets the same bench.
    let samples = RowSamples::new(options, 1);
    let drawn = |((pattern, transfers), stream)| samples.packet(pattern, transfers, stream);
    let (cases, mut outcomes) = (packets.zip(0..).flat_map(drawn).collect_vec(), Vec::new());
    BatchEngine::new(unit).run(&cases, &mut outcomes).expect("they are whole packets");

    let (reference, mut results) =
        (Reference::new(options), outcomes.iter().map(|outcome| outcome.results[0]));
    let of_row = |row: &[_]| {
        let results = results.by_ref().take(row.len()).collect_vec();
        let all = izip!(row, reference.judge_row(row, &results), results);
        let vector = |(&case, (expected, is_right), y)| {
            (case, allowed(&expected, (is_right != Some(false)).then_some(y)))
        };
        all.map(vector).collect_vec()
    };
    rows(&cases, options).flat_map(of_row).collect()
}

/// Lists the ends of the allowed ranges, and the unit's own result if that is right. Where the
/// bench's ranges cannot hold the allowed results, it expects the unit's own.
fn allowed(expected: &Expected<'_>, own: Option<u128>) -> Vec<Outcome> {
    let suits_bench =
        expected.has_either_sign() || expected.is_listed() && expected.ranges().len() == 1;
    let ends = expected.range_ends().filter(|_| suits_bench || own.is_none());
    ends.chain(own).map(|y| Outcome::new(&[y], 0)).collect()
}
