//! Integers, by multiplication and by recurrence.

use super::recurrence::RECURRENCES;
use super::{assert_exports, assert_passes, everything};
use crate::{options, unit};
use quorad_hdl::{Mode, Unit};
use quorad_sim::external::{ICARUS, VVP};
use quorad_sim::operands::Samples;
use quorad_sim::reference::Reference;
use quorad_sim::text::{Notation, VectorReader, decimal, parse_number};
use quorad_sim::verify::Simulator::{Builtin, Cycle, Verilator};
use quorad_sim::verify::{Fault, Plan, Shard, Tally, verify, verify_vectors};

const EVERY_OUTPUT: &str = "--op div,rem,sqrt --remainder --flags";

fn checked(unit: &Unit, vectors: &str) -> Tally {
    let mut reader = VectorReader::new(vectors.as_bytes(), &unit.options, Mode::Rne).unwrap();
    verify_vectors(unit, Builtin, Shard::WHOLE, &mut reader).unwrap()
}

#[test]
#[ignore = "slow"]
fn every_8_bit_pair_is_exact() {
    let line = format!("{EVERY_OUTPUT} --format s8,u8 --method newton");
    assert_eq!(assert_exports(&line, everything().on(Verilator)).checked, (4 << 16) + (2 << 8));
    for ports in ["--op div --flags", "--op rem", "--op div --remainder --arch shared"] {
        assert_passes(&unit(&format!("{ports} --format s8")), everything());
    }
}

#[test]
fn every_16_bit_root_is_exact() {
    for ports in ["--remainder --flags", "--flags --arch shared"] {
        assert_exports(&format!("--op sqrt --format s16,u16,u15 {ports}"), everything());
    }
}

#[test]
fn the_narrowest_formats_are_exact_on_every_input() {
    for format in ["u2", "s2", "s3,u2", "s3 --arch shared", "u4 --method goldschmidt"] {
        assert_passes(&unit(&format!("{EVERY_OUTPUT} --format {format}")), everything());
    }
}

#[test]
fn a_range_may_have_negative_divisors() {
    for how in ["--method newton", "--arch shared", RECURRENCES[1]] {
        for range in ["-2:2", "-20:3"] {
            assert_passes(
                &unit(&format!("--op div --format u7,s6 --range {range} {how}")),
                everything(),
            );
        }
    }
}

#[test]
fn risc_v_s_dividers_are_exact_on_hard_and_random_operands() {
    assert_exports("--op div,rem --format s32,u32", Plan::samples(100_000));
    assert_exports("--op div,rem --format s64,u64,s32,u32", Plan::samples(100_000));
}

#[test]
#[ignore = "slow"]
fn the_widest_formats_are_exact_on_hard_and_random_operands() {
    assert_passes(&unit(&format!("{EVERY_OUTPUT} --format u128,s128")), Plan::samples(30_000));
}

#[test]
#[ignore = "slow"]
fn a_shared_unit_is_exact_under_back_pressure_and_takes_its_remainder_in_turn() {
    let line = "--format s32,u32,s16 --arch shared --interface stream --tag-bits 3";
    assert_exports(&format!("{EVERY_OUTPUT} {line}"), Plan::samples(50_000).on(Verilator));

    let [quotient, both] = ["", "--remainder"]
        .map(|port| unit(&format!("--op div --format u32 --arch shared --target ecp5 {port}")));
    assert_eq!(quotient.area.dsps, both.area.dsps);
    assert_eq!(both.timetables[0].passes.last().unwrap().1, "r");
}

/// Neither `y` nor `r` fills its bytes, and `r` starts inside a word.
#[test]
fn axi_carries_the_remainder_and_the_test_bench_checks_it() {
    let unit = unit("--op div,rem --format s35 --remainder --flags --interface axis");
    assert_passes(&unit, Plan::samples(300).on(Cycle));
    let (reference, folder) = (Reference::new(&unit.options), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("unit.v"), quorad_hdl::verilog(&unit, "unit")).unwrap();
    let passes = |error: u128| {
        let vectors = Samples::new(&unit.options, 1).take(30).into_iter().map(|case| {
            let mut outcomes: Vec<_> = reference.outcomes(&case).collect();
            outcomes[0].results[1] ^= error;
            (case, outcomes)
        });
        let bench = quorad_sim::testbench(&unit, "unit", &vectors.collect::<Vec<_>>());
        std::fs::write(folder.path().join("tb.v"), bench).unwrap();
        ICARUS.run(folder.path(), &["-g2005", "-o", "tb.vvp", "tb.v", "unit.v"]).unwrap();
        VVP.run(folder.path(), &["tb.vvp"]).is_ok_and(|printed| printed.contains("PASS"))
    };
    assert!(passes(0) && !passes(1 << 34));
}

#[test]
fn the_operands_that_other_dividers_got_wrong_pass() {
    let rows = include_str!("integers.tsv");
    for how in RECURRENCES.into_iter().chain(["--method newton"]) {
        let unit = unit(&format!("--op div,rem,sqrt --format s64,s32,u32 {how}"));
        let mut reader = VectorReader::new(rows.as_bytes(), &unit.options, Mode::Rne).unwrap();
        let tally = verify_vectors(&unit, Cycle, Shard::WHOLE, &mut reader).unwrap();
        assert_eq!((tally.checked, tally.failures), (rows.lines().count() as u64 - 1, 0), "{how}");
    }
}

#[test]
fn a_wrong_remainder_fails_in_a_unit_and_in_a_file() {
    let mut unit = unit("--op div --format s8 --remainder");
    for layout in ["div s8 rtz f9 02 fd - ", "a,b,y,remainder\nf9,02,fd,"] {
        assert_eq!(checked(&unit, &format!("{layout}ff\n")).failures, 0);
        let tally = checked(&unit, &format!("{layout}01\n"));
        let failure = tally.examples().next().unwrap();
        assert!(matches!(failure.fault, Fault::Contradicted { .. }));
        assert!(failure.describe(&unit.options).ends_with("fd (-3) remainder 01 (1)"));
    }
    unit.function.outputs[1].signal.swap(0, 1);
    assert!(verify(&unit, &Plan::samples(1000)).unwrap().failures > 100);
}

#[test]
fn integers_are_read_and_printed_in_full_and_never_rounded() {
    let format = |name| options(&format!("--op div --format {name}")).formats[0];
    let read = |text: &str, name| parse_number(text, format(name), Notation::Decimal);
    for (text, name, bits) in
        [(u128::MAX.to_string(), "u128", u128::MAX), (i128::MIN.to_string(), "s128", 1 << 127)]
    {
        assert_eq!(read(&text, name), Ok(bits));
        assert_eq!(decimal(bits, format(name)), text);
    }
    assert_eq!(
        [read("1.2e2", "s8"), read("-0x1p7", "s8"), read("-0", "u8")],
        [120, 128, 0].map(Ok)
    );
    for (text, name, cause) in [
        ("2.5", "u8", "such as 2"),
        ("1e-9999999999", "u8", "has a fraction"),
        ("128", "s8", "holds -128 to 127"),
        ("-1", "u128", "holds 0 to 340282366920938463463374607431768211455"),
        ("340282366920938463463374607431768211456", "u128", "is outside"),
        ("nan", "u128", "does not exist"),
    ] {
        assert!(read(text, name).unwrap_err().contains(cause), "{text}");
    }
}
