//! Units of integers that are built around an unsigned core.

use super::claims_of;
use super::faults::{assert_faults_found, assert_models_proved, unproved};
use crate::unit;
use itertools::Itertools;
use quorad_sim::prove::{ModelCase, ModelKind};

const DIVIDER: &str = "--op div --format s10 --method newton --remainder --flags";

#[test]
fn each_kind_of_core_and_result_is_proved() {
    let units = [
        DIVIDER,
        "--op sqrt,div --format s6,u9 --method goldschmidt --flags",
        "--op rem --format u8 --method recurrence --radix 4",
    ];
    let units = units.map(unit);
    assert!(
        units
            .iter()
            .all(|unit| matches!(ModelCase::all(unit)[0].kind, ModelKind::AroundUnsigned(_)))
    );
    assert_models_proved(units);
}

#[test]
#[ignore = "sweep"]
fn sweep_wide_integers_are_proved_down_to_their_verilog() {
    for options in [
        "--op div,rem --format s32 --method newton",
        "--op div,rem --format u32 --method newton",
        "--op sqrt --format u32 --method newton --remainder",
        "--op div --format s32 --b-format u12 --method goldschmidt --flags",
        "--op div,rem --format s16 --method recurrence --radix 4",
    ] {
        assert_eq!(unproved(&claims_of(&unit(options), |_| true)).join("\n"), "", "{options}");
    }
}

#[test]
fn a_fault_in_or_around_the_core_is_not_proved() {
    assert_faults_found(&unit(DIVIDER), 8);
}

#[test]
#[ignore = "sweep"]
fn sweep_more_faults_in_integers_are_not_proved() {
    for options in [DIVIDER, "--op rem,sqrt --format s10 --method newton --remainder --flags"] {
        let found = assert_faults_found(&unit(options), 60);
        assert!(found.iter().unique().count() >= 4, "{options}: {found:?}");
    }
}
