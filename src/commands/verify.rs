//! `quorad verify`

use super::operand_args::{ModeArgs, open};
use super::unit_args::UnitArgs;
use super::{Output, labelled, note};
use crate::{Error, ErrorKind};
use itertools::Itertools;
use quorad_hdl::{Choice, Options, Unit, generate};
use quorad_sim::Case;
use quorad_sim::operands::Every;
use quorad_sim::text::{VectorReader, hex};
use quorad_sim::verify::{
    Inputs, Plan, Shard, Simulator, Tally, describe_case, verify, verify_vectors,
};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// Check a unit against exact arithmetic
#[derive(clap::Args)]
#[command(after_help = "\
With none of --exhaustive, --samples and --vectors, it checks 200,000 samples (5,000 on the slower
cycle and icarus simulators), or every input if there are no more than that.

Examples:
  quorad verify --op div --format binary64 --rounding dynamic --samples 1000000
  quorad verify --op rsqrt --format binary16 --exhaustive --simulator verilator
  quorad verify --op sqrt --format binary32 --exhaustive --shard 1/8
  testfloat_gen f32_div | quorad verify --op div --format binary32 --vectors -")]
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
    #[arg(long, default_value = "builtin", value_parser = Simulator::from_name)]
    simulator: Simulator,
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

/// A finished check.
struct VerifyReport {
    unit: Unit,
    tally: Tally,
    plan: Plan,
    /// For a file of vectors, how many were for another unit.
    skipped: Option<u64>,
}

impl VerifyArgs {
    fn plan(&self, options: &Options) -> Plan {
        let is_slow = matches!(self.simulator, Simulator::Cycle | Simulator::Icarus);
        let usual = if is_slow { 5_000 } else { 200_000 };
        let is_small = Every::new(options).is_some_and(|every| every.count() <= usual);
        let plan = Plan::new(match self.samples {
            None if self.exhaustive || is_small && self.vectors.is_none() => Inputs::Exhaustive,
            count => Inputs::Samples { count: count.unwrap_or(usual), seed: self.random_seed },
        });
        let threads = self.threads.map_or(plan.threads, usize::from);
        Plan { shard: self.shard, simulator: self.simulator, threads, progress: true, ..plan }
    }

    fn check_file(
        &self,
        path: &Path,
        options: &Options,
        plan: Plan,
    ) -> Result<VerifyReport, Error> {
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
        let unit = generate(options)?;
        let tally =
            verify_vectors(&unit, plan.simulator, plan.shard, &mut reader).map_err(in_file)?;
        if tally.checked == 0 {
            return Err(Error::invalid(format!(
                "{source}: nothing to check: {} rows are for another unit{}, and none for {}",
                reader.skipped,
                if options.range.is_some() { " or out of range" } else { "" },
                options.command_line()
            )));
        }
        Ok(VerifyReport { unit, tally, plan, skipped: Some(reader.skipped) })
    }
}

pub fn run(args: VerifyArgs, output: Output) -> Result<(), Error> {
    let options = &args.unit.request()?.options;
    let plan = args.plan(options);
    let report = if let Some(path) = &args.vectors {
        args.check_file(path, options, plan)?
    } else if args.mode.is_given() {
        return Err(Error::invalid(
            "--rm is for --vectors; other checks cover all of the unit's modes",
        ));
    } else {
        plan.indices(options)?;
        let unit = generate(options)?;
        VerifyReport { tally: verify(&unit, &plan)?, unit, plan, skipped: None }
    };
    let printed = output.print(&report.json(), report.text());
    match report.tally {
        Tally { failures: 0, .. } => printed,
        Tally { failures, checked, .. } => Err(Error::new(
            ErrorKind::CheckFailed,
            format!("{failures} of {checked} inputs failed"),
        )),
    }
}

impl VerifyReport {
    fn case_json(&self, case: &Case) -> Value {
        let [format, divisor] = case.formats(&self.unit.options);
        json!({
            "op": case.op.to_string(),
            "format": format.to_string(),
            "rm": case.mode.to_string(),
            "a": hex(case.a, format),
            "b": case.op.is_binary().then(|| hex(case.b, divisor)),
        })
    }

    fn json(&self) -> Value {
        let Self { unit, tally, plan, skipped } = self;
        let examples = tally.examples().map(|failure| {
            json!({
                "input": self.case_json(&failure.case),
                "problem": failure.describe(&unit.options),
                "command": failure.command(&unit.options, plan.simulator),
            })
        });
        json!({
            "checked": tally.checked,
            "failures": tally.failures,
            "skipped": skipped.unwrap_or(0),
            "exhaustive": plan.inputs == Inputs::Exhaustive && plan.shard == Shard::WHOLE,
            "shard": format!("{}/{}", plan.shard.index, plan.shard.count),
            "simulator": plan.simulator.name(),
            "error_bound_ulp": unit.error_bound_ulp,
            "measured": tally.measured,
            "max_error_ulp": tally.max_error_ulp,
            "mean_error_ulp": tally.mean_error_ulp(),
            "worst_input": tally.worst_case().map(|case| self.case_json(&case)),
            "nearest_share": (tally.measured > 0).then(|| tally.nearest as f64 / tally.measured as f64),
            "max_absolute_error": unit.options.abs_error.map(|_| tally.max_absolute_error),
            "neighbours": tally.neighbours,
            "reversals": tally.reversals,
            "monotonic": (tally.neighbours > 0).then_some(tally.reversals == 0),
            "first_failures": examples.collect_vec(),
        })
    }

    fn text(&self) -> String {
        let Self { unit, tally, plan, skipped } = self;
        let outside = if unit.options.range.is_some() { " or out of range" } else { "" };
        let mut kind = match (skipped, plan.inputs) {
            (Some(skipped), _) => {
                format!("from the file; {skipped} rows for other units{outside} skipped")
            }
            (None, Inputs::Exhaustive) => "exhaustive".to_owned(),
            (None, Inputs::Samples { seed, .. }) => format!("sampled with random seed {seed}"),
        };
        if plan.shard != Shard::WHOLE {
            kind = format!("shard {}/{}, {kind}", plan.shard.index, plan.shard.count);
        }
        let mut rows = vec![
            (
                "checked",
                format!(
                    "{} inputs ({kind}) on the {} simulator",
                    tally.checked,
                    plan.simulator.name()
                ),
            ),
            ("failures", tally.failures.to_string()),
        ];
        if unit.options.is_integer() {
            rows.push((
                "compared",
                "every output, bit for bit, with exact integer arithmetic".into(),
            ));
        }
        if let Some(worst) = tally.worst_case() {
            // Rounded down, so that only a perfect score reads as 100.
            let percent = (tally.nearest as f64 / tally.measured as f64 * 1e4).floor() / 100.0;
            rows.extend([
                (
                    "largest error",
                    format!(
                        "{:.6} ulp, at {}",
                        tally.max_error_ulp,
                        describe_case(&worst, &unit.options)
                    ),
                ),
                crate::datasheet::bound_row(unit),
                ("mean error", format!("{:.6} ulp", tally.mean_error_ulp())),
                ("nearest", format!("{percent}% of {} finite results in range", tally.measured)),
            ]);
        }
        if tally.absolute > 0 {
            let (log2, count) = (tally.max_absolute_error.log2(), tally.absolute);
            rows.push((
                "absolute error",
                format!("at most 2^{log2:.3}, in the {count} results that need --abs-error"),
            ));
        }
        if tally.neighbours > 0 {
            let (reversals, pairs) = (tally.reversals, tally.neighbours);
            rows.push((
                "monotonicity",
                format!("{reversals} reversals in {pairs} pairs of neighbouring operands"),
            ));
        }
        for failure in tally.examples() {
            rows.push(("failure", failure.describe(&unit.options)));
            rows.push(("  to repeat", failure.command(&unit.options, plan.simulator)));
        }
        let verdict = if tally.failures == 0 { "PASS" } else { "FAIL" };
        format!("{verdict}: {}\n{}", unit.options.command_line(), labelled(rows))
    }
}
