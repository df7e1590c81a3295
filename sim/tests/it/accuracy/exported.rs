//! The exported Verilog: the share of the sweeps that is quick enough for every change.

use super::{ALL, NARROW_FORMATS, WIDE_FORMATS, assert_exports, everything};
use itertools::iproduct;
use quorad_sim::verify::Plan;
use quorad_sim::verify::Simulator::Verilator;

#[test]
fn binary16_is_exact_on_every_input_in_every_mode() {
    let tally = assert_exports(
        "--op sqrt,recip,rsqrt --format binary16 --rounding dynamic",
        everything().on(Verilator),
    );
    assert_eq!(tally.checked, (3 * 5) << 16);
}

#[test]
fn bfloat16_is_exact_on_every_input_in_every_mode() {
    assert_exports("--op sqrt,recip,rsqrt --format bfloat16 --rounding dynamic", everything());
}

#[test]
fn e4m3_divides_every_pair_exactly_in_every_mode() {
    let tally =
        assert_exports("--op div --format e4m3 --rounding dynamic", everything().on(Verilator));
    assert_eq!(tally.checked, 5 << 16);
}

#[test]
fn binary32_is_exact_on_hard_and_random_operands() {
    assert_exports(
        &format!("{ALL} --format binary32 --rounding dynamic"),
        Plan::samples(200_000).on(Verilator),
    );
}

#[test]
fn binary64_is_exact_on_hard_and_random_operands() {
    assert_exports(&format!("{ALL} --format binary64 --rounding dynamic"), Plan::samples(100_000));
}

#[test]
#[ignore = "slow"]
fn binary128_is_exact_on_hard_and_random_operands() {
    assert_exports("--op div,rsqrt --format binary128 --rounding dynamic", Plan::samples(20_000));
}

#[test]
fn faithful_16_bit_units_pass_on_every_input() {
    for format in ["binary16", "bfloat16", "binary16 --subnormals flush"] {
        assert_exports(
            &format!("--op recip,rsqrt --accuracy faithful --format {format}"),
            everything(),
        );
    }
}

/// These round at a midpoint, where the fraction wraps round next to a power of two.
#[test]
fn nearest_units_without_flags_pass_on_every_input() {
    let formats = ["--op sqrt,recip,rsqrt --format binary16", "--op div --format e3m4"];
    for (format, method) in iproduct!(formats, ["linear", "newton", "goldschmidt"]) {
        let options = format!("{format} --method {method} --no-flags --subnormals flush");
        super::assert_passes(&crate::unit(&options), everything());
    }
}

#[test]
#[ignore = "slow"]
fn faithful_binary64_units_pass_by_both_iterations() {
    let options = "--op recip,rsqrt --format binary64 --accuracy faithful";
    assert_exports(&format!("{options} --method newton"), Plan::samples(50_000));
    assert_exports(&format!("{options} --method goldschmidt"), Plan::samples(50_000).on(Verilator));
}

#[test]
fn odd_formats_and_lesser_accuracies_pass() {
    for options in [
        "--format e7m17 --accuracy faithful",
        "--format binary32 --accuracy 14bits --subnormals flush",
    ] {
        assert_exports(&format!("{ALL} {options}"), Plan::samples(50_000));
    }
}

#[test]
#[ignore = "slow"]
fn formats_of_machine_learning_and_signal_processing_pass() {
    let accuracies = ["--rounding dynamic", "--accuracy faithful"];
    let wide = WIDE_FORMATS.into_iter().zip(accuracies.into_iter().cycle());
    for (format, accuracy) in iproduct!(NARROW_FORMATS, accuracies).chain(wide) {
        assert_exports(&format!("{ALL} --format {format} {accuracy}"), Plan::samples(10_000));
    }
}

#[test]
#[ignore = "slow"]
fn eight_bit_formats_pass_on_every_input() {
    for format in
        ["e4m3fn --rounding dynamic", "e5m2 --accuracy faithful", "sq1.7 --rounding dynamic"]
    {
        assert_exports(&format!("{ALL} --format {format}"), everything().on(Verilator));
    }
}
