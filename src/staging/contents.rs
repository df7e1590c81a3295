//! Holds the bytes of a file that is yet to be written to an output folder. They wait in memory, in
//! a temporary file, or in another file that is to be copied.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

pub enum Contents {
    Text(String),
    /// A temporary file, which has no name on disk.
    Stream(File),
    CopyOf(PathBuf),
}

impl Contents {
    /// Returns a reader that starts at the first byte.
    pub fn reader(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Text(text) => Box::new(text.as_bytes()),
            Self::Stream(file) => {
                let mut file: &File = file;
                file.rewind()?;
                Box::new(file)
            }
            Self::CopyOf(path) => Box::new(File::open(path)?),
        })
    }

    /// Writes the bytes to a file at `path`, in place of any that it has.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        match self {
            // This also copies its permissions, so a script can still be run.
            Self::CopyOf(source) => fs::copy(source, path).map(drop),
            _ => io::copy(&mut self.reader()?, &mut File::create(path)?).map(drop),
        }
    }
}
