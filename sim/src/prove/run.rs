//! Runs claims in parallel, each in a folder of its own and under a time limit.

use super::claim::{Claim, Script, Status, Verdict};
use super::tools::{find_all, used_by};
use crate::Error;
use crate::tool::{in_folder, not_started};
use itertools::Itertools;
use rayon::iter::{ParallelBridge, ParallelIterator};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use wait_timeout::ChildExt;

pub(super) const LOG: &str = "log.txt";
const COMMANDS: &str = "run.sh";

#[derive(Clone, Copy)]
pub struct Settings<'s> {
    /// For each claim.
    pub time_limit: Duration,
    pub threads: usize,
    /// Where the claims' folders stay.
    pub keep: Option<&'s Path>,
    /// Hears of each claim as it is settled.
    pub progress: &'s (dyn Fn(&Report) + Sync),
}

impl Default for Settings<'_> {
    fn default() -> Self {
        let threads = rayon::current_num_threads();
        Self { time_limit: Duration::from_secs(300), threads, keep: None, progress: &|_| () }
    }
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct Report {
    pub name: String,
    pub status: Status,
    /// The tools, or `none`.
    pub by: &'static str,
    pub statement: String,
    /// Operands that fail, or why it is open.
    pub detail: Option<String>,
    #[serde(skip)]
    pub time: Duration,
}

/// A report on each claim, in order. If a tool is missing, nothing is run.
pub fn settle(claims: &[Claim], settings: Settings<'_>) -> Result<Vec<Report>, Error> {
    find_all(used_by(claims))?;
    let report = |(at, claim): (usize, &Claim)| {
        let report = settle_one(claim, settings)?;
        (settings.progress)(&report);
        Ok((at, report))
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(settings.threads).build();
    let reports: Result<Vec<_>, Error> = pool
        .map_err(io::Error::other)?
        .install(|| claims.iter().enumerate().par_bridge().map(report).collect());
    Ok(reports?.into_iter().sorted_by_key(|(at, _)| *at).map(|(_, report)| report).collect())
}

fn settle_one(claim: &Claim, settings: Settings<'_>) -> Result<Report, Error> {
    let start = Instant::now();
    let verdict = match &claim.script {
        Err(why) => {
            if let Some(kept) = settings.keep {
                keep_unrun(why, &kept.join(&claim.name))?;
            }
            Verdict::Open(why.clone())
        }
        Ok(script) => {
            // Always a new folder, so that no file of an earlier run can be read as a result.
            let scratch = tempfile::tempdir()?;
            let folder = scratch.path();
            script.files.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?;
            let verdict = run(script, folder, settings.time_limit)?;
            if let Some(kept) = settings.keep {
                keep(claim, script, &folder.join(LOG), &kept.join(&claim.name))?;
            }
            verdict
        }
    };
    let (status, detail) = match verdict {
        Verdict::Proved => (Status::Proved, None),
        Verdict::Refuted(operands) => (Status::Refuted, Some(operands)),
        Verdict::Open(why) => (Status::Open, Some(why)),
    };
    Ok(Report {
        name: claim.name.clone(),
        status,
        by: claim.script.as_ref().map_or("none", |script| script.by),
        statement: claim.statement.clone(),
        detail,
        time: start.elapsed(),
    })
}

fn run(script: &Script, folder: &Path, limit: Duration) -> Result<Verdict, Error> {
    let (start, log) = (Instant::now(), File::create(folder.join(LOG))?);
    let printed =
        || fs::read(folder.join(LOG)).map(|own| String::from_utf8_lossy(&own).into_owned());
    for (tool, words) in &script.commands {
        let (program, arguments): (PathBuf, _) = match tool {
            Some(tool) => (tool.find()?, &words[..]),
            None => (folder.join(&words[0]), &words[1..]),
        };
        let mut command = in_folder(&program, folder);
        command.args(arguments).stdin(std::process::Stdio::null());
        let child = command.stdout(log.try_clone()?).stderr(log.try_clone()?).spawn();
        let mut child = child.map_err(|error| not_started(&program.to_string_lossy(), &error))?;
        match child.wait_timeout(limit.saturating_sub(start.elapsed()))? {
            Some(status) if status.success() => (),
            Some(_) => return Ok(Verdict::unclear(&printed()?)),
            None => {
                child.kill()?;
                child.wait()?;
                return Ok(Verdict::Open(format!("not settled in {} s", limit.as_secs())));
            }
        }
    }
    Ok((script.judge)(&printed()?, folder))
}

/// The paths that a claim leaves under [`Settings::keep`].
pub fn kept_files(claim: &Claim) -> impl Iterator<Item = PathBuf> {
    let files = claim.script.iter().flat_map(|script| &script.files).map(|(name, _)| name.as_str());
    files.chain([COMMANDS, LOG]).map(|name| Path::new(&claim.name).join(name))
}

/// A claim with no script has a log and commands too, or an earlier run's would pass for its own.
fn keep_unrun(why: &str, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join(LOG), format!("This claim is open: {why}\n"))?;
    fs::write(
        folder.join(COMMANDS),
        format!("#!/bin/sh\ncat \"$(dirname \"$0\")/{LOG}\"\nexit 1\n"),
    )
}

/// Leaves the files, the log, and the commands as `run.sh`.
fn keep(claim: &Claim, script: &Script, log: &Path, folder: &Path) -> io::Result<()> {
    let line = |(tool, words): &(Option<crate::Tool>, Vec<String>)| {
        let words = tool.iter().map(|tool| tool.names[0]).chain(words.iter().map(String::as_str));
        shlex::try_join(words).map_err(io::Error::other)
    };
    let lines: Vec<_> = script.commands.iter().map(line).try_collect()?;
    let commands = format!(
        "#!/bin/sh\n# Claim: {}\n# It is proved if {}.\nset -e\ncd \"$(dirname \"$0\")\"\n{}\n",
        claim.statement,
        script.success,
        lines.join("\n")
    );
    fs::create_dir_all(folder)?;
    script.files.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?;
    fs::write(folder.join(COMMANDS), commands)?;
    fs::copy(log, folder.join(LOG)).map(drop)
}
