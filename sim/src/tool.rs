//! Finds outside programs on `PATH`, runs them, and reads their versions. If one is missing, the
//! error says how to install it. If one fails, the error quotes the end of its output.

use crate::{Error, process};
use itertools::Itertools;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

/// How many of a failed tool's last lines an error quotes.
const QUOTED_LINES: usize = 20;

/// An outside program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tool {
    /// The names that it goes by, the preferred one first.
    pub names: &'static [&'static str],
    /// A command that installs it.
    pub install: &'static str,
}

impl Tool {
    /// Looks for it on `PATH`.
    pub fn find(self) -> Result<PathBuf, Error> {
        let found = self.names.iter().find_map(|name| which::which(name).ok());
        Ok(std::path::absolute(found.ok_or_else(|| self.unusable("was not found on PATH"))?)?)
    }

    /// Runs it in `folder` to its end, and returns all that it printed.
    pub fn run(self, folder: &Path, arguments: &[impl AsRef<str>]) -> Result<String, Error> {
        self.run_within(None, folder, arguments)
    }

    /// Works as [`Self::run`] does, but ends the program and fails once any `limit` has passed.
    pub fn run_within(
        self,
        limit: Option<Duration>,
        folder: &Path,
        arguments: &[impl AsRef<str>],
    ) -> Result<String, Error> {
        let (status, printed) = self.output(limit, folder, arguments)?;
        if status.success() {
            return Ok(printed);
        }
        let last = printed.lines().tail(QUOTED_LINES).format("\n");
        Err(Error::Tool(format!("{} failed ({status}):\n{last}", self.names[0])))
    }

    /// Works as [`Self::run_within`] does, but leaves it to the caller to judge the exit status.
    pub(crate) fn output(
        self,
        limit: Option<Duration>,
        folder: &Path,
        arguments: &[impl AsRef<str>],
    ) -> Result<(ExitStatus, String), Error> {
        let mut printed = Vec::new();
        let status = process::run(&self.find()?, arguments, folder, limit, &mut printed);
        let status = status.map_err(|error| match (error.kind(), limit) {
            (io::ErrorKind::TimedOut, Some(limit)) => {
                Error::Tool(format!("{} did not answer in {} s", self.names[0], limit.as_secs()))
            }
            _ => not_started(self.names[0], &error),
        })?;
        Ok((status, String::from_utf8_lossy(&printed).into_owned()))
    }

    /// Its version, which is the word after `marker` in what it prints when given `arguments`.
    pub fn version(self, arguments: &str, marker: &str, limit: Duration) -> Result<String, Error> {
        let folder = tempfile::tempdir()?;
        let printed =
            self.run_within(Some(limit), folder.path(), &arguments.split(' ').collect_vec())?;
        let word = printed.split_once(marker).and_then(|(_, rest)| rest.split_whitespace().next());
        word.map(str::to_owned).ok_or_else(|| self.unusable("does not say its version"))
    }

    fn unusable(self, cause: &str) -> Error {
        Error::Tool(format!("{} {cause}; install it with: {}", self.names[0], self.install))
    }
}

pub(crate) fn not_started(name: &str, error: &io::Error) -> Error {
    Error::Tool(format!("{name} could not be started: {error}"))
}
