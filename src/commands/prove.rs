//! `quorad prove` splits the correctness of a unit's Verilog into claims, and has outside tools
//! prove or refute each one. A claim that they cannot decide stays open. The command prints the
//! claims, and a verdict that says what was assumed and which of the unit's files the proof does
//! not cover.

use super::file_args::{ForceArg, KeptFiles};
use super::output::{Labelled, Output};
use super::thread_args::ThreadsArg;
use super::unit_args::UnitArgs;
use crate::{Error, ErrorKind, manifest::GENERATOR, message::note};
use itertools::Itertools;
use quorad_sim::prove::{
    ProofSettings, Report, Source, Status, assumptions, claims, kept_files, settle, unread,
    versions,
};
use serde_json::json;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

/// Prove that a unit's Verilog is right, with outside solvers
#[derive(clap::Args)]
#[command(after_help = "\
The proof is split into claims. Each one is proved, refuted, or left open if no tool could decide
it. The exit status is 1 unless all are proved. The verdict at the end names the file and the tools,
and says what was assumed and which files the proof does not cover.

Examples:
  quorad prove --op div --format binary32 --rounding dynamic
  quorad prove --op sqrt --format binary16 --keep out/proof
  quorad gen --op div --format e5m6 --name u && quorad prove --config out/u.json --verilog out/u.v")]
pub struct ProveArgs {
    /// Prove this file, in place of newly generated Verilog. Its module must have the unit's name
    /// and ports
    #[arg(long, value_name = "FILE")]
    verilog: Option<PathBuf>,
    /// Keep the scripts and the log of each claim in this folder, with a run.sh that checks the
    /// claim again
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Give up on a claim after this many seconds, and report it as open
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    time_limit: u32,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    force: ForceArg,
    #[command(flatten)]
    unit: UnitArgs,
}

/// Checks every claim and prints the verdict. Fails with `CheckFailed` unless all are proved.
pub fn run(args: ProveArgs, output: Output) -> Result<(), Error> {
    let request = args.unit.request()?;
    if request.hardware.row_op().is_some() {
        return Err(Error::invalid(format!(
            "prove cannot handle a unit that works on whole rows, as {} does: use `quorad verify \
             --simulator verilator`, which checks its Verilog on samples",
            request.hardware.ops[0]
        )));
    }
    let read = |path: &PathBuf| std::fs::read(path).map_err(Error::cannot("read", path));
    let user_verilog = args.verilog.as_ref().map(read).transpose()?;
    let kept = args.keep.map(|folder| KeptFiles::new(&folder, args.force)).transpose()?;
    let (unit, name) = (quorad_hdl::generate(&request.hardware)?, &request.name());
    let module = &unit.options.unit_module(name);
    let text = &user_verilog.unwrap_or_else(|| quorad_hdl::verilog(&unit, name).into_bytes());
    let time_limit = Duration::from_secs(args.time_limit.into());
    let claims = claims(&unit, Source { text, module }, time_limit);
    let tools = versions(&claims, time_limit)?;
    // Refuse before the long work if a user's file is in the way of those that `--keep` will write.
    if let Some(kept) = &kept {
        kept.staging.reserve(&claims.iter().flat_map(kept_files).collect_vec())?;
    }

    // Run the tools, and report each claim as it is settled.
    let settled_count = AtomicUsize::new(0);
    let progress = |Report { name, status, time, .. }: &Report| {
        let (count, status) = (settled_count.fetch_add(1, Ordering::Relaxed) + 1, status.name());
        note(format_args!("[{count}/{}] {name}: {status}, {time:.1?}", claims.len()));
    };
    let settings = ProofSettings {
        time_limit,
        threads: args.threads.count(),
        keep: kept.as_ref().map(|kept| kept.scratch.path()),
        progress: &progress,
        shows_bar: true,
    };
    note(format_args!("Checking {} claims.", claims.len()));
    let reports = settle(&claims, settings)?;
    kept.map(KeptFiles::commit).transpose()?;

    // Write the verdict, as text and as JSON.
    let count = |status| reports.iter().filter(|report| report.status == status).count();
    let (refuted, open) = (count(Status::Refuted), count(Status::Open));
    let (total, proved) = (reports.len(), refuted + open == 0);
    let tally = format!("of {total} claims, {refuted} refuted and {open} open");
    let file = args.verilog.as_ref().map(|path| path.display().to_string());
    let generated = format!("{module}.v, as {GENERATOR} generates it,");
    let subject = file.as_ref().unwrap_or(&generated);
    let summary = match (proved, refuted) {
        (true, _) => format!("{subject} is proved: all {total} claims hold."),
        (false, 0) => format!("{subject} is not proved: {tally}."),
        (false, _) => format!("{subject} is refuted: {tally}."),
    };
    let mut not_read = unread(&unit, name);
    if file.is_none() {
        not_read.insert(0, format!("Any {module}.v on disk. To prove one, give it to --verilog."));
    }
    let assumed = assumptions(&unit);
    let mut text = Labelled(format!("{}\n\nVerdict: {summary}", table(&reports)));
    let versions = tools.iter().map(|tool| format!("{} {}", tool.name, tool.version));
    text.row("tools", versions.format(", "));
    text.rows("assumed", &assumed);
    text.rows("not covered", &not_read);
    let verdict = json!({
        "summary": summary,
        "file": file,
        "module": module,
        "tools": tools,
        "assumed": assumed,
        "not_read": not_read,
    });
    let report = json!({ "proved": proved, "claims": reports, "verdict": verdict });
    // A failed proof takes priority over an error in printing, because a closed pipe exits with 0.
    let printed = output.print(&report, text.0);
    if proved { printed } else { Err(Error::new(ErrorKind::CheckFailed, tally)) }
}

/// Lists the claims, each with its status and the tool that settled it.
fn table(reports: &[Report]) -> String {
    let width = reports.iter().map(|report| report.name.len()).max().unwrap_or(0);
    let row = |Report { name, status, by, statement, detail, .. }: &Report| {
        let detail = detail.iter().map(|text| format!("\n{:8} {:width$}  {text}", "", "")).join("");
        let by = if *by == "none" { String::new() } else { format!(" ({by})") };
        format!("{:8} {name:width$}  {statement}{by}{detail}", status.name())
    };
    reports.iter().map(row).join("\n")
}
