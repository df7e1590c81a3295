//! Operands on which other dividers were publicly reported wrong, and files of vectors.

use super::{ALL, failures};
use crate::unit;
use quorad_hdl::{Mode, Unit};
use quorad_sim::text::VectorReader;
use quorad_sim::verify::{Shard, Simulator, verify_vectors};
use std::fs;
use std::sync::LazyLock;

/// Between them, the units of one method take every row.
static UNITS: LazyLock<Vec<Unit>> = LazyLock::new(|| {
    let kinds = itertools::iproduct!(["binary32", "binary64"], ["newton", "goldschmidt"]);
    kinds
        .map(|(format, method)| {
            unit(&format!("{ALL} --format {format} --method {method} --rounding dynamic"))
        })
        .collect()
});

/// Runs each row of a divide, root or reciprocal through the timed netlist, by both methods.
fn assert_rows_pass(rows: &str) {
    let mut checked = 0;
    for unit in &*UNITS {
        let mut reader = VectorReader::new(rows.as_bytes(), &unit.options, Mode::Rne).unwrap();
        let tally = verify_vectors(unit, Simulator::Cycle, Shard::WHOLE, &mut reader).unwrap();
        assert_eq!(tally.failures, 0, "{}", failures(unit, &tally, Simulator::Cycle));
        checked += tally.checked as usize;
    }
    let ops = rows.lines().filter_map(|row| row.split_whitespace().next());
    assert_eq!(
        checked,
        2 * ops.filter(|op| ["div", "sqrt", "recip", "rsqrt"].contains(op)).count()
    );
}

#[test]
#[ignore = "slow"]
fn underflow_is_raised_for_a_tiny_result_that_rounds_to_the_smallest_normal() {
    assert_rows_pass(
        "div binary64 rne 001fffffffffffff c000000000000000 8010000000000000 03
         div binary32 rne 00ffffff c0000000 80800000 03
         div binary32 rne 00ffffff 40000000 00800000 03",
    );
}

#[test]
#[ignore = "slow"]
fn square_roots_follow_the_rounding_mode() {
    assert_rows_pass(
        "sqrt binary64 rdn 402e000000000000 - 400efbdeb14f4ed9 01
         sqrt binary64 rup 402e000000000000 - 400efbdeb14f4eda 01
         sqrt binary64 rmm 402e000000000000 - 400efbdeb14f4eda 01",
    );
}

#[test]
#[ignore = "slow"]
fn quotients_follow_the_rounding_mode() {
    assert_rows_pass(
        "div binary64 rtz 41ddc16575c00000 41e0000c09000000 3fedc14f1407f47e 01
         div binary64 rup 41ddc16575c00000 41e0000c09000000 3fedc14f1407f47f 01
         div binary64 rmm 41ddc16575c00000 41e0000c09000000 3fedc14f1407f47f 01",
    );
}

#[test]
#[ignore = "slow"]
fn no_sticky_bit_is_lost() {
    assert_rows_pass(
        "div binary32 rne 3f800000 40400000 3eaaaaab 01
         div binary32 rne 3d760aa1 0790c236 75598eb3 01
         div binary32 rne 6f5bf356 4d63b45f 6177484c 01
         div binary32 rne 6b061a4d 2b9bb071 7edc815c 01
         div binary32 rne 289bfb36 62679649 05ac6c98 01
         div binary32 rne 5595f8ea 65d1eda1 2f36e2ca 01
         div binary32 rne 4fe24948 516a4ed9 3df73c51 01",
    );
}

#[test]
#[ignore = "slow"]
fn overflow_follows_the_rounding_mode() {
    assert_rows_pass(
        "div binary32 rtz c49a6333 00800000 ff7fffff 05
         div binary32 rne 7f7fffff 3f7fffff 7f800000 05",
    );
}

#[test]
fn exact_results_raise_no_flag() {
    assert_rows_pass(
        "div binary32 rne 00000001 3f800000 00000001 00
         sqrt binary64 rne 3ff0000000000000 - 3ff0000000000000 00
         sqrt binary32 rne 3f800000 - 3f800000 00
         recip binary32 rne 7e800000 - 00800000 00
         recip binary32 rne bf800000 - bf800000 00",
    );
}

#[test]
#[ignore = "slow"]
fn zeros_and_infinities_never_reach_an_iteration() {
    assert_rows_pass(
        "div binary32 rne 00000000 7f800000 00000000 00
         sqrt binary64 rne 7ff0000000000000 - 7ff0000000000000 00
         div binary32 rne 00000000 00000000 7fc00000 10
         rsqrt binary32 rne 00000000 - 7f800000 08
         rsqrt binary32 rne 80000000 - ff800000 08
         rsqrt binary32 rne 7f800000 - 00000000 00",
    );
}

/// Every `.tsv` file of the folder that `QUORAD_VECTORS` names.
#[test]
#[ignore = "needs QUORAD_VECTORS"]
fn supplied_vectors_pass() {
    let folder = std::env::var_os("QUORAD_VECTORS").expect("QUORAD_VECTORS names a folder");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|end| end == "tsv")).collect();
    assert!(!files.is_empty(), "QUORAD_VECTORS names a folder without vectors");
    files.iter().for_each(|path| assert_rows_pass(&fs::read_to_string(path).unwrap()));
}
