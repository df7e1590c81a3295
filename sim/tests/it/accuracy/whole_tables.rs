//! Units that are one table, from their ports to their ports.

use super::{assert_exports, assert_passes, everything};
use crate::unit;
use quorad_hdl::{Format, Op, Operation, trace};

const RECIPROCAL: &str = "--op recip --format e4m3fn --no-flags --target xc7";

#[test]
fn a_small_reciprocal_is_a_plain_table_of_one_cycle() {
    let unit = unit(RECIPROCAL);
    assert!(unit.function.nodes.iter().all(|node| matches!(node.op, Op::Input | Op::Rom(_))));
    // The magnitude does not depend on the sign.
    assert_eq!((unit.latency, unit.table_bits), (1, 7 * 128 + 256));
    assert_exports(RECIPROCAL, everything());
}

#[test]
fn every_port_can_be_part_of_the_address() {
    for line in [
        "--op div --format e2m1 --rounding dynamic",
        "--op sqrt,recip --format e3m2,uq2.2 --accuracy faithful --latency 0",
        "--op rsqrt --format uq2.4 --out-format binary64 --max-brams 0",
    ] {
        let unit = unit(&format!("{line} --optimize latency"));
        assert!(unit.proofs.iter().all(|proof| proof.summary.ends_with("whole word")), "{line}");
        assert_passes(&unit, everything());
    }
}

#[test]
fn a_trace_gives_no_cycle_to_values_that_only_filled_the_table() {
    let unit = unit("--op div --format e2m1");
    let format: Format = "e2m1".parse().unwrap();
    let values = trace(&unit, Operation::DIV, format, &[3, 2]).remove(0).values;
    assert!(!values.is_empty() && values.iter().all(|value| value.cycle.is_none()));
    assert!(unit.proofs[0].conclusion.ends_with("the hardware only stores the results."));
}

#[test]
fn a_pinned_method_keeps_its_datapath() {
    let unit = unit(&format!("{RECIPROCAL} --method table"));
    assert!(unit.function.nodes.iter().any(|node| node.op == Op::Add));
}
