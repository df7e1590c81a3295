//! `--keep DIR`, which leaves the working files of outside tools.

use super::force_arg::ForceArg;
use crate::Error;
use crate::staging::Staging;
use std::path::Path;
use tempfile::TempDir;

/// The tools work in a temporary folder, so they can neither replace a user's file nor read one of
/// an earlier run. Their files then go to `DIR` together.
pub struct KeptFiles {
    staging: Staging,
    scratch: TempDir,
}

impl KeptFiles {
    pub fn new(folder: &Path, force: ForceArg) -> Result<Self, Error> {
        let staging = Staging::new(folder)?.forced(force.is_given);
        Ok(Self { staging, scratch: TempDir::with_prefix("quorad-")? })
    }

    /// Refuses before the tools run, if a user's file has one of these names.
    pub fn reserve(&self, names: &[impl AsRef<Path>]) -> Result<(), Error> {
        self.staging.reserve(names)
    }

    /// Where the tools are to write.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Writes nothing if the tools did not.
    pub fn commit(mut self) -> Result<(), Error> {
        if self.scratch.path().read_dir()?.next().is_none() {
            return Ok(());
        }
        self.staging.add_tree(self.scratch.path())?;
        self.staging.commit().map(drop)
    }
}
