//! Floats that saturate: OCP's formats of 6 and 4 bits, and any other under `--saturate`.

use super::random_units::{assert_all_pass, request};
use super::{ALL, assert_passes, everything};
use crate::unit;
use quorad_hdl::{Arch, Format, Method, Operation, Options};
use quorad_sim::operands::Random;
use quorad_sim::verify::{Plan, Simulator};
use std::ops::Range;

const OCP: [Format; 4] = [Format::E2M1FN, Format::E2M3FN, Format::E3M2FN, Format::E4M3FN];

/// Random units of every architecture, with some of their formats replaced by OCP's.
fn requests(seeds: Range<u64>) -> Vec<Options> {
    let options = |seed| {
        let random = &mut Random::new(seed, 14);
        let arch = random.pick(&[Arch::Pipelined, Arch::Pipelined, Arch::Shared, Arch::Iterative]);
        let mut options =
            Options::from_command_line(&request(random, arch == Arch::Shared)).ok()?;
        for format in options.formats.iter_mut().chain(&mut options.out_format) {
            if random.one_in(2) {
                *format = random.pick(&OCP);
            }
        }
        if arch == Arch::Iterative {
            (options.arch, options.method, options.seed) = (arch, Method::Auto, None);
            options
                .ops
                .iter_mut()
                .filter(|op| **op == Operation::RSQRT)
                .for_each(|op| *op = Operation::SQRT);
        }
        let results = options.formats.iter().map(|&format| options.result_format(format));
        let has_nan = |format| matches!(format, Format::Float(float) if float.has_nan());
        options.saturate = results.clone().any(has_nan) && !random.one_in(4);
        Options::from_command_line(&options.command_line()).ok()
    };
    let requests: Vec<_> = seeds.clone().filter_map(options).collect();
    assert!(2 * requests.len() >= seeds.count(), "only {} requests are valid", requests.len());
    requests
}

#[test]
#[ignore = "slow"]
fn random_saturating_units_pass() {
    assert_all_pass(requests(0..50));
}

#[test]
#[ignore = "sweep"]
fn sweep_hundreds_of_random_saturating_units_pass() {
    assert_all_pass(requests(50..400));
}

#[test]
#[ignore = "slow"]
fn every_input_passes_on_every_architecture() {
    for (arch, ops) in [("pipelined", ALL), ("shared", ALL), ("iterative", "--op div,sqrt,recip")] {
        for rest in [
            "e2m1fn,e2m3fn,e3m2fn --rounding dynamic",
            "e2m3fn --accuracy faithful --subnormals flush --optimize latency",
            "e4m3fn --saturate --rounding dynamic",
            "e4m2 --saturate --accuracy faithful --subnormals flush --optimize latency",
            "e4m2 --out-format e2m1fn",
        ] {
            let unit = unit(&format!("{ops} --arch {arch} --format {rest}"));
            assert_passes(&unit, everything());
        }
    }
}

#[test]
fn the_verilog_saturates_too() {
    let unit = unit("--op div,sqrt --format e2m1fn,e4m3fn,e5m2 --saturate --rounding dynamic");
    assert_passes(&unit, Plan::samples(400).on(Simulator::Icarus));
}

#[test]
fn what_cannot_saturate_is_refused() {
    for (line, cause) in [
        ("--op frecpe --saturate", "leave out --saturate"),
        ("--op vfrec7 --format e2m1fn", "binary16"),
        ("--op div --format sq4.4 --saturate", "is for float results"),
        ("--op div --format u8 --saturate", "is for float results"),
    ] {
        let message = Options::from_command_line(line).unwrap_err().to_string();
        assert!(message.contains(cause), "{line}: {message}");
    }
}
