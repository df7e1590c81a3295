//! The HardFloat adapters, beside the real divider as Chisel generated it for a Rocket core. One host
//! drives each module and checks its handshake, and their results are compared here.

use super::{lint, run_in_icarus, sources_of, write};
use crate::unit;
use itertools::Itertools;
use quorad_hdl::{Adapter, Format, Operation, Options, Unit};
use quorad_sim::Case;
use quorad_sim::external::VERILATOR;
use quorad_sim::operands::{Random, Samples};
use quorad_sim::verify::Simulator;
use rayon::prelude::*;
use std::fs;
use std::path::Path;
use std::process::Command;

/// A format that Rocket has a divider for.
#[derive(Clone, Copy)]
struct Recoded {
    format: Format,
    exponent_bits: u32,
    fraction_bits: u32,
    real_module: &'static str,
}

const SINGLE: Recoded = Recoded {
    format: Format::BINARY32,
    exponent_bits: 8,
    fraction_bits: 23,
    real_module: "DivSqrtRecFN_small",
};
const DOUBLE: Recoded = Recoded {
    format: Format::BINARY64,
    exponent_bits: 11,
    fraction_bits: 52,
    real_module: "DivSqrtRecFN_small_1",
};

impl Recoded {
    /// The bits of a recoded number that HardFloat's manual says are not to be cared about.
    fn spare_bits(self, recoded: u128) -> u128 {
        let low_exponent = ((1 << (self.exponent_bits - 2)) - 1) << self.fraction_bits;
        match recoded >> (self.fraction_bits + self.exponent_bits - 2) & 7 {
            0 | 7 => low_exponent,
            6 => low_exponent | ((1 << self.fraction_bits) - 1),
            _ => 0,
        }
    }

    /// Recodes an IEEE 754 number by that manual's table, with random spare bits.
    fn recode(self, ieee: u128, random: &mut Random) -> u128 {
        let (e, m) = (self.exponent_bits, self.fraction_bits);
        let (field, fraction) = ((ieee >> m) % (1 << e), ieee % (1 << m));
        let (exponent, fraction) = match (field, fraction) {
            (0, 0) => (0, 0),
            (0, _) => {
                let places = m - fraction.ilog2();
                ((1 << (e - 1)) + 2 - u128::from(places), (fraction << places) % (1 << m))
            }
            _ if field == (1 << e) - 1 => ((6 + u128::from(fraction != 0)) << (e - 2), fraction),
            _ => (field + (1 << (e - 1)) + 1, fraction),
        };
        let recoded = (ieee >> (e + m) << (e + 1) | exponent) << m | fraction;
        recoded | random.bits(e + m) & self.spare_bits(recoded)
    }

    /// Rows for the host: `sqrtOp`, `roundingMode`, `a` and `b`. A sixth of them round to odd.
    fn operations(self, count: u64) -> Vec<String> {
        let line = format!("--op div,sqrt --rounding dynamic --format {}", self.format);
        let (options, mut random) = (Options::from_command_line(&line).unwrap(), Random::new(1, 0));
        let row = |case: Case| {
            let mode = if random.bits(16).is_multiple_of(6) { 6 } else { case.mode as u8 };
            let [a, b] = [0, 1].map(|at| self.recode(case.operands[at], &mut random));
            format!("{} {mode} {a:x} {b:x}\n", u8::from(case.op == Operation::SQRT))
        };
        Samples::new(&options, 1).take(count).into_iter().map(row).collect()
    }

    /// Runs the host on `rows`, and returns each result with its flags, or else the host's complaint.
    /// `sources` writes the divider to a folder, and returns the compiler's arguments for it.
    fn run(
        self,
        rows: &[String],
        simulator: Simulator,
        sources: impl FnOnce(&Path) -> Vec<String>,
    ) -> Result<Vec<(u128, u8)>, String> {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        fs::write(folder.join("operations.txt"), rows.concat()).unwrap();
        fs::write(folder.join("host.v"), include_str!("hardfloat_host.v")).unwrap();
        let mut arguments = sources(folder);
        arguments.push(format!("-DEXP_WIDTH={}", self.exponent_bits));
        arguments.extend([format!("-DSIG_WIDTH={}", self.fraction_bits + 1), "host.v".to_owned()]);
        let printed = if simulator == Simulator::Icarus {
            run_in_icarus(folder, &arguments)
        } else {
            let words =
                "--binary -Wno-fatal -Wno-lint -Wno-style --x-initial unique --top-module host";
            arguments.extend(words.split(' ').map(str::to_owned));
            VERILATOR.run(folder, &arguments).unwrap();
            let mut host = Command::new(folder.join("obj_dir/Vhost"));
            let output = host.arg("+verilator+rand+reset+2").current_dir(folder).output().unwrap();
            String::from_utf8(output.stdout).unwrap()
        };
        let result = |line: &str| {
            let words = line.split(' ').map(|word| u128::from_str_radix(word, 16).ok());
            let (result, flags) = words.collect_tuple()?;
            Some((result? & !self.spare_bits(result?), flags? as u8))
        };
        let lines = printed.lines().take(rows.len());
        lines.map(|line| result(line).ok_or_else(|| line.to_owned())).collect()
    }

    fn run_real(self, rows: &[String], simulator: Simulator) -> Vec<(u128, u8)> {
        let core = "generated-src/freechips.rocketchip.system.LitexFullConfig.v";
        let core = fs::read_to_string(sources_of("rocket").join(core)).unwrap();
        let is_needed = |module: &&str| {
            module.starts_with("module DivSqrt") || module.starts_with("module Round")
        };
        let modules: String = core.split_inclusive("endmodule\n").filter(is_needed).collect();
        let sources = |folder: &Path| {
            fs::write(folder.join("real.v"), modules).unwrap();
            vec![format!("-DDIVIDER={}", self.real_module), "-DCHISEL".into(), "real.v".into()]
        };
        let results = self.run(rows, simulator, sources).unwrap();
        assert_eq!(results.len(), rows.len());
        assert_eq!(results.iter().fold(0, |all, (_, flags)| all | flags), 0b11111);
        results
    }

    fn run_adapter(
        self,
        rows: &[String],
        simulator: Simulator,
        unit: &Unit,
        fault: Option<(&str, &str)>,
    ) -> Result<Vec<(u128, u8)>, String> {
        self.run(rows, simulator, |folder| {
            let (name, adapter) = (unit.options.default_name(), unit.options.adapter);
            let chisel = (adapter == Some(Adapter::HardfloatChisel)).then(|| "-DCHISEL".to_owned());
            let files = write(folder, unit, &name, fault);
            chisel.into_iter().chain([format!("-DDIVIDER={name}")]).chain(files).collect()
        })
    }

    fn assert_each_is_the_real_divider(self, adapters: &[&str], count: u64, simulator: Simulator) {
        let rows = self.operations(count);
        let real = self.run_real(&rows, simulator);
        adapters.par_iter().for_each(|options| {
            let results = self.run_adapter(&rows, simulator, &unit(options), None);
            let results = results.unwrap_or_else(|complaint| panic!("{options}: {complaint}"));
            for (row, (result, real)) in rows.iter().zip_eq(results.iter().zip_eq(&real)) {
                assert_eq!(result, real, "{options}: {row}");
            }
        });
    }
}

#[test]
#[ignore = "slow"]
fn every_architecture_gives_the_real_dividers_results_and_flags() {
    let both = "--adapter hardfloat --format binary64,binary32";
    let singles = [
        "--adapter hardfloat",
        "--adapter hardfloat --radix 2 --bits-per-cycle 2",
        "--adapter hardfloat --arch shared --reset sync-high",
        "--adapter hardfloat-chisel --arch pipelined --latency 0 --reset async-low",
        "--adapter hardfloat-chisel --optimize latency --target asic --early-out",
        both,
    ];
    SINGLE.assert_each_is_the_real_divider(&singles, 800, Simulator::Icarus);
    let doubles = [both, "--adapter hardfloat-chisel --format binary64"];
    DOUBLE.assert_each_is_the_real_divider(&doubles, 500, Simulator::Icarus);
}

#[test]
#[ignore = "slow"]
fn random_units_give_the_real_dividers_results_and_flags() {
    let line = |seed| {
        let random = &mut Random::new(seed, 0);
        let choices: [&[&str]; 5] = [
            &["--adapter hardfloat-chisel", "--adapter hardfloat --format binary16,binary32"],
            &["", "--early-out", "--radix 2", "--arch shared", "--arch pipelined"],
            &["--reset sync-high", "--reset sync-low", "--reset async-high", "--reset async-low"],
            &["", "--mhz 40", "--optimize latency", "--optimize area"],
            &["--target ecp5", "--target xc7", "--target asic --timescale 1ns/1ps"],
        ];
        choices.map(|values| random.pick(values)).join(" ")
    };
    let lines = (0..6).map(line).collect_vec();
    let lines = lines.iter().map(String::as_str).collect_vec();
    SINGLE.assert_each_is_the_real_divider(&lines, 300, Simulator::Icarus);
}

#[test]
#[ignore = "sweep"]
fn sweep_the_hardfloat_adapters_give_the_real_dividers_results_on_200_000_operations() {
    for recoded in [SINGLE, DOUBLE] {
        let adapters = ["hardfloat", "hardfloat-chisel --optimize latency --target asic"]
            .map(|adapter| format!("--adapter {adapter} --format {}", recoded.format));
        let adapters = adapters.each_ref().map(String::as_str);
        recoded.assert_each_is_the_real_divider(&adapters, 200_000, Simulator::Verilator);
    }
}

#[test]
#[ignore = "slow"]
fn a_faulty_wrapper_fails() {
    let (unit, rows) = (unit("--adapter hardfloat"), SINGLE.operations(300));
    let real = Ok(SINGLE.run_real(&rows, Simulator::Icarus));
    for fault in [
        (" || rounds_to_odd && flags[0]", ""),
        ("<= OFFSET)", "< OFFSET - 4)"),
        ("out = result", "out = is_done ? result : 0"),
        ("inReady = !is_busy", "inReady = !is_offered"),
    ] {
        assert_ne!(
            SINGLE.run_adapter(&rows, Simulator::Icarus, &unit, Some(fault)),
            real,
            "{fault:?}"
        );
    }
}

#[test]
fn the_wrapper_lints_and_names_a_format_that_it_lacks() {
    let both = unit("--adapter hardfloat --format binary16,bfloat16,e4m2");
    for parameters in [&[][..], &["expWidth=8", "sigWidth=8"], &["expWidth=4", "sigWidth=3"]] {
        lint(&both, parameters).unwrap();
    }
    lint(&unit("--adapter hardfloat-chisel --format binary16"), &[]).unwrap();
    let error = lint(&both, &["expWidth=8"]).unwrap_err().to_string();
    assert!(error.contains("generate_this_adapter_again_with_a_format"), "{error}");
}
