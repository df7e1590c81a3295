//! `quorad verify` runs a generated unit or a user's module on many inputs, and compares each
//! result with the exact reference. This file chooses the inputs and the exit status, and `report`
//! prints what was found, with `hints` on how a user's module was described.

mod hints;
mod report;

use super::module_args::ModuleArgs;
use super::operand_args::{ModeArgs, open_input};
use super::output::Output;
use super::thread_args::ThreadsArg;
use super::unit_args::UnitArgs;
use crate::{Error, ErrorKind, message::note};
use quorad_hdl::{Choice, generate};
use quorad_sim::text::VectorReader;
use quorad_sim::verify::{Contract, Dut, Inputs, Plan, Shard, Simulator, verify, verify_vectors};
use quorad_sim::{Error as SimError, foreign::ForeignModule};
use report::{VectorFile, VerifyReport};
use std::path::PathBuf;

/// Test a unit, or your own Verilog module, against exact arithmetic
#[derive(clap::Args)]
#[command(after_help = "\
Unless you give --exhaustive, --samples or --vectors, it checks 200,000 samples, or 5,000 on the
slower cycle and icarus simulators. If the unit has no more inputs than that, it checks them all.
For softmax, rmsnorm and layernorm, each sample is one element, and the rows have many lengths.

Examples:
  quorad verify --op div --format binary64 --rounding dynamic --samples 1000000
  quorad verify --op rsqrt --format binary16 --exhaustive --simulator verilator
  quorad verify --op sqrt --format binary32 --exhaustive --shard 1/64
  testfloat_gen f32_div | quorad verify --op div --format binary32 --vectors -
  quorad gen --op div --name mine && quorad verify --op div --verilog out/mine.v")]
pub struct VerifyArgs {
    /// Check every possible input
    #[arg(long, group = "inputs")]
    exhaustive: bool,
    /// Check N inputs, which mix random values, edge cases and cases that are hard to round
    #[arg(long, value_name = "N", group = "inputs", value_parser = parse_count)]
    samples: Option<u64>,
    /// Check the test vectors in this file, or on standard input if it is `-`. A line is `op format
    /// rm a b y flags [r]`, or what testfloat_gen prints. For softmax and the norms, a line holds
    /// the elements of one row in hex
    #[arg(long, value_name = "FILE", group = "inputs")]
    vectors: Option<PathBuf>,
    /// Choose what is run. 'builtin' computes the unit's arithmetic with no clock, and is the
    /// fastest. 'cycle' simulates its registers and handshake too. 'icarus' and 'verilator'
    /// simulate its Verilog, and must be installed [default: builtin, or verilator with --verilog]
    #[arg(long, value_parser = Simulator::from_name)]
    simulator: Option<Simulator>,
    /// Split the inputs into N equal parts, and check only part K, counting from 1
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    /// Draw the samples from this random seed
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with_all = ["exhaustive", "vectors"])]
    random_seed: u64,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    mode: ModeArgs,
    #[command(flatten)]
    unit: UnitArgs,
    #[command(flatten)]
    module: ModuleArgs,
}

/// Parses a count from 1, which may also be written as `1_000_000` or `1e6`.
fn parse_count(text: &str) -> Result<u64, &'static str> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let (digits, zeros) = text.split_once('e').unwrap_or((&text, "0"));
    let count = || digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros.parse().ok()?)?);
    count().filter(|&count| count > 0).ok_or("use a whole number from 1, such as 100000 or 1e6")
}

impl VerifyArgs {
    /// Chooses the inputs to check. Unless a flag says otherwise, that is every input if there are
    /// no more than the default count, and that many samples if there are more.
    fn plan(&self, contract: &Contract, simulator: Simulator) -> Plan {
        // The slower simulators get fewer samples by default.
        let is_slow = matches!(simulator, Simulator::Cycle | Simulator::Icarus);
        let default_count = if is_slow { 5_000 } else { 200_000 };
        // A row unit gets enough for several of its longest rows.
        let in_rows = contract.options.row_op().map_or(0, |_| 8 * contract.options.longest_row());
        let default_count = u64::max(default_count, in_rows.into());
        let is_small = contract.every().is_some_and(|every| every.count() <= default_count);
        let plan = Plan::new(match self.samples {
            None if self.exhaustive || is_small && self.vectors.is_none() => Inputs::Exhaustive,
            count => {
                Inputs::Samples { count: count.unwrap_or(default_count), seed: self.random_seed }
            }
        });
        Plan { shard: self.shard, simulator, threads: self.threads.count(), progress: true, ..plan }
    }

    /// Checks the design that `build` gives against `contract`, the rules that its results must
    /// follow. Returns the design with the report. Building may be slow, so bad arguments are
    /// refused first.
    fn check<D: Dut>(
        &self,
        contract: Contract,
        simulator: Simulator,
        build: impl FnOnce() -> Result<D, Error>,
    ) -> Result<(D, VerifyReport), Error> {
        let (plan, options) = (self.plan(&contract, simulator), &contract.options);
        let Some(path) = &self.vectors else {
            // The plan gives the inputs.
            if self.mode.rm.is_some() {
                let message = "--rm is for --vectors, since any other check covers all of the unit's modes: \
                     leave it out";
                return Err(Error::invalid(message));
            }
            // This is called only for its error, which refuses a check of too many inputs.
            plan.indices(&contract)?;
            let dut = build()?;
            let tally = verify(&dut, &plan)?;
            return Ok((dut, VerifyReport { contract, tally, plan, file: None }));
        };

        // A file gives the inputs.
        let (input, source) = open_input(path)?;
        // Puts the file's name before an error that came from reading it.
        let in_file = |error| match error {
            SimError::Input(_) | SimError::Io(_) => Error::from(error).within(&source),
            error => error.into(),
        };
        let mode = self.mode.of(options)?;
        let mut reader = VectorReader::new(input, options, mode).map_err(in_file)?;
        reader.rows.note = note;
        let dut = build()?;
        let tally = verify_vectors(&dut, simulator, plan.shard, &mut reader).map_err(in_file)?;
        let skipped = reader.skipped;
        if tally.checked == 0 {
            return Err(Error::invalid(format!(
                "{source}: nothing to check: {skipped} rows are for another unit{}, and none for {}",
                if options.range.is_some() { " or out of range" } else { "" },
                options.command_line()
            )));
        }
        let file =
            Some(VectorFile { path: path.clone(), mode: self.mode.rm.map(|_| mode), skipped });
        Ok((dut, VerifyReport { contract: contract.clone(), tally, plan, file }))
    }
}

/// Runs the check and prints its report. Fails if any result was wrong or could not be judged.
pub fn run(args: VerifyArgs, output: Output) -> Result<(), Error> {
    let options = &args.unit.request()?.hardware;
    let ((json, text), tally) = if let Some(request) = args.module.request() {
        let simulator = args.simulator.unwrap_or(Simulator::Verilator);
        let module = ForeignModule::open(options, &request, simulator)?;
        let (module, report) = args.check(module.contract(), simulator, || Ok(module))?;
        (report.of_module(&module, &args.module.command_line()), report.tally)
    } else {
        let (simulator, build) = (args.simulator.unwrap_or_default(), || Ok(generate(options)?));
        // A row unit's defaults include its absolute error, which the report must know.
        let stated = if options.row_op().is_some() { &options.settled() } else { options };
        let (unit, report) = args.check(Contract::new(stated), simulator, build)?;
        (report.of_unit(&unit), report.tally)
    };
    // A failed check takes priority over an error in printing, because a closed pipe exits with 0.
    let printed = output.print(&json, text);
    if tally.failures > 0 {
        let message = format!("{} of {} inputs failed", tally.failures, tally.checked);
        return Err(Error::new(ErrorKind::CheckFailed, message));
    }
    tally
        .doubt(options)
        .map_or(printed, |unjudged| Err(Error::new(ErrorKind::Impossible, unjudged)))
}
