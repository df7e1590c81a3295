//! Chooses the cases of an exported test bench, and lists the extremes of what each may give.
//!
//! The bench checks that each result lies between a lowest and a highest allowed value. So this
//! picks cases whose allowed results form one range, or one for each sign under `--abs-error`. A
//! narrow `--range` may have too few such cases, and then any case is taken.

use super::rows::row_vectors;
use super::vectors::AllowedOutcomes;
use crate::operands::Samples;
use crate::reference::{Expected, Reference};
use crate::{BatchEngine, Engine, Outcome};
use itertools::Itertools;
use quorad_hdl::Unit;

/// How many operations a test bench runs.
const BENCH_VECTORS: usize = 256;
/// How many samples are searched for cases that a test bench can check exactly. After that, every
/// sample is accepted, so that the search ends. A formula's samples take longer, so it gets fewer.
const BENCH_SEARCH: u64 = 1 << 16;
const FORMULA_SEARCH: u64 = 1 << 11;

/// Returns the vectors of a unit's test bench. The reference may list only some of a formula's
/// allowed results, so the unit's own outcome is added if it proves right. Where the reference can
/// list none, the bench expects that outcome.
pub fn bench_vectors(unit: &Unit) -> Vec<AllowedOutcomes> {
    if unit.rows.is_some() {
        return row_vectors(unit);
    }
    // The random seed is fixed at 1, so that a unit always gets the same bench.
    let (samples, reference) = (Samples::new(&unit.options, 1), Reference::new(&unit.options));
    let search = if reference.has_formulas() { FORMULA_SEARCH } else { BENCH_SEARCH };
    let mut engine = BatchEngine::new(unit);
    let vectors = (0..).filter_map(|index| {
        let case = samples.case(index);
        let (results, flags) = reference.expect_all(&case);
        let suits_bench =
            |result: &Expected<'_>| result.ranges().len() <= 1 || result.has_either_sign();
        (results.iter().all(suits_bench) || index >= search).then_some(())?;
        let mut outcomes = Vec::new();
        if reference.trees(&case).is_some() {
            engine.run(&[case], &mut outcomes).expect("the untimed function always runs");
        }
        if results.iter().all(Expected::is_listed) {
            outcomes.retain(|&own| reference.allows(&case, own) == Some(true));
            // Outcome n has each result's end n, so that every end occurs in some outcome.
            let ends = results.iter().map(|result| result.range_ends().collect_vec()).collect_vec();
            outcomes.extend((0..ends.iter().map(Vec::len).fold(0, usize::max)).map(|nth| {
                let results = ends.iter().map(|ends| ends[nth % ends.len()]).collect_vec();
                Outcome::new(&results, [flags.required, flags.possible][nth % 2])
            }));
        }
        Some((case, outcomes))
    });
    vectors.take(BENCH_VECTORS).collect()
}
