//! Finds and runs outside programs.

use crate::Error;
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

/// How many of a failed tool's last lines an error quotes.
const QUOTED_LINES: usize = 20;

/// An outside program.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    /// The names that it goes by, the preferred one first.
    pub names: &'static [&'static str],
    /// A command that installs it.
    pub install: &'static str,
}

impl Tool {
    /// Looks on `PATH`, then in the `.venv` of any folder above this program.
    pub fn find(self) -> Result<PathBuf, Error> {
        let mut folders = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect_vec();
        if let Ok(program) = env::current_exe() {
            folders.extend(program.ancestors().skip(1).map(|folder| folder.join(".venv/bin")));
        }
        let mut places = self.names.iter().cartesian_product(&folders);
        let found = places.find_map(|(name, folder)| which::which(folder.join(name)).ok());
        let missing = || {
            Error::Tool(format!(
                "{} was not found; install it with: {}",
                self.names[0], self.install
            ))
        };
        Ok(std::path::absolute(found.ok_or_else(missing)?)?)
    }

    pub fn command(self, folder: &Path) -> Result<Command, Error> {
        Ok(in_folder(&self.find()?, folder))
    }

    /// Runs it in `folder` to its end, and returns all that it printed.
    pub fn run(self, folder: &Path, arguments: &[impl AsRef<str>]) -> Result<String, Error> {
        let mut command = self.command(folder)?;
        command.args(arguments.iter().map(AsRef::as_ref)).stdin(Stdio::null());
        let output = command.output().map_err(|error| not_started(self.names[0], &error))?;
        let printed =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() {
            return Ok(printed);
        }
        let last = printed.lines().tail(QUOTED_LINES).format("\n");
        Err(Error::Tool(format!("{} failed ({}):\n{last}", self.names[0], output.status)))
    }

    /// Its version, which is the word after `marker` in what it prints when given `arguments`.
    pub fn version(self, arguments: &str, marker: &str) -> Result<String, Error> {
        let folder = tempfile::tempdir()?;
        let printed = self.run(folder.path(), &arguments.split(' ').collect_vec())?;
        let word = printed.split_once(marker).and_then(|(_, rest)| rest.split_whitespace().next());
        word.map(str::to_owned).ok_or_else(|| {
            let Self { names, install } = self;
            Error::Tool(format!(
                "{} does not say its version; install it with: {install}",
                names[0]
            ))
        })
    }
}

pub(crate) fn in_folder(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new(program);
    // Icarus and Yosys put their temporary files' paths in shell commands, badly quoted.
    command.current_dir(folder).env("TMPDIR", ".").env("TMP", ".");
    command
}

pub(crate) fn not_started(name: &str, error: &io::Error) -> Error {
    Error::Tool(format!("{name} could not be started: {error}"))
}
