//! The amd-nonblocking adapter, wired as a GPU wires AMD's core: with no reset and no `tready`. It runs in
//! Icarus, where every register starts unknown.

use super::{
    DIVIDE_BY_ZERO, INVALID, OVERFLOW, UNDERFLOW, checked_samples, lint, run_in_icarus, write,
};
use crate::accuracy::random_units::request;
use crate::unit;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Options, Unit};
use quorad_sim::operands::Random;
use rayon::prelude::*;
use std::fs;

const OPERATIONS: u64 = 600;
const ARITHMETIC: &[u8] = &[UNDERFLOW, OVERFLOW, INVALID];

/// Runs the bench with these macros defined, and returns what it prints. The unit has a `--latency`, and
/// `flags` are those that the manual gives it, from bit 0 of `m_axis_result_tuser`.
fn simulate(unit: &Unit, flags: &[u8], macros: &[&str], fault: Option<(&str, &str)>) -> String {
    let (options, (cases, outcomes)) = (&unit.options, checked_samples(unit, OPERATIONS));
    let raised = outcomes.iter().fold(0, |all, outcome| all | outcome.flags);
    assert!(flags.iter().all(|place| raised >> place & 1 == 1), "{raised:05b}");
    let bits = options.formats[0].width();
    let sign_bits = (u128::MAX >> (128 - bits.next_multiple_of(8))) & !options.formats[0].mask();
    let row = |(case, outcome): (&quorad_sim::Case, &quorad_sim::Outcome)| {
        let user = flags.iter().rev().fold(0, |user, place| user << 1 | outcome.flags >> place & 1);
        let ([a, b, c, ..], y) = (case.operands, outcome.results[0]);
        format!(
            "{:x} {b:x} {c:x} {:x} {user:x}",
            a | sign_bits,
            y | (sign_bits * (y >> (bits - 1)))
        )
    };

    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("cases.hex"), cases.iter().zip(&outcomes).map(row).join("\n")).unwrap();
    fs::write(folder.join("bench.v"), include_str!("amd_nonblocking.v")).unwrap();
    let quorad_hdl::Speed::Latency(latency) = options.speed else { panic!("give it a latency") };
    let parameters = [
        ("COUNT", OPERATIONS as u32),
        ("WIDTH", bits.next_multiple_of(8)),
        ("FLAGS", flags.len() as u32),
        ("LATENCY", latency),
    ];
    let channels = ["B", "C"].into_iter().take(options.operand_ports() - 1);
    let arguments = (parameters.iter().map(|(name, value)| format!("-Pbench.{name}={value}")))
        .chain(channels.chain(macros.iter().copied()).map(|name| format!("-D{name}")))
        .chain(write(folder, unit, "their_core", fault))
        .chain(["bench.v".to_owned()]);
    run_in_icarus(folder, &arguments.collect_vec())
}

fn adapter(options: &str) -> Unit {
    unit(&format!("--adapter amd-nonblocking {options}"))
}

#[test]
#[ignore = "slow"]
fn every_operation_is_right_from_power_up_with_only_a_clock_an_enable_and_its_data() {
    for (options, flags) in [
        ("--op div --latency 28 --target xc7", &[UNDERFLOW, OVERFLOW, INVALID, DIVIDE_BY_ZERO][..]),
        ("--op sqrt --latency 28 --max-dsps 0", &[INVALID]),
        ("--op fma --latency 16 --target xc7", ARITHMETIC),
        ("--op add --latency 11 --format e4m6", ARITHMETIC),
        ("--op mul --latency 1 --format binary16", ARITHMETIC),
        ("--op exp --latency 20", &[UNDERFLOW, OVERFLOW]),
        ("--op log --latency 22", &[INVALID, DIVIDE_BY_ZERO]),
        ("--op rsqrt --latency 0 --format bfloat16", &[INVALID, DIVIDE_BY_ZERO]),
    ] {
        let unit = adapter(&format!("{options} --ce"));
        for macros in [&["ENABLE"][..], &["ENABLE", "VALID"]] {
            assert_eq!(simulate(&unit, flags, macros, None).trim(), "PASS", "{options} {macros:?}");
        }
    }
}

#[test]
fn tuser_and_tlast_travel_with_their_operation_and_a_reset_drops_it() {
    for (options, macros) in [
        ("--ce --reset sync-low", &["VALID", "SIDEBAND", "ENABLE", "RESET"][..]),
        ("", &["VALID", "SIDEBAND"]),
    ] {
        let unit =
            adapter(&format!("--op fma --format e4m6 --latency 4 --tag-bits 8 --tlast {options}"));
        assert_eq!(simulate(&unit, ARITHMETIC, macros, None).trim(), "PASS", "{options}");
    }
}

#[test]
#[ignore = "slow"]
fn random_units_are_right_from_power_up() {
    let passes = |seed| {
        let random = &mut Random::new(seed, 0);
        let (request, latency) = (request(random, false), random.up_to(12));
        let line = format!("--adapter amd-nonblocking {request} --ce --latency {latency}");
        // The bench gives the result the width of the operands, and pads it as it pads a float.
        let options = Options::from_command_line(&line).ok();
        let options = options.filter(|it| it.out_format.is_none() && it.formats[0].is_signed())?;
        let printed = simulate(&quorad_hdl::generate(&options).ok()?, &[], &["ENABLE"], None);
        assert_eq!(printed.trim(), "PASS", "{line}");
        Some(())
    };
    assert!((0..60).into_par_iter().filter_map(passes).count() > 8);
}

#[test]
fn a_faulty_wrapper_fails() {
    let unit = adapter("--op mul --format e4m6 --latency 3 --ce");
    for fault in [
        (".ce(aclken)", ".ce(1'b1)"),
        ("valid = 3'd0", "valid"),
        ("if (aclken) valid", "valid"),
        (" && s_axis_b_tvalid", ""),
    ] {
        let printed = simulate(&unit, ARITHMETIC, &["ENABLE", "VALID"], Some(fault));
        assert!(printed.starts_with("FAIL"), "{fault:?}: {printed}");
    }
}

#[test]
fn the_wrapper_lints_with_and_without_each_port() {
    let ports =
        ["--no-flags --latency 0", "--ce --latency 1", "--tlast --tag-bits 3 --reset sync-low"];
    for (op, ports) in iproduct!(["--op sqrt", "--function p*q", "--op fma"], ports) {
        let line = format!("{op} --format e4m6 {ports}");
        lint(&adapter(&line), &[]).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
}
