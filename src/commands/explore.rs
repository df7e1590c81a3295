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

/// Compare many units' latency, error and cost, and mark those that no other beats
#[derive(clap::Args)]
#[command(after_help = "\
It sweeps --accuracy, --method, --seed, --iterations, --radix, --optimize, --arch, --multiplier and
--bits-per-cycle. Give any of these, or --seed-bits or --segments, one value or a comma list, and it
tries only those. The other unit options apply to every unit. A run that is interrupted, or repeated
with other limits, reuses what is already in its folder.

Examples:
  quorad explore --op rsqrt --format binary32
  quorad explore --op rsqrt --format binary32 --target ecp5 --max-ulp 1 --mhz 150 --max-dsps 4
  quorad explore --op recip --format binary16 --accuracy 8bits,faithful --max-dsps 0 --synth")]
pub struct ExploreArgs {
    /// The folder for the report, the plots and the points [default: out/explore/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    /// List every unit, not only the front
    #[arg(long)]
    all: bool,
    /// Print every unit as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Place and route the front with Yosys and nextpnr
    #[arg(long)]
    synth: bool,
    /// The number of units to work on at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    unit: UnitArgs,
}

#[derive(clap::Args)]
#[command(
    next_help_heading = "Limits (so are --mhz, --max-dsps and --max-brams, which every unit is designed for)"
)]
struct Limits {
    /// The largest proved error, in units of the last place
    #[arg(long, value_name = "ULP", value_parser = error_limit, allow_negative_numbers = true)]
    max_ulp: Option<Limit>,
    /// The most cycles from an operand to its result
    #[arg(long, value_name = "N", value_parser = count_limit(Latency), allow_negative_numbers = true)]
    max_latency: Option<Limit>,
    /// The most cycles between two operations
    #[arg(long, value_name = "N", value_parser = count_limit(Interval), allow_negative_numbers = true)]
    max_interval: Option<Limit>,
    /// The most LUTs, as estimated
    #[arg(long, value_name = "N", value_parser = count_limit(Luts), allow_negative_numbers = true)]
    max_luts: Option<Limit>,
    /// The most bits in tables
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
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let Limits { max_ulp, max_latency, max_interval, max_luts, max_table_bits } = args.limits;
    let limits = [max_ulp, max_latency, max_interval, max_luts, max_table_bits];
    let study = Study {
        space: Space::new(request.hardware, &lists)?,
        limits: limits.into_iter().flatten().collect(),
        route: args.synth,
        threads: args.threads.map_or_else(cores, usize::from),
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
