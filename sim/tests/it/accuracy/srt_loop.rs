//! The loop of carry-save SRT steps: floats, fixed point and integers, apart and together.

use super::{assert_exports, assert_passes, everything};
use crate::unit;
use itertools::iproduct;
use quorad_sim::verify::Plan;
use quorad_sim::verify::Simulator::{Cycle, Verilator};

const LOOP: &str = "--arch iterative --radix 4";
const QUICKEST: &str = "--arch iterative --optimize latency --target asic";

/// Units with at most 16 bits of operands.
const NARROW: [&str; 8] = [
    "--op div,sqrt,recip --format e4m3 --rounding dynamic --optimize latency --target asic",
    "--op div,rem,sqrt --format s8,u8,s5 --flags",
    "--op div,rem,sqrt --format e3m4,s7,e2m3,u8 --rounding dynamic --optimize latency --early-out",
    "--op div,rem --format s9 --b-format s7 --remainder --flags --early-out",
    "--op sqrt,recip --format binary16 --rounding dynamic --early-out",
    "--op div,sqrt --format sq4.4,uq1.7 --rounding dynamic --flags",
    "--op div,sqrt --format e3m4 --out-format e3m2 --rounding dynamic",
    "--op div,recip --format e3m4,e2m2 --accuracy faithful --early-out",
];

const WIDE: [&str; 5] = [
    "--op div,sqrt --format binary32 --rounding dynamic",
    "--op div,sqrt --format binary64 --rounding dynamic",
    "--op div,rem --format s64,u64 --flags",
    "--op div,rem --format s64,u64 --early-out",
    "--op div,rem,sqrt --format binary32,binary64,s64,u64,s32,u32 --rounding dynamic --nan-box",
];

#[test]
fn narrow_formats_pass_at_every_number_of_steps() {
    for (line, bits) in NARROW.iter().zip([2, 4, 6, 8].iter().cycle()) {
        let unit = unit(&format!("{line} {LOOP} --bits-per-cycle {bits} --interface stream"));
        assert_passes(&unit, Plan::samples(1000).on(Cycle));
    }
}

/// Such a divisor has fewer bits than choose a column of thresholds.
#[test]
#[ignore = "slow"]
fn the_shortest_divisors_pass_on_every_input() {
    let loops = ["--bits-per-cycle 2", "--bits-per-cycle 6 --early-out"];
    for (divisor, rest) in iproduct!(["s2", "s3", "s4", "u2", "u3"], loops) {
        let line = format!("--op div --format s9 --b-format {divisor} --remainder {LOOP} {rest}");
        assert_passes(&unit(&line), everything().on(Cycle));
    }
}

#[test]
#[ignore = "slow"]
fn the_verilog_passes_on_every_narrow_input() {
    for line in &NARROW[..3] {
        let line = format!("{line} {LOOP} --bits-per-cycle 4 --interface stream --tag-bits 3");
        assert_exports(&line, everything().on(Verilator));
    }
}

#[test]
#[ignore = "slow"]
fn the_unrolled_steps_pass_on_every_narrow_input() {
    for line in NARROW {
        assert_passes(&unit(&format!("{line} {LOOP}")), everything());
    }
}

#[test]
#[ignore = "slow"]
fn a_processor_s_whole_divider_passes_as_verilog() {
    let line = format!("{} {QUICKEST} --early-out --interface stream", WIDE[4]);
    assert_exports(&line, Plan::samples(50_000).on(Verilator));
}

#[test]
#[ignore = "sweep"]
fn sweep_every_srt_loop_s_verilog_passes_on_every_narrow_input() {
    for (line, bits) in iproduct!(NARROW, [2, 4, 6, 8]) {
        let line = format!("{line} {LOOP} --bits-per-cycle {bits} --interface stream");
        assert_exports(&line, everything().on(Verilator));
    }
}

#[test]
#[ignore = "sweep"]
fn sweep_the_quickest_loops_pass_as_verilog() {
    for line in WIDE {
        let line = format!("{line} {QUICKEST} --interface stream --ce --tag-bits 4");
        assert_exports(&line, Plan::samples(1_000_000).on(Verilator));
    }
}
