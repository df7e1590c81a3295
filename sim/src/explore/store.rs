//! Keeps finished results on disk, so that a run can be interrupted, or repeated with other limits.
//!
//! Each result is a JSON file, named by the hash of its key. It also holds the key and the
//! program's build, so that a hash collision or a stale result is ignored.

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};
use tempfile::NamedTempFile;

/// A folder with one file for each result. Several runs may share it.
pub struct Store {
    folder: PathBuf,
    /// The program's version, size and date. Another build's results might differ.
    build: String,
}

impl Store {
    /// Creates the folder, and fails at once if it cannot be written to.
    pub fn open(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        NamedTempFile::new_in(folder)?;
        let program = fs::metadata(env::current_exe()?)?;
        let (version, size) = (env!("CARGO_PKG_VERSION"), program.len());
        let build = format!("{version} {size} {:?}", program.modified()?);
        Ok(Self { folder: folder.to_owned(), build })
    }

    fn path(&self, key: &str) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        self.folder.join(format!("{:016x}.json", hasher.finish()))
    }

    /// Returns `None` if the result is missing, damaged, or from another build.
    pub(super) fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let (build, stored_key, value): (String, String, T) =
            serde_json::from_slice(&fs::read(self.path(key)).ok()?).ok()?;
        (build == self.build && stored_key == key).then_some(value)
    }

    /// Writes a temporary file and renames it, so that no run ever reads half a result.
    pub(super) fn put(&self, key: &str, value: &impl Serialize) -> io::Result<()> {
        let write = || {
            let mut file = NamedTempFile::new_in(&self.folder)?;
            file.write_all(&serde_json::to_vec(&(&self.build, key, value))?)?;
            file.persist(self.path(key)).map(drop).map_err(io::Error::from)
        };
        write().map_err(|cause| {
            io::Error::other(format!("cannot write to {}: {cause}", self.folder.display()))
        })
    }
}
