//! `quorad explore` builds many variants of one unit, and reports their Pareto front: the variants
//! that no other beats in one of error, cycles and area without losing in another.
//!
//! `quorad_sim::explore` does the building and measuring, and calls each variant a point. `report`
//! says what was found, `terminal` and `page` lay that out, `columns` defines the table of points,
//! and `plots` draws with the shapes of `chart`.

mod chart;
mod columns;
mod page;
mod plots;
mod report;
mod terminal;

use super::file_args::ForceArg;
use super::output::Output;
use super::thread_args::ThreadsArg;
use super::unit_args::UnitArgs;
use crate::staging::Staging;
use crate::{Error, message::note};
use itertools::Itertools;
use quorad_sim::explore::LimitedFigure::{self, Interval, Latency, Luts, TableBits};
use quorad_sim::explore::{AXES, Limit, Space, Store, Study};
use report::ExploreReport;
use std::path::{Path, PathBuf};

/// The files of a report, in the order in which `run` makes them.
const FILES: [&str; 8] = [
    "report.html",
    "points.json",
    "points.csv",
    "errors.csv",
    "tradeoffs.svg",
    "area.svg",
    "errors.svg",
    "iterations.svg",
];

/// Build many variants of a unit, and compare their error, latency and size
#[derive(clap::Args)]
#[command(after_help = "\
It lists the Pareto front, which is the units that no other beats in error, cycles or size without
losing in another of those.

It tries many values of --accuracy, --method, --seed, --iterations, --radix, --optimize, --arch,
--multiplier and --bits-per-cycle. To try only some, give one value or a comma list to any of these,
or to --seed-bits or --segments. The other options apply to every unit, so each is designed to meet
--mhz, --max-dsps and --max-brams. A run that is interrupted, or repeated with other limits, reuses
what is already in its folder.

Examples:
  quorad explore --op rsqrt --format binary32
  quorad explore --op rsqrt --format binary32 --target ecp5 --max-ulp 1 --mhz 150 --max-dsps 4
  quorad explore --op recip --format binary16 --accuracy 8bits,faithful --max-dsps 0 --synth")]
pub struct ExploreArgs {
    /// Write the report, its plots and its data to this folder [default: out/explore/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    /// List every unit, including those that another unit beats
    #[arg(long)]
    all: bool,
    /// Print the figures of every unit as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Also measure the units on the Pareto front with Yosys and nextpnr
    #[arg(long)]
    synth: bool,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    unit: UnitArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits (by default there are none)")]
struct Limits {
    /// Leave out units whose proved error is larger than this, in units in the last place
    #[arg(long, value_name = "ULP", value_parser = error_limit, allow_negative_numbers = true)]
    max_ulp: Option<Limit>,
    /// Leave out units that take more than N cycles to give a result
    #[arg(long, value_name = "N", value_parser = count_limit(Latency), allow_negative_numbers = true)]
    max_latency: Option<Limit>,
    /// Leave out units that need more than N cycles between two operations
    #[arg(long, value_name = "N", value_parser = count_limit(Interval), allow_negative_numbers = true)]
    max_interval: Option<Limit>,
    /// Leave out units that are estimated at more than N LUTs
    #[arg(long, value_name = "N", value_parser = count_limit(Luts), allow_negative_numbers = true)]
    max_luts: Option<Limit>,
    /// Leave out units whose tables hold more than N bits
    #[arg(long, value_name = "N", value_parser = count_limit(TableBits), allow_negative_numbers = true)]
    max_table_bits: Option<Limit>,
}

/// Parses the limit on the error.
fn error_limit(text: &str) -> Result<Limit, &'static str> {
    let value = text.trim().parse().ok().filter(|value| (0.5..f64::INFINITY).contains(value));
    let value = value.ok_or("use a number from 0.5, which is the error of correct rounding")?;
    Ok(Limit { figure: LimitedFigure::Error, value })
}

/// Returns a parser for the limit on a whole-number quantity, such as latency or LUTs.
fn count_limit(figure: LimitedFigure) -> impl Fn(&str) -> Result<Limit, &'static str> + Clone {
    move |text| match text.trim().parse::<u32>() {
        Ok(count) => Ok(Limit { figure, value: count.into() }),
        Err(_) => Err("use a whole number from 0, such as 4"),
    }
}

/// Runs the exploration, writes the report's files, and prints the table of points.
pub fn run(args: ExploreArgs, output: Output) -> Result<(), Error> {
    let (request, lists) = args.unit.sweep(&AXES)?;
    let folder = args.out.unwrap_or_else(|| Path::new("out/explore").join(request.name()));
    let Limits { max_ulp, max_latency, max_interval, max_luts, max_table_bits } = args.limits;
    let limits = [max_ulp, max_latency, max_interval, max_luts, max_table_bits];
    let study = Study {
        space: Space::new(request.hardware, &lists)?,
        limits: limits.into_iter().flatten().collect(),
        route: args.synth,
        threads: args.threads.count(),
        progress: true,
    };
    let mut staging = Staging::new(&folder, args.force.is_given)?;
    // Refuse now, before the long work, if a user's file has one of the report's names.
    staging.reserve(&FILES)?;
    // Finished points are cached in the folder, so a later run can reuse them.
    let store = Store::open(&staging.location.join(".cache"));
    let store = store.map_err(Error::cannot("write to the folder", &folder))?;
    let report = ExploreReport::new(&study, study.run(&store)?);

    // Write the files, in the order of `FILES`.
    let (json, csv) = (report.json(), columns::csv(&report));
    let tables =
        [page::html(&report), format!("{json:#}\n"), csv.clone(), columns::errors_csv(&report)];
    let texts = tables.into_iter().chain(plots::overview(&report).map(|plot| plot.file()));
    FILES.into_iter().zip_eq(texts).for_each(|(name, text)| staging.add(name, text));
    staging.commit()?;
    note(format_args!("wrote {}, with its plots and points", folder.join("report.html").display()));
    output.print(&json, if args.csv { csv } else { terminal::text(&report, args.all) })
}
