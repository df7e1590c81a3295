//! SRT's selection table: the samples reach all of it, and a wrong threshold is found.

use crate::unit;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Op, Rom, Unit};
use quorad_sim::Case;
use quorad_sim::operands::Samples;
use quorad_sim::verify::{Plan, verify};
use quorad_tables::{DigitSelection, Dyadic};
use std::collections::BTreeSet;
use std::sync::Arc;

const SRT: &str = "--format binary32 --subnormals flush --method recurrence --radix 4";

/// A column, and an estimate of |4 w| in units of its last bit.
type Cell = (u32, u32);

/// The cells below the largest |4 w| of each column. A quotient's first |w| is at most d / 2, and a
/// later one is largest where a threshold is furthest from the multiple of d that it chooses.
fn reachable(table: &DigitSelection) -> BTreeSet<Cell> {
    let unit = f64::from(1 << table.estimate_bits);
    let cells = (0..).zip(&table.thresholds).flat_map(|(column, thresholds)| {
        let [one, two] = thresholds.map(f64::from);
        let edge = |column| unit * (1.0 + f64::from(column) / f64::from(1 << table.column_bits));
        let residuals = |d: f64| [d / 2.0, one, d - one, two - d, 2.0 * d - two];
        let largest =
            [column, column + 1].map(edge).into_iter().flat_map(residuals).fold(0.0, f64::max);
        (0..(4.0 * largest).ceil() as u32).map(move |estimate| (column, estimate))
    });
    cells.collect()
}

/// The cells that a divider reads in one operation.
fn visited(table: &DigitSelection, unit: &Unit, case: Case) -> Vec<Cell> {
    let trace =
        quorad_hdl::trace(unit, case.op, unit.options.formats[0], &case.operands[..2]).remove(0);
    let scaled = |value: &Dyadic, bits: u32| value.scaled(bits as i32).to_f64().floor() as i32;
    let column = scaled(&(&trace.x - Dyadic::one()), table.column_bits) as u32;
    // The last residual chooses no digit.
    let residuals = trace.values.iter().filter(|value| value.name.starts_with('w')).rev().skip(1);
    let leading = residuals.map(|w| scaled(&w.value, table.estimate_bits + 2));
    leading.map(|leading| (column, leading.max(!leading) as u32)).collect()
}

#[test]
fn the_samples_reach_every_reachable_cell() {
    let (table, unit) = (DigitSelection::derive(), unit(&format!("--op div {SRT}")));
    let (all, mut seen) = (reachable(&table), BTreeSet::new());
    for case in Samples::new(&unit.options, 1).take(20_000) {
        seen.extend(visited(&table, &unit, case));
        if seen.is_superset(&all) {
            break;
        }
    }
    assert_eq!(seen, all);
}

/// The table with one threshold moved to the first value, up or down, that is not proved.
fn nearest_faults(table: &DigitSelection) -> impl Iterator<Item = (DigitSelection, (u32, u32))> {
    iproduct!(0..table.thresholds.len(), 0..2, [-1, 1]).map(|(column, digit, step)| {
        let mut moved = table.clone();
        while moved.separates(column as u32, digit as u32 + 1, moved.thresholds[column][digit]) {
            let threshold = &mut moved.thresholds[column][digit];
            *threshold = threshold.checked_add_signed(step).unwrap();
        }
        (moved, (column as u32, digit as u32 + 1))
    })
}

/// With `table` in place of each selection table of its function.
fn patched(good: &Unit, table: &DigitSelection) -> Unit {
    let (mut unit, width) = (good.clone(), table.estimate_width());
    let words = |table: &DigitSelection| {
        table.thresholds.iter().map(|[one, two]| (two << width | one).into()).collect_vec()
    };
    let old = words(&DigitSelection::derive());
    for node in unit.function.nodes.iter_mut().filter(|node| node.name.ends_with("thresholds")) {
        let Op::Rom(rom) = &node.op else { continue };
        assert_eq!(rom.words, old);
        node.op = Op::Rom(Arc::new(Rom { words: words(table), ..**rom }));
    }
    unit
}

#[test]
#[ignore = "slow"]
fn a_threshold_just_outside_its_interval_fails_verify() {
    let (table, good) = (DigitSelection::derive(), unit(&format!("--op div,sqrt {SRT}")));
    let failures =
        |table| verify(&patched(&good, &table), &Plan::samples(50_000)).unwrap().failures;
    assert_eq!(failures(table.clone()), 0);
    let mut unseen = Vec::new();
    for (moved, fault) in nearest_faults(&table) {
        if failures(moved.clone()) == 0 {
            unseen.push((fault, moved.thresholds[fault.0 as usize]));
        }
    }
    assert!(unseen.is_empty(), "{unseen:?} in {table:?}");
}
