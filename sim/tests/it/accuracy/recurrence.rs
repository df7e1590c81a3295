//! Digit recurrence: both radices, the direct path, and the iterative unit at 1 to 8 bits a cycle.

use super::{assert_exports, assert_passes, everything};
use crate::unit;
use itertools::iproduct;
use quorad_hdl::Unit;
use quorad_sim::verify::Plan;
use quorad_sim::verify::Simulator::{Cycle, Verilator};

pub const RECURRENCES: [&str; 4] = [
    "--method recurrence --radix 2",
    "--method recurrence --radix 4",
    "--arch iterative",
    "--arch iterative --bits-per-cycle 3",
];
const RADICES: &[&str] = RECURRENCES.split_at(2).0;

/// A stage of this device holds a non-restoring step of any width, but not a restoring one.
pub const NON_RESTORING: &str = "--method recurrence --radix 2 --mhz 300 \
    --target ecp5,lut_ns=1.4,carry_ns=0.003,add_sub_ns=0";

pub fn is_non_restoring(unit: &Unit) -> bool {
    unit.proofs.iter().any(|proof| proof.summary.contains("non-restoring"))
}

/// The three ways in which a float is rounded.
const ROUNDINGS: [&str; 3] =
    ["--rounding dynamic", "--no-flags --subnormals flush", "--accuracy faithful"];
const ALL_OF_INTEGERS: &str = "--op div,rem,sqrt --remainder --flags";

/// Floats with at most 16 bits of operands.
fn narrow_floats() -> impl Iterator<Item = String> {
    let floats =
        ["--op sqrt --format binary16", "--op recip --format e5m9", "--op div --format e3m4"];
    iproduct!(floats, ROUNDINGS).map(|(unit, rounding)| format!("{unit} {rounding}"))
}

/// Those, and as narrow units of fixed point and integers.
fn narrow_units() -> impl Iterator<Item = String> {
    let others = [
        "--op div,sqrt,recip --format sq4.4,uq1.7 --rounding dynamic --flags",
        "--op sqrt,recip --format uq4.12 --out-format uq7.3 --rounding rup --flags",
        "--op recip --format uq1.15 --range 1:2",
        "--op div --format sq4.5 --b-format uq2.3 --range 0.5:3 --accuracy faithful",
        "--op div,rem,sqrt --remainder --flags --format s8,u8",
        "--op sqrt --format s16,u16,u15 --remainder --flags",
        "--op div,rem --format s11 --b-format u5 --remainder --flags",
        "--op div,rem --format s9 --b-format s7 --range -40:-3 --flags",
    ];
    narrow_floats().chain(others.map(str::to_owned))
}

#[test]
#[ignore = "slow"]
fn both_radices_pass_on_every_narrow_input() {
    for (line, radix) in iproduct!(narrow_units(), RADICES) {
        assert_passes(&unit(&format!("{line} {radix}")), everything());
    }
}

#[test]
#[ignore = "slow"]
fn non_restoring_steps_pass_on_every_narrow_input() {
    let mixed = [
        "--op div,sqrt,recip --format e3m4,e4m2 --rounding dynamic",
        "--op div,sqrt --format e2m5 --out-format e5m12 --rounding dynamic",
        "--op sqrt,recip --format e3m12 --out-format e4m5 --rounding dynamic",
        "--op div --format e2m8 --b-format e2m2 --rounding dynamic",
        "--op div,sqrt --format sq3.5 --out-format binary16 --rounding dynamic",
    ];
    for line in narrow_floats().chain(mixed.map(str::to_owned)) {
        let unit = unit(&format!("{line} {NON_RESTORING}"));
        assert!(is_non_restoring(&unit), "{line}");
        assert_passes(&unit, everything());
    }
}

#[test]
fn a_fast_clock_gets_one_non_restoring_step_in_each_stage() {
    for (op, rounding) in iproduct!(["div", "sqrt"], &ROUNDINGS[..2]) {
        let line = format!("--op {op} {rounding} --max-dsps 0 --target ecp5 --mhz 250");
        let unit = unit(&format!("{line} --max-brams 0"));
        // There are 23 or 24 steps, and subnormals take a few stages at each end.
        let most = if unit.options.has_flags() { 44 } else { 27 };
        assert!(is_non_restoring(&unit) && unit.latency <= most, "{line}: {}", unit.latency);
        assert_passes(&unit, Plan::samples(20_000));
    }
    assert_exports(&format!("--op div,sqrt {} {NON_RESTORING}", ROUNDINGS[0]), Plan::samples(2000));
}

#[test]
fn an_iterative_unit_describes_the_restoring_steps_of_its_loop() {
    assert!(!is_non_restoring(&unit("--op div,sqrt --arch iterative --target ecp5")));
}

#[test]
#[ignore = "slow"]
fn an_iterative_unit_s_verilog_passes_on_every_8_bit_pair() {
    for line in [
        "--op div,sqrt,recip --format e4m3 --rounding dynamic --interface stream --tag-bits 3",
        "--op div,rem,sqrt --remainder --flags --format s8,u8 --bits-per-cycle 3",
    ] {
        assert_exports(&format!("{line} --arch iterative"), everything().on(Verilator));
    }
}

#[test]
fn an_iterative_unit_passes_at_every_number_of_bits_per_cycle() {
    for (line, bits) in narrow_units().zip((1..=8).cycle()) {
        let unit = unit(&format!("{line} --arch iterative --bits-per-cycle {bits}"));
        assert_passes(&unit, Plan::samples(1000).on(Cycle));
    }
}

#[test]
fn binary32_passes_as_verilog() {
    for radix in RADICES {
        assert_exports(&format!("--op div,sqrt {} {radix}", ROUNDINGS[0]), Plan::samples(100_000));
    }
    assert_exports(&format!("--op sqrt {} {}", ROUNDINGS[1], RADICES[0]), Plan::samples(100_000));
}

#[test]
#[ignore = "slow"]
fn wide_formats_pass_on_hard_and_random_operands() {
    let units = [
        "--op div,sqrt --format binary64,binary32 --rounding dynamic",
        "--op div,sqrt --format binary128 --no-flags --subnormals flush",
        "--op div,rem --format s32,u32",
        "--op div,rem --format s64,u64,s32,u32",
        &format!("{ALL_OF_INTEGERS} --format u128"),
    ];
    for (line, how) in iproduct!(units, RECURRENCES) {
        let plan = match RADICES.contains(&how) {
            true => Plan::samples(10_000),
            false => Plan::samples(200).on(Cycle),
        };
        assert_passes(&unit(&format!("{line} {how}")), plan);
    }
}

#[test]
#[ignore = "sweep"]
fn sweep_every_recurrence_s_verilog_passes_on_every_narrow_input() {
    let loops = ["2", "4", "8"].map(|bits| format!("--arch iterative --bits-per-cycle {bits}"));
    let ways = RECURRENCES.into_iter().chain(loops.iter().map(String::as_str));
    for (line, how) in iproduct!(narrow_units(), ways).step_by(6) {
        assert_exports(&format!("{line} {how}"), everything().on(Verilator));
    }
}

#[test]
#[ignore = "sweep"]
fn sweep_every_recurrence_s_verilog_passes_on_wide_operands() {
    let floats = iproduct!(["binary32", "binary64,binary16", "sq16.16"], ROUNDINGS)
        .map(|(format, rounding)| format!("--op div,sqrt,recip --format {format} {rounding}"));
    let integers = ["s32,u32", "s64,u64,s32,u32", "u128"]
        .map(|format| format!("{ALL_OF_INTEGERS} --format {format}"));
    for (line, how) in iproduct!(floats.chain(integers), RECURRENCES).step_by(3) {
        let line = format!("{line} {how} --interface stream --ce --tag-bits 4");
        assert_exports(&line, Plan::samples(100_000).on(Verilator));
    }
}
