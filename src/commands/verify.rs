//! `quorad verify`

mod report;

use super::module_args::ModuleArgs;
use super::operand_args::{ModeArgs, open};
use super::unit_args::UnitArgs;
use super::{Output, note};
use crate::{Error, ErrorKind};
use quorad_hdl::{Choice, Options, generate};
use quorad_sim::foreign::ForeignModule;
use quorad_sim::text::VectorReader;
use quorad_sim::verify::{
    Contract, Dut, Inputs, Plan, Shard, Simulator, Tally, verify, verify_vectors,
};
use report::{Subject, VerifyReport};
use std::path::{Path, PathBuf};

/// Check a unit, or any Verilog module, against exact arithmetic
#[derive(clap::Args)]
#[command(after_help = "\
With none of --exhaustive, --samples and --vectors, it checks 200,000 samples (5,000 on the slower
cycle and icarus simulators), or every input if there are no more than that.

Examples:
  quorad verify --op div --format binary64 --rounding dynamic --samples 1000000
  quorad verify --op rsqrt --format binary16 --exhaustive --simulator verilator
  quorad verify --op sqrt --format binary32 --exhaustive --shard 1/64
  testfloat_gen f32_div | quorad verify --op div --format binary32 --vectors -
  quorad gen --op div --name mine && quorad verify --op div --verilog out/mine.v")]
pub struct VerifyArgs {
    /// Check every input
    #[arg(long, group = "inputs")]
    exhaustive: bool,
    /// Check N random, edge and hard inputs
    #[arg(long, value_name = "N", group = "inputs", value_parser = count)]
    samples: Option<u64>,
    /// Check a file's rows, `op format rm a b y flags [r]` or those of testfloat_gen; `-` is standard input
    #[arg(long, value_name = "FILE", group = "inputs")]
    vectors: Option<PathBuf>,
    /// builtin (the untimed function), cycle (the netlist in rust-hdl), or icarus or verilator (the Verilog)
    /// [default: builtin, or verilator with --verilog]
    #[arg(long, value_parser = Simulator::from_name)]
    simulator: Option<Simulator>,
    /// Check only part K of N equal parts, from 1
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    /// Draw other samples
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with_all = ["exhaustive", "vectors"])]
    random_seed: u64,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    mode: ModeArgs,
    #[command(flatten)]
    unit: UnitArgs,
    #[command(flatten)]
    module: ModuleArgs,
}

/// A count from 1, also as `1_000_000` or `1e6`.
fn count(text: &str) -> Result<u64, String> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let (digits, zeros) = text.split_once('e').unwrap_or((&text, "0"));
    let count = || digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros.parse().ok()?)?);
    count()
        .filter(|&count| count > 0)
        .ok_or_else(|| "use a whole number from 1, such as 100000 or 1e6".to_owned())
}

impl VerifyArgs {
    fn plan(&self, contract: &Contract, simulator: Simulator) -> Plan {
        let is_slow = matches!(simulator, Simulator::Cycle | Simulator::Icarus);
        let usual = if is_slow { 5_000 } else { 200_000 };
        let is_small = contract.every().is_some_and(|every| every.count() <= usual);
        let plan = Plan::new(match self.samples {
            None if self.exhaustive || is_small && self.vectors.is_none() => Inputs::Exhaustive,
            count => Inputs::Samples { count: count.unwrap_or(usual), seed: self.random_seed },
        });
        let threads = self.threads.map_or(plan.threads, usize::from);
        Plan { shard: self.shard, simulator, threads, progress: true, ..plan }
    }

    /// Bad inputs are refused before `build` is called, since it may be slow.
    fn check<D: Dut>(
        &self,
        contract: Contract,
        simulator: Simulator,
        build: impl FnOnce() -> Result<D, Error>,
        subject: impl FnOnce(D) -> Subject,
    ) -> Result<VerifyReport, Error> {
        let plan = self.plan(&contract, simulator);
        let (dut, tally, skipped) = if let Some(path) = &self.vectors {
            self.check_file(path, &contract.options, plan, build)?
        } else if self.mode.is_given() {
            return Err(Error::invalid(
                "--rm is for --vectors; other checks cover all of the unit's modes",
            ));
        } else {
            plan.indices(&contract)?;
            let dut = build()?;
            let tally = verify(&dut, &plan)?;
            (dut, tally, None)
        };
        Ok(VerifyReport { subject: subject(dut), contract, tally, plan, skipped })
    }

    fn check_file<D: Dut>(
        &self,
        path: &Path,
        options: &Options,
        plan: Plan,
        build: impl FnOnce() -> Result<D, Error>,
    ) -> Result<(D, Tally, Option<u64>), Error> {
        let (input, source) = open(path)?;
        let in_file = |error| match error {
            quorad_sim::Error::Input(_) | quorad_sim::Error::Io(_) => {
                Error::from(error).within(&source)
            }
            error => error.into(),
        };
        let mut reader =
            VectorReader::new(input, options, self.mode.of(options)?).map_err(in_file)?;
        reader.rows.note = note;
        let dut = build()?;
        let tally =
            verify_vectors(&dut, plan.simulator, plan.shard, &mut reader).map_err(in_file)?;
        if tally.checked == 0 {
            return Err(Error::invalid(format!(
                "{source}: nothing to check: {} rows are for another unit{}, and none for {}",
                reader.skipped,
                if options.range.is_some() { " or out of range" } else { "" },
                options.command_line()
            )));
        }
        Ok((dut, tally, Some(reader.skipped)))
    }
}

pub fn run(args: VerifyArgs, output: Output) -> Result<(), Error> {
    let options = &args.unit.request()?.options;
    let report = if let Some(request) = args.module.request() {
        let simulator = args.simulator.unwrap_or(Simulator::Verilator);
        let module = ForeignModule::open(options, &request, simulator)?;
        let subject = |module| Subject::Module(Box::new(module), args.module.command_line());
        args.check(module.contract(), simulator, || Ok(module), subject)?
    } else {
        let (simulator, build) = (args.simulator.unwrap_or_default(), || Ok(generate(options)?));
        args.check(Contract::new(options), simulator, build, |unit| Subject::Unit(Box::new(unit)))?
    };
    let printed = output.print(&report.json(), report.text());
    match report.tally {
        Tally { failures: 0, .. } => match report.tally.doubt(options) {
            Some(doubt) => Err(Error::new(ErrorKind::Impossible, doubt)),
            None => printed,
        },
        Tally { failures, checked, .. } => Err(Error::new(
            ErrorKind::CheckFailed,
            format!("{failures} of {checked} inputs failed"),
        )),
    }
}
