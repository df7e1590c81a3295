//! Defines `--force`, which every command that writes files takes, and fills the folder that
//! `--keep` names. Files reach that folder through a `Staging`, which writes all of them or none,
//! and refuses to replace a user's work unless it is forced.

use crate::Error;
use crate::staging::Staging;
use std::path::Path;
use tempfile::TempDir;

#[derive(clap::Args, Clone, Copy)]
pub struct ForceArg {
    /// Replace files even if quorad did not write them, or if they were edited since
    #[arg(id = "force", long = "force")]
    pub is_given: bool,
}

/// The working files of outside tools, which `--keep DIR` asks for. The tools work in a temporary
/// folder, so they can neither replace a user's file nor read one of an earlier run. Their files
/// then go to `DIR` together.
pub struct KeptFiles {
    pub staging: Staging,
    /// The tools write here.
    pub scratch: TempDir,
}

impl KeptFiles {
    pub fn new(folder: &Path, force: ForceArg) -> Result<Self, Error> {
        let staging = Staging::new(folder, force.is_given)?;
        Ok(Self { staging, scratch: TempDir::with_prefix("quorad-")? })
    }

    /// Copies the tools' files to the user's folder. If they wrote none, the folder is not created.
    pub fn commit(mut self) -> Result<(), Error> {
        if self.scratch.path().read_dir()?.next().is_none() {
            return Ok(());
        }
        self.staging.add_tree(self.scratch.path())?;
        self.staging.commit().map(drop)
    }
}
