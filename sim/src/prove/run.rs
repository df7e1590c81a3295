//! Checks claims by running their scripts in parallel, each in a folder of its own and under a time
//! limit. A claim is settled once it has a verdict: proved, refuted, or open (undecided). On
//! request, its files, commands and log are kept, so that the check can be repeated by hand.

use super::claim::{Claim, ProofScript, Status, Verdict, last_words};
use super::progress::RunningClaims;
use super::tools::find_all;
use crate::tool::not_started;
use crate::{Error, process};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};
use tempfile::TempDir;

const LOG: &str = "log.txt";
const COMMANDS: &str = "run.sh";

/// How to run the claims.
#[derive(Clone, Copy)]
pub struct ProofSettings<'s> {
    /// The time allowed for each claim.
    pub time_limit: Duration,
    pub threads: usize,
    /// A folder in which to leave each claim's files and log.
    pub keep: Option<&'s Path>,
    /// This is called for each claim as soon as it is settled.
    pub progress: &'s (dyn Fn(&Report) + Sync),
    /// Whether to show the count of settled claims, and those that run, if standard error is a terminal.
    pub shows_bar: bool,
}

impl Default for ProofSettings<'_> {
    fn default() -> Self {
        let threads = rayon::current_num_threads();
        Self {
            time_limit: Duration::from_secs(300),
            threads,
            keep: None,
            progress: &|_| (),
            shows_bar: false,
        }
    }
}

/// The outcome of one claim.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Report {
    pub name: String,
    pub status: Status,
    /// The tools that checked the claim, or `none`.
    pub by: &'static str,
    pub statement: String,
    /// The operands that refute the claim, or the reason why it is open.
    pub detail: Option<String>,
    #[serde(skip)]
    pub time: Duration,
}

/// Returns a report on each claim, in order. If a tool is missing, nothing is run.
pub fn settle(claims: &[Claim], settings: ProofSettings<'_>) -> Result<Vec<Report>, Error> {
    find_all(claims)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(settings.threads).build();
    let running = RunningClaims::new(claims.len(), settings.shows_bar);
    // `with_max_len(1)` makes each claim a task of its own, so that none queues behind a slow one.
    let reports = claims.par_iter().with_max_len(1).map(|claim| {
        running.start(&claim.name);
        let report = settle_one(claim, settings)?;
        running.finish(&claim.name, || (settings.progress)(&report));
        Ok(report)
    });
    pool.map_err(io::Error::other)?.install(|| reports.collect())
}

/// Runs one claim's script, and keeps its files if that is asked for.
fn settle_one(claim: &Claim, settings: ProofSettings<'_>) -> Result<Report, Error> {
    let (start, mut log) = (Instant::now(), Vec::new());
    let (by, verdict) = match &claim.script {
        Ok(script) => (script.by, run(script, settings.time_limit, &mut log)?),
        Err(why) => ("none", Verdict::Open(why.clone())),
    };
    if let Some(kept) = settings.keep {
        keep(claim, log, &kept.join(&claim.name))?;
    }
    let (status, detail) = match verdict {
        Verdict::Proved => (Status::Proved, None),
        Verdict::Refuted(operands) => (Status::Refuted, Some(operands)),
        Verdict::Open(why) => (Status::Open, Some(why)),
    };
    let (name, statement) = (claim.name.clone(), claim.statement.clone());
    Ok(Report { name, status, by, statement, detail, time: start.elapsed() })
}

/// Runs a script, and gives its verdict.
fn run(script: &ProofScript, limit: Duration, log: &mut Vec<u8>) -> Result<Verdict, Error> {
    Ok(match execute(script, limit, log)? {
        Ok(folder) => (script.judge)(&String::from_utf8_lossy(log), folder.path()),
        Err(why) => Verdict::Open(why),
    })
}

/// Runs the script's commands until one fails, and appends what they print to `log`. Returns their
/// folder, or why one failed. The folder is always new, so that no file of an earlier run can be read
/// as a result.
pub fn execute(
    script: &ProofScript,
    limit: Duration,
    log: &mut Vec<u8>,
) -> Result<Result<TempDir, String>, Error> {
    let (start, scratch) = (Instant::now(), tempfile::tempdir()?);
    let folder = scratch.path();
    script.write_files(folder)?;
    for &(tool, words) in &script.commands {
        let (program, arguments) = match tool {
            Some(tool) => (tool.find()?, words),
            None => (folder.join(words[0]), &words[1..]),
        };
        let time_left = limit.saturating_sub(start.elapsed());
        match process::run(&program, arguments, folder, Some(time_left), log) {
            Ok(status) if status.success() => (),
            Ok(_) => return Ok(Err(last_words(&String::from_utf8_lossy(log)))),
            Err(error) if error.kind() == io::ErrorKind::TimedOut => {
                return Ok(Err(format!("not settled in {} s", limit.as_secs())));
            }
            Err(error) => return Err(not_started(&program.to_string_lossy(), &error)),
        }
    }
    Ok(Ok(scratch))
}

/// The paths that a claim leaves under [`ProofSettings::keep`].
pub fn kept_files(claim: &Claim) -> impl Iterator<Item = PathBuf> {
    let files = claim.script.iter().flat_map(|script| &script.files).map(|&(name, _)| name);
    files.chain([COMMANDS, LOG]).map(|name| Path::new(&claim.name).join(name))
}

/// Writes a claim's files, its log, and its commands as `run.sh` to `folder`. A claim with no
/// script gets a log and commands too, so that none from an earlier run remain.
fn keep(claim: &Claim, log: Vec<u8>, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let (commands, log) = match &claim.script {
        Err(why) => (
            format!("cat \"$(dirname \"$0\")/{LOG}\"\nexit 1"),
            format!("This claim is open: {why}\n").into_bytes(),
        ),
        Ok(script @ ProofScript { commands, success, .. }) => {
            script.write_files(folder)?;
            let mut text = format!("# Claim: {}\n# It is proved if {success}.\n", claim.statement);
            text += "set -e\ncd \"$(dirname \"$0\")\"";
            for (tool, words) in commands {
                let words = tool.iter().map(|tool| tool.names[0]).chain(words.iter().copied());
                text += &format!("\n{}", shlex::try_join(words).map_err(io::Error::other)?);
            }
            (text, log)
        }
    };
    fs::write(folder.join(COMMANDS), format!("#!/bin/sh\n{commands}\n"))?;
    fs::write(folder.join(LOG), log)
}
