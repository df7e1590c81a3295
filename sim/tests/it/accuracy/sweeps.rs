//! The long runs. Where there are many combinations, each test takes every few, by a step that
//! meets every value of each option.

use super::{ALL, NARROW_FORMATS, WIDE_FORMATS, assert_exports, assert_passes, binade, everything};
use crate::unit;
use itertools::iproduct;
use quorad_sim::verify::Simulator::Verilator;
use quorad_sim::verify::{Plan, Shard};

const OPS: [&str; 4] = ["div", "sqrt", "recip", "rsqrt"];
const ACCURACIES: [&str; 3] = ["--rounding dynamic", "--rounding rne", "--accuracy faithful"];

#[test]
#[ignore = "sweep"]
fn sweep_formats_up_to_16_bits_pass_on_every_operand() {
    let formats = ["binary16", "bfloat16", "e4m3"].into_iter().chain(NARROW_FORMATS);
    for (format, accuracy) in formats.zip(ACCURACIES.into_iter().cycle()) {
        assert_exports(
            &format!("--op sqrt,recip,rsqrt --format {format} {accuracy}"),
            everything().on(Verilator),
        );
        let divider = format!("--op div --format {format} {accuracy}");
        let is_small = crate::options(&divider).formats[0].width() <= 8;
        assert_exports(
            &divider,
            if is_small { everything() } else { Plan::samples(400_000) }.on(Verilator),
        );
    }
}

#[test]
#[ignore = "sweep"]
fn sweep_dividers_of_16_bits_pass_on_every_dividend_of_a_thousand_divisors() {
    // These divisors are a binade of binary16.
    let plan = Plan { shard: Shard { index: 16, count: 64 }, ..everything() };
    for format in ["binary16", "bfloat16", "sq4.12"] {
        assert_passes(&unit(&format!("--op div --format {format}")), plan);
    }
}

#[test]
#[ignore = "sweep"]
fn sweep_binary32_passes_on_every_operand_of_the_middle_and_outer_binades() {
    for op in ["recip", "rsqrt", "sqrt"] {
        let unit = unit(&format!("--op {op} --format binary32"));
        for exponent in [-127, -126, 0, 1, 126, 127] {
            assert_passes(&unit, binade(exponent));
        }
    }
}

#[test]
#[ignore = "sweep"]
fn sweep_wide_floats_pass_on_samples() {
    for (format, op, accuracy) in iproduct!(["binary32", "binary64"], OPS, ACCURACIES).step_by(2) {
        assert_exports(
            &format!("--op {op} --format {format} {accuracy}"),
            Plan::samples(300_000).on(Verilator),
        );
    }
    let formats = ["e7m17", "binary32", "binary64", "e13m77", "binary128"];
    for (format, method, accuracy) in
        iproduct!(formats, ["newton", "goldschmidt"], ACCURACIES).step_by(5)
    {
        let options = format!("{ALL} --format {format} --method {method} {accuracy}");
        assert_exports(&options, Plan::samples(300_000).on(Verilator));
    }
}

#[test]
#[ignore = "sweep"]
fn sweep_wide_formats_of_machine_learning_and_signal_processing_pass_on_samples() {
    for (format, accuracy) in iproduct!(WIDE_FORMATS, ACCURACIES).step_by(2) {
        assert_exports(
            &format!("{ALL} --format {format} {accuracy}"),
            Plan::samples(300_000).on(Verilator),
        );
    }
}
